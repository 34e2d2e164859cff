# The shipped enemies, queries, trees and bots. Every level and preset lies over this file.
# A key that is left out has the default that docs/tunables.md lists.
version: 1

enemies:
  flanker:
    exploits: tunnel vision; it works round to where you are not looking
    tree: flanker
    health: 140
    radius: 1.1
    look: {model: dart, colour: "#ff8c1a"}
    perception:
      sight: {range: 70, cone: 130}
    flight:
      max_speed: 18
      acceleration: [[0, 34], [1, 16]]
      braking: [[0, 20], [1, 38]]
      turn_rate: [[0, 300], [0.5, 220], [1, 140]]
      arrival: [[0, 0.1], [4, 0.5], [12, 1]]
    aim: {reaction: 0.4, lead: 0.8, spread: 2.5, burst: 3, telegraph: 0.4}
    weapon: {damage: 3, speed: 60, range: 42, interval: 0.12, cooldown: 2}

  sniper:
    exploits: a dash not used, or already spent
    tree: sniper
    health: 90
    radius: 1.2
    look: {model: lance, colour: "#d95cff"}
    perception:
      sight: {range: 110, cone: 100}
      hearing: {range: 90}
    flight:
      max_speed: 11
      acceleration: [[0, 14], [1, 8]]
      braking: [[0, 12], [1, 20]]
      turn_rate: [[0, 140], [1, 80]]
      arrival: [[0, 0.1], [5, 0.5], [14, 1]]
    aim: {reaction: 0.6, lead: 1, spread: 0.3, burst: 1, telegraph: 1.4, lock: 0.25}
    weapon: {damage: 35, speed: 240, range: 110, radius: 0.35, cooldown: 3}

  saw:
    exploits: ignoring it; it latches on and takes dash and dodge away
    tree: saw
    health: 50
    radius: 0.8
    look: {model: blade, colour: "#ff3347"}
    perception:
      sight: {range: 55, cone: 180}
    flight:
      max_speed: 24
      acceleration: [[0, 40], [1, 18]]
      braking: [[0, 24], [1, 40]]
      turn_rate: [[0, 360], [0.5, 240], [1, 130]]
      arrival: [[0, 0.3], [6, 1]]
      separation: 1
      wall_gap: 0.4
    aim: {reaction: 0.2, lead: 0.7, telegraph: 0.5}
    latch: {range: 20, damage: 2, interval: 0.5}

queries:
  # Medium range: in sight of the target, a short flight away, and behind it.
  flank:
    generator: {type: sphere, around: target, radius: 30, spacing: 5}
    interval: 1
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: filter, min: 12, max: 28}
      distance: {type: distance, from: self, min: 0, max: 60, curve: inverse, weight: 1}
      facing: {type: dot, from: target, curve: inverse, weight: 1.5}

  # Long range: far off and high up, moving no more than it must.
  perch:
    generator: {type: sphere, around: target, radius: 72, spacing: 12}
    interval: 2.5
    claim_radius: 10
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: both, min: 36, max: 72, weight: 0.5}
      height: {type: height, from: target, min: -20, max: 20, weight: 0.5}
      distance: {type: distance, from: self, min: 0, max: 100, curve: inverse, weight: 2}

  # Round the last known place, where the searcher cannot yet see.
  search:
    generator: {type: sphere, around: target, radius: 24, spacing: 6}
    claim_radius: 10
    tests:
      unseen: {type: trace, to: self, clear: false}
      level: {type: height, from: target, purpose: filter, min: -13, max: 13}
      near: {type: distance, from: target, min: 0, max: 24, curve: inverse, weight: 0.5}
      chance: {type: random, weight: 1}

  # A wander that leans towards the middle of the level.
  patrol:
    generator: {type: sphere, around: self, radius: 40, spacing: 10}
    claim_radius: 8
    tests:
      stride: {type: distance, from: self, purpose: filter, min: 15, max: 40}
      level: {type: height, from: centre, purpose: filter, min: -25, max: 5}
      inward: {type: distance, from: centre, min: 20, max: 120, curve: inverse, weight: 0.4}
      chance: {type: random, weight: 1}

x-branches:
  search: &search
    type: sequence
    when: searching
    children:
      last_known: {type: chase, within: 8, pace: 0.8}
      look: {type: scan, seconds: 2}
      sweep:
        type: selector
        children:
          hiding_place: {type: go, query: search, pace: 0.8}
          anywhere: {type: go, query: patrol, pace: 0.8}
      look_again: {type: scan, seconds: 2}
  patrol: &patrol
    type: sequence
    children:
      wander: {type: go, query: patrol, pace: 0.5}
      look: {type: scan, seconds: 3}

trees:
  flanker:
    type: selector
    children:
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              flank: {type: keep, query: flank}
              close_in: {type: chase, within: 10}
          fire: {type: shoot}
      search: *search
      patrol: *patrol

  sniper:
    type: selector
    children:
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              perch: {type: keep, query: perch}
              close_in: {type: chase, within: 30}
          fire: {type: shoot}
      search: *search
      patrol: *patrol

  saw:
    type: selector
    children:
      attack:
        type: parallel
        when: attacking
        children:
          intercept: {type: chase}
          bite: {type: latch}
      search: *search
      patrol: *patrol

bots:
  idle:
    about: never moves or fires
    throttle: 0
    fires: false
    evades: false
  evader:
    about: roams, dashes from telegraphed attacks, and never fires
    throttle: 0.4
    fires: false
  ace:
    about: hunts, circles, leads its shots and evades
