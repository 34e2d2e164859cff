//! The parts on a ship's sockets, drawn from their YAML.

use super::colour;
use super::models::{DARK_METAL, PALE_METAL};
use super::posture::Posture;
use super::soup::{Soup, glow, lit, wisp};
use bevy::prelude::*;
use rookery_content::tuning::{Player, ShipPart, Slot};

/// `flicker` is from 0 to 1.
pub fn parts(
    soup: &mut Soup,
    player: &Player,
    loadout: &[(String, String)],
    posture: &Posture,
    flicker: f32,
) {
    let fitted = loadout
        .iter()
        .filter_map(|(socket, part)| Some((player.sockets.get(socket)?, player.parts.get(part)?)));
    for (socket, part) in fitted {
        for side in [1.0, -1.0].into_iter().take(if socket.at.x == 0.0 { 1 } else { 2 }) {
            let at = socket.at * vec3(side, 1.0, -1.0);
            let outwards = side * socket.at.x.signum();
            match part.fits {
                Slot::Wing => wing(soup, part, at, outwards, posture),
                Slot::Thruster => thruster(soup, part, at, posture, flicker),
                Slot::Turret => turret(soup, part, at, posture),
            }
        }
    }
}

/// Feathers that fan out at rest, sweep back with speed, and lag behind a roll.
fn wing(soup: &mut Soup, part: &ShipPart, at: Vec3, side: f32, posture: &Posture) {
    let sweep = (-posture.thrust.value.z).clamp(-0.6, 1.8) * 0.25;
    for feather in 0..part.pieces {
        let back = feather as f32;
        let span = part.size.x * (1.0 - back * 0.2);
        let girth = vec2(part.size.z * 0.45, part.size.y);
        let turn =
            Quat::from_rotation_z(side * (posture.flex(side) * (1.0 + back * 0.4) - 0.1 + back * 0.22))
                * Quat::from_rotation_y(-side * (0.3 + sweep + back * (0.42 - sweep * 0.4)));
        soup.hinged(at, turn, |soup| {
            let tip = Vec3::X * side * span;
            soup.shard(
                tip * -0.15,
                tip * 1.1,
                0.42,
                girth,
                lit(if feather == 0 { PALE_METAL } else { colour(part.colour) }),
            );
            if feather == 0 {
                soup.shard(
                    tip * 0.92 + Vec3::Z * 0.3,
                    tip * 0.92 - Vec3::Z * 0.7,
                    0.3,
                    vec2(0.07, 0.07 + part.size.y),
                    glow(colour(part.colour)),
                );
            }
        });
    }
}

/// Nozzles that swivel against the thrust, with a flame as long as it is strong.
fn thruster(soup: &mut Soup, part: &ShipPart, at: Vec3, posture: &Posture, flicker: f32) {
    let thrust = posture.thrust.value;
    let turn = Quat::from_rotation_arc(Vec3::Z, vec3(-thrust.x * 0.7, -thrust.y * 0.7, 1.0).normalize());
    let size = part.size;
    let length = (thrust.with_z(thrust.z.min(0.0)).length() * 1.1 + 0.25) * (0.85 + flicker * 0.3);
    for nozzle in 0..part.pieces {
        let rise = Vec3::Y * (nozzle as f32 - (part.pieces - 1) as f32 / 2.0) * size.y * 1.15;
        soup.hinged(at + rise, turn, |soup| {
            let mouth = Vec3::Z * size.z * 0.5;
            soup.barrel(Vec3::ZERO, size, lit(DARK_METAL));
            soup.barrel(mouth * 0.55, size.with_z(0.12) * 1.15, lit(colour(part.colour)));
            soup.shard(
                mouth * 0.8,
                mouth + Vec3::Z * length,
                0.2,
                size.xy() * 0.42,
                wisp(colour(part.colour).lighter(0.05)),
            );
            soup.shard(mouth, mouth + Vec3::Z * (length + 0.04), 0.65, size.xy() * 0.2, wisp(Color::WHITE));
        });
    }
}

/// It tracks the lock, and its barrels slide back with each shot.
fn turret(soup: &mut Soup, part: &ShipPart, at: Vec3, posture: &Posture) {
    let size = part.size;
    let turn = Transform::IDENTITY.looking_to(posture.gaze.value, Vec3::Y).rotation;
    soup.block(at - Vec3::Y * size.y * 0.8, vec3(0.5, 1.2, 0.8) * size.x, lit(DARK_METAL));
    soup.hinged(at, turn, |soup| {
        soup.block(Vec3::ZERO, size.with_z(size.z * 0.5), lit(colour(part.colour)));
        for barrel in 0..part.pieces {
            let across = ((barrel as f32 + 0.5) / part.pieces as f32 - 0.5) * size.x * 1.1;
            let girth = size.x * 0.5 / (part.pieces as f32).sqrt();
            soup.barrel(
                vec3(across, 0.0, size.z * (posture.recoil * 0.4 - 0.6)),
                vec3(girth, girth, size.z),
                lit(DARK_METAL),
            );
        }
    });
}
