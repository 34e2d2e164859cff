//! Decides who may begin an attack on a ship. A token is leave to begin on this tick; attacks under
//! way are counted from the attackers themselves, so none can be left unreturned.

use crate::Id;
use crate::math::in_cone;
use crate::rules::Env;
use crate::world::State;
use rookery_ai::Few;
use rookery_ai::aim::Hold;

/// One enemy's place in the queue.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    /// Of its latest attack, or of the one that it is waiting to make.
    pub target: Option<Id>,
    waiting_since: u64,
    asked_at: Option<u64>,
    granted_at: Option<u64>,
    began_unseen: bool,
}

#[derive(Clone, Default)]
pub struct Pacing {
    peak_began: Option<u64>,
    last_attack: u64,
}

impl Turn {
    /// Whether an attack may begin now. If not, the enemy joins the queue or keeps its place.
    pub fn ask(&mut self, env: Env, target: Id) -> bool {
        let is_granted = self.granted_at == Some(env.tick) && self.target == Some(target);
        if !self.is_waiting(env.tick - 1) && !self.is_waiting(env.tick) {
            self.waiting_since = env.tick;
        }
        let may_begin = is_granted || !env.rules.tuning.director.tokens.enabled;
        (self.target, self.asked_at) = (Some(target), (!may_begin).then_some(env.tick));
        may_begin
    }

    pub fn hold(&self, env: Env) -> Option<Hold> {
        self.is_waiting(env.tick).then_some(Hold::NoToken)
    }

    pub fn is_waiting(&self, tick: u64) -> bool {
        self.asked_at == Some(tick)
    }
}

pub(crate) fn deal(state: &mut State, env: Env) {
    let (tokens, view) = (&env.rules.tuning.director.tokens, &env.rules.tuning.player.view);
    if !tokens.enabled {
        return;
    }
    // Each attack on a ship: its target, and whether it began off screen.
    let under_way = state.minds.values().iter().filter(|mind| mind.is_attacking());
    let under_way = under_way.filter_map(|mind| Some((mind.turn.target?, mind.turn.began_unseen)));
    let mut attacks = Few::from_iter(
        under_way.filter(|(target, _)| state.ships.get(*target).is_some_and(|ship| ship.is_ours)),
    );
    let pacing = &mut state.director.pacing;
    if !attacks.is_empty() {
        pacing.peak_began.get_or_insert(env.tick);
        pacing.last_attack = env.tick;
    } else if env.has_passed(pacing.last_attack, tokens.rest) && tokens.rest > 0.0 {
        pacing.peak_began = None;
    }
    let is_resting =
        tokens.rest > 0.0 && pacing.peak_began.is_some_and(|began| env.has_passed(began, tokens.peak));

    let mut queue =
        Few::from_iter(state.minds.iter_mut().filter(|(_, mind)| mind.turn.is_waiting(env.tick - 1)));
    queue.sort_unstable_by_key(|(id, mind)| (mind.turn.waiting_since, *id));
    for (id, mind) in queue {
        let ship = mind
            .turn
            .target
            .filter(|target| state.ships.get(*target).is_some_and(|ship| ship.is_ours))
            .and_then(|id| state.bodies.get(id));
        if let Some((ship, body)) = ship.zip(state.bodies.get(id)).filter(|_| !mind.is_attacking()) {
            let offset = body.position - ship.position;
            let is_unseen = offset.length() > view.range || !in_cone(ship.facing, view.cone, offset);
            let on_ship = || attacks.iter().filter(|(target, _)| *target == ship.id);
            let is_blindside_full =
                on_ship().filter(|(_, unseen)| *unseen).count() >= tokens.off_screen as usize;
            if is_resting || on_ship().count() >= tokens.attackers as usize || is_unseen && is_blindside_full
            {
                continue;
            }
            attacks.push((ship.id, is_unseen));
            mind.turn.began_unseen = is_unseen;
        }
        mind.turn.granted_at = Some(env.tick);
    }
}
