title: Two heights
seed: 5

hills:
  - C3 C4 D2 D3 D4 E2 E3 E4 E5 F1 F2 F3 F4 F5 F6 G2 G3 G4 G5 G6 G7 H2 H3 H4 H5 H6 H7 I3 I4 I5 I6 I7 I8 J2 J3 J4 J5 J6 J7 K3 K4 K5 K6 K7 L2 L3 L4 L5 L6 L9 M3 M4 M5 M6 M9 M10 N3 N4 N5 N8 N9 O9 S6 S7 S8 T5 T6 T7 T8 U4 U5 U6 U7 U8 U9 V3 V4 V5 V6 V7 V8 V9 W3 W4 W5 W6 W7 W8 W9 X2 X3 X4 X5 X6 X7 X8 Y3 Y4 Y5 Y6 Y7 Y8 Z2 Z3 Z4 Z5 Z6 Z7 Z8 AA3 AA4 AA5 AA6 AA7 AA8 BB3 BB4 BB5 BB6 BB7 CC4 CC5 CC6 CC7 DD5 DD6
  - E3 E4 F2 F3 F4 G3 G4 G5 H3 H4 H5 H6 I4 I5 I6 J3 J4 J5 J6 K4 K5 K6 L4 U6 U7 V5 V6 V7 W5 W6 W7 W8 X4 X5 X6 X7 Y4 Y5 Y6 Y7 Z4 Z5 Z6 AA5 AA6
  - G4 H4 I5 J4 J5 W6 X5 X6 Y6

roads:
  - west B5 C6 C7 D7 E8 F8 G9 H8 I9 J8 K8 L7 M7 N6 O6 P5 Q5 R4 S4 T3 U3 V2 W2 X1 Y2 Z1 AA1 BB1 CC2 DD2 DD3 EE4 EE5 FF5 east
  - north I1 I2 J1 K1 L1 M2 N2 O3 P3 P4 P5
  - north Q1 Q2 P2 P3
  - north Y1 Y2
  - south I10 I9
  - south Q10 Q9 Q8 P7 P6 P5
  - south Y10 Y9 Y8 Z7 Z6 Z5 Z4 Z3 Y3 Y2

gullies:
  - R6 R7 R8 S9 T9 U10
  - B7 C8 D8 E9 E10

buildings:
  - {hexes: AA6 AA5, material: stone, upper levels: 1, plan: ell}
  - {hexes: O5, material: stone, plan: hipped, angle: 60, length: 41, width: 24}
  - {hexes: R3, material: stone, plan: hipped, angle: 120, length: 49, width: 23}
  - {hexes: I5, material: stone, plan: ell, angle: 240, length: 50, width: 26}
  - {hexes: Q6, material: wood, plan: hipped, angle: 0, length: 50, width: 30}
  - {hexes: O7, material: wood, plan: hipped, angle: 0, length: 46, width: 23}
  - {hexes: S3, material: wood, plan: hipped, angle: 120, length: 48, width: 30}

cliffs:
  - {around: H6 I6 J6 K6, sides: se s sw}
  - {around: V5 W5 X4, sides: nw n}
  - {around: BB7 CC7 DD6, sides: se s}
  - {around: E3 F2, sides: nw n}

crags:
  - G4
  - K5 L4
  - X6
  - V7

shellholes:
  - H4
  - Y5

woods:
  - C2 C3 D1 D2 D3 E2
  - L6 M5 M6 N4
  - T5 T6 U4 U5 V4
  - BB3 BB4 CC4 CC5
  - M9 N8 N9
  - F6 F7 G7
  - AA9 AA10 BB8 BB9 CC9
  - L8 L9
  - EE3
  - O9 P8
  - H2
  - EE1 FF1

grain:
  - S1 S2 T1 T2 U1 U2 R1
  - EE7 EE8 EE9 FF7 FF8 DD8

orchard:
  - N7 M8 O8

walls:
  - {around: O7 N7 O8, sides: ne se s, gaps: N7-N8 O8-O9}

hedges:
  - {around: EE7 EE8 EE9 FF7 FF8 DD8, sides: sw nw n, gaps: EE7-DD6}

brush:
  - C9 D9
  - T8 U8
  - G8 H7 I8
  - CC6 DD4 DD5
  - DD6
  - B3 B4 C5
  - L3 M3 M4
