title: Deep forest
seed: 4

roads:
  - west B5 C6 D6 E7 F7 G8 H7 I7 J6 K6 L5 M6 N5 O6 P5 Q6 R5 S5 T4 U4 V4 W5 X5 Y6 Z6 AA6 BB5 CC5 DD4 EE5 FF5 east
  - north I1 I2 I3 H3 H4 H5 I6 I7
  - north Q1 Q2 Q3 R3 S4 S5
  - north Y1 Y2 X2 W3 V3 U4
  - south I10 I9 H8 G8
  - south Q10 Q9 P8 P7 Q7 Q6
  - south Y10 Y9 Z8 Z7 Z6

streams:
  - L9 L8 L7 M7 N6 N5 N4 N3 M3 M2 N1

marsh:
  - N9 L9 M10
  - N1 M1

gullies:
  - S9 T8 U8 U7 V6 W7 X7

buildings:
  - {hexes: R6, material: wood, plan: hipped, angle: 0, length: 41, width: 25}
  - {hexes: T5, material: wood, plan: ell, angle: 0, length: 39, width: 29}
  - {hexes: CC4, material: wood, plan: ell, angle: 120, length: 49, width: 23}
  - {hexes: S7, material: stone, plan: ell, angle: 210, length: 43, width: 23}

gardens:
  - R7

hedges:
  - {around: R7 S7, sides: se s sw}

woods:
  - B2 B3 C2 C3 C4 D1 D2 D3 D4 E2 E3 E4 E5 F1 F2 F3 F4 F5 G2 G3 G4 G5 H1 H2 H3 H4 H5 I2 I3 I4 I5 I6 J1 J2 J3 J4 J5 K2 K3 K4 K5 L2 L3
  - B7 B8 C8 C9 C10 D7 D8 D9 E9 E10 F9
  - I8 I9 H8 H9 G10 J7 J8 J9 K7 K8 K9
  - O2 O3 O4 P1 P2 P3 P4 Q2 Q3 Q4 Q5 R1 R2 R3 R4 S2 S3 S4 T1 T2 T3 U2 U3
  - O7 O8 P7 P8 P9 Q8 Q9 R8 R9
  - W1 W2 X1 X2 X3 X4 Y2 Y3 Y4 Y5 Z1 Z2 Z3 Z4 AA2 AA3 AA4 BB1 BB2 BB3 CC2 DD1 DD2 EE2 EE3
  - U9 U10 V8 V9 W9 W10 X8 Y8 Y9 Z7 Z8 Z9 AA7 AA8 AA9 BB6 BB7 BB8 BB9 CC7 CC8 CC9 DD6 DD7 DD8 EE8
  - FF7
  - F8
  - DD9
  - CC3
  - EE1

brush:
  - EE4 FF2 FF3
  - U6
  - G6 G7
  - L4 M4 M5
  - W6 X6 Y7
  - S6 T6 T7
  - EE9
