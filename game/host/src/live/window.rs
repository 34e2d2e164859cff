//! The two ends between a window and the simulation's thread. Neither ever waits for the other.

use super::controls::Controls;
use super::pacing::tick_period;
use super::{Message, Picture};
use crate::net::{Guest, Meeting};
use crate::{Outing, Session};
use crossbeam_channel::{Receiver, Sender};
use rookery_content::tuning::Unfocused;
use rookery_link::Reply;
use rookery_sim::Input;
use rookery_sim::view::Shape;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

const QUEUED_REPLIES: usize = 16;
const COUNTDOWN_SECONDS: f32 = 3.0;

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
        self.inbox.send(Message::command(&line.into(), ".".into(), self.reply_to.clone())).ok();
    }

    /// The answer comes when the level is built, or cannot be.
    pub fn set_out(&self, outing: Outing) -> Receiver<Result<(), String>> {
        let (reply_to, reply) = crossbeam_channel::bounded(1);
        self.inbox.send(Message::SetOut(outing.into(), reply_to)).ok();
        reply
    }

    /// The answer comes when the match is open, or there to be seen, or cannot be.
    pub fn meet(&self, meeting: Meeting) -> Receiver<Result<(), String>> {
        let (reply_to, reply) = crossbeam_channel::bounded(1);
        self.inbox.send(Message::Meet(meeting.into(), reply_to)).ok();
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
    pub controls: Controls,
    pub is_attended: bool,
    pub parting: Option<String>,
    /// What was done about the human being away.
    away: Option<Unfocused>,
    paused_for_focus: bool,
    was_replaying: bool,
    counted: Instant,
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
            parting: None,
            away: None,
            paused_for_focus: false,
            was_replaying: false,
            counted: Instant::now(),
        },
        window,
    )
}

impl Desk {
    /// True if the picture may have changed. `seating` is the present one.
    pub fn handle(&mut self, message: FromWindow, seating: u64, is_paused: bool) -> bool {
        match message {
            FromWindow::Attended(attended) => {
                return std::mem::replace(&mut self.is_attended, attended) != attended;
            }
            FromWindow::Input { input, seating: aimed_from } if aimed_from == seating => {
                self.controls.note(input, seating, is_paused)
            }
            FromWindow::Input { .. } => {}
        }
        false
    }

    pub fn steer(&mut self, session: &mut Session) {
        if let Some(input) = self.controls.take(session.seating) {
            session.steer(input);
        }
    }

    /// A human who asks for the ship in a replay, or is there when one ends, is counted in.
    pub fn notice_handover(&mut self, session: &mut Session) {
        let is_replaying = session.is_replaying();
        let has_ended = std::mem::replace(&mut self.was_replaying, is_replaying) && !is_replaying;
        if std::mem::take(&mut session.wants_hands) || (has_ended && self.is_attended) {
            session.countdown = Some(COUNTDOWN_SECONDS);
            self.counted = Instant::now();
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
        let away =
            is_missed.then_some(if session.company.is_some() { Unfocused::Bot } else { controls.unfocused });
        session.set_stand_in((away == Some(Unfocused::Bot)).then_some(controls.stand_in));
        // Someone who resumes from the console has taken the pause over.
        self.paused_for_focus &= session.settings.paused;
        if std::mem::replace(&mut self.away, away) != away {
            let should_pause =
                away == Some(Unfocused::Pause) && session.settings.bot.is_none() && !session.settings.paused;
            if should_pause || self.paused_for_focus {
                session.settings.paused = should_pause;
                self.paused_for_focus = should_pause;
            }
        }
    }

    fn last_picture(&self) -> Option<Picture> {
        self.picture.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn put_up(&self, picture: Option<Picture>) {
        *self.picture.lock().unwrap_or_else(PoisonError::into_inner) = picture;
    }

    pub fn publish(&mut self, session: &Session, shapes: Arc<Vec<Shape>>) {
        let last = self.last_picture().filter(|last| !last.is_a_guests());
        let is_same_tuning = std::mem::replace(&mut self.revision, session.revision) == session.revision;
        let stack = last
            .as_ref()
            .filter(|_| is_same_tuning)
            .map_or_else(|| Arc::new(session.stack().clone()), |last| last.stack.clone());
        let new = Picture { parting: self.parting.clone(), ..Picture::of(session, stack, shapes) };
        self.put_up(Some(new.after(last, tick_period(session))));
    }

    pub fn publish_as_a_guest(&mut self, guest: &Guest) {
        if let Some(picture) = Picture::of_a_guest(guest, self.last_picture()) {
            self.put_up(Some(picture));
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.put_up(None);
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
    desk.handle(FromWindow::Input { input, seating: session.seating }, session.seating, false);
    for _ in 0..200 {
        desk.steer(&mut session);
        session.tick();
    }
    let at = session.world().position_of(session.world().player()).unwrap();
    assert!((-20.0..-5.0).contains(&at.z), "{at}");
}
