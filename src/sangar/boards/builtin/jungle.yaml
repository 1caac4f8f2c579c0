title: Jungle trail
seed: 7
ground: tropical

roads:
  - west B5 C5 D4 E4 F3 G4 H4 I5 J5 K6 L6 M7 N6 O6 P6 Q6 R5 S5 T4 U5 V5 W6 X6 Y7 Z6 AA7 BB7 CC7 DD6 EE6 FF5 east
  - north I1 I2 I3 H3 H4
  - north Q1 Q2 Q3 R3 S4 T4
  - north Y1 Y2 Y3 X3 X4 X5 X6
  - south I10 I9 J8 K8 L7 M7
  - south Q10 Q9 Q8 Q7 Q6
  - south Y10 Y9 Z8 Z7 Z6

streams:
  - T9 T8 U8 U7 U6 U5 V4 V3 V2 V1

marsh:
  - S10 U10 S9 T9
  - U2 V1 W2

buildings:
  - {hexes: P5, material: thatch, angle: 10}
  - {hexes: O7, material: thatch, angle: -77}
  - {hexes: N7, material: thatch, angle: -83}
  - {hexes: R6, material: thatch, angle: -73}
  - {hexes: P7, material: thatch, angle: -106}
  - {hexes: R4, material: thatch, angle: -75}
  - {hexes: Q5, material: thatch, angle: 22}
  - {hexes: Y6, material: thatch, angle: 24}
  - {hexes: X7, material: thatch, angle: -95}
  - {hexes: Y8, material: thatch, angle: -99}

gardens:
  - O8

palms:
  - N5 N6 O4 O5 P3 P4 Q4 M6
  - AA6 AA7 BB5 BB6 Z5 AA8

light jungle:
  - B6 B7 B8 C10 D6 E6 E10 F5 F9 G6 G9 H6 H8 I7
  - B1 B2 B3 C1 C3 D2 E1 E2 F1
  - G1 H1 H2 I2 J1 J2 J3 K1 K4 L4 M1 M4 N3 O1 O2
  - X1 Y2 Z1 Z2 Z3 AA1 AA4 BB4 CC1 CC5 DD1 DD4 EE2 EE4 FF2 FF3
  - V7 V8 V9 W7 W10 X8 X9
  - CC8 CC9 CC10 EE8 EE10 FF7 FF8 FF9

dense jungle:
  - C7 C8 C9 D7 D8 D9 E7 E8 E9 F6 F7 F8 G7 G8 H7
  - C2 D1
  - K2 K3 L1 L2 L3 M2 M3 N1 N2
  - AA2 AA3 BB1 BB2 BB3 CC2 CC3 CC4 DD2 DD3 EE3
  - W8 W9
  - DD8 DD9 EE9

kunai:
  - K9 K10 L8 L9 M9 M10 N8 N9 O9 O10
  - R1 R2 S1 S2 S3 T1 T2 T3 U3
  - G5 H5 I6 J6 J7 K7
  - W3 W4 W5 X2

bamboo:
  - R8 S7 S8
  - L5
  - AA10 BB9
  - S6 T6
  - G3
