//! How the AI reads a level: where each kind can be, what is wrong with the level, and maps of it.

mod lint;
mod maps;
mod on_foot;
mod safe_spots;
mod trees;

pub use crate::world::{Finding, Severity};
pub use lint::Barrier;
pub use maps::HeatMap;

use crate::World;
use crate::director::placement::settle;
use glam::Vec3;
use rookery_content::tuning::{Gait, Kind};

impl World {
    /// The kinds that the encounter has or will send, by index. With none, every kind.
    fn kinds_in_play(&self) -> Vec<usize> {
        let tuning = &self.rules.tuning;
        let names = tuning.with_their_summons(tuning.encounter.kinds());
        let kinds = tuning
            .enemies
            .keys()
            .enumerate()
            .filter(|(_, name)| names.is_empty() || names.contains(name.as_str()));
        kinds.map(|(index, _)| index).collect()
    }

    /// Where a kind comes to rest from a point.
    fn settled(&self, kind: usize, point: Vec3) -> Vec3 {
        let env = self.env();
        let build = &self.rules.breeds[kind].build;
        settle(env.scene, build, env.nearest_room(point, build.radius))
    }

    /// Where those of a kind that are alive are, or else where the spawn zones would put them.
    fn origins_of(&self, kind: usize) -> Vec<Vec3> {
        let state = &self.state;
        let living = state
            .minds
            .iter()
            .filter(|(_, mind)| mind.kind == kind)
            .filter_map(|(id, _)| state.bodies.get(id));
        let mut origins = Vec::from_iter(living.map(|body| body.position));
        if origins.is_empty() {
            origins.extend(self.level.spawn_zones.values().map(|zone| self.settled(kind, zone.at)));
        }
        origins
    }

    /// Where a kind could come to be.
    fn stations(&self, kind: usize) -> Vec<Vec3> {
        let build = &self.rules.breeds[kind].build;
        let origins = self.origins_of(kind);
        match build.gait {
            Gait::Hang | Gait::Mount => origins,
            Gait::Fly => self.space.reach(&origins, build.radius).iter().map(|cell| cell.centre).collect(),
            Gait::Walk | Gait::Drive => self.space.walkways(build.traveller()).reach(&origins),
        }
    }

    /// Whether a kind at `from` could hit something at `to`.
    fn can_hit(&self, kind: &Kind, from: Vec3, to: Vec3) -> bool {
        let geometry = &self.geometry;
        let is_open = |from: Vec3, to: Vec3| geometry.is_line_clear(from, to);
        let reaches = |range: f32| from.distance_squared(to) <= range * range;
        let lobs = |height: f32| {
            let top = from.lerp(to, 0.5).with_y(from.y.max(to.y) + height);
            is_open(from, top) && is_open(top, to)
        };
        let mut guns = kind.guns().map(|(.., gun)| gun).filter(|gun| reaches(gun.range));
        guns.any(|gun| if gun.lob > 0.0 { lobs(gun.lob) } else { is_open(from, to) })
            || reaches(bodily_range(kind)) && is_open(from, to)
    }
}

/// Of a charge, a latch or a blow.
fn bodily_range(kind: &Kind) -> f32 {
    const ARMS_LENGTH: f32 = 4.0;
    let charge = kind.charge.as_ref().map(|it| it.range);
    let melee = kind.melee.as_ref().map(|it| ARMS_LENGTH.max(kind.radius + it.reach));
    [charge, melee, kind.latch.as_ref().map(|_| ARMS_LENGTH)].into_iter().flatten().fold(0.0, f32::max)
}

fn attack_range(kind: &Kind) -> f32 {
    kind.guns().map(|(.., gun)| gun.range).fold(bodily_range(kind), f32::max)
}

/// At most this many, evenly from first to last.
fn thinned(points: &[Vec3], most: usize) -> Vec<Vec3> {
    points.iter().copied().step_by(points.len().div_ceil(most).max(1)).collect()
}
