version: 1
about: Five-a-side football. Each team has a coordinator, and its players find space by query.

bounds: {min: [-54, -2, -38], max: [54, 30, 38]}
max_step: 0.3

geometry:
  ground: {at: [0, -1, 0], size: [400, 2, 400], colour: "#5c6478", texture: panels}

starts:
  centre: {at: [0, 10, 0]}
spawn_zones:
  tunnel: {at: [0, 3, -8], radius: 6}

sky: {horizon: "#c8b0b0", shade: "#9ca8d0", sun_yaw: -150, sun_pitch: 55, fog: 900}

encounter:
  win: {clear: false}

pins: [enemies.home.weights.pass.lane, pitch.home.prediction, pitch.home.marking]

# So that the side with the seat is no worse than the other.
bots:
  ace: {aim_error: 0}

pitch:
  formations:
    diamond:
      keeper: {role: keeper}
      stopper: {role: centre, depth: 0.1}
      left_wing: {role: left, depth: 0.55}
      right_wing: {role: right, depth: 0.55}
      striker: {role: centre, depth: 1}
    box:
      keeper: {role: keeper}
      left_back: {role: left, depth: 0.2, shift: 0.8}
      right_back: {role: right, depth: 0.2, shift: -0.8}
      left_forward: {role: left, depth: 0.9, shift: 0.6}
      right_forward: {role: right, depth: 0.9, shift: -0.6}
    four_four_two:
      keeper: {role: keeper}
      left_back: {role: left, depth: 0.1}
      left_stopper: {role: centre, depth: 0, shift: -0.9}
      right_stopper: {role: centre, depth: 0, shift: 0.9}
      right_back: {role: right, depth: 0.1}
      left_wing: {role: left, depth: 0.65, shift: -0.3}
      left_middle: {role: centre, depth: 0.5, shift: -0.9}
      right_middle: {role: centre, depth: 0.5, shift: 0.9}
      right_wing: {role: right, depth: 0.65, shift: 0.3}
      left_striker: {role: centre, depth: 1, shift: -0.8}
      right_striker: {role: centre, depth: 1, shift: 0.8}
  home: {kind: home, keeper: home_keeper, formation: diamond}
  away: {kind: away, keeper: away_keeper, formation: diamond}

factions:
  home: {fights: [away], civilian: true}
  away: {civilian: true}

x-footballer: &footballer
  frame: strider
  tree: footballer
  radius: 0.45
  mass: 0.08
  # The coordinator writes these.
  blackboard: {offensive: 0, defensive: 0, carrying: 0, held: 0, restart: 0, going: 0, space: 0, shot: 0}
  perception:
    sight: {range: 200, cone: 360, notice_time: 0, interval: 0.1}
  flight: {max_speed: 7.6, acceleration: [[0, 16], [1, 7]], braking: 22, turn_rate: [[0, 900], [1, 380]], arrival: [[0, 0.15], [1.5, 1]], separation: 0.25, sidestep: 1.5}

x-weights: &weights
  run: {lane: 2, space: 1, progress: 0.9, formation: 1.2}
  pass: {lane: 4, space: 0.6, progress: 1.3}

enemies:
  home: {<<: *footballer, faction: home, look: {model: person, colour: "#3fa0ff"}, weights: *weights}
  away: {<<: *footballer, faction: away, look: {model: person, colour: "#ff4d4d"}, weights: *weights}
  home_keeper: {extends: home, tree: keeper, look: {colour: "#b6ff6b"}}
  away_keeper: {extends: away, tree: keeper, look: {colour: "#ffb43c"}}

x-tests:
  - &progress {type: distance, from: goal, max: 100, curve: inverse}
  - &inside {type: tags, any: [field]}
  - &space {type: distance, from: opponents, flat: true, max: 8}

queries:
  run:
    about: open space that the ball can be passed to, up the pitch and near its anchor
    may_be_empty: true
    generator: {type: grid, around: anchor, size: [20, 0, 16], spacing: 4}
    interval: 0.7
    claim_radius: 5
    stay_bonus: 0.12
    tests:
      inside: *inside
      apart: {type: distance, from: ball, flat: true, purpose: filter, min: 6, max: 1000}
      lane: {type: lane, flat: true, from: ball, of: opponents, max: 4}
      space: *space
      progress: {<<: *progress, max: 45}
      formation: {type: distance, from: anchor, flat: true, max: 16, curve: inverse}
  pass:
    about: a teammate who is free, up the pitch, and has a clear lane
    may_be_empty: true
    generator: {type: agents, of: allies, radius: 26}
    interval: 0.3
    claim_radius: 0
    tests:
      range: {type: distance, from: self, purpose: filter, min: 3, max: 26}
      lane: {type: lane, flat: true, from: ball, of: opponents, max: 3}
      space: *space
      progress: {type: dot, from: self, towards: goal}
  through_ball:
    about: a teammate who is ahead and well clear
    may_be_empty: true
    generator: {type: agents, of: allies, radius: 26}
    interval: 0.3
    claim_radius: 0
    tests:
      ahead: {type: dot, from: self, towards: goal, purpose: both, min: 0.45}
      range: {type: distance, from: self, purpose: filter, min: 6, max: 26}
      lane: {type: lane, flat: true, from: ball, of: opponents, purpose: both, min: 1.9, max: 100, clamp_max: 5}
  long_ball:
    about: a far teammate with room to bring a lofted ball down
    may_be_empty: true
    generator: {type: agents, of: allies, radius: 45}
    interval: 0.5
    claim_radius: 0
    tests:
      range: {type: distance, from: self, purpose: filter, min: 14, max: 45}
      ahead: {type: dot, from: self, towards: goal, purpose: both, min: 0.3}
      space: {type: distance, from: opponents, flat: true, purpose: both, min: 3.2, max: 1000, clamp_max: 9}
  dribble:
    about: a few steps on, towards the goal and away from tackles
    generator: {type: ring, around: self, radius: 5, spacing: 2}
    interval: 0.3
    claim_radius: 0
    tests:
      inside: *inside
      progress: {type: dot, from: self, towards: goal, weight: 1.3}
      space: {<<: *space, max: 5}
  finish:
    about: the part of the goal that is least covered
    generator: {type: grid, around: goal, size: [0, 0, 6], spacing: 1}
    interval: 0.2
    claim_radius: 0
    tests:
      lane: {type: lane, flat: true, from: ball, of: opponents, max: 3}
      chance: {type: random, weight: 0.3}

x-branches:
  - &carrying {carrying: {above: 0}}
  - &pass {type: kick, query: pass}
  - &long_ball {type: kick, query: long_ball, stroke: loft}
  - &to_the_anchor {type: run, to: anchor, pace: 0.75, shows: holding}
  - &for_the_ball
    type: parallel
    shows: chasing
    needs: {going: {above: 0}}
    children:
      meet: {type: run, to: intercept}
      tackle: {type: tackle}

trees:
  footballer:
    type: selector
    children:
      restart: {type: subtree, tree: distribute, needs: {restart: {above: 0}}}
      carry:
        type: parallel
        shows: carrying
        needs: *carrying
        children:
          dribble: {type: keep, query: dribble}
          weigh:
            type: utility
            loyalty: 0
            needs: {held: {above: 0.45}}
            children:
              shoot: {type: kick, query: finish, stroke: shot, score: {shot: [[0.3, 0], [0.62, 1.3]], space: [[1.5, 0.2], [5, 0]]}}
              play_forward: {type: kick, query: through_ball, score: {held: [[0.5, 0.3], [1.3, 0.75]]}}
              pass: {<<: *pass, score: {space: [[1.6, 0.7], [2.8, 0]], held: [[2, 0], [5, 0.5]]}}
              loft: {<<: *long_ball, score: {held: [[0.8, 0], [1.8, 0.6]]}}
              keep_it: {type: wait, seconds: 0, score: {always: 0.5}}
      chase: *for_the_ball
      support: {type: keep, query: run, pace: 0.85, shows: running, needs: {offensive: {above: 0}}}
      mark:
        type: parallel
        shows: marking
        needs: {defensive: {above: 0}}
        children:
          stay_close: {type: run, to: mark, pace: 0.85}
          tackle: {type: tackle}
      hold: *to_the_anchor
  keeper:
    type: selector
    children:
      distribute: {type: subtree, tree: distribute, needs: *carrying}
      save: *for_the_ball
      guard: {<<: *to_the_anchor, pace: 1, shows: guarding}
  distribute:
    type: selector
    shows: restarting
    children:
      look_up: {type: wait, needs: {held: {below: 0.9}}}
      forward: {type: kick, query: through_ball}
      long: *long_ball
      short: *pass
      stand: {type: wait}
