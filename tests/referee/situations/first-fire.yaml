title: Fire at a move, and what it leaves behind
map: blank
terrain: {K5: woods, S5: woods}
attacker: russian
phase: movement
units:
  - {id: runner, side: russian, unit: 4-4-7, at: C6}
  - {id: sitter, side: russian, unit: 4-4-7, at: C5}
  - {id: gun, side: german, unit: 4-6-7, at: C2, with: [MMG]}
  - {id: guns, side: german, unit: 4-6-7, at: D2, with: [LMG, HMG]}
  - {id: skirter, side: russian, unit: 4-4-7, at: K6}
  - {id: flank, side: german, unit: 4-6-7, at: N4}
  - {id: hider, side: russian, unit: 4-4-7, at: S7}
  - {id: blind, side: german, unit: 4-6-7, at: S3}
questions:
  - {ask: fire, by: gun, target: runner, expect: {legal: false}}
  - {ask: fire, by: gun, target: sitter, during: {by: runner, path: [C5]}, expect: {legal: false}}
  - {ask: fire, by: gun, target: runner, during: {by: runner, path: [C4]}, expect: {legal: false}}
  - {ask: fire, by: gun, target: runner, during: {by: runner, path: [C5], mode: assault}, expect: {drm: -1}}
  - {ask: fire, by: gun, using: [inherent, MMG], target: runner, during: {by: runner, path: [C5]}, expect: {residual: 4}}
  - ask: fire  # the coloured 1 keeps the ROF, which `residual` leaves out of account
    by: gun
    using: [inherent, MMG]
    target: runner
    during: {by: runner, path: [C5]}
    dice: [1, 5]
    expect: {column: 8, residual: 4}
  - ask: fire
    by: gun
    using: [inherent, MMG]
    target: runner
    during: {by: runner, path: [C5]}
    dice: [3, 3]
    expect: {column: 8, cowers: true, residual: 2}
  - ask: fire  # it cowers and the MMG jams
    by: gun
    using: [inherent, MMG]
    target: runner
    during: {by: runner, path: [C5]}
    dice: [6, 6]
    expect: {result: none, residual: 1}
  - {ask: fire, by: guns, using: [LMG, HMG], target: runner, during: {by: runner, path: [C5]}, dice: [6, 6], expect: {residual: null}}
  - {ask: fire, by: guns, using: [LMG, HMG], target: runner, during: {by: runner, path: [C5]}, dice: [6, 6, 6, 1], expect: {residual: 2}}
  - {ask: fire, by: flank, target: skirter, during: {by: skirter, path: [K5]}, expect: {drm: 0}}
  - {ask: fire, by: flank, target: skirter, during: {by: skirter, path: [K5/L5/L4]}, expect: {drm: -2}}
  - {ask: fire, by: blind, target: hider, during: {by: hider, path: [S6]}, expect: {legal: false}}
  - {ask: sees, by: blind, hex: S6, during: {by: hider, path: [S6]}, expect: {range: 3, visible: false}}
  - {ask: sees, by: hider, hex: S3, during: {by: hider, path: [S6, S5]}, expect: {range: 2, visible: true, within_nvr: true}}
