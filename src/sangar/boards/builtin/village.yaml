title: Crossroads village
seed: 1

roads:
  - west B5 C6 D6 E7 F7 G8 H7 I8 J7 K7 L6 M6 N5 O6 P5 Q6 R6 S7 T6 U7 V6 W6 X5 Y5 Z4 AA5 BB5 CC6 DD6 EE6 FF5 east
  - north Q1 Q2 P2 P3 Q4 Q5 Q6 Q7 Q8 R8 R9 Q10 south
  - north I1 I2 J2 K3 L3 M4 M5 M6
  - south I10 I9 I8
  - north Y1 Y2 X2 X3 X4 X5
  - south Y10 Y9 X8 W8 V7 V6
paved: N5 O6 P5 Q6 R6 S7 T6 U7 Q4 Q5 Q7 Q8

woods:
  - B2 B3 C2 C3 C4 D2 E3 F2 F3
  - K4 K5 L4
  - B7 B8 C8 C9
  - J9 K9 K10
  - M1 M2 N1
  - N9 O9 O10
  - S1 T1 U1
  - V9 W9 W10
  - DD2 DD3 EE2 EE3 EE4
  - AA9 BB8 BB9 CC9
  - AA6
  - E1
orchard:
  - D4 D5 E4 E5
  - L8 M8 M9
  - U3 V2 V3 W2
  - Y7 Y8 Z6 Z7
grain:
  - F5 F6 G6 G7
  - J1 K2 L2
  - D8 E9 F8 F9 G9 G10
  - Z2 AA2 AA3 BB2 BB3 CC3
  - DD8 EE8 EE9 FF7 FF8
brush:
  - G2 H1 H2
  - CC5 DD4
  - T9 U10
  - W1 X1
graveyard: S4 T4 T5 U5
gardens:
  - J5
  - N3 O3
  - N7 O8
  - W4
  - X7

buildings:
  # The farm on the western approach
  - {hexes: I5, material: stone, plan: tee, angle: 90, length: 48, width: 28}
  - {hexes: I4, material: wood, angle: -15, length: 44, width: 24}
  - {hexes: J6, material: wood, plan: annex, angle: -30, length: 42, width: 22}
  # North of the street
  - {hexes: O5 P4, material: stone, upper levels: 1, plan: ell, angle: -1}
  - {hexes: N4, material: wood, plan: tee, angle: -90, width: 22}
  - {hexes: L5, material: wood, plan: hipped, angle: 60, length: 36}
  - {hexes: O2, material: wood, plan: annex, angle: 20, length: 46}
  - {hexes: Q3, material: stone, plan: hipped, angle: 90, length: 40, width: 29}
  - {hexes: R2, material: wood, plan: ell, angle: 200, width: 22}
  - {hexes: R4, material: stone, plan: annex, angle: 90, length: 48}
  - {hexes: R5 S6, material: stone, upper levels: 2, stairways: R5, plan: church}
  - {hexes: V5 W5, material: wood, upper levels: 1, plan: tee}
  - {hexes: W3, material: stone, plan: tee, angle: -90, width: 23}
  - {hexes: Y4, material: wood, plan: annex, angle: -30, length: 48}
  - {hexes: M3, material: wood, plan: tee, angle: 20, length: 42, width: 24}
  - {hexes: T3, material: wood, plan: hipped, angle: 75, length: 38, width: 27}
  - {hexes: S3, material: stone, angle: -20, length: 38, width: 26}
  # South of the street
  - {hexes: M7, material: wood, plan: annex, angle: 150, length: 48, width: 26}
  - {hexes: P6 P7, material: stone, upper levels: 1, plan: annex}
  - {hexes: O7, material: wood, plan: ell, angle: 0, width: 23}
  - {hexes: N6, material: stone, angle: -12, length: 42, width: 27}
  - {hexes: K8, material: wood, plan: tee, angle: 150, width: 24}
  - {hexes: P9, material: wood, plan: hipped, angle: 30, length: 38, width: 24}
  - {hexes: R7, material: stone, plan: tee, angle: 30, width: 23}
  - {hexes: T7 U8 T8, material: stone, upper levels: 2, stairways: T8}
  - {hexes: S9, material: wood, plan: annex, angle: 100, length: 44, width: 24}
  - {hexes: W7, material: wood, angle: 60, length: 40, width: 24}
  - {hexes: X6 Y6, material: stone, upper levels: 1, plan: hipped}
  - {hexes: BB6, material: wood, plan: ell, angle: 30, width: 23}

walls:
  - {around: H5 I6, sides: sw s}
  - {around: S4 T4 T5 U5, gaps: S4-S5 T5-T6 T5-S6}
  - {around: N7 O8, sides: sw s se}
  - {around: T8 U9 V8, sides: sw s se}
hedges:
  - {around: H3 I3, sides: nw n}
  - {around: J5, sides: ne se}
  - {around: N3 O3, sides: nw n ne}
  - {around: D8 E9 F8 G9, sides: nw n ne, gaps: D8-C8}
  - {around: L8 M9, sides: sw s}
  - {around: Z2 AA3 BB3 CC3, sides: sw s se}
  - {around: W4, sides: ne se}
  - {around: X7 Y8, sides: s sw}
  - {around: DD8 EE8 FF7, sides: nw n}
