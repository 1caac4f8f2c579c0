title: Rocky escarpment
seed: 10
ground: desert

hills:
  - C2 C3 D1 D2 D3 E2 E3 E4 F1 F2 F3 F4 G2 G3 G4 G5 H1 H2 H3 H4 H5 I2 I3 I4 I5 J1 J2 J3 J4 J5 K2 K3 K4 K5 L1 L2 L3 L4 M2 M3 M4 N2 N3 T6 T7 U5 U6 U7 U8 V4 V5 V6 V7 V8 W4 W5 W6 W7 W8 W9 X3 X4 X5 X6 X7 X8 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Z3 Z4 Z5 Z6 Z7 Z8 Z9 AA4 AA5 AA6 AA7 AA8 AA9 BB5 BB6 BB7 BB8 BB9 CC7 CC8 CC9 DD7 DD8
  - F2 G3 H2 H3 I3 I4 J2 J3 J4 K3 K4 L3 V6 W6 W7 X5 X6 X7 Y5 Y6 Y7 Y8 Z5 Z6 Z7 Z8 AA6 AA7 AA8 BB7
  - I4 J3 X6 Y6 Y7 Z6

tracks:
  - west B5 C6 D6 E6 F6 G7 H7 I7 J7 K7 L6 M6 N5 O5 P5 Q5 R4 S4 T3 U3 V2 W2 X1 Y2 Z1 AA2 BB2 CC3 DD3 EE4 EE5 FF5 east
  - north Q1 Q2 Q3 P3 P4 P5
  - south Q10 Q9 R8 R7 R6 Q6 Q5

wadis:
  - C9 D8 E8 F8 G9 H9 I9 J8 K8 L8 M8 N7 O7 P7
  - L8 M9 N9 O10
  - S9 T9 U10 V9
  - R1 S2 T1 U1

cliffs:
  - {around: E4 F4 G5 H5, sides: s sw}
  - {around: J4 K4 L3, sides: se s}
  - {around: U5 V4 W4 X3, sides: nw n}
  - {around: Y8 Z8 AA8 BB7, sides: se s}
  - {around: X6 Y6, sides: nw n}

crags:
  - H2
  - M3
  - W7
  - AA6
  - CC8

buildings:
  - {hexes: R3, material: stone, plan: flat, angle: 120, length: 49, width: 26}

hammada:
  - D2 E2 E3
  - J5 K5 K6
  - T7 U7 U8
  - AA4 BB4 BB5 CC5
  - N1 N2 O2
  - D4
  - H3 H4
  - AA8 AA9
  - FF2 FF3
  - EE9
  - DD7
  - X3

scrub:
  - F9 G10
  - N8 O8
  - EE7
  - L3
  - Y9
  - CC9
  - W5
  - F1
