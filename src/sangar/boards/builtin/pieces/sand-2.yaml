title: Tongue of sand
seed: 8
ground: desert
sand: Q5 Q4 Q3 R2 R3 P5 P4
