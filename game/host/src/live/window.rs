//! The two ends between a window and the simulation's thread. Neither ever waits for the other.

use super::Message;
use super::pacing::tick_period;
use crate::{Outing, Session};
use crossbeam_channel::{Receiver, Sender};
use rookery_content::Stack;
use rookery_content::tuning::{Journey, Progress, Unfocused};
use rookery_link::timeline::Playback;
use rookery_link::{Reply, Settings};
use rookery_sim::metrics::Readings;
use rookery_sim::survey::HeatMap;
use rookery_sim::view::{Frame, Shape};
use rookery_sim::{Input, Outcome};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const QUEUED_REPLIES: usize = 16;
const COUNTDOWN_SECONDS: f32 = 3.0;

/// What a window draws: the two latest frames, to move between.
#[derive(Clone)]
pub struct Picture {
    pub frame: Arc<Frame>,
    pub earlier: Arc<Frame>,
    arrived: Instant,
    /// The real time between the two.
    span: Duration,
    pub stack: Arc<Stack>,
    pub settings: Settings,
    pub playback: Playback,
    pub map: Option<Arc<HeatMap>>,
    pub shapes: Arc<Vec<Shape>>,
    /// What a saved game would hold.
    pub progress: Option<Arc<Progress>>,
    pub journey: Option<Journey>,
    /// The metrics, once the fight is over.
    pub results: Option<Arc<Readings>>,
    /// When it changes, the window takes its aim from the frame.
    pub seating: u64,
}

impl Picture {
    /// With nothing to move from.
    pub fn still(session: &Session) -> Self {
        Self::of(session, Arc::new(session.stack().clone()), Arc::default())
    }

    fn of(session: &Session, stack: Arc<Stack>, shapes: Arc<Vec<Shape>>) -> Self {
        let (frame, world) = (Arc::new(session.frame(usize::MAX)), session.world());
        Self {
            earlier: frame.clone(),
            frame,
            arrived: Instant::now(),
            span: Duration::ZERO,
            stack,
            settings: session.settings().clone(),
            playback: session.playback(),
            map: session.map(),
            shapes,
            journey: world.journey(),
            progress: world.progress().map(Arc::new),
            results: (world.outcome() != Outcome::Running).then(|| world.metrics().into()),
            seating: session.seating,
        }
    }

    /// How far to draw from the earlier frame towards the latest.
    pub fn blend(&self) -> f32 {
        if self.span.is_zero() { 1.0 } else { self.arrived.elapsed().div_duration_f32(self.span).min(1.0) }
    }
}

pub(super) enum FromWindow {
    Input { input: Input, seating: u64 },
    Attended(bool),
}

/// The window's end.
pub struct Window {
    inbox: Sender<Message>,
    picture: Arc<Mutex<Option<Picture>>>,
    reply_to: Sender<Reply>,
    replies: Receiver<Reply>,
}

impl Window {
    /// `None` once the game has ended.
    pub fn picture(&self) -> Option<Picture> {
        self.picture.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn command(&self, line: impl Into<String>) {
        self.inbox
            .send(Message::Command { line: line.into(), folder: ".".into(), reply_to: self.reply_to.clone() })
            .ok();
    }

    /// The answer comes when the level is built, or cannot be.
    pub fn set_out(&self, outing: Outing) -> Receiver<Result<(), String>> {
        let (reply_to, reply) = crossbeam_channel::bounded(1);
        self.inbox.send(Message::SetOut(outing.into(), reply_to)).ok();
        reply
    }

    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        self.replies.try_iter()
    }

    /// `seating` is that of the picture that the aim was based on.
    pub fn steer(&self, input: Input, seating: u64) {
        self.inbox.try_send(Message::Window(FromWindow::Input { input, seating })).ok();
    }

    /// Whether a human is at the controls.
    pub fn set_attended(&self, attended: bool) {
        self.inbox.send(Message::Window(FromWindow::Attended(attended))).ok();
    }

    /// The first report also says that the window is drawing, and so starts the fight.
    pub fn report_frame_rate(&self, rate: f32) {
        self.inbox.try_send(Message::FrameRate(rate)).ok();
    }
}

/// The simulation's end.
pub(super) struct Desk {
    picture: Arc<Mutex<Option<Picture>>>,
    revision: u64,
    controls: Controls,
    is_attended: bool,
    /// What was done about the human being away.
    away: Option<Unfocused>,
    paused_for_focus: bool,
    was_replaying: bool,
    counted: Instant,
}

#[derive(Default)]
struct Controls {
    seating: u64,
    held: Option<Input>,
    /// Also has the buttons that were let go before a tick could see them.
    unplayed: Option<Input>,
    played: Option<Input>,
    placings: u32,
}

pub(super) fn pair(inbox: Sender<Message>) -> (Desk, Window) {
    let (reply_to, replies) = crossbeam_channel::bounded(QUEUED_REPLIES);
    let picture = Arc::default();
    let window = Window { inbox, picture: Arc::clone(&picture), reply_to, replies };
    (
        Desk {
            picture,
            revision: 0,
            controls: Controls::default(),
            is_attended: true,
            away: None,
            paused_for_focus: false,
            was_replaying: false,
            counted: Instant::now(),
        },
        window,
    )
}

impl Desk {
    /// True if the picture may have changed.
    pub fn handle(&mut self, message: FromWindow, session: &mut Session) -> bool {
        match message {
            FromWindow::Attended(attended) => {
                return std::mem::replace(&mut self.is_attended, attended) != attended;
            }
            FromWindow::Input { input, seating } if seating == session.seating => {
                if self.controls.seating != seating {
                    self.controls = Controls { seating, ..Controls::default() };
                }
                let earlier = self.controls.unplayed.filter(|_| !session.settings.paused).unwrap_or_default();
                let buttons = Input {
                    thrust: input.thrust.with_y(if input.thrust.y == 0.0 {
                        earlier.thrust.y
                    } else {
                        input.thrust.y
                    }),
                    fire: input.fire || earlier.fire,
                    dash: input.dash || earlier.dash,
                    dodge: input.dodge || earlier.dodge,
                    scan: input.scan || earlier.scan,
                    choose: input.choose.or(earlier.choose),
                    ..input
                };
                (self.controls.held, self.controls.unplayed) = (Some(input), Some(buttons));
            }
            // Aimed from a seating that has since changed.
            FromWindow::Input { .. } => {}
        }
        false
    }

    pub fn steer(&mut self, session: &mut Session) {
        let controls = &mut self.controls;
        let input =
            controls.unplayed.take().or(controls.held).filter(|_| controls.seating == session.seating);
        // A new body starts with nothing pressed, so what is still held has to be said again.
        let placings = session.world().placings();
        controls.played.take_if(|_| std::mem::replace(&mut controls.placings, placings) != placings);
        if let Some(input) = input.filter(|input| controls.played != Some(*input)) {
            controls.played = Some(input);
            session.steer(input);
        }
    }

    /// A human who asks for the ship in a replay, or is there when one ends, is counted in.
    pub fn notice_handover(&mut self, session: &mut Session) {
        let is_replaying = session.is_replaying();
        let has_ended = std::mem::replace(&mut self.was_replaying, is_replaying) && !is_replaying;
        if std::mem::take(&mut session.wants_hands) || (has_ended && self.is_attended) {
            (session.countdown, self.counted) = (Some(COUNTDOWN_SECONDS), Instant::now());
        }
        if is_replaying
            || session.settings.bot.is_some()
            || !session.world().is_alive(session.world().player())
        {
            session.countdown = None;
        }
    }

    /// It waits for the human, and for a pause to end. True if it has moved.
    pub fn count_down(&mut self, session: &mut Session) -> bool {
        let passed = std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f32();
        let Some(left) = session.countdown.filter(|_| self.is_attended && !session.settings.paused) else {
            return false;
        };
        session.countdown = Some(left - passed).filter(|left| *left > 0.0);
        session.countdown.map(f32::ceil) != Some(left.ceil())
    }

    /// Hands the ship to the stand-in or pauses while the human is away, and undoes that after.
    pub fn attend(&mut self, session: &mut Session) {
        self.notice_handover(session);
        let controls = session.stack().tuning().controls.clone();
        let is_missed = !self.is_attended && session.countdown.is_none() && !session.is_replaying();
        let away = is_missed.then_some(controls.unfocused);
        session.set_stand_in((away == Some(Unfocused::Bot)).then_some(controls.stand_in));
        // Someone who resumes from the console has taken the pause over.
        self.paused_for_focus &= session.settings.paused;
        if std::mem::replace(&mut self.away, away) != away {
            let should_pause =
                away == Some(Unfocused::Pause) && session.settings.bot.is_none() && !session.settings.paused;
            if should_pause || self.paused_for_focus {
                (session.settings.paused, self.paused_for_focus) = (should_pause, should_pause);
            }
        }
    }

    pub fn publish(&mut self, session: &Session, shapes: Arc<Vec<Shape>>) {
        let lock = || self.picture.lock().unwrap_or_else(PoisonError::into_inner);
        let last = lock().clone();
        let is_same_tuning = std::mem::replace(&mut self.revision, session.revision) == session.revision;
        let stack = last
            .as_ref()
            .filter(|_| is_same_tuning)
            .map_or_else(|| Arc::new(session.stack().clone()), |last| last.stack.clone());
        let new = Picture::of(session, stack, shapes);
        *lock() = Some(match last {
            Some(Picture { frame, earlier, arrived, span, .. }) if frame.tick == new.frame.tick => {
                Picture { earlier, arrived, span, ..new }
            }
            Some(last) if last.frame.tick < new.frame.tick && !new.settings.paused => {
                let span = tick_period(session) * (new.frame.tick - last.frame.tick) as u32;
                Picture { earlier: last.frame, span, ..new }
            }
            _ => new,
        });
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        *self.picture.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

#[test]
fn a_key_that_is_held_through_a_respawn_still_counts() {
    use rookery_content::{Bundle, FileKind, Source};
    let bundle = Bundle::of(Source::find(FileKind::Level, "gauntlet", "".as_ref()).unwrap());
    let settings = crate::Setup::plain_settings();
    let mut session =
        Session::new(rookery_link::Checkpoint { bundle, settings, last_death: None, recording: None })
            .unwrap();
    let (mut desk, _window) = pair(crossbeam_channel::unbounded().0);
    session.execute("move player to 0,-4.5,-90", "".as_ref()).unwrap();
    let input = Input { thrust: glam::Vec3::Z, ..Input::default() };
    desk.handle(FromWindow::Input { input, seating: session.seating }, &mut session);
    for _ in 0..200 {
        desk.steer(&mut session);
        session.tick();
    }
    let at = session.world().position_of(session.world().player()).unwrap();
    assert!((-20.0..-5.0).contains(&at.z), "{at}");
}
