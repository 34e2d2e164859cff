//! `RookeryWorld`.

use super::{Order, RookeryAgent, RookeryTarget, listed};
use crate::collision::is_scenery;
use crate::stage::Stage;
use crate::{all_of, complain, is_in_the_editor, presets, scene_of};
use godot::prelude::*;
use godot::signal::ConnectHandle;
use rookery_runtime::{Geometry, Options};
use std::cell::Cell;
use std::rc::Rc;

/// Runs Rookery's AI in this scene.
///
/// Have one in a scene. It finds the static bodies, CSG and GridMaps by itself, and the RookeryAgent and RookeryTarget nodes.
/// Each Marker3D under it is a spawn zone, and each Path3D a patrol route.
/// A node in the group `rookery_ignore` is left out, and one in `rookery_obstacle` is followed as it moves.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct RookeryWorld {
    /// YAML files of tuning, or shipped names such as `hard`. Later ones win. Saving one changes the running game.
    #[export(file = "*.yaml,*.yml")]
    pub presets: PackedStringArray,
    /// The name for `rookery attach --link NAME`. If it is empty, nothing listens.
    #[export]
    link: GString,
    /// A file for the recording, such as `user://fight.rook`. It is whole once this node leaves the tree.
    #[export]
    record_to: GString,
    /// The seed of all chance.
    #[export]
    #[init(val = 1)]
    seed: u32,
    /// If on, Rookery launches no shots, and your game makes its own from each agent's `fired`.
    #[export]
    game_fires: bool,
    /// By kind, the scene for an agent that a wave, a summons or the console brings in. Any other gets a plain capsule.
    #[export]
    pub scenes: Dictionary<GString, Option<Gd<PackedScene>>>,
    /// Pauses the scene tree while the console has paused or rewound the fight.
    #[export]
    #[init(val = true)]
    pub pauses_game: bool,

    #[export_group(name = "Navigation")]
    /// The physics layers that agents cannot see, shoot or go through.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    pub collision_mask: u32,
    /// The highest step that walkers can take.
    #[export(range = (0.0, 5.0, 0.01, suffix = "m"))]
    #[init(val = 0.4)]
    pub max_step: f32,
    /// The steepest ground that they can use, in degrees.
    #[export(range = (1.0, 60.0, 1.0))]
    #[init(val = 45.0)]
    max_slope: f32,
    /// The air round and over the scene that flyers may use.
    #[export(range = (0.0, 1000.0, 1.0, suffix = "m"))]
    #[init(val = 16.0)]
    margin: f32,
    /// Flyers find gaps about three times as wide as this. At 0, it is chosen to suit the scene.
    #[export(range = (0.0, 16.0, 0.25, suffix = "m"))]
    voxel: f32,

    #[export_group(name = "Drawing")]
    /// Draws Rookery's shots as bright balls.
    #[export]
    #[init(val = true)]
    pub draws_shots: bool,
    /// Draws these for every agent. The console's `overlay` command draws here too.
    #[export(flags = (Paths = 1, Senses = 2, Queries = 4, Navmesh = 8, Cover = 16))]
    pub overlays: u32,
    /// Plays the fight in the editor, with balls in place of the agents. It moves no node, and is not saved.
    #[var(usage_flags = [EDITOR])]
    preview: bool,

    pub orders: Vec<Order<()>>,
    /// Some collision may have come or gone.
    pub is_stale: Rc<Cell<bool>>,
    stage: Option<Stage>,
    /// It waits a frame, for CSG to be built. It stays there if it cannot start.
    frames: u64,
    connections: Vec<ConnectHandle>,
    base: Base<Node3D>,
}

impl RookeryWorld {
    pub fn options(&self) -> Result<Options, String> {
        let mut options = presets::options(&self.presets)?;
        options.set_seed(self.seed.into()).set_game_fires(self.game_fires);
        if !self.link.is_empty() && !is_in_the_editor() {
            options.set_link(&self.link.to_string());
        }
        if !self.record_to.is_empty() && !is_in_the_editor() {
            options.record_to(presets::real_path(&self.record_to));
        }
        Ok(options)
    }

    pub fn plain_geometry(&self) -> rookery_runtime::Result<Geometry> {
        let mut geometry = Geometry::new();
        let keys = [("max_step", self.max_step), ("max_slope", self.max_slope), ("margin", self.margin)];
        for (key, value) in keys.into_iter().chain((self.voxel > 0.0).then_some(("voxel", self.voxel))) {
            geometry.set(key, value)?;
        }
        Ok(geometry)
    }

    /// Before any node's `_physics_process`, and also while the tree is paused.
    /// Nothing is borrowed while signals go out, so that their handlers can call back.
    fn on_physics_frame(mut this: Gd<Self>) {
        if is_in_the_editor() && !this.bind().preview {
            return Self::stop(this);
        }
        this.bind_mut().frames += 1;
        let stage = this.bind_mut().stage.take();
        let stage = match stage {
            None if this.bind().frames == 2 => {
                Stage::start(&this).map_err(|error| complain(&this.clone().upcast(), error)).ok()
            }
            stage => stage,
        };
        let Some(mut stage) = stage else { return this.bind_mut().forget_orders() };
        let news = stage.play_a_frame(&mut this);
        this.bind_mut().stage = Some(stage);
        news.into_iter().for_each(|tell| tell());
    }

    /// A world that could not start would gather them for ever.
    fn forget_orders(&mut self) {
        if self.frames > 2 {
            self.orders.clear();
        }
    }

    fn stop(mut this: Gd<Self>) {
        this.bind_mut().frames = 0;
        let stage = this.bind_mut().stage.take();
        drop(stage);
    }
}

#[godot_api]
impl INode3D for RookeryWorld {
    fn enter_tree(&mut self) {
        let tree = self.base().get_tree();
        let this = self.to_gd();
        let is_stale = self.is_stale.clone();
        self.connections = vec![
            tree.signals().physics_frame().connect(move || Self::on_physics_frame(this.clone())),
            tree.signals()
                .node_added()
                .connect(move |node| is_stale.set(is_stale.get() || is_scenery(&node))),
        ];
    }

    fn exit_tree(&mut self) {
        self.connections.drain(..).for_each(ConnectHandle::disconnect);
        self.frames = 0;
        let stage = self.stage.take();
        let _lets_others_in = self.base_mut();
        drop(stage);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let Some(scene) = scene_of(&self.to_gd().upcast()) else { return PackedStringArray::new() };
        let no_collision = "The scene has no collision for agents to go round. Add a StaticBody3D, or turn on a CSG node's `use_collision`.";
        listed([
            presets::kinds(&self.presets).err(),
            (all_of::<Self>(scene.clone()).count() > 1).then(|| "There is another RookeryWorld in this scene. Keep one.".into()),
            all_of::<RookeryTarget>(scene.clone()).next().is_none().then(|| {
                "Agents have nobody to fight. Put a RookeryTarget under the player, unless a script adds that later.".into()
            }),
            (!all_of::<Node>(scene).any(|node| is_scenery(&node))).then(|| no_collision.into()),
        ])
    }
}

#[godot_api]
impl RookeryWorld {
    /// A wave, a summons or the console has brought in an agent, whose node is now under this one.
    #[signal]
    fn spawned(agent: Gd<RookeryAgent>);

    /// An agent or the encounter has sent a signal.
    #[signal]
    fn signalled(name: GString, at: Vector3);

    /// A grenade or a blast has burst.
    #[signal]
    fn blasted(at: Vector3, radius: f32);

    /// Makes a noise that agents take for the player's. A loudness of 1 carries to their hearing range.
    #[func]
    fn make_noise(&mut self, at: Vector3, loudness: f32) {
        self.orders.push(Box::new(move |world, ()| world.noise(at.to_array(), loudness, None)));
    }

    /// Sends a signal that trees, waves and triggers can await.
    #[func]
    fn send_signal(&mut self, name: String) {
        self.orders.push(Box::new(move |world, ()| world.signal(&name)));
    }

    /// Sets what all trees read as `game.NAME`.
    #[func]
    fn set_fact(&mut self, name: String, value: f32) {
        self.orders.push(Box::new(move |world, ()| world.set_fact(None, &name, value)));
    }

    /// Runs a console command, such as `set enemies.sniper.health 80`, and gives its answer.
    /// Before the fight has started, the command waits and the answer is empty.
    #[func]
    fn command(&mut self, line: String) -> String {
        let Some(stage) = &mut self.stage else {
            self.orders.push(Box::new(move |world, ()| world.command(&line).map(drop)));
            return String::new();
        };
        stage
            .world
            .command(&line)
            .map_err(|error| complain(&self.to_gd().upcast(), error))
            .unwrap_or_default()
    }

    /// Looks for collision again. Call it after changing a shape, a CSG node or a GridMap's cells.
    #[func]
    fn rescan(&mut self) {
        self.is_stale.set(true);
    }

    /// False until the fight has started, and while new collision is being built.
    #[func]
    fn is_ready(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| !stage.world.is_building()) && !self.is_stale.get()
    }
}
