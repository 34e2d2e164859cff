//! What is wrong with a city's sites.

use super::tuning::Refuge;
use rookery_sim::world::{Linter, Severity};

pub(super) fn sites(linter: &mut Linter) {
    let world = linter.world;
    let city = super::tuning::of(world.env());
    let network = &world.level.network;
    for (name, site) in &city.sites {
        let path = format!("city.sites.{name}");
        let above = site.at + glam::Vec3::Y;
        let road = network.closest(site.at).map(|spot| network.at(spot).0.distance(site.at));
        if !world.geometry.bounds.contains(above) || world.geometry.is_inside_solid(above) {
            let cause = format!("site `{name}` is inside geometry or outside the bounds");
            linter.report((Severity::Error, "inside"), &path, site.at, cause, "move it into the open");
        } else if let Some(gap) =
            road.filter(|gap| site.does == Refuge::Bunker && *gap > site.radius + network.tile * 2.0)
        {
            let cause = format!("bunker `{name}` is {gap:.0} m from any road");
            linter.report((Severity::Warning, "unreachable"), &path, site.at, cause, "lay a road to it");
        }
    }
    let first = city.sites.iter().find(|(_, site)| site.does == Refuge::Rendezvous);
    if let Some((name, site)) = first.filter(|_| city.sites_that_are(Refuge::SafeZone).next().is_none()) {
        let cause = "citizens can be picked up, but there is no safe zone".to_owned();
        linter.report(
            (Severity::Warning, "unreachable"),
            &format!("city.sites.{name}"),
            site.at,
            cause,
            "add a site that does `safe_zone`",
        );
    }
}
