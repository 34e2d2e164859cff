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
            "  On the radar, an enemy is its kind's letter: a capital while it attacks.\n  A click selects an agent, or sets the spawn point.\n"
        }
        Scope::View(View::Logs) => "  A filter takes words, and level:warn, target:NAME and agent:ID.\n",
        _ => "",
    };
    format!("{}{note}\n{}\n:help lists the commands.", section(scope), section(Scope::Everywhere))
}
