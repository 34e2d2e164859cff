version: 1
about: An invader wrecks a city while helicopters fly its people out. Play either side.

bounds: {min: [-224, -2, -224], max: [224, 90, 224]}
voxel: 3
max_step: 0.3

x-blocks:
  - &office {colour: "#c9cfdc", texture: windows, roof: "#737a8c"}
  - &glass {colour: "#86b4cf", texture: windows, roof: "#5d7186"}
  - &flats {colour: "#e3c9a0", texture: windows, roof: "#8d7f74"}
  - &brick {colour: "#c47a5e", texture: windows, roof: "#6f6266"}
  - &stone {colour: "#d9a9a9", texture: windows, roof: "#80707c"}
  - &park {size: [46, 1, 46], colour: "#6c9a58", texture: grit}
  - &yard {size: [46, 1, 46], colour: "#8a8a62", texture: panels}

geometry:
  land: {at: [0, -3, 0], size: [1400, 5.8, 1400], colour: "#6a8a5c", texture: grit}
  ground: {at: [0, -1, 0], size: [336, 2, 336], colour: "#94929a", texture: panels}
  yard_a1: {<<: *yard, at: [-128, -0.4, -128]}
  block_a2_1: {<<: *flats, at: [-140, 10, -76], size: [20, 20, 16], health: 500}
  block_a2_2: {<<: *flats, at: [-140, 4, -52], size: [16, 8, 20], health: 320}
  block_a2_3: {<<: *brick, at: [-116, 6, -52], size: [16, 12, 16], health: 380}
  block_a3_1: {<<: *flats, at: [-140, 4, -12], size: [20, 8, 16], health: 320}
  block_a3_2: {<<: *stone, at: [-140, 4, 12], size: [16, 8, 20], health: 320}
  block_a3_3: {<<: *brick, at: [-116, 4, 12], size: [20, 8, 20], health: 320}
  park_a4: {<<: *park, at: [-128, -0.4, 64]}
  block_a5_1: {<<: *brick, at: [-140, 4, 116], size: [20, 8, 16], health: 320}
  block_a5_2: {<<: *flats, at: [-140, 10, 140], size: [16, 20, 20], health: 500}
  block_a5_3: {<<: *flats, at: [-116, 8, 140], size: [20, 16, 20], health: 440}
  block_b1_1: {<<: *stone, at: [-76, 8, -140], size: [16, 16, 20], health: 440}
  block_b1_2: {<<: *stone, at: [-76, 4, -116], size: [20, 8, 16], health: 320}
  block_b1_3: {<<: *stone, at: [-52, 6, -116], size: [16, 12, 20], health: 380}
  park_b2: {<<: *park, at: [-64, -0.4, -64]}
  block_b3_1: {<<: *glass, at: [-76, 16, -12], size: [16, 32, 16], health: 680}
  block_b3_2: {<<: *office, at: [-52, 14, -12], size: [16, 28, 16], health: 620}
  block_b3_3: {<<: *brick, at: [-76, 10, 12], size: [16, 20, 20], health: 500}
  block_b3_4: {<<: *glass, at: [-52, 16, 12], size: [16, 32, 20], health: 680}
  block_b4_1: {<<: *office, at: [-76, 14, 52], size: [20, 28, 16], health: 620}
  block_b4_2: {<<: *office, at: [-52, 16, 52], size: [16, 32, 16], health: 680}
  block_b4_3: {<<: *office, at: [-76, 16, 76], size: [16, 32, 16], health: 680}
  block_b4_4: {<<: *glass, at: [-52, 14, 76], size: [16, 28, 20], health: 620}
  block_b5_1: {<<: *brick, at: [-76, 4, 116], size: [16, 8, 16], health: 320}
  block_b5_2: {<<: *stone, at: [-52, 4, 116], size: [16, 8, 20], health: 320}
  block_b5_3: {<<: *stone, at: [-76, 8, 140], size: [20, 16, 20], health: 440}
  block_c1_1: {<<: *stone, at: [-12, 8, -140], size: [20, 16, 16], health: 440}
  block_c1_2: {<<: *brick, at: [12, 8, -140], size: [16, 16, 16], health: 440}
  block_c1_3: {<<: *brick, at: [-12, 6, -116], size: [20, 12, 16], health: 380}
  block_c1_4: {<<: *flats, at: [12, 4, -116], size: [16, 8, 16], health: 320}
  block_c2_1: {<<: *brick, at: [-12, 10, -76], size: [16, 20, 16], health: 500}
  block_c2_2: {<<: *brick, at: [12, 8, -76], size: [16, 16, 16], health: 440}
  block_c2_3: {<<: *glass, at: [-12, 14, -52], size: [16, 28, 16], health: 620}
  block_c2_4: {<<: *glass, at: [12, 16, -52], size: [16, 32, 20], health: 680}
  block_c3_1: {<<: *office, at: [-12, 16, -12], size: [16, 32, 16], health: 680}
  block_c3_2: {<<: *office, at: [12, 16, -12], size: [16, 32, 20], health: 680}
  block_c3_3: {<<: *office, at: [-12, 16, 12], size: [16, 32, 20], health: 680}
  block_c3_4: {<<: *office, at: [12, 20, 12], size: [16, 40, 16], health: 800}
  yard_c4: {<<: *yard, at: [0, -0.4, 64]}
  block_c5_1: {<<: *stone, at: [-12, 8, 116], size: [16, 16, 20], health: 440}
  block_c5_2: {<<: *stone, at: [12, 4, 116], size: [16, 8, 20], health: 320}
  block_c5_3: {<<: *brick, at: [12, 10, 140], size: [16, 20, 16], health: 500}
  block_d1_1: {<<: *flats, at: [52, 4, -140], size: [16, 8, 16], health: 320}
  block_d1_2: {<<: *brick, at: [76, 10, -140], size: [16, 20, 16], health: 500}
  block_d1_3: {<<: *stone, at: [52, 4, -116], size: [16, 8, 16], health: 320}
  park_d2: {<<: *park, at: [64, -0.4, -64]}
  block_d3_1: {<<: *brick, at: [52, 10, -12], size: [20, 20, 16], health: 500}
  block_d3_2: {<<: *stone, at: [76, 8, -12], size: [16, 16, 16], health: 440}
  block_d3_3: {<<: *glass, at: [52, 16, 12], size: [16, 32, 20], health: 680}
  block_d3_4: {<<: *glass, at: [76, 14, 12], size: [20, 28, 16], health: 620}
  park_d4: {<<: *park, at: [64, -0.4, 64]}
  block_d5_1: {<<: *brick, at: [52, 10, 116], size: [16, 20, 16], health: 500}
  block_d5_2: {<<: *stone, at: [76, 4, 116], size: [16, 8, 16], health: 320}
  block_d5_3: {<<: *brick, at: [52, 8, 140], size: [20, 16, 16], health: 440}
  block_e1_1: {<<: *flats, at: [116, 6, -140], size: [20, 12, 16], health: 380}
  block_e1_2: {<<: *stone, at: [140, 8, -140], size: [16, 16, 20], health: 440}
  block_e1_3: {<<: *stone, at: [116, 4, -116], size: [20, 8, 16], health: 320}
  block_e1_4: {<<: *stone, at: [140, 4, -116], size: [20, 8, 16], health: 320}
  yard_e2: {<<: *yard, at: [128, -0.4, -64]}
  block_e3_1: {<<: *stone, at: [116, 8, -12], size: [16, 16, 20], health: 440}
  block_e3_2: {<<: *stone, at: [116, 8, 12], size: [20, 16, 16], health: 440}
  block_e3_3: {<<: *stone, at: [140, 6, 12], size: [16, 12, 16], health: 380}
  block_e4_1: {<<: *brick, at: [116, 6, 52], size: [20, 12, 16], health: 380}
  block_e4_2: {<<: *brick, at: [140, 4, 52], size: [16, 8, 16], health: 320}
  block_e4_3: {<<: *stone, at: [116, 8, 76], size: [16, 16, 20], health: 440}
  block_e4_4: {<<: *brick, at: [140, 8, 76], size: [16, 16, 20], health: 440}
  block_e5_1: {<<: *flats, at: [116, 8, 116], size: [16, 16, 16], health: 440}
  block_e5_2: {<<: *brick, at: [140, 6, 116], size: [16, 12, 16], health: 380}
  block_e5_3: {<<: *stone, at: [116, 6, 140], size: [16, 12, 20], health: 380}
  block_e5_4: {<<: *brick, at: [140, 4, 140], size: [16, 8, 20], health: 320}

prefabs:
  tree:
    geometry:
      trunk: {shape: cylinder, at: [0, 1.5, 0], size: [0.8, 3, 0.8], colour: "#6b5140"}
      crown: {shape: cylinder, at: [0, 4.2, 0], size: [5, 2.4, 5], colour: "#4f8a4a", texture: grit}
      top: {shape: cylinder, at: [0, 6, 0], size: [3, 1.4, 3], colour: "#66a356", texture: grit}

placed:
  tree_b2_1: {prefab: tree, at: [-82, 0, -81], turn: [0, 0, 0]}
  tree_b2_2: {prefab: tree, at: [-47, 0, -83], turn: [0, 20, 0]}
  tree_b2_3: {prefab: tree, at: [-83, 0, -46], turn: [0, 40, 0]}
  tree_b2_4: {prefab: tree, at: [-46, 0, -48], turn: [0, 60, 0]}
  tree_d2_1: {prefab: tree, at: [46, 0, -81], turn: [0, 0, 0]}
  tree_d2_2: {prefab: tree, at: [81, 0, -83], turn: [0, 20, 0]}
  tree_d2_3: {prefab: tree, at: [45, 0, -46], turn: [0, 40, 0]}
  tree_d2_4: {prefab: tree, at: [82, 0, -48], turn: [0, 60, 0]}
  tree_a4_1: {prefab: tree, at: [-146, 0, 47], turn: [0, 0, 0]}
  tree_a4_2: {prefab: tree, at: [-111, 0, 45], turn: [0, 20, 0]}
  tree_a4_3: {prefab: tree, at: [-147, 0, 82], turn: [0, 40, 0]}
  tree_a4_4: {prefab: tree, at: [-110, 0, 80], turn: [0, 60, 0]}
  tree_d4_1: {prefab: tree, at: [46, 0, 47], turn: [0, 0, 0]}
  tree_d4_2: {prefab: tree, at: [81, 0, 45], turn: [0, 20, 0]}
  tree_d4_3: {prefab: tree, at: [45, 0, 82], turn: [0, 40, 0]}
  tree_d4_4: {prefab: tree, at: [82, 0, 80], turn: [0, 60, 0]}

# Junctions are named by column and row, from the north-west, and streets by the junction that they leave.
roads:
  a1: {shape: bend, at: [-160, 0, -160]}
  a2: {shape: tee, at: [-160, 0, -96], yaw: 90}
  a3: {shape: crossing, at: [-160, 0, -32]}
  a4: {shape: tee, at: [-160, 0, 32], yaw: 90}
  a5: {shape: tee, at: [-160, 0, 96], yaw: 90}
  a6: {shape: bend, at: [-160, 0, 160], yaw: 90}
  b1: {shape: tee, at: [-96, 0, -160]}
  b2: {shape: crossing, at: [-96, 0, -96]}
  b3: {shape: crossing, at: [-96, 0, -32]}
  b4: {shape: crossing, at: [-96, 0, 32]}
  b5: {shape: crossing, at: [-96, 0, 96]}
  b6: {shape: tee, at: [-96, 0, 160], yaw: 180}
  c1: {shape: tee, at: [-32, 0, -160]}
  c2: {shape: crossing, at: [-32, 0, -96]}
  c3: {shape: crossing, at: [-32, 0, -32]}
  c4: {shape: crossing, at: [-32, 0, 32]}
  c5: {shape: crossing, at: [-32, 0, 96]}
  c6: {shape: tee, at: [-32, 0, 160], yaw: 180}
  d1: {shape: crossing, at: [32, 0, -160]}
  d2: {shape: crossing, at: [32, 0, -96]}
  d3: {shape: crossing, at: [32, 0, -32]}
  d4: {shape: crossing, at: [32, 0, 32]}
  d5: {shape: crossing, at: [32, 0, 96]}
  d6: {shape: tee, at: [32, 0, 160], yaw: 180}
  e1: {shape: tee, at: [96, 0, -160]}
  e2: {shape: crossing, at: [96, 0, -96]}
  e3: {shape: crossing, at: [96, 0, -32]}
  e4: {shape: crossing, at: [96, 0, 32]}
  e5: {shape: crossing, at: [96, 0, 96]}
  e6: {shape: tee, at: [96, 0, 160], yaw: 180}
  f1: {shape: bend, at: [160, 0, -160], yaw: 270}
  f2: {shape: tee, at: [160, 0, -96], yaw: 270}
  f3: {shape: tee, at: [160, 0, -32], yaw: 270}
  f4: {shape: crossing, at: [160, 0, 32]}
  f5: {shape: tee, at: [160, 0, 96], yaw: 270}
  f6: {shape: bend, at: [160, 0, 160], yaw: 180}
  a1_east: {at: [-128, 0, -160], yaw: 90, length: 3}
  a1_south: {at: [-160, 0, -128], length: 3}
  a2_east: {at: [-128, 0, -96], yaw: 90, length: 3}
  a2_south: {at: [-160, 0, -64], length: 3}
  a3_east: {at: [-128, 0, -32], yaw: 90, length: 3}
  a3_south: {at: [-160, 0, 0], length: 3}
  a4_east: {at: [-128, 0, 32], yaw: 90, length: 3}
  a4_south: {at: [-160, 0, 64], length: 3}
  a5_east: {at: [-128, 0, 96], yaw: 90, length: 3}
  a5_south: {at: [-160, 0, 128], length: 3}
  a6_east: {at: [-128, 0, 160], yaw: 90, length: 3}
  b1_east: {at: [-64, 0, -160], yaw: 90, length: 3}
  b1_south: {at: [-96, 0, -128], length: 3}
  b2_east: {at: [-64, 0, -96], yaw: 90, length: 3}
  b2_south: {at: [-96, 0, -64], length: 3}
  b3_east: {at: [-64, 0, -32], yaw: 90, length: 3}
  b3_south: {at: [-96, 0, 0], length: 3}
  b4_east: {at: [-64, 0, 32], yaw: 90, length: 3}
  b4_south: {at: [-96, 0, 64], length: 3}
  b5_east: {at: [-64, 0, 96], yaw: 90, length: 3}
  b5_south: {at: [-96, 0, 128], length: 3}
  b6_east: {at: [-64, 0, 160], yaw: 90, length: 3}
  c1_east: {at: [0, 0, -160], yaw: 90, length: 3}
  c1_south: {at: [-32, 0, -128], length: 3}
  c2_east: {at: [0, 0, -96], yaw: 90, length: 3}
  c2_south: {at: [-32, 0, -64], length: 3}
  c3_east: {at: [0, 0, -32], yaw: 90, length: 3}
  c3_south: {at: [-32, 0, 0], length: 3}
  c4_east: {at: [0, 0, 32], yaw: 90, length: 3}
  c4_south: {at: [-32, 0, 64], length: 3}
  c5_east: {at: [0, 0, 96], yaw: 90, length: 3}
  c5_south: {at: [-32, 0, 128], length: 3}
  c6_east: {at: [0, 0, 160], yaw: 90, length: 3}
  d1_east: {at: [64, 0, -160], yaw: 90, length: 3}
  d1_south: {at: [32, 0, -128], length: 3}
  d2_east: {at: [64, 0, -96], yaw: 90, length: 3}
  d2_south: {at: [32, 0, -64], length: 3}
  d3_east: {at: [64, 0, -32], yaw: 90, length: 3}
  d3_south: {at: [32, 0, 0], length: 3}
  d4_east: {at: [64, 0, 32], yaw: 90, length: 3}
  d4_south: {at: [32, 0, 64], length: 3}
  d5_east: {at: [64, 0, 96], yaw: 90, length: 3}
  d5_south: {at: [32, 0, 128], length: 3}
  d6_east: {at: [64, 0, 160], yaw: 90, length: 3}
  e1_east: {at: [128, 0, -160], yaw: 90, length: 3}
  e1_south: {at: [96, 0, -128], length: 3}
  e2_east: {at: [128, 0, -96], yaw: 90, length: 3}
  e2_south: {at: [96, 0, -64], length: 3}
  e3_east: {at: [128, 0, -32], yaw: 90, length: 3}
  e3_south: {at: [96, 0, 0], length: 3}
  e4_east: {at: [128, 0, 32], yaw: 90, length: 3}
  e4_south: {at: [96, 0, 64], length: 3}
  e5_east: {at: [128, 0, 96], yaw: 90, length: 3}
  e5_south: {at: [96, 0, 128], length: 3}
  e6_east: {at: [128, 0, 160], yaw: 90, length: 3}
  f1_south: {at: [160, 0, -128], length: 3}
  f2_south: {at: [160, 0, -64], length: 3}
  f3_south: {at: [160, 0, 0], length: 3}
  f4_south: {at: [160, 0, 64], length: 3}
  f5_south: {at: [160, 0, 128], length: 3}
  west_approach: {at: [-176, 0, -32], yaw: 90}
  west_end: {shape: dead_end, at: [-192, 0, -32], yaw: 90}
  east_approach: {at: [176, 0, 32], yaw: 90}
  east_end: {shape: dead_end, at: [192, 0, 32], yaw: 270}
  north_approach: {at: [32, 0, -176]}
  north_end: {shape: dead_end, at: [32, 0, -192]}

starts:
  pad: {at: [-96, 34, -120], yaw: -150}
spawn_zones:
  airfield: {at: [-190, 30, 170], radius: 20}

sky: {zenith: "#2b4c9c", horizon: "#e2b294", shade: "#8c98c8", sun_pitch: 48, fog: 620, stars: 0}

pins: [city.traffic.gap, city.invader.health, city.invader.hands.throw_speed]

city:
  saved_to_win: 0.75
  population: {car: 200, citizen: 80}
  sites:
    north_park: {does: rendezvous, at: [-64, 0, -64]}
    east_park: {does: rendezvous, at: [64, 0, -64]}
    west_park: {does: rendezvous, at: [-128, 0, 64]}
    south_park: {does: rendezvous, at: [64, 0, 64]}
    hospital: {does: safe_zone, at: [-64, 0, -196], radius: 16}
    camp: {does: safe_zone, at: [-196, 0, 128], radius: 16}
    west_bunker: {does: bunker, at: [-204, 0, -32], radius: 13}
    east_bunker: {does: bunker, at: [204, 0, 32], radius: 13}
    north_bunker: {does: bunker, at: [32, 0, -204], radius: 13}
  facilities:
    depot: {kind: facility, at: [0, 4, 64], unlocks: quake}
    radar: {kind: facility, at: [128, 4, -64], unlocks: beam}
    barracks: {kind: facility, at: [-128, 4, -128], unlocks: meteors}
  invader:
    enabled: true
    at: [160, 0, 196]
    yaw: 30
    faction: invaders
    health: 10000
    powers:
      quake: {damage: 110, interval: 12, speed: 60, range: 60, radius: 2, spread: 0, pattern: quake, loudness: 3}
      beam: {damage: 22, interval: 9, speed: 260, range: 150, radius: 1, spread: 0, pattern: beam, assist: 3, loudness: 2}
      meteors: {damage: 130, interval: 14, speed: 62, range: 220, radius: 1.4, pattern: meteors, loudness: 3}

paths: {update_interval: 3}

physics:
  debris: {pieces: 10, radius: 4, mass: 2, speed: 8, most: 240, loudness: 1.6}

encounter:
  spawns:
    - {kind: attack, count: 2}
    - {kind: defend, count: 2}
    - {kind: support}
    - {kind: balanced}
  win: {clear: false}

player:
  look: {model: helicopter, colour: "#4de1ff"}
  radius: 2
  health: 450
  seats: 4
  view: {range: 200}
  flight: {max_speed: 27, follow_pitch: 0.7, max_pitch: 70}
  lock: {range: 150}
  sockets: null
  scanner: {range: 400, speed: 200}
  weapons:
    cannon: null
    scatter: null
    rail: null
    missiles: null
    chain_gun:
      damage: 4
      interval: 0.08
      range: 120
      assist: 1.5
      bloom: {per_shot: 0.2, most: 1.6}
      recoil: {kick: 0.1, sway: 0.15}
    rockets: {damage: 45, interval: 2.4, speed: 40, range: 170, radius: 0.5, pattern: salvo, needs_lock: true}

bots:
  camper: {weapons: null}
  novice: {range: 55}
  regular: {range: 58}
  ace: {range: 60, weapons: {scatter: null, cannon: null, missiles: null, chain_gun: 80, rockets: 150}}

factions:
  invaders: {fights: [players, civilians]}
  civilians: {civilian: true}

frames:
  road: {moves: drive}

patterns:
  quake: {shape: fan, count: 25, angle: 172, splash: 6}
  beam: {shape: single, repeat: 30, interval: 0.035}
  meteors: {shape: cone, count: 7, angle: 9, gravity: 5, splash: 9}
  # A burst from the chain gun, and a missile with it.
  strafe: {shape: single, repeat: 10, interval: 0.1, with: missile}
  missile: {shape: single, damage: 10, speed: 0.35, acceleration: 50, homing: 120, splash: 3}

enemies:
  car:
    frame: road
    tree: motorist
    faction: civilians
    health: 70
    radius: 1.3
    mass: 1.5
    wreck: true
    look: {model: car, colour: "#e8e8e8"}
    paints: ["#e8e8e8", "#e04848", "#f2c230", "#3f7fe0", "#48b08a", "#e08a3c", "#9aa3b8"]
    blackboard: {alarmed: 0}
    perception:
      sight: {range: 90, cone: 200, notice_time: 0.4, interval: 0.25}
      hearing: {range: 45}
    flight: {max_speed: 22, acceleration: [[0, 6], [1, 3]], braking: 13, turn_rate: 130, sidestep: 3}
  citizen:
    frame: strider
    tree: citizen
    faction: civilians
    health: 10
    radius: 0.5
    mass: 0.08
    look: {model: person, colour: "#ffb454"}
    paints: ["#ffb454", "#ff6b8a", "#6bd0ff", "#f4f4f4", "#c69cff"]
    blackboard: {alarmed: 0}
    perception:
      sight: {range: 130, cone: 240, notice_time: 0.5, interval: 0.4}
      hearing: {range: 110}
      alerts: {range: 50, interval: 2}
    flight: {max_speed: 5, acceleration: 12, braking: 14, turn_rate: 400, arrival: [[0, 0.4], [2, 1]], separation: 0.5, sidestep: 1.5}
  facility:
    frame: obelisk
    tree: facility
    faction: players
    health: 3600
    radius: 4
    mass: 200
    look: {model: radar, colour: "#b8c4e0"}
    perception:
      sight: {range: 150, cone: 360}
      alerts: {range: 400}
  attack:
    tree: attack
    faction: players
    health: 520
    radius: 2
    mass: 3
    wreck: true
    look: {model: helicopter, colour: "#ff6a4d"}
    perception:
      sight: {range: 150, cone: 200}
      hearing: {range: 140}
      memory: {grace: 3, forget: 20}
      alerts: {range: 150}
    flight: {max_speed: 22, acceleration: 14, braking: 20, turn_rate: 130, separation: 4, wall_gap: 2}
    aim: {reaction: 0.5, spread: 1.5, telegraph: 0.3}
    weapon: {damage: 3.5, speed: 130, range: 90, radius: 0.3, cooldown: 2, pattern: strafe}
  defend: {extends: attack, tree: defend, look: {colour: "#6b9dff"}}
  support:
    extends: attack
    tree: support
    without: [weapon]
    radius: 2.4
    seats: 6
    look: {model: transport, colour: "#73f28c"}
    flight: {max_speed: 18}
  balanced: {extends: attack, tree: balanced, seats: 3, look: {colour: "#ffd14d"}, blackboard: {duty: 0}}

queries:
  stroll:
    about: a few steps along, in plain view and off the road
    may_be_empty: true
    generator: {type: donut, around: self, inner: 7, radius: 15, spacing: 7}
    claim_radius: 1.5
    tests:
      chance: {type: random}
      home: {type: distance, from: home, max: 60, curve: inverse}
      in_view: {type: trace, to: self}
      pavement: {type: tags, any: [road], tagged: false}
  flee:
    about: straight ahead of it, and away from the threat
    may_be_empty: true
    generator: {type: ring, around: self, radius: 20, spacing: 7}
    claim_radius: 2
    tests:
      away: {type: distance, from: target, flat: true, max: 120, weight: 4}
      chance: {type: random, weight: 0.4}
      in_view: {type: trace, to: self}
  gather:
    about: a place of its own at the closest rendezvous
    may_be_empty: true
    generator: {type: donut, around: rendezvous, inner: 1.5, radius: 7, spacing: 2.4, height: 1}
    interval: 12
    claim_radius: 1.2
    stay_bonus: 0.1
    tests:
      near: {type: distance, from: self, max: 400, curve: inverse}
  bunker:
    about: the closest bunker
    may_be_empty: true
    generator: {type: ring, around: bunker, radius: 3, spacing: 6, height: 2}
    interval: 10
    claim_radius: 0
    tests:
      near: {type: distance, from: self, max: 600, curve: inverse}
  sweep:
    about: a long leg over the roofs, away from where allies are looking
    generator: {type: grid, around: centre, size: [320, 0, 320], spacing: 40}
    claim_radius: 30
    tests:
      stride: {type: distance, from: self, purpose: filter, min: 60, max: 220}
      apart: {type: spacing, max: 150}
      chance: {type: random}
  strafe:
    about: in sight of the target, out of its reach, and best behind it
    generator: {type: donut, around: target, inner: 48, radius: 72, spacing: 12, height: 18}
    interval: 2.5
    claim_radius: 14
    near_best: 0.15
    tests:
      sight: {type: trace, to: target}
      distance: {type: distance, from: self, max: 140, prefer: 20, weight: 1.5}
      behind: {type: dot, from: target, curve: inverse, weight: 0.6}
  beat:
    about: over a facility that still stands
    may_be_empty: true
    generator: {type: ring, around: facility, radius: 26, spacing: 20, height: 32}
    claim_radius: 20
    tests:
      stride: {type: distance, from: self, purpose: both, min: 25, max: 500, curve: inverse}
      chance: {type: random, weight: 0.5}
  guard:
    about: in sight of a target that is near a facility, and between the two
    may_be_empty: true
    generator: {type: donut, around: target, inner: 48, radius: 72, spacing: 12, height: 18}
    interval: 2
    claim_radius: 14
    tests:
      sight: {type: trace, to: target}
      post: {type: distance, from: facility, purpose: both, max: 85, curve: inverse}
      distance: {type: distance, from: self, max: 200, curve: inverse, weight: 1.5}
  pickup:
    about: low over the closest rendezvous where someone waits and no ally is bound
    may_be_empty: true
    generator: {type: ring, around: pickup, radius: 1, spacing: 4, height: 7}
    interval: 2
    claim_radius: 10
    tests:
      near: {type: distance, from: self, max: 500, curve: inverse}
  safe_zone:
    about: low over the closest safe zone
    generator: {type: ring, around: safe_zone, radius: 8, spacing: 9, height: 7}
    interval: 3
    claim_radius: 7
    stay_bonus: 0.05
    tests:
      near: {type: distance, from: self, max: 600, curve: inverse}
  stand_by:
    about: high over a rendezvous, ready for the first to come
    generator: {type: ring, around: rendezvous, radius: 6, spacing: 12, height: 50}
    interval: 6
    claim_radius: 30
    stay_bonus: 0.1
    tests:
      near: {type: distance, from: self, max: 500, curve: inverse}

x-branches:
  - &take_fright {type: set, key: alarmed, value: 1, needs: {alarmed: {below: 1}}}
  - &alarmed {alarmed: {above: 0}}
  - &shift {type: wait, seconds: 30}

trees:
  motorist:
    type: selector
    children:
      panic:
        type: parallel
        shows: panicking
        needs: {target_age: {below: 4}, suspicion: {above: 0.3}}
        timeout: 7
        cooldown: 60
        children:
          bolt:
            type: selector
            children:
              by_road: {type: drive, manner: panic}
              off_road: {type: keep, query: flee, pace: 0.7}
              cower: {type: wait}
          remember: *take_fright
      evacuate:
        type: parallel
        shows: evacuating
        needs: *alarmed
        children:
          way:
            type: selector
            children:
              by_road: {type: drive, manner: evacuate, pace: 0.8}
              off_road: {type: keep, query: bunker, pace: 0.55}
          inside: {type: shelter}
      wander: {type: drive, pace: 0.5, shows: wandering}
  citizen:
    type: parallel
    children:
      move:
        type: selector
        children:
          flee: {type: go, query: flee, shows: fleeing, aborts: false, timeout: 6, needs: {distance: {below: 45}, target_age: {below: 3}}}
          gather:
            type: parallel
            shows: gathering
            needs: *alarmed
            children:
              run: {type: keep, query: gather, pace: 0.8}
              wait: {type: board}
          walk: {type: go, query: stroll, pace: 0.3, shows: walking}
      remember: {<<: *take_fright, needs: {alarmed: {below: 1}, suspicion: {above: 0.3}}}
  facility: {type: scan, seconds: 8, shows: watching}
  attack:
    type: selector
    children:
      strike:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              strafe: {type: keep, query: strafe}
              chase: {type: chase, within: 60}
          fire: {type: shoot}
      close_in: {type: keep, query: strafe, when: searching}
      search: {type: go, query: sweep, pace: 0.8, shows: searching}
  defend:
    type: selector
    children:
      guard:
        type: parallel
        shows: defending
        needs: {target_age: {below: 6}, suspicion: {above: 0}}
        children:
          position: {type: keep, query: guard}
          fire: {type: shoot}
      patrol: {type: go, query: beat, pace: 0.7, shows: patrolling}
      # With no facility left, there is only the invader.
      avenge: {type: subtree, tree: attack}
  support:
    type: selector
    children:
      keep_clear: {type: go, query: strafe, shows: evading, aborts: false, timeout: 4, needs: {distance: {below: 46}, target_age: {below: 2}}}
      full: {type: subtree, tree: deliver, needs: {load: {above: 0.99}}, aborts: false}
      collect: {type: keep, query: pickup, shows: collecting}
      last_load: {type: subtree, tree: deliver}
      stand_by: {type: keep, query: stand_by, pace: 0.6, shows: standing by}
  deliver: {type: keep, query: safe_zone, shows: ferrying, needs: {load: {above: 0}}}
  balanced:
    type: parallel
    children:
      work:
        type: utility
        loyalty: 0
        children:
          attack: {type: subtree, tree: attack, score: {duty: [[0, 1], [1, 0]]}}
          defend: {type: subtree, tree: defend, score: {duty: [[0, 0], [1, 1], [2, 0]]}}
          # Passengers are never taken into a fight.
          support: {type: subtree, tree: support, score: {duty: [[1, 0], [2, 1]], load: [[0, 0], [0.01, 2]]}}
      rota:
        type: sequence
        children:
          to_attack: {type: set, key: duty, value: 0}
          attacking: *shift
          to_defend: {type: set, key: duty, value: 1}
          defending: *shift
          to_support: {type: set, key: duty, value: 2}
          supporting: *shift

textures:
  windows:
    start: {type: pattern, figure: tiles, cells: 2, joint: 0.25, grain: 0.05}
    size: 32
    metres: 8
    dark: "#f4f4f4"
    light: "#3c4868"
    steps:
      bands: {type: posterize, levels: 6}
