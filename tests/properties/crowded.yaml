# Too many men in too few streets, so that random players bump, rout, surrender and fight hand to hand.
title: Crowded
map: village[N-T]
terrain:
  Q4: woods
  R3: woods
  Q5-Q6: wall
  Q4-Q5: bocage
  R6: gully
  S7: [stream, deep]
turns: 4
sides:
  german:
    elr: 2
    san: 6
    forces:
      - units: [3 x 4-6-7, 8-3-8, 4-3-6, 2-2-8, 9-2, 8-0, 2 x LMG, MMG, 3 x dummy]
        set_up: {rows: P-S, numbers: 4-6}
        concealed: yes
      - units: [2 x 5-4-8, 8-1, dummy]
        enter: {edge: west, numbers: 4-7}
        turn: 2
  russian:
    elr: 1
    san: 7
    forces:
      - units: [3 x 4-4-7, 2 x 4-2-6, 6-2-8, 8-1, 6+1, LMG, HMG, 3 x dummy]
        set_up: {rows: P-S, numbers: 4-7}
        concealed: yes
      - units: [2 x 5-2-7, 7-0, LMG]
        enter: {edge: east, numbers: 4-7}
victory:
  side: german
  needs: any
  control: {buildings: [O5, R5, P6], hexes: [Q6, R3], at_least: 4}
  exit: {points: 4, by: [{edge: east}, {edge: west, numbers: 5-6}]}
  casualty_points: 12
