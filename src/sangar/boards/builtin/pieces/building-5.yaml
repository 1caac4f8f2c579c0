title: Desert hamlet
seed: 19
ground: desert
palms: P4
buildings:
  - {hexes: Q5, material: stone, plan: flat, angle: 90}
  - {hexes: Q4, material: stone, plan: flat, angle: 10}
  - {hexes: R4 R5, material: stone, upper levels: 1, plan: flat}
