title: The DEFENDER's routs, while the ATTACKER has routs of his own to make
map: blank
terrain: {C8: woods}
attacker: american
phase: rout
units:
  - {id: runner, side: german, unit: 4-6-7, at: C5, status: [broken, dm]}
  - {id: a, side: american, unit: 6-6-6, at: C2}
  - {id: steady, side: german, unit: 4-6-7, at: E1}
  - {id: yank, side: american, unit: 6-6-6, at: C1, status: [broken, dm]}
questions:
  - {ask: rout, by: runner, expect: {must_rout: true, lost: false, legal: null}}
  - {ask: rout, by: runner, path: [C6, C7, C8], expect: {legal: true}}
  - {ask: rout, by: runner, path: [C6, C7], expect: {legal: false}}
  - {ask: rout, by: runner, path: [C6, C7, C8, C9], expect: {legal: false}}
  - {ask: rout, by: runner, path: [C6], expect: {legal: true}}  # a Low Crawl
  - {ask: rout, by: runner, path: [C4], expect: {legal: false}}
  - {ask: rout, by: runner, path: [], expect: {legal: false}}
  - {ask: rout, by: steady, expect: {must_rout: false, lost: false}}
  - {ask: rout, by: yank, expect: {must_rout: true}}
