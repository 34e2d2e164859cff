//! What a designer asks to see in the world: a texture on a turntable, a map, and the sketch.

use super::covers::Covers;
use super::level::projected;
use super::material::{Finish, Finishes, Pass};
use super::soup::{Soup, glow, lit};
use crate::canvas::WorldCamera;
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::level::{Cover, Level, Sketch};
use rookery_sim::survey::HeatMap;
use rookery_sim::view::Overlay;
use rookery_space::solids;
use std::sync::Arc;

/// Right, up and back from the camera, which puts it closer than most walls can come.
const TURNTABLE_AT: Vec3 = Vec3::new(-0.2, 0.0, -0.45);
const TURNTABLE_SIZE: f32 = 0.15;
/// The share of a cell's side that its tile takes, so that the level shows between them.
const TILE: f32 = 0.7;
const SKETCH_CELLS: u32 = 64;
const CLEAR: Finish = Finish { panels: 0.0, fog: 0.0, pass: Pass::TwoSided, is_in_place: false };

#[derive(Component)]
pub struct Turntable;

/// What an exhibit was made from, and its entity.
type Shown<T> = Option<(T, Entity)>;

fn show<T: PartialEq>(
    commands: &mut Commands,
    shown: &mut Shown<T>,
    wanted: Option<T>,
    make: impl FnOnce(&T, EntityCommands),
) {
    if shown.as_ref().map(|(of, _)| of) != wanted.as_ref() {
        if let Some((_, entity)) = shown.take() {
            commands.entity(entity).despawn();
        }
        *shown = wanted.map(|wanted| {
            let entity = commands.spawn_empty().id();
            make(&wanted, commands.entity(entity));
            (wanted, entity)
        });
    }
}

#[derive(Default)]
pub struct Exhibits {
    texture: Shown<(String, f32)>,
    map: Shown<Arc<HeatMap>>,
    sketch: Shown<Arc<Level>>,
}

pub fn arrange(
    mut commands: Commands,
    (live, finishes): (Res<Live>, Res<Finishes>),
    mut covers: Covers,
    mut meshes: ResMut<Assets<Mesh>>,
    mut shown: Local<Exhibits>,
) {
    let settings = &live.picture.settings;
    let level = live.picture.stack.level();
    let texture = settings
        .editor
        .texture
        .as_ref()
        .and_then(|name| Some((name.clone(), live.tuning().textures.get(name)?.metres)));
    show(&mut commands, &mut shown.texture, texture, |(name, metres), mut entity| {
        let mut soup = Soup::default();
        let block = solids::cuboid();
        soup.solid(&block, lit(Color::WHITE));
        let mesh = soup.into_mesh_with(block.iter().flat_map(projected).map(|uv| (uv + 0.25) * *metres));
        entity.insert((
            Turntable,
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(covers.material(&Cover::Texture(name.clone()), CLEAR)),
        ));
    });
    show(&mut commands, &mut shown.map, live.picture.map.clone(), |map, mut entity| {
        entity.insert((Mesh3d(meshes.add(tiles(map))), MeshMaterial3d(finishes.clear.clone())));
    });
    let is_laid_out = settings.editor.is_on || settings.overlays.contains(&Overlay::Layout);
    show(&mut commands, &mut shown.sketch, is_laid_out.then(|| level.clone()), |level, mut entity| {
        if let Some((sketch, picture)) = level.map.sketch.as_ref().zip(level.sketch.as_ref()) {
            entity.insert((
                Mesh3d(meshes.add(draped(sketch, level))),
                MeshMaterial3d(covers.with_picture(picture, CLEAR)),
            ));
        }
    });
}

pub fn turn(
    camera: Single<&Transform, With<WorldCamera>>,
    time: Res<Time<Real>>,
    mut block: Single<&mut Transform, (With<Turntable>, Without<WorldCamera>)>,
) {
    **block = Transform {
        translation: camera.transform_point(TURNTABLE_AT),
        rotation: camera.rotation
            * Quat::from_rotation_x(0.45)
            * Quat::from_rotation_y(time.elapsed_secs() * 0.6),
        scale: Vec3::splat(TURNTABLE_SIZE),
    };
}

fn tiles(map: &HeatMap) -> Mesh {
    let mut soup = Soup::default();
    let side = map.cell * TILE;
    for (index, value) in
        map.values.iter().enumerate().filter_map(|(index, value)| Some((index, value.filter(|it| *it > 0)?)))
    {
        let corner = map.centre(index) - Vec3::new(side, 0.0, side) / 2.0;
        let paint = glow(Color::srgb_from_array(HeatMap::colour(value).into()));
        soup.card(corner, Vec3::Z * side, Vec3::X * side, paint);
        soup.card(corner, Vec3::X * side, Vec3::Z * side, paint);
    }
    soup.into_mesh()
}

/// It lies just over any terrain, and otherwise at its own height.
fn draped(sketch: &Sketch, level: &Level) -> Mesh {
    let cells = (0..SKETCH_CELLS).flat_map(|y| (0..SKETCH_CELLS).map(move |x| UVec2::new(x, y)));
    let halves = cells.flat_map(|cell| {
        [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]]
            .map(|half| half.map(|step| (cell + UVec2::from(step)).as_vec2() / SKETCH_CELLS as f32))
    });
    let mut soup = Soup::default();
    let halves = Vec::from_iter(halves);
    let place = |uv: Vec2| {
        level.grounded(sketch.at + Vec3::new(uv.x - 0.5, 0.0, uv.y - 0.5) * sketch.size) + Vec3::Y * 0.4
    };
    for half in &halves {
        soup.shaded(half.map(place), [glow(Color::srgb(0.45, 0.45, 0.5)); 3]);
    }
    soup.into_mesh_with(halves.into_iter().flatten())
}
