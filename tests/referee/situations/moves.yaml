title: Roads, bypass, modes and entry
map: blank
terrain: {C4: woods, K5: woods, P5: woods, P6: bamboo}
roads: [[C3, C4, C5, C6, C7, C8]]
attacker: german
phase: movement
units:
  - {id: road, side: german, unit: 4-6-7, at: C3}
  - {id: squad, side: german, unit: 4-6-7, at: K6}
  - {id: leader, side: german, unit: 8-0, at: K6}
  - {id: sly, side: german, unit: 4-6-7, at: Q6, status: [concealed]}
  - {id: late, side: german, unit: 4-6-7, at: offboard}
  - {id: watcher, side: british, unit: 4-5-7, at: Q2}
questions:
  - {ask: move, by: road, path: [C4, C5, C6, C7, C8], expect: {cost: 5, left: null, stray_check: none}}
  - {ask: move, by: road, path: [C4], mode: off-road, expect: {cost: 2}}
  - {ask: move, by: road, path: [C5], expect: {legal: false, cost: null}}
  - {ask: move, by: squad, path: [K5/L5/L4, K4], expect: {legal: true, cost: 2}}
  - {ask: move, by: squad, path: [K5/L5, K5/L4, K4], expect: {legal: true, cost: 2}}
  - {ask: move, by: squad, path: [K5/L5, K5], expect: {legal: true, cost: 3}}
  - {ask: move, by: squad, path: [K5/L4, K4], expect: {legal: false}}
  - {ask: move, by: squad, path: [K5/M5], expect: {legal: false}}
  - {ask: move, by: [squad, leader], path: [K5, K4, K3, K2, K1], expect: {legal: true, cost: 6}}
  - {ask: move, by: squad, path: [K7, K8], mode: assault, expect: {legal: false}}
  - {ask: move, by: sly, path: [P5], mode: assault, expect: {concealment: concealed}}
  - {ask: move, by: sly, path: [P5], expect: {concealment: none}}
  - {ask: move, by: sly, path: [P6], expect: {legal: false}}  # only a Minimum Move enters bamboo
  - {ask: move, by: late, path: [A5, B5], expect: {legal: true, cost: 2}}
  - {ask: move, by: late, path: [E5], expect: {legal: false}}
  - {ask: move, by: watcher, path: [Q3], expect: {legal: false}}
