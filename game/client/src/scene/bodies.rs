//! Keeps one entity for each body in the frame.

use super::material::{Crunch, Finishes};
use super::models;
use crate::camera::{Rig, rotation};
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::tuning::{Gait, Look, Model};
use rookery_sim::math::Heading;
use rookery_sim::view::BodyView;
use rookery_sim::{EventKind, Id};
use std::collections::BTreeMap;

/// Radians of bank for each metre a second of sideways speed. It is only drawn: flight has no roll.
const BANK: f32 = 0.022;
const MOST_BANK: f32 = 0.7;
const BLADE_SPIN: f32 = 9.0;
const FLASH_TICKS: u64 = 3;

#[derive(Default)]
pub struct Cast {
    entities: BTreeMap<Id, Entity>,
    models: Vec<(Look, Handle<Mesh>)>,
}

pub fn sync(
    mut commands: Commands,
    live: Res<Live>,
    rig: Res<Rig>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Query<(&mut Transform, &mut Mesh3d, &mut MeshMaterial3d<Crunch>)>,
    mut cast: Local<Cast>,
) {
    let frame = &live.picture.frame;
    let mut leaving = std::mem::take(&mut cast.entities);
    cast.models.retain(|(look, _)| live.bodies.iter().any(|body| body.look == *look));
    for body in live.bodies.iter().filter(|body| Some(body.id) != rig.inside) {
        let known = cast.models.iter().position(|(look, _)| *look == body.look).unwrap_or_else(|| {
            cast.models.push((body.look.clone(), meshes.add(models::mesh(&body.look))));
            cast.models.len() - 1
        });
        let is_hit = |kind| matches!(kind, EventKind::Hit { target, .. } if target == body.id);
        let flashes = body.untouchable
            || frame.events.iter().any(|event| event.tick + FLASH_TICKS > frame.tick && is_hit(event.kind));
        let finish = MeshMaterial3d(if flashes { &finishes.flash } else { &finishes.clear }.clone());
        let (pose, model) = (pose(body, live.now()), Mesh3d(cast.models[known].1.clone()));
        let entity = leaving
            .remove(&body.id)
            .unwrap_or_else(|| commands.spawn((pose, model.clone(), finish.clone())).id());
        if let Ok((mut old_pose, mut old_model, mut old_finish)) = drawn.get_mut(entity) {
            *old_pose = pose;
            old_model.set_if_neq(model);
            old_finish.set_if_neq(finish);
        }
        cast.entities.insert(body.id, entity);
    }
    leaving.into_values().for_each(|entity| commands.entity(entity).despawn());
}

fn pose(body: &BodyView, now: f32) -> Transform {
    let heading = Heading::of(body.facing);
    let roll = match body.look.model {
        Model::Blade => now * BLADE_SPIN,
        _ if body.gait != Gait::Fly => 0.0,
        _ => (-body.velocity.dot(heading.right()) * BANK).clamp(-MOST_BANK, MOST_BANK),
    };
    Transform {
        translation: body.position,
        rotation: rotation(heading) * Quat::from_rotation_z(roll),
        scale: Vec3::splat(body.radius),
    }
}
