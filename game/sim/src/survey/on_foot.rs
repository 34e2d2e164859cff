//! Why a walker cannot get somewhere. A smaller or a nimbler walker tries the way, and the first place on that one's
//! path that the walker cannot get to shows the cause.

use crate::world::{Linter, Severity};
use glam::Vec3;
use rookery_content::tuning::Gait;
use rookery_space::{Agility, Footing, Ground, Path, PathRequest, Traveller, Walkways};

const SEARCH_LIMIT: u32 = 2_000_000;
const SLIGHT_RADIUS: f32 = 0.2;
const SLIGHT_STEP: f32 = 0.3;
const STEEPEST: f32 = 65.0;
const HIGHEST_LEDGE: f32 = 2.0;
const STRIDE: f32 = 0.1;
/// How far past the last place that it can get to the cause is looked for, besides its own width.
const LOOK_AHEAD: f32 = 1.0;
/// In square metres: smaller ground is not worth a note.
const LEAST_AREA: f32 = 6.0;
const MOST_AREAS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    NoWay,
    TooNarrow,
    TooLow,
    TooSteep,
}

impl Obstacle {
    /// Its lint, what it does to a kind, and the fix.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::NoWay => ["unreachable", "has no way", "open a way, or move it"],
            Self::TooNarrow => {
                ["too_narrow", "finds the way too narrow", "widen it; for a flyer, a lower `voxel` may do"]
            }
            Self::TooLow => {
                ["too_low", "finds the way too low", "raise the ceiling, or lower the kind's `height`"]
            }
            Self::TooSteep => [
                "too_steep",
                "finds the way too steep",
                "add stairs or a ladder, or raise `max_slope` or the kind's `reach`",
            ],
        }
    }
}

fn places_along(path: &Path) -> impl Iterator<Item = Vec3> {
    path.points.windows(2).flat_map(|leg| {
        let strides = (leg[0].distance(leg[1]) / STRIDE).ceil().max(1.0);
        (0..strides as u32).map(move |stride| leg[0].lerp(leg[1], stride as f32 / strides))
    })
}

impl Linter<'_> {
    /// Between the floors under two points.
    fn walk(&mut self, walker: Traveller, from: Vec3, to: Vec3) -> Option<Path> {
        let space = &self.world.space;
        let [from, to] = [from, to].map(|point| space.walkways(walker).ground_at(point));
        let request =
            PathRequest { from: from?.point, to: to?.point, traveller: walker, limit: SEARCH_LIMIT };
        space.walkways(walker).leads_to(from?, to?).then_some(())?;
        let outcome = self.searcher.find(space, &request, |_| {});
        outcome.failure.is_none().then_some(outcome.path)
    }

    /// `None` if it can get there. Otherwise what stops it, and where.
    pub(super) fn obstacle_on_foot(
        &mut self,
        walker: Traveller,
        from: Vec3,
        to: Vec3,
    ) -> Option<(Obstacle, Vec3)> {
        let space = &self.world.space;
        let ways = space.walkways(walker);
        let Some(start) = ways.ground_at(from) else { return Some((Obstacle::NoWay, from)) };
        if ways.ground_at(to).is_some_and(|end| ways.leads_to(start, end)) {
            return None;
        }
        let legs = walker.legs(space.ground);
        let at_least = |metres: f32| Agility {
            drop: walker.agility.drop.max(metres),
            vault: walker.agility.vault.max(metres),
            ..walker.agility
        };
        let slight = Traveller {
            agility: at_least(legs.step),
            ground: Some(Ground { step: legs.step.min(SLIGHT_STEP), ..legs }),
            ..Traveller::walker(SLIGHT_RADIUS)
        };
        if let Some(path) = self.walk(slight, start.point, to) {
            let beyond = first_out_of_reach(&ways, start, walker, &path, space.walkways(slight).ride);
            let headroom = walker.headroom(space.ground);
            let is_low = |feet: &&Vec3| {
                self.world
                    .geometry
                    .as_obstacles(true)
                    .ray(**feet + Vec3::Y * 0.5, Vec3::Y, headroom - 0.5)
                    .is_some()
            };
            return Some(match beyond.iter().find(is_low) {
                Some(feet) => (Obstacle::TooLow, *feet),
                None => (Obstacle::TooNarrow, beyond.first().copied().unwrap_or(from)),
            });
        }
        let nimble = Traveller {
            agility: at_least(HIGHEST_LEDGE),
            ground: Some(Ground { slope: STEEPEST, ..legs }),
            ..walker
        };
        let Some(path) = self.walk(nimble, start.point, to) else { return Some((Obstacle::NoWay, from)) };
        let beyond = first_out_of_reach(&ways, start, walker, &path, space.walkways(nimble).ride);
        Some((Obstacle::TooSteep, beyond.first().copied().unwrap_or(from)))
    }

    /// Ground that a kind could stand on and that it is only just kept from.
    pub(super) fn ground_out_of_reach(&mut self) {
        let world = self.world;
        let named = world.rules.tuning.encounter.kinds();
        for (kind, name) in
            world.rules.tuning.enemies.keys().enumerate().filter(|(_, name)| named.contains(name))
        {
            let build = &world.rules.breeds[kind].build;
            if build.gait != Gait::Walk {
                continue;
            }
            let ways = world.space.walkways(build.traveller());
            let starts =
                Vec::from_iter(world.origins_of(kind).into_iter().filter_map(|origin| ways.footing(origin)));
            let Some(start) = starts.iter().max_by(|a, b| a.island_share.total_cmp(&b.island_share)) else {
                continue;
            };
            let mut islands = ways.islands();
            islands.retain(|island| {
                island.area >= LEAST_AREA && !starts.iter().any(|start| ways.leads_to(*start, island.heart))
            });
            islands.sort_by(|a, b| b.area.total_cmp(&a.area));
            let mut found = 0;
            for island in islands {
                let obstacle = self.obstacle_on_foot(build.traveller(), start.point, island.heart.point);
                let Some((obstacle, at)) = obstacle.filter(|(obstacle, _)| *obstacle != Obstacle::NoWay)
                else {
                    continue;
                };
                let [lint, what, fix] = obstacle.words();
                let cause = format!(
                    "a {name} {what} to the {:.0} m² of floor at {:.0}",
                    island.area,
                    island.heart.point - Vec3::Y * ways.ride
                );
                self.report((Severity::Note, lint), &format!("enemies.{name}"), at, cause, fix);
                found += 1;
                if found == MOST_AREAS {
                    break;
                }
            }
        }
    }
}

/// The first stretch of another's path that the walker cannot follow, as places of the feet.
fn first_out_of_reach(
    ways: &Walkways,
    start: Footing,
    walker: Traveller,
    path: &Path,
    ride: f32,
) -> Vec<Vec3> {
    let feet = Vec::from_iter(places_along(path).map(|place| place - Vec3::Y * ride));
    let is_in_reach = |feet: &Vec3| {
        let footing = ways.footing_within(*feet + Vec3::Y * ways.ride, walker.radius + STRIDE);
        footing.is_some_and(|footing| ways.leads_to(start, footing))
    };
    let last = feet.iter().rposition(is_in_reach).unwrap_or(0);
    let first = last.saturating_sub((walker.radius / STRIDE) as usize);
    let mut stretch = Vec::from_iter(
        feet[first..].iter().copied().take(((walker.radius * 3.0 + LOOK_AHEAD) / STRIDE) as usize),
    );
    stretch.rotate_left(last - first);
    stretch
}
