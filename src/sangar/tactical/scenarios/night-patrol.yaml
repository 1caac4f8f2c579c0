title: The Forester's Lodge
tags: [night, infantry, guided]
date: 1943-09
briefing: >
  The Bryansk forest, an hour before moonrise. A German picket sleeps in a forester's lodge, beside the road that a
  Russian division must use at dawn. Its scouts are to cross the stream unseen and take the place. A guide explains the
  night rules to the Russian player, who should know the daytime ones.
map: woods[L-V]
turns: 4.5
sets_up_first: german
moves_first: russian

sides:
  russian:
    elr: 4
    san: 0
    orders: Take the stone lodge in S7. Keep to the dark, and hold your fire until you are close.
    forces:
      - name: The scouts
        units: [4 x 4-5-8, 9-1, 8-0]
        enter: {edge: west}
  german:
    elr: 2
    san: 0
    orders: Keep the stone lodge in S7. Light the ground in front of you, and not your own men.
    forces:
      - name: The picket
        units: [3 x 4-4-7, 8-1, LMG]
        set_up: {within: 3, of: S7}

victory:
  side: russian
  control: {buildings: S7}

rules:
  night: {nvr: 2, defender: german}

guide:
  side: russian
  lessons:
    - step: set-up
      title: Cloaking
      text: >
        Your men come on in Cloaking counters, and all that the enemy sees of each is a "?". Two hold your squads, and
        two are empty, to mislead him. Pick a unit to put it in another counter, or leave them as they are and go on.
        Of his own "?" some are dummies, and one of his squads may be hidden altogether.
    - step: movement
      title: Into the dark
      text: >
        Everybody sees two hexes tonight: that is the Night Visibility Range (NVR). Pick a counter in the panel and
        click a hex. It has 6 MF, and keeps its "?" even in the open, unless it runs through light. Away from the road
        and the stream it may Stray in a direction of its own.
    - step: moving
      title: What it sees
      text: >
        The dashed line encloses what the selected counter sees, and the darkest ground is what none of your men do.
        Stop three hexes from the enemy, or behind trees, and he cannot see you to shoot or to call for light.
    - step: advancing-fire
      title: Hold your fire
      text: >
        A shot ends your Cloaking and leaves a Gunflash, at which anybody may fire from any range, at half strength.
        It also wakes the picket, who may not move until they are attacked or make out who you are.
    - step: advance
      title: Creep closer
      text: >
        Advance into cover near the lodge. In the dark an Ambush is easier for the side that goes in, and easiest from
        under a "?".
    - step: starshells
      title: Starshells
      text: >
        A leader gets one up on a die of 4 or less, and a squad on 2 or less. It drifts, and then lights three hexes
        around it until this Player Turn ends. Press a starshell button and click a hex for the chances, or go on: a
        Cloaked unit that fires one is left with a plain "?".
    - step: prep-fire
      turn: 2
      title: Light works one way
      text: >
        Men in the light are seen from any range, and see only what is lit. So a starshell behind the enemy blinds him,
        and one that drifts back over you blinds you. Fire at night takes +1, unless the target is among trees or in
        a building.
    - step: movement
      turn: 2
      title: Round the light
      text: >
        Cross lit ground by Assault Movement or not at all, since running there costs you the "?". Send the empty
        counters ahead to draw his fire, and bring the real ones next to the lodge.
    - step: rout
      title: Crawling away
      text: >
        At night nobody has to rout, and nobody surrenders. A broken unit may crawl one hex. Its DM comes off only after
        a Rally roll no higher than its printed morale, so it will be out of the fight for longer than by day.
    - step: advance
      turn: 3
      title: Go in
      text: >
        The lodge must be yours when your fifth turn ends. Advance into it with more squads than he can have there, and
        leave time for a second round of Close Combat.
