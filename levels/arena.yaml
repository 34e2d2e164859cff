version: 1
about: A ruined yard with a gated keep, two tunnels, towers, bridges and floating slabs.

bounds: {min: [-90, 0, -90], max: [90, 56, 90]}

x-colours:
  - &ground "#59636e"
  - &stone "#a39a88"
  - &slate "#6f7f99"
  - &moss "#6f8f78"
  - &clay "#9c7a66"

geometry:
  ground: {at: [0, -2, 0], size: [180, 4, 180], colour: *ground, texture: panels}

  # The keep: four corners under one roof, so two tunnels cross beneath it.
  keep_nw: {at: [-11, 6, -11], size: [12, 12, 12], colour: *stone, texture: bricks}
  keep_ne: {at: [11, 6, -11], size: [12, 12, 12], colour: *stone, texture: bricks}
  keep_sw: {at: [-11, 6, 11], size: [12, 12, 12], colour: *stone, texture: bricks}
  keep_se: {at: [11, 6, 11], size: [12, 12, 12], colour: *stone, texture: bricks}
  keep_roof: {at: [0, 13.5, 0], size: [38, 3, 38], colour: *slate, texture: panels}
  keep_spire: {shape: cylinder, at: [0, 28, 0], size: [10, 26, 10], colour: *stone, texture: bricks}
  keep_crown: {shape: cylinder, at: [0, 42, 0], size: [18, 2, 18], colour: *slate, texture: panels}

  # A long tunnel down the west side, open halfway along.
  west_outer: {at: [-66, 6, 0], size: [3, 12, 76], colour: *moss, texture: bricks}
  west_inner_north: {at: [-52, 6, -22], size: [3, 12, 32], colour: *moss, texture: bricks}
  west_inner_south: {at: [-52, 6, 22], size: [3, 12, 32], colour: *moss, texture: bricks}
  west_roof: {at: [-59, 13, 0], size: [19, 2, 78], colour: *slate, texture: panels}

  # A raised tunnel between the two east towers.
  east_tower_north: {at: [58, 11, -22], size: [14, 22, 10], colour: *clay, texture: bricks}
  east_tower_south: {at: [58, 11, 22], size: [14, 22, 10], colour: *clay, texture: bricks}
  east_deck: {at: [58, 23, 0], size: [16, 2, 56], colour: *slate, texture: panels}
  east_inner: {at: [51, 29, 0], size: [2, 10, 44], colour: *clay, texture: bricks}
  east_outer: {at: [65, 29, 0], size: [2, 10, 44], colour: *clay, texture: bricks}
  east_roof: {at: [58, 35, 0], size: [18, 2, 48], colour: *slate, texture: panels}

  # The north gate, with a bridge to snipe from.
  gate_west: {shape: cylinder, at: [-22, 19, -56], size: [11, 38, 11], colour: *stone, texture: bricks}
  gate_east: {shape: cylinder, at: [22, 19, -56], size: [11, 38, 11], colour: *stone, texture: bricks}
  gate_bridge: {at: [0, 30, -56], size: [40, 3, 7], colour: *slate, texture: panels}
  gate_wall_west: {at: [-42, 8, -58], size: [30, 16, 3], colour: *clay, texture: bricks}
  gate_wall_east: {at: [42, 8, -58], size: [30, 16, 3], colour: *clay, texture: bricks}

  # Cover on the way in from the start.
  screen_west: {at: [-24, 9, 46], size: [20, 18, 2], turn: [0, -20, 0], colour: *clay, texture: bricks}
  screen_east: {at: [26, 7, 50], size: [18, 14, 2], turn: [0, 25, 0], colour: *clay, texture: bricks}
  ramp: {shape: ramp, at: [52, 5, 62], size: [16, 10, 26], colour: *moss, texture: bricks}
  pillar_sw: {shape: cylinder, at: [-46, 16, 64], size: [7, 32, 7], colour: *stone, texture: bricks}
  pillar_west: {shape: cylinder, at: [-35, 13, 14], size: [6, 26, 6], colour: *stone, texture: bricks}
  pillar_east: {shape: cylinder, at: [34, 15, -32], size: [6, 30, 6], colour: *stone, texture: bricks}
  pillar_fallen: {shape: cylinder, at: [34, 8, 24], size: [5, 26, 5], turn: [0, 30, 55], colour: *stone, texture: bricks}
  crate_a: {at: [-6, 2.5, 38], size: [6, 5, 6], turn: [0, 20, 0], colour: *moss, texture: bricks}
  crate_b: {at: [-34, 3, -34], size: [9, 6, 7], turn: [0, -30, 0], colour: *moss, texture: bricks}

  # Cover in the air.
  slab_west: {at: [-38, 34, -18], size: [18, 2, 14], turn: [0, 20, 8], colour: *moss, texture: bricks}
  slab_south: {at: [18, 32, 38], size: [16, 2, 16], turn: [-8, 35, 0], colour: *moss, texture: bricks}
  shard: {at: [-20, 36, 28], size: [2, 16, 12], turn: [0, 40, 12], colour: *clay, texture: bricks}

starts:
  first: {at: [0, 16, 76]}
  second: {at: [8, 16, 76]}

spawn_zones:
  gate: {at: [0, 20, -40], radius: 12}
  west: {at: [-38, 22, -2], radius: 10}
  east: {at: [34, 22, 0], radius: 10}

encounter:
  spawns:
    - {kind: flanker, count: 3}
    - {kind: sniper, count: 2}
    - {kind: saw, count: 2}
    - {kind: rammer}
    - {kind: walker, at: [0, 4, 26]}
    - {kind: mortar, at: [0, 4, -44]}
    - {kind: turret, at: [13, 17, 13]}
    - {kind: pylon, at: [-26, 26, 8]}
