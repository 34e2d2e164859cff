# A level. `rookery NAME.yaml` opens it, and each save of this file reloads it.
# docs/level-keys.md lists every key, and `rookery check NAME.yaml` finds what is wrong.
version: 1
about: One line for the menu.

# Y is up, and -Z is ahead. All lengths are in metres.
bounds: {min: [-30, -1, -30], max: [30, 16, 30]}

# Boxes, by their middles. `meshes: {town: {file: town.glb}}` brings your own.
geometry:
  ground: {at: [0, -0.5, 0], size: [60, 1, 60]}
  barrier: {at: [-3, 0.55, 10], size: [4, 1.1, 0.4]}
  crate: {at: [4, 0.55, 0], size: [1.2, 1.1, 1.2], colour: "#c49a56"}

# A room is placed by the middle of its floor. A door or a window cuts the closest wall.
rooms:
  hut: {at: [0, 0, -12], size: [10, 3, 8]}
doors:
  front: {at: [2, 0, -8]}
windows:
  lookout: {at: [-2, 0, -8]}

starts:
  gate: {at: [0, 0.9, 22]}
# Enemies that are given no place appear here.
spawn_zones:
  yard: {at: [0, 1, -21], radius: 3}

# Take this line out to fly the ship.
player: {body: runner}

encounter:
  posts:
    sentry: {kind: rifleman, at: [-2, 0.9, -9], yaw: 180}
  # Triggers, waves, doors, lights and trees all send and await the same signals.
  triggers:
    doorstep: {at: [2, 1, -6], size: [6, 3, 4], sends: intruder}
    relief: {awaits: intruder, delay: 2, spawns: [{kind: rifleman, count: 2}]}

# `rookery verify NAME.yaml` has bots play it, and checks these.
claims:
  can_be_won: {says: A good player wins., bot: ace, metric: won, at_least: 0.8}
