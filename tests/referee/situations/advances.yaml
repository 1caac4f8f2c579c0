title: One hex, even into the enemy
map: blank
terrain: {C2: [woods, level-1]}
attacker: german
phase: advance
units:
  - {id: squad, side: german, unit: 4-6-7, at: C3}
  - {id: tired, side: german, unit: 4-6-7, at: C3, status: [cx]}
  - {id: enemy, side: russian, unit: 4-4-7, at: C4}
questions:
  - {ask: move, by: squad, path: [C4], expect: {legal: true}}
  - {ask: move, by: squad, path: [D3, E3], expect: {legal: false}}
  - {ask: move, by: squad, path: [D3], mode: double-time, expect: {legal: false}}
  - {ask: move, by: squad, path: [C2], expect: {legal: true, cost: 4}}
  - {ask: move, by: tired, path: [C2], expect: {legal: false}}
