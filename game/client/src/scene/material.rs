//! The game's one material. It is small because a software rasteriser pays for every line of it.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.add_plugins(MaterialPlugin::<Crunch>::default()).init_resource::<Finishes>();
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Crunch {
    /// How much of a panel pattern, of fog, and of a white flash.
    #[uniform(0)]
    finish: Vec4,
}

impl Material for Crunch {
    fn fragment_shader() -> ShaderRef {
        "embedded://rookery_game/scene/material.wgsl".into()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

#[derive(Resource)]
pub struct Finishes {
    pub level: Handle<Crunch>,
    /// No panels, which are fixed in the world and would swim over a block that slides. Each is
    /// paler, for a block that is closer to breaking.
    pub loose: [Handle<Crunch>; 4],
    /// No fog, so that agents and shots read at any distance.
    pub clear: Handle<Crunch>,
    pub flash: Handle<Crunch>,
}

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let mut add =
            |panels, fog, flash| world.add_asset(Crunch { finish: Vec4::new(panels, fog, flash, 0.0) });
        Self {
            level: add(1.0, 1.0, 0.0),
            loose: [0.0, 0.1, 0.22, 0.4].map(|wear| add(0.0, 1.0, wear)),
            clear: add(0.0, 0.0, 0.0),
            flash: add(0.0, 0.0, 0.8),
        }
    }
}
