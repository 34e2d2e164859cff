//! Notices the player going through a wall, or out of the level.

use super::take::{Subject, Take};
use glam::{IVec3, Vec3};
use rookery_sim::World;
use rookery_sim::player::Rig;

const LOOK_TICKS: u64 = 6;
/// A body that has come further than this in a tick was put there.
const LONGEST_MOVE: f32 = 3.0;
/// Of the 26 ways out of a place, an indoor one has walls on this many.
const WALLED: usize = 24;
/// Off the level, a body on foot or on wheels ends up this close to the bottom of the bounds.
const BOTTOM: f32 = 2.5;

/// What counts as outside, in one level.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Without a floor under the start, the level is open air.
    has_a_floor: bool,
    is_indoors: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clip {
    Through,
    OffTheEdge,
    Outside,
    Underneath,
}

/// Follows one take.
pub struct Lookout {
    limits: Limits,
    last: Option<(Vec3, u32)>,
    is_over_the_void: bool,
    /// Where it was last within the level.
    pub exit: Vec3,
}

fn hits(world: &World, from: Vec3, way: Vec3) -> bool {
    world.geometry.ray(from, way, f32::MAX).is_some()
}

/// A block that moves may have come across the way since, or be crushing one who cannot be harmed.
fn passes_a_wall(world: &World, from: Vec3, to: Vec3) -> bool {
    let (way, length) = (to - from).normalize_and_length();
    let Some((_, id)) = world.geometry.ray_to_piece(from, way, length) else { return false };
    !world.geometry.pieces.iter().any(|piece| Some(piece.id) == id && piece.can_move())
}

impl Limits {
    pub fn of(subject: &Subject) -> Self {
        let take = subject.start(subject.seed);
        let world = &take.world;
        let is_indoors = |at: Vec3| {
            let ways = (0..27).filter_map(|way| {
                IVec3::new(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1).as_vec3().try_normalize()
            });
            ways.filter(|way| hits(world, at, *way)).count() >= WALLED
        };
        let mut places = take.foes().map(|foe| foe.position).chain([take.place()]);
        Self { has_a_floor: hits(world, take.place(), Vec3::NEG_Y), is_indoors: places.all(is_indoors) }
    }

    pub fn lookout(self, take: &Take) -> Lookout {
        Lookout { limits: self, last: None, is_over_the_void: false, exit: take.place() }
    }
}

impl Lookout {
    /// False where it may be on its way out. A ship may fly past the edge of the ground.
    pub fn is_inside(&self) -> bool {
        !self.is_over_the_void
    }

    /// After each tick.
    pub fn check(&mut self, take: &Take) -> Option<Clip> {
        let world = &take.world;
        let hull = take.player()?.hull();
        let placings = world.placings();
        let last =
            self.last.replace((hull, placings)).filter(|last| last.1 == placings).map_or(hull, |last| last.0);
        if last != hull && last.distance(hull) < LONGEST_MOVE && passes_a_wall(world, last, hull) {
            self.exit = last;
            return Some(Clip::Through);
        }
        if !world.tick().is_multiple_of(LOOK_TICKS) || !self.limits.has_a_floor {
            return None;
        }
        let is_roofed = || hits(world, hull, Vec3::Y);
        let has_a_floor = hits(world, hull, Vec3::NEG_Y);
        self.is_over_the_void = !has_a_floor && !matches!(take.rig(), Some(Rig::Ship));
        if has_a_floor {
            self.exit = if self.limits.is_indoors && !is_roofed() { self.exit } else { hull };
            return None;
        }
        match take.rig()? {
            Rig::Ship if self.limits.is_indoors => (!is_roofed()).then_some(Clip::Outside),
            Rig::Ship => is_roofed().then_some(Clip::Underneath),
            _ => (take.place().y - world.geometry.bounds.min.y < BOTTOM && take.has_footing())
                .then_some(Clip::OffTheEdge),
        }
    }
}

impl Clip {
    pub fn says(self) -> &'static str {
        match self {
            Self::Through => "The player goes through a surface here.",
            Self::OffTheEdge => {
                "The floor ends here with nothing to stop the player, who lands on the bottom of the bounds."
            }
            Self::Outside => {
                "The fight is indoors, and a gap here lets the ship out to where there is no floor or roof."
            }
            Self::Underneath => "The ground ends here, inside the bounds, and the ship can fly under it.",
        }
    }
}
