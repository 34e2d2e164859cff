# The game as it is meant to be played.
#
# These are the shipped ship, enemies, patterns, queries, trees and bots. Every level and preset lies
# over this file. A key that is left out has the default that docs/tunables.md lists.
version: 1

player:
  weapons:
    cannon:
      assist: 1
      bloom: {per_shot: 0.55, most: 1.6, recovery: 3, moving: 0.3}
      recoil: {kick: 0.25, sway: 0.2}
    scatter:
      damage: 7
      interval: 0.7
      speed: 130
      range: 32
      pattern: buckshot
      bloom: {per_shot: 2, most: 2}
      recoil: {kick: 4, sway: 1, push: 5}
    rail:
      damage: 60
      interval: 1.3
      speed: 600
      range: 150
      spread: 0
      radius: 0.2
      pierce: 1
      loudness: 1.5
      assist: 1.5
      bloom: {per_shot: 3, most: 3, recovery: 2.5, moving: 0.8}
      recoil: {kick: 6, sway: 1, settle: 0.2, push: 8}
    missiles:
      damage: 20
      interval: 2.4
      speed: 35
      range: 150
      radius: 0.5
      pattern: salvo
      needs_lock: true
      recoil: {kick: 1.5, sway: 1.5, push: 2}
  sockets:
    wings: {takes: wing, at: [0.3, 0, -0.15], part: kestrel}
    engines: {takes: thruster, at: [0.4, 0.04, -0.7], part: cruise}
    guns: {takes: turret, at: [0.62, 0.2, 0.15], part: standard}
  parts:
    kestrel: {fits: wing, about: the wings that it comes with, size: [1.25, 0.07, 0.8], pieces: 2}
    swift:
      fits: wing
      about: faster, and quicker to turn
      cost: {alloy: 3}
      speed: 1.2
      turn: 1.4
      size: [1.7, 0.05, 0.5]
      pieces: 3
      colour: "#9dff6b"
    bulwark:
      fits: wing
      about: armoured, and a little slow
      cost: {alloy: 5}
      armour: 120
      speed: 0.92
      size: [1.05, 0.2, 1.2]
      colour: "#ffc24d"
    cruise: {fits: thruster, about: the engines that it comes with, size: [0.34, 0.34, 0.8]}
    darter:
      fits: thruster
      about: dash and dodge come back sooner
      cost: {alloy: 3}
      recharge: 1.5
      size: [0.24, 0.24, 0.8]
      pieces: 2
      colour: "#9dff6b"
    torch:
      fits: thruster
      about: much more speed and thrust
      cost: {alloy: 4}
      speed: 1.2
      thrust: 1.5
      recharge: 0.9
      size: [0.5, 0.5, 1.05]
      colour: "#ffc24d"
    standard: {fits: turret, about: the guns that it comes with, size: [0.2, 0.18, 0.7]}
    chatter:
      fits: turret
      about: every weapon fires faster
      cost: {alloy: 4}
      fire_rate: 1.4
      damage: 0.9
      size: [0.26, 0.22, 0.7]
      pieces: 3
      colour: "#9dff6b"
    hammer:
      fits: turret
      about: harder hits, and a flak gun
      cost: {alloy: 7}
      damage: 1.5
      speed: 0.95
      size: [0.32, 0.28, 1.1]
      pieces: 2
      colour: "#ffc24d"
      weapons:
        flak: {damage: 22, interval: 0.9, speed: 90, range: 70, radius: 0.9, pattern: airburst, recoil: {kick: 3, push: 4}}

enemies:
  flanker:
    exploits: tunnel vision; it works round to where you are not looking
    tree: flanker
    health: 140
    radius: 1.1
    look: {model: dart, colour: "#ff8c1a"}
    parts:
      left_engine: {type: thruster, socket: left, health: 50, passes: 1, broken: {speed: 0.7}}
      right_engine: {type: thruster, socket: right, health: 50, passes: 1, broken: {speed: 0.7}}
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
    tags: [artillery]
    parts:
      scope: {type: sensor, socket: top, health: 20, passes: 1, broken: {sight: 0.6, spread: 8}}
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
    weapon: {damage: 35, speed: 240, range: 110, radius: 0.35, cooldown: 3, pierce: 0.5}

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

  rammer:
    exploits: backing off in a line; it warns, then charges faster than you can fly
    tree: rammer
    health: 90
    armour: 40
    radius: 1.3
    look: {model: ram, colour: "#ffe14d"}
    parts:
      prow: {type: armour, socket: nose, size: 0.6, health: 60}
      engine: {type: thruster, socket: tail, size: 0.5, health: 40, passes: 1.5, broken: {speed: 0.6}}
    perception:
      sight: {range: 70, cone: 140}
    flight:
      max_speed: 24
      acceleration: [[0, 30], [1, 16]]
      braking: [[0, 30], [1, 50]]
      turn_rate: [[0, 220], [1, 100]]
    aim: {reaction: 0.3, lead: 0, telegraph: 0.8, lock: 0.2}
    charge: {range: 32, speed: 62, distance: 75, damage: 24, cooldown: 2.5}
    weights:
      close_in: {ahead: 1}

  turret:
    exploits: hovering in the open; it streams fire at where you are, and never leads
    frame: emplacement
    tree: sentry
    health: 70
    armour: 50
    radius: 1.4
    look: {model: turret, colour: "#5cff8a"}
    parts:
      left_gun: {type: weapon, socket: left, health: 30, passes: 1}
      right_gun: {type: weapon, socket: right, health: 30, passes: 1}
    perception:
      sight: {range: 80, cone: 200}
    flight: {turn_rate: 120}
    aim: {reaction: 0.5, lead: 0, spread: 1.2, burst: 10, telegraph: 0.6}
    weapon: {damage: 2.5, speed: 60, range: 75, interval: 0.1, cooldown: 1.8, traverse: 20}

  pylon:
    exploits: flying straight; its slow rings and spirals are laid on your course
    frame: obelisk
    tree: sentry
    health: 180
    radius: 1.6
    look: {model: pylon, colour: "#ff6bd6"}
    parts:
      crown: {type: weak_point, socket: top, size: 0.45, health: 50, passes: 2, broken: {stun: 2}}
    perception:
      sight: {range: 75, cone: 360}
    flight: {turn_rate: 180}
    aim: {reaction: 0.5, lead: 1, spread: 0, telegraph: 0.7}
    weapon: {damage: 4, speed: 30, range: 65, radius: 0.5, cooldown: 2.5, pattern: rings}

  mortar:
    exploits: hiding behind cover; it lobs shells at where it last saw or heard you
    frame: strider
    tree: mortar
    health: 110
    radius: 1.4
    tags: [artillery]
    look: {model: mortar, colour: "#ffb48a"}
    parts:
      tube: {type: weapon, socket: top, size: 0.55, health: 70, passes: 1}
    perception:
      sight: {range: 100, cone: 200}
      hearing: {range: 130, through_walls: 0.9}
      memory: {forget: 24}
    flight: {max_speed: 5, acceleration: 10, braking: 16, turn_rate: 140, arrival: [[0, 0.3], [3, 1]], sidestep: 3}
    aim: {reaction: 0.5, lead: 0, spread: 1, telegraph: 0.9, lock: 0.5}
    weapon: {damage: 22, range: 120, radius: 0.7, cooldown: 3, pattern: shell, lob: 22, blind: 18}

  walker:
    exploits: flying low; its guns cannot tilt far, and it is armoured in front but weak behind
    frame: strider
    tree: walker
    health: 150
    armour: 50
    radius: 1.5
    look: {model: walker, colour: "#8fb8ff"}
    parts:
      shield: {type: armour, socket: front, size: 0.95, health: 220}
      core: {type: weak_point, socket: back, size: 0.5, health: 60, broken: {stun: 2.5}}
      left_gun: {type: weapon, socket: left, health: 45}
      right_gun: {type: weapon, socket: right, health: 45}
      left_leg: {type: leg, socket: left_hip, health: 45}
      right_leg: {type: leg, socket: right_hip, health: 45}
    perception:
      sight: {range: 75, cone: 170}
    flight: {max_speed: 7, acceleration: 12, braking: 18, turn_rate: 70, arrival: [[0, 0.3], [3, 1]], sidestep: 3}
    aim: {reaction: 0.4, lead: 0.9, spread: 1, burst: 3, telegraph: 0.5}
    weapon: {damage: 3, speed: 75, range: 48, interval: 0.2, cooldown: 1.5, pattern: sweep, elevation: 22, traverse: 30}

  rifleman:
    exploits: standing in the open, or hiding in one place; its squad pins you down, flanks, and throws grenades
    frame: person
    tree: rifleman
    squad: fireteam
    corpse: 20
    health: 50
    radius: 0.3
    height: 1.8
    mass: 0.09
    look: {model: person, colour: "#ff5a4a"}
    perception:
      sight: {range: 60, cone: 150}
      hearing: {range: 50, through_walls: 0.3}
      # It does not see while it hides.
      memory: {grace: 8, forget: 25}
      alerts: {range: 25, interval: 0.5}
    flight: {max_speed: 4.5, acceleration: 20, braking: 30, turn_rate: 720, arrival: [[0, 0.15], [1, 1]], separation: 0.3, sidestep: 1.5}
    aim: {reaction: 0.2, lead: 0.6, spread: 2, burst: 4, telegraph: 0.45}
    weapon: {damage: 4, speed: 90, range: 45, radius: 0.06, interval: 0.11, cooldown: 1, magazine: 12, reload: 2.2, traverse: 25}
    weapons:
      grenade: {damage: 45, range: 26, lob: 2.5, fuse: 2.6, blast: 4, cooldown: 8, colour: "#ffd24a", aim: {telegraph: 0.7, spread: 2, lead: 0}}

  guard:
    exploits: light, noise and haste; it finds bodies, searches, and radios for help
    frame: person
    tree: guard
    squad: watch
    corpse: 600
    health: 40
    radius: 0.3
    height: 1.8
    mass: 0.09
    look: {model: person, colour: "#6fa8ff"}
    perception:
      sight:
        range: 30
        cone: 110
        notice_time: [[0, 0.4], [1, 2.5]]
        turn_at: 0.3
        search_at: 0.5
        by_light: [[0, 0.1], [1, 1]]
        by_speed: [[0, 0.75], [5, 1], [8, 1.25]]
        crouched: 0.6
      hearing: {range: 40, through_walls: 0.2}
      memory: {grace: 3, forget: 25}
      alerts: {range: 18, interval: 0.5, delay: 1.2, fragile: true, relays: true}
    flight: {max_speed: 4.2, acceleration: 20, braking: 30, turn_rate: 260, arrival: [[0, 0.15], [1, 1]], separation: 0.3, sidestep: 1.5}
    aim: {reaction: 0.3, lead: 0.6, spread: 2, burst: 3, telegraph: 0.5}
    weapon: {damage: 17, speed: 90, range: 35, radius: 0.06, interval: 0.2, cooldown: 0.9, magazine: 9, reload: 2, traverse: 25}
    melee: {damage: 25}
    blackboard: {on_edge: 0}

  queen:
    exploits: fighting her brood and not her; each phase adds an attack, and her guns and her sac can be shot off
    frame: thorax
    tree: queen
    health: 1800
    radius: 3
    mass: 40
    look: {model: queen, colour: "#ffb02e"}
    parts:
      left_gun: {type: weapon, socket: left, size: 0.33, health: 120}
      right_gun: {type: weapon, socket: right, size: 0.33, health: 120}
      mask: {type: armour, socket: face, size: 0.45, health: 200}
      sac: {type: weak_point, socket: tail, size: 0.55, health: 200, passes: 1.5, broken: {stun: 2.5}}
    perception:
      sight: {range: 140, cone: 300, notice_time: 0.3}
      hearing: {range: 160}
      memory: {grace: 6, forget: 60}
    flight: {max_speed: 9, acceleration: 10, braking: 16, turn_rate: 70, arrival: [[0, 0.1], [10, 1]]}
    aim: {reaction: 0.2, lead: 0.5, spread: 1, telegraph: 1.1, lock: 0.35}
    weapons:
      left_needles: &needles {part: left_gun, damage: 4, speed: 55, range: 75, interval: 0.25, cooldown: 1.2, pattern: sweep, colour: "#ffe14a", aim: {lead: 0.8, burst: 3, telegraph: 0.6}}
      right_needles: {<<: *needles, part: right_gun}
      halo: {damage: 6, speed: 26, range: 80, radius: 0.5, cooldown: 3, pattern: rings, colour: "#ff5ad2", aim: {lead: 0.5, telegraph: 1}}
      sting: {damage: 32, speed: 200, range: 110, radius: 0.6, cooldown: 2.5, colour: "#ff3b30", aim: {lead: 1, spread: 0.2, telegraph: 1.2, lock: 0.25}}
    charge: {range: 50, speed: 48, distance: 65, damage: 35, cooldown: 5, stun: 2.5}
    blackboard: {phase: 1}
    sends_at_death: queen_dead

squads:
  fireteam:
    size: 5
    roles:
      flanker: {when: attacking and squad.size > 1 and health > 0.4, prefer: -distance}
      gunner: {when: attacking and squad.size > 1, prefer: ammo}
    tokens:
      grenade: {rest: 9}
      voice: {rest: 1.5}
  watch:
    size: 12
    tokens:
      radio: {rest: 2}
      voice: {rest: 2}

contexts:
  ally: {about: the closest ally}
  alarmed_ally: {about: an ally who is searching or fighting, within: 500, when: not it.patrolling, interval: 1}
  onlooker: {about: the closest target that may be looking this way, of: targets, within: 17, when: it.age < 2 and it.facing > 0.3}

frames:
  thorax:
    moves: fly
    sockets:
      face: [0, 0.1, 0.85]
      tail: [0, -0.35, -1.25]
      left: [-1.1, -0.1, 0.45]
      right: [1.1, -0.1, 0.45]
  person:
    moves: walk
    sockets:
      head: [0, 2.5, 0]
      front: [0, 1.2, 0.7]
      back: [0, 1.2, -0.9]
  flyer:
    moves: fly
    sockets:
      nose: [0, 0, 0.8]
      tail: [0, 0, -0.9]
      top: [0, 0.9, 0.4]
      belly: [0, -0.9, 0]
      left: [-0.9, 0, -0.4]
      right: [0.9, 0, -0.4]
  strider:
    moves: walk
    sockets:
      front: [0, 0, 0.4]
      back: [0, 0.2, -0.9]
      top: [0, 0.9, 0]
      left: [-1.25, 0.45, 0.2]
      right: [1.25, 0.45, 0.2]
      left_hip: [-0.95, -0.7, -0.1]
      right_hip: [0.95, -0.7, -0.1]
  emplacement:
    moves: mount
    sockets:
      top: [0, 0.9, 0]
      back: [0, 0, -0.9]
      left: [-0.75, 0.1, 0.6]
      right: [0.75, 0.1, 0.6]
  obelisk:
    moves: hang
    sockets:
      top: [0, 1.7, 0]
      bottom: [0, -1.7, 0]

factions:
  enemies: {fights: [players]}

patterns:
  # The pylon: turning rings with a gap, round a spiral that starts dead on the aim.
  rings: {shape: ring, count: 16, angle: 9, gap: 4, repeat: 3, interval: 0.35, turn: 40, with: spiral}
  spiral: {shape: spiral, count: 9, angle: 6, turns: 1.5, repeat: 3, interval: 0.35, turn: 70}
  shell: {shape: single, gravity: 24, splash: 7}
  sweep: {shape: fan, count: 3, angle: 2.5}
  buckshot: {shape: cone, count: 9, angle: 5}
  airburst: {shape: single, splash: 7}
  salvo: {shape: ring, count: 3, angle: 14, acceleration: 70, homing: 200, splash: 3}

queries:
  flank:
    about: in sight of the target at medium range, a short flight away, and behind it
    generator: {type: sphere, around: target, radius: 30, spacing: 5}
    interval: 1
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: filter, min: 12, max: 28}
      distance: {type: distance, from: self, min: 0, max: 60, curve: inverse, weight: 1}
      facing: {type: dot, from: target, curve: inverse, weight: 1.5}

  perch:
    about: in sight of the target, far off and high up, moving no more than it must
    generator: {type: sphere, around: target, radius: 72, spacing: 12}
    interval: 2.5
    claim_radius: 10
    stay_bonus: 0.15
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: both, min: 36, max: 72, weight: 0.5}
      height: {type: height, from: target, min: -20, max: 20, weight: 0.5}
      distance: {type: distance, from: self, min: 0, max: 100, curve: inverse, weight: 2}

  close_in:
    about: near the target and in sight of it, on this side
    generator:
      type: union
      parts:
        near: {type: shell, around: target, radius: 9, spacing: 5}
        far: {type: shell, around: target, radius: 18, spacing: 7}
    interval: 0.5
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, min: 0, max: 18, prefer: 18, weight: 0.6}
      distance: {type: distance, from: self, min: 0, max: 80, curve: inverse, weight: 2}
      ahead: {type: dot, from: target, weight: 0}

  cover:
    about: hidden from the target, close to a wall, and a short way off
    may_be_empty: true
    generator: {type: sphere, around: self, radius: 32, spacing: 8}
    interval: 2
    claim_radius: 6
    stay_bonus: 0.3
    tests:
      hidden: {type: trace, to: target, clear: false}
      away: {type: distance, from: target, purpose: both, min: 18, max: 300, clamp_max: 70, weight: 0.3}
      distance: {type: distance, from: self, min: 0, max: 32, curve: inverse, weight: 1}
      tucked_in: {type: overlap, radius: 5, touches: true, purpose: score, weight: 0.2}

  firing_line:
    about: on the ground in sight of the target, far enough out that the guns can bear
    may_be_empty: true
    generator: {type: navmesh_grid, around: target, radius: 42, spacing: 6}
    interval: 2
    claim_radius: 7
    stay_bonus: 0.15
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, flat: true, purpose: both, min: 14, max: 42, prefer: 30}
      level: {type: height, from: target, min: -30, max: 30, prefer: 0, weight: 1}
      distance: {type: distance, from: self, min: 0, max: 120, curve: inverse, weight: 3}

  firing_cover:
    about: hidden from the target when crouched, with a line of fire when peeking, and a short and sheltered way off
    may_be_empty: true
    generator: {type: cover, around: self, radius: 18}
    interval: 2
    claim_radius: 1.5
    stay_bonus: 0.35
    tests:
      range: {type: distance, from: target, purpose: both, min: 4, max: 44, prefer: 16}
      near: {type: distance, from: self, min: 0, max: 18, curve: inverse}
      hidden: {type: cover, from: target}
      fire: {type: line_of_fire, to: target}
      walk: {type: path_length, purpose: both, max: 30, curve: inverse, weight: 0.5}
      exposure: {type: path_exposure, from: target, max: 15, curve: inverse, weight: 0.5}

  way_round:
    about: on foot, a place beside or behind the target with a clear line to it, by a short and sheltered way
    may_be_empty: true
    generator: {type: donut, around: target, inner: 7, radius: 15, spacing: 3}
    interval: 3
    claim_radius: 4
    tests:
      aside: {type: dot, from: target, purpose: both, min: -1, max: 0.25, prefer: -0.1}
      near: {type: distance, from: self, min: 0, max: 40, curve: inverse, weight: 2}
      sight: {type: trace, to: target}
      walk: {type: path_length, purpose: filter, max: 50}
      exposure: {type: path_exposure, from: target, max: 30, curve: inverse, weight: 0.3}

  out_of_the_blast:
    about: a few steps away, and far from any grenade
    may_be_empty: true
    generator: {type: donut, around: self, inner: 4, radius: 8, spacing: 2}
    interval: 0.5
    claim_radius: 0
    tests:
      clear: {type: distance, from: grenades, purpose: both, min: 4.5, max: 20, clamp_max: 8}
      walk: {type: path_length, purpose: both, max: 12, curve: inverse}

  unswept:
    about: where the target could be by now, that no searcher has seen or is making for
    may_be_empty: true
    generator: {type: navmesh_grid, around: target, radius: 21, spacing: 3}
    claim_radius: 6
    near_best: 0.15
    tests:
      fresh: {type: distance, from: searched, purpose: both, min: 3, max: 200, clamp_max: 9}
      near: {type: distance, from: self, min: 0, max: 30, curve: inverse}
      apart: {type: spacing, max: 14}
      dark: {type: light, curve: inverse, weight: 0.4}
      unseen: {type: trace, to: searched, clear: false, over: most, purpose: score, weight: 0.6}
      reach: {type: could_be, speed: 2}

  shadow:
    about: a few steps away, dark, and far from whoever is looking
    may_be_empty: true
    generator: {type: donut, around: self, inner: 2, radius: 6, spacing: 2}
    claim_radius: 0
    tests:
      away: {type: distance, from: onlooker, max: 12}
      dark: {type: light, curve: inverse, weight: 2}
      hidden: {type: cover, from: onlooker, purpose: score}
      walk: {type: path_length, purpose: both, max: 8, curve: inverse, weight: 0.5}

  overlook:
    about: above the target and in sight of it, at a queen's range
    generator: {type: sphere, around: target, radius: 42, spacing: 7}
    interval: 3
    may_be_empty: true
    near_best: 0.25
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: both, min: 14, max: 42, prefer: 32}
      above: {type: height, from: target, min: -10, max: 20, prefer: 8}
      near: {type: distance, from: self, min: 0, max: 60, prefer: 16}

  target_choice:
    about: whatever has latched on, then the most alarming target, then one in sight, then the closest
    generator: {type: agents, of: targets, radius: 20000}
    interval: 0.25
    tests:
      latched: {type: fact, of: it.latched, weight: 10}
      alarm: {type: fact, of: it.alarm, max: 2, weight: 6}
      in_sight: {type: fact, of: it.in_sight, weight: 1.5}
      near: {type: distance, from: self, max: 1000, curve: inverse}

  stand_off:
    about: on a floor in sight of the target, at rifle range
    may_be_empty: true
    generator: {type: navmesh_grid, around: self, radius: 12, spacing: 2}
    interval: 2
    claim_radius: 1.5
    stay_bonus: 0.3
    tests:
      sight: {type: trace, to: target}
      range: {type: distance, from: target, purpose: both, min: 3, max: 44, prefer: 16}
      near: {type: distance, from: self, min: 0, max: 17, curve: inverse}

  last_known:
    about: where the target was last sensed, unless an ally is going there
    may_be_empty: true
    generator: {type: sphere, around: target, radius: 6, spacing: 3}
    interval: 0.5
    claim_radius: 13
    tests:
      near: {type: distance, from: target, min: 0, max: 40, curve: inverse}
      sight: {type: trace, to: target, purpose: score, weight: 0.2}

  search:
    about: a hiding place round the last known one, that the searcher cannot see and no ally is near
    may_be_empty: true
    generator: {type: sphere, around: target, radius: 40, spacing: 8}
    claim_radius: 8
    near_best: 0.25
    tests:
      unseen: {type: trace, to: self, clear: false}
      level: {type: height, from: target, min: -30, max: 30, prefer: 0, weight: 0.6}
      near: {type: distance, from: target, min: 0, max: 40, curve: inverse, weight: 1}
      apart: {type: spacing, max: 25, weight: 1}

  patrol:
    about: a wander that leans towards the middle of the level
    may_be_empty: true
    generator: {type: sphere, around: self, radius: 40, spacing: 10}
    claim_radius: 8
    tests:
      stride: {type: distance, from: self, purpose: filter, min: 12, max: 40}
      level: {type: height, from: centre, min: -40, max: 20, prefer: -10, weight: 0.6}
      inward: {type: distance, from: centre, min: 20, max: 120, curve: inverse, weight: 0.4}
      chance: {type: random, weight: 1}

  nook:
    about: indoors, where `search` is too coarse, a place close to the last known one that the searcher cannot see
    may_be_empty: true
    generator: {type: grid, around: target, size: [24, 0, 24], spacing: 2}
    claim_radius: 3
    near_best: 0.3
    tests:
      unseen: {type: trace, to: self, clear: false}
      near: {type: distance, from: target, min: 0, max: 17, curve: inverse}

  stroll:
    about: indoors, where `patrol` is too coarse, a few steps on the same storey
    generator: {type: grid, around: self, size: [16, 0, 16], spacing: 2}
    claim_radius: 2
    tests:
      stride: {type: distance, from: self, min: 0, max: 6}
      chance: {type: random}

  camp:
    about: low down against a wall, where the middle of the level cannot see
    generator: {type: sphere, around: self, radius: 48, spacing: 6}
    tests:
      low: {type: project, height: 4}
      near: {type: distance, from: self, max: 80, curve: inverse}
      wall: {type: overlap, radius: 3.8, touches: true, purpose: score}
      hidden: {type: trace, to: centre, clear: false, purpose: score}
      way: {type: reachable}

x-branches:
  - &search {type: subtree, tree: search, when: searching}
  - &patrol {type: subtree, tree: patrol}
  - &fire {type: shoot}
  - &close_in {type: keep, query: close_in}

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
              close_in: *close_in
              chase: {type: chase, within: 10}
          fire: *fire
      search: *search
      patrol: *patrol

  sniper:
    type: selector
    children:
      # Once shot, it ducks out of sight, and it goes through with that whatever it loses sight of.
      duck:
        type: go
        query: cover
        needs: {hurt_age: {below: 0.5}, health: {below: 0.7}}
        aborts: false
        timeout: 3
        cooldown: 12
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              perch: {type: keep, query: perch}
              close_in: *close_in
              chase: {type: chase, within: 30}
          fire: *fire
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

  rammer:
    type: selector
    children:
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              line_up: *close_in
              chase: {type: chase, within: 14}
          ram: {type: charge}
      search: *search
      patrol: *patrol

  sentry:
    type: selector
    children:
      attack: {type: shoot, when: attacking}
      listen: {type: wait, when: searching, needs: {target_age: {below: 3}}}
      watch: {type: scan, seconds: 6}

  mortar:
    type: selector
    children:
      bombard:
        type: parallel
        needs: {target_age: {below: 18}, suspicion: {above: 0}}
        children:
          position:
            type: utility
            children:
              hide: {type: keep, query: cover, score: {distance: [[30, 1], [70, 0]], hurt_age: [[0, 1], [6, 0]], armed: [[0, 2], [1, 0]]}}
              hold: {type: wait, score: {always: 0.4}}
          fire: *fire
      patrol: *patrol

  walker:
    type: selector
    children:
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: utility
            children:
              advance: {type: keep, query: firing_line, score: {armed: [[0, 0], [0.5, 1]]}}
              retreat: {type: keep, query: cover, score: {health: [[0.2, 0.8], [0.5, 0.2]]}}
              chase: {type: chase, within: 20}
          fire: *fire
      search: *search
      patrol: *patrol

  rifleman:
    type: selector
    children:
      attack:
        type: selector
        when: attacking
        children:
          # Or a player who stood in its way to cover would never be shot.
          point_blank: {type: shoot, when: sees_target and distance < 2}
          flanked:
            type: parallel
            children:
              run: {type: leave_cover, query: firing_cover}
              call: {type: subtree, tree: call_out, when: flanked, with: {line: "I'm exposed! | Moving!"}}
          flush:
            type: sequence
            when: distance > 6 and target_speed < 2 and (target.crouched or sight_age > 3)
            aborts: false
            token: grenade
            shows: throwing
            children:
              throw: {type: throw, weapon: grenade}
              call: {type: say, line: "Grenade out! | Flushing them out!"}
          flank:
            type: parallel
            when: role.flanker
            cooldown: 5
            timeout: 14
            shows: flanking
            children:
              way:
                type: sequence
                children:
                  go: {type: go, query: way_round, within: 1}
                  fire: {type: fire}
                  again: {type: fire, patience: 2}
              call: {type: subtree, tree: call_out, when: speed > 3, with: {line: "Flanking! | Going round!"}}
          pin:
            type: sequence
            when: role.gunner
            children:
              move: {type: take_cover, query: firing_cover}
              reload: {type: reload, below: 0.5}
              hide: {type: hide, seconds: 0.4, jitter: 0.6}
              burst:
                type: parallel
                shows: pinning
                children:
                  fire: {type: repeat, times: 2, children: {burst: {type: fire, at: target}}}
                  peek: {type: peek}
                  call: {type: subtree, tree: call_out, when: not sees_target and firing, with: {line: "Covering fire! | Keep them down!"}}
          from_cover:
            type: sequence
            children:
              move: {type: take_cover, query: firing_cover}
              reload: {type: reload, below: 0.3}
              hide: {type: hide, seconds: 1, jitter: 1.2}
              burst:
                type: parallel
                children:
                  fire: {type: fire}
                  peek: {type: peek}
          in_the_open:
            type: parallel
            children:
              position:
                type: selector
                children:
                  stand_off: {type: keep, query: stand_off}
                  chase: {type: chase, within: 6}
                  stay: {type: wait}
              fire: *fire
      search: *search
      post: {type: post, pace: 0.4}
      patrol: *patrol

  # A squad speaks one at a time.
  call_out:
    type: say
    params: {line: Contact!, every: 8}
    line: $line
    cooldown: $every
    token: voice

  guard:
    type: parallel
    children:
      duty:
        type: selector
        children:
          # A hit breaks the call off, and another guard may then make it.
          raise_alarm:
            type: sequence
            when: (attacking or searching and signal.body_found.age < 10) and hurt_age > 1.5 and not signal.alarm.age < 30
            token: radio
            shows: radioing
            children:
              call: {type: say, line: "Control, come in! | Calling it in!", seconds: 3}
              radio: {type: wait, seconds: 3}
              sound: {type: signal, signal: alarm, at: target, tells: true}
          fight:
            type: selector
            when: attacking
            children:
              strike: {type: melee}
              shoot:
                type: parallel
                children:
                  position:
                    type: selector
                    children:
                      close_in: {type: chase, within: 9, cooldown: 0.5}
                      stay: {type: wait}
                  fire: *fire
          search: {type: subtree, tree: squad_search, when: searching}
          calm_down:
            type: sequence
            when: on_edge
            children:
              shrug: {type: say, line: "Nothing here. | Must have been the wind."}
              settle: {type: set, key: on_edge, value: 0}
          post: {type: post, pace: 0.4}
          rounds:
            type: sequence
            children:
              walk: {type: rounds, pace: 0.35}
              pause:
                type: random
                children:
                  look_round: {type: scan, seconds: 5}
                  stand: {type: wait, seconds: 2, odds: 2}
                  walk_on: {type: wait, seconds: 0}
          patrol: *patrol
      stirred:
        type: sequence
        when: not patrolling and not on_edge
        aborts: false
        children:
          note: {type: set, key: on_edge, value: 1}
          call: {type: subtree, tree: call_out, with: {line: "Who's there? | What was that?"}}
      body: {type: subtree, tree: call_out, when: searching and signal.body_found.age < 1, with: {line: Man down!}}
      wary: {type: change, when: signal.alarm.age < 0.1, changes: [perception.sight.range *= 1.3, perception.sight.notice_time *= 0.6], seconds: 45}
      all_clear:
        type: signal
        signal: all_clear
        when: patrolling and signal.alarm.age > 5 and not signal.all_clear.age < signal.alarm.age and not alarmed_ally
        token: radio

  # One follows the lead. The rest share out the places that the target could have reached.
  squad_search:
    type: selector
    children:
      lead:
        type: sequence
        when: target_age < 3
        aborts: false
        cooldown: 1
        children:
          last_known: {type: go, query: last_known, requery: true, pace: 0.6}
          look: {type: scan, seconds: 3, when: target_age > 0.5}
      sweep:
        type: sequence
        children:
          move: {type: go, query: unswept, pace: 0.6}
          look: {type: scan, seconds: 2}
      anywhere: *search

  queen:
    type: selector
    children:
      rouse:
        type: subtree
        tree: queen_moults
        when: phase < 2 and health < 0.67
        aborts: false
        with: {phase: 2, signal: queen_roused, line: The hive wakes!, haste: 1.25}
      rage:
        type: subtree
        tree: queen_moults
        when: phase < 3 and health < 0.34
        aborts: false
        with: {phase: 3, signal: queen_enraged, line: You will feed my young!, haste: 1.3}
      attack:
        type: parallel
        when: attacking
        children:
          position:
            type: selector
            children:
              overlook: {type: keep, query: overlook}
              close_in: *close_in
              chase: {type: chase, within: 25}
          attacks:
            type: sequence
            children:
              one:
                type: random
                children:
                  needles:
                    type: parallel
                    when: left_gun > 0 or right_gun > 0
                    shows: needles
                    children:
                      a_while: {type: wait, seconds: 1.5}
                      left: {type: shoot, weapon: left_needles}
                      right: {type: shoot, weapon: right_needles}
                  halo: {type: fire, weapon: halo, when: phase >= 2 or armed == 0, shows: halo}
                  sting: {type: fire, weapon: sting, when: phase >= 3, odds: 2, shows: sting}
                  ram: {type: charge, when: phase >= 3 and distance < 50, timeout: 2, cooldown: 6, shows: ramming}
              breath: {type: wait, seconds: 0.7}
          lay:
            type: selector
            when: sac > 0
            cooldown: 14
            children:
              saws: {type: spawn, kind: saw, count: 2, most: 3, when: phase >= 2}
              flanker: {type: spawn, kind: flanker, most: 2}
      search: *search
      patrol: *patrol

  # Between phases she is shielded, and does not attack.
  queen_moults:
    type: sequence
    params: {phase: 2, signal: queen_roused, line: "", haste: 1}
    shows: moulting
    children:
      shield: {type: shield, amount: 2000, seconds: 2.5}
      cry: {type: say, line: $line, seconds: 3.5}
      tell: {type: signal, signal: $signal}
      rest: {type: wait, seconds: 2.5}
      quicken: {type: change, changes: [flight.max_speed *= $haste, flight.turn_rate *= $haste], seconds: 0}
      next: {type: set, key: phase, value: $phase}

  bot_plays:
    type: selector
    children:
      truck: {type: drive_truck}
      invader:
        type: selector
        when: invading
        children:
          hurl: {type: hurl}
          grab: {type: grab}
          smash: {type: smash}
          rest: {type: wait}
      pilot:
        type: parallel
        children:
          move:
            type: selector
            children:
              flee: {type: go, query: out_of_the_blast, when: grenades.age > 1.2 and grenades.distance < 4.5, aborts: false, within: 0.5}
              camp: {type: camp}
              fight:
                type: selector
                when: fights and target
                children:
                  cover: {type: subtree, tree: bot_takes_cover, when: on_foot and sight_age < 4 and distance < gun_range}
                  circle: {type: circle}
                  hunt: {type: hunt}
              course: {type: follow_course}
              errand: {type: errand}
              objective: {type: chase, who: objective}
              roam: {type: roam}
              stay: {type: wait}
          fire: {type: shoot, when: fights}
          evade: {type: evade}
          scanner: {type: use_scanner}

  bot_takes_cover:
    type: sequence
    children:
      move: {type: take_cover, query: firing_cover}
      hold:
        type: parallel
        children:
          a_while: {type: wait, seconds: 2.4}
          stance:
            type: selector
            children:
              duck: {type: hide, when: threatened, seconds: 1.2, jitter: 0, cooldown: 1.2}
              peek: {type: peek}

  # It creeps to the objective, waits in the dark while anyone looks its way, and fights only once it is found out.
  bot_sneaks:
    type: selector
    children:
      found_out: {type: subtree, tree: bot_plays, when: fights and (noticed >= 1 or hurt_age < 3)}
      sneak:
        type: parallel
        children:
          move:
            type: selector
            children:
              shrink_back: {type: go, query: shadow, when: onlooker.distance < 5 or noticed > 0 and onlooker, aborts: false, within: 0.5, timeout: 4, cooldown: 0.5}
              lie_low: {type: face, who: onlooker, when: light < 0.4 and (light > 0.15 or onlooker.distance < 9), timeout: 15, cooldown: 3}
              onward: {type: chase, who: objective, pace: 0.9}
              roam: {type: roam}
          crouch: {type: crouch}
          silence: {type: shoot, when: fights and sees_target and distance < 13}

  # One searcher takes a fresh lead. The rest split up among the hiding places round it.
  search:
    type: selector
    children:
      lead:
        type: sequence
        needs: {target_age: {below: 5}}
        aborts: false
        cooldown: 1
        children:
          last_known: {type: go, query: last_known, requery: true, pace: 0.8}
          look: {type: scan, seconds: 2, needs: {target_age: {above: 0.5}}}
      sweep:
        type: sequence
        children:
          move:
            type: selector
            children:
              hiding_place: {type: go, query: search, pace: 0.8}
              nook: {type: go, query: nook, pace: 0.8}
              anywhere: {type: go, query: patrol, pace: 0.8}
              near_by: {type: go, query: stroll, pace: 0.8}
          look: {type: scan, seconds: 1.5}

  patrol:
    type: sequence
    children:
      move:
        type: selector
        children:
          rounds: {type: rounds, pace: 0.5}
          wander: {type: go, query: patrol, pace: 0.5}
          stroll: {type: go, query: stroll, pace: 0.5}
          stay: {type: wait, seconds: 0}
      look: {type: scan, seconds: 3}

textures:
  panels:
    start: {type: pattern, figure: tiles, cells: 2, joint: 0.035, grain: 0.25}
    dark: "#7a7a80"
    steps:
      dots: {type: dither, strength: 0.06}
      bands: {type: posterize, levels: 12}
  bricks:
    start: {type: pattern, figure: bricks, cells: 3, joint: 0.09, grain: 0.3}
    dark: "#858080"
    steps:
      dots: {type: dither, strength: 0.06}
      bands: {type: posterize, levels: 10}
  stripes:
    start: {type: pattern, figure: stripes, cells: 2, joint: 0, grain: 0.15}
    size: 32
    metres: 6
    dark: "#505050"
    steps:
      bands: {type: posterize, levels: 6}
  rock:
    start: {type: noise, cells: 5, octaves: 4}
    metres: 24
    dark: "#a0a0a0"
    steps:
      dots: {type: dither, strength: 0.05}
      bands: {type: palette, colours: ["#a29ca0", "#bcb7b8", "#d6d2cf", "#f6f3ec"]}
  grit:
    start: {type: noise, cells: 8, octaves: 3, seed: 7}
    metres: 20
    dark: "#c0c0c0"
    steps:
      dots: {type: dither, strength: 0.08}
      bands: {type: posterize, levels: 10}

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
    lapses: 0.15
  camper:
    about: tucks itself in behind a wall, and shoots what comes
    post: camp
    evades: false
    reaction: 0.4
    weapons: {cannon: 70, rail: 150}
  novice:
    about: slow to react and to turn, aims loosely, and misses most warnings
    throttle: 0.65
    reaction: 0.6
    turn_rate: 150
    aim_error: 5.5
    lead: 0.6
    lapses: 0.6
  regular:
    about: plays soundly, but is a little late, a little off, and misses some warnings
    throttle: 0.75
    reaction: 0.5
    turn_rate: 175
    aim_error: 4.8
    lead: 0.7
    lapses: 0.42
  ace:
    about: hunts, circles, leads its shots, picks its weapon and evades
    aim_error: 2
    lapses: 0.05
    weapons: {scatter: 12, cannon: 55, missiles: 105}
  ghost:
    about: sneaks to the objectives, and never fires
    tree: bot_sneaks
    fires: false
