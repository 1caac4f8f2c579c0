title: Hills, woods and a bypass on board 2
map: "2"
rules: {date: 1944-05}
attacker: american
phase: movement
units:
  - {id: climber, side: american, unit: 6-6-6, at: 2Y8}
  - {id: skirter, side: american, unit: 6-6-6, at: 2BB1}
  - {id: farmer, side: american, unit: 6-6-6, at: 2FF1}
  - {id: hill, side: german, unit: 4-6-7, at: 2CC6}
  - {id: house, side: german, unit: 4-6-7, at: 2W7}
questions:
  - {ask: sees, by: hill, hex: 2CC8, expect: {range: 2, visible: true}}
  - {ask: sees, by: hill, hex: 2CC9, expect: {range: 3, visible: false}}
  - {ask: move, by: climber, path: [2Y7], expect: {legal: true, cost: 4}}
  - {ask: move, by: climber, path: [2Y7], mode: assault, expect: {legal: false}}
  - {ask: move, by: farmer, path: [2EE1], expect: {cost: 1.5}}
  - {ask: move, by: skirter, path: [2AA2, 2Z1/2Z2/2Y2, 2Y1], expect: {legal: true, cost: 3}}
  - {ask: fire, by: house, target: climber, during: {by: climber, path: [2Z8]}, expect: {firepower: 4, drm: 0}}
