title: First Steps
tags: [infantry, guided]
date: 1944-07
briefing: >
  Normandy. A German rearguard holds a stone farmhouse beside the road that your company needs by nightfall.
  Keep their heads down, cross the field, and throw them out. A guide explains each phase as you play it.
map: village[A-M]
turns: 3.5
sets_up_first: german
moves_first: american

sides:
  american:
    elr: 4
    san: 0
    orders: Take the stone farmhouse in I5.
    forces:
      - name: Fire base
        units:
          - {unit: 6-6-7, with: MMG, at: F3}
          - {unit: 9-1, at: F3}
      - name: Assault section
        units:
          - {unit: 6-6-7, count: 2, at: E8}
          - {unit: 8-1, at: E8}
  german:
    elr: 2
    san: 0
    orders: Hold the stone farmhouse in I5 until time runs out.
    forces:
      - name: Rearguard
        units:
          - {unit: 4-4-7, with: LMG, at: I5}
          - {unit: 2-3-7, at: I4}
          - {unit: 7-0, at: K5}

victory:
  side: american
  when: immediately
  control: {buildings: I5}

rules:
  no-concealment: yes

guide:
  side: american
  lessons:
    - step: prep-fire
      title: Shoot first
      text: >
        Your men are green counters. A squad reads firepower, range, morale: 6-6-7.
        Click the stack in the woods at F3, then the farmhouse at I5. You will see every modifier and the odds before
        you fire. Leave the stack by the road alone: whoever fires now cannot move. Then end Prep Fire.
    - step: movement
      title: Now move
      text: >
        Click the stack by the road at E8. Each hex shows what it costs to reach, in red if the enemy could shoot at you
        on the way. Running in his sight is deadly, so slip into the grain at G7, which he cannot see.
    - step: moving
      title: One stack at a time
      text: >
        A squad has 4 movement factors, or 6 with a leader. The enemy may shoot at every step that he can see.
        Go on, or end this move.
    - step: advancing-fire
      title: Fire on the move
      text: >
        Units that did not Prep Fire may shoot now, at half strength. Select them and click a target. Units in
        neighbouring hexes can join in one bigger attack: hold Shift while you click them.
    - step: advance
      title: One more hex, for free
      text: >
        Everyone who is not pinned or broken may advance one hex, and nobody can shoot at them as they do.
        Use it to creep up behind the wall at G6, and later to get into the farmhouse itself.
    - step: fire-window
      title: He is moving in your sights
      text: >
        In the enemy's turn you may fire at each step that he takes. Moving men are easier to hit, and much easier in
        the open. The best shot is ready: take it, or hold your fire.
    - step: final-fire
      title: Defensive fire
      text: >
        This is the German turn, but you still get to shoot, and it does not stop you from moving in your own turn.
        Select a stack and click a target.
    - step: rally
      title: Rally
      text: >
        A unit that fails a morale check is broken: it cannot fight until it rallies. It rallies best with a leader,
        in woods or a building, and once the shooting at it has stopped, which is when its DM marker comes off.
    - step: rout
      title: Broken men run
      text: >
        A broken unit cannot stay in the open or beside the enemy. It routs to the nearest woods or building.
        Click it to see where it can go, or choose "Rout for me".
    - step: declarations
      title: Close Combat
      text: >
        Cover counts for nothing here: only numbers and leaders do. Both sides strike at once, so attack with
        everyone. If both sides survive, they stay locked in Melee until the next Close Combat Phase.
    - step: prep-fire
      turn: 2
      title: Fire or move?
      text: >
        That is the whole game: every turn, each unit either fires first or moves. A stone building adds 3 to your
        roll, and low rolls hurt, so get close. Fire from the next hex is doubled, and a broken enemy cannot shoot back.
    - step: movement
      turn: 2
      title: Close in
      text: >
        You win the moment that a squad stands in I5 with no German there. If the defenders are still unbroken, try an
        Assault Move: one hex only, but harder to hit. End next to the farmhouse, and advance into it later in the turn.
