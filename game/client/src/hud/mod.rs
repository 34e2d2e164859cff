//! What lies over the world: gauges, the crosshair and threats, and words.

mod gauges;
mod sights;
mod words;

use crate::Phase;
use bevy::prelude::*;

const INK: Color = Color::srgb(0.93, 0.96, 1.0);
const SHADE: Color = Color::srgba(0.02, 0.03, 0.07, 0.66);
const DANGER: Color = Color::srgb(1.0, 0.3, 0.3);
const ARMED: Color = Color::srgb(1.0, 0.82, 0.3);
const MARGIN: f32 = 16.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<words::Toast>()
        .add_systems(Startup, (gauges::set_up, sights::set_up, words::set_up))
        .add_systems(
            Update,
            (
                gauges::update,
                gauges::flash_when_hit,
                sights::place_crosshair,
                sights::show_bloom,
                sights::place_lock,
                sights::place_threats,
                (words::listen, words::update).chain(),
            )
                .in_set(Phase::Draw),
        );
}

fn lettering(size: f32) -> impl Bundle {
    (TextFont { font_size: size.into(), ..default() }, TextColor(INK))
}

fn floating() -> Node {
    Node { position_type: PositionType::Absolute, ..default() }
}

fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
