title: What fires, and at whom
map: blank
terrain: {C7: stone-building, K5: grain}
attacker: german
phase: prep-fire
units:
  - {id: pair, side: german, unit: 4-6-7, count: 2, at: C3, with: [LMG]}
  - {id: half, side: german, unit: 2-4-7, at: C4, with: [MMG]}
  - {id: boss, side: german, unit: 9-1, at: C3}
  - {id: twin, side: german, unit: 4-6-7, at: K3, with: [LMG, LMG]}
  - {id: ss, side: german, unit: 6-5-8, at: K4, status: [concealed, pinned]}
  - {id: house, side: russian, unit: 4-4-7, at: C7}
  - {id: plain, side: russian, unit: 4-4-7, at: K7}
  - {id: lurker, side: russian, unit: 4-4-7, at: K7, status: [concealed]}
  - {id: heavy, side: german, unit: 2-2-8, at: C3, with: [HMG]}
  - {id: distant, side: russian, unit: 4-4-7, at: U1}
  - {id: late, side: russian, unit: 4-4-7, at: offboard}
questions:
  - {ask: fire, by: pair, target: house, expect: {firepower: 8, drm: +3, cowers: null, result: null, residual: 0}}
  - {ask: fire, by: [pair, boss], using: [inherent, LMG], target: house, expect: {firepower: 14, column: 12, drm: 2}}
  - {ask: fire, by: [pair, boss], using: [LMG], target: house, dice: [3, 3], expect: {firepower: 6, cowers: false}}
  - {ask: fire, by: half, using: [inherent, MMG], target: house, expect: {firepower: 5}}
  - {ask: fire, by: [pair, half, boss], using: [inherent, MMG], target: house, expect: {firepower: 13, drm: 3}}
  - {ask: fire, by: twin, using: [LMG, LMG], target: plain, expect: {firepower: 6, drm: 1}}
  - {ask: fire, by: twin, using: [inherent, LMG, LMG], target: plain, expect: {legal: false}}
  - {ask: fire, by: twin, target: plain, dice: [1, 2], expect: {column: 4, result: 1MC}}
  - {ask: fire, by: twin, target: lurker, dice: [2, 3], expect: {column: 2, result: PTC}}
  - {ask: fire, by: ss, target: lurker, expect: {firepower: 1.5, column: 1, concealment: none}}
  - {ask: fire, by: [heavy, boss], using: [HMG], target: distant, expect: {firepower: 1.75}}
  - {ask: fire, by: twin, using: [HMG], target: plain, expect: {legal: false}}
  - {ask: fire, by: twin, target: half, expect: {legal: false}}
  - {ask: fire, by: twin, target: late, expect: {legal: false}}
  - {ask: fire, by: plain, target: twin, expect: {legal: false, firepower: null}}
