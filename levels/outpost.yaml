version: 1
about: A valley of woods and roads, with a fort on a mesa. Follow the road in, and destroy the garrison.

bounds: {min: [-128, -24, -128], max: [128, 70, 128]}
voxel: 3

terrain:
  cell: 3
  layers:
    rolling: {type: noise, height: 14, wavelength: 70}
    north_ridge: {type: ridge, at: [-10, 0, -116], length: 220, yaw: 90, radius: 30, height: 34, wander: 10}
    west_hill: {type: hill, at: [-96, 0, 20], radius: 52, height: 36}
    lookout_hill: {type: hill, at: [-8, 0, 34], radius: 30, height: 20}
    gorge: {type: canyon, at: [84, 0, 10], length: 170, yaw: 8, radius: 17, height: 15, wander: 14}
    blast: {type: crater, at: [-56, 0, -42], radius: 26, height: 9}
    mesa: {type: plateau, at: [22, 12, -56], radius: 30, edge: 16}
  surfaces:
    grass: {colour: "#6c8a58", texture: grit}
    needles: {colour: "#566b48", texture: grit, pace: 0.85}
    mud: {colour: "#6b5c4c", texture: grit, pace: 0.6}
    stone: {colour: "#8f8c88", texture: rock}
    gravel: {colour: "#c2ab82", texture: grit, pace: 1.2}
  biomes:
    meadow:
      max_slope: 25
      scatter:
        bushes: {shape: bush, spacing: 15, size: 1.4, colour: "#7da05c"}
    woods:
      surface: needles
      above: -6
      below: 18
      max_slope: 26
      cover: 0.35
      scatter:
        pines: {spacing: 12, size: 11}
    riverbed: {surface: mud, below: -8}
    crags:
      surface: stone
      min_slope: 30
      scatter:
        boulders: {shape: rock, spacing: 22, size: 3.5, colour: "#7c7a7a"}

map:
  nodes:
    landing: {at: [-14, 0, 104], radius: 10}
    crossing: {at: [38, 0, 44]}
    depot: {at: [-46, 0, -4], radius: 12}
    crater: {at: [-56, 0, -42], radius: 5}
    fort: {at: [22, 0, -56], radius: 26}
  links:
    approach: {from: landing, to: crossing, via: [[26, 0, 84]], surface: gravel}
    supply: {from: crossing, to: depot, via: [[14, 0, 0]], surface: gravel}
    track: {from: depot, to: crater, via: [[-28, 0, -30]], width: 6, surface: gravel, grade: 16}
    climb: {from: crossing, to: fort, via: [[44, 0, -6]], surface: gravel, grade: 14}

prefabs:
  tower:
    geometry:
      shaft: {shape: cylinder, at: [0, 7, 0], size: [6, 16, 6], colour: "#a39a88", texture: bricks}
      deck: {at: [0, 15.5, 0], size: [9, 1, 9], colour: "#6f7f99", texture: panels}
  hut:
    geometry:
      walls: {at: [0, 1.5, 0], size: [8, 7, 12], colour: "#9c7a66", texture: bricks}
      roof: {shape: ramp, at: [0, 6.5, 0], size: [13, 3, 9], turn: [0, 90, 0], colour: "#6f7f99", texture: panels}

placed:
  west_tower: {prefab: tower, at: [2, 12, -46]}
  east_tower: {prefab: tower, at: [42, 12, -68]}
  barracks: {prefab: hut, at: [16, 12, -70], turn: [0, 80, 0]}
  store: {prefab: hut, at: [-52, 1, -10], turn: [0, 20, 0]}

starts:
  first: {at: [-14, 14, 104], yaw: -25}
  second: {at: [-6, 14, 108], yaw: -25}

spawn_zones:
  fort: {at: [24, 20, -52], radius: 10}
  crater: {at: [-56, 0, -42], radius: 8}

routes:
  road_watch:
    kinds: [walker]
    points:
      gate: {at: [34, 16, -30]}
      crossing: {at: [38, 12, 44]}
      depot: {at: [-38, 12, -2]}
  air_watch:
    kinds: [flanker]
    points:
      fort: {at: [22, 32, -40]}
      gorge: {at: [76, 14, 20]}
      crater: {at: [-50, 24, -30]}

encounter:
  posts:
    west_gun: {kind: turret, at: [2, 30, -46]}
    east_gun: {kind: turret, at: [42, 30, -68]}
    sentry: {kind: walker, at: [34, 16, -30]}
    battery: {kind: mortar, at: [28, 16, -62]}
    first_scout: {kind: flanker, at: [22, 32, -36]}
    second_scout: {kind: flanker, at: [72, 16, 16]}
    marksman: {kind: sniper, at: [-20, 36, -60]}
  triggers:
    gate:
      at: [22, 30, -50]
      size: [90, 60, 80]
      alarm: 4
      spawns: [{kind: saw, count: 2}, {kind: rammer}]
