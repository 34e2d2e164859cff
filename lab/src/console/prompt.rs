//! The line that takes a command or a filter.

use super::complete::{self, Suggestion};
use super::model::Game;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Command,
    Filter,
}

#[derive(Clone, Copy)]
pub enum Typed {
    Editing,
    Arrow(isize),
    Entered,
    Cancelled,
}

pub struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    pub suggestions: Vec<Suggestion>,
    /// The suggestion that tab has put on the line.
    pub chosen: Option<usize>,
    /// How far back in the history the line is.
    recalled: usize,
}

impl Prompt {
    pub fn new(purpose: Purpose, text: &str) -> Self {
        Self {
            purpose,
            input: Input::new(text.to_owned()),
            suggestions: Vec::new(),
            chosen: None,
            recalled: 0,
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn suggest(&mut self, game: Option<&Game>) {
        if self.purpose == Purpose::Command {
            self.suggestions = complete::suggestions(self.text(), game);
            self.chosen = None;
        }
    }

    pub fn on_key(&mut self, key: KeyEvent, history: &[String], game: Option<&Game>) -> Typed {
        match key.code {
            KeyCode::Enter => return Typed::Entered,
            KeyCode::Esc => return Typed::Cancelled,
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Typed::Cancelled,
            KeyCode::Up | KeyCode::Down => {
                let rows = if key.code == KeyCode::Up { -1 } else { 1 };
                if self.purpose == Purpose::Filter {
                    return Typed::Arrow(rows);
                }
                self.recalled = self.recalled.saturating_add_signed(-rows).min(history.len());
                self.input =
                    Input::new(history.get(history.len() - self.recalled).cloned().unwrap_or_default());
            }
            KeyCode::Tab | KeyCode::BackTab => {
                let count = self.suggestions.len();
                let step = if key.code == KeyCode::Tab { 1 } else { count.saturating_sub(1) };
                self.chosen = (count > 0).then(|| self.chosen.map_or(0, |chosen| (chosen + step) % count));
                if let Some(chosen) = self.chosen {
                    self.input = Input::new(self.suggestions[chosen].line.clone());
                }
                return Typed::Editing;
            }
            _ => drop(self.input.handle_event(&Event::Key(key))),
        }
        self.suggest(game);
        Typed::Editing
    }
}
