title: Short wadi
seed: 12
ground: desert
wadis: Q5 Q4 R3 R2
