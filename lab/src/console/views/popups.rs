//! What lies over the panes: pages, the spawner, the question on leaving, and completions.

use super::{ACCENT, CURSOR, FAINT, title, window, wrapped};
use crate::console::app::{App, Popup};
use crate::console::prompt::Prompt;
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};
use rookery_content::text::{count, printable, shorten};

const MOST_WIDTH: u16 = 110;
/// A border and a space, on each side.
const FRAME_WIDTH: u16 = 4;
const COMPLETION_ROWS: u16 = 8;

pub fn draw(frame: &mut Frame, body: Rect, app: &mut App) {
    let room = body.width.min(MOST_WIDTH).saturating_sub(FRAME_WIDTH);
    match (&mut app.popup, &app.model.game) {
        (Some(Popup::Page { title, text, scroll }), _) => {
            let lines: Vec<Line> = wrapped(text, room).into_iter().map(Line::from).collect();
            *scroll = (*scroll).min(lines.len().saturating_sub(body.height.saturating_sub(2).into()));
            boxed(frame, body, title, lines, *scroll);
        }
        (Some(Popup::Spawner(spawner)), Some(game)) => {
            boxed(frame, body, "Spawn", spawner.lines(game, room, body.height), 0)
        }
        (Some(Popup::Leaving), _) => {
            let question =
                format!("Quitting loses {} that no file holds.", count(app.model.unsaved.len(), "edit"));
            boxed(
                frame,
                body,
                "Unsaved edits",
                vec![question.into(), "".into(), "w save them   y quit anyway   esc stay".into()],
                0,
            );
        }
        _ => {}
    }
    if let Some(prompt) = app.prompt.as_ref().filter(|prompt| !prompt.suggestions.is_empty()) {
        completions(frame, Rect { height: frame.area().bottom().saturating_sub(body.y + 1), ..body }, prompt);
    }
}

fn block(name: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ACCENT)
        .title(title(name, "").bold())
        .padding(Padding::horizontal(1))
}

fn boxed(frame: &mut Frame, body: Rect, name: &str, lines: Vec<Line>, scroll: usize) {
    let width =
        lines.iter().map(Line::width).chain([name.len() + 2]).max().unwrap_or(0).min(MOST_WIDTH.into())
            as u16;
    let height = lines.len().min(body.height.into()) as u16;
    let area = body.centered(Constraint::Length(width + FRAME_WIDTH), Constraint::Length(height + 2));
    let has_more = lines.len() > scroll + usize::from(area.height.saturating_sub(2));
    let block = block(name).title_bottom(Line::from(if has_more { " ↓ more " } else { "" }).right_aligned());
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(Vec::from_iter(lines.into_iter().skip(scroll))).block(block), area);
}

fn completions(frame: &mut Frame, room: Rect, prompt: &Prompt) {
    let shown = window(prompt.chosen.unwrap_or(0), prompt.suggestions.len(), COMPLETION_ROWS);
    let word = |index: usize| shorten(&printable(&prompt.suggestions[index].word), 60);
    let width = shown.clone().map(|index| word(index).chars().count()).max().unwrap_or(0);
    let [_, area] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(shown.len() as u16 + 2)]).areas(room);
    let rows = shown.map(|index| {
        let style = if Some(index) == prompt.chosen { CURSOR } else { Style::new() };
        let meaning =
            format!("  {}", printable(&rookery_content::text::unlinked(&prompt.suggestions[index].meaning)));
        Line::from_iter([
            Span::styled(format!("{:width$}", word(index)), style),
            Span::styled(meaning, FAINT),
        ])
    });
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(Vec::from_iter(rows)).block(block("tab completes")), area);
}
