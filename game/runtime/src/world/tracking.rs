//! Follows the agents from tick to tick, for a game that steps at a rate of its own.

use crate::{Agent, Event, Id, Kind};
use glam::Vec3;
use rookery_sim::agent::Mind;
use rookery_sim::body::Body;
use rookery_sim::notes::What;
use rookery_sim::outside::Report;
use rookery_sim::{EventKind, World};

/// The game's physics may leave an agent this far off with no effect.
const TOLERANCE: f32 = 0.15;
/// Two floors disagree by less than this, and two storeys by more.
const FLOOR_TOLERANCE: f32 = 1.5;

#[derive(Default)]
pub(super) struct Tracker {
    pub agents: Vec<Agent>,
    /// One for each of those.
    tracks: Vec<Track>,
    pub events: Vec<Event>,
}

#[derive(Default)]
struct Track {
    /// At the last two ticks.
    places: [Vec3; 2],
    facings: [Vec3; 2],
    /// From its place down to its feet.
    legs: f32,
    drift: Vec3,
    /// The game's actions that it waits for, each with the tick on which it began.
    actions: Vec<(String, u64)>,
}

impl Track {
    fn follow(&mut self, agent: &mut Agent, world: &World, mind: &Mind, body: &Body) {
        let env = world.env();
        self.places = [self.places[1], body.station()];
        self.facings = [self.facings[1], body.facing];
        agent.kind.radius = body.radius;
        agent.kind.height = body.height.unwrap_or(0.0).max(body.radius * 2.0);
        agent.kind.walks = body.gait.is_grounded();
        agent.kind.colour = body.look.colour.0;
        self.legs = if agent.kind.walks {
            body.traveller().ride(world.space.ground)
        } else {
            agent.kind.height / 2.0
        };
        agent.velocity = body.velocity.into();
        agent.crouches = mind.intent.crouch;
        mind.state(env).clone_into(&mut agent.state);
        agent.health = body.health / body.max_health;
        agent.warning = mind
            .telegraph(env)
            .map_or(0.0, |(it, _)| (it.elapsed / it.duration.max(rookery_sim::DT)).min(1.0));
    }

    fn show(&self, agent: &mut Agent, share: f32) {
        let position = self.places[0].lerp(self.places[1], share);
        agent.position = position.into();
        agent.feet = (position - Vec3::Y * self.legs).into();
        agent.facing = self.facings[0].lerp(self.facings[1], share).normalize_or(self.facings[1]).into();
    }

    fn compare_actions(&mut self, agent: Id, mind: &Mind, events: &mut Vec<Event>) {
        let requests = &mind.intent.requests;
        let is_stopped = |(action, began): &mut (String, u64)| {
            !requests.iter().any(|it| it.errand.action == *action && it.began == *began)
        };
        events.extend(
            self.actions.extract_if(.., is_stopped).map(|(action, _)| Event::ActionStopped { agent, action }),
        );
        for request in requests {
            let action = &request.errand.action;
            if self.actions.iter().all(|(known, _)| known != action) {
                self.actions.push((action.clone(), request.began));
                let values = request.errand.values.clone();
                events.push(Event::ActionBegan {
                    agent,
                    action: action.clone(),
                    at: request.place.into(),
                    values,
                });
            }
        }
    }
}

impl Tracker {
    fn index(&self, id: Id) -> Option<usize> {
        self.agents.binary_search_by_key(&id, |agent| agent.id).ok()
    }

    pub fn agent(&self, id: Id) -> Option<&Agent> {
        self.index(id).map(|index| &self.agents[index])
    }

    pub fn add(&mut self, world: &World, id: rookery_sim::Id) -> Option<Id> {
        let mind = world.state.minds.get(id)?;
        let body = world.state.bodies.get(id)?;
        let mut agent = Agent {
            id: Id(id.0),
            kind: Kind::of(&body.kind, &world.rules.breeds[mind.kind].build),
            position: [0.0; 3],
            feet: [0.0; 3],
            velocity: [0.0; 3],
            facing: [0.0; 3],
            crouches: false,
            state: String::new(),
            health: 1.0,
            warning: 0.0,
        };
        let mut track = Track { places: [body.station(); 2], facings: [body.facing; 2], ..Track::default() };
        track.follow(&mut agent, world, mind, body);
        track.show(&mut agent, 1.0);
        let index = self.agents.partition_point(|other| other.id < agent.id);
        self.agents.insert(index, agent);
        self.tracks.insert(index, track);
        Some(Id(id.0))
    }

    pub fn forget(&mut self, id: Id) {
        if let Some(index) = self.index(id) {
            self.agents.remove(index);
            self.tracks.remove(index);
        }
    }

    /// After each new tick.
    pub fn observe(&mut self, world: &World) {
        for id in world.enemies() {
            if self.index(Id(id.0)).is_none() {
                let added = self.add(world, id);
                self.events.extend(added.map(Event::Spawned));
            }
        }
        self.tell_of_the_tick(world);
        let mut gone = Vec::new();
        for (agent, track) in self.agents.iter_mut().zip(&mut self.tracks) {
            let id = agent.id.inner();
            let Some((mind, body)) = world.state.minds.get(id).zip(world.state.bodies.get(id)) else {
                gone.push(agent.id);
                continue;
            };
            track.follow(agent, world, mind, body);
            track.compare_actions(agent.id, mind, &mut self.events);
        }
        for id in gone {
            let has_died =
                world.notes().iter().any(|it| it.agent == id.inner() && matches!(it.what, What::Died { .. }));
            self.events.push(if has_died { Event::Died(id) } else { Event::Removed(id) });
            self.forget(id);
        }
    }

    fn tell_of_the_tick(&mut self, world: &World) {
        let state = &world.state;
        for shot in &state.projectiles.of_agents.0 {
            let kind =
                self.agent(Id(shot.by.0)).and_then(|agent| world.rules.tuning.enemies.get(&agent.kind.name));
            let weapon = kind.and_then(|kind| kind.guns().find(|gun| gun.0 == shot.gun)).map(|gun| gun.1);
            self.events.push(Event::Fired {
                agent: Id(shot.by.0),
                weapon: weapon.unwrap_or_default().into(),
                from: shot.from.into(),
                velocity: shot.velocity.into(),
                damage: shot.damage,
            });
        }
        self.events.extend(world.events().iter().filter_map(|event| match event.kind {
            EventKind::Blast { radius } => Some(Event::Blast { at: event.position.into(), radius }),
            EventKind::Say(id) => Some(Event::Said {
                agent: Id(id.0),
                line: state.minds.get(id)?.saying(state.tick)?.to_string(),
            }),
            _ => None,
        }));
        self.events.extend(world.notes().iter().filter_map(|note| match note.what {
            What::Hit { by, damage, .. } => {
                Some(Event::Hit { victim: Id(note.agent.0), by: Id(by.0), damage })
            }
            _ => None,
        }));
        self.events.extend(state.signals.on_their_way.iter().map(|sending| {
            let signal = &sending.signal;
            Event::Signal {
                name: signal.text.to_string(),
                from: signal.from.map(|id| Id(id.0)),
                at: signal.place.into(),
            }
        }));
    }

    /// Puts each this share of the way from its last tick but one to its last.
    pub fn show(&mut self, share: f32) {
        for (agent, track) in self.agents.iter_mut().zip(&self.tracks) {
            track.show(agent, share);
        }
    }

    pub fn note_drift(&mut self, id: Id, position: Vec3) -> Option<()> {
        let index = self.index(id)?;
        let agent = &self.agents[index];
        let drift = position - Vec3::from(agent.position);
        let is_on_its_floor = agent.kind.walks && drift.y.abs() < FLOOR_TOLERANCE;
        self.tracks[index].drift = if is_on_its_floor { drift.with_y(0.0) } else { drift };
        Some(())
    }

    pub fn take_drifts(&mut self, world: &World) -> Vec<Report> {
        let drifts = self.agents.iter().zip(&mut self.tracks).filter_map(|(agent, track)| {
            let drift = Some(std::mem::take(&mut track.drift)).filter(|drift| drift.length() > TOLERANCE)?;
            let from = world.position_of(agent.id.inner())?;
            track.places[1] += drift;
            Some(Report::Drift { id: agent.id.inner(), from, to: from + drift })
        });
        drifts.collect()
    }

    /// `None` if the agent is not waiting for it.
    pub fn finish(&mut self, id: Id, action: &str) -> Option<()> {
        let index = self.index(id)?;
        self.tracks[index].actions.extract_if(.., |(known, _)| known == action).next().map(drop)
    }
}
