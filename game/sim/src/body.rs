//! What every agent has, whoever drives it: a place, a side, health, armour and parts.

use crate::{Faction, Id};
use glam::{Mat3, Vec3};
use rookery_ai::Capsule;
use rookery_content::tuning::{Gait, Kind, Look, Model, Role};
use rookery_space::{Agility, Geometry, Traveller, approach};
use std::sync::Arc;

/// How far back along its way a shot must have had a clear line to the place that it hits.
const RUN_UP: f32 = 2.5;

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
    /// Of a capsule, standing.
    pub height: Option<f32>,
    /// Of its capsule, in its present stance.
    pub shaft: f32,
    /// From its centre up to the centre of its hull, which is the ball that walls stop.
    pub hull_lift: f32,
    pub agility: Agility,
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
    /// From 0 to 1.
    pub light: f32,
    /// The damage that it can still take, and the tick on which it ends.
    pub shield: (f32, u64),
    pub told: Told,
}

/// The facts of its own that an agent's allies ask for.
pub type Told = Vec<(rookery_content::tuning::Name, f32)>;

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
    pub height: Option<f32>,
    pub agility: Agility,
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
            height: None,
            agility: Agility::default(),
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
        let Kind { radius, height, health, armour, mass, seats, .. } = *kind;
        let walks = frame.moves == Gait::Walk;
        let is_a_person = walks && height.is_some() && kind.look.model == Model::Dart;
        Self {
            faction,
            look: Look { model: if is_a_person { Model::Person } else { kind.look.model }, ..kind.look },
            gait: frame.moves,
            radius,
            height,
            agility: if walks { kind.agility() } else { Agility::default() },
            health,
            armour,
            mass,
            seats,
            parts: parts.collect(),
        }
    }

    pub fn traveller(&self) -> Traveller {
        let Self { radius, height, agility, .. } = *self;
        Traveller { radius, on_foot: self.gait.is_grounded(), height, agility, ground: None }
    }
}

impl Body {
    pub fn new(id: Id, kind: &str, build: Build, position: Vec3, facing: Vec3) -> Self {
        let shaft = Capsule::standing(build.traveller()).shaft;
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
            height: build.height,
            shaft,
            hull_lift: 0.0,
            agility: build.agility,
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
            light: 1.0,
            shield: (0.0, 0),
            told: Told::new(),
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
        if (self.radius, self.height) != (build.radius, build.height) {
            // Its feet stay where they are.
            let shaft = Capsule::standing(build.traveller()).shaft;
            self.position.y += shaft - std::mem::replace(&mut self.shaft, shaft);
            self.hull_lift = 0.0;
        }
        self.height = build.height;
        self.agility = build.agility;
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

    pub fn shield_at(&self, tick: u64) -> f32 {
        if tick < self.shield.1 { self.shield.0 } else { 0.0 }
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

    #[inline]
    pub fn traveller(&self) -> Traveller {
        let Self { radius, height, agility, .. } = *self;
        Traveller { radius, on_foot: self.gait.is_grounded(), height, agility, ground: None }
    }

    #[inline]
    pub fn capsule(&self) -> Capsule {
        Capsule { radius: self.radius, shaft: self.shaft }
    }

    /// Where its middle is when it stands up.
    #[inline]
    pub fn station(&self) -> Vec3 {
        rookery_ai::Body::station(self)
    }

    #[inline]
    pub fn eye(&self) -> Vec3 {
        self.position + self.capsule().eye()
    }

    pub fn chest(&self) -> Vec3 {
        self.position + self.capsule().chest()
    }

    pub fn muzzle(&self) -> Vec3 {
        self.position + self.capsule().muzzle()
    }

    /// The centre of the ball that walls stop.
    pub fn hull(&self) -> Vec3 {
        self.position + Vec3::Y * self.hull_lift
    }

    /// The centres of its hull and its head, which are all that a moving block can strike.
    pub fn trunk(&self) -> [Vec3; 2] {
        [self.hull(), self.muzzle()]
    }

    pub fn put_hull_at(&mut self, hull: Vec3) {
        self.position = hull - Vec3::Y * self.hull_lift;
    }

    /// The first of its chest, head and feet that has a clear line to `from`.
    pub fn part_in_view(&self, geometry: &Geometry, from: Vec3) -> Option<Vec3> {
        self.capsule()
            .samples()
            .map(|part| self.position + part)
            .find(|part| geometry.is_line_clear(from, *part))
    }

    /// From a point to its surface.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let offset = point - self.position;
        offset.distance(self.capsule().axis_near(offset)) - self.radius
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
        self.parts
            .iter()
            .map(|part| part.offset.length() + part.radius)
            .fold(self.radius + self.shaft, f32::max)
    }

    /// As [`Self::touched_by`], within `seconds`. A ball that is wider than a wall is thick does not reach through it.
    /// `come` is how far the ball has flown straight.
    pub fn touched_in_the_open(
        &self,
        geometry: &Geometry,
        (from, velocity): (Vec3, Vec3),
        radius: f32,
        seconds: f32,
        come: f32,
    ) -> Option<(f32, Option<usize>)> {
        let (time, part) = self.touched_by(from, velocity, radius).filter(|(time, _)| *time <= seconds)?;
        let offset = self
            .whole_parts()
            .find(|(index, ..)| Some(*index) == part)
            .map_or(Vec3::ZERO, |(.., offset)| offset);
        let centre = self.last_position.lerp(self.position, time / crate::DT) + offset;
        let at = from + velocity * time;
        if self.shaft == 0.0 || part.is_some() {
            return geometry.is_line_clear(at, centre).then_some((time, part));
        }
        // Nor does a wide shot that skims a wall reach down to one who crouches behind it.
        let axis = centre + self.capsule().axis_near(at - centre);
        let skin = axis + (at - axis).clamp_length_max(self.radius);
        let is_open = geometry.is_line_clear(at, axis)
            && geometry.is_line_clear(skin - velocity.normalize_or_zero() * RUN_UP.min(come), skin);
        is_open.then_some((time, part))
    }

    /// When a ball that leaves `from` at this tick's start first touches it, and on which part.
    pub fn touched_by(&self, from: Vec3, velocity: Vec3, radius: f32) -> Option<(f32, Option<usize>)> {
        let closing = velocity - (self.position - self.last_position) / crate::DT;
        let time =
            |centre: Vec3, size: f32| approach(from - self.last_position - centre, closing, size + radius);
        let parts =
            self.whole_parts().filter_map(|(index, part, at)| Some((time(at, part.radius)?, Some(index))));
        let trunk = self.capsule().touched_by(from - self.last_position, closing, radius);
        parts.chain(trunk.map(|time| (time, None))).min_by(|a, b| a.0.total_cmp(&b.0))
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

    fn health(&self) -> f32 {
        self.health / self.max_health
    }

    fn light(&self) -> f32 {
        self.light
    }

    fn claim(&self) -> Option<Vec3> {
        self.claim
    }

    #[inline]
    fn traveller(&self) -> Traveller {
        self.traveller()
    }

    #[inline]
    fn capsule(&self) -> Capsule {
        self.capsule()
    }
}
