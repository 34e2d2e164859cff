//! What every agent has, whoever drives it: a place, a side, health, armour and parts.

use crate::{Faction, Id};
use glam::{Mat3, Vec3};
use rookery_content::tuning::{Gait, Kind, Look, Role};
use rookery_space::{Geometry, Traveller, approach};
use std::sync::Arc;

#[derive(Clone)]
pub struct Body {
    pub id: Id,
    pub kind: Arc<str>,
    pub faction: Faction,
    pub look: Look,
    pub gait: Gait,
    pub position: Vec3,
    /// Where this tick's move began, so that shots are swept against a moving body.
    pub last_position: Vec3,
    pub velocity: Vec3,
    /// Where it looks, as a unit vector.
    pub facing: Vec3,
    /// From its centre to what it stands or is mounted on.
    pub support: Vec3,
    pub radius: f32,
    pub health: f32,
    pub max_health: f32,
    pub armour: f32,
    pub max_armour: f32,
    /// In the order of its kind's parts, the broken included.
    pub parts: Vec<Fitted>,
    /// Shots and saws pass through it.
    pub untouchable: bool,
    pub is_frozen: bool,
    /// It is held, thrown or lying where it fell, and nobody steers it.
    pub is_loose: bool,
    pub mass: f32,
    pub seats: u32,
    pub passengers: u32,
    /// The query point that it is making for, which its allies leave to it.
    pub claim: Option<Vec3>,
}

#[derive(Clone)]
pub struct Fitted {
    pub name: Arc<str>,
    /// Right, up and forward, in metres.
    pub offset: Vec3,
    pub radius: f32,
    pub health: f32,
    pub max_health: f32,
    pub passes: f32,
    pub role: Role,
}

/// The part of a body that comes from its tuning.
#[derive(Clone)]
pub struct Build {
    pub faction: Faction,
    pub look: Look,
    pub gait: Gait,
    pub radius: f32,
    pub health: f32,
    pub armour: f32,
    pub mass: f32,
    pub seats: u32,
    pub parts: Vec<Fitted>,
}

impl Build {
    /// A flyer with no armour, seats or parts.
    pub fn plain(faction: Faction, look: Look, radius: f32, health: f32) -> Self {
        Self {
            faction,
            look,
            gait: Gait::Fly,
            radius,
            health,
            armour: 0.0,
            mass: 1.0,
            seats: 0,
            parts: Vec::new(),
        }
    }

    pub fn of(kind: &Kind, frame: &rookery_content::tuning::Frame, faction: Faction) -> Self {
        let parts = kind.parts.iter().map(|(name, part)| {
            let fitting = part.fitting();
            Fitted {
                name: name.as_str().into(),
                offset: frame.sockets[fitting.socket] * kind.radius,
                radius: fitting.size * kind.radius,
                health: fitting.health,
                max_health: fitting.health,
                passes: fitting.passes,
                role: fitting.role,
            }
        });
        let Kind { radius, health, armour, mass, seats, .. } = *kind;
        Self {
            faction,
            look: kind.look.clone(),
            gait: frame.moves,
            radius,
            health,
            armour,
            mass,
            seats,
            parts: parts.collect(),
        }
    }
}

impl Body {
    pub fn new(id: Id, kind: &str, build: Build, position: Vec3, facing: Vec3) -> Self {
        Self {
            id,
            kind: kind.into(),
            faction: build.faction,
            look: build.look,
            gait: build.gait,
            position,
            last_position: position,
            velocity: Vec3::ZERO,
            facing,
            support: Vec3::ZERO,
            radius: build.radius,
            health: build.health,
            max_health: build.health,
            armour: build.armour,
            max_armour: build.armour,
            parts: build.parts,
            untouchable: false,
            is_frozen: false,
            is_loose: false,
            mass: build.mass,
            seats: build.seats,
            passengers: 0,
            claim: None,
        }
    }

    /// Takes an edited build, keeping the same share of health, of armour and of each part.
    pub fn rebuild(&mut self, mut build: Build) {
        for part in &mut build.parts {
            let old = self.parts.iter().find(|old| old.name == part.name);
            part.health = old.map_or(part.health, |old| old.health * (part.max_health / old.max_health));
        }
        self.health *= build.health / self.max_health;
        self.armour =
            if self.max_armour > 0.0 { self.armour * (build.armour / self.max_armour) } else { build.armour };
        self.faction = build.faction;
        self.look = build.look;
        self.gait = build.gait;
        self.parts = build.parts;
        self.radius = build.radius;
        self.max_health = build.health;
        self.max_armour = build.armour;
        self.mass = build.mass;
        self.seats = build.seats;
    }

    /// A wreck or a piece of debris.
    pub fn is_inert(&self) -> bool {
        self.faction == Faction::NOBODY
    }

    /// Neither its mind nor its pilot has any say.
    pub fn is_helpless(&self) -> bool {
        self.is_frozen || self.is_loose
    }

    pub fn can_be_moved(&self) -> bool {
        !self.is_frozen && (self.is_inert() || !matches!(self.gait, Gait::Hang | Gait::Mount))
    }

    pub fn move_to(&mut self, position: Vec3, velocity: Vec3) {
        self.last_position = self.position;
        self.position = position;
        self.velocity = velocity;
    }

    pub fn traveller(&self) -> Traveller {
        Traveller { radius: self.radius, on_foot: self.gait.is_grounded() }
    }

    /// The way its frame points. What walks or hangs stays upright, wherever it looks.
    pub fn heading(&self) -> Vec3 {
        match self.gait {
            Gait::Walk | Gait::Drive | Gait::Hang => self.facing.with_y(0.0).normalize_or(Vec3::NEG_Z),
            Gait::Fly | Gait::Mount => self.facing,
        }
    }

    /// The parts that it still has, each with its index and its offset from the centre in the world.
    pub fn whole_parts(&self) -> impl Iterator<Item = (usize, &Fitted, Vec3)> {
        let axes = if self.parts.is_empty() { Mat3::IDENTITY } else { crate::math::axes(self.heading()) };
        let whole = self.parts.iter().enumerate().filter(|(_, part)| part.health > 0.0);
        whole.map(move |(index, part)| (index, part, axes * part.offset))
    }

    /// The radius that holds it and all its parts.
    pub fn extent(&self) -> f32 {
        self.parts.iter().map(|part| part.offset.length() + part.radius).fold(self.radius, f32::max)
    }

    /// As [`Self::touched_by`], within `seconds`. A ball that is wider than a wall is thick does not reach through it.
    pub fn touched_in_the_open(
        &self,
        geometry: &Geometry,
        (from, velocity): (Vec3, Vec3),
        radius: f32,
        seconds: f32,
    ) -> Option<(f32, Option<usize>)> {
        let (time, part) = self.touched_by(from, velocity, radius).filter(|(time, _)| *time <= seconds)?;
        let offset = self
            .whole_parts()
            .find(|(index, ..)| Some(*index) == part)
            .map_or(Vec3::ZERO, |(.., offset)| offset);
        let centre = self.last_position.lerp(self.position, time / crate::DT) + offset;
        geometry.is_line_clear(from + velocity * time, centre).then_some((time, part))
    }

    /// When a ball that leaves `from` at this tick's start first touches it, and on which part.
    pub fn touched_by(&self, from: Vec3, velocity: Vec3, radius: f32) -> Option<(f32, Option<usize>)> {
        let closing = velocity - (self.position - self.last_position) / crate::DT;
        let time =
            |centre: Vec3, size: f32| approach(from - self.last_position - centre, closing, size + radius);
        let parts =
            self.whole_parts().filter_map(|(index, part, at)| Some((time(at, part.radius)?, Some(index))));
        parts.chain(time(Vec3::ZERO, self.radius).map(|time| (time, None))).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl rookery_ai::Body for Body {
    fn id(&self) -> Id {
        self.id
    }

    fn kind(&self) -> &str {
        &self.kind
    }

    fn faction(&self) -> Faction {
        self.faction
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn velocity(&self) -> Vec3 {
        self.velocity
    }

    fn facing(&self) -> Vec3 {
        self.facing
    }

    fn claim(&self) -> Option<Vec3> {
        self.claim
    }

    fn traveller(&self) -> Traveller {
        self.traveller()
    }
}
