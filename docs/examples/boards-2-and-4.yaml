# A scenario on two VASL boards. Add bd02 and bd04 first, then:
#   sangar simulate docs/examples/boards-2-and-4.yaml

title: The Ridge Road
date: September 1943
briefing: >
  East of Smolensk. A German rearguard on the ridge can see the whole valley, and nothing moves on the road below.
  A Russian rifle company must either take the crest or slip enough men past it to make it worthless.

map: 2 / 4
turns: 7
sets_up_first: german
moves_first: russian

sides:
  russian:
    elr: 3
    san: 3
    orders: Take four of the seven crest hexes, or get four squads off the north edge.
    forces:
      - name: 1st Company
        units:
          - 7 x 4-4-7
          - 9-1
          - 8-0
          - MMG
          - 2 x LMG
        set_up: {board: 4, rows: G-W, numbers: 1-6}
      - name: Scouts
        units: [3 x 5-2-7, 8-1]
        enter: {edge: west, board: 2}
        turn: 2

  german:
    elr: 3
    san: 2
    orders: Keep the crest, and let nobody by.
    forces:
      - name: Rearguard
        units: [3 x 4-6-7, 4-6-7 with MMG, 2-4-7 with LMG, 8-1, 3 x dummy]
        set_up: {board: 2, rows: F-W}
        concealed: yes
      - name: Stragglers
        units: [2 x 4-4-7, 7-0]
        enter: {edge: north, rows: U-GG}
        turn: 3

victory:
  side: russian
  needs: any
  control:
    hexes: {board: 2, level: 3}
    at_least: 4
  exit:
    points: 8
    by: {edge: north, rows: I-Y}
