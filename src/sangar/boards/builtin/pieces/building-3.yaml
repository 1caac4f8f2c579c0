title: Stone manor
seed: 17
ground: grass
buildings: [{hexes: Q5 Q4 R4, material: stone, upper levels: 2, stairways: R4}]
