//! The broadcast camera, the scoreboard and the crowd.

mod scoreboard;

use super::{ChaseView, Presenter};
use crate::sound::{Hum, Place, Wave};
use crate::{Lens, Sheet, Stage};
use glam::{Vec3, vec3};
use rookery_modes::pitch::tuning::Pitch;
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::math::Heading;

/// The camera's place, in shares of a little more than the pitch's width.
const GANTRY: Vec3 = Vec3::new(0.0, 0.33, 0.6);
const FIELD_OF_VIEW: f32 = 33.0;
const RESPONSE: f32 = 2.5;

pub struct Presentation;

fn tuning(stage: &Stage) -> &Pitch {
    stage.tuning().section()
}

fn ball(stage: &Stage) -> Option<&Prop> {
    stage.picture.frame.props.iter().find(|prop| prop.icon == Icon::Ball)
}

impl Presenter for Presentation {
    fn paint(&self, sheet: &mut Sheet, stage: &Stage, _: &Lens) {
        if let Some(score) = &stage.hud().guide.score {
            scoreboard::paint(sheet, stage, score);
        }
    }

    /// The crowd rises as the ball nears a goal.
    fn hums(&self, stage: &Stage) -> Vec<Hum> {
        let Some(ball) = ball(stage) else { return Vec::new() };
        let danger = (ball.position.x.abs() * 2.0 / tuning(stage).length).min(1.0).powi(3);
        let swell = 0.1 + danger * 0.16 + (stage.now() * 0.9).sin() * 0.02;
        let cutoff = 520.0 + danger * 600.0;
        vec![Hum {
            key: ("crowd", 0),
            wave: Wave::Noise,
            pitch: 3500.0,
            cutoff,
            gains: Place::HERE.gains * swell,
        }]
    }

    fn chase_view(&self, stage: &Stage, lead: &mut Vec3, seconds: f32) -> Option<ChaseView> {
        let ball = ball(stage)?;
        let wanted = (ball.position + ball.velocity * 0.3).with_y(0.0) * vec3(0.8, 0.0, 0.55);
        // A pause or a rewind may have put the ball anywhere.
        *lead = if stage.picture.settings.paused {
            wanted
        } else {
            lead.lerp(wanted, (RESPONSE * seconds).min(1.0))
        };
        let position = vec3(lead.x * 0.6, 0.0, lead.z * 0.5) + GANTRY * (tuning(stage).width + 30.0);
        Some(ChaseView { position, heading: Heading::of(*lead - position), field_of_view: FIELD_OF_VIEW })
    }
}
