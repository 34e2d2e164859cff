//! Showing and reshaping trees and queries, and starting files from templates.

use super::{Job, Session};
use rookery_content::Problem;
use rookery_content::outline::{Reshaping, Table};
use rookery_content::templates::Template;
use rookery_link::Answer;
use serde_json::json;
use std::path::Path;

impl Session {
    pub(super) fn show_tree(&self, name: &str) -> Result<Answer, Problem> {
        let path = self.stack.path_in(Table::Trees, name)?;
        let shares = self.world().node_shares();
        let nodes = self.stack.tuning().outline_of(path.split('.').nth(1).unwrap_or_default());
        let width = nodes.iter().map(|it| it.depth * 2 + it.name.chars().count()).max().unwrap_or(0);
        let lines = nodes.iter().map(|it| {
            let share = shares.get(&it.path).map_or("-".into(), |share| format!("{:.0}%", share * 100.0));
            format!("{share:>4}  {:width$}  {}", "  ".repeat(it.depth) + it.name, it.node.detail())
        });
        let rows = nodes.iter().map(|it| json!({"node": it.address, "path": it.path, "type": it.node.word, "share": shares.get(&it.path)}));
        Ok(Answer { text: Vec::from_iter(lines).join("\n"), value: rows.collect() })
    }

    pub(super) fn reshape(&self, table: Table, address: String, reshaping: Reshaping) -> Job {
        let old = self.stack.clone();
        let build_navigation = self.navigation_builder();
        Job::answering(
            move || {
                let (stack, now) = old.reshaped(table, &address, &reshaping)?;
                build_navigation(&stack);
                let label = match reshaping {
                    Reshaping::Add { .. } => format!("added {now}"),
                    Reshaping::Move(_) if now == address => format!("moved {now}"),
                    Reshaping::Move(_) => format!("moved {address} to {now}"),
                    Reshaping::Wrap { name, .. } => format!("wrapped {address} with {name}"),
                    Reshaping::Delete => format!("deleted {address}"),
                };
                Ok((stack, label, now))
            },
            |session, (stack, label, now)| {
                let were_dead = session.world().lint_trees();
                let mut text = session.edit(label, stack);
                let dead = session.world().lint_trees();
                if let Some(finding) = dead.iter().find(|it| {
                    it.path.ends_with(now.rsplit('.').next().unwrap_or_default()) || !were_dead.contains(it)
                }) {
                    text += &format!("; {}", finding.cause);
                }
                let mut answer = session.answer(text);
                answer.value["node"] = json!(now);
                Ok(answer)
            },
        )
    }

    pub(super) fn start_a_file(template: Template, name: &str, folder: &Path) -> Result<String, Problem> {
        let file = template.write(name, folder)?;
        let command = if template == Template::Level { "level" } else { "preset load" };
        Ok(format!("wrote {file}; `{command} {file}` loads it"))
    }
}
