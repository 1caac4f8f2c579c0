title: Long hillock
seed: 6
ground: desert
hillocks: Q5 Q4 Q3 Q6 Q7 P3 P4 P5 R4 R5 R6 P2
summits: Q4 Q5
