//! A way back to one version of a level's navigation, which does not keep that version in memory.

use crate::{Geometry, Space};
use std::sync::{Arc, OnceLock, Weak};

#[derive(Clone)]
pub enum Keepsake {
    /// The level as it was built, which stays in any case.
    First(Arc<Space>),
    Later(Arc<Recipe>),
}

pub struct Recipe {
    first: Arc<Space>,
    geometry: Geometry,
    original: Weak<Space>,
    remade: OnceLock<Arc<Space>>,
}

impl Keepsake {
    pub fn of(space: &Arc<Space>) -> Self {
        let Some(first) = &space.first else { return Self::First(space.clone()) };
        let recipe = || Recipe {
            first: first.clone(),
            geometry: space.geometry.clone(),
            original: Arc::downgrade(space),
            remade: OnceLock::new(),
        };
        Self::Later(space.recipe.get_or_init(|| recipe().into()).clone())
    }

    /// It is built again, once, if nothing else has kept it.
    pub fn revive(&self) -> Arc<Space> {
        match self {
            Self::First(space) => space.clone(),
            Self::Later(it) => it.original.upgrade().unwrap_or_else(|| {
                it.remade.get_or_init(|| it.first.updated(it.geometry.clone()).into()).clone()
            }),
        }
    }
}
