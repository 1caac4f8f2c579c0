title: Forked wadi
seed: 14
ground: desert
wadis:
  - Q7 Q6 Q5 Q4 P3 O3
  - Q4 R3 S3
