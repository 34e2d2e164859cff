//! All that deciding may read, besides an agent's own mind.

use super::{Repertoire, Squads};
use crate::body::Body;
use crate::projectiles::Grenade;
use crate::signals::Heard;
use crate::traffic::Traffic;
use rookery_ai::Arena;
use rookery_ai::eqs::{Claims, GroundTags, Landmarks};
use rookery_ai::perception::Lighting;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub struct Known<'a> {
    pub bodies: &'a Arena<Body>,
    pub traffic: &'a Traffic,
    pub repertoire: &'a Repertoire,
    pub landmarks: &'a Landmarks,
    pub ground: Option<&'a Arc<dyn GroundTags>>,
    pub lighting: &'a Arc<Lighting>,
    pub squads: &'a Squads,
    /// By the whole level.
    pub heard: &'a Heard,
    pub grenades: &'a [Grenade],
    pub outside: &'a crate::outside::Outside,
    pub progress: Progress,
    pub claims: Claims,
    pub census: OnceLock<Census>,
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub kills: u32,
    pub waves: usize,
    pub objectives: usize,
}

/// The living, counted when first asked for.
#[derive(Default)]
pub struct Census {
    pub enemies: u32,
    pub by_kind: BTreeMap<Arc<str>, u32>,
}

impl Known<'_> {
    pub fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut census = Census::default();
            for body in self.bodies.values().iter().filter(|body| !body.is_inert()) {
                census.enemies += u32::from(body.faction.fights_players());
                *census.by_kind.entry(body.kind.clone()).or_default() += 1;
            }
            census
        })
    }
}
