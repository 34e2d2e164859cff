//! Three meshes made anew each frame, for all that bends, sparks or drifts. However much of that there
//! is, it takes three draws.

use super::material::Finishes;
use super::modes::{self, Viewer};
use super::posture::Postures;
use super::soup::Soup;
use super::truck::{self, Joints, Trail};
use super::{ambience, bodies, figures, fittings, models, overlays, particles, people, ship};
use crate::camera::Viewpoint;
use crate::live::{Live, Player};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use rookery_content::tuning::Model;

#[derive(Resource)]
pub struct Meshes([Handle<Mesh>; 3]);

#[derive(Default)]
pub struct Layers {
    pub solid: Soup,
    /// Smoke and shadows, which are seen through.
    pub veil: Soup,
    /// What the scanner shows through walls.
    pub x_ray: Soup,
}

pub fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, finishes: Res<Finishes>) {
    let handles = [&finishes.in_place, &finishes.veil, &finishes.x_ray].map(|finish| {
        let mesh = meshes.add(Soup::default().into_mesh());
        commands.spawn((Mesh3d(mesh.clone()), MeshMaterial3d(finish.clone()), NoFrustumCulling));
        mesh
    });
    commands.insert_resource(Meshes(handles));
}

pub fn draw(
    (live, player, postures): (Res<Live>, Res<Player>, Res<Postures>),
    viewpoint: Viewpoint,
    handles: Res<Meshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut trail: Local<Trail>,
) {
    let mut layers = Layers::default();
    let lens = viewpoint.lens();
    let now = postures.clock;
    let eye = lens.position;
    for body in live.bodies.iter().filter(|body| body.look.model == Model::Giant) {
        figures::giant(&mut layers.solid, body, postures.of[&body.id].walked, Some(body.id) == lens.inside);
    }
    if let Some(body) = live
        .ship()
        .filter(|ship| Some(ship.id) == lens.inside && models::is_posed(ship) && ship.bearing().gun > 0.0)
    {
        layers
            .solid
            .hinged(eye, lens.rotation, |soup| people::rifle_in_hand(soup, body, &postures.of[&body.id]));
    }
    let just_hit = bodies::just_hit(&live);
    for body in live.bodies.iter().filter(|body| Some(body.id) != lens.inside) {
        let posture = &postures.of[&body.id];
        if let Some(warning) = &body.warning {
            particles::warn(&mut layers.solid, body, warning, eye);
        }
        if !posture.is_jointed {
            continue;
        }
        let on_show =
            player.showroom().filter(|_| body.id == live.hud().ship && !live.is_on_foot()).map(|swaps| {
                let sockets = live.player().fitted(swaps).sockets.into_iter();
                Vec::from_iter(sockets.filter_map(|(name, socket)| Some((name, socket.part?))))
            });
        layers.solid.placed(posture.pose.compute_affine(), |soup| {
            let now = now + body.id.0 as f32;
            match models::is_posed(body) {
                true => people::draw(soup, body, posture, now, just_hit.contains(&body.id)),
                false => models::joints(soup, &body.look, posture, now),
            }
            ship::parts(
                soup,
                live.player(),
                on_show.as_ref().unwrap_or(&body.loadout),
                posture,
                live.comfort.flicker(now * 13.0),
            );
        });
        fittings::draw(&mut layers.solid, body, posture);
        ambience::around(&mut layers, &live, body, eye);
    }
    draw_truck(&mut layers, &live, &mut trail, eye);
    super::doings::draw(&mut layers, &live, eye);
    for draw in modes::ALL {
        draw(&mut layers, &live, Viewer { now, eye });
    }
    ambience::dust(&mut layers.solid, &live, eye);
    for (event, age) in live.echoes() {
        particles::burst(&mut layers, &live, event, age, eye);
    }
    overlays::points(&mut layers.solid, &live, eye);
    for (handle, soup) in handles.0.iter().zip([layers.solid, layers.veil, layers.x_ray]) {
        meshes.insert(handle, soup.into_mesh()).ok();
    }
}

/// The truck, and what it leaves behind.
fn draw_truck(layers: &mut Layers, live: &Live, trail: &mut Trail, eye: Vec3) {
    let Some(body) = live.ship().filter(|_| live.is_driving()) else { return };
    let Some(joints) = Joints::of(body) else { return };
    let spec = &live.player().truck;
    trail.follow(body, &joints, spec, live.now());
    trail.draw(layers, live.now(), eye);
    truck::draw(&mut layers.solid, body, &joints, spec, trail.rolled);
}
