title: The Steeple at Saint-Aubin
tags: [armor, guns, infantry]
date: 1944-08
briefing: >
  France, August 1944. The pursuit has come to a stop before a crossroads village, where a rearguard with an anti-tank gun
  and an assault gun means to buy a day. An American team of tanks and armored infantry is to have the crossroads by
  dusk. No arm can do it alone: the tanks need riflemen to find the Panzerfausts, and the riflemen need the battery's
  shells and smoke to cross the fields.
map: village[E-Y]
turns: 6.5
sets_up_first: german
moves_first: american

sides:
  american:
    elr: 3
    san: 3
    artillery: {calibre: 105, fires: [he, smoke], ammunition: plentiful}
    orders: >
      Take two of the three stone buildings at the crossroads. Ride as far as it is safe, and no farther. Let the infantry
      lead into the village, with the tanks behind to shell whatever opens fire.
    forces:
      - name: The tanks
        units: [3 x M4, 9-1 armor leader]
        set_up: {rows: E-G}
      - name: The armored infantry
        units: [M3 half-track carrying 6-6-6 with BAZ, M3 half-track carrying 6-6-6 with MMG]
        set_up: {rows: E-G}
      - name: The rifle platoon
        units: [5 x 6-6-6, 3-4-6 with 60mm M2 MTR, 9-1, 8-1, 8-0, BAZ, radio]
        set_up: {rows: E-H}
  german:
    elr: 3
    san: 3
    orders: >
      Keep two of the three stone buildings at the crossroads. Every squad may find a Panzerfaust, but its backblast is
      deadly indoors.
    forces:
      - name: The rearguard
        units: [3 x 4-6-7, 3 x 4-4-7, 9-1, 8-0, HMG, 2 x LMG, PSK, PaK 40, 2 x dummy]
        set_up: {rows: M-Y}
        concealed: yes
      - name: The assault gun
        units: [StuG IIIG]
        enter: {edge: east}
        turn: 2

victory:
  side: american
  control: {buildings: [O5, P6, R5], at_least: 2}

rules: [no-kindling]
