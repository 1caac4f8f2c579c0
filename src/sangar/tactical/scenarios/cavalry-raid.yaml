title: Sabres in the Stubble
tags: [infantry, cavalry]
date: 1941-08
briefing: >
  Behind the German lines, west of Smolensk. A supply column has halted for the night in five wagon parks, strung out
  along a farm road with a few drivers at each. At first light a sotnia of Cossacks forms up by the trees. It has
  until the field police arrive to ride the length of the column.
map: farmland
turns: 5
sets_up_first: german
moves_first: russian

sides:
  russian:
    elr: 3
    san: 2
    orders: >
      Have four of the five wagon parks at any one moment. Only horses can reach the far ones in time. Every shot at
      a rider is at −2, so Charge the drivers in the open, and dismount against machine guns.
    forces:
      - name: The sotnia
        units: [5 x 4-5-8, 4 x 4-4-7, 9-1, 8-1, 2 x LMG]
        status: mounted
        set_up: {rows: A-B}
  german:
    elr: 2
    san: 2
    orders: Never be left with fewer than two of the five wagon parks.
    forces:
      - name: Drivers
        units:
          - {unit: 2-3-7, at: J7}
          - {unit: 2-3-7, at: K8}
          - {unit: 2-3-7, at: Q9}
          - {unit: 4-3-6, at: V7}
          - {unit: 2-3-7, at: Y2}
          - {unit: 4-3-6, at: BB5}
      - name: The escort
        units: [4-4-7, 7-0, LMG]
        set_up: {within: 1, of: Z7}
      - name: Field police
        units: [2 x 4-6-7, 8-1, LMG]
        enter: {edge: east}
        turn: 4

victory:
  side: russian
  when: immediately
  control: {hexes: [K8, Q9, V7, Y2, BB5], at_least: 4}

rules: [no-kindling, no-concealment]
