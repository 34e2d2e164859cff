version: 1
about: The queen, in her ring of combs. She has three phases, and guns and a sac that can be shot off.

bounds: {min: [-85, 0, -85], max: [85, 62, 85]}

x-parts:
  - &comb {shape: cylinder, colour: "#d9a441", texture: cells}
  - &dark {shape: cylinder, colour: "#8a5a2e", texture: cells}

geometry:
  floor: {at: [0, -1, 0], size: [170, 2, 170], colour: "#4a3a44", texture: grit}
  throne: {<<: *dark, at: [0, 4, -10], size: [30, 8, 30]}
  dais: {<<: *comb, at: [0, 10, -10], size: [16, 4, 16]}
  comb_1: {<<: *comb, at: [-40, 17, 22], size: [11, 34, 11]}
  comb_2: {<<: *dark, at: [-49, 11, 15], size: [10, 22, 10]}
  comb_3: {<<: *comb, at: [41, 20, 20], size: [11, 40, 11]}
  comb_4: {<<: *dark, at: [48, 9, 29], size: [10, 18, 10]}
  comb_5: {<<: *comb, at: [-44, 22, -38], size: [12, 44, 12]}
  comb_6: {<<: *dark, at: [-34, 12, -46], size: [10, 24, 10]}
  comb_7: {<<: *comb, at: [42, 16, -42], size: [12, 32, 12]}
  comb_8: {<<: *dark, at: [52, 10, -35], size: [10, 20, 10]}
  comb_9: {<<: *comb, at: [0, 25, -66], size: [16, 50, 16]}
  comb_10: {<<: *dark, at: [-14, 8, 50], size: [9, 16, 9]}
  comb_11: {<<: *dark, at: [16, 11, 52], size: [9, 22, 9]}

starts:
  mouth: {at: [0, 22, 72]}
spawn_zones:
  west: {at: [-60, 12, -66], radius: 8}
  east: {at: [62, 14, -58], radius: 8}

sky: {zenith: "#2a1038", horizon: "#c8683c", sun: "#ffe0a0", shade: "#a080b0", fog: 260, clouds: 8}

player: {health: 170}

encounter:
  posts:
    queen: {kind: queen, at: [0, 26, -10]}
  triggers:
    escort: {awaits: queen_enraged, spawns: [{kind: flanker}]}
  objectives:
    regicide: {says: destroy the queen, awaits: queen_dead}

director: {tips_off: true}

pins: [enemies.queen.health, trees.queen.children.attack.children.lay.cooldown, enemies.queen.weapons.sting.aim.telegraph]

textures:
  cells: {start: {type: pattern, figure: bricks, cells: 4, joint: 0.16, grain: 0.2}, metres: 9, dark: "#8a7060"}

# `rookery verify hive` checks these.
claims:
  ace_wins: {says: A good pilot wins., metric: won, at_least: 0.7}
  ace_is_hit: {says: Even a good pilot is hit., metric: hits.queen, at_least: 1}
  novice_wins_less: {says: A novice wins clearly less., bot: novice, metric: won, minus: ace_wins, judged: interval, at_most: 0}
  she_has_a_second_phase:
    says: Hurt, she adds her halo.
    metric: node.queen.halo
    at_least: 0.05
    fails_with: [trees.queen.children.rouse.when=0, trees.queen.children.rage.when=0]
  she_has_a_third_phase:
    says: Near death, she adds her sting.
    metric: node.queen.sting
    at_least: 0.02
    fails_with: [trees.queen.children.rage.when=0]
  her_guns_come_off:
    says: A spray of fire takes her guns off, and then her needles stop.
    bot: novice
    set: [player.invulnerable=true, player.weapons.cannon.spread=5, enemies.queen.health=90000, trees.queen.children.attack.children.lay.when=0]
    seeds: 8
    seconds: 300
    metric: node.queen.needles
    at_most: 0.3
    fails_with: [enemies.queen.parts.left_gun.health=9000, enemies.queen.parts.right_gun.health=9000]
  she_summons:
    says: She lays a brood.
    metric: summoned.queen
    at_least: 3
    fails_with: [trees.queen.children.attack.children.lay.when=0]
  her_attacks_can_be_read:
    says: A pilot who heeds her warnings dodges most of her stings.
    bot: evader
    set: [player.invulnerable=true, trees.queen.children.attack.children.attacks.children.one.children.needles.odds=0, trees.queen.children.attack.children.attacks.children.one.children.sting.when=1, trees.queen.children.attack.children.lay.when=0]
    seconds: 60
    metric: hits.queen
    per: shots.queen
    at_most: 0.3
    fails_with: [enemies.queen.weapons.sting.aim.telegraph=0]
