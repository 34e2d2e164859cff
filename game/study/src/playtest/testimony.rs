//! Asks the enemies why, in their own words.

use super::hands::guns;
use super::take::Take;
use indexmap::IndexMap;
use rookery_sim::body::Body;
use rookery_sim::{Id, Topic, Witness};

const MOST_KINDS: usize = 3;
const IN_THE_WAY: f32 = 1.2;

fn ask(take: &Take, id: Id) -> Witness {
    let witness = Witness::of(id);
    let mut take = take.clone();
    for _ in 0..take.world.look_period(id).unwrap_or(1) {
        take.step_before(Some(&witness));
    }
    witness
}

/// As a clause whose subject is left out, or is "its" something.
fn clause(sentence: &str) -> String {
    let sentence = sentence.split(". ").next().unwrap_or(sentence).trim_end_matches('.');
    let clause = match sentence.strip_prefix("Its ") {
        Some(rest) => format!("its {rest}"),
        None => sentence.strip_prefix("It ").unwrap_or(sentence).into(),
    };
    clause.replace("ship #0", "the player").replace("player #0", "the player")
}

fn why_it_misses(take: &Take, foe: &Body) -> String {
    let witness = ask(take, foe.id);
    let unseen = witness.on(Topic::Sight).into_iter().find(|it| it.starts_with("It does not see"));
    // Where it happens to look is no cause, if turning would not help.
    let is_walled =
        take.player().is_some_and(|it| it.part_in_view(&take.world.geometry, foe.eye()).is_none());
    let failing = match unseen {
        Some(sentence) if is_walled && !sentence.contains("a wall") => {
            "has a wall between it and the player".into()
        }
        Some(sentence) => clause(&sentence),
        None => witness.on(Topic::Attack).first().map_or("never lands an attack".into(), |it| clause(it)),
    };
    let station = take.player().map_or(take.place(), Body::station);
    let gap = foe.position.distance(take.place());
    let way = take.world.what_bars(foe.id, station).map(|it| it.says);
    match way.or(foe.can_be_moved().then(|| format!("stays {gap:.0} m away"))) {
        Some(way) => format!("`{}` {way}, and {failing}", foe.kind),
        None => match failing.strip_prefix("its ") {
            Some(rest) => format!("`{}`'s {rest}", foe.kind),
            None => format!("`{}` {failing}", foe.kind),
        },
    }
}

/// Why the closest of each kind does not hit the player.
pub fn why_safe(take: &Take) -> String {
    let mut foes = Vec::from_iter(take.armed_foes());
    foes.sort_by_key(|foe| foe.position.distance(take.place()).to_bits());
    let mut kinds = IndexMap::new();
    for foe in foes {
        kinds.entry(&foe.kind).or_insert(foe);
    }
    let mut reasons = Vec::from_iter(kinds.values().take(MOST_KINDS).map(|foe| why_it_misses(take, foe)));
    if kinds.len() > MOST_KINDS {
        reasons.push("the other kinds fare no better".into());
    }
    reasons.join("; ")
}

pub fn players_reach(take: &Take) -> Option<String> {
    let (_, (name, gun)) = guns(take).max_by(|a, b| a.1.1.range.total_cmp(&b.1.1.range))?;
    Some(format!("the player's `{name}` reaches {} m", gun.range))
}

/// It follows the kind's name.
pub fn why_stuck(take: &Take, id: Id, is_wedged: bool) -> String {
    let mind = take.world.state.minds.get(id);
    let goal = mind.and_then(|mind| mind.route.goal.or(mind.route.shortfall.as_ref().map(|it| it.goal)));
    let player = take.player().map_or(take.place(), Body::station);
    if is_wedged {
        let ahead = mind.into_iter().flat_map(|mind| mind.route.waypoints.iter().take(2));
        let is_blocked =
            ahead.chain(&take.world.position_of(id)).any(|point| point.distance(player) < IN_THE_WAY);
        let cause = if is_blocked { "the player stands in its way" } else { "makes no headway along it" };
        let goal = goal.map(|goal| format!(" to {}", goal.round().as_ivec3())).unwrap_or_default();
        return format!("has a path{goal}, and {cause}");
    }
    for goal in goal.into_iter().chain([player]) {
        if let Some(barrier) = take.world.what_bars(id, goal) {
            return format!("wants to get to {}, and {}", goal.round().as_ivec3(), barrier.says);
        }
    }
    let decision = mind.and_then(|mind| mind.decision.as_ref()).filter(|it| it.winner.is_none());
    match decision.and_then(|it| Some((&it.plan.name, it.report().failure?))) {
        Some((query, failure)) => {
            format!("has nowhere to go: query `{query}` found nothing, since {failure}")
        }
        None => "finds no path to where it wants to go".into(),
    }
}
