title: Round hillock
seed: 5
ground: desert
hillocks: Q5 Q4 Q6 P4 P5 R4 R5
summits: Q5
