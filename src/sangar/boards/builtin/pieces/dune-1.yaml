title: Low dune
seed: 10
ground: desert
dunes: Q5 Q4 R4 R5 R3
dune crests: [{around: Q4 Q5, sides: ne se}]
