version: 1
about: By night, steal a ledger from a guarded house and get out. It can be done unseen.

bounds: {min: [-32, -1, -26], max: [32, 12, 32]}
voxel: 1
max_step: 0.4

x-parts:
  - &hedge {colour: "#3f7a45", texture: leaves}
  - &iron {colour: "#3a3d48"}
  - &wood {colour: "#7a5234"}
  - &stone {texture: ashlar, colour: "#d8ccb4"}

geometry:
  lawn: {at: [0, -0.5, 3], size: [64, 1, 58], colour: "#5d8a55", texture: leaves}
  drive: {at: [0, 0, 15], size: [5, 0.04, 32], colour: "#b8ad98"}
  walk: {at: [0, 0, 6], size: [44, 0.03, 2.4], colour: "#b8ad98"}
  fountain: {shape: cylinder, at: [0, 0.45, 14], size: [3.4, 0.9, 3.4], colour: "#c8c8d0"}
  hedge_west: {<<: *hedge, at: [-12, 0.6, 9], size: [14, 1.2, 1]}
  hedge_east: {<<: *hedge, at: [12, 0.6, 9], size: [14, 1.2, 1]}
  yew_1: {<<: *hedge, at: [-18, 1.3, 20], size: [1.2, 2.6, 10]}
  yew_2: {<<: *hedge, at: [-26, 1.3, 12], size: [6, 2.6, 1.2]}
  yew_3: {<<: *hedge, at: [18, 1.3, 20], size: [1.2, 2.6, 10]}
  yew_4: {<<: *hedge, at: [-21, 0.6, -2], size: [1, 1.2, 5]}
  yew_5: {<<: *hedge, at: [-9, 1.3, 21], size: [6, 2.6, 1.2]}
  yew_6: {<<: *hedge, at: [9, 1.3, 21], size: [6, 2.6, 1.2]}
  parapet: {at: [-11, 3.5, -1.1], size: [8, 1, 0.2], colour: "#d8ccb4"}
  chimney: {at: [-11, 4, -8], size: [1.2, 2, 1.2], colour: "#9a5a44"}
  range: {<<: *iron, at: [-11, 0.5, -8], size: [1.4, 1, 4]}
  table: {<<: *wood, at: [2, 0.5, -8], size: [4, 1, 1.6]}
  shelves_1: {<<: *wood, at: [11, 1.1, -6], size: [4.4, 2.2, 0.5]}
  shelves_2: {<<: *wood, at: [11, 1.1, -10], size: [4.4, 2.2, 0.5]}
  cabinet_1: {<<: *wood, at: [-2, 3.55, -11], size: [2.6, 1.1, 0.6]}
  cabinet_2: {<<: *wood, at: [3, 3.55, -11], size: [2.6, 1.1, 0.6]}
  desk: {<<: *wood, at: [13, 3.45, -8], size: [1, 0.9, 2.4]}
  ledger: {at: [13, 3.95, -8], size: [0.4, 0.1, 0.55], colour: "#c8382e"}

prefabs:
  lamp_post:
    geometry:
      pole: {<<: *iron, at: [0, 1.4, 0], size: [0.12, 2.8, 0.12]}

placed:
  post_1: {prefab: lamp_post, at: [-3, 0, 22]}
  post_2: {prefab: lamp_post, at: [3, 0, 9]}
  post_3: {prefab: lamp_post, at: [-16, 0, 4]}
  post_4: {prefab: lamp_post, at: [17, 0, 4]}

rooms:
  kitchen: {<<: *stone, at: [-11, 0, -8], size: [8, 3, 14]}
  hall: {<<: *stone, at: [0, 0, -8], size: [14, 3, 14], floor: "#9a9488"}
  library: {<<: *stone, at: [11, 0, -8], size: [8, 3, 14]}
  gallery: {<<: *stone, at: [0, 3, -8], size: [14, 3, 14], floor: "#8a4a44"}
  study: {<<: *stone, at: [11, 3, -8], size: [8, 3, 14], floor: "#6f5d4c"}
  lodge: {<<: *stone, at: [26, 0, -18], size: [8, 3, 8]}

doors:
  front: {at: [0, 0, -1], width: 1.4, locked: true, unlocked_by: alarm}
  tradesmen: {at: [-13, 0, -15]}
  kitchen: {at: [-7, 0, -12]}
  library: {at: [7, 0, -3]}
  terrace: {at: [-7, 3, -13], locked_by: alarm, unlocked_by: all_clear}
  study: {at: [7, 3, -13]}
  lodge: {at: [22, 0, -18]}

windows:
  hall_1: {at: [-4, 0, -1], width: 1.6}
  hall_2: {at: [4, 0, -1], width: 1.6}
  kitchen: {at: [-11, 0, -1], width: 1.6}
  library: {at: [15, 0, -8], width: 1.6}
  gallery_1: {at: [-3, 3, -1], width: 2}
  gallery_2: {at: [3, 3, -1], width: 2}
  study: {at: [11, 3, -1], width: 2}

stairs:
  # Wide enough for two guards to pass.
  main: {at: [-5.9, 0, -3.5], width: 1.8}

ladders:
  trellis: {at: [-15.1, 0, -10], yaw: -90}

starts:
  wall: {at: [-27, 0.9, 28], yaw: -10}
spawn_zones:
  lodge: {at: [26, 1, -18], radius: 2}

routes:
  west: {points: {a: {at: [-20, 1, 6]}, b: {at: [-6, 1, 6]}, c: {at: [-18, 1, 3]}, d: {at: [-25, 1, -8]}}}
  east: {points: {a: {at: [20, 1, 6]}, b: {at: [6, 1, 6]}, c: {at: [5, 1, 18]}, d: {at: [20, 1, 12]}}}
  downstairs: {points: {a: {at: [3, 1, -4]}, b: {at: [11, 1, -3]}, c: {at: [3, 1, -12]}, d: {at: [-9, 1, -12]}}}
  upstairs: {points: {a: {at: [4, 4, -3]}, b: {at: [-3, 4, -3]}, c: {at: [-2, 4, -8]}, d: {at: [5, 4, -8]}}}

lighting:
  ambient: 0.08
  lights:
    drive: {at: [-3, 3, 22], radius: 7}
    fountain: {at: [3, 3, 9], radius: 7}
    west_walk: {at: [-16, 3, 4], radius: 7.5}
    east_walk: {at: [17, 3, 4], radius: 7.5}
    porch: {at: [0, 2.6, 0], radius: 6}
    hall: {at: [2, 2.5, -7], radius: 7}
    kitchen: {at: [-11, 2.5, -4], radius: 5}
    gallery: {at: [1, 5.5, -6], radius: 6.5}
    study: {at: [13, 4.8, -8], radius: 4, colour: "#b8ffc8"}
    flood_west: &flood {at: [-19, 6, -4], radius: 18, colour: "#ff9a8a", lit: false, lit_by: alarm, doused_by: all_clear}
    flood_south: {<<: *flood, at: [-14, 6, 16]}

sky: {zenith: "#05081e", horizon: "#232850", sun: "#b8c8f8", shade: "#9098c8", sun_yaw: 40, sun_pitch: 50, fog: 140, stars: 700, clouds: 5}

volumes:
  desk: {at: [11.8, 3.9, -8], size: [2, 2, 3]}
  wall: {at: [-27, 0.9, 28], size: [4, 3, 4]}

player:
  body: runner
  health: 60
  runner: {speed: 5, sprint: 8, slides_from: 6}
  weapons:
    cannon: null
    scatter: null
    rail: null
    missiles: null
    silenced: {damage: 40, interval: 0.8, range: 22, radius: 0.05, spread: 0.3, loudness: 0.12, assist: 1, recoil: {kick: 1.5}}

# The novice blunders in upright, as it does everywhere. Better players sneak.
bots:
  camper: {weapons: null}
  regular: {tree: bot_sneaks}
  ace: {tree: bot_sneaks, weapons: null}

encounter:
  posts:
    porch: {kind: guard, at: [1.5, 0.9, 1], yaw: 180}
    west: {kind: guard, at: [-19, 0.9, 6]}
    east: {kind: guard, at: [19, 0.9, 6]}
    downstairs: {kind: guard, at: [3, 0.9, -4]}
    upstairs: {kind: guard, at: [4, 3.9, -3]}
  triggers:
    turn_out: {awaits: alarm, delay: 2, spawns: [{kind: guard, count: 3}]}
  objectives:
    steal: {says: take the ledger from the study upstairs, reach: desk, sends: stolen}
    escape: {says: get back to the garden wall, reach: wall}

director: {tips_off: true, spawn_distance: 15}

pins: [enemies.guard.perception.sight.range, enemies.guard.perception.alerts.delay, lighting.ambient]

textures:
  ashlar: {start: {type: pattern, figure: bricks, cells: 3, joint: 0.05, grain: 0.15}, metres: 2.4, dark: "#b0aaa4"}
  leaves: {start: {type: noise, cells: 10, octaves: 3}, metres: 5, dark: "#b8b8b8", steps: {bands: {type: posterize, levels: 10}}}

accepted:
  the_dark: {kind: safe_spot, reason: "In the dark a guard sees 4 m, and to hide there until the search ends is how this level is played."}

# `rookery verify manor` checks these.
claims:
  ace_wins: {says: A good player wins., seeds: 16, metric: won, at_least: 0.7}
  novice_wins_less: {says: One who does not sneak wins clearly less., bot: novice, seeds: 16, metric: won, minus: ace_wins, judged: interval, at_most: 0}
  they_make_rounds:
    says: Undisturbed, the guards walk their rounds.
    bot: idle
    seeds: 2
    seconds: 60
    metric: speed.guard
    at_least: 0.5
    fails_with: [trees.guard.children.duty.children.rounds.when=0, trees.guard.children.duty.children.patrol.when=0]
  the_dark_hides:
    says: It can be won unseen, with no shot fired.
    bot: ghost
    set: [encounter.lose.signal=spotted]
    seeds: 12
    seconds: 240
    metric: won
    at_least: 0.2
    fails_with: [lighting.ambient=1]
  they_find_bodies:
    says: The guards find those who have been shot.
    seeds: 12
    metric: bodies.found
    at_least: 1
    fails_with: [enemies.guard.corpse=0]
  they_raise_the_alarm:
    says: A guard who sees the player radios for help.
    bot: idle
    set: [player.invulnerable=true, "level.starts.wall.at=[2, 0.9, 8]"]
    seeds: 2
    seconds: 20
    metric: signals.alarm
    at_least: 1
    fails_with: [squads.watch.tokens.radio.count=0]
  they_calm_down:
    says: After a false alarm, they search and then stand down.
    bot: idle
    set: ["encounter.triggers.prank={at: [-27, 0.9, 28], size: [2, 2, 2], sends: alarm}", enemies.guard.perception.sight.range=0]
    seeds: 2
    seconds: 60
    metric: signals.all_clear
    at_least: 1
    fails_with: [enemies.guard.perception.memory.forget=300]
