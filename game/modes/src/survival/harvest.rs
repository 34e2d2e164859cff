//! Finding deposits, and drilling or cracking them.

use super::{Camp, Deed, Site, Visit, drops, hold, tuning};
use rookery_ai::perception::Noise;
use rookery_content::declare::Colour;
use rookery_sim::interact::{Choice, Icon, Offer};
use rookery_sim::math::in_cone;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{EventKind, Id};

const LOOK_TICKS: u64 = 6;
/// A deposit is made out by eye within this share of the pilot's range of sight.
const BY_EYE: f32 = 0.4;
const CRACK_RADIUS: f32 = 6.0;

pub fn left(camp: &Camp, env: Env, deposit: usize) -> u32 {
    let mined = hold::count(&camp.progress.mined, Site::Deposit(deposit).name(env));
    tuning::of(env).deposits[deposit].amount.saturating_sub(mined)
}

pub fn is_known(camp: &Camp, env: Env, deposit: usize) -> bool {
    camp.progress.mined.contains_key(Site::Deposit(deposit).name(env)) && left(camp, env, deposit) > 0
}

pub fn colour(env: Env, deposit: usize) -> Colour {
    let survival = tuning::of(env);
    survival.materials[&survival.deposits[deposit].yields].colour
}

fn cracked(env: Env, left: u32) -> u32 {
    (left as f32 * tuning::of(env).harvest.crack_share) as u32
}

pub fn choices(camp: &Camp, env: Env, deposit: usize, visit: &Visit) -> Vec<Choice<Deed>> {
    let survival = tuning::of(env);
    let left = left(camp, env, deposit);
    let material = &survival.deposits[deposit].yields;
    let quick = cracked(env, left);
    let drill = match visit.drilling_since {
        Some(_) => Offer::new(Icon::Back, "Stop", "drilling").to(Deed::Drill(false)),
        None => {
            let note =
                format!("{left} {material} in {:.0} s", (left as f32 * survival.harvest.seconds).ceil());
            Offer::new(Icon::Drill, "Drill", note).advised_if(true).to(Deed::Drill(true))
        }
    };
    let crack = Offer::new(Icon::Blast, "Crack", format!("{quick} {material} now, loud"));
    vec![drill, crack.unless((quick == 0).then(|| "too little left".into())).to(Deed::Crack)]
}

pub fn drill(state: &mut State, env: Env, ship: Id, visit: &mut Visit) {
    let harvest = &tuning::of(env).harvest;
    if visit.drilling_since.is_some_and(|since| env.has_passed(since, harvest.seconds)) {
        visit.drilling_since = Some(env.tick);
        take(state, env, ship, visit.site, (1, 1), EventKind::Chip, harvest.loudness);
    }
}

pub fn crack(state: &mut State, env: Env, ship: Id, site: Site) {
    let (Site::Deposit(deposit), Some(camp)) = (site, state.modes.get::<Camp>()) else { return };
    let left = left(camp, env, deposit);
    let loudness = tuning::of(env).harvest.crack_loudness;
    take(
        state,
        env,
        ship,
        site,
        (left, cracked(env, left)),
        EventKind::Blast { radius: CRACK_RADIUS },
        loudness,
    );
}

fn take(
    state: &mut State,
    env: Env,
    ship: Id,
    site: Site,
    (spent, won): (u32, u32),
    sign: EventKind,
    loudness: f32,
) {
    let (Site::Deposit(deposit), Some(camp)) = (site, state.modes.get_mut::<Camp>()) else { return };
    let spent = spent.min(left(camp, env, deposit));
    let won = won.min(left(camp, env, deposit));
    hold::add(&mut camp.progress.mined, site.name(env), spent);
    drops::scatter(camp, env, site.centre(env), &tuning::of(env).deposits[deposit].yields, won);
    state.events.push(env.tick, sign, site.centre(env), colour(env, deposit));
    state.noises.extend(state.bodies.get(ship).map(|body| Noise::of(body, loudness)));
}

/// Marks the deposits that the pilot sees, or that the scanner has reached.
pub fn discover(state: &mut State, env: Env, id: Id) {
    let (Some(camp), Some(body), Some(ship)) =
        (state.modes.get_mut::<Camp>(), state.bodies.get(id), state.pawns.get(id))
    else {
        return;
    };
    let view = &ship.spec.view;
    let pulse = ship.pulse(env.scene);
    for site in
        Site::all(env).filter(|site| matches!(site, Site::Deposit(_)) && env.is_turn_of(id, LOOK_TICKS))
    {
        let at = site.centre(env);
        let gap = site.centre(env) - body.position;
        let is_seen = || {
            gap.length() <= view.range * BY_EYE
                && in_cone(body.facing, view.cone, gap)
                && env.geometry.is_line_clear(body.position, at)
        };
        if !camp.progress.mined.contains_key(site.name(env))
            && (pulse.is_some_and(|it| it.shows(at)) || is_seen())
        {
            hold::add(&mut camp.progress.mined, site.name(env), 0);
        }
    }
}
