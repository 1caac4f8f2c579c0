title: Sheet of sand
seed: 9
ground: desert
sand: Q5 Q4 Q6 P3 P4 P5 R4 R5 R6 O4 O5 S5 S6
