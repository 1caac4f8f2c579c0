title: Wooden house
seed: 15
ground: grass
buildings: [{hexes: Q5, material: wood, plan: annex, angle: 90}]
