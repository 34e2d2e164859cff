//! Answers to questions, each as text for people and as JSON for programs.

use super::Session;
use super::commands::{no_enemies, no_such_agent};
use rookery_content::Problem;
use rookery_content::text::{flow, shorten};
use rookery_link::command::COMMANDS;
use rookery_link::{Answer, Scene};
use rookery_sim::Id;
use rookery_sim::view::{Inspection, Meaning, Overlay, QueryReport, Shape, outline};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A radar cannot show more, and the link should not carry them.
const MOST_SHOTS_TOLD: usize = 1500;

fn columns(rows: impl IntoIterator<Item = (String, String)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    rows.iter().map(|(name, value)| format!("{name:width$}  {value}")).collect::<Vec<_>>().join("\n")
}

/// Through text, so that 0.1 does not widen to 0.10000000149.
fn as_typed(number: f32) -> Option<Value> {
    number.to_string().parse().ok()
}

pub(super) fn help() -> Answer {
    let text = columns(COMMANDS.iter().map(|(form, meaning)| ((*form).to_owned(), (*meaning).to_owned())));
    Answer {
        text,
        value: COMMANDS.iter().map(|(form, meaning)| json!({"command": form, "meaning": meaning})).collect(),
    }
}

impl Session {
    /// Stored frames have none.
    pub fn hash_text(&self) -> Option<String> {
        self.screening.is_none().then(|| crate::hash_text(self.world().hash()))
    }

    fn metric_values(
        &self,
        read: fn(&rookery_sim::World) -> rookery_sim::metrics::Readings,
    ) -> BTreeMap<String, f64> {
        let readings = self.screening.as_ref().map_or_else(|| read(self.world()), |it| it.readings());
        readings.into_iter().map(|(name, reading)| (name, reading.value())).collect()
    }

    /// The overlays that are on, the probe's points and the other branch's ghosts.
    pub fn shapes(&self) -> Vec<Shape> {
        let only = self.settings.selected.filter(|_| !self.settings.overlay_all);
        let editor = &self.settings.editor;
        let mut overlays = self.settings.overlays.clone();
        overlays.extend(editor.is_on.then_some(Overlay::Layout));
        let overlays = overlays.iter().filter(|_| self.screening.is_none());
        let picked = self.picked().ok().map(|thing| outline(thing.aabb.grown(0.1), Meaning::Picked));
        let picked = picked.into_iter().chain(editor.focus.map(|at| Shape::Point(at, Meaning::Picked)));
        let overlays = overlays.flat_map(|overlay| self.world().overlay(*overlay, only));
        let probe = self.probe_report().into_iter().flat_map(|(_, shapes)| shapes);
        self.world()
            .markings()
            .into_iter()
            .chain(overlays)
            .chain(probe)
            .chain(picked)
            .chain(self.timeline.ghosts())
            .collect()
    }

    /// Without the overlays and timings, which only a live game has.
    pub fn scene(&self) -> Scene {
        Scene {
            settings: self.settings.clone(),
            frame: self.frame(MOST_SHOTS_TOLD).into(),
            timeline: self.timeline_view(),
            probe: self.probe_report().map(|(report, _)| report),
            shapes: Default::default(),
            inspection: self
                .settings
                .selected
                .filter(|_| self.screening.is_none())
                .and_then(|id| self.world().inspect(id)),
            map: self.radar_map(),
            findings: self.survey.findings.clone(),
            curve_markers: self.world().curve_markers(self.settings.selected),
            metrics: self.metric_values(rookery_sim::World::metrics_of_the_fight),
            node_shares: self.world().node_shares(),
            tick_micros: 0.0,
            profile: Default::default(),
            company: self.company.clone(),
            frames_per_second: self.frames_per_second,
        }
    }

    pub(super) fn status(&self) -> Answer {
        let settings = &self.settings;
        let bundle = self.stack.bundle();
        let frame = self.frame(1);
        let value = json!({
            "tick": self.now(),
            "paused": settings.paused,
            "hash": self.hash_text(),
            "level": bundle.level.title(),
            "seed": settings.seed,
            "pid": std::process::id(),
            "outcome": frame.outcome,
            "objectives": frame.objectives,
            "end": self.timeline.branch().end,
            "replaying": self.is_replaying(),
            "fork": self.timeline.fork_tick(),
            "history_bytes": self.timeline.bytes(),
            "recording": self.opened,
            "speed": as_typed(settings.speed),
            "loop": settings.looping,
        "stretch": settings.stretch,
            "bot": frame.huds[0].bot,
            "presets": Vec::from_iter(bundle.presets.iter().map(|preset| &preset.name)),
            "edits": self.latest_stack().edits().len(),
            "camera": settings.camera.to_string(),
            "selected": settings.selected,
            "overlays": settings.overlays,
            "pins": settings.pins,
        "picked": settings.editor.picked,
            "spawn_point": settings.spawn_point.map(|point| point.to_array().map(as_typed)),
        });
        let shown = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => "none".into(),
            Value::Number(number) => number.to_string(),
            other => flow(other).replace('"', ""),
        };
        Answer {
            text: columns(
                value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), shown(value))),
            ),
            value,
        }
    }

    pub(super) fn agents(&self) -> Answer {
        let frame = self.frame(1);
        let rows = frame.enemies().map(|it| {
            format!("{:>4}  {:12} {:11} {:>6.0}  {:.1}", it.id.0, it.kind, it.state, it.health, it.position)
        });
        let text = ["  id  kind         state       health  position".to_owned()].into_iter().chain(rows);
        let agents = frame.enemies().map(|it| json!({"id": it.id, "kind": it.kind, "state": it.state, "position": it.position, "health": it.health, "armour": it.armour}));
        Answer { text: text.collect::<Vec<_>>().join("\n"), value: agents.collect() }
    }

    pub fn metrics(&self) -> Answer {
        let values = self.metric_values(rookery_sim::World::metrics);
        let listed = values.iter().filter(|(name, _)| !rookery_sim::metrics::is_of_a_node(name));
        let rounded = |value: f64| ((value * 1000.0).round() / 1000.0).to_string();
        Answer {
            text: columns(listed.map(|(name, value)| (name.clone(), rounded(*value)))),
            value: json!(values),
        }
    }

    pub(super) fn diff(&self) -> Answer {
        let edits = self.latest_stack().edits();
        let so_far = self.stack.edits();
        let shown = |value| shorten(&flow(value), 200);
        let rows = edits.iter().map(|edit| {
            let when = if so_far.contains(edit) { "" } else { "  (later in the fight)" };
            (edit.path.clone(), format!("{} → {}{when}", shown(&edit.from), shown(&edit.to)))
        });
        Answer {
            text: if edits.is_empty() { "no live edits".into() } else { columns(rows) },
            value: json!(edits),
        }
    }

    pub(super) fn inspection(&self, agent: Option<Id>) -> Result<Answer, Problem> {
        let id = agent.or(self.settings.selected).ok_or_else(no_enemies)?;
        let inspection = self.world().inspect(id).ok_or_else(|| no_such_agent(id))?;
        Ok(Answer { text: inspection_text(&inspection), value: json!(inspection) })
    }
}

fn inspection_text(it: &Inspection) -> String {
    let mut lines = vec![format!("{} #{}: {} at {:.1}", it.kind, it.id, it.state, it.position)];
    lines.extend(it.facts.iter().cloned());
    lines.extend(it.beliefs.iter().map(|belief| {
        format!("{} (suspicion {:.2}, confidence {:.2})", belief.summary, belief.suspicion, belief.confidence)
    }));
    for group in it.plots.chunk_by(|a, b| a.group == b.group) {
        lines.extend(
            [group[0].group.clone()]
                .into_iter()
                .chain(group.iter().map(|plot| format!("  {}", plot.line(60)))),
        );
    }
    lines.extend(it.blackboard_text());
    lines.extend(it.tree.iter().map(|node| {
        format!("{}{} {} ({})", "  ".repeat(node.depth), node.status.mark(), node.name, node.detail)
    }));
    lines.extend(it.query.iter().flat_map(query_text));
    lines.join("\n")
}

pub(super) fn query_text(query: &QueryReport) -> Vec<String> {
    let mut lines = vec![format!("query {} at tick {}: {}", query.name, query.tick, query.funnel())];
    lines.extend(query.failure.iter().map(|failure| format!("  {failure}")));
    lines.extend(query.scores.iter().map(|it| {
        let measure = it.measure.map_or("nothing".into(), |measure| format!("{measure:.2}"));
        format!("  {:10} {:.2} × {} (measured {measure})", it.test, it.score, it.weight)
    }));
    let cost = query.cost;
    let full = query.full_cost;
    lines.push(format!("  cost {} of {} rays, {} of {} cells", cost.rays, full.rays, cost.cells, full.cells));
    lines
}
