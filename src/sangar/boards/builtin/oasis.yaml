title: Oasis in the dunes
seed: 9
ground: desert

tracks:
  - west B5 C6 D6 E6 F6 G7 H6 I7 J6 K7 L6 M6 N6 O6 P6 Q6 R5 S5 T5 U5 V5 W6 X5 Y6 Z6 AA6 BB5 CC5 DD4 EE5 FF5 east
  - north Q1 Q2 Q3 R3 R4 R5
  - south Q10 Q9 P8 P7 P6

water:
  - N3 O4

palms:
  - M3 M4 N2 N4 O3 P3 P4 O5
  - S7 T7

buildings:
  - {hexes: Q5, material: stone, plan: flat, angle: 60, length: 49, width: 30}
  - {hexes: S6, material: stone, plan: flat, angle: 0, length: 42, width: 24}
  - {hexes: Q7, material: stone, plan: flat, angle: 0, length: 43, width: 26}
  - {hexes: O7, material: stone, plan: flat, angle: 0, length: 43, width: 29}
  - {hexes: S4, material: stone, plan: flat, angle: 180, length: 49, width: 29}
  - {hexes: P5, material: stone, plan: flat, angle: 120, length: 49, width: 28}
  - {hexes: U6, material: stone, plan: flat, angle: 0, length: 42, width: 25}
  - {hexes: R6 R7, material: stone, upper levels: 1, plan: flat}

walls:
  - {around: S7 T7, sides: ne se s sw}
  - {around: O7 O8, sides: s sw nw}

dunes:
  - C2 C3 D1 D2 D3 E2 E3 E4 F2 F3 F4 G2 G3 G4 H2 H3 I3
  - Y8 Y9 Z7 Z8 Z9 AA8 AA9 AA10 BB7 BB8 BB9 CC7 CC8 CC9 DD7 DD8

dune crests:
  - {around: E2 E3 E4, sides: ne se}
  - {around: G2 G3, sides: ne se}
  - {around: Z7 Z8 Z9, sides: ne se}
  - {around: CC7 CC8 CC9, sides: sw nw}

sand:
  - H4 I4 I5 J3 J4
  - W9 X8 X9 V9
  - BB1 BB2 CC2 CC3 DD2

hillocks:
  - I9 J8 J9 K9 L8
  - W2 X1 X2 Y2 Y3

summits: J8

scrub:
  - L2 L3 M2
  - T3 U3
  - C8 D8
  - H8
  - G9
  - N8
  - E8

hammada:
  - CC10 DD9
  - M7
  - R8
  - R1
  - AA4
