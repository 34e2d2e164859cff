version: 1
about: A winding gorge with arches, ledges and a rockfall that can be shot through. Clear three waves.

bounds: {min: [-64, 0, -128], max: [64, 60, 128]}

x-colours:
  - &sand "#a88a62"
  - &red "#a4593f"
  - &ochre "#bd7f4a"
  - &dark "#74463a"
  - &pale "#d2b48a"

geometry:
  ground: {at: [0, -2, 0], size: [128, 4, 256], colour: *sand, texture: grit}

  # The cliffs swing from side to side, so no place sees the whole gorge.
  west_south: {at: [-62, 26, 92], size: [44, 52, 90], turn: [0, 8, 0], colour: *red, texture: rock}
  west_spur: {at: [-46, 21, 24], size: [66, 42, 40], turn: [0, -24, 0], colour: *ochre, texture: rock}
  west_middle: {at: [-72, 27, -34], size: [44, 54, 90], turn: [0, -6, 0], colour: *red, texture: rock}
  west_north: {at: [-56, 23, -104], size: [50, 46, 70], turn: [0, -14, 0], colour: *dark, texture: rock}
  east_south: {at: [58, 22, 104], size: [48, 44, 70], turn: [0, -12, 0], colour: *ochre, texture: rock}
  east_middle: {at: [74, 28, 30], size: [42, 56, 100], turn: [0, 5, 0], colour: *dark, texture: rock}
  east_spur: {at: [46, 20, -44], size: [68, 40, 38], turn: [0, -20, 0], colour: *red, texture: rock}
  east_north: {at: [66, 26, -102], size: [44, 52, 84], turn: [0, 6, 0], colour: *ochre, texture: rock}

  south_arch: {at: [0, 33, 72], size: [92, 6, 10], turn: [0, 10, 4], colour: *pale, texture: rock}
  north_arch: {at: [-18, 28, -52], size: [78, 5, 9], turn: [0, 6, -5], colour: *pale, texture: rock}
  needle_south: {shape: cylinder, at: [14, 14, 88], size: [7, 28, 7], colour: *dark, texture: rock}
  needle_middle: {shape: cylinder, at: [24, 18, 12], size: [9, 36, 9], colour: *red, texture: rock}
  needle_cap: {shape: cylinder, at: [24, 37, 12], size: [15, 3, 15], colour: *pale, texture: rock}
  needle_north: {shape: cylinder, at: [4, 16, -92], size: [8, 32, 8], colour: *red, texture: rock}

  # Two ledges that walkers can climb: one by a slope, and one by steps.
  ledge_east: {at: [44, 5, 34], size: [22, 10, 24], colour: *ochre, texture: rock}
  ledge_east_slope: {shape: ramp, at: [42, 5, 57], size: [14, 10, 22], colour: *sand, texture: grit}
  ledge_west: {at: [-42, 1.2, -28], size: [22, 2.4, 26], colour: *ochre, texture: rock}
  step_high: {at: [-29.5, 0.9, -28], size: [3, 1.8, 16], colour: *pale, texture: rock}
  step_middle: {at: [-26.5, 0.6, -28], size: [3, 1.2, 16], colour: *ochre, texture: rock}
  step_low: {at: [-23.5, 0.3, -28], size: [3, 0.6, 16], colour: *pale, texture: rock}

  boulder_a: {at: [-16, 3, 92], size: [9, 8, 7], turn: [10, 30, 8], colour: *dark, texture: rock}
  boulder_b: {at: [6, 3, 50], size: [12, 9, 6], turn: [-6, -20, 10], colour: *red, texture: rock}
  boulder_c: {at: [-14, 3, -76], size: [10, 9, 8], turn: [8, 50, -6], colour: *dark, texture: rock}
  boulder_d: {at: [26, 3, -104], size: [8, 8, 10], turn: [0, 15, 12], colour: *red, texture: rock}

  # A rockfall across the waist of the gorge. Each rock opens a way when it breaks.
  rockfall_west: {at: [-12, 6, -2], size: [14, 12, 6], turn: [0, -38, 0], colour: *pale, texture: rock, health: 120}
  rockfall_middle: {at: [-1, 7, -9], size: [13, 14, 6], turn: [0, 30, 0], colour: *pale, texture: rock, health: 120}

starts:
  first: {at: [0, 16, 116]}
  second: {at: [-8, 16, 116]}

spawn_zones:
  north: {at: [10, 14, -108], radius: 14}
  north_bend: {at: [-22, 14, -40], radius: 12}
  south_bend: {at: [26, 14, 30], radius: 12}

sky: {zenith: "#2463a8", horizon: "#e8c9a0", sun: "#fff0d0", shade: "#9a8cb0", sun_yaw: -150, sun_pitch: 48, fog: 330, stars: 0, clouds: 10}

director: {tips_off: true}

encounter:
  spawns:
    - {kind: turret, at: [0, 28, 72]}
    - {kind: turret, at: [42, 12, 32]}
    - {kind: flanker, count: 2, at: [10, 16, 40]}
  waves:
    raiders:
      when_left: 1
      spawns: [{kind: flanker, count: 2}, {kind: rammer}, {kind: saw, count: 2}]
    armour:
      when_left: 1
      spawns: [{kind: walker, count: 2}, {kind: mortar}, {kind: sniper}]
    last_stand:
      when_left: 1
      spawns: [{kind: pylon}, {kind: sniper, count: 2}, {kind: saw, count: 2}, {kind: rammer}]
