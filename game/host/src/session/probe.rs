//! The probe: any query, run from anywhere, with no effect on the fight.

use super::Session;
use super::reports::query_text;
use rookery_content::Problem;
use rookery_link::command::{ProbeCommand, point_text};
use rookery_link::{Answer, ProbeReport};
use rookery_sim::view::{Probe, Shape};
use serde_json::json;
use std::time::Instant;

impl Session {
    /// `None` with no probe, or with one whose query or kind an edit has removed.
    pub fn probe_report(&self) -> Option<(ProbeReport, Vec<Shape>)> {
        let probe = self.settings.probe.as_ref()?;
        let decision = self.world().probe(probe, None)?;
        let began = Instant::now();
        std::hint::black_box(decision.choose());
        let micros = began.elapsed().as_secs_f32() * 1e6;
        let (query, shapes) = probe.explain(&decision);
        Some((ProbeReport { probe: probe.clone(), micros, query }, shapes))
    }

    pub(super) fn probe(&mut self, command: ProbeCommand) -> Result<Answer, Problem> {
        let placed = || {
            self.probe_report()
                .map(|(report, _)| report)
                .ok_or_else(|| Problem::new("there is no probe", "`probe flank` places one"))
        };
        let probe = match command.clone() {
            ProbeCommand::Off => {
                self.settings.probe = None;
                return Ok(self.answer("probe off".into()));
            }
            ProbeCommand::Run { query, kind, at } => self.new_probe(query, kind, at)?,
            ProbeCommand::Report => placed()?.probe,
            ProbeCommand::At(at) => Probe { at, ..placed()?.probe },
            ProbeCommand::Move(by) => {
                let probe = placed()?.probe;
                let bounds = &self.stack.level().bounds;
                Probe { at: (probe.at + by).clamp(bounds.min, bounds.max), ..probe }
            }
            ProbeCommand::Show(stage) => {
                let ProbeReport { probe, query, .. } = placed()?;
                if let Some(stage) = stage.filter(|stage| *stage >= query.stages.len()) {
                    return Err(Problem::new(format!("there is no step {stage}"), "`probe` lists the steps"));
                }
                Probe { stage, ..probe }
            }
            ProbeCommand::ShowNext(step) => {
                let ProbeReport { probe, query, .. } = placed()?;
                let count = query.stages.len().max(1) as isize;
                let current = probe.stage.map_or(count - 1, |stage| (stage as isize).min(count - 1));
                Probe { stage: Some((current + step).rem_euclid(count) as usize), ..probe }
            }
        };
        self.stack.level().bounds.require_inside(probe.at)?;
        self.settings.probe = Some(probe);
        let (report, _) = self.probe_report().expect("its query and kind were just checked");
        let ProbeReport { probe, query, micros } = &report;
        let outcome = match (probe.stage.and_then(|stage| query.stages.get(stage)), query.winner) {
            (Some(stage), _) => format!("{} points after {}", stage.left, stage.name),
            (None, Some(winner)) => format!("chose {} in {micros:.0} µs", point_text(winner)),
            (None, None) => query.failure.clone().unwrap_or_default(),
        };
        let mut lines =
            vec![format!("{} as {} at {}: {outcome}", probe.query, probe.kind, point_text(probe.at))];
        if command == ProbeCommand::Report {
            let stages = query.stages.iter().enumerate();
            lines.extend(
                stages.map(|(index, it)| {
                    format!("{index:>3} {:12} {:>6} left  {}", it.name, it.left, it.detail)
                }),
            );
            lines.extend(query_text(query));
        }
        Ok(Answer { text: lines.join("\n"), value: json!(report) })
    }

    /// With no place given, it stays put, or for a new kind goes to an agent of that kind.
    fn new_probe(
        &self,
        query: String,
        kind: Option<String>,
        at: Option<glam::Vec3>,
    ) -> Result<Probe, Problem> {
        let tuning = self.stack.tuning();
        tuning.require_query(&query)?;
        let selected = self.settings.selected.and_then(|id| self.world().inspect(id));
        let users = tuning.kinds_that_run(&query);
        let likely = selected
            .iter()
            .map(|agent| &agent.kind)
            .filter(|kind| users.contains(kind))
            .chain(users.iter().copied());
        let kind = kind.or_else(|| likely.chain(tuning.enemies.keys()).next().cloned()).unwrap_or_default();
        tuning.require_kind(&kind)?;
        let like = self
            .settings
            .selected
            .into_iter()
            .chain(self.world().enemies())
            .find(|id| self.world().kind_of(*id) == Some(&kind));
        let last = self.settings.probe.as_ref().map(|probe| (&probe.kind, probe.at));
        let own = last
            .filter(|(of, _)| **of == kind)
            .map(|(_, at)| at)
            .or(like.and_then(|id| self.world().inspect(id)).map(|agent| agent.position));
        let at = at.or(own).or(last.map(|(_, at)| at)).unwrap_or(self.stack.level().spawn_zones[0].at);
        Ok(Probe { query, kind, at, stage: None })
    }
}
