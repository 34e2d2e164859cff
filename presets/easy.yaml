# An armoured ship, slower and louder warnings, and no more than two attackers at once.
version: 1

player:
  health: 300
  armour: 100
  lock: {cone: 24, time: 0.4}
  weapons:
    cannon: {assist: 3}
    rail: {assist: 3}

enemies:
  flanker: {aim: {reaction: 0.8, spread: 4}}
  sniper: {aim: {telegraph: 2, lock: 0.45}, weapon: {damage: 25}}
  saw: {flight: {max_speed: 19}, latch: {damage: 1}}
  rammer: {aim: {telegraph: 1.2, lock: 0.4}, charge: {damage: 16}}
  turret: {aim: {burst: 6}}
  mortar: {weapon: {damage: 14}}

director:
  tokens: {enabled: true, attackers: 2, off_screen: 1, peak: 8, rest: 3}
