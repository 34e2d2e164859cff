# Quicker, tougher enemies that call out to each other.
version: 1

x-calls: &calls {alerts: {range: 60}}

enemies:
  flanker: {armour: 20, perception: *calls, aim: {reaction: 0.25, lead: 1, spread: 1.8, burst: 4}}
  sniper: {perception: *calls, aim: {telegraph: 1.1, lock: 0.2}, weapon: {cooldown: 2.4}}
  saw: {perception: *calls, flight: {max_speed: 27}}
  rammer: {perception: *calls, aim: {lead: 0.4, telegraph: 0.65}}
  turret: {perception: *calls, aim: {lead: 0.3}}
  pylon: {perception: *calls, weapon: {cooldown: 1.8}}
  mortar: {aim: {burst: 2}, weapon: {interval: 0.5}}
  walker: {perception: *calls, flight: {turn_rate: 95}}
