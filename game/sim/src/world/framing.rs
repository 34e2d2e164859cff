//! Makes view frames of a world.

use super::{State, giant, judging};
use crate::agent::Mind;
use crate::body::Body;
use crate::frame::*;
use crate::interact::{Guide, Icon, Prop};
use crate::player::Rig;
use crate::projectiles::Projectiles;
use crate::rules::Env;
use crate::{Id, Outcome, World};
use glam::Vec3;
use rookery_ai::perception::Awareness;
use rookery_ai::prefetch;
use rookery_content::declare::Colour;
use rookery_content::tuning::{Gait, Look};
use std::ops::Range;

impl World {
    pub fn state_of(&self, body: &crate::body::Body) -> &str {
        let own = self.state.minds.get(body.id).map(|mind| mind.state(self.env()));
        let loose = self.state.loose.get(body.id).map(|loose| loose.word());
        let legs = self.state.pawns.get(body.id).and_then(|ship| {
            if let Rig::Runner(it) = &ship.rig { Some(it.word(self.env().scene)) } else { None }
        });
        loose.or(own).or(legs).unwrap_or(if body.gait == Gait::Fly { "flying" } else { "on the ground" })
    }

    pub fn frame(&self) -> Frame {
        self.frame_with_at_most(usize::MAX)
    }

    /// For a viewer that cannot take every shot.
    pub fn frame_with_at_most(&self, most_shots: usize) -> Frame {
        self.frame_of(0..self.state.seats.len(), self.env(), most_shots)
    }

    /// As if this were seat 0 and the only one. It has no shots.
    pub fn frame_for(&self, seat: usize) -> Frame {
        let env = self.env();
        let is_the_invader = self.invader() == Some(self.state.seats[seat].pawn);
        let viewer = if is_the_invader { env.rules.invaders } else { env.rules.players };
        let frame = self.frame_of(seat..seat + 1, Env { viewer, ..env }, 0);
        let outcome = match frame.outcome {
            Outcome::Won if viewer != env.viewer => Outcome::Lost,
            Outcome::Lost if viewer != env.viewer => Outcome::Won,
            same => same,
        };
        Frame { outcome, ..frame }
    }

    fn frame_of(&self, seats: Range<usize>, env: Env, most_shots: usize) -> Frame {
        let state = &self.state;
        let seated = self.state.seats[seats.start].pawn;
        let bodies = state.bodies.iter().map(|(id, body)| {
            state.minds.get(Id(id.0 + 3)).inspect(|later| prefetch(*later));
            state.minds.get(Id(id.0 + 1)).inspect(|next| prefetch(&next.nodes[..]));
            let mind = state.minds.get(id);
            let ship = state.pawns.get(id);
            let paints = mind.map_or(&[][..], |mind| &env.rules.kind(mind.kind).paints);
            let loose = state.loose.get(id);
            let is_seated = id == seated;
            let is_bystander = body.is_inert() || env.rules.is_civilian(body) && !is_seated;
            let warning = mind.and_then(|mind| mind.telegraph(env)).map(|(telegraph, colour)| Warning {
                colour,
                aim: telegraph.aim,
                progress: (telegraph.elapsed / telegraph.duration.max(crate::DT)).min(1.0),
                is_locked: telegraph.is_locked,
            });
            BodyView {
                id,
                kind: body.kind.clone(),
                is_enemy: mind.is_some() && !is_seated || ship.is_some() && body.faction != env.viewer,
                fights_players: body.faction.fights(env.viewer) && !is_bystander,
                is_bystander,
                is_adrift: loose.is_some_and(|loose| !loose.is_resting),
                bulk: loose.map(|loose| Bulk {
                    half: loose.half,
                    block: loose.block,
                    is_solid: loose.is_solid(body),
                }),
                joints: match (ship, mind.filter(|_| body.height.is_some())) {
                    (Some(ship), _) => ship.joints(env.scene, body),
                    (None, Some(mind)) => mind.bearing(env.rules, body).joints(),
                    (None, None) => Vec::new(),
                },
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
                facing: match (loose, ship.filter(|ship| !matches!(ship.rig, Rig::Giant(_)))) {
                    (Some(loose), _) => loose.rotation * Vec3::NEG_Z,
                    (None, Some(ship)) => ship.motion.hull.forward(),
                    (None, None) => body.heading(),
                },
                radius: body.radius,
                height: body.height,
                health: body.health,
                max_health: body.max_health,
                armour: body.armour,
                max_armour: body.max_armour,
                support: loose.map_or(body.support, |loose| loose.rotation * Vec3::NEG_Y * loose.half.y),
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
                        .pawns
                        .get(id)
                        .into_iter()
                        .flat_map(|ship| &ship.spec.sockets)
                        .filter_map(|(name, socket)| Some((name.clone(), socket.part.clone()?))),
                ),
                untouchable: body.untouchable,
                warning,
                manner: manner(env, body, mind, seated),
            }
        });
        let blocks = self.geometry.pieces.iter().map(|piece| BlockView {
            index: piece.id,
            offset: piece.offset,
            hinge: piece.hinge(),
            is_locked: piece.door.is_some_and(|door| door.is_locked),
            soundness: state.scenery.soundness(&self.level, piece.id),
        });
        Frame {
            version: FRAME_VERSION,
            tick: state.tick,
            outcome: state.outcome,
            objectives: judging::objectives(state, env),
            blocks: blocks.collect(),
            bodies: bodies.collect(),
            shots: Shots::of(&state.projectiles, most_shots),
            props: state
                .modes
                .in_play()
                .flat_map(|mode| mode.props(state, env))
                .chain(props(state, env))
                .collect(),

            huds: seats.map(|seat| named(hud(state, env, seat, Vec::new()), state, seat)).collect(),
            events: state.events.recent.iter().copied().collect(),
        }
    }
}

/// Frames move in steps of this, since a recording stores a body again whenever it changes.
const STEP: f32 = 0.05;

fn stepped(share: f32) -> f32 {
    (share / STEP).ceil() * STEP
}

/// It shows only in the dark, and fills only with the player in sight.
fn suspicion_of(env: Env, mind: &Mind, pawn: Id) -> f32 {
    let belief = (env.rules.tuning.lighting.ambient < 1.0).then(|| mind.senses.of(pawn)).flatten();
    belief.map_or(0.0, |it| {
        if it.awareness == Awareness::Attacking { 1.0 } else { stepped(it.suspicion).min(1.0 - STEP) }
    })
}

fn manner(env: Env, body: &Body, mind: Option<&Mind>, seated: Id) -> Option<Box<Manner>> {
    let of_a_mind = mind.map(|mind| {
        let delay = || mind.tuning(env.rules).perception.alerts.delay.max(crate::DT);
        Manner {
            says: mind.saying(env.tick).cloned(),
            suspicion: suspicion_of(env, mind, seated),
            call: mind.call.as_ref().map(|call| stepped(env.since(call.began) / delay()).min(1.0)),
            beam: mind.intent.beam,
            is_shielded: false,
        }
    });
    let manner = Manner { is_shielded: body.shield_at(env.tick) > 0.0, ..of_a_mind.unwrap_or_default() };
    (manner != Manner::default()).then(|| manner.into())
}

/// Those of any fight.
fn props(state: &State, env: Env) -> impl Iterator<Item = Prop> {
    let objective = judging::objective_place(state, env)
        .map(|at| Prop::new(Icon::Objective, at, Colour([0xff, 0xd2, 0x4a])));
    let grenades = state.grenades.iter().map(move |grenade| grenade.prop(env.scene));
    grenades.chain(state.fallen.iter().map(|fallen| fallen.prop)).chain(objective)
}

impl Shots {
    pub fn of(shots: &Projectiles, most: usize) -> Self {
        fn sampled<T: Copy>(column: &[T], most: usize) -> Vec<T> {
            if column.len() <= most {
                return column.to_vec();
            }
            column.iter().copied().step_by(column.len().div_ceil(most.max(1)).max(1)).take(most).collect()
        }
        Self {
            positions: sampled(&shots.positions, most),
            velocities: sampled(&shots.velocities, most),
            radii: sampled(&shots.radii, most),
            colours: sampled(&shots.colours, most),
        }
    }
}

fn named(hud: Hud, state: &State, seat: usize) -> Hud {
    let weapon =
        state.pawns.get(hud.ship).and_then(|ship| ship.spec.weapons.get_index(hud.weapon.index.into()));
    Hud {
        bot: state.seats[seat].bot.as_ref().map(|bot| bot.name.clone()),
        weapon: WeaponView { name: weapon.map(|it| it.0.clone()).unwrap_or_default(), ..hud.weapon },
        ..hud
    }
}

/// With no names, which a bot does not need. Its threats go into the memory of `room`.
pub fn hud(state: &State, env: Env, seat: usize, mut room: Vec<Threat>) -> Hud {
    let seat = &state.seats[seat];
    let player = &env.rules.tuning.player;
    let threats = state.minds.iter().filter_map(|(id, mind)| {
        let is_latched = mind.grip.holding() == Some(seat.pawn);
        let telegraph =
            mind.telegraph(env).map(|(telegraph, _)| telegraph).filter(|it| it.target == seat.pawn);
        let timing = telegraph.map(|telegraph| (telegraph.elapsed, telegraph.duration - telegraph.elapsed));
        let (elapsed, left) = timing.or(is_latched.then_some((0.0, 0.0)))?;
        Some(Threat { id, position: state.bodies.get(id)?.position, elapsed, left, is_latched })
    });
    room.clear();
    room.extend(threats);
    let ship = state.pawns.get(seat.pawn);
    let aim = seat.input.tamed(player.flight.max_pitch).aim;
    let mut guide = Guide::default();
    for mode in state.modes.in_play() {
        mode.guide(state, env, seat.pawn, &mut guide);
    }
    let reach =
        ship.and_then(|ship| if let Rig::Giant(it) = &ship.rig { Some(it) } else { None }).map(|it| Reach {
            head: it.head,
            holds: it.hands.each_ref().map(|hand| hand.holds.is_some()),
            is_busy: it
                .hands
                .each_ref()
                .map(|hand| hand.position.distance(it.head) > env.rules.tuning.shared.invader.height * 0.7),
            thing: giant::in_reach(&state.bodies, &state.loose, env, it.head, aim.forward()),
        });
    Hud {
        ship: seat.pawn,
        bot: None,
        aim,
        dash: ship.map_or(0.0, |ship| ship.motion.dash.charge(ship.spec.dash.cooldown)),
        dodge: ship.map_or(0.0, |ship| ship.motion.dodge.charge(ship.spec.dodge.cooldown)),
        is_held: ship.is_some_and(|ship| ship.is_held),
        weapon: ship
            .filter(|ship| !ship.spec.weapons.is_empty())
            .zip(state.bodies.get(seat.pawn))
            .map(|(ship, body)| ship.guns.view(env, &ship.spec, body, |id| state.bodies.get(id)))
            .unwrap_or_default(),
        threats: room,
        scanner: ship.map_or(0.0, |ship| ship.scanner_charge(env.scene)),
        pulse: ship.and_then(|ship| ship.pulse(env.scene)),
        guide,
        stealth: (env.rules.tuning.lighting.ambient < 1.0).then(|| Stealth {
            toggled: state.lights.toggled(env.rules),
            light: state.bodies.get(seat.pawn).map_or(0.0, |body| stepped(body.light)),
            noticed: state
                .minds
                .values()
                .iter()
                .map(|mind| suspicion_of(env, mind, seat.pawn))
                .fold(0.0, f32::max),
        }),
        objective: judging::objective_place(state, env),
        placed: seat.placed,
        reach,
    }
}
