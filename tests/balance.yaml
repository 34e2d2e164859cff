# What the shipped levels and kinds are meant to do. `rookery verify` checks it.
version: 1

x-setups:
  - &snipers {level: range, set: [player.invulnerable=true], seconds: 60, metric: hits.sniper, per: shots.sniper}
  - &flankers {level: range, spawn: flanker=4, bot: idle, seconds: 30, set: [player.invulnerable=true], metric: outside_view.flanker}
  - &hard {presets: [hard], metric: won, judged: interval}
  - &haul {level: haul, seeds: 4, seconds: 1800, judged: every}
  - &gauntlet {level: gauntlet, seeds: 12, seconds: 300}
  - &pitch {level: pitch, seeds: 12, judged: interval}
  - &city {level: city, spawn: attack=0, bot: idle, seeds: 8, seconds: 150, judged: interval, set: [city.population.car=40]}
  - &siege {<<: *city, seeds: 12, seconds: 200, set: [city.population.car=40, city.invader.health=5000, city.destroyed_to_win=1]}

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
  a_regular_beats_a_novice: {<<: *hard, says: On hard a regular wins more than a novice., bot: regular, minus: hard_is_hard, at_least: 0.1}
  a_regular_is_hurt: {<<: *hard, says: On hard a regular is hit., bot: regular, metric: damage.taken, at_least: 1}
  an_ace_beats_a_regular: {<<: *hard, says: On hard an ace is hit less than a regular., metric: damage.taken, minus: a_regular_is_hurt, at_most: 0}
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

  ace_delivers: {<<: *haul, says: A good driver brings the core to every station., metric: haul.deliveries, at_least: 5}
  the_haul_is_tight: {<<: *haul, says: Even a good driver comes within seconds of losing the core., metric: haul.closest_call_s, at_least: 1, at_most: 20}
  a_regular_delivers: {<<: *haul, says: A regular driver finishes the haul., bot: regular, metric: won, at_least: 1}

  ace_runs_the_gauntlet: {<<: *gauntlet, says: A good runner finishes in five minutes., metric: won, at_least: 1}
  ace_seldom_dies: {<<: *gauntlet, says: A good runner seldom dies., metric: gauntlet.deaths, at_most: 0.5}
  the_gauntlet_tests_a_novice: {<<: *gauntlet, says: A novice dies more often., bot: novice, metric: gauntlet.deaths, minus: ace_seldom_dies, judged: interval, at_least: 1}

  a_short_side_cannot_score: {<<: *pitch, says: A side with an idle player hardly scores., bot: idle, metric: goals.home, at_most: 1}
  a_player_makes_goals: {<<: *pitch, says: A good player brings goals., metric: goals.home, minus: a_short_side_cannot_score, at_least: 1.5}
  most_passes_arrive: {<<: *pitch, says: Most passes arrive but some are cut out., metric: passes_completed.away, per: passes.away, at_least: 0.5, at_most: 0.85}
