title: A broken squad between two enemies
map: blank
attacker: german
phase: rout
units:
  - {id: caught, side: german, unit: 4-6-7, at: W5, status: [broken, dm]}
  - {id: before, side: british, unit: 4-5-7, at: W4}
  - {id: behind, side: british, unit: 4-5-7, at: W6}
questions:
  - {ask: rout, by: caught, path: [X5], expect: {must_rout: true, lost: true, legal: false}}
