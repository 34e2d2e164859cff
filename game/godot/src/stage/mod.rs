//! A running world, and the nodes that it is tied to.

mod cast;
mod drawing;
mod news;
mod puppet;

use crate::collision::Scenery;
use crate::nodes::RookeryWorld;
use crate::{complain, is_in_the_editor};
use cast::Cast;
use drawing::Drawing;
use godot::prelude::*;
use rookery_runtime::{Geometry, Result, World};

/// A scene that keeps changing is scanned no more often than this.
const SCAN_PERIOD: f32 = 0.25;

/// Work that may run scripts, for when nothing is borrowed.
pub type News = Vec<Box<dyn FnOnce()>>;

pub struct Stage {
    pub world: World,
    scenery: Scenery,
    geometry: Geometry,
    since_the_scan: f32,
    cast: Cast,
    drawing: Drawing,
    /// The tree, if this has paused it.
    paused: Option<Gd<SceneTree>>,
}

impl Stage {
    pub fn start(node: &Gd<RookeryWorld>) -> std::result::Result<Self, String> {
        let mut cast = Cast::default();
        let mut scenery = Scenery::default();
        cast.note_places(node);
        let geometry = scenery.scan(node, &cast.places).map_err(|error| error.to_string())?;
        let world = World::new(&node.bind().options()?, &geometry).map_err(|error| error.to_string())?;
        node.bind().is_stale.set(false);
        let drawing = Drawing::under(node.clone().upcast());
        Ok(Self { world, scenery, geometry, since_the_scan: 0.0, cast, drawing, paused: None })
    }

    pub fn play_a_frame(&mut self, node: &mut Gd<RookeryWorld>) -> News {
        let delta = node.get_physics_process_delta_time() as f32;
        let is_running = node.can_process() || self.paused.is_some() || is_in_the_editor();
        let seconds = if is_running { delta } else { 0.0 };
        let mut news = News::new();

        let mut results = vec![self.follow_the_scenery(node, delta)];
        self.cast.report(&mut self.world, node);
        let orders = std::mem::take(&mut node.bind_mut().orders);
        results.extend(orders.into_iter().map(|order| order(&mut self.world, ())));
        results.push(self.world.step(seconds));

        self.cast.take_the_events(&self.world, node, &mut news);
        let is_waiting = self.world.is_waiting();
        self.cast.show(&self.world, if is_waiting { 0.0 } else { seconds }, node.bind().max_step, &mut news);
        results.push(self.drawing.draw(&mut self.world, &node.bind()));
        self.hold_the_game(node, is_waiting);
        results.into_iter().filter_map(Result::err).for_each(|error| complain(&node.clone().upcast(), error));
        news.retain(|_| !is_in_the_editor());
        news
    }

    fn follow_the_scenery(&mut self, node: &Gd<RookeryWorld>, delta: f32) -> Result<()> {
        let mask = node.bind().collision_mask;
        let is_stale = node.bind().is_stale.clone();
        is_stale.set(is_stale.get() | self.scenery.has_changed(mask));
        self.since_the_scan += delta;
        if self.since_the_scan >= SCAN_PERIOD && is_stale.take() {
            self.since_the_scan = 0.0;
            // A scan that fails leaves the last good one whole.
            let mut scenery = self.scenery.afresh();
            let geometry = scenery.scan(node, &self.cast.places)?;
            if geometry != self.geometry {
                self.world.set_geometry(&geometry)?;
            }
            self.geometry = geometry;
            self.scenery = scenery;
        }
        self.scenery.move_obstacles(&mut self.world, mask)
    }

    fn hold_the_game(&mut self, node: &Gd<RookeryWorld>, is_waiting: bool) {
        let mut tree = node.get_tree();
        if !is_waiting {
            self.let_the_game_go();
        } else if node.bind().pauses_game && !tree.is_paused() {
            tree.call_deferred("set_pause", vslice![true]);
            self.paused = Some(tree);
        }
    }

    fn let_the_game_go(&mut self) {
        if let Some(mut tree) = self.paused.take().filter(Gd::is_instance_valid) {
            tree.call_deferred("set_pause", vslice![false]);
        }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.let_the_game_go();
    }
}
