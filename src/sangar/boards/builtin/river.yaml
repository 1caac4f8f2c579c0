title: River crossings
seed: 6

roads:
  - west B5 C6 D6 E7 F7 G8 H7 I8 J8 K8 L8 M9 N8 O8 P8 Q8 R8 S8 T8 U9 V8 W9 X8 Y8 Z7 AA7 BB6 CC6 DD5 EE6 FF5 east
  - north I1 I2 I3 I4 I5 I6 I7 I8 I9 I10 south
  - north Q1 Q2
  - south Q10 Q9 Q8
  - north Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 south
  - I2 J1 K2 L1 M1 N1 O2 P1 Q2 R1 S2 T1 U1 V1 W2 X1 Y2

tracks:
  - Q2 Q3 Q4 Q5 Q6 Q7 Q8

water:
  - C3 D2 D3 E3 E4 F3 F4 G4 H4 I5 J4 J5 K5 K6 L5 L6 M6 N5 N6 O5 O6 P4 P5 Q5 R4 R5 S4 S5 T4 T5 U5 U6 V5 V6 W6 X5 Y5 Z4 AA4 BB3 BB4 CC3 CC4 DD2 DD3 EE3

fords: Q5

streams:
  - U10 V9 V8 V7 V6
  - L2 L3 K4 K5

marsh:
  - B1 B2 B3 C2 C4
  - EE2 FF1 FF2 FF3 EE4
  - M5 N4
  - S6 T6

buildings:
  - {hexes: H6 H5, material: stone, upper levels: 1, plan: annex}
  - {hexes: Z5 Z6, material: stone, upper levels: 1, plan: ell}
  - {hexes: H2, material: stone, plan: annex, angle: 60, length: 38, width: 27}
  - {hexes: J7, material: stone, plan: ell, angle: 120, length: 41, width: 23}
  - {hexes: X3, material: stone, plan: ell, angle: 60, length: 44, width: 23}
  - {hexes: X7, material: stone, plan: annex, angle: 60, length: 47, width: 29}
  - {hexes: J3, material: wood, plan: annex, angle: 240, length: 38, width: 23}
  - {hexes: G7, material: wood, plan: tee, angle: 120, length: 50, width: 24}
  - {hexes: H9, material: wood, plan: ell, angle: 60, length: 46, width: 26}
  - {hexes: Z2, material: wood, plan: plain, angle: 240, length: 47, width: 24}
  - {hexes: Z8, material: wood, plan: plain, angle: 0, length: 44, width: 26}
  - {hexes: R7, material: wood, plan: hipped, angle: 120, length: 44, width: 30}
  - {hexes: P2, material: wood, plan: tee, angle: 0, length: 48, width: 26}

orchard:
  - N7 O7 P7
  - U3 V2 V3 W3

walls:
  - {around: N7 O7 P7, sides: nw n ne, gaps: N7-N6 O7-N6 O7-O6}

grain:
  - C8 C9 D8 D9 E9 F9
  - BB8 BB9 CC8 CC9 DD7 DD8 DD9 EE8
  - N2 N3 O3 O4 M3

hedges:
  - {around: C8 C9 D8 D9 E9 F9, sides: nw n ne}
  - {around: BB8 BB9 CC8 CC9 DD7 DD8 DD9 EE8, sides: nw n ne}
  - {around: N2 N3 O3 O4 M3, sides: nw n ne, gaps: M3-L2}

woods:
  - E1 E2 F1 F2 G2 G3
  - D5 E5 E6 F5
  - R3 S3 T2 T3
  - AA1 AA2 BB1 BB2
  - K10 L9 M10
  - S10 T9 S9
  - L7 M7
  - H1
  - C5
  - O10
  - DD1

brush:
  - O9
  - D7 E8
  - S7
  - W4 X4
  - X9
