//! A block that turns about one edge of its foot, under its own weight.

use super::Plot;
use glam::{Vec3, vec3};
use rookery_sim::DT;
use rookery_sim::rules::Env;
use rookery_space::Hinge;
use std::f32::consts::FRAC_PI_2;

/// Its fall is tried in this many steps, to find what stops it.
const TRIAL_STEPS: u32 = 90;
/// The points that are tried lie this far inside it, clear of its neighbours and the ground.
const INSET: f32 = 0.3;
const MOST_POINTS: f32 = 24.0;

#[derive(Clone, Copy)]
pub struct Fall {
    /// In radians.
    pub angle: f32,
    pub spin: f32,
    pub rests_at: f32,
}

pub fn hinge(plot: &Plot, side: f32, angle: f32) -> Hinge {
    Hinge {
        pivot: plot.world(vec3(side * plot.half.x, -plot.half.y, 0.0)),
        turn: plot.along() * -side * angle,
    }
}

impl Fall {
    pub fn begin(env: Env, block: usize, plot: &Plot, side: f32, impulse: f32) -> Self {
        let mut others = env.geometry.clone();
        others.pieces.retain(|piece| piece.id != block);
        let spread = |half: f32| {
            let count = (half * 2.0).ceil().clamp(1.0, MOST_POINTS);
            (0..=count as u32).map(move |step| (half - INSET).max(0.0) * (step as f32 / count * 2.0 - 1.0))
        };
        let lead = side * (plot.half.x - 0.02);
        let face = Vec::from_iter(
            spread(plot.half.y)
                .flat_map(|up| spread(plot.half.z).map(move |along| plot.world(vec3(lead, up, along)))),
        );
        let angle = |step: u32| FRAC_PI_2 * step as f32 / TRIAL_STEPS as f32;
        let is_stopped = |step: &u32| {
            let [from, to] = [*step, step + 1].map(|step| hinge(plot, side, angle(step)).pose());
            face.iter().any(|point| {
                !others.is_line_clear(from.transform_point3(*point), to.transform_point3(*point))
            })
        };
        let rests_at = angle((0..TRIAL_STEPS).find(is_stopped).unwrap_or(TRIAL_STEPS));
        Self { angle: 0.0, spin: impulse / (plot.half.y * 2.0), rests_at }
    }

    /// One tick of an even box. True as it comes to rest, standing or fallen.
    pub fn step(&mut self, env: Env, plot: &Plot) -> bool {
        if self.spin == 0.0 {
            return false;
        }
        let width = plot.half.x * 2.0;
        let height = plot.half.y * 2.0;
        let (sin, cos) = libm::sincosf(self.angle);
        self.spin += 1.5 * env.rules.tuning.physics.gravity * (height * sin - width * cos)
            / (height * height + width * width)
            * DT;
        let free = self.angle + self.spin * DT;
        self.angle = free.clamp(0.0, self.rests_at);
        self.spin *= f32::from(self.angle == free);
        self.angle != free
    }

    /// Whether its falling face has come down on a ball. Close to upright it only pushes.
    pub fn crushes(&self, plot: &Plot, side: f32, centre: Vec3, radius: f32) -> bool {
        let upright = hinge(plot, side, -self.angle).pose().transform_point3(centre);
        self.angle > FRAC_PI_2 / 3.0
            && plot.side_of(upright) == side
            && plot.offset(upright).length() < radius
    }
}
