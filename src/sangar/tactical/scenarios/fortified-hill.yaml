title: Concrete on the Heights
tags: [infantry, fortifications]
date: 1944-10
briefing: >
  The Westwall, south of Aachen. Two pillboxes on a bare summit close the road below it, behind wire and mines that
  nobody has mapped. An American rifle company is lent an engineer platoon, with flamethrowers and charges, to open them.
map: hills[K-FF]
turns: 7.5
sets_up_first: german
moves_first: american

sides:
  american:
    elr: 4
    san: 3
    orders: >
      Take two of the three summit hexes. A pillbox is nearly proof against rifles, but sees only to its front: close up under
      the mist and smoke, and bring the engineers round.
    forces:
      - name: Fox Company
        units: [7 x 6-6-7, 9-2, 8-1, 8-0, 2 x MMG]
        set_up: {rows: K-O}
      - name: Engineers
        units: [{unit: 7-4-7, with: FT, count: 2}, {unit: 7-4-7, with: DC, count: 2}, {unit: 9-1, with: DC}]
        status: [assault-engineer, sapper]
        set_up: {rows: K-O}
  german:
    elr: 2
    san: 3
    orders: Keep two of the three summit hexes.
    forces:
      - name: The garrison
        units: [3 x 4-6-7, 2 x 4-4-7, 2-4-7, 8-1, 7-0, HMG, MMG, LMG, 2 x dummy]
        fortifications: [2 x 1+5+7 pillbox, 3 x trench, 2 x foxhole, 5 x wire, 18 mine factors]
        set_up: {rows: T-CC}
        concealed: yes

victory:
  side: american
  control: {hexes: [W6, X5, Y6], at_least: 2}

rules:
  no-kindling: yes
  weather: mist
