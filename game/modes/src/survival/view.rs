//! What frames show of survival.

use super::{Camp, Site, Visit, advice, choices, furnace, harvest, hold, tuning};
use rookery_content::text::spaced;
use rookery_sim::Id;
use rookery_sim::interact::{Cargo, Guide, Icon, Menu, Prop};
use rookery_sim::rules::Env;
use rookery_sim::world::State;

pub fn props(state: &State, env: Env) -> Vec<Prop> {
    let (Some(camp), survival) = (state.modes.get::<Camp>(), tuning::of(env)) else {
        return Vec::new();
    };
    let sites = Site::all(env).map(|site| {
        let plain = Prop::new(site.icon(env), site.foot(env), env.rules.tuning.player.look.colour);
        match (site, plain.icon) {
            (Site::Deposit(deposit), _) => Prop {
                colour: harvest::colour(env, deposit),
                level: harvest::left(camp, env, deposit) as f32 / survival.deposits[deposit].amount as f32,
                is_known: harvest::is_known(camp, env, deposit),
                ..plain
            },
            (_, Icon::Furnace) => {
                let melt = furnace::melt_in(camp, env, site);
                Prop {
                    colour: furnace::FIRE,
                    level: furnace::share_done(&melt, env),
                    is_busy: furnace::is_burning(&melt),
                    ..plain
                }
            }
            _ => plain,
        }
    });
    let pieces = camp.drops.iter().filter_map(|drop| {
        let piece = Prop::new(Icon::Piece, drop.position, survival.materials.get(&*drop.material)?.colour);
        Some(Prop { velocity: drop.velocity, level: 1.0, ..piece })
    });
    sites.chain(pieces).collect()
}

pub fn guide(state: &State, env: Env, ship: Id) -> Guide {
    let (Some(camp), Some(body)) = (state.modes.get::<Camp>(), state.bodies.get(ship)) else {
        return Guide::default();
    };
    let visit = camp.visits.get(&ship).copied();
    let cargo = tuning::of(env).materials.iter().map(|(name, material)| Cargo {
        name: name.clone(),
        count: hold::count(&camp.progress.hold, name),
        colour: material.colour,
    });
    Guide {
        cargo: cargo.collect(),
        menu: visit.map(|visit| menu(state, camp, env, ship, &visit)),
        errand: advice::errand(state, camp, env, body),
        beam: visit.filter(|visit| visit.drilling_since.is_some()).map(|visit| visit.site.centre(env)),
        ..Guide::default()
    }
}

fn menu(state: &State, camp: &Camp, env: Env, ship: Id, visit: &Visit) -> Menu {
    let site = visit.site;
    let tuning = &env.rules.tuning;
    let (title, status) = match (site, site.icon(env)) {
        (Site::Deposit(deposit), _) => (
            format!("{} deposit", spaced(&tuning::of(env).deposits[deposit].yields)),
            format!("{} left", harvest::left(camp, env, deposit)),
        ),
        (_, Icon::Furnace) => {
            (spaced(site.name(env)), furnace::status(&furnace::melt_in(camp, env, site), env))
        }
        _ => {
            let socket = visit.socket.and_then(|socket| tuning.player.sockets.get_index(socket));
            (
                spaced(site.name(env)),
                socket.map_or("repairs and parts".into(), |(name, _)| format!("choose the {name}")),
            )
        }
    };
    let offers = visit.page.deal(choices(state, env, ship, visit)).map(|choice| choice.map(|it| it.offer));
    Menu { title, status, at: site.centre(env), offers }
}
