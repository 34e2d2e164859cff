//! Patterns, made ready to fire.

use glam::{Vec2, Vec3, vec2};
use rookery_content::Tuning;
use rookery_content::tuning::{Figure, Pattern, sunflower};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

/// A pattern with its shots laid out and its names followed.
pub struct Volleys {
    pub pattern: Pattern,
    pub name: Arc<str>,
    /// Each shot's start and direction, as right, up and forward.
    pub layout: Vec<(Vec3, Vec3)>,
    pub each: Option<Arc<Volleys>>,
    pub with: Option<Arc<Volleys>>,
    pub split: Option<Arc<Volleys>>,
    /// From the trigger to the last volley that leaves the gun.
    pub seconds: f32,
}

impl Volleys {
    pub fn all(tuning: &Tuning) -> BTreeMap<String, Arc<Self>> {
        let mut all = BTreeMap::new();
        for name in tuning.patterns.keys() {
            drop(Self::named(name, tuning, &mut all));
        }
        all
    }

    fn named(name: &str, tuning: &Tuning, all: &mut BTreeMap<String, Arc<Self>>) -> Arc<Self> {
        if let Some(known) = all.get(name) {
            return known.clone();
        }
        let pattern = &tuning.patterns[name];
        let [each, with, split] = [&pattern.each, &pattern.with, &pattern.split]
            .map(|name| Some(Self::named(name.as_ref()?, tuning, all)));
        let seconds = |nested: &Option<Arc<Self>>| nested.as_ref().map_or(0.0, |nested| nested.seconds);
        let own = pattern.delay + pattern.interval * (pattern.repeat - 1) as f32;
        let seconds = (own + seconds(&each)).max(seconds(&with));
        let volleys = Arc::new(Self {
            pattern: pattern.clone(),
            name: name.into(),
            layout: layout(pattern),
            each,
            with,
            split,
            seconds,
        });
        all.insert(name.to_owned(), volleys.clone());
        volleys
    }

    /// What its shots are launched at, as a multiple of the weapon's speed, and the gravity on them.
    pub fn ballistics(&self) -> (f32, f32) {
        let (speed, gravity) =
            self.each.as_ref().map_or((1.0, self.pattern.gravity), |each| each.ballistics());
        (speed * self.pattern.speed, gravity)
    }
}

fn layout(pattern: &Pattern) -> Vec<(Vec3, Vec3)> {
    let &Pattern { count, rows, turns, spacing, .. } = pattern;
    let angle = pattern.angle.to_radians();
    let off_aim = |off: f32, round: f32| {
        let tilt = Vec2::from_angle(off);
        (Vec3::ZERO, (Vec2::from_angle(round) * tilt.y).extend(tilt.x))
    };
    // From 0 to just under 1, for what closes on itself, and from 0 to 1 for what has two ends.
    let round = || (0..count).map(|index| index as f32 / count as f32);
    let along = |only: f32| {
        (0..count).map(move |index| if count == 1 { only } else { index as f32 / (count - 1) as f32 })
    };
    let spread = |lowest: f32| sunflower(count, lowest).map(|way| (Vec3::ZERO, way)).collect();
    match pattern.shape {
        Figure::Single => vec![(Vec3::ZERO, Vec3::Z)],
        Figure::Ring => round().map(|share| off_aim(angle, share * TAU)).collect(),
        Figure::Spiral => along(0.0).map(|share| off_aim(angle * share, share * turns * TAU)).collect(),
        Figure::Fan => along(0.5).map(|share| off_aim(angle * (share * 2.0 - 1.0), 0.0)).collect(),
        Figure::Cone => spread(Vec2::from_angle(angle).x),
        Figure::Sphere => spread(-1.0),
        Figure::Wall => {
            let places =
                (0..rows).flat_map(|row| (0..count).map(move |column| vec2(column as f32, row as f32)));
            let middle = vec2((count - 1) as f32, (rows - 1) as f32) * 0.5;
            places.map(|place| (((place - middle) * spacing).extend(0.0), Vec3::Z)).collect()
        }
        Figure::Helix => round()
            .map(|share| {
                (Vec2::from_angle(share * turns * TAU).extend(share * turns * 2.0) * spacing, Vec3::Z)
            })
            .collect(),
    }
}
