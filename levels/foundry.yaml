version: 1
about: Three halls under one roof, with sliding doors, a crane and panels that break. Destroy the pylons.

bounds: {min: [-64, 0, -80], max: [64, 34, 80]}

x-colours:
  - &floor "#565b63"
  - &wall "#7d8794"
  - &steel "#5d7089"
  - &rust "#9a6248"
  - &hazard "#d9ae3c"
  - &panel "#7fb5b0"

geometry:
  floor: {at: [0, -1, 0], size: [132, 2, 164], colour: *floor, texture: panels}
  roof: {at: [0, 35, 0], size: [132, 2, 164], colour: *wall, texture: panels}
  west: {at: [-65, 17, 0], size: [2, 34, 164], colour: *wall, texture: panels}
  east: {at: [65, 17, 0], size: [2, 34, 164], colour: *wall, texture: panels}
  north: {at: [0, 17, -81], size: [132, 34, 2], colour: *wall, texture: panels}
  south: {at: [0, 17, 81], size: [132, 34, 2], colour: *wall, texture: panels}

  # The south wall of the great hall: a sliding door, a panel that breaks, and a way that is always open.
  south_west: {at: [-53, 17, 36], size: [22, 34, 3], colour: *steel, texture: panels}
  south_panel: {at: [-35, 7, 36], size: [14, 14, 1], colour: *panel, health: 80}
  south_door_post: {at: [-19, 17, 36], size: [18, 34, 3], colour: *steel, texture: panels}
  south_door: {at: [0, 7, 36], size: [20, 14, 1.5], colour: *hazard, texture: stripes, slides: {by: [0, 13.5, 0], seconds: 2, wait: 6}}
  south_lintel: {at: [-16, 24, 36], size: [52, 20, 2.8], colour: *steel, texture: panels}
  south_east: {at: [26, 17, 36], size: [32, 34, 3], colour: *steel, texture: panels}
  south_east_lintel: {at: [53, 27, 36], size: [22, 14, 3], colour: *steel, texture: panels}

  # The north wall, the other way round.
  north_west_lintel: {at: [-53, 27, -36], size: [22, 14, 3], colour: *steel, texture: panels}
  north_west: {at: [-26, 17, -36], size: [32, 34, 3], colour: *steel, texture: panels}
  north_door: {at: [0, 7, -36], size: [20, 14, 1.5], colour: *hazard, texture: stripes, slides: {by: [-19.5, 0, 0], seconds: 3, wait: 7}}
  north_lintel: {at: [16, 24, -36], size: [52, 20, 2.8], colour: *steel, texture: panels}
  north_door_post: {at: [19, 17, -36], size: [18, 34, 3], colour: *steel, texture: panels}
  north_panel: {at: [35, 7, -36], size: [14, 14, 1], colour: *panel, health: 80}
  north_east: {at: [53, 17, -36], size: [22, 34, 3], colour: *steel, texture: panels}

  # The great hall.
  furnace: {shape: cylinder, at: [0, 7, 0], size: [20, 14, 20], colour: *rust, texture: grit}
  flue: {shape: cylinder, at: [0, 24, 0], size: [7, 20, 7], colour: *rust, texture: grit}
  crane: {at: [-44, 27, 14], size: [9, 5, 9], colour: *hazard, texture: stripes, slides: {by: [88, 0, 0], seconds: 22, wait: 3}}
  crane_rail: {at: [0, 32, 14], size: [128, 4, 2], colour: *floor, texture: panels}
  gallery: {at: [54, 9.5, -14], size: [20, 1, 40], colour: *steel, texture: panels}
  gallery_ramp: {shape: ramp, at: [56, 5, 16], size: [16, 10, 20], colour: *rust, texture: grit}
  column_west: {at: [-34, 17, -14], size: [4, 34, 4], colour: *wall, texture: panels}
  column_east: {at: [30, 17, -14], size: [4, 34, 4], colour: *wall, texture: panels}
  vat: {shape: cylinder, at: [-44, 4, 10], size: [12, 8, 12], colour: *rust, texture: grit}

  # The loading bay, where the ship starts.
  crates_west: {at: [-30, 4, 60], size: [14, 8, 8], turn: [0, 12, 0], colour: *rust, texture: grit}
  crates_east: {at: [28, 5, 58], size: [8, 10, 12], turn: [0, -10, 0], colour: *panel, health: 60}

  # The casting hall, with a platform two steps up.
  platform_step: {at: [0, 0.3, -64], size: [44, 0.6, 26], colour: *hazard, texture: stripes}
  platform: {at: [0, 0.6, -66], size: [38, 1.2, 22], colour: *floor, texture: panels}
  mould_west: {at: [-40, 6, -62], size: [8, 12, 16], colour: *rust, texture: grit}
  mould_east: {at: [42, 6, -60], size: [8, 12, 16], colour: *rust, texture: grit}

starts:
  first: {at: [0, 10, 72]}
  second: {at: [8, 10, 72]}

spawn_zones:
  casting: {at: [0, 12, -56], radius: 12}
  hall_west: {at: [-46, 16, -14], radius: 10}
  hall_east: {at: [32, 12, 6], radius: 8}

sky: {zenith: "#10141c", horizon: "#5c3a2e", sun: "#ffcf9c", shade: "#7fa0b8", sun_pitch: 62, fog: 130}

director: {tips_off: true}

encounter:
  spawns:
    - {kind: pylon, at: [-28, 18, 4]}
    - {kind: pylon, at: [26, 20, 2]}
    - {kind: pylon, at: [0, 18, -66]}
    - {kind: turret, at: [-62, 20, 0]}
    - {kind: turret, at: [30, 20, -78]}
    - {kind: walker, at: [22, 4, 20]}
  density:
    least: 7
    interval: 5
    mix: {flanker: 4, saw: 3, rammer: 2, walker: 1, sniper: 1, mortar: 1}
  win: {destroy: pylon}
  lose: {time: 300}
