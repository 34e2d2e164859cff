//! The rules that end a fight.

use super::State;
use crate::Outcome;
use crate::body::Body;
use crate::rules::Env;
use rookery_content::text::count;
use rookery_content::tuning::Encounter;

fn enemies(state: &State) -> impl Iterator<Item = &Body> {
    state
        .bodies
        .values()
        .iter()
        .filter(|body| body.faction.fights_players() && state.minds.get(body.id).is_some())
}

pub fn enemies_alive(state: &State) -> u32 {
    enemies(state).count() as u32
}

pub(super) fn is_reached(state: &State, env: Env, volume: &String) -> bool {
    state.player_bodies().any(|pawn| env.rules.tuning.volumes[volume].contains(pawn.position))
}

/// The middle of the volume that the player must reach next.
pub fn objective_place(state: &State, env: Env) -> Option<glam::Vec3> {
    let tuning = &env.rules.tuning;
    let (_, objective) = tuning.encounter.objectives.get_index(state.director.objectives_done)?;
    Some(tuning.volumes[objective.reach.as_ref()?].at)
}

pub(super) fn is_wiped_out(state: &State, env: Env, kind: &String) -> bool {
    state.metrics.deaths_of(kind) > 0
        && !state.bodies.values().iter().any(|body| *body.kind == **kind)
        && !state.director.will_send(env.rules, kind)
}

/// Why the players have won.
fn victory(state: &State, env: Env) -> Option<&'static str> {
    let tuning = &env.rules.tuning;
    let kills = state.metrics.kills;
    let Encounter { win, spawns, posts, density, .. } = &tuning.encounter;
    // A designer who empties the encounter has not won it.
    let has_enemies = !spawns.is_empty()
        || !posts.is_empty()
        || tuning.encounter.later().next().is_some()
        || density.least > 0;
    let objectives = tuning.encounter.objectives.len();
    let rules = [
        (
            win.clear
                && objectives == 0
                && has_enemies
                && kills > 0
                && enemies(state).next().is_none()
                && state.director.is_spent(env.rules),
            "every enemy is destroyed",
        ),
        (
            win.survive > 0.0 && env.has_passed(0, win.survive) && !state.pawns.values().is_empty(),
            "the ship survived",
        ),
        (win.kills > 0 && kills >= win.kills, "enough enemies are destroyed"),
        (
            win.destroy.as_ref().is_some_and(|kind| is_wiped_out(state, env, kind)),
            "the targets are destroyed",
        ),
        (win.reach.as_ref().is_some_and(|volume| is_reached(state, env, volume)), "the goal is reached"),
        (state.signals.heard.has(&win.signal), "the job is done"),
        (objectives > 0 && state.director.objectives_done >= objectives, "every objective is complete"),
    ];
    rules.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

fn defeat(state: &State, env: Env) -> Option<&'static str> {
    let tuning = &env.rules.tuning;
    let lose = &tuning.encounter.lose;
    let is_breached =
        |volume: &String| enemies(state).any(|enemy| tuning.volumes[volume].contains(enemy.position));
    let rules = [
        (
            state.pawns.values().is_empty()
                && !state.outside.is_there
                && !state.modes.in_play().any(|mode| mode.revives(env)),
            "the ship is lost",
        ),
        (lose.time > 0.0 && env.has_passed(0, lose.time), "time ran out"),
        (
            lose.protect.as_ref().is_some_and(|kind| is_wiped_out(state, env, kind)),
            "those under protection are lost",
        ),
        (lose.breach.as_ref().is_some_and(is_breached), "an enemy got through"),
        (state.signals.heard.has(&lose.signal), "the job has failed"),
    ];
    rules.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

fn mode_verdict(state: &State, env: Env) -> Option<(Outcome, &'static str)> {
    state.modes.in_play().find_map(|mode| mode.verdict(state, env))
}

pub fn judge(state: &mut State, env: Env) {
    if state.outcome != Outcome::Running {
        return;
    }
    let (outcome, why) = match (victory(state, env), defeat(state, env)) {
        (Some(_), Some(why)) => (Outcome::Drawn, why),
        (Some(why), None) => (Outcome::Won, why),
        (None, Some(why)) => (Outcome::Lost, why),
        (None, None) => match mode_verdict(state, env) {
            Some(verdict) => verdict,
            None => return,
        },
    };
    state.outcome = outcome;
    state.ended_because = why;
    tracing::info!(tick = env.tick, "the fight is {outcome}: {why}");
}

/// A won fight goes on if an edit has undone the win.
pub fn reopen(state: &mut State, env: Env) {
    if state.outcome == Outcome::Won
        && victory(state, env).is_none()
        && mode_verdict(state, env).is_none_or(|it| it.0 != Outcome::Won)
    {
        state.outcome = Outcome::Running;
    }
}

/// What is left to do, in a few words each, or why the fight ended.
pub fn objectives(state: &State, env: Env) -> Vec<String> {
    if state.outcome != Outcome::Running {
        return vec![state.ended_because.to_owned()];
    }
    let encounter = &env.rules.tuning.encounter;
    let win = &encounter.win;
    let lose = &encounter.lose;
    let waves = encounter.waves.len();
    let left = |limit: f32| (limit > 0.0).then(|| (limit - env.since(0)).ceil());
    let lines = [
        encounter
            .objectives
            .get_index(state.director.objectives_done)
            .map(|(_, objective)| objective.says.clone()),
        (waves > 0).then(|| match (state.director.waves_sent, state.director.seconds_to_wave(env)) {
            (sent, Some(left)) => format!("wave {} of {waves} in {} s", sent + 1, left.ceil().max(0.0)),
            (0, None) => format!("{} to come", count(waves, "wave")),
            (sent, None) => format!("wave {sent} of {waves}"),
        }),
        left(win.survive).map(|seconds| format!("survive {seconds} s")),
        (win.kills > 0).then(|| format!("destroy {} more", win.kills.saturating_sub(state.metrics.kills))),
        win.destroy.as_ref().map(|kind| format!("destroy every {kind}")),
        win.reach.as_ref().map(|volume| format!("reach the {volume}")),
        lose.protect.as_ref().map(|kind| format!("protect the {kind}")),
        lose.breach.as_ref().map(|volume| format!("defend the {volume}")),
        left(lose.time).map(|seconds| format!("{seconds} s left")),
    ];
    state
        .modes
        .in_play()
        .flat_map(|mode| mode.objectives(state, env))
        .chain(lines.into_iter().flatten())
        .collect()
}
