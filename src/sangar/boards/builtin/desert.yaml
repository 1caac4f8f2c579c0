title: Open desert
seed: 8
ground: desert

tracks:
  - west B5 C5 D4 E4 F4 G4 H3 I4 J4 K4 L4 M5 N5 O5 P5 Q6 R6 S6 T6 U7 V6 W7 X6 Y6 Z6 AA6 BB5 CC6 DD5 EE6 FF5 east
  - north Q1 Q2 Q3 P3 P4 P5
  - south Q10 Q9 R8 R7 R6

hillocks:
  - V2 V3 W2 W3 W4 X2 X3 Y3 Y4 Z3

summits: W3 X3

deirs:
  - G7 G8 H6 H7 H8 I7 I8 I9 J7 J8 K8

scrub:
  - L8 M8 M9
  - C2 D1 D2
  - AA8 BB8
  - N8
  - Y5 Z5
  - C7
  - N3
  - Z1 Z2
  - P7 Q8
  - N7 O8
  - D9

hammada:
  - L1 L2 M2
  - DD2 EE2 EE3
  - U9 V9
  - BB3
  - E7 F6
  - H5
  - CC8 CC9
  - BB1
  - F2 F3
  - X8 Y9
  - R4 R5
  - D8 E9
