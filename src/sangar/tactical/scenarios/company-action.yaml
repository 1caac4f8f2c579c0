title: The Crossroads
tags: [infantry]
date: 1942-08
briefing: >
  The Don bend. Every road in the district meets in one stone village, and a Russian rifle company has been told to
  die in it. A German company comes over the hill to the north, with the rest of the division waiting behind.
map: farmland[G-AA] / village[G-AA]
turns: 7.5
sets_up_first: russian
moves_first: german

sides:
  german:
    elr: 4
    san: 2
    orders: Take three of the five big buildings around the crossroads.
    forces:
      - name: 1st and 2nd Platoons
        units: [8 x 4-6-7, 9-1, 8-1, 8-0, 3 x LMG]
        set_up: {board: farmland, numbers: 5-9}
      - name: Weapons Platoon
        units: [2 x 4-6-7, 9-2, HMG, MMG]
        set_up: {board: farmland, numbers: 1-7}
      - name: Pioneers
        units: [2 x 5-4-8, 8-1]
        enter: {edge: west, board: village}
        turn: 2
  russian:
    elr: 3
    san: 4
    orders: Still hold three of the five big buildings when time runs out.
    forces:
      - name: The garrison
        units: [10 x 4-4-7, 8-1, 7-0, MMG, 2 x LMG, 3 x dummy]
        set_up: {board: village, rows: K-Y, numbers: 1-9}
        concealed: yes
      - name: Submachine gunners
        units: [3 x 5-2-7, 8-0]
        enter: {edge: south}
        turn: 3

victory:
  side: german
  control:
    buildings: [village.O5, village.P6, village.R5, village.T8, village.V5]
    at_least: 3

rules: [no-kindling]
