title: Farmland and hill
seed: 2

hills:
  - >
    L4 L5 M4 M5 M6 N3 N4 N5 N6 O3 O4 O5 O6 O7 P3 P4 P5 P6 Q4 Q5 Q6 Q7 R3 R4 R5 R6
    S4 S5 S6 S7 T4 T5 T6 U5 U6
  - N4 O5 P4 P5 Q5 Q6 R5

roads:
  - west B5 C5 D4 E5 F5 G6 H6 I7 J7 K8 L8 M9 N8 O9 P8 Q9 R8 S9 T8 U8 V7 W7 X6 Y6 Z5 AA5 BB4 CC5 DD5 EE6 FF5 east
  - north I1 I2 H2 H3 H4 H5 G6
  - south I10 I9 J8 J7
  - north Q1 Q2 R2 S3 T3 T4 U5 U6 V6 V7
  - south Q10 Q9
  - north Y1 Y2 Z2 Z3 Z4 Z5
  - south Y10 Y9 X8 X7 X6

woods:
  - B1 B2 C2 C3
  - B7 B8 C8 C9 D8 D9
  - K2 K3 L2 L3 M3
  - M4 L4
  - P4
  - R6 S6 S7
  - K10 L9 M10
  - U2 V1 V2 W2
  - U10 V9 W9 W10
  - DD2 EE2 EE3 FF2 FF3
  - CC8 DD7 DD8 EE8 DD9
  - X3
orchard:
  - D2 E2 E3 F1
  - AA8 AA9 BB8 Z8
grain:
  - I4 I5 I6 J3 J4 J5 J6 K5
  - E7 E8 F7 F8 G8 G9 G10 H8
  - N1 N2 O1 O2 P1 P2
  - V3 V4 W4 W5 W6 V5
  - AA2 AA3 BB1 BB2 BB3 CC2 CC3
  - R9 S10 T9
  - BB6 CC6 CC7
brush:
  - M7 N7
  - N6 O7
  - R7 S8
  - R3 S4
  - O10 P9
  - C6 D6
  - Z9 AA10
  - EE4 FF4
gardens:
  - F3
  - AA7

buildings:
  # The western farm
  - {hexes: G4, material: stone, plan: tee, angle: -90, length: 44, width: 24}
  - {hexes: G3 F2, material: wood, upper levels: 1, plan: ell}
  - {hexes: F4, material: wood, angle: 25, length: 32, width: 21}
  # The shepherd's hut
  - {hexes: Q5, material: stone, plan: annex, angle: 25, length: 42, width: 23}
  # The eastern farm
  - {hexes: Y7 Z7, material: stone, upper levels: 1, plan: tee}
  - {hexes: Z6, material: wood, plan: annex, angle: -30, length: 46}
  - {hexes: L7, material: wood, plan: hipped, angle: 30, length: 34, width: 23}

walls:
  - {around: G5, sides: sw s se}
  - {around: Q5, sides: sw s se}
  - {around: N5 O6, sides: sw s}
  - {around: Y8, sides: nw sw s}
  - {around: S5, sides: ne se}
hedges:
  - {around: I4 J3 J4 K5, sides: n ne se, gaps: K5-L4 K5-L5}
  - {around: I6 J6 K7, sides: sw s}
  - {around: E7 F7 G8 H8, sides: n ne}
  - {around: F3, sides: nw sw}
  - {around: N1 N2, sides: nw sw}
  - {around: V3 W4 W5 W6, sides: n ne se}
  - {around: AA3 BB3 CC3, sides: sw s se}
  - {around: R9 S10 T9, sides: nw n ne}
  - {around: AA7, sides: ne se}
  - {around: BB6 CC6 CC7, sides: n ne se}
  - {around: M8 N7 O8 P7, sides: sw s se}
