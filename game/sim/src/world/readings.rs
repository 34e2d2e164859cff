//! The metrics of every fight.

use super::{MetricTable, Registry, State};
use crate::metrics::Side::{self, ItsKind, ItsKindsFoes, Opposition, Player};
use crate::metrics::{Metric, Metrics, QueryTally, Reading, Scale, Tally};
use crate::traffic::Traffic;
use crate::{World, seconds};
use rookery_ai::perception::Awareness;

pub fn declare(registry: &mut Registry) {
    registry.metrics(of_the_fight());
    registry.metrics(of_the_enemies());
    registry.metrics(of_each_kind());
    registry.metrics(of_paths_and_queries());
    registry.metrics(of_each_query());
    registry.metrics(of_each_signal());
    registry.metrics(of_the_traffic());
    for (name, scale, favours, meaning) in [
        (
            "node.TREE.NODE",
            Scale::Amount,
            Opposition,
            "The share of its agents' time for which a node ran. Nodes of one name in one tree count together",
        ),
        ("won", Scale::Rate, Player, "In a study: 1 if the fight was won"),
        ("lost", Scale::Rate, Opposition, "In a study: 1 if it was lost"),
        ("seconds", Scale::Amount, Opposition, "In a study: how long it ran"),
    ] {
        registry.unread_metric(Metric::new(name, scale, favours, meaning));
    }
}

fn mean(sum: f64, count: u64) -> Reading {
    Reading::Mean { sum, count: count as f64 }
}

fn of_the_fight() -> MetricTable<Metrics> {
    let player = |world: &World| {
        world.state.bodies.get(world.player()).map(|body| (body.health, body.armour)).unwrap_or_default()
    };
    MetricTable::<Metrics>::of(|world| Some(&world.state.metrics))
        .total("kills", Player, "Enemies destroyed", |it, _| it.kills)
        .shown_as("Destroyed")
        .total("parts.broken", Player, "Parts shot off", |it, _| it.parts_broken)
        .shown_as("Parts shot off")
        .amount(
            "damage.dealt",
            Player,
            "Damage by the ships' own attacks. What an armour plate stops is not damage",
            |it, _| Reading::Total(it.player.damage),
        )
        .shown_as("Damage dealt")
        .amount(
            "damage.taken",
            Opposition,
            "Damage to ships, armour included. It still counts with `player.invulnerable`",
            |it, _| Reading::Total(it.damage_taken),
        )
        .shown_as("Damage taken")
        .level("player.health", Player, "Now", move |_, world| player(world).0)
        .level("player.armour", Player, "Now", move |_, world| player(world).1)
        .total("player.shots", Opposition, "Shots that ships fired", |it, _| it.player.shots)
        .total("player.hits", Player, "Those that landed", |it, _| it.player.hits)
        .total(
            "player.hit_from_off_screen",
            Opposition,
            "Hits by an attacker outside `player.view`",
            |it, _| it.unseen_hits,
        )
        .count("attackers.now", Opposition, "Enemies that are warning or attacking the player", |it, _| {
            it.attackers
        })
        .count("attackers.peak", Opposition, "The most of those at once", |it, _| it.attacker_peak)
        .count("waves", Player, "Waves that have arrived", |_, world| world.state.director.waves_sent)
        .count("projectiles.alive", Opposition, "Shots in the air", |_, world| {
            world.state.projectiles.count()
        })
        .count("projectiles.peak", Opposition, "The most at once", |it, _| it.projectile_peak)
        .total(
            "projectiles.refused",
            Opposition,
            "Shots not launched because 200,000 were in the air",
            |_, world| world.state.projectiles.refused,
        )
        .total("warnings", Opposition, "[Warnings](why.md#warnings) raised", |it, _| it.warnings)
        .total(
            "links.used",
            Opposition,
            "Drops, jumps, vaults, ladders and doors that agents have taken",
            |it, _| it.links_used,
        )
        .total(
            "spotted",
            Opposition,
            "Times that an enemy's suspicion of the player became full, with the player in sight",
            |it, _| it.spotted,
        )
        .total("alerts.made", Opposition, "Calls to allies that were finished", |it, _| it.alerts)
        .total("alerts.stopped", Player, "Those that a death, a stun or a hit cut short", |it, _| {
            it.alerts_stopped
        })
        .total("bodies.found", Opposition, "The dead whom an ally came upon", |it, _| it.bodies_found)
        .count("objectives", Player, "Objectives that are complete", |_, world| {
            world.state.director.objectives_done
        })
        .total("stuck", Opposition, "Times that an enemy made no headway for three seconds", |it, _| it.stuck)
}

fn awareness_of_enemies(world: &World) -> impl Iterator<Item = Awareness> {
    let minds = world.state.minds.values().iter();
    minds
        .filter(|mind| world.rules.breeds[mind.kind].build.faction.fights_players())
        .map(|mind| mind.awareness)
}

fn of_the_enemies() -> MetricTable<State> {
    let that_are = |wanted| {
        move |_: &State, world: &World| awareness_of_enemies(world).filter(|it| *it == wanted).count()
    };
    MetricTable::<State>::of(|world| Some(&world.state))
        .count("enemies.alive", Opposition, "Agents that fight the players", |_, world| {
            awareness_of_enemies(world).count()
        })
        .count(
            "enemies.patrolling",
            Opposition,
            "Those that know of no target",
            that_are(Awareness::Patrolling),
        )
        .count(
            "enemies.searching",
            Opposition,
            "Those that are looking for one",
            that_are(Awareness::Searching),
        )
        .count("enemies.attacking", Opposition, "Those that are sure of one", that_are(Awareness::Attacking))
}

fn of_each_kind() -> MetricTable<Tally> {
    MetricTable::<Tally>::of_each(|world, visit| {
        for (kind, tally) in &world.state.metrics.kinds {
            visit(kind, tally);
        }
    })
    .total("shots.KIND", ItsKind, "Each projectile, bite and charge is a shot", |it, _| it.shots)
    .total("hits.KIND", ItsKind, "Shots that landed. Each body in a blast is a hit", |it, _| it.hits)
    .total("blind_shots.KIND", ItsKind, "Times that it fired at what it could not see", |it, _| it.blind_shots)
.total("thrown.KIND", ItsKind, "Grenades that it threw", |it, _| it.thrown)
.total("summoned.KIND", ItsKind, "Agents that it brought in", |it, _| it.summoned)
.total("lines.KIND", ItsKind, "Lines that it said", |it, _| it.lines)
.amount("healed.KIND", ItsKind, "Health and armour that it gave back", |it, _| Reading::Total(it.healed))
.total("deaths.KIND", ItsKindsFoes, "Those of the kind that were destroyed", |it, _| it.deaths)
    .amount("damage.by.KIND", ItsKind, "Damage that it did, to ships or to another faction", |it, _| {
        Reading::Total(it.damage)
    })
    .amount(
        "outside_view.KIND",
        ItsKind,
        "The share of its attacking time spent outside the cone `player.view`; 0 if it has not attacked",
        |it, _| mean(it.unseen_ticks as f64, it.attacking_ticks),
    )
    .amount(
        "exposed.KIND",
        ItsKindsFoes,
        "The share of its attacking time in which the player has a clear line to its chest; 0 if it has not attacked",
        |it, _| mean(it.exposed_samples as f64, it.exposure_samples),
    )
    .amount("distance.KIND", ItsKind, "Its mean distance from the player while attacking", |it, _| {
        mean(it.distance_sum, it.attacking_ticks)
    })
    .amount("speed.KIND", ItsKind, "Its mean speed", |it, _| mean(it.speed_sum, it.flying_ticks))
}

fn of_paths_and_queries() -> MetricTable<State> {
    MetricTable::<State>::of(|world| Some(&world.state))
        .total("paths.searched", Opposition, "Searches that landed", |it, _| it.paths.landed)
        .total("paths.failed", Opposition, "Those that found no path", |it, _| it.paths.failed)
        .count("paths.pending", Opposition, "Those that are waiting now", |it, _| it.paths.pending())
        .amount("paths.wait_s", Opposition, "The mean time from asking for a path to having it", |it, _| {
            mean(seconds(it.paths.waited.0).into(), it.paths.landed.into())
        })
        .level("paths.longest_wait_s", Opposition, "The longest such time", |it, _| {
            seconds(it.paths.waited.1)
        })
        .total("paths.updates", Opposition, "Updates of the octree and navmesh", |it, _| it.scenery.updates)
        .total("queries.run", Opposition, "Queries that were run", |it, _| {
            it.metrics.queries.values().map(|tally| tally.runs).sum()
        })
        .total("queries.empty", Opposition, "Those that left no point", |it, _| {
            it.metrics.queries.values().map(|tally| tally.empty).sum()
        })
}

fn of_each_query() -> MetricTable<QueryTally> {
    MetricTable::<QueryTally>::of_each(|world, visit| {
        for (query, tally) in &world.state.metrics.queries {
            visit(query, tally);
        }
    })
    .total("query.runs.QUERY", Opposition, "Its runs", |it, _| it.runs)
    .amount("query.rays.QUERY", Opposition, "The mean rays of one run", |it, _| {
        mean(it.rays as f64, it.runs.into())
    })
    .amount("query.cells.QUERY", Opposition, "The mean cells that one run searched", |it, _| {
        mean(it.cells as f64, it.runs.into())
    })
}

fn of_each_signal() -> MetricTable<u32> {
    MetricTable::<u32>::of_each(|world, visit| {
        for (signal, count) in &world.state.metrics.signals {
            visit(signal, count);
        }
    })
    .total("signals.SIGNAL", Opposition, "Times that it was sent", |count, _| *count)
}

fn of_the_traffic() -> MetricTable<Traffic> {
    MetricTable::<Traffic>::of(|world| (!world.level.roads.is_empty()).then_some(&world.state.traffic))
        .count("traffic.cars", Side::Defenders, "On a level with roads: cars now", |it, _| it.count())
        .count("traffic.moving", Side::Defenders, "Those that are moving on the road", |it, _| {
            it.count_moving()
        })
        .count("traffic.off_road", Side::Invader, "Those that have left it", |it, _| it.count_off_road())
        .total("traffic.crossings", Side::Defenders, "Junctions cleared by cars that had a turn", |it, _| {
            it.crossings
        })
        .total("traffic.collisions", Side::Invader, "Times that two cars came into touch", |it, _| {
            it.collisions
        })
        .total("traffic.people_hit", Side::Invader, "Times that a car ran into someone on foot", |it, _| {
            it.people_hit
        })
        .level(
            "traffic.longest_wait_s",
            Opposition,
            "The longest that a wandering car has stayed within a metre of one place",
            |it, _| seconds(it.longest_wait),
        )
        .total("junction.timeouts", Opposition, "Turns that were lost", |it, _| it.timeouts)
}
