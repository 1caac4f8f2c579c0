title: Long deir
seed: 2
ground: desert
deirs: Q5 Q4 Q3 Q6 P3 P4 P5 R4 R5 R2 R3
