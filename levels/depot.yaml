version: 1
about: On foot against riflemen, through a yard of crates and a warehouse with an office upstairs.

bounds: {min: [-32, -1, -32], max: [32, 14, 32]}
voxel: 1
max_step: 0.4

geometry:
  ground: {at: [0, -0.5, 0], size: [64, 1, 64], colour: "#6c7078", texture: asphalt}
  container_1: {at: [-17, 1.3, 9], size: [2.4, 2.6, 9], colour: "#b5523b", texture: panels}
  container_2: {at: [-12.8, 1.3, 6], size: [2.4, 2.6, 9], colour: "#3f78a8", texture: panels}
  container_3: {at: [16, 1.3, 12], size: [9, 2.6, 2.4], turn: [0, 15, 0], colour: "#4f9160", texture: panels}
  gatehouse_wall: {at: [0, 1.3, 23], size: [7, 2.6, 0.4], colour: "#a9a49a", texture: masonry}
  parapet: {at: [-3, 3.5, -6.1], size: [14, 1, 0.2], colour: "#a9a49a"}
  dock: {at: [19, 0.55, -12], size: [8, 1.1, 10], colour: "#8a8478"}
  dock_ramp: {shape: ramp, at: [20, 0.55, -5], size: [3, 1.1, 4], colour: "#8a8478"}

prefabs:
  crate:
    geometry:
      box: {at: [0, 0.55, 0], size: [1.2, 1.1, 1.2], colour: "#c49a56"}
  barrier:
    geometry:
      wall: {at: [0, 0.55, 0], size: [3.2, 1.1, 0.4], colour: "#c9c5bb"}
  stack:
    geometry:
      low: {at: [0, 0.55, 0], size: [2.4, 1.1, 1.2], colour: "#c49a56"}
      high: {at: [0.55, 1.65, 0], size: [1.2, 1.1, 1.1], colour: "#b0843f"}

placed:
  barrier_1: {prefab: barrier, at: [-6, 0, 19]}
  barrier_2: {prefab: barrier, at: [6, 0, 18], turn: [0, -12, 0]}
  barrier_3: {prefab: barrier, at: [-1, 0, 4]}
  barrier_4: {prefab: barrier, at: [10, 0, 1], turn: [0, 20, 0]}
  crate_1: {prefab: crate, at: [0, 0, 13], turn: [0, 20, 0]}
  crate_2: {prefab: crate, at: [-7, 0, 11]}
  crate_3: {prefab: crate, at: [7, 0, 9], turn: [0, 35, 0]}
  crate_4: {prefab: crate, at: [-8, 0, 1], turn: [0, 10, 0]}
  crate_5: {prefab: crate, at: [4, 0, -2]}
  crate_6: {prefab: crate, at: [-4, 0, -12]}
  crate_7: {prefab: crate, at: [3, 0, -15], turn: [0, 15, 0]}
  crate_8: {prefab: crate, at: [19, 1.1, -10]}
  crate_9: {prefab: crate, at: [-21, 0, -4], turn: [0, 40, 0]}
  stack_1: {prefab: stack, at: [12, 0, 6]}
  stack_2: {prefab: stack, at: [-15, 0, -3], turn: [0, 90, 0]}
  stack_3: {prefab: stack, at: [1, 0, -10]}

rooms:
  hall: {at: [-1, 0, -13], size: [18, 3, 14], texture: masonry, colour: "#c9b8a0"}
  store: {at: [-13, 0, -16], size: [6, 3, 8], texture: masonry, colour: "#c9b8a0"}
  office: {at: [-1, 3, -16], size: [18, 3, 8], colour: "#b9c4cc", floor: "#6f5d4c"}

doors:
  front: {at: [2, 0, -6]}
  loading: {at: [8, 0, -11], width: 2.4, height: 2.5, leaf: false}
  store: {at: [-10, 0, -15], width: 0.8}
  back: {at: [-13, 0, -20], locked: true, colour: "#a03c34"}
  terrace: {at: [5, 3, -12]}

windows:
  hall_1: {at: [-6, 0, -6], width: 1.6}
  hall_2: {at: [-2, 0, -6], width: 1.6}
  hall_3: {at: [5.5, 0, -6], width: 1.6}
  hall_4: {at: [-10, 0, -9], width: 1.6}
  store: {at: [-16, 0, -16]}
  office_1: {at: [-6, 3, -12], width: 2.4}
  office_2: {at: [0, 3, -12], width: 2.4}
  office_3: {at: [8, 3, -16], width: 2.4}

stairs:
  office: {at: [0, 0, -19.2], yaw: 90}

ladders:
  terrace: {at: [7, 0, -5.9]}
  container: {at: [-17, 0, 13.5], height: 2.6}

starts:
  gate: {at: [0, 0.9, 26]}
spawn_zones:
  hall: {at: [-2, 1, -14], radius: 3}
  dock: {at: [13, 1, -20], radius: 3}
  store: {at: [-13, 1, -16], radius: 1.5}

player:
  body: runner
  health: 150
  runner: {speed: 5, sprint: 8, slides_from: 6}
  weapons:
    cannon: {radius: 0.08, recoil: {kick: 0.35}}
    scatter: {radius: 0.05, recoil: {push: 0}}
    rail: {radius: 0.05, recoil: {push: 0}}

encounter:
  posts:
    yard_west: {kind: rifleman, at: [-9, 0.9, -1], yaw: 180}
    yard_east: {kind: rifleman, at: [11, 0.9, -1], yaw: 160}
    window: {kind: rifleman, at: [-2, 0.9, -7.5], yaw: 180}
    terrace: {kind: rifleman, at: [-4, 3.9, -8], yaw: 180}
    office: {kind: rifleman, at: [2, 3.9, -15], yaw: 90}
  waves:
    relief: {when_left: 1, delay: 3, spawns: [{kind: rifleman, count: 4}]}

pins: [enemies.rifleman.aim.spread, queries.firing_cover.tests.exposure.weight, enemies.rifleman.weapon.reload]

textures:
  masonry: {start: {type: pattern, figure: bricks, cells: 4, joint: 0.06, grain: 0.15}, metres: 2.4, dark: "#b0aaa4"}
  asphalt: {start: {type: noise, cells: 8, octaves: 3}, metres: 6, dark: "#d0d0d0", steps: {bands: {type: posterize, levels: 12}}}

# `rookery verify depot` checks these.
claims:
  ace_wins: {says: A good player wins., seeds: 12, metric: won, at_least: 0.7}
  ace_is_hit: {says: Even a good player is hit., seeds: 12, metric: hits.rifleman, at_least: 2}
  novice_wins_less: {says: A novice wins clearly less., bot: novice, seeds: 12, metric: won, minus: ace_wins, judged: interval, at_most: 0}
  they_pin:
    says: One keeps firing at the cover that the player has ducked behind.
    seeds: 12
    metric: blind_shots.rifleman
    at_least: 12
    fails_with: [squads.fireteam.roles.gunner.count=0]
  they_flank:
    says: One works round until it is out of the view of a player who stays put.
    bot: idle
    set: [player.invulnerable=true, "level.starts.gate.at=[0, 0.9, 15]"]
    seeds: 4
    seconds: 40
    metric: player.hit_from_off_screen
    at_least: 5
    fails_with: [squads.fireteam.roles.flanker.count=0]
  they_flush:
    says: They throw grenades at a player who hides.
    seeds: 12
    metric: thrown.rifleman
    at_least: 0.75
    fails_with: [squads.fireteam.tokens.grenade.count=0]
  they_call_out:
    says: They say what they are doing.
    seeds: 12
    metric: lines.rifleman
    at_least: 8
    fails_with: [squads.fireteam.tokens.voice.count=0]
