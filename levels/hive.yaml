version: 1
about: The queen, in her ring of combs. She has three phases, and guns and a sac that can be shot off.

bounds: {min: [-85, 0, -85], max: [85, 62, 85]}

x-parts:
  - &comb {shape: cylinder, colour: "#d9a441", texture: cells}
  - &dark {shape: cylinder, colour: "#8a5a2e", texture: cells}

geometry:
  floor: {at: [0, -1, 0], size: [170, 2, 170], colour: "#4a3a44", texture: grit}
  throne: {<<: *dark, at: [0, 4, -10], size: [30, 8, 30]}
  dais: {<<: *comb, at: [0, 10, -10], size: [16, 4, 16]}
  comb_1: {<<: *comb, at: [-40, 17, 22], size: [11, 34, 11]}
  comb_2: {<<: *dark, at: [-49, 11, 15], size: [10, 22, 10]}
  comb_3: {<<: *comb, at: [41, 20, 20], size: [11, 40, 11]}
  comb_4: {<<: *dark, at: [48, 9, 29], size: [10, 18, 10]}
  comb_5: {<<: *comb, at: [-44, 22, -38], size: [12, 44, 12]}
  comb_6: {<<: *dark, at: [-34, 12, -46], size: [10, 24, 10]}
  comb_7: {<<: *comb, at: [42, 16, -42], size: [12, 32, 12]}
  comb_8: {<<: *dark, at: [52, 10, -35], size: [10, 20, 10]}
  comb_9: {<<: *comb, at: [0, 25, -66], size: [16, 50, 16]}
  comb_10: {<<: *dark, at: [-14, 8, 50], size: [9, 16, 9]}
  comb_11: {<<: *dark, at: [16, 11, 52], size: [9, 22, 9]}

starts:
  mouth: {at: [0, 22, 72]}
spawn_zones:
  west: {at: [-62, 14, -55], radius: 8}
  east: {at: [62, 14, -58], radius: 8}

sky: {zenith: "#2a1038", horizon: "#c8683c", sun: "#ffe0a0", shade: "#a080b0", fog: 260, clouds: 8}

encounter:
  posts:
    queen: {kind: queen, at: [0, 26, -10]}
  triggers:
    escort: {awaits: queen_enraged, spawns: [{kind: flanker}]}
  objectives:
    regicide: {says: destroy the queen, awaits: queen_dead}

director: {tips_off: true}

pins: [enemies.queen.health, trees.queen.children.attack.children.lay.cooldown, enemies.queen.weapons.sting.aim.telegraph]

textures:
  cells: {start: {type: pattern, figure: bricks, cells: 4, joint: 0.16, grain: 0.2}, metres: 9, dark: "#8a7060"}
