title: Desert house
seed: 18
ground: desert
buildings: [{hexes: Q5, material: stone, plan: flat}]
