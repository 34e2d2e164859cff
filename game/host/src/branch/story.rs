//! What came of a branch: its marks, its pacing, and how the ship was lost.

use glam::Vec3;
use rookery_content::text::count;
use rookery_link::SAMPLE_TICKS;
use rookery_link::command::Subject;
use rookery_link::timeline::{Harm, Moment, MomentKind, Pacing, Stretch, Tension};
use rookery_sim::notes::{Note, What};
use rookery_sim::{TICK_RATE, World, seconds};

/// Past this, the older half loses the marks that the fight made by itself.
const MOST_MOMENTS: usize = 20_000;
/// A mark with its text.
const MOMENT_BYTES: usize = 200;
const TRACK_TICKS: u64 = 6;
const STRIP_STRETCHES: u64 = 240;
/// This long with no attacker and no hit is a lull.
const LULL_TICKS: u64 = TICK_RATE as u64 * 4;
const RECAP_TICKS: u64 = TICK_RATE as u64 * 6;

#[derive(Clone, Default)]
pub struct Story {
    /// In order of time.
    pub moments: Vec<Moment>,
    /// The most at once in each sample's stretch.
    pub attackers: Vec<u8>,
    /// Where the ship was, ten times a second while it lived.
    pub track: Vec<(u64, Vec3)>,
}

/// The marks for the tick that `world` has just played.
pub fn moments_of(world: &World) -> Vec<Moment> {
    let mark = |note: &Note, kind, agent, harm, text: String| {
        let text = text.replace("{}", &format!("{} #{}", note.kind, note.agent));
        Some(Moment { agent: Some(agent), harm, ..Moment::new(world.tick(), kind, text) })
    };
    let marks = world.notes().iter().filter_map(|note| match &note.what {
        What::Hit { by, by_kind, damage, is_unseen, .. } if note.agent == world.player() => {
            let whence = if *is_unseen { ", from off screen" } else { "" };
            let harm = Harm::Hit { by: by_kind.clone(), damage: *damage, is_unseen: *is_unseen };
            mark(
                note,
                MomentKind::Hit,
                *by,
                Some(harm),
                format!("{by_kind} #{by} hit for {damage:.0}{whence}"),
            )
        }
        What::Died { .. } => {
            let harm = (note.agent == world.player()).then_some(Harm::Destroyed);
            mark(note, MomentKind::Death, note.agent, harm, "{} was destroyed".into())
        }
        What::Latched => {
            let harm = Harm::Latched { by: note.kind.to_string() };
            mark(note, MomentKind::Latch, note.agent, Some(harm), "{} latched on".into())
        }
        What::LetGo => mark(note, MomentKind::Latch, note.agent, Some(Harm::Freed), "{} is free".into()),
        What::Warning(words) => mark(note, MomentKind::Warning, note.agent, None, format!("{{}} {words}")),
        What::Arrived | What::Became(_) | What::Hit { .. } => None,
    });
    let arrivals = Vec::from_iter(world.notes().iter().filter(|note| matches!(note.what, What::Arrived)));
    let spawn = arrivals.first().and_then(|first| {
        let others = (arrivals.len() > 1).then(|| format!(" and {}", count(arrivals.len() - 1, "other")));
        mark(
            first,
            MomentKind::Spawn,
            first.agent,
            None,
            format!("{{}}{} arrived", others.unwrap_or_default()),
        )
    });
    spawn.into_iter().chain(marks).collect()
}

fn beat_of(tick: u64) -> usize {
    (tick.saturating_sub(1) / SAMPLE_TICKS) as usize
}

impl Story {
    pub fn bytes(&self) -> usize {
        self.moments.len() * MOMENT_BYTES + self.attackers.len() + size_of_val(&self.track[..])
    }

    pub fn count_up_to(&self, tick: u64) -> usize {
        self.moments.partition_point(|moment| moment.tick <= tick)
    }

    pub fn between(&self, first: u64, last: u64) -> &[Moment] {
        let end = self.count_up_to(last);
        &self.moments[self.moments[..end].partition_point(|moment| moment.tick < first)..end]
    }

    pub fn add(&mut self, moment: Moment) {
        self.moments.insert(self.count_up_to(moment.tick), moment);
        if self.moments.len() > MOST_MOMENTS {
            self.moments.extract_if(..MOST_MOMENTS / 2, |moment| moment.kind < MomentKind::Edit).count();
            self.moments.drain(..self.moments.len().saturating_sub(MOST_MOMENTS * 3 / 4));
        }
    }

    pub fn note_attackers(&mut self, tick: u64, attackers: usize) {
        self.attackers.resize(self.attackers.len().max(beat_of(tick) + 1), 0);
        let most = &mut self.attackers[beat_of(tick)];
        *most = attackers.try_into().unwrap_or(u8::MAX).max(*most);
    }

    pub fn attackers_at(&self, tick: u64) -> u8 {
        self.attackers.get(beat_of(tick)).copied().unwrap_or(0)
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.moments.truncate(self.count_up_to(tick));
        self.attackers.truncate(beat_of(tick) + 1);
        self.track.truncate(self.track.partition_point(|(when, _)| *when <= tick));
    }

    pub fn note_place(&mut self, tick: u64, ship: Vec3) {
        if self.track.last().is_none_or(|(last, _)| tick >= last + TRACK_TICKS) {
            self.track.push((tick, ship));
        }
    }

    /// Each with its weight: seconds, damage or one death.
    pub fn places(&self, subject: &Subject) -> Vec<(Vec3, f32)> {
        let harms = self.moments.iter().filter_map(|moment| {
            let weight = match (subject, moment.harm.as_ref()?) {
                (Subject::Hits, Harm::Hit { damage, .. }) => *damage,
                (Subject::Deaths, Harm::Destroyed) => 1.0,
                _ => return None,
            };
            let passed = &self.track[..self.track.partition_point(|(when, _)| *when <= moment.tick)];
            Some((passed.last()?.1, weight))
        });
        let visits = self.track.iter().filter(|_| *subject == Subject::Visits);
        visits.map(|(_, at)| (*at, seconds(TRACK_TICKS))).chain(harms).collect()
    }

    fn loss(&self) -> Option<u64> {
        self.moments.iter().rfind(|moment| moment.harm == Some(Harm::Destroyed)).map(|moment| moment.tick)
    }

    pub fn pacing(&self) -> Pacing {
        let hits = || self.moments.iter().filter(|moment| moment.kind == MomentKind::Hit);
        let mut is_busy = Vec::from_iter(self.attackers.iter().map(|attackers| *attackers > 0));
        is_busy.truncate(self.loss().map_or(usize::MAX, |tick| beat_of(tick) + 1));
        for hit in hits() {
            if let Some(busy) = is_busy.get_mut(beat_of(hit.tick)) {
                *busy = true;
            }
        }
        let runs = is_busy.chunk_by(|a, b| a == b).scan(0, |start, run| {
            let first = std::mem::replace(start, *start + run.len() as u64 * SAMPLE_TICKS);
            Some((run[0], (first, *start)))
        });
        let lulls = runs.filter(|(is_busy, (first, last))| !is_busy && last - first >= LULL_TICKS);
        Pacing {
            most_attackers: self.attackers.iter().copied().max().unwrap_or(0),
            hits: hits().count(),
            hits_from_off_screen: hits().filter(|hit| hit.is_unseen_hit()).count(),
            lulls: lulls.map(|(_, lull)| lull).collect(),
        }
    }

    pub fn strip(&self, end: u64, pacing: &Pacing) -> Vec<Stretch> {
        let place = |tick: u64| (tick * STRIP_STRETCHES / (end + 1)).min(STRIP_STRETCHES - 1) as usize;
        let mut strip = vec![Stretch::default(); STRIP_STRETCHES as usize];
        for (first, attackers) in (0..).step_by(SAMPLE_TICKS as usize).zip(&self.attackers) {
            for stretch in &mut strip[place(first)..=place(first + SAMPLE_TICKS)] {
                stretch.0 = stretch.0.max(*attackers);
            }
        }
        for (first, last) in &pacing.lulls {
            strip[place(*first)..=place(*last)].iter_mut().for_each(|stretch| stretch.2 = Tension::Lull);
        }
        for moment in &self.moments {
            let Stretch(_, mark, tension) = &mut strip[place(moment.tick)];
            if moment.kind == MomentKind::Hit {
                *tension =
                    (*tension).max(if moment.is_unseen_hit() { Tension::UnseenHit } else { Tension::Hit });
            } else {
                *mark = (*mark).max(Some(moment.kind));
            }
        }
        strip
    }

    /// The ship's last seconds, if it was lost by `now`.
    pub fn recap(&self, now: u64) -> Vec<String> {
        let Some(end) = self.loss().filter(|end| *end <= now) else { return Vec::new() };
        let start = end.saturating_sub(RECAP_TICKS);
        let mut lines = Vec::new();
        let mut latch = None;
        let mut hits = Vec::new();
        for moment in self.between(0, end) {
            match &moment.harm {
                Some(Harm::Latched { by }) => drop(latch.get_or_insert((moment.tick, by))),
                Some(Harm::Freed | Harm::Destroyed) => {
                    lines.extend(latch.take().filter(|_| moment.tick >= start).map(|(tick, by)| {
                        let at = seconds(tick);
                        let held = seconds(moment.tick - tick);
                        (tick, format!("{by} latched at {at:.1} s, dash off for {held:.1} s"))
                    }));
                }
                Some(Harm::Hit { by, damage, is_unseen }) if moment.tick >= start => {
                    hits.push((by, moment.tick, *damage, *is_unseen));
                }
                _ => {}
            }
        }
        let last_blow = hits.pop();
        hits.sort_by_key(|(by, ..)| *by);
        let unseen = |number: usize, of: usize| match number {
            0 => String::new(),
            _ if number == of => ", from off screen".into(),
            _ => format!(", {number} from off screen"),
        };
        for run in
            hits.chunk_by(|a, b| a.0 == b.0).chain([last_blow.as_slice()]).filter(|run| !run.is_empty())
        {
            let (by, first, ..) = run[0];
            let damage: f32 = run.iter().map(|hit| hit.2).sum();
            let (times, when) =
                if run.len() > 1 { (format!(" {} times", run.len()), "from") } else { (String::new(), "at") };
            let unseen = unseen(run.iter().filter(|hit| hit.3).count(), run.len());
            lines.push((
                first,
                format!("{by} hit{times} for {damage:.0} {when} {:.1} s{unseen}", seconds(first)),
            ));
        }
        if let Some((_, line)) = lines.last_mut().filter(|_| last_blow.is_some()) {
            line.insert_str(0, "last blow: ");
        }
        lines.sort_by_key(|(tick, _)| *tick);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
