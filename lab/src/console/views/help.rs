//! The help page, made from the table of keys.

use crate::console::app::View;
use crate::console::keys::Scope;

pub fn page(scope: Scope) -> String {
    let section = |scope: Scope| {
        let rows = scope.bindings().map(|binding| format!("  {:14} {}\n", binding.keys(), binding.help));
        format!("{}\n{}", scope.title(), String::from_iter(rows))
    };
    let note = match scope {
        Scope::View(View::Fight) => {
            "  On the radar, an enemy is its kind's letter: a capital while it attacks.\n  A click selects an agent, asks why of a query's point, or sets the spawn point.\n"
        }
        Scope::View(View::Logs) => "  A filter takes words, and level:warn, target:NAME and agent:ID.\n",
        Scope::View(View::Timeline) => {
            "  An edit in the past forks the fight. ◌ on the radar is an agent in the other branch.\n  Marks: @ latch, * bookmark, Y fork, ≠ first difference, ? inputs stop fitting.\n"
        }
        _ => "",
    };
    format!("{}{note}\n{}\n:help lists the commands.", section(scope), section(Scope::Everywhere))
}
