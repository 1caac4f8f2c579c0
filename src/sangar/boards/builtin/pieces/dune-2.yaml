title: Long low dune
seed: 11
ground: desert
dunes: Q3 Q4 Q5 Q6 R2 R3 R4 R5 R6 P4 P5
dune crests: [{around: Q3 Q4 Q5 Q6, sides: ne se}]
