//! The agents' attacks, and what comes of them.

use super::{Combatants, combat};
use crate::agent::{self, Outlets};
use crate::blow::Strike;
use crate::notes::{Note, What};
use crate::projectiles::{Grenade, Projectiles};
use crate::rules::Env;
use rookery_ai::Few;
use rookery_ai::perception::Noise;

pub fn attack(
    fighters: &mut Combatants,
    (projectiles, grenades, launches): (&mut Projectiles, &mut Vec<Grenade>, bool),
    noises: &mut Vec<Noise>,
    env: Env,
) {
    // One pass finds them, so that a crowd of bystanders is not walked through three times.
    let armed =
        fighters.minds.values().iter().enumerate().filter(|(_, mind)| env.rules.breeds[mind.kind].is_armed);
    let armed = Few::from_iter(armed.map(|(index, _)| index));
    let Combatants { minds, bodies, pawns, metrics, events, notes, .. } = fighters;
    agent::fire(
        minds,
        bodies,
        env,
        &armed,
        Outlets { projectiles, grenades, launches, metrics, events, noises },
    );

    let bites = agent::cling(minds, bodies, env, &armed, |id| pawns.get(id).is_some(), notes);
    note_who_is_held(fighters, &armed);
    for bite in &bites {
        fighters.metrics.count_shot(&bite.blow);
    }
    apply(fighters, env, bites);

    let rams = agent::ram(fighters.minds, fighters.bodies, env, &armed, fighters.metrics, fighters.events);
    apply(fighters, env, rams);
    let blows = agent::swing(fighters.minds, fighters.bodies, env, &armed, fighters.metrics, fighters.events);
    apply(fighters, env, blows);
    grenades.iter_mut().for_each(|grenade| grenade.fly(env.geometry));
    for Grenade { blow, position, blast, .. } in
        grenades.extract_if(.., |it| env.has_passed(it.thrown_at, it.fuse))
    {
        combat::blast(fighters, env, &blow, position, blast, None);
    }
}

fn note_who_is_held(fighters: &mut Combatants, attackers: &[usize]) {
    for (id, pawn) in fighters.pawns.iter_mut() {
        let was_held = pawn.is_held;
        pawn.is_held =
            attackers.iter().any(|index| fighters.minds.values()[*index].grip.holding() == Some(id));
        if was_held
            && !pawn.is_held
            && let Some(body) = fighters.bodies.get(id)
        {
            fighters.notes.push(Note::of(body, What::LetGo));
        }
    }
}

fn apply(fighters: &mut Combatants, env: Env, strikes: Vec<Strike>) {
    for Strike { target, part, blow } in strikes {
        combat::strike(fighters, env, target, part, &blow, blow.origin);
    }
}
