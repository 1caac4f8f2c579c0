# House cards, not the published ones. They keep what Desert SASL (19.21-.611, 19.81) says of each mission.
# Boards run from the FRIENDLY edge to the ENEMY's. docs/solitaire.md explains the keys.
# The head starts (`enemy bonus`) were set with benchmarks/solitaire.py. Below 0 it is the player's.
missions:
  1:
    title: Cautious Advance
    story: Battalion wants the ground ahead, and has no idea who is on it. Feel your way forward and take it.
    goal: take
    boards: {hold: +1, vpos: 3}
    added: {hold: -3}
    ac: 2
    enemy bonus: -10
  2:
    title: Pockets
    story: The front has moved on and left knots of resistance behind it. Find them and clear them out.
    goal: clear
    boards: [{hold: -3}, {hold: -3}]
    ac: 3
    enemy bonus: 0
  3:
    title: Recon
    story: The attack goes in tomorrow. Find out today which of their positions are manned.
    goal: scout
    boards: [{hold: -3}, {hold: -3}]
    ac: 3
    enemy bonus: 20
  4:
    title: Take the Highway
    story: The supply column is waiting for this road. Open it, and push on down it.
    goal: exit
    boards: {hold: 0, vpos: 2}
    road: yes
    ac: 2
    enemy bonus: 0
  5:
    title: Bunker Busting
    story: Three concrete posts have stopped the advance. They have to be taken at close quarters.
    goal: take
    boards: {hold: -3, vpos: 3, objective: pillbox}
    ac: 4
    enemy bonus: -5
  6:
    title: The Fortress
    story: One stout building commands the town behind their outposts. Break through and take it.
    goal: take
    boards: [{hold: 0}, {kind: city, hold: +2, vpos: 1}]
    ac: 3
    enemy bonus: -15
  7:
    title: Block Party
    story: They have dug in among the houses, and will have to be turned out of them one at a time.
    goal: take
    boards: {kind: village, hold: 0, vpos: 3}
    ac: 3
    enemy bonus: -15
  8:
    title: Counterattack
    story: You have only just taken this ground, and they want it back.
    goal: hold
    boards: [{vpos: 2}, {}]
    pool: 0.75
    ac: 4
    enemy bonus: 5
  9:
    title: Hold the Line
    story: There is movement all along the front, and nobody behind you. The line stays where it is.
    goal: hold
    boards: [{vpos: 3}, {}]
    pool: 0.75
    ac: 4
    enemy bonus: 5
  10:
    title: Delaying Action
    story: The division needs time to get away. Give ground if you must, but let nothing past.
    goal: hold
    boards: [{}, {}, {}]
    pool: 0.75
    ac: 4
    enemy bonus: -20
  11:
    title: Tank Attack!
    story: The outposts report engines, and a great many of them.
    goal: hold
    boards: [{vpos: 2}, {}]
    pool: 0.75
    vehicle drm: -1
    ac: 4
    enemy bonus: 5
  12:
    title: Besieged
    story: The village is cut off and you are its garrison. Hold out until you are relieved.
    goal: hold
    boards: [{}, {kind: village, vpos: 3}, {}]
    no city: yes
    pool: 1
    ac: 4
    enemy bonus: 30
  13:
    title: The Bridge
    story: The engineers need this crossing whole. Keep it out of the enemy's hands.
    goal: hold
    boards: [{kind: river, vpos: 1, objective: bridge}, {}]
    pool: 1
    ac: 4
    enemy bonus: 10
  14:
    title: Night Raid
    story: A sentry has heard something beyond the wire. Stand to.
    goal: hold
    boards: [{vpos: 2}, {}]
    night: yes
    pool: 0.75
    ac: 3
    enemy bonus: 5
  15:
    title: Ambush
    story: The road was reported clear. It is very quiet, and the only way out is forward.
    goal: exit
    boards: [{}, {}, {}]
    road: yes
    ambush: yes
    pool: 0.5
    ac: 3
    enemy bonus: 2
  16:
    title: Patrol
    story: Go out, see what is there, and bring your men back.
    goal: scout
    boards: {hold: 0}
    ac: 2
    support: none
    added: {hold: -3}
    enemy bonus: 0
  17:
    title: River Assault!
    story: Force the river, and win enough ground beyond it for the rest to cross.
    goal: take
    boards: [{kind: river, hold: -3, vpos: 2}, {hold: -3, vpos: 2}]
    ac: 3
    enemy bonus: -25
  18:
    title: River Defense
    story: They are already on the far bank. See that they stay there.
    goal: hold
    boards: [{kind: river, vpos: 2, bank: 1}, {}]
    pool: 0.75
    ac: 4
    enemy bonus: -5
  19:
    title: Rearguard
    story: Everybody else has gone. One post covers their road, and it is yours.
    goal: hold
    boards: [{vpos: 1}, {}]
    pool: 0.75
    ac: 4
    enemy bonus: 15
  20:
    title: Strongpoint
    story: Two positions cover each other and everything around them. Take them both.
    goal: take
    boards: {hold: 0, vpos: 2}
    ac: 3
    added: {hold: -3}
    enemy bonus: 0
  21:
    title: Last Stand
    story: There will be no relief and no order to withdraw.
    goal: hold
    boards: [{vpos: 1}, {}]
    pool: 1
    ac: 4
    enemy bonus: 20
