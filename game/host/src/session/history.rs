//! The commands of the timeline, and what viewers are told of it.

use super::{Begun, Session};
use rookery_content::text::{count, shorten};
use rookery_content::{Problem, Problems};
use rookery_link::Answer;
use rookery_link::command::{TimeCommand, When};
use rookery_link::log::clock_text;
use rookery_link::timeline::{Moment, MomentKind, Playback, TimelineView};
use serde_json::json;
use std::path::Path;

/// A console is told of this many marks on each side of the playhead.
const NEARBY_MARKS: usize = 40;
const LONGEST_BOOKMARK: usize = 200;

fn no_other_branch() -> Problem {
    Problem::new("there is no other branch", "`rewind`, and then edit something or name a `bot`")
}

fn listed(moments: &[Moment], otherwise: &str) -> Answer {
    let lines = moments.iter().map(Moment::to_string).reduce(|all, one| all + "\n" + &one);
    Answer { text: lines.unwrap_or(otherwise.into()), value: json!(moments) }
}

impl Session {
    pub(super) fn in_time(&mut self, command: TimeCommand, folder: &Path) -> Result<Begun, Problems> {
        let text = match command {
            TimeCommand::Seek(when) => self.go_to(when)?,
            TimeCommand::LoopStretch(first, last) => {
                let end = self.timeline.branch().end;
                if first > end {
                    return Err(Problem::new(
                        format!("the fight has only reached {}", clock_text(end)),
                        "start the loop before that",
                    )
                    .into());
                }
                self.seek(first);
                self.settings.stretch = Some((first, last));
                self.settings.paused = false;
                format!("looping {} to {}", clock_text(first), clock_text(last))
            }
            TimeCommand::Bookmark(text) => {
                let number = self.moments(Some(MomentKind::Bookmark)).len() + 1;
                let text = if text.is_empty() {
                    format!("number {number}")
                } else {
                    shorten(&text, LONGEST_BOOKMARK)
                };
                let moment = Moment::new(self.now(), MomentKind::Bookmark, text);
                self.timeline.mark(moment.clone());
                moment.to_string()
            }
            TimeCommand::Marks(kind) => return Ok(listed(&self.moments(kind), "no such marks").into()),
            TimeCommand::Recap => return Ok(self.recap().into()),
            TimeCommand::Branches => {
                self.timeline.other_branch().ok_or_else(no_other_branch)?;
                return Ok(listed(&self.timeline.comparison(), "").into());
            }
            TimeCommand::SwapBranch => {
                self.timeline.swap_branches().then_some(()).ok_or_else(no_other_branch)?;
                self.charts.swap();
                self.seating += 1;
                self.follow_the_playhead();
                self.take_up_the_branch();
                format!("on the other branch, which runs to {}", clock_text(self.timeline.branch().end))
            }
            TimeCommand::DropBranch => {
                self.timeline.drop_other_branch().then_some(()).ok_or_else(no_other_branch)?;
                self.charts.drop_other();
                "the other branch is forgotten".into()
            }
            TimeCommand::Break(breakpoint) => self.add_break(breakpoint)?,
            TimeCommand::Breaks => return Ok(self.breaks().into()),
            TimeCommand::BreaksOff => {
                format!("cleared {}", count(std::mem::take(&mut self.settings.breaks).len(), "breakpoint"))
            }
            TimeCommand::Recording => return Ok(self.recording_report().into()),
            TimeCommand::SaveRecording(name) => return Ok(self.save_recording(&name, folder)?.into()),
            TimeCommand::OpenRecording(name) => return Ok(self.open_recording(name, folder)?.into()),
            TimeCommand::CloseRecording => self.close_recording()?,
        };
        Ok(self.answer(text).into())
    }

    fn moments(&self, kind: Option<MomentKind>) -> Vec<Moment> {
        let all = self.timeline.branch().story.moments.iter().cloned().chain(self.timeline.comparison());
        let mut moments = Vec::from_iter(all.filter(|moment| kind.is_none_or(|kind| kind == moment.kind)));
        moments.sort_by_key(|moment| moment.tick);
        moments
    }

    fn go_to(&mut self, when: When) -> Result<String, Problem> {
        let now = self.now();
        let end = self.timeline.branch().end;
        let at_mark = |kind: Option<MomentKind>, side: &str, find: &dyn Fn(Vec<Moment>) -> Option<Moment>| {
            let missing = format!("there is no {}{side}", kind.map_or("mark", MomentKind::word));
            let moment =
                find(self.moments(kind)).ok_or_else(|| Problem::new(missing, "`marks` lists them"))?;
            Ok::<_, Problem>((moment.tick, Some(moment)))
        };
        let (tick, moment) = match when {
            When::Tick(tick) | When::TickOf(tick, _) => (tick, None),
            When::By(ticks) => (now.saturating_add_signed(ticks), None),
            When::End => (end, None),
            When::Next(kind) => {
                at_mark(kind, " after this", &|all| all.into_iter().find(|it| it.tick > now))?
            }
            When::Previous(kind) => {
                at_mark(kind, " before this", &|all| all.into_iter().rfind(|it| it.tick < now))?
            }
            When::First(kind) => at_mark(Some(kind), "", &|all| all.into_iter().next())?,
        };
        self.seek(tick);
        self.settings.paused = true;
        let agent = if let When::TickOf(_, agent) = when {
            Some(agent)
        } else {
            moment.as_ref().and_then(|it| it.agent)
        };
        self.settings.selected = agent.filter(|id| self.is_alive(*id)).or(self.settings.selected);
        let Some(moment) = moment else {
            let is_end = if tick >= end { ", the end" } else { "" };
            return Ok(format!("paused at {}, tick {}{is_end}", clock_text(self.now()), self.now()));
        };
        Ok(moment.to_string())
    }

    fn recap(&self) -> Answer {
        let story = &self.timeline.branch().story;
        let recap = story.recap(u64::MAX);
        let pacing = story.pacing();
        let loss = if recap.is_empty() { "the ship has not been lost".into() } else { recap.join("\n") };
        Answer { text: format!("{loss}\npacing: {pacing}"), value: json!({"recap": recap, "pacing": pacing}) }
    }

    pub fn playback(&self) -> Playback {
        let is_ship_lost = self.screening.is_some() || !self.world().is_alive(self.world().player());
        Playback {
            end: self.timeline.branch().end,
            is_replaying: self.is_replaying(),
            fork: self.timeline.fork_tick(),
            recording: self.opened.clone(),
            is_watch_only: self.screening.is_some(),
            countdown: self.countdown,
            recap: if is_ship_lost { self.timeline.branch().story.recap(self.now()) } else { Vec::new() },
        }
    }

    pub(super) fn timeline_view(&self) -> TimelineView {
        let branch = self.timeline.branch();
        let story = &branch.story;
        let pacing = branch.story.pacing();
        let first = story.count_up_to(self.now()).saturating_sub(NEARBY_MARKS);
        TimelineView {
            playback: self.playback(),
            origin: self.charts.origin,
            strip: story.strip(branch.end, &pacing),
            pacing,
            moments: story.moments.iter().skip(first).take(NEARBY_MARKS * 2).cloned().collect(),
            comparison: self.timeline.comparison(),
            takes: branch.earlier_takes.iter().copied().chain([(branch.take, u64::MAX)]).collect(),
        }
    }
}
