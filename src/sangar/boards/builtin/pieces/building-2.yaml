title: Stone house of two storeys
seed: 16
ground: grass
buildings: [{hexes: Q5 Q4, material: stone, upper levels: 1, plan: ell}]
