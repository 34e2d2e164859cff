version: 1
about: Open and empty, for measuring. Spawns start in sight of the player.

bounds: {min: [-90, 0, -90], max: [90, 80, 90]}
voxel: 4

geometry:
  ground: {at: [0, -2, 0], size: [180, 4, 180], colour: "#5f7480"}

starts:
  first: {at: [0, 30, 0]}
  second: {at: [8, 30, 0]}

spawn_zones:
  downrange: {at: [0, 30, -36], radius: 12}

sky: {zenith: "#173a66", horizon: "#7fb0bd", sun: "#fff4dc", sun_pitch: 50, stars: 0}
