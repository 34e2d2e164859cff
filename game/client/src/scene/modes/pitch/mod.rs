//! The grass, goals, stands and crowd, all made from the pitch's tuning; and the ball.

use super::Viewer;
use crate::live::Live;
use crate::scene::effects::Layers;
use crate::scene::material::Finishes;
use crate::scene::models::DARK_METAL;
use crate::scene::soup::{Soup, glow, lit, veil, wisp};
use crate::scene::{chance, colour};
use bevy::prelude::*;
use rookery_modes::pitch::tuning::Pitch;
use rookery_sim::EventKind;
use rookery_sim::interact::{Icon, Score};

const GRASS: [Color; 2] = [Color::srgb(0.3, 0.6, 0.28), Color::srgb(0.36, 0.67, 0.32)];
const CONCRETE: Color = Color::srgb(0.5, 0.52, 0.6);
const NET_DEPTH: f32 = 1.6;
/// From the lines to the boards.
const RUN_OFF: Vec2 = Vec2::new(4.5, 3.5);
const TIERS: u32 = 8;
const SEAT: f32 = 1.1;

/// Whether it is the crowd, which jumps.
#[derive(Component)]
pub struct Stadium(bool);

/// The lines, the goal's size and the teams' colours.
type Plan = (Vec<Vec<Vec2>>, Vec2, [rookery_content::declare::Colour; 2]);

fn grass(soup: &mut Soup, pitch: &Pitch) {
    let half = vec2(pitch.length, pitch.width) / 2.0 + RUN_OFF;
    let stripes = 14;
    for stripe in 0..stripes {
        let width = half.x * 2.0 / stripes as f32;
        soup.card(
            vec3(stripe as f32 * width - half.x, 0.01, half.y),
            Vec3::X * width,
            Vec3::NEG_Z * half.y * 2.0,
            lit(GRASS[stripe % 2]),
        );
    }
    for leg in pitch.lines().iter().flat_map(|line| line.windows(2)) {
        let from = vec3(leg[0].x, 0.03, leg[0].y);
        let along = vec3(leg[1].x - leg[0].x, 0.0, leg[1].y - leg[0].y);
        let across = along.cross(Vec3::Y).normalize_or_zero() * 0.2;
        soup.card(from - across / 2.0, across, along, wisp(Color::srgb(0.92, 0.96, 0.92)));
    }
}

fn goal(soup: &mut Soup, pitch: &Pitch, way: f32) {
    let line = way * pitch.length / 2.0;
    let post = pitch.goal_width / 2.0;
    let bar = pitch.goal_height;
    let white = glow(Color::WHITE);
    soup.block(vec3(line, bar, 0.0), vec3(0.16, 0.16, post * 2.0 + 0.16), white);
    for z in [-post, post] {
        soup.block(vec3(line, bar / 2.0, z), vec3(0.16, bar, 0.16), white);
    }
    let mut cord = |at: Vec3, size: Vec3| {
        soup.block(at, size.max(Vec3::splat(0.035)), wisp(Color::srgb(0.8, 0.84, 0.9)))
    };
    let back = line + way * NET_DEPTH;
    let middle = line + way * NET_DEPTH / 2.0;
    for z in (0..=10).map(|step| post * (step as f32 / 5.0 - 1.0)) {
        cord(vec3(back, bar / 2.0, z), Vec3::Y * bar);
        cord(vec3(middle, bar, z), Vec3::X * NET_DEPTH);
    }
    for y in (1..=4).map(|step| bar * step as f32 / 4.0) {
        cord(vec3(back, y, 0.0), Vec3::Z * post * 2.0);
        for z in [-post, post] {
            cord(vec3(middle, y, z), Vec3::X * NET_DEPTH);
        }
    }
}

/// The side by the camera has only boards.
fn stands(fixed: &mut Soup, crowd: &mut Soup, pitch: &Pitch, score: &Score) {
    let half = vec2(pitch.length, pitch.width) / 2.0 + RUN_OFF;
    for (side, (length, out)) in
        [(half.x, half.y), (half.y, half.x), (half.x, half.y), (half.y, half.x)].into_iter().enumerate()
    {
        let turn = Quat::from_rotation_y(side as f32 * std::f32::consts::FRAC_PI_2);
        let boards = (length / 3.0) as u32;
        for board in 0..boards {
            let width = length * 2.0 / boards as f32;
            let tint = Color::hsl(chance(side as u64, board) * 360.0, 0.6, 0.55);
            fixed.hinged(Vec3::ZERO, turn, |soup| {
                soup.block(
                    vec3((board as f32 + 0.5) * width - length, 0.45, -out),
                    vec3(width * 0.96, 0.9, 0.2),
                    lit(tint),
                )
            });
        }
        for tier in (0..TIERS).filter(|_| side != 2) {
            let height = 1.0 + tier as f32 * 0.9;
            let depth = -out - 2.0 - tier as f32 * 1.3;
            fixed.hinged(Vec3::ZERO, turn, |soup| {
                soup.block(
                    vec3(0.0, height / 2.0, depth),
                    vec3(length * 2.0 + 2.0, height, 1.3),
                    lit(CONCRETE),
                )
            });
            for seat in 0..(length * 2.0 / SEAT) as u32 {
                let luck = chance(u64::from(tier) * 4 + side as u64, seat);
                let at = vec3(seat as f32 * SEAT - length, height, depth + 0.2);
                let shirt = [
                    colour(score.colours[0]),
                    colour(score.colours[1]),
                    Color::srgb(0.9, 0.9, 0.85),
                    DARK_METAL,
                ];
                crowd.hinged(turn * at, turn, |soup| {
                    if let Some(shirt) = shirt.get((luck * 4.8) as usize) {
                        soup.card(Vec3::ZERO, Vec3::X * 0.65, Vec3::Y * 0.7, lit(*shirt));
                        soup.card(
                            vec3(0.15, 0.7, 0.0),
                            Vec3::X * 0.36,
                            Vec3::Y * 0.36,
                            lit(Color::srgb(0.93, 0.72, 0.56).darker(luck.fract() * 0.4)),
                        );
                    }
                });
            }
        }
    }
}

pub fn build(
    mut commands: Commands,
    (live, finishes): (Res<Live>, Res<Finishes>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut parts: Query<(Entity, &Stadium, &mut Transform)>,
    mut built: Local<Option<Plan>>,
) {
    let pitch = live.tuning().section::<Pitch>();
    let score = live.hud().guide.score.as_ref();
    let cheer = live
        .echoes()
        .find(|(event, _)| event.kind == EventKind::Goal)
        .map_or(0.0, |(_, age)| (age * 9.0).sin().abs() * 0.4);
    for (.., mut pose) in parts.iter_mut().filter(|(_, part, _)| part.0) {
        pose.translation.y = cheer;
    }
    let wanted = score.map(|score| (pitch.lines(), vec2(pitch.goal_width, pitch.goal_height), score.colours));
    if *built == wanted {
        return;
    }
    *built = wanted;
    for (entity, ..) in &parts {
        commands.entity(entity).despawn();
    }
    let (Some(score), mut fixed, mut crowd) = (score, Soup::default(), Soup::default()) else { return };
    grass(&mut fixed, pitch);
    for way in [-1.0, 1.0] {
        goal(&mut fixed, pitch, way);
    }
    stands(&mut fixed, &mut crowd, pitch, score);
    for (soup, is_the_crowd) in [(fixed, false), (crowd, true)] {
        commands.spawn((
            Stadium(is_the_crowd),
            Mesh3d(meshes.add(soup.into_mesh())),
            MeshMaterial3d(finishes.clear.clone()),
        ));
    }
}

/// The ball with its shadow, and a ring under the player who is being steered.
pub fn draw(layers: &mut Layers, live: &Live, _: Viewer) {
    let Some(ball) = live.picture.frame.props.iter().find(|prop| prop.icon == Icon::Ball) else { return };
    let at = ball.position - ball.velocity * live.lag;
    let size = ball.radius * 1.4;
    layers.veil.disc(at.with_y(0.06), Vec3::Y, size * 1.2, [veil(Color::srgb(0.04, 0.08, 0.06), 0.8); 2]);
    layers.solid.hinged(
        at + Vec3::Y * (size - ball.radius),
        Quat::from_scaled_axis(vec3(at.z, 0.0, -at.x) / size / 2.0),
        |soup| {
            soup.drum(Vec3::ZERO, vec3(2.0, 1.0, 2.0) * size, glow(Color::WHITE));
            soup.barrel(Vec3::ZERO, vec3(2.0, 2.0, 1.0) * size, glow(Color::WHITE));
            soup.gem(Vec3::ZERO, size * 1.12, lit(DARK_METAL));
        },
    );
    if let Some(player) = live.ship() {
        let feet = player.position.with_y(0.08);
        let gold = glow(Color::srgb(1.0, 0.85, 0.2));
        for normal in [Vec3::Y, Vec3::NEG_Y] {
            layers.solid.hoop(feet, normal, 0.85, 0.18, gold);
        }
        layers.solid.shard(feet + Vec3::Y * 2.5, feet + Vec3::Y * 3.2, 0.9, Vec2::splat(0.3), gold);
    }
}
