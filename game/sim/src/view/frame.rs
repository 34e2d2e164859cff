//! One tick as any viewer needs it. With the level, a frame is all that there is to draw.

use crate::director::outcome;
use crate::interact::{Guide, Prop};
use crate::math::Heading;
use crate::rules::Env;
use crate::ship::{Pulse, Rig, giant};
use crate::world::State;
use crate::{Event, Id, Outcome, World, mode};
use glam::{Vec3, Vec4};
use rookery_content::tuning::{Gait, Look, Role};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const FRAME_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub version: u32,
    pub tick: u64,
    pub outcome: Outcome,
    /// What is left to do, or why the fight ended.
    pub objectives: Vec<String>,
    /// The level's blocks that can slide or break, less the broken.
    pub blocks: Vec<BlockView>,
    /// In the order of their ids.
    pub bodies: Vec<BodyView>,
    pub shots: Shots,
    pub props: Vec<Prop>,
    /// One for each seat.
    pub huds: Vec<Hud>,
    /// The last half second's, in the order of their numbers.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyView {
    pub id: Id,
    pub kind: Arc<str>,
    /// It is an agent, and no ship of seat 0's side.
    pub is_enemy: bool,
    /// It fights seat 0's side.
    pub fights_players: bool,
    /// A civilian, a wreck or debris.
    #[serde(default)]
    pub is_bystander: bool,
    /// It is held or in the air, and tumbles.
    #[serde(default)]
    pub is_adrift: bool,
    /// Points that its model is drawn through: each from its centre, with a value of the model's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<Vec4>,
    pub look: Look,
    pub gait: Gait,
    pub state: String,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The way its hull points.
    pub facing: Vec3,
    pub radius: f32,
    pub health: f32,
    pub max_health: f32,
    pub armour: f32,
    pub max_armour: f32,
    /// From its centre to what it stands or is mounted on.
    pub support: Vec3,
    /// Those that it still has.
    pub parts: Vec<PartView>,
    /// A ship's parts, by socket.
    #[serde(default)]
    pub loadout: Vec<(String, String)>,
    pub untouchable: bool,
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartView {
    pub role: Role,
    /// Right, up and forward of the hull, in metres.
    pub offset: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockView {
    /// In the level's geometry.
    pub index: usize,
    pub offset: Vec3,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hinge: Option<rookery_space::Hinge>,
    /// From 1 when whole to 0.
    pub soundness: f32,
}

/// A telegraphed attack, as everyone sees it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    /// Only for an attack that locks its aim.
    pub aim: Option<Vec3>,
    /// From 0 to 1.
    pub progress: f32,
    pub is_locked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shots {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub radii: Vec<f32>,
    /// Red, green, blue and a spare byte.
    pub colours: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponView {
    pub index: u8,
    /// How many the ship has.
    #[serde(default)]
    pub count: u8,
    pub name: String,
    pub range: f32,
    /// From 0 when just fired to 1 when ready.
    pub charge: f32,
    /// It will not fire until there is a lock.
    pub wants_lock: bool,
    /// In degrees, bloom included.
    pub spread: f32,
    /// How far recoil has the barrel off the aim.
    pub kick: Heading,
    pub lock: Option<LockView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LockView {
    pub target: Id,
    /// From 0, to 1 when locked.
    pub progress: f32,
    /// Where to aim so that a shot meets it.
    pub lead: Vec3,
}

/// What one seat is told. Bots read the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hud {
    /// Not among the bodies once it is destroyed.
    pub ship: Id,
    pub bot: Option<String>,
    pub aim: Heading,
    /// From 0 when just used to 1 when ready.
    pub dash: f32,
    pub dodge: f32,
    /// Something is latched on, so dash and dodge are off.
    pub is_held: bool,
    pub weapon: WeaponView,
    pub threats: Vec<Threat>,
    /// From 0 when just used to 1 when ready.
    #[serde(default)]
    pub scanner: f32,
    #[serde(default)]
    pub pulse: Option<Pulse>,
    #[serde(default)]
    pub guide: Guide,
    /// When the count changes, the body has been put somewhere new, facing this yaw.
    #[serde(default)]
    pub placed: (u32, f32),
    /// Only for the invader.
    #[serde(default)]
    pub reach: Option<Reach>,
}

/// A giant's hands, left first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub head: Vec3,
    pub holds: [bool; 2],
    /// It is away from the body.
    pub is_busy: [bool; 2],
    /// What a reach would pick up.
    pub thing: Option<Id>,
}

/// An enemy that is telegraphing an attack on this ship, or is latched on to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub id: Id,
    pub position: Vec3,
    pub elapsed: f32,
    pub left: f32,
    pub is_latched: bool,
}

impl Frame {
    pub fn body(&self, id: Id) -> Option<&BodyView> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &self.bodies[index])
    }

    /// Seat 0's ship.
    pub fn player(&self) -> Option<&BodyView> {
        self.body(self.huds.first()?.ship)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &BodyView> {
        self.bodies.iter().filter(|body| body.is_enemy)
    }
}

impl World {
    pub(super) fn state_of(&self, body: &crate::body::Body) -> &str {
        let own = self.state.minds.get(body.id).map(|mind| mind.state(self.env()));
        let loose = self.state.loose.get(body.id).map(|loose| loose.word());
        let legs =
            self.state.ships.get(body.id).and_then(|ship| {
                if let Rig::Runner(it) = &ship.rig { Some(it.word(self.env())) } else { None }
            });
        loose.or(own).or(legs).unwrap_or(if body.gait == Gait::Fly { "flying" } else { "on the ground" })
    }

    pub fn frame(&self) -> Frame {
        self.frame_with_at_most(usize::MAX)
    }

    /// For a viewer that cannot take every shot.
    pub fn frame_with_at_most(&self, most_shots: usize) -> Frame {
        let (state, env) = (&self.state, self.env());
        let bodies = state.bodies.iter().map(|(id, body)| {
            let (mind, ship) = (state.minds.get(id), state.ships.get(id));
            let paints = mind.map_or(&[][..], |mind| &env.rules.kind(mind.kind).paints);
            let is_seated = id == self.player();
            let is_bystander = body.is_inert() || env.rules.is_civilian(body) && !is_seated;
            let warning = mind.and_then(|mind| mind.telegraph(env)).map(|telegraph| Warning {
                aim: telegraph.aim,
                progress: (telegraph.elapsed / telegraph.duration.max(crate::DT)).min(1.0),
                is_locked: telegraph.is_locked,
            });
            BodyView {
                id,
                kind: body.kind.clone(),
                is_enemy: mind.is_some() && !is_seated || ship.is_some_and(|ship| !ship.is_ours),
                fights_players: body.faction.fights(env.rules.our_side) && !is_bystander,
                is_bystander,
                is_adrift: body.is_loose && state.loose.get(id).is_some_and(|loose| !loose.is_resting),
                joints: ship.map(|ship| ship.joints(env, body)).unwrap_or_default(),
                look: Look {
                    colour: paints
                        .get(id.0 as usize % paints.len().max(1))
                        .copied()
                        .unwrap_or(body.look.colour),
                    ..body.look
                },
                gait: body.gait,
                state: self.state_of(body).to_owned(),
                position: body.position,
                velocity: body.velocity,
                facing: ship
                    .filter(|ship| !matches!(ship.rig, Rig::Giant(_)))
                    .map_or(body.heading(), |ship| ship.motion.hull.forward()),
                radius: body.radius,
                health: body.health,
                max_health: body.max_health,
                armour: body.armour,
                max_armour: body.max_armour,
                support: body.support,
                parts: body
                    .whole_parts()
                    .map(|(_, part, _)| PartView {
                        role: part.role,
                        offset: part.offset,
                        radius: part.radius,
                    })
                    .collect(),
                loadout: Vec::from_iter(
                    state
                        .ships
                        .get(id)
                        .into_iter()
                        .flat_map(|ship| &ship.spec.sockets)
                        .filter_map(|(name, socket)| Some((name.clone(), socket.part.clone()?))),
                ),
                untouchable: body.untouchable,
                warning,
            }
        });
        let (shots, stride) = (&state.projectiles, state.projectiles.count().div_ceil(most_shots).max(1));
        let blocks = self.geometry.pieces.iter().map(|piece| BlockView {
            index: piece.id,
            offset: piece.offset,
            hinge: piece.hinge(),
            soundness: state.scenery.soundness(&self.level, piece.id),
        });
        Frame {
            version: FRAME_VERSION,
            tick: state.tick,
            outcome: state.outcome,
            objectives: outcome::objectives(state, env),
            blocks: blocks.collect(),
            bodies: bodies.collect(),
            shots: Shots {
                positions: sampled(&shots.positions, stride),
                velocities: sampled(&shots.velocities, stride),
                radii: sampled(&shots.radii, stride),
                colours: sampled(&shots.colours, stride),
            },
            props: mode::in_play(state).flat_map(|mode| mode.props(state, env)).collect(),
            huds: (0..state.seats.len())
                .map(|seat| named(hud(state, env, seat, Vec::new()), state, seat))
                .collect(),
            events: state.events.recent.iter().copied().collect(),
        }
    }
}

fn sampled<T: Copy>(column: &[T], stride: usize) -> Vec<T> {
    column.iter().copied().step_by(stride).collect()
}

fn named(hud: Hud, state: &State, seat: usize) -> Hud {
    let weapon =
        state.ships.get(hud.ship).and_then(|ship| ship.spec.weapons.get_index(hud.weapon.index.into()));
    Hud {
        bot: state.seats[seat].bot.as_ref().map(|bot| bot.name.clone()),
        weapon: WeaponView { name: weapon.map(|it| it.0.clone()).unwrap_or_default(), ..hud.weapon },
        ..hud
    }
}

/// With no names, which a bot does not need. Its threats go into the memory of `room`.
pub(crate) fn hud(state: &State, env: Env, seat: usize, mut room: Vec<Threat>) -> Hud {
    let (seat, player) = (&state.seats[seat], &env.rules.tuning.player);
    let threats = state.minds.iter().filter_map(|(id, mind)| {
        let is_latched = mind.grip.holding() == Some(seat.ship);
        let telegraph = mind.telegraph(env).filter(|telegraph| telegraph.target == seat.ship);
        let timing = telegraph.map(|telegraph| (telegraph.elapsed, telegraph.duration - telegraph.elapsed));
        let (elapsed, left) = timing.or(is_latched.then_some((0.0, 0.0)))?;
        Some(Threat { id, position: state.bodies.get(id)?.position, elapsed, left, is_latched })
    });
    room.clear();
    room.extend(threats);
    let ship = state.ships.get(seat.ship);
    let (aim, mut guide) = (seat.input.tamed(player.flight.max_pitch).aim, Guide::default());
    mode::in_play(state).for_each(|mode| mode.guide(state, env, seat.ship, &mut guide));
    let reach =
        ship.and_then(|ship| if let Rig::Giant(it) = &ship.rig { Some(it) } else { None }).map(|it| Reach {
            head: it.head,
            holds: it.hands.each_ref().map(|hand| hand.holds.is_some()),
            is_busy: it
                .hands
                .each_ref()
                .map(|hand| hand.position.distance(it.head) > env.rules.tuning.city.invader.height * 0.7),
            thing: giant::in_reach(state, env, it.head, aim.forward()),
        });
    Hud {
        ship: seat.ship,
        bot: None,
        aim,
        dash: ship.map_or(0.0, |ship| ship.motion.dash.charge(ship.spec.dash.cooldown)),
        dodge: ship.map_or(0.0, |ship| ship.motion.dodge.charge(ship.spec.dodge.cooldown)),
        is_held: ship.is_some_and(|ship| ship.is_held),
        weapon: ship
            .filter(|ship| !ship.spec.weapons.is_empty())
            .zip(state.bodies.get(seat.ship))
            .map(|(ship, body)| ship.guns.view(env, &ship.spec, body, |id| state.bodies.get(id)))
            .unwrap_or_default(),
        threats: room,
        scanner: ship.map_or(0.0, |ship| ship.scanner_charge(env)),
        pulse: ship.and_then(|ship| ship.pulse(env)),
        guide,
        placed: seat.placed,
        reach,
    }
}
