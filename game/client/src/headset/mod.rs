//! `--vr`: the two eyes, the sign, and where the room is in the world. The poses come from
//! [`device`], or from a file.

mod bindings;
mod device;

pub use device::with_openxr;

use crate::Phase;
use crate::canvas::{PLAIN, WorldCamera};
use crate::live::{Live, Player};
use crate::scene::Signboard;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, RenderTarget, Viewport};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::render::render_resource::{BlendComponent, BlendFactor, BlendState};
use bevy_mod_xr::camera::{Fov, XrCamera, XrProjection, calculate_projection};
use bevy_mod_xr::session::XrTrackingRoot;
use rookery_front::Sheet;
use rookery_front::headset::{Script, Tracking};

/// The sign is for the eyes, and not for the window beside them.
const EYES_ONLY: usize = 1;
/// Of scripted eyes: the metres between them, and the radians that each sees out, in and up.
const EYE_GAP: f32 = 0.064;
const EYE_FIELD: [f32; 3] = [0.8, 0.72, 0.82];

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Play the invader in a headset, through OpenXR
    #[arg(long)]
    pub vr: bool,
    /// With --vr, take the poses from a file in place of a headset, and show both eyes in the window
    #[arg(long, value_name = "FILE", requires = "vr")]
    pub poses: Option<std::path::PathBuf>,
}

/// This frame's. It exists only while there is a headset or a script.
#[derive(Resource, Default)]
pub struct Tracked(pub Tracking);

/// The window shows both eyes.
#[derive(Resource)]
pub struct Scripted(Script);

pub fn install(app: &mut App, script: Option<Script>) {
    if let Some(script) = script {
        app.insert_resource(Scripted(script)).add_systems(PostStartup, open_the_eyes).add_systems(
            Update,
            (read_the_script.before(Phase::Control).after(Phase::Receive), move_the_eyes.in_set(Phase::Draw)),
        );
    } else if let Err(why) = device::install(app) {
        warn!("{why}; the desktop controls work in its place");
        let world = app.world_mut();
        return world.resource_scope(|world, mut player: Mut<Player>| {
            player.offer_the_desktop(why, world.resource::<Live>())
        });
    }
    app.init_resource::<Tracked>()
        .add_observer(dress_an_eye)
        .add_systems(Update, follow.after(Phase::Aim).before(Phase::Draw));
}

/// An eye draws straight to its display, and so has none of the window's effects.
fn dress_an_eye(added: On<Add, XrCamera>, mut cameras: Query<&mut Camera>, mut commands: Commands) {
    // The picture's alpha holds depth, and a runtime would blend by it.
    let alpha = BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::One, ..default() };
    let blend_state = Some(BlendState { alpha, ..BlendState::REPLACE });
    let opaque = CameraOutputMode::Write { blend_state, clear_color: Color::BLACK.into() };
    if let Ok(mut camera) = cameras.get_mut(added.entity) {
        camera.output_mode = opaque;
    }
    commands.entity(added.entity).insert((
        PLAIN,
        ClusterConfig::Single,
        RenderLayers::layer(0).with(EYES_ONLY),
    ));
}

fn follow(
    (mut live, mut player): (ResMut<Live>, ResMut<Player>),
    mut room: Single<&mut Transform, With<XrTrackingRoot>>,
    mut mirror: Single<&mut Transform, (With<WorldCamera>, Without<XrTrackingRoot>)>,
    mut sign: Signboard,
    mut sheet: Local<Sheet>,
) {
    player.pose_the_giant(live.stage_mut());
    if let Some(place) = &player.room(&live) {
        **room = Transform::from_matrix((*place).into());
    }
    if let Some(head) = player.head().filter(|_| live.is_chasing()) {
        mirror.translation = room.transform_point(head.position);
        mirror.rotation = room.rotation * head.rotation;
    }
    if let Some(place) = player.paint_the_sign(&mut sheet, &live) {
        sign.show(
            &sheet,
            room.mul_transform(Transform::from_matrix(place.into())),
            RenderLayers::layer(EYES_ONLY),
        );
    }
}

fn read_the_script(script: Res<Scripted>, live: Res<Live>, mut tracked: ResMut<Tracked>) {
    tracked.0 = script.0.at(live.now());
}

fn open_the_eyes(mut commands: Commands, mirror: Single<(&mut Camera, &RenderTarget), With<WorldCamera>>) {
    let (mut mirror, target) = mirror.into_inner();
    mirror.is_active = false;
    let room = commands.spawn(XrTrackingRoot).id();
    for (index, [left, right]) in (0..).zip([[EYE_FIELD[0], EYE_FIELD[1]], [EYE_FIELD[1], EYE_FIELD[0]]]) {
        let fov =
            Fov { angle_left: -left, angle_right: right, angle_down: -EYE_FIELD[2], angle_up: EYE_FIELD[2] };
        let near = XrProjection::default().near;
        let clear_color = if index == 0 { ClearColorConfig::Default } else { ClearColorConfig::None };
        commands.spawn((
            XrCamera(index),
            Camera { order: index as isize - 3, clear_color, ..default() },
            target.clone(),
            Projection::custom(XrProjection { projection_matrix: calculate_projection(near, fov), near }),
            ChildOf(room),
        ));
    }
}

fn move_the_eyes(
    player: Res<Player>,
    eyes: Query<(&XrCamera, &mut Camera, &mut Transform)>,
    window: Single<&Window>,
) {
    let Some(head) = player.head() else { return };
    let size = (window.physical_size() / uvec2(2, 1)).max(UVec2::ONE);
    for (XrCamera(index), mut camera, mut pose) in eyes {
        let aside = head.rotation * Vec3::X * EYE_GAP * (*index as f32 - 0.5);
        *pose = Transform::from_translation(head.position + aside).with_rotation(head.rotation);
        camera.viewport =
            Some(Viewport { physical_position: uvec2(size.x * index, 0), physical_size: size, ..default() });
    }
}
