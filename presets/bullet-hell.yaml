# The air fills with slow shots in every shape. Each one hurts little, and the dodge comes back fast.
version: 1

player:
  health: 300
  radius: 0.6
  dodge: {cooldown: 0.6}

enemies:
  flanker: {aim: {burst: 1}, weapon: {damage: 2.5, speed: 36, radius: 0.35, pattern: corkscrew}}
  sniper: {weapon: {damage: 6, speed: 24, radius: 0.45, pattern: seekers}}
  turret: {aim: {burst: 2}, weapon: {damage: 6, speed: 26, radius: 0.45, interval: 0.9, pattern: curtain}}
  pylon: {weapon: {damage: 6, speed: 20, cooldown: 1.5, pattern: flower}}
  mortar: {weapon: {damage: 10, pattern: firework}}
  walker: {weapon: {damage: 5, speed: 32, radius: 0.35, pattern: wave}}

patterns:
  corkscrew: {shape: helix, count: 18, turns: 2, spacing: 1.8}
  seekers: {shape: cone, count: 8, angle: 35, acceleration: 14, homing: 55}
  curtain: {shape: wall, count: 13, rows: 5, spacing: 2.4, gap: 3}
  wave: {shape: fan, count: 15, angle: 28, gap: 2, repeat: 2, turn: 90}
  flower: {shape: ring, count: 6, angle: 20, repeat: 5, interval: 0.4, turn: 14, each: petal, with: halo}
  petal: {shape: spiral, count: 12, angle: 9, turns: 2}
  halo: {shape: sphere, count: 240, speed: 0.7, repeat: 2, interval: 1, turn: 25}
  firework: {shape: single, gravity: 24, splash: 5, split: sparks, split_after: 2}
  sparks: {shape: sphere, count: 70, speed: 0.45, damage: 0.6, gravity: 3}
