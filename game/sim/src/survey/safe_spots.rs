//! Places that the ship can get to and no enemy can hit.

use super::{attack_range, thinned};
use crate::world::{Linter, Severity};
use glam::Vec3;

const MOST_SPOTS: usize = 3000;
/// A spot is tried first from a few of a kind's stations, and only then from very many.
const STATIONS: [usize; 2] = [200, 20_000];
const MOST_TRACED: usize = 400;
/// Spots closer together than this are one finding.
const APART: f32 = 25.0;
const MOST_TOLD: usize = 8;

impl crate::World {
    /// For each place, the most that any enemy kind could hit it from, as a share of where that kind can be.
    pub fn exposures(&self, places: &[Vec3]) -> Vec<f32> {
        let mut exposures = vec![0.0_f32; places.len()];
        for index in self
            .kinds_in_play()
            .into_iter()
            .filter(|it| self.rules.breeds[*it].build.faction.fights_players())
        {
            let kind = &self.rules.tuning.enemies[index];
            let stations = thinned(&self.stations(index), STATIONS[0]);
            for (place, exposure) in places.iter().zip(&mut exposures) {
                let sees = |from: &&Vec3| from.distance(*place) < kind.perception.sight.range;
                let hits =
                    stations.iter().filter(sees).filter(|from| self.can_hit(kind, **from, *place)).count();
                *exposure = exposure.max(hits as f32 / stations.len().max(1) as f32);
            }
        }
        exposures
    }
}

impl Linter<'_> {
    pub(super) fn safe_spots(&mut self) {
        let world = self.world;
        let tuning = &self.world.rules.tuning;
        let reached = world.space.reach(&[world.level.starts[0].at], tuning.player.radius);
        let mut spots = thinned(&Vec::from_iter(reached.iter().map(|cell| cell.centre)), MOST_SPOTS);
        let hostile = world
            .kinds_in_play()
            .into_iter()
            .filter(|kind| world.rules.breeds[*kind].build.faction.fights_players());
        let mut is_opposed = false;
        for (kind, stations) in hostile.map(|kind| (&tuning.enemies[kind], world.stations(kind))) {
            is_opposed = true;
            for stations in STATIONS.map(|most| thinned(&stations, most)) {
                spots.retain(|spot| {
                    let mut near =
                        Vec::from_iter(stations.iter().filter(|it| it.distance(*spot) <= attack_range(kind)));
                    near.sort_by_cached_key(|it| it.distance_squared(*spot).to_bits());
                    !near.into_iter().take(MOST_TRACED).any(|from| world.can_hit(kind, *from, *spot))
                });
            }
        }
        let mut told: Vec<Vec3> = Vec::new();
        for spot in spots.into_iter().filter(|_| is_opposed) {
            if told.len() < MOST_TOLD && told.iter().all(|other| other.distance(spot) > APART) {
                told.push(spot);
                let cause = "the ship can get here, and no enemy of the encounter can hit it".into();
                self.report(
                    (Severity::Warning, "safe_spot"),
                    "",
                    spot,
                    cause,
                    "close it off, open it up, or add a kind that reaches it",
                );
            }
        }
    }
}
