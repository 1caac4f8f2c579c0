title: Small deir
seed: 1
ground: desert
deirs: Q5 Q4 P4 R4
