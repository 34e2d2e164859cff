//! Which lights are on, and how well each body is lit.

use crate::body::Body;
use crate::rules::{Env, Rules};
use rookery_ai::Arena;
use rookery_ai::perception::Lighting;
use rookery_content::tuning::Light;
use std::collections::BTreeMap;
use std::sync::Arc;

const LIGHT_TICKS: u64 = 6;

#[derive(Clone, Default)]
pub struct Lights {
    /// Those that a signal has switched, by name.
    switched: BTreeMap<String, bool>,
    pub now: Arc<Lighting>,
}

impl Lights {
    fn is_on(&self, name: &str, light: &Light) -> bool {
        self.switched.get(name).copied().unwrap_or(light.lit)
    }

    /// A bit for each light that is not as it starts.
    pub fn toggled(&self, rules: &Rules) -> u64 {
        let lights = rules.tuning.lighting.lights.iter().enumerate();
        lights.map(|(index, (name, light))| u64::from(self.is_on(name, light) != light.lit) << index).sum()
    }

    pub fn retune(&mut self, rules: &Rules, bodies: &mut Arena<Body>) {
        let lighting = &rules.tuning.lighting;
        let on = lighting.lights.iter().filter(|(name, light)| self.is_on(name, light));
        self.now =
            Lighting { ambient: lighting.ambient, lamps: on.map(|(_, light)| light.lamp()).collect() }.into();
        if lighting.ambient >= 1.0 {
            bodies.values_mut().iter_mut().for_each(|body| body.light = 1.0);
        }
    }

    pub fn hear(&mut self, rules: &Rules, bodies: &mut Arena<Body>, signal: &str) {
        for (name, light) in &rules.tuning.lighting.lights {
            for (_, is_on) in [(&light.lit_by, true), (&light.doused_by, false)]
                .iter()
                .filter(|it| it.0.as_deref() == Some(signal))
            {
                self.switched.insert(name.clone(), *is_on);
                self.retune(rules, bodies);
            }
        }
    }

    pub fn shine(&self, env: Env, bodies: &mut Arena<Body>) {
        for body in bodies.values_mut().iter_mut().take_while(|_| self.now.ambient < 1.0) {
            if env.tick == 1 || env.is_turn_of(body.id, LIGHT_TICKS) {
                body.light = self.now.at(env.geometry, body.chest());
            }
        }
    }
}
