title: Small hillock
seed: 4
ground: desert
hillocks: Q5 Q4 R4
