//! What each screen says and offers.

use super::acts::{Act, SECOND_CHANCE};
use super::together::roster;
use super::{Fact, Page, Row, Screen, Value};
use crate::paint::{GOLD, RED, WHITE};
use crate::{Front, Stage};
use rookery_content::profile::SavedGame;
use rookery_content::text::spaced;
use rookery_content::tuning::{Loadout, Player, PlayerSide};
use rookery_host::Outing;
use rookery_link::log::clock_text;
use rookery_sim::Outcome;
use std::path::Path;

impl Row {
    pub fn new(label: impl Into<String>, act: Act) -> Self {
        Self { label: label.into(), value: Value::None, about: String::new(), act: Some(act) }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn showing(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub fn only_if(self, is_available: bool) -> Self {
        Self { act: self.act.filter(|_| is_available), ..self }
    }
}

impl Page {
    pub fn new(
        title: impl Into<String>,
        lead: impl Into<String>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            title: title.into(),
            ink: WHITE,
            lead: lead.into(),
            rows: rows.into_iter().collect(),
            aside: Vec::new(),
        }
    }
}

fn to(label: &str, screen: Screen) -> Row {
    Row::new(label, Act::Open(screen))
}

fn back() -> Row {
    Row::new("Back", Act::Back)
}

fn summary(saved: &SavedGame) -> String {
    let title = |name: &String| spaced(&Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
    let presets = saved.presets.iter().map(title).reduce(|all, one| format!("{all} and {one}"));
    let names = format!("{}, on {}", title(&saved.level), presets.unwrap_or("Normal".into()));
    format!("{names}: {}.", saved.summary(rookery_modes::vocabulary()).unwrap_or_default())
}

impl Front {
    pub(super) fn page(&self, stage: &Stage) -> Option<Page> {
        Some(match self.menus.screen()? {
            Screen::Title => self.title_page(),
            Screen::Levels => self.levels_page(stage),
            Screen::Together => self.together_page(),
            Screen::Host => self.host_page(),
            Screen::Join => self.join_page(),
            Screen::Typing(field) => self.typing_page(*field),
            Screen::Sides(outing) => {
                let side = |label, side| {
                    Row::new(label, Act::Begin(Outing { side: Some(side), ..*outing.clone() }.into()))
                };
                let rows = [
                    side("Helicopters", PlayerSide::Helicopters)
                        .about("Kill the invader, or fly enough citizens to safety."),
                    side("Invader", PlayerSide::Invader)
                        .about("Tear the buildings down. Each facility that falls gives a power."),
                    back(),
                ];
                Page::new("Pick a side", "", rows)
            }
            Screen::Hangar => self.hangar_page(stage.player()),
            Screen::Pause => self.pause_page(stage),
            Screen::Results => self.results_page(stage),
            Screen::Options => Page::new("Options", "", self.option_rows()),
            Screen::Controls => Page::new("Controls", "", self.binding_rows()),
            Screen::Rebinding(action) => {
                Page::new(spaced(action.name()), "Press a key or a button for it. Esc or Start cancels.", [])
            }
            Screen::KeepDisplay { left, .. } => Page::new(
                "Keep this display?",
                format!("It goes back in {} s.", left.ceil()),
                [Row::new("Go back", Act::Back), Row::new("Keep it", Act::KeepDisplay)],
            ),
            Screen::UnsavedOptions => Page::new(
                "Save your changes?",
                "",
                [
                    Row::new("Save", Act::Leave { saves: true }),
                    Row::new("Discard", Act::Leave { saves: false }),
                    Row::new("Stay", Act::Back),
                ],
            ),
            Screen::Resume { saved, presets } => {
                let afresh =
                    Outing { level: saved.level.clone(), presets: presets.clone(), ..Outing::default() };
                let rows = [
                    Row::new("Continue", Act::Resume(saved.clone()))
                        .about("On the difficulty that it began with."),
                    Row::new("New game", Act::Begin(afresh.into()))
                        .about("It takes the place of the saved game."),
                    back(),
                ];
                Page::new("You have a saved game", summary(saved), rows)
            }
            Screen::Notice { title, text } => {
                Page { ink: GOLD, ..Page::new(*title, text, [Row::new("OK", Act::Back)]) }
            }
        })
    }

    fn title_page(&self) -> Page {
        let saved = self.menus.latest_save.as_ref();
        let resume =
            saved.map(|saved| Row::new("Continue", Act::Resume(saved.clone().into())).about(summary(saved)));
        let rows = [
            to("Play", Screen::Levels),
            to("Play together", Screen::Together),
            to("Hangar", Screen::Hangar),
            to("Options", Screen::Options),
            Row::new("Quit", Act::Quit),
        ];
        Page::new("", "Every enemy punishes one habit.", resume.into_iter().chain(rows))
    }

    fn levels_page(&self, stage: &Stage) -> Page {
        let library = &self.menus.library;
        let is_hosted = self.is_setting_up_a_match() || stage.picture.company.is_some();
        let levels = library.levels.iter().filter(|level| !is_hosted || level.seats_several).map(|level| {
            let mark = if level.is_own { Value::Note("yours".into()) } else { Value::None };
            Row::new(&level.title, Act::Play(level.name.clone())).showing(mark).about(&level.about)
        });
        let difficulty = library.presets.get(self.menus.preset).map(|preset| {
            Row::new("Difficulty", Act::Difficulty)
                .showing(Value::Choice(preset.title.clone()))
                .about(&preset.about)
        });
        let own = self
            .profile
            .data_folder()
            .map(|folder| format!("Your own go in the levels and presets folders of {}.", folder.display()));
        let levels = Vec::from_iter(levels);
        let back = back().about(own.unwrap_or_default());
        Page::new("Play", "", difficulty.into_iter().chain(levels).chain([back]))
    }

    fn hangar_page(&self, player: &Player) -> Page {
        let stock = player.fitted(&Loadout::default());
        let ship = player.fitted(&self.games.hangar.fitted);
        let sockets = ship.sockets.iter().map(|(name, socket)| {
            let about = socket.part.as_ref().map(|part| format!("{}.", spaced(&ship.parts[part].about)));
            Row::new(spaced(name), Act::Swap(name.clone()))
                .showing(Value::Choice(socket.part.as_deref().map_or("Empty".into(), spaced)))
                .about(about.unwrap_or_default())
        });
        type Measure = fn(&Player) -> f32;
        let measures: [(_, Measure); 7] = [
            ("Speed", |ship| ship.flight.max_speed),
            ("Thrust", |ship| ship.flight.acceleration.at(0.5)),
            ("Turning", |ship| ship.flight.turn_rate.at(45.0)),
            ("Recharge", |ship| ship.dash.cooldown.max(0.01).recip()),
            ("Toughness", |ship| ship.health + ship.armour),
            ("Damage", |ship| ship.weapons[0].damage.max(0.01)),
            ("Fire rate", |ship| ship.weapons[0].interval.recip()),
        ];
        let aside =
            measures.map(|(name, measure)| Fact::Rating(name, measure(&ship) / measure(&stock))).into();
        Page {
            aside,
            ..Page::new(
                "Hangar",
                "For fights. Where there are workshops, parts are earned.",
                sockets.chain([back()]),
            )
        }
    }

    /// A guest can only stay or go.
    fn ways_on(&self, stage: &Stage, own: impl IntoIterator<Item = Row>) -> Vec<Row> {
        match stage.picture.is_a_guests() {
            true => vec![
                to("Options", Screen::Options),
                Row::new("Leave", Act::Title),
                Row::new("Quit", Act::Quit),
            ],
            false => own.into_iter().chain(self.ways_out()).collect(),
        }
    }

    fn ways_out(&self) -> [Row; 4] {
        let saves =
            if self.games.kept.is_some() && !self.games.is_won { "Your progress is saved." } else { "" };
        [
            to("Levels", Screen::Levels),
            to("Options", Screen::Options),
            Row::new("Title", Act::Title).about(saves),
            Row::new("Quit", Act::Quit).about(saves),
        ]
    }

    fn retry_row(&self, label: &str) -> Row {
        Row::new(label, Act::Retry).about(if self.games.kept.is_some() && !self.games.is_won {
            "From the last save."
        } else {
            ""
        })
    }

    fn pause_page(&self, stage: &Stage) -> Page {
        let level = spaced(stage.picture.stack.bundle().level.title());
        let lead =
            Vec::from_iter([level].into_iter().chain(stage.picture.frame.objectives.clone())).join(", ");
        let recentre =
            Row::new("Recentre", Act::Recentre).about("Your head, as it is now, becomes the giant's.");
        let rows = [Row::new("Resume", Act::PlayOn)]
            .into_iter()
            .chain(self.is_worn().then_some(recentre))
            .chain(self.ways_on(stage, [self.retry_row("Restart")]));
        let title = if stage.picture.company.is_none() || stage.picture.settings.paused {
            "Paused"
        } else {
            "In play"
        };
        Page {
            aside: stage.picture.company.iter().flat_map(roster).collect(),
            ..Page::new(title, lead, rows)
        }
    }

    fn results_page(&self, stage: &Stage) -> Page {
        let picture = &stage.picture;
        let metric = |name: &str| picture.results.as_ref().and_then(|all| all.get(name)).map(|it| it.value());
        let is_a_fight = !(stage.is_unarmed_on_foot() || stage.has_a_core() || stage.is_a_match());
        let mut aside = Vec::new();
        // Carrying a core is no race.
        if !stage.has_a_core() {
            aside.push(Fact::Figure("Time", clock_text(self.games.ended_at)));
        }
        for declared in rookery_modes::metrics().0.iter().filter(|it| is_a_fight || it.mode.is_some()) {
            if let (Some(label), Some(value)) = (&declared.label, metric(&declared.name)) {
                aside.push(Fact::Figure(label, format!("{value:.0}")));
            }
        }
        let shots = metric("player.hits").zip(metric("player.shots").filter(|shots| *shots > 0.0));
        aside.extend(shots.map(|(hits, shots)| {
            Fact::Figure("Accuracy", format!("{:.0}%", (hits / shots).min(1.0) * 100.0))
        }));
        let recap = &picture.playback.recap;
        aside.extend((!recap.is_empty()).then_some(Fact::Heading("How the ship was lost")));
        aside.extend(recap.iter().cloned().map(Fact::Line));

        let is_won = picture.frame.outcome == Outcome::Won;
        let rewind = Row::new("Rewind", Act::Rewind)
            .about(format!("Take the ship again, {SECOND_CHANCE} s before the end."));
        let first = [
            Some(self.retry_row(if is_won { "Play again" } else { "Retry" })),
            (!is_won && picture.company.is_none()).then_some(rewind),
        ];
        let lead = format!("{}.", spaced(&picture.frame.objectives.concat()));
        let page = Page::new(
            if is_won {
                "Victory"
            } else if stage.is_a_match() && picture.frame.outcome == Outcome::Drawn {
                "Draw"
            } else {
                "Defeat"
            },
            lead,
            self.ways_on(stage, first.into_iter().flatten()),
        );
        Page { ink: if is_won { GOLD } else { RED }, aside, ..page }
    }
}
