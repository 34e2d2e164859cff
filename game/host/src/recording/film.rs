//! View frames as a recording stores them, and the frames between them.

use crate::hundredths::{hundredths, whole};
use glam::Vec3;
use rookery_sim::interact::Prop;
use rookery_sim::view::{BlockView, BodyView, FRAME_VERSION, Frame, Hud, Shots, Warning};
use rookery_sim::{Event, Id, Outcome, TICK_RATE, seconds};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const EVENT_TICKS: u64 = TICK_RATE as u64 / 2;

/// Numbers are whole hundredths.
#[derive(Serialize, Deserialize)]
pub struct Still {
    pub tick: u64,
    outcome: Outcome,
    objectives: Vec<String>,
    blocks: Vec<BlockView>,
    /// Its cast record, position, velocity, facing, support, health and armour.
    bodies: Vec<(usize, Triple, Triple, Triple, Triple, i32, i32)>,
    warnings: Vec<(Id, Warning)>,
    /// Position, velocity, radius and colour.
    shots: Vec<(Triple, Triple, i32, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    props: Vec<Prop>,
    huds: Vec<Hud>,
    /// Since the last still.
    events: Vec<Event>,
}

type Triple = [i32; 3];

fn packed(vector: Vec3) -> Triple {
    vector.to_array().map(hundredths)
}

fn unpacked(triple: Triple) -> Vec3 {
    triple.map(whole).into()
}

/// What seldom changes about each body is written once, as a cast record, and then named by number.
#[derive(Default)]
pub struct Casting {
    latest: BTreeMap<Id, (BodyView, usize)>,
    count: usize,
}

impl Casting {
    /// With the cast records that must come before it.
    pub fn still(&mut self, frame: Frame, since: u64) -> (Vec<BodyView>, Still) {
        self.latest.retain(|id, _| frame.body(*id).is_some());
        let warnings = frame.bodies.iter().filter_map(|body| Some((body.id, body.warning?))).collect();
        let mut new = Vec::new();
        let bodies = frame.bodies.into_iter().map(|mut body| {
            let [position, velocity, facing, support] =
                [&mut body.position, &mut body.velocity, &mut body.facing, &mut body.support]
                    .map(|vector| packed(std::mem::take(vector)));
            let [health, armour] =
                [&mut body.health, &mut body.armour].map(|it| hundredths(std::mem::take(it)));
            let id = body.id;
            body.warning = None;
            if self.latest.get(&id).is_none_or(|(cast, _)| *cast != body) {
                new.push(body.clone());
                self.latest.insert(id, (body, self.count));
                self.count += 1;
            }
            (self.latest[&id].1, position, velocity, facing, support, health, armour)
        });
        let Shots { positions, velocities, radii, colours } = &frame.shots;
        let shots = (0..positions.len()).map(|index| {
            let colour = u32::from_be_bytes(colours[index]);
            (packed(positions[index]), packed(velocities[index]), hundredths(radii[index]), colour)
        });
        let still = Still {
            tick: frame.tick,
            outcome: frame.outcome,
            objectives: frame.objectives,
            blocks: frame.blocks,
            bodies: bodies.collect(),
            warnings,
            shots: shots.collect(),
            props: frame.props,
            huds: frame.huds,
            events: frame.events.into_iter().filter(|event| event.tick > since).collect(),
        };
        (new, still)
    }
}

#[derive(Default)]
pub struct Film {
    pub(super) cast: Vec<BodyView>,
    /// In order of time.
    pub(super) stills: Vec<Still>,
}

impl Film {
    /// Whether a viewer can draw it.
    pub(super) fn can_show(&self, still: &Still) -> bool {
        let ids = still.bodies.iter().map(|body| self.cast.get(body.0).map(|cast| cast.id));
        !still.huds.is_empty() && ids.clone().all(|id| id.is_some()) && ids.is_sorted()
    }

    pub(super) fn ship_in(&self, still: &Still) -> Option<Vec3> {
        still
            .bodies
            .iter()
            .find(|body| self.cast[body.0].id == still.huds[0].ship)
            .map(|body| unpacked(body.1))
    }

    pub fn frame(&self, tick: u64) -> Frame {
        let index = self.stills.partition_point(|still| still.tick <= tick).max(1) - 1;
        let still = &self.stills[index];
        let next = self.stills.get(index + 1);
        let ticks_on = tick.saturating_sub(still.tick);
        let mut bodies = self.bodies(still);
        if let Some(next) = next {
            let later = self.bodies(next);
            let blend = ticks_on as f32 / (next.tick - still.tick) as f32;
            for body in &mut bodies {
                let Ok(twin) = later.binary_search_by_key(&body.id, |twin| twin.id) else { continue };
                body.position = body.position.lerp(later[twin].position, blend);
                body.support = body.support.lerp(later[twin].support, blend);
                body.facing = body.facing.lerp(later[twin].facing, blend).normalize_or(body.facing);
            }
        }
        let shots = &still.shots;
        let lately = self.stills[..=index].partition_point(|still| still.tick + EVENT_TICKS < tick);
        let events = self.stills[lately..].iter().take(index + 2 - lately).flat_map(|still| &still.events);
        Frame {
            version: FRAME_VERSION,
            tick,
            outcome: still.outcome,
            objectives: still.objectives.clone(),
            blocks: still.blocks.clone(),
            bodies,
            shots: Shots {
                positions: shots
                    .iter()
                    .map(|it| unpacked(it.0) + unpacked(it.1) * seconds(ticks_on))
                    .collect(),
                velocities: shots.iter().map(|it| unpacked(it.1)).collect(),
                radii: shots.iter().map(|it| whole(it.2)).collect(),
                colours: shots.iter().map(|it| it.3.to_be_bytes()).collect(),
            },
            props: still.props.clone(),
            huds: still.huds.clone(),
            events: events
                .filter(|it| (tick.saturating_sub(EVENT_TICKS)..=tick).contains(&it.tick))
                .copied()
                .collect(),
        }
    }

    fn bodies(&self, still: &Still) -> Vec<BodyView> {
        let bodies =
            still.bodies.iter().map(|&(cast, position, velocity, facing, support, health, armour)| {
                BodyView {
                    position: unpacked(position),
                    velocity: unpacked(velocity),
                    facing: unpacked(facing).normalize_or(Vec3::NEG_Z),
                    support: unpacked(support),
                    health: whole(health),
                    armour: whole(armour),
                    warning: still
                        .warnings
                        .iter()
                        .find(|(id, _)| *id == self.cast[cast].id)
                        .map(|(_, warning)| *warning),
                    ..self.cast[cast].clone()
                }
            });
        bodies.collect()
    }
}
