//! A frame as it crosses the link. Its bodies are rows without names, and lack what only a window draws.

use glam::Vec3;
use rookery_content::tuning::{Gait, Look};
use rookery_sim::Id;
use rookery_sim::view::{BodyView, Bulk, Frame, Manner, Warning};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Blip(
    (Id, Arc<str>, String, Look, Gait),
    [bool; 5],
    [Vec3; 4],
    [f32; 5],
    (Option<f32>, Option<Bulk>, Option<Warning>, Option<Box<Manner>>),
);

impl From<BodyView> for Blip {
    fn from(it: BodyView) -> Self {
        Self(
            (it.id, it.kind, it.state, it.look, it.gait),
            [it.is_enemy, it.fights_players, it.is_bystander, it.is_adrift, it.untouchable],
            [it.position, it.velocity, it.facing, it.support],
            [it.radius, it.health, it.max_health, it.armour, it.max_armour],
            (it.height, it.bulk, it.warning, it.manner),
        )
    }
}

impl From<Blip> for BodyView {
    fn from(Blip(names, flags, vectors, numbers, extras): Blip) -> Self {
        let (id, kind, state, look, gait) = names;
        let [is_enemy, fights_players, is_bystander, is_adrift, untouchable] = flags;
        let [position, velocity, facing, support] = vectors;
        let [radius, health, max_health, armour, max_armour] = numbers;
        let (height, bulk, warning, manner) = extras;
        Self {
            id,
            kind,
            is_enemy,
            fights_players,
            is_bystander,
            is_adrift,
            bulk,
            look,
            gait,
            state,
            position,
            velocity,
            facing,
            radius,
            height,
            health,
            max_health,
            armour,
            max_armour,
            support,
            untouchable,
            warning,
            manner,
            joints: Vec::new(),
            parts: Vec::new(),
            loadout: Vec::new(),
        }
    }
}

pub fn serialize<S: Serializer>(frame: &Arc<Frame>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut rest = Frame::clone(frame);
    let blips = Vec::from_iter(rest.bodies.drain(..).map(Blip::from));
    (rest, blips).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Frame>, D::Error> {
    let (rest, blips) = <(Frame, Vec<Blip>)>::deserialize(deserializer)?;
    Ok(Frame { bodies: blips.into_iter().map(BodyView::from).collect(), ..rest }.into())
}
