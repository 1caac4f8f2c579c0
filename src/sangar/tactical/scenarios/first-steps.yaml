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
    balance: {side: german, remove: 2 x 4-6-7}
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
          - {unit: 4-6-7, at: J4}
          - {unit: 4-6-7, at: K5}

victory:
  side: american
  when: immediately
  control: {buildings: I5}

rules:
  no-concealment: yes
  no-kindling: yes

guide:
  side: american
  lessons:
    - step: prep-fire
      title: Shoot first
      text: >
        Your men are the green counters, and the enemy's have a heavy rim. 6-6-7 is a squad's firepower, range and
        morale. Click the glowing stack in the woods (F3), then the farmhouse with the gold outline (I5). Look at the
        odds, and press Fire. Low rolls hurt. When nobody is left to shoot, the next phase begins by itself.
    - step: movement
      title: Now move
      text: >
        Whoever has fired cannot move, but the stack by the road (E8) can: click it. Each hex shows what it costs to
        reach, in red if the enemy could shoot at you on the way. Slip into the yellow grain at G7, which he cannot
        see. Pointing at a hex shows its name.
    - step: moving
      title: One stack at a time
      text: >
        A squad has 4 movement factors (MF), or 6 with a leader, and need not spend them all. The enemy may shoot at
        every step that he can see. If you are where you want to be, press "End this move".
    - step: advancing-fire
      title: Fire on the move
      text: >
        Units that did not Prep Fire may shoot now, at half strength. Select them and click a target. Units in
        neighbouring hexes can join in one bigger attack: hold Shift while you click them.
    - step: advance
      title: One more hex, for free
      text: >
        Everyone who is not pinned or broken may advance one hex, and nobody can shoot at them as they do. Click the
        stack in the grain, then G6, behind the wall. Leave the machine gun in its woods, and press "End advances".
    - step: fire-window
      title: He is moving in your sights
      text: >
        In the enemy's turn you may fire at each step that he takes. Moving men are easier to hit, and much easier in
        the open. The best shot is ready: take it, or hold your fire.
    - step: final-fire
      title: Defensive fire
      text: >
        This is the German turn, but you still get to shoot, and it does not stop you from moving in your own turn.
        Click each glowing stack, then a target. A hit calls for a morale check (MC): a unit that rolls above its morale
        is broken, and one that rolls it exactly is pinned, with half its firepower for this turn.
    - step: rally
      title: Rally
      text: >
        A broken unit fights again if it rolls its morale or less. That is easiest with a leader, in woods or a
        building, and once the shooting at it has stopped, which is when its DM marker comes off. Press "Rally all".
    - step: rout
      title: Broken men run
      text: >
        A unit that fails a morale check is broken, and cannot fight until it rallies. It may now run for woods or a
        building, and must if it is in the open or beside the enemy. Click a lit hex, or choose "Rout for me". If it is
        safe with a leader already, press "End routs".
    - step: declarations
      title: Close Combat
      text: >
        Cover counts for nothing here: only numbers and leaders do. Both sides strike at once, so attack with
        everyone: press Declare. If both sides survive, they stay locked in Melee until the next Close Combat Phase.
    - step: prep-fire
      turn: 2
      title: Fire or move?
      text: >
        That is the whole game: every turn, each unit either fires first or moves. Crossing open ground under unbroken
        guns is deadly, so fire one stack after the other at I5 until the squads there are broken or gone. As soon as
        they are, press "End Prep Fire" and move with whoever is left.
    - step: movement
      turn: 2
      title: Close in
      text: >
        You win the moment that a squad stands in I5 with no German there, so run in if it is empty. If its squads are
        broken, move next to it. If they are not, stay in cover and press "End movement".
    - step: advance
      turn: 2
      title: Not too soon
      text: >
        If the squads in I5 are broken or gone, advance into it, or next to it. If not, wait behind the wall for one more
        turn, because fire from the next hex is doubled. Press "End advances".
    - step: advance
      turn: 3
      title: Go in
      text: >
        Time is running out. Advance into I5 if you are next to it: if Germans are there, Close Combat follows, where
        cover counts for nothing. Otherwise advance next to it, ready for your last turn.
