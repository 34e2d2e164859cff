# What the shipped levels and kinds are meant to do. `rookery verify` checks it.
version: 1

x-duels:
  - &snipers {level: range, set: [player.invulnerable=true], seconds: 60, metric: hits.sniper, per: shots.sniper}
  - &flankers {level: range, spawn: flanker=4, bot: idle, seconds: 30, set: [player.invulnerable=true], metric: outside_view.flanker}
  - &city {level: city, spawn: attack=0, bot: idle, seeds: 8, seconds: 150, judged: interval, set: [city.population.car=40]}
  - &siege {<<: *city, seconds: 200, set: [city.population.car=40, city.invader.health=8000, city.destroyed_to_win=1]}

claims:
  flankers_stay_unseen: {<<: *flankers, says: Flankers spend over 60% of a fight out of view., at_least: 0.6, judged: every}
  facing_weight_does_it:
    <<: *flankers
    says: With their facing weight reversed, flankers stay in view.
    set: [player.invulnerable=true, queries.flank.tests.facing.weight=-1.5]
    at_most: 0.2
  snipers_hit_the_still: {<<: *snipers, says: Snipers hit a ship that stays put., spawn: sniper=2, bot: idle, at_least: 0.9}
  dashing_beats_snipers: {<<: *snipers, says: A well-timed dash beats a sniper., spawn: sniper=2, bot: evader, at_most: 0.25}
  saws_help_snipers: {<<: *snipers, says: Saws take the dash away., spawn: "sniper=2,saw=2", bot: evader, at_least: 0.7}

  ace_wins_arena: {says: A good pilot wins the arena., metric: won, at_least: 0.9}
  arena_tests_a_novice: {says: A novice sometimes wins the arena., bot: novice, seeds: 60, metric: won, at_least: 0.15, at_most: 0.6}
  easy_is_easy: {says: A novice wins on easy., presets: [easy], bot: novice, metric: won, at_least: 0.85}
  hard_is_hard: {says: A novice loses on hard., presets: [hard], bot: novice, metric: won, at_most: 0.15}
  ace_wins_canyon: {says: A good pilot wins the canyon., level: canyon, metric: won, at_least: 0.9}
  ace_wins_foundry: {says: A good pilot wins the foundry in time., level: foundry, metric: won, at_least: 0.85}
  ace_survives_outpost: {says: A good pilot outlasts six waves., level: outpost, seeds: 8, metric: won, at_least: 0.85}
  ace_refits: {says: A good pilot buys parts on the way., level: outpost, seeds: 8, metric: survival.parts, at_least: 3, judged: every}

  # Each class of helicopter, against the same seeds with no helicopter but the idle player's.
  nobody_is_saved_alone: {<<: *city, says: With no ferry nobody is saved., metric: citizens.saved, at_most: 0, judged: every}
  support_saves: {<<: *city, says: Support raises the citizens saved., spawn: support=2, metric: citizens.saved, minus: nobody_is_saved_alone, at_least: 2}
  powers_come_soon_alone: {<<: *city, says: Unopposed it has a power within a minute., metric: invader.first_power_s, at_most: 60}
  defend_delays_the_powers: {<<: *city, says: Defend delays the first power., spawn: defend=4, metric: invader.first_power_s, minus: powers_come_soon_alone, at_least: 10}
  the_invader_lives_alone: {<<: *siege, says: Unopposed it lives to the end., metric: invader.life_s, at_least: 190, judged: every}
  attack_shortens_its_life: {<<: *siege, says: Attack shortens the invader's life., spawn: attack=6, metric: invader.life_s, minus: the_invader_lives_alone, at_most: -20}
  ace_saves_the_city: {says: A good pilot wins the city., level: city, seeds: 8, metric: won, at_least: 0.75}
  ace_delivers: {says: A good driver finishes the haul., level: haul, seeds: 1, seconds: 1800, metric: won, at_least: 1}
  ace_runs_the_gauntlet: {says: A good runner finishes the gauntlet in five minutes., level: gauntlet, seeds: 4, seconds: 300, metric: won, at_least: 1}
