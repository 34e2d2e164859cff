//! Lints and maps of the level in play, and its textures as pictures.

use super::{Job, Session, first_world};
use crate::branch::Story;
use glam::Vec3;
use rookery_content::Problem;
use rookery_content::files::whole::backup_note;
use rookery_content::text::count;
use rookery_link::Answer;
use rookery_link::command::{MapRequest, Subject};
use rookery_sim::survey::{Finding, HeatMap};
use rookery_sim::view::Overlay;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

/// A map of the player at one altitude takes in this much above and below.
const BAND: f32 = 6.0;
const MOST_PLACES: usize = 200_000;
const OF_THE_PLAYER: [Subject; 3] = [Subject::Visits, Subject::Hits, Subject::Deaths];

#[derive(Default)]
pub struct Survey {
    /// With the hash of the level that they were found in.
    pub findings: Option<(u64, Arc<Vec<Finding>>)>,
    map: Option<Arc<HeatMap>>,
    /// For each map of the player, its places in earlier fights on this level.
    earlier: [Vec<(Vec3, f32)>; 3],
}

impl Survey {
    pub fn remember(&mut self, story: &Story) {
        for (places, subject) in self.earlier.iter_mut().zip(OF_THE_PLAYER) {
            places.extend(story.places(&subject));
            places.drain(..places.len().saturating_sub(MOST_PLACES));
        }
    }
}

impl Session {
    pub(super) fn lint(&self) -> Job {
        let stack = self.stack.clone();
        let seed = self.settings.seed;
        Job::answering(
            move || Ok((stack.level().hash, first_world(&stack, seed).lint())),
            |session, (level, findings)| {
                let lines = findings.iter().map(Finding::to_string).chain([count(findings.len(), "finding")]);
                let answer = Answer { text: Vec::from_iter(lines).join("\n"), value: json!(findings) };
                session.survey.findings = Some((level, findings.into()));
                Ok(answer)
            },
        )
    }

    pub(super) fn show_map(&self, request: Option<MapRequest>) -> Result<Job, Problem> {
        if let Some(MapRequest { subject, altitude }) = &request {
            let bounds = self.stack.level().shape.bounds;
            if let Subject::Exposure(kind) = subject {
                self.stack.tuning().require_kind(kind)?;
            }
            if altitude.is_some_and(|altitude| !(bounds.min.y..=bounds.max.y).contains(&altitude)) {
                let fix = format!("give one from {} to {}", bounds.min.y, bounds.max.y);
                return Err(Problem::new("that altitude is outside the level", fix));
            }
        }
        let draw = request.clone().map(|request| self.map_maker(request));
        Ok(Job::answering(
            move || Ok(draw.and_then(|draw| draw())),
            |session, map| {
                session.settings.editor.map = request;
                session.survey.map = map.map(Arc::new);
                Ok(match &session.survey.map {
                    Some(map) => Answer {
                        text: format!("{}; the brightest is {}", map.title, map.top),
                        value: json!(map),
                    },
                    None => session.answer("map off".into()),
                })
            },
        ))
    }

    pub(super) fn maps_the_player(&self) -> bool {
        self.settings.editor.map.as_ref().is_some_and(|request| OF_THE_PLAYER.contains(&request.subject))
    }

    pub(super) fn redraw_the_map(&mut self) {
        let request = self.settings.editor.map.clone();
        self.survey.map = request.and_then(|request| self.map_maker(request)()).map(Arc::new);
    }

    fn map_maker(&self, request: MapRequest) -> impl FnOnce() -> Option<HeatMap> + Send + use<> {
        let MapRequest { subject, altitude } = request;
        let world = self.world().clone();
        let start = self.stack.level().starts[0].at.y;
        let places = OF_THE_PLAYER.iter().position(|it| *it == subject).map(|index| {
            [&self.survey.earlier[index][..], &self.timeline.branch().story.places(&subject)].concat()
        });
        move || {
            let words = match &subject {
                Subject::Exposure(kind) => return world.exposure_map(kind, altitude.unwrap_or(start)),
                Subject::Cover => return Some(world.cover_map(altitude.unwrap_or(start))),
                Subject::Visits => ("where the player went", "s"),
                Subject::Hits => ("where the player was hit", "damage"),
                Subject::Deaths => ("where the player died", "deaths"),
            };
            Some(world.tally_map(words, &places?, altitude, BAND))
        }
    }

    pub fn map(&self) -> Option<Arc<HeatMap>> {
        self.survey.map.clone()
    }

    /// The map, or else the sketch that lies under the layout overlay.
    pub(super) fn radar_map(&self) -> Option<Arc<HeatMap>> {
        let sketch = || self.settings.overlays.contains(&Overlay::Layout).then(|| self.world().sketch_map());
        self.map().or_else(|| sketch().flatten().map(Arc::new))
    }

    pub(super) fn save_map(&mut self, name: &str, folder: &Path) -> Result<String, Problem> {
        self.redraw_the_map();
        let map = self.map().ok_or_else(|| Problem::new("no map is on show", "`map cover` shows one"))?;
        let kept = map.picture().save(&folder.join(name))?;
        Ok(format!("saved {} to {name}{}", map.title, backup_note(kept.as_deref())))
    }

    pub(super) fn save_texture(&self, name: &str, folder: &Path) -> Result<String, Problem> {
        let shown = self
            .settings
            .editor
            .texture
            .as_ref()
            .and_then(|name| self.stack.tuning().textures.get_key_value(name));
        let (shown, texture) =
            shown.ok_or_else(|| Problem::new("no texture is on show", "`texture bricks` shows one"))?;
        let kept = texture.bake(&self.stack.bundle().assets).save(&folder.join(name))?;
        Ok(format!("saved {shown} to {name}{}", backup_note(kept.as_deref())))
    }
}
