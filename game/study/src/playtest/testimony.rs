//! Asks the enemies why, in their own words.

use super::hands::guns;
use super::take::Take;
use indexmap::IndexMap;
use rookery_sim::{Id, Topic, Witness};

const MOST_KINDS: usize = 3;

fn ask(take: &Take, id: Id) -> Witness {
    let witness = Witness::of(id);
    let mut take = take.clone();
    for _ in 0..take.world.look_period(id).unwrap_or(1) {
        take.step_before(Some(&witness));
    }
    witness
}

/// As a clause that follows the kind's name.
fn clause(sentence: &str) -> String {
    let sentence = sentence.split(". ").next().unwrap_or(sentence).trim_end_matches('.');
    match sentence.strip_prefix("Its ") {
        Some(rest) => format!("'s {rest}"),
        None => format!(" {}", sentence.strip_prefix("It ").unwrap_or(sentence)),
    }
    .replace("ship #0", "the player")
    .replace("player #0", "the player")
}

fn way_barred(take: &Take, id: Id) -> Option<String> {
    let told = take.world.doings(id).into_iter().find(|it| it.starts_with("cannot reach"))?;
    Some(format!(" {}", told.split(", so ").next().unwrap_or(&told)))
}

/// Why the closest of each kind does not hit the player.
pub fn why_safe(take: &Take) -> String {
    let mut foes = Vec::from_iter(take.armed_foes());
    foes.sort_by_key(|foe| foe.position.distance(take.place()).to_bits());
    let mut kinds = IndexMap::new();
    for foe in foes {
        kinds.entry(&foe.kind).or_insert(foe.id);
    }
    let reasons = kinds.iter().take(MOST_KINDS).map(|(kind, id)| {
        let witness = ask(take, *id);
        let unseen = witness.on(Topic::Sight).into_iter().find(|it| it.starts_with("It does not see"));
        let held = || witness.on(Topic::Attack).into_iter().next();
        let reason = way_barred(take, *id).or_else(|| unseen.or_else(held).as_deref().map(clause));
        format!("`{kind}`{}", reason.unwrap_or(" never lands an attack".into()))
    });
    let more = (kinds.len() > MOST_KINDS)
        .then(|| format!("and {} more kinds fare no better", kinds.len() - MOST_KINDS));
    Vec::from_iter(reasons.chain(more)).join("; ")
}

pub fn players_reach(take: &Take) -> Option<String> {
    let (_, (name, gun)) = guns(take).max_by(|a, b| a.1.1.range.total_cmp(&b.1.1.range))?;
    Some(format!("the player's `{name}` reaches {} m", gun.range))
}

pub fn why_stuck(take: &Take, id: Id, is_wedged: bool) -> String {
    let mind = take.world.state.minds.get(id);
    let goal = mind.and_then(|mind| mind.route.goal).map(|goal| format!(" to {goal:.0}")).unwrap_or_default();
    let decision = mind.and_then(|mind| mind.decision.as_ref()).filter(|it| it.winner.is_none());
    let nowhere = decision.and_then(|it| {
        Some(format!(
            " has nowhere to go: query `{}` found nothing, since {}",
            it.plan.name,
            it.report().failure?
        ))
    });
    match is_wedged {
        true => format!(" has a path{goal}, and makes no headway along it"),
        false => way_barred(take, id).or(nowhere).unwrap_or(" finds no path to where it wants to go".into()),
    }
}
