title: Market town
seed: 3

roads:
  - west B5 C5 D4 E4 F4 G5 H5 I6 J5 K5 L4 M4 N4 O5 P5 Q6 R5 S5 T4 U4 V4 W5 X5 Y6 Z5 AA5 BB4 CC4 DD4 EE5 FF5 east
  - north I1 I2 I3 I4 I5 I6 I7 I8 I9 I10 south
  - north Q1 Q2 Q3 Q4 Q5 Q6 Q7 Q8 Q9 Q10 south
  - north Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 south
  - I9 J8 K8 L7 M7 N7 O8 P8 Q9
  - I2 J2 K3 L2 M2 M3 M4
  - Q2 R2 S3 T2 U2 V2 W3 X3 Y4
  - Q8 R8 S9 T9 U9 V8 W8 X8 Y9
  - W5 W6 W7 W8

paved: F4 G5 H5 I6 J5 K5 L4 M4 N4 O5 P5 Q6 R5 S5 T4 U4 V4 W5 X5 Y6 Z5 AA5 BB4 I2 I3 I4 I5 I7 I8 I9 Q2 Q3 Q4 Q5 Q7 Q8 Q9 Y2 Y3 Y4 Y5 Y7 Y8 Y9 J8 K8 L7 M7 N7 O8 P8 J2 K3 L2 M2 M3 R2 S3 T2 U2 V2 W3 X3 R8 S9 T9 U9 V8 W8 X8 W6 W7

buildings:
  - {hexes: N5 O6, material: stone, upper levels: 2, stairways: N5, plan: church}
  - {hexes: T5 U6 U5, material: stone, upper levels: 2, stairways: U5}
  - {hexes: P6 P7, material: stone, upper levels: 1, plan: row}
  - {hexes: J9 K9 L8, material: stone, upper levels: 1, plan: row}
  - {hexes: W9 X9, material: wood, upper levels: 1, plan: row}
  - {hexes: R3 R4, material: stone, upper levels: 1, plan: row}
  - {hexes: H6 H7 H8, material: stone, upper levels: 1, plan: row}
  - {hexes: Z6 Z7 Z8, material: stone, upper levels: 1, plan: row}
  - {hexes: R7 S8, material: wood, upper levels: 1, plan: ell}
  - {hexes: P4, material: stone, plan: annex, angle: 60, length: 48, width: 23}
  - {hexes: R6 S6, material: stone, upper levels: 1, plan: hipped}
  - {hexes: O7, material: stone, plan: tee, angle: 180, length: 42, width: 24}
  - {hexes: N6, material: stone, plan: tee, angle: 180, length: 42, width: 30}
  - {hexes: O4, material: stone, plan: ell, angle: 180, length: 49, width: 30}
  - {hexes: M8 N8, material: stone, upper levels: 1, plan: row}
  - {hexes: S4, material: stone, plan: plain, angle: 0, length: 42, width: 27}
  - {hexes: R9 S10, material: stone, upper levels: 1, plan: annex}
  - {hexes: T3, material: stone, plan: annex, angle: 0, length: 49, width: 25}
  - {hexes: L3 K4, material: stone, upper levels: 1, plan: tee}
  - {hexes: V7 U8, material: stone, upper levels: 1, plan: ell}
  - {hexes: P3 O3, material: stone, upper levels: 1, plan: ell}
  - {hexes: L6 K6, material: stone, upper levels: 1, plan: hipped}
  - {hexes: U10 V9, material: stone, upper levels: 1, plan: row}
  - {hexes: R1 S1 S2, material: stone, upper levels: 2, stairways: S2}
  - {hexes: O9 P9 O10, material: stone, upper levels: 2, stairways: O10}
  - {hexes: V6, material: wood, plan: plain, angle: 60, length: 46, width: 25}
  - {hexes: P2 O2, material: stone, upper levels: 1, plan: hipped}
  - {hexes: N3 N2, material: stone, upper levels: 1, plan: annex}
  - {hexes: X7, material: stone, plan: hipped, angle: 60, length: 47, width: 27}
  - {hexes: N1, material: stone, plan: ell, angle: 240, length: 42, width: 23}
  - {hexes: V5, material: wood, plan: hipped, angle: 0, length: 45, width: 27}
  - {hexes: P1, material: stone, plan: ell, angle: 60, length: 48, width: 23}
  - {hexes: W4, material: stone, plan: hipped, angle: 0, length: 45, width: 26}
  - {hexes: W2 V1 U1, material: stone, upper levels: 1, plan: row}
  - {hexes: J7, material: stone, plan: hipped, angle: 120, length: 42, width: 28}
  - {hexes: J6, material: stone, plan: annex, angle: 0, length: 44, width: 25}
  - {hexes: U3, material: wood, plan: ell, angle: 0, length: 40, width: 24}
  - {hexes: T6 U7, material: stone, upper levels: 1, plan: annex}
  - {hexes: K2 J1, material: stone, upper levels: 1, plan: annex}
  - {hexes: M1, material: stone, plan: hipped, angle: 180, length: 47, width: 30}
  - {hexes: X2 X1, material: stone, upper levels: 1, plan: annex}
  - {hexes: T1, material: wood, plan: hipped, angle: 120, length: 38, width: 24}
  - {hexes: J3 J4, material: wood, upper levels: 1, plan: annex}
  - {hexes: L1 K1, material: wood, upper levels: 1, plan: tee}
  - {hexes: H4, material: wood, plan: ell, angle: 60, length: 40, width: 30}
  - {hexes: G4, material: wood, plan: tee, angle: 180, length: 49, width: 25}
  - {hexes: E5 D5, material: stone, upper levels: 1, plan: row}
  - {hexes: F5 G6, material: stone, upper levels: 1, plan: annex}
  - {hexes: H3, material: stone, plan: plain, angle: 60, length: 48, width: 30}
  - {hexes: H2 G2 H1, material: stone, upper levels: 2, stairways: H1}
  - {hexes: E3 D2 E2, material: stone, upper levels: 2, stairways: E2}
  - {hexes: F3, material: stone, plan: ell, angle: 180, length: 48, width: 24}
  - {hexes: B4, material: wood, plan: plain, angle: 120, length: 38, width: 23}
  - {hexes: D3, material: wood, plan: annex, angle: 120, length: 49, width: 23}
  - {hexes: C4, material: stone, plan: annex, angle: 120, length: 40, width: 27}
  - {hexes: Z4, material: stone, plan: hipped, angle: 120, length: 38, width: 27}
  - {hexes: Z3, material: wood, plan: ell, angle: 240, length: 42, width: 30}
  - {hexes: AA4 AA3 BB3, material: stone, upper levels: 2, stairways: BB3}
  - {hexes: BB5, material: wood, plan: hipped, angle: 0, length: 48, width: 29}
  - {hexes: AA6, material: stone, plan: hipped, angle: 0, length: 49, width: 25}
  - {hexes: CC5 DD5 EE6, material: stone, upper levels: 1, plan: row}
  - {hexes: DD3, material: wood, plan: ell, angle: 180, length: 39, width: 24}
  - {hexes: Z2, material: stone, plan: tee, angle: 240, length: 50, width: 27}
  - {hexes: X4, material: stone, plan: annex, angle: 0, length: 42, width: 28}
  - {hexes: CC3, material: wood, plan: annex, angle: 180, length: 39, width: 27}
  - {hexes: EE4, material: wood, plan: ell, angle: 180, length: 50, width: 27}

graveyard:
  - L5 M5 M6

walls:
  - {around: L5 M5 M6, sides: n ne se s sw nw}
  - {around: C7 D6 D7 E7 E8, sides: nw n ne}

orchard:
  - C7 D6 D7 E7 E8
  - CC7 CC8 DD7 DD8
  - S7 T7 T8
  - M10
  - BB2 CC2

hedges:
  - {around: CC7 CC8 DD7 DD8, sides: sw nw n ne}
  - {around: BB8, sides: nw n ne, gaps: BB8-CC8}
  - {around: F6, sides: sw nw n, gaps: F6-E7}

shellholes:
  - K7
  - F2 G3
  - X6

gardens:
  - M9
  - V3
  - AA9
  - BB8
  - B6
  - F6
  - BB9

woods:
  - B1 B2 C2
  - B8 C9 C10
  - EE2 FF1 FF2
  - EE10 FF8 FF9
  - DD1 DD2
  - BB6
  - DD9
  - EE7 FF7
  - G9 G10
  - F7 F8
  - AA1
  - D9 E10
  - AA2 BB1
