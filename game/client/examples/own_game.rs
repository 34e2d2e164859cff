//! Rookery's AI in a Bevy game of your own. WASD moves the player, and `rookery attach --link bevy` opens the console.
//! It uses only `bevy` and `rookery_runtime`.

use bevy::prelude::*;
use rookery_runtime::{self as rookery, Geometry, Id, Options, UPRIGHT};
use std::sync::Mutex;

/// Centres and sizes.
const BLOCKS: [[[f32; 3]; 2]; 3] = [
    [[0.0, -0.5, 0.0], [60.0, 1.0, 60.0]],
    [[-6.0, 4.0, -8.0], [4.0, 8.0, 4.0]],
    [[5.0, 0.55, -10.0], [5.0, 1.1, 0.6]],
];

#[derive(Resource)]
struct Ai(Mutex<rookery::World>);

#[derive(Component)]
struct Player(Id);

#[derive(Component)]
struct Enemy(Id);

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, set_up)
        .add_systems(Update, (walk, think).chain())
        .run();
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let mut model =
        |mesh: Mesh, colour: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(paints.add(colour)));
    let mut geometry = Geometry::new();
    for [centre, size] in BLOCKS {
        geometry.add_box(centre, size, UPRIGHT)?;
        let block = model(Cuboid::from_size(size.into()).into(), Color::srgb(0.5, 0.55, 0.6));
        commands.spawn((block, Transform::from_translation(centre.into())));
    }
    let mut world = rookery::World::new(Options::new().set_link("bevy"), &geometry)?;

    let player = world.add_target([0.0, 0.9, 8.0], 0.3, 1.8)?;
    commands.spawn((
        Player(player),
        model(Capsule3d::new(0.3, 1.2).into(), Color::WHITE),
        Transform::from_xyz(0.0, 0.9, 8.0),
    ));
    for (kind, at) in
        [("flanker", [8.0, 6.0, -16.0]), ("flanker", [-12.0, 6.0, -16.0]), ("rifleman", [4.0, 0.9, -14.0])]
    {
        let id = world.spawn(kind, at, [0.0, 0.0, 1.0])?;
        let rookery::Kind { radius, height, colour, .. } =
            world.agent(id).ok_or("it has just been spawned")?.kind;
        let body = model(Capsule3d::new(radius, height - radius * 2.0).into(), srgb(colour));
        commands.spawn((Enemy(id), body, Transform::from_translation(at.into())));
    }
    commands.insert_resource(Ai(world.into()));

    let view = Transform::from_xyz(0.0, 22.0, 32.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((
        Camera3d::default(),
        bevy::core_pipeline::tonemapping::Tonemapping::None,
        Msaa::Off,
        view,
    ));
    let sun = DirectionalLight { illuminance: 2500.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
    Ok(())
}

fn srgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut ai: ResMut<Ai>,
    player: Single<(&Player, &mut Transform)>,
) -> Result {
    let world = ai.0.get_mut().map_err(|_| "a system has panicked")?;
    let (Player(id), mut pose) = player.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS));
    if !world.is_waiting() {
        pose.translation += way.normalize_or_zero() * 6.0 * time.delta_secs();
    }
    Ok(world.move_target(*id, pose.translation.into(), pose.forward().to_array())?)
}

fn think(
    time: Res<Time>,
    mut ai: ResMut<Ai>,
    mut enemies: Query<(Entity, &Enemy, &mut Transform)>,
    mut commands: Commands,
    mut gizmos: Gizmos,
) -> Result {
    let world = ai.0.get_mut().map_err(|_| "a system has panicked")?;
    world.step(time.delta_secs())?;
    for (entity, Enemy(id), mut pose) in &mut enemies {
        match world.agent(*id) {
            Some(agent) => pose.translation = agent.position.into(),
            None => commands.entity(entity).despawn(),
        }
    }
    for event in world.events() {
        if let rookery::Event::Hit { by, damage, .. } = event {
            println!("agent {} hits for {damage}", by.0);
        }
    }
    for shot in world.shots() {
        gizmos.sphere(Vec3::from(shot.position), shot.radius, srgb(shot.colour));
    }
    for line in world.overlay_lines() {
        gizmos.line(line.from.into(), line.to.into(), srgb(line.colour));
    }
    Ok(())
}
