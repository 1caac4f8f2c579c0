title: Patch of sand
seed: 7
ground: desert
sand: Q5 Q4 P4
