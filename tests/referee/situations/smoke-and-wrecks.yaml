title: Smoke, a wreck and a blaze
map: blank
attacker: german
phase: prep-fire
units:
  - {id: firer, side: german, unit: 4-6-7, at: C2}
  - {id: target, side: british, unit: 4-5-7, at: C7}
markers:
  - {marker: smoke, at: C4}
  - {marker: wreck, at: C7}
  - {marker: blaze, at: C8}
questions:
  - {ask: fire, by: firer, target: target, expect: {legal: true, drm: 4}}
  - {ask: sees, by: firer, hex: C8, expect: {visible: false}}
