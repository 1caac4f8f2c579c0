title: Winding wadi
seed: 13
ground: desert
wadis: Q5 Q4 P3 P2 Q2 R1
