//! Every tree and query as an outline that can be reshaped, with how much each node runs.

use super::slider::Sheet;
use super::{CURSOR, EDITED, FAINT, GOOD, fitted, has_words, meter, moved, title, window};
use crate::console::keys::Action;
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::outline::Table;
use rookery_content::text::printable;

#[derive(Default)]
pub struct TreesView {
    /// By name, so that it holds as things are added and filtered.
    chosen: Option<(Table, String)>,
    /// The node or test under the cursor, and the row to fall back on.
    address: String,
    row: usize,
    pub sheet: Sheet,
}

struct Row {
    address: String,
    path: String,
    name: String,
    depth: usize,
    detail: String,
    holds_others: bool,
}

/// What a key asks for.
pub enum Asked {
    Run(String),
    Type(String),
    None,
}

fn listed<'a>(game: &'a Game, filter: &str) -> Vec<(Table, &'a String)> {
    let tuning = game.stack.tuning();
    let trees = tuning.trees.keys().map(|name| (Table::Trees, name));
    let all = trees.chain(tuning.queries.keys().map(|name| (Table::Queries, name)));
    all.filter(|(table, name)| has_words(&format!("{} {name}", verb(*table)), filter)).collect()
}

fn verb(table: Table) -> &'static str {
    if table == Table::Trees { "tree" } else { "query" }
}

fn rows(game: &Game, (table, name): (Table, &String)) -> Vec<Row> {
    let tuning = game.stack.tuning();
    if table == Table::Trees {
        let row = |it: rookery_content::tuning::OutlineRow| Row {
            name: it.name.to_owned(),
            depth: it.depth,
            detail: it.node.detail()
                + &it.node.text("tree").or(it.node.query()).map(|it| format!(" ▸ {it}")).unwrap_or_default(),
            holds_others: game.stack.written(&format!("{}.children", it.path)).is_some(),
            address: it.address,
            path: it.path,
        };
        return tuning.outline_of(name).into_iter().map(row).collect();
    }
    let query = &tuning.queries[name];
    let path = format!("queries.{name}");
    let tests = query.tests.iter().map(|(test, written)| Row {
        address: format!("{name}.{test}"),
        path: format!("{path}.tests.{test}"),
        name: test.clone(),
        depth: 1,
        detail: written.word().to_owned()
            + &written
                .judging()
                .map(|(purpose, weight, _)| format!(", {} × {weight}", purpose.word()))
                .unwrap_or_default(),
        holds_others: false,
    });
    let root = Row {
        address: name.clone(),
        path: path.clone(),
        name: name.clone(),
        depth: 0,
        detail: query.generator.word().into(),
        holds_others: true,
    };
    [root].into_iter().chain(tests).collect()
}

impl TreesView {
    /// At first, the tree of the selected agent.
    fn place(&self, game: &Game, all: &[(Table, &String)]) -> usize {
        let of_the_agent =
            || Some((Table::Trees, game.scene.inspection.as_ref()?.tree.first()?.name.clone()));
        let wanted = self.chosen.clone().or_else(of_the_agent);
        all.iter()
            .position(|(table, name)| wanted.as_ref().is_some_and(|it| it.0 == *table && it.1 == **name))
            .unwrap_or(0)
    }

    fn current<'a>(&self, game: &'a Game, filter: &str) -> Option<(Table, &'a String)> {
        let all = listed(game, filter);
        all.get(self.place(game, &all)).copied()
    }

    fn cursor(&self, rows: &[Row]) -> usize {
        rows.iter().position(|row| row.address == self.address).unwrap_or(moved(self.row, 0, rows.len()))
    }

    /// The tunable path of what is under the cursor.
    pub fn path(&self, game: &Game, filter: &str) -> Option<String> {
        let mut rows = rows(game, self.current(game, filter)?);
        Some(rows.swap_remove(self.cursor(&rows)).path)
    }

    /// The cursor goes with what a command has added or moved.
    pub fn follow(&mut self, address: &str) {
        address.clone_into(&mut self.address);
    }

    pub fn choose(&mut self, game: &Game, filter: &str, by: isize) {
        let all = listed(game, filter);
        self.chosen = all
            .get(moved(self.place(game, &all), by, all.len()))
            .map(|(table, name)| (*table, (*name).clone()));
        self.row = 0;
    }

    /// `None` if the action is not this view's.
    pub fn perform(&mut self, action: Action, game: &Game, filter: &str) -> Option<Asked> {
        let (table, name) = self.current(game, filter)?;
        self.chosen = Some((table, name.clone()));
        let rows = rows(game, (table, name));
        self.row = moved(self.cursor(&rows), if let Action::Move(by) = action { by } else { 0 }, rows.len());
        let Row { address, holds_others, .. } = &rows[self.row];
        self.address.clone_from(address);
        let verb = verb(table);
        let parent =
            address.rsplit_once('.').filter(|_| !holds_others).map_or(&**address, |(parent, _)| parent);
        Some(match action {
            Action::Move(_) => Asked::None,
            Action::Insert => Asked::Type(format!("{verb} add {parent} ")),
            Action::Wrap => {
                Asked::Type(format!("{verb} wrap {} ", if table == Table::Trees { address } else { name }))
            }
            Action::Reorder(way) => Asked::Run(format!("{verb} move {address} {way}")),
            Action::Remove => Asked::Run(format!("{verb} delete {address}")),
            _ => return None,
        })
    }

    pub fn draw_list(&self, frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
        let all = listed(game, filter);
        let place = self.place(game, &all);
        let lines = window(place, all.len(), block.inner(area).height).map(|index| {
            let (table, name) = all[index];
            let style =
                if game.is_edited(&format!("{}.{name}", table.key())) { EDITED } else { Style::new() };
            let name =
                Span::styled(printable(name), if index == place { style.patch(CURSOR) } else { style });
            Line::from_iter([Span::styled(format!("{:6}", verb(table)), FAINT), name])
        });
        frame.render_widget(
            Paragraph::new(Vec::from_iter(lines)).block(block.title(title("Trees", filter))),
            area,
        );
    }

    pub fn draw_outline(&self, frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
        let Some((table, name)) = self.current(game, filter) else { return frame.render_widget(block, area) };
        let inner = block.inner(area);
        let rows = rows(game, (table, name));
        let cursor = self.cursor(&rows);
        let width = rows
            .iter()
            .map(|row| row.depth * 2 + row.name.chars().count())
            .max()
            .unwrap_or(0)
            .min(usize::from(inner.width) / 2);
        let room =
            usize::from(inner.width).saturating_sub(width + if table == Table::Trees { 11 } else { 0 });
        let lines = window(cursor, rows.len(), inner.height).map(|index| {
            let row = &rows[index];
            let share = match game.scene.node_shares.get(&row.path) {
                _ if table == Table::Queries => Span::raw(""),
                Some(0.0) => Span::styled(format!("{:>10} ", "not yet"), FAINT),
                Some(share) => {
                    Span::styled(format!("{} {:>3.0}% ", meter(*share, 5), (share * 100.0).max(1.0)), GOOD)
                }
                None => Span::styled(format!("{:>10} ", "-"), FAINT),
            };
            let name = fitted(&("  ".repeat(row.depth) + &printable(&row.name)), width);
            let name = Span::styled(name, if index == cursor { CURSOR } else { Style::new() });
            Line::from_iter([
                share,
                name,
                Span::styled(fitted(&format!(" {}", printable(&row.detail)), room), FAINT),
            ])
        });
        let tuning = game.stack.tuning();
        let users = if table == Table::Trees {
            tuning.users_of_tree(name).join(", ")
        } else {
            tuning.users_of(name).join(", ")
        };
        let block = block.title(title(
            &format!("{name}, used by {}", if users.is_empty() { "nobody" } else { &users }),
            "",
        ));
        frame.render_widget(Paragraph::new(Vec::from_iter(lines)).block(block), area);
    }
}
