//! The console's state, and how events from the terminal and the game change it.

use super::digest::Digested;
use super::keys::{Action, Scope};
use super::model::{Model, Presence};
use super::prompt::{Prompt, Purpose, Typed};
use super::studies::{Job, Line};
use super::views::curve::CurveEditor;
use super::views::level::LevelView;
use super::views::logs::LogsView;
use super::views::metrics::MetricsView;
use super::views::queries::QueriesView;
use super::views::radar::Radar;
use super::views::spawner::Spawner;
use super::views::study::StudyView;
use super::views::textures::TexturesView;
use super::views::timeline::TimelinePane;
use super::views::tune::TuneView;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use rookery_host::logging::NEWS;
use rookery_link::Reply;
use rookery_link::log::Level;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Fight,
    Tune,
    Agents,
    Metrics,
    Logs,
    Queries,
    Timeline,
    Level,
    Textures,
    Study,
    Profile,
    Trees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Radar,
    Inspector,
    Pinned,
    Charts,
    Tunables,
    Detail,
    Agents,
    Metrics,
    Logs,
    Queries,
    Probe,
    Timeline,
    Marks,
    Things,
    Values,
    Findings,
    Textures,
    Picture,
    Study,
    Systems,
    Load,
    QueryTimes,
    Peers,
    Trees,
    Outline,
}

impl View {
    pub const ALL: [Self; 12] = [
        Self::Fight,
        Self::Tune,
        Self::Agents,
        Self::Metrics,
        Self::Logs,
        Self::Queries,
        Self::Timeline,
        Self::Level,
        Self::Textures,
        Self::Study,
        Self::Profile,
        Self::Trees,
    ];

    pub fn title(self) -> &'static str {
        [
            "Fight", "Tune", "Agents", "Metrics", "Logs", "Queries", "Timeline", "Level", "Textures",
            "Study", "Profile", "Trees",
        ][self as usize]
    }

    pub fn short_title(self) -> &'static str {
        [
            "Fight", "Tune", "Agent", "Metric", "Logs", "Query", "Time", "Level", "Tex", "Study", "Prof",
            "Trees",
        ][self as usize]
    }

    pub fn panes(self) -> &'static [Pane] {
        match self {
            Self::Fight => &[Pane::Radar, Pane::Inspector, Pane::Pinned, Pane::Charts],
            Self::Tune => &[Pane::Tunables, Pane::Detail, Pane::Charts],
            Self::Agents => &[Pane::Agents, Pane::Inspector],
            Self::Metrics => &[Pane::Metrics, Pane::Charts],
            Self::Logs => &[Pane::Logs],
            Self::Queries => &[Pane::Queries, Pane::Probe, Pane::Radar],
            Self::Timeline => &[Pane::Timeline, Pane::Radar, Pane::Marks, Pane::Charts],
            Self::Level => &[Pane::Things, Pane::Values, Pane::Findings, Pane::Radar],
            Self::Textures => &[Pane::Textures, Pane::Values, Pane::Picture],
            Self::Study => &[Pane::Study],
            Self::Trees => &[Pane::Outline, Pane::Values, Pane::Trees],
            Self::Profile => &[Pane::Systems, Pane::Load, Pane::QueryTimes, Pane::Peers],
        }
    }
}

pub enum Popup {
    Spawner(Spawner),
    Page {
        title: String,
        text: String,
        scroll: usize,
    },
    /// With unsaved edits.
    Leaving,
}

/// What the console asks of the world outside it.
pub enum Request {
    /// Answer with [`App::on_finding`].
    Study(Box<Job>),
    Send(String),
    Relaunch,
    Quit,
}

/// The line above the footer: the last command with its reply, or news.
pub struct Notice {
    pub command: Option<String>,
    pub text: String,
    pub is_bad: bool,
}

#[derive(Default)]
pub struct App {
    pub model: Model,
    /// Quitting ends the game, and so loses its edits.
    pub owns_game: bool,
    /// It was asked to quit, and first waits to learn what that would lose.
    pub is_quitting: bool,
    pub view: View,
    pub focus: usize,
    pub is_enlarged: bool,
    pub popup: Option<Popup>,
    pub prompt: Option<Prompt>,
    pub notice: Option<Notice>,
    /// One for each view.
    pub filters: [String; View::ALL.len()],
    pub radar: Radar,
    pub tune: TuneView,
    pub curve: Option<CurveEditor>,
    pub metrics: MetricsView,
    pub logs: LogsView,
    pub queries: QueriesView,
    pub timeline: TimelinePane,
    pub level: LevelView,
    pub textures: TexturesView,
    pub study: StudyView,
    pub trees: super::views::trees::TreesView,
    pub pin_cursor: usize,
    pub inspector_scroll: usize,
    /// Where things were last drawn, for the mouse.
    pub pane_areas: Vec<Rect>,
    pub tab_areas: Vec<Rect>,
    history: Vec<String>,
    unanswered: VecDeque<String>,
    pub(super) requests: Vec<Request>,
}

impl App {
    pub fn new(owns_game: bool) -> Self {
        Self { owns_game, ..Self::default() }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn filter(&self) -> &str {
        &self.filters[self.view as usize]
    }

    pub fn focused_pane(&self) -> Pane {
        self.view.panes()[self.focus]
    }

    pub fn scope(&self) -> Scope {
        match self.popup {
            Some(Popup::Spawner(_)) => Scope::Spawner,
            Some(Popup::Page { .. }) => Scope::Reading,
            Some(Popup::Leaving) => Scope::Leaving,
            None if self.curve.is_some() => Scope::Curve,
            None => Scope::View(self.view),
        }
    }

    pub fn run(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.model.playtest.take_if(|_| line.trim() == "lint");
        if let Some(study) = Line::of(&line) {
            self.begin_study(line, study);
        } else if self.model.presence == Presence::Connected {
            self.unanswered.push_back(line.clone());
            self.requests.push(Request::Send(line));
        } else {
            self.notice = Some(Notice {
                command: Some(line),
                text: "not sent: the game is not running".into(),
                is_bad: true,
            });
        }
    }

    /// Whether a healthy game would soon send something. One whose window is still opening would not.
    pub fn is_owed_news(&self) -> bool {
        let is_playing = self
            .model
            .game
            .as_ref()
            .is_some_and(|game| !game.scene.settings.paused && game.scene.frame.tick > 0);
        self.model.presence == Presence::Connected
            && !self.model.is_silent
            && (is_playing || !self.unanswered.is_empty())
    }

    pub fn announce(&mut self, level: Level, text: String) {
        self.model.add_own_log(level, "console", text.clone());
        self.notice = Some(Notice { command: None, text, is_bad: level >= Level::Warn });
    }

    pub fn on_connected(&mut self) {
        self.model.presence = Presence::Connected;
        // A game counts its own takes, and sends again the lines that it has.
        for (_, record) in &mut self.model.logs {
            record.take = 0;
        }
    }

    pub fn on_disconnected(&mut self) {
        if self.model.presence == Presence::Connected {
            self.model.presence = Presence::Reconnecting;
        }
        for line in std::mem::take(&mut self.unanswered) {
            self.model.add_own_log(
                Level::Warn,
                "console",
                format!("the game went away before it answered `{line}`"),
            );
        }
        self.quit_if_asked();
    }

    pub fn on_update(&mut self, digested: Digested) {
        // News of the user's files, breakpoints and forks is shown at once; the fight's own chatter stays in the log.
        let is_news = |record: &&rookery_link::log::LogRecord| {
            record.target.starts_with("rookery_host")
                && (record.level >= Level::Warn
                    || record.target == NEWS
                    || record.message.starts_with("reloaded"))
        };
        if let Some(record) = digested.update.logs.iter().rfind(is_news) {
            self.notice = Some(Notice {
                command: None,
                text: record.message.clone(),
                is_bad: record.level >= Level::Warn,
            });
        }
        self.model.take(digested);
        self.catch_up();
    }

    pub fn on_reply(&mut self, reply: Reply) {
        let command = self.unanswered.pop_front();
        self.show_reply(command, reply);
        self.catch_up();
        self.quit_if_asked();
    }

    pub fn awaits_a_reply(&self) -> bool {
        !self.unanswered.is_empty()
    }

    fn quit_if_asked(&mut self) {
        if !self.awaits_a_reply() && std::mem::take(&mut self.is_quitting) {
            self.perform(Action::Quit);
        }
    }

    pub(super) fn show_reply(&mut self, command: Option<String>, reply: Reply) {
        let is_bad = reply.is_err();
        if let Some(address) = reply.as_ref().ok().and_then(|answer| answer.value["node"].as_str()) {
            self.trees.follow(address);
        }
        let mut text = reply.map_or_else(|refusal| refusal, |answer| answer.text);
        if (self.view, command.as_deref()) == (View::Level, Some("lint")) {
            text = text.lines().last().unwrap_or_default().to_owned();
            self.focus = 2;
        }
        if text.contains('\n') || text.len() > 400 || command.as_deref() == Some("diff") {
            let title = command.clone().unwrap_or_default();
            self.popup = Some(Popup::Page { title, text: std::mem::take(&mut text), scroll: 0 });
        }
        self.notice = Some(Notice { command, text, is_bad });
    }

    /// The curve editor runs ahead of the game while keys repeat, and follows it once it has answered.
    fn catch_up(&mut self) {
        if let (Some(game), true) = (&self.model.game, self.unanswered.is_empty()) {
            self.curve = self.curve.take().and_then(|editor| editor.refreshed(game));
        }
    }

    pub fn on_terminal(&mut self, event: Event) {
        match event {
            Event::Key(mut key) if !key.is_release() => {
                // Some terminals report AltGr as Control with Alt.
                if matches!(key.code, KeyCode::Char(_))
                    && key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
                {
                    key.modifiers = KeyModifiers::NONE;
                }
                self.on_key(key);
            }
            Event::Mouse(mouse) if self.prompt.is_none() => self.on_mouse(mouse),
            _ => {}
        }
    }

    fn on_key(&mut self, key: KeyEvent) {
        let Some(mut prompt) = self.prompt.take() else {
            return self.scope().action(key).into_iter().for_each(|action| self.perform(action));
        };
        let typed = prompt.on_key(key, &self.history, self.model.game.as_ref());
        let text = prompt.text().trim().to_owned();
        match (prompt.purpose, typed) {
            (Purpose::Filter, Typed::Arrow(rows)) => self.perform(Action::Move(rows)),
            (Purpose::Filter, Typed::Cancelled) => self.set_filter(String::new()),
            (Purpose::Filter, _) => self.set_filter(text),
            (Purpose::Command, Typed::Entered) if !text.is_empty() => {
                self.history.retain(|line| *line != text);
                self.history.push(text.clone());
                if text == "q" || (text == "quit" && self.owns_game) {
                    self.perform(Action::Quit)
                } else {
                    self.run(text)
                }
            }
            (Purpose::Command, _) => {}
        }
        if !matches!(typed, Typed::Entered | Typed::Cancelled) {
            self.prompt = Some(prompt);
        }
    }

    pub fn set_filter(&mut self, filter: String) {
        if self.filter() != filter {
            self.filters[self.view as usize] = filter;
            match self.view {
                View::Tune => self.tune.cursor = 0,
                View::Metrics => self.metrics.cursor = 0,
                View::Queries => self.queries.cursor = 0,
                View::Study => self.study.chart = 0,
                _ => {}
            }
        }
    }

    fn on_mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let under = |areas: &[Rect]| areas.iter().position(|area| area.contains(at));
        let is_scrub =
            mouse.kind == MouseEventKind::Drag(MouseButton::Left) && self.focused_pane() == Pane::Timeline;
        let is_scrub = is_scrub && under(&self.pane_areas) == Some(self.focus) && self.unanswered.is_empty();
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left) || is_scrub;
        let rows = isize::from(mouse.kind.is_scroll_down()) - isize::from(mouse.kind.is_scroll_up());
        if self.popup.is_some() {
            return self.perform(Action::Move(rows));
        }
        if let Some(tab) = under(&self.tab_areas).filter(|_| is_click) {
            return self.perform(Action::Show(View::ALL[tab]));
        }
        let Some(pane) =
            under(&self.pane_areas).filter(|pane| (is_click || rows != 0) && *pane < self.view.panes().len())
        else {
            return;
        };
        self.focus = pane;
        match (self.focused_pane(), &self.model.game) {
            (Pane::Radar, Some(game)) if is_click => {
                self.radar.click(at, game, self.view).into_iter().for_each(|line| self.run(line))
            }
            (Pane::Timeline, Some(game)) if is_click => {
                self.timeline.click(at, game).into_iter().for_each(|line| self.run(line))
            }
            (Pane::Radar, _) => self.perform(Action::Zoom(-rows as i32)),
            _ if rows != 0 => self.perform(Action::Move(rows)),
            _ => {}
        }
    }
}
