//! Keeps an entity for the rigid core of each body in the frame, and one for its shape on the scanner.

use super::material::{Crunch, Finishes};
use super::models;
use super::posture::{Posture, Postures};
use crate::camera::Viewpoint;
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::tuning::Look;
use rookery_sim::{EventKind, Id};
use std::collections::{BTreeMap, BTreeSet};

const FLASH_SECONDS: f32 = 0.05;

#[derive(Default)]
pub struct Cast {
    /// By the body, and whether it is the scanner's.
    entities: BTreeMap<(Id, bool), Entity>,
    /// The core alone, and the whole at rest.
    models: Vec<(Look, [Handle<Mesh>; 2])>,
}

/// Those that flash.
pub fn just_hit(live: &Live) -> BTreeSet<Id> {
    BTreeSet::from_iter(live.echoes().filter_map(|(event, age)| match event.kind {
        EventKind::Hit { target, .. } if age < live.comfort.flash(FLASH_SECONDS) => Some(target),
        _ => None,
    }))
}

pub fn sync(
    mut commands: Commands,
    (live, postures, finishes): (Res<Live>, Res<Postures>, Res<Finishes>),
    viewpoint: Viewpoint,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Query<(&mut Transform, &mut Mesh3d, &mut MeshMaterial3d<Crunch>), Without<Camera>>,
    mut cast: Local<Cast>,
) {
    let mut leaving = std::mem::take(&mut cast.entities);
    let lens = viewpoint.lens();
    let just_hit = just_hit(&live);
    cast.models.retain(|(look, _)| live.bodies.iter().any(|body| body.look == *look));
    for body in
        live.bodies.iter().filter(|body| Some(body.id) != lens.inside && !super::rubble::is_a_box(body))
    {
        let known = cast.models.iter().position(|(look, _)| *look == body.look).unwrap_or_else(|| {
            cast.models.push((
                body.look.clone(),
                [false, true].map(|is_whole| meshes.add(models::mesh(&body.look, is_whole))),
            ));
            cast.models.len() - 1
        });
        let plain = if just_hit.contains(&body.id) { &finishes.flash } else { &finishes.clear };
        let is_x_rayed = body.is_enemy
            && !body.is_bystander
            && live.is_revealed(body.position)
            && !live.geometry.is_line_clear(lens.position, body.position);
        let Posture { pose, is_jointed, .. } = postures.of[&body.id];
        let has_a_core = !(models::is_posed(body) && is_jointed);
        for is_x_ray in has_a_core.then_some(false).into_iter().chain(is_x_rayed.then_some(true)) {
            let model = Mesh3d(cast.models[known].1[usize::from(is_x_ray || !is_jointed)].clone());

            let finish = MeshMaterial3d(if is_x_ray { &finishes.x_ray } else { plain }.clone());
            let entity = leaving
                .remove(&(body.id, is_x_ray))
                .unwrap_or_else(|| commands.spawn((pose, model.clone(), finish.clone())).id());
            if let Ok((mut old_pose, mut old_model, mut old_finish)) = drawn.get_mut(entity) {
                *old_pose = pose;
                old_model.set_if_neq(model);
                old_finish.set_if_neq(finish);
            }
            cast.entities.insert((body.id, is_x_ray), entity);
        }
    }
    for entity in leaving.into_values() {
        commands.entity(entity).despawn();
    }
}
