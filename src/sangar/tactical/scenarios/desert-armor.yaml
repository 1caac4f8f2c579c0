title: Dust Before the Ridge
tags: [armor, guns, desert]
date: 1941-06
briefing: >
  The Libyan frontier, June 1941. A ridge no higher than a house hides the Axis supply track, and a squadron of cruiser
  tanks is told to take it by noon. Its two-pounders can pierce anything in sight, but have no high explosive for the
  guns that are dug in among the scrub: those are work for the machine guns, for the smoke of the close-support tank, and
  for the platoon that follows in lorries. Beyond the ridge, the panzers have already started their engines.
map: desert[C-DD]
turns: 6.5
sets_up_first: axis
moves_first: british

sides:
  british:
    elr: 3
    san: 2
    orders: >
      Hold either summit hex of the ridge at the end. A tank that moves is hard to hit and seldom hits: stop to shoot,
      keep your front to the guns, and bring the lorries up only when those are silent.
    forces:
      - name: B Squadron
        units: [4 x Crusader I, 2 x Matilda II, A10 Mk IA CS, 9-1 armor leader]
        set_up: {rows: C-F}
      - name: The motor platoon
        units: ["30-cwt Lorry carrying 4-5-7 with LMG, 8-1", 30-cwt Lorry carrying 4-5-7]
        set_up: {rows: C-F}
  axis:
    nationality: german
    elr: 3
    san: 2
    orders: Keep both summit hexes. Let the guns wear the tanks down, and meet what is left with your own.
    forces:
      - name: The gun line
        units: [PaK 38, PaK 35/36, 3 x 4-6-7, 8-1, LMG, 2 x dummy]
        fortifications: [2 x foxhole]
        set_up: {rows: T-Z}
        concealed: yes
      - name: The panzers
        units: [2 x Pz IIIG, Pz IIF]
        enter: {edge: east}
        turn: 2

victory:
  side: british
  control: {hexes: [W3, X3], at_least: 1}

rules:
  no-kindling: yes
  desert: {time: mid-morning, dust: light}
