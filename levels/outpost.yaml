version: 1
about: Survival in a wooded valley. Harvest, smelt and refit your ship between six rising waves.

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
    landing: {at: [-14, 0, 98], radius: 20}
    crossing: {at: [38, 0, 44]}
    depot: {at: [-46, 0, -4], radius: 12}
    crater: {at: [-56, 0, -42], radius: 5}
    fort: {at: [22, 0, -56], radius: 26}
    # Clearings for deposits.
    pit: {at: [-8, 0, 68], radius: 7}
    glade: {at: [-42, 0, 72], radius: 7}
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
  first: {at: [-17, 11, 117], yaw: -12}
  second: {at: [-9, 11, 117], yaw: -12}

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

sky: {zenith: "#23479a", horizon: "#f0b088", sun: "#ffe0b0", shade: "#8c9ad0", sun_yaw: 100, sun_pitch: 30, fog: 300, stars: 0}

survival:
  materials:
    ore: {colour: "#4dffd2"}
    coal: {colour: "#ff7a45", burns: 6}
    scrap: {colour: "#c9c2ff"}
    alloy: {colour: "#ffe98a"}
  drops:
    flanker: {scrap: 2}
    sniper: {scrap: 2}
    saw: {scrap: 1}
    rammer: {scrap: 2, coal: 1}
    pylon: {scrap: 3}
    turret: {scrap: 3}
    mortar: {scrap: 2, coal: 1}
    walker: {scrap: 4, coal: 1}
  recipes:
    ore: {takes: {ore: 2}, gives: {alloy: 1}, seconds: 3}
    scrap: {takes: {scrap: 3}, gives: {alloy: 1}, seconds: 3}
  repair: {cost: {alloy: 1}}
  stations:
    furnace: {does: furnace, at: [-26, 0, 92]}
    workshop: {does: workshop, at: [-1, 0, 100]}
  deposits:
    near_coal: {at: [-8, 0, 68], yields: coal, amount: 4}
    near_ore: {at: [-42, 0, 72], yields: ore}
    road_ore: {at: [44, 0, 70], yields: ore}
    hill_ore: {at: [-3, 0, 38], yields: ore, amount: 8}
    west_coal: {at: [-88, 0, 62], yields: coal}
    depot_coal: {at: [-40, 0, 2], yields: coal}
    gorge_ore: {at: [84, 0, 14], yields: ore, amount: 10}
    gorge_coal: {at: [78, 0, -30], yields: coal, amount: 8}
    crater_ore: {at: [-56, 0, -42], yields: ore, amount: 12}
    fort_ore: {at: [26, 0, -54], yields: ore, amount: 20}

director:
  tips_off: true
  spawn_distance: 50
  tokens: {enabled: true, attackers: 4, rest: 2}

encounter:
  waves:
    scouts: {delay: 60, spawns: [{kind: flanker, count: 2}]}
    cutters: {delay: 45, spawns: [{kind: flanker, count: 2}, {kind: saw, count: 2}]}
    marksmen: {delay: 45, spawns: [{kind: sniper, count: 2}, {kind: saw, count: 2}, {kind: rammer}]}
    column:
      delay: 45
      spawns: [{kind: walker, count: 2, at: [38, 12, 44]}, {kind: mortar, at: [38, 12, 44]}, {kind: flanker, count: 3}]
    swarm: {delay: 45, spawns: [{kind: saw, count: 4}, {kind: rammer, count: 2}, {kind: flanker, count: 3}, {kind: sniper}]}
    siege:
      delay: 45
      spawns:
        - {kind: pylon, count: 2, at: [0, 36, 56]}
        - {kind: walker, at: [38, 12, 44]}
        - {kind: mortar, at: [38, 12, 44]}
        - {kind: sniper, count: 2}
        - {kind: flanker, count: 3}
        - {kind: rammer, count: 2}
        - {kind: saw, count: 3}
  triggers:
    # The richest deposit is guarded.
    fort:
      at: [22, 30, -56]
      size: [70, 60, 60]
      alarm: 4
      spawns: [{kind: turret, at: [2, 30, -46]}, {kind: turret, at: [42, 30, -68]}, {kind: saw, count: 2}]
