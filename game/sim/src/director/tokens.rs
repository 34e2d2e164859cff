//! Decides who may begin an attack on a ship. A token is leave to begin on this tick; attacks under
//! way are counted from the attackers themselves, so none can be left unreturned.

use crate::Id;
use crate::agent::Mind;
use crate::body::Body;
use crate::math::in_cone;
use crate::rules::Env;
use rookery_ai::{Arena, Few};

#[derive(Clone, Default)]
pub struct Pacing {
    peak_began: Option<u64>,
    last_attack: u64,
}

pub fn deal(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    pacing: &mut Pacing,
    is_ours: impl Fn(Id) -> bool,
) {
    let tokens = &env.rules.tuning.director.tokens;
    let view = &env.rules.tuning.player.view;
    if !tokens.enabled {
        return;
    }
    // Each attack on a ship: its target, and whether it began off screen.
    let under_way = minds.values().iter().filter(|mind| mind.is_attacking());
    let under_way = under_way.filter_map(|mind| Some((mind.turn.target?, mind.turn.began_unseen)));
    let mut attacks = Few::from_iter(under_way.filter(|(target, _)| is_ours(*target)));
    if !attacks.is_empty() {
        pacing.peak_began.get_or_insert(env.tick);
        pacing.last_attack = env.tick;
    } else if env.has_passed(pacing.last_attack, tokens.rest) && tokens.rest > 0.0 {
        pacing.peak_began = None;
    }
    let is_resting =
        tokens.rest > 0.0 && pacing.peak_began.is_some_and(|began| env.has_passed(began, tokens.peak));

    let mut queue = Few::from_iter(minds.iter_mut().filter(|(_, mind)| mind.turn.is_waiting(env.tick - 1)));
    queue.sort_unstable_by_key(|(id, mind)| (mind.turn.waiting_since, *id));
    for (id, mind) in queue {
        let pawn = mind.turn.target.filter(|target| is_ours(*target)).and_then(|id| bodies.get(id));
        if let Some((pawn, body)) = pawn.zip(bodies.get(id)).filter(|_| !mind.is_attacking()) {
            let offset = body.position - pawn.position;
            let is_unseen = offset.length() > view.range || !in_cone(pawn.facing, view.cone, offset);
            let on_pawn = || attacks.iter().filter(|(target, _)| *target == pawn.id);
            let is_blindside_full =
                on_pawn().filter(|(_, unseen)| *unseen).count() >= tokens.off_screen as usize;
            if is_resting || on_pawn().count() >= tokens.attackers as usize || is_unseen && is_blindside_full
            {
                continue;
            }
            attacks.push((pawn.id, is_unseen));
            mind.turn.began_unseen = is_unseen;
        }
        mind.turn.granted_at = Some(env.tick);
    }
}
