//! The commands that reshape trees and queries.

use super::Command;
use super::parse::first_word;
use rookery_content::Problem;
use rookery_content::files::yaml::parse_value;
use rookery_content::outline::{Direction, Reshaping, Table};

/// `None` where the words are wrong.
pub(super) fn command(table: Table, rest: &str) -> Result<Option<Command>, Problem> {
    let (verb, rest) = first_word(rest);
    let (address, rest) = first_word(rest);
    let (name, value) = first_word(rest);
    let is_a_tree = table == Table::Trees;
    let reshaping = match (verb, name, value) {
        ("show", "", _) if is_a_tree && !address.is_empty() => {
            return Ok(Some(Command::ShowTree(address.into())));
        }
        ("delete", "", _) if !address.is_empty() => Reshaping::Delete,
        ("add", ..) if !value.is_empty() => Reshaping::Add { name: name.into(), value: parse_value(value)? },
        ("wrap", ..) if !value.is_empty() => {
            Reshaping::Wrap { name: name.into(), value: parse_value(value)? }
        }
        ("add" | "wrap", ..) if is_a_tree && !name.is_empty() => {
            let fix = format!(
                "follow it with a word, such as `sequence`, or a whole node: `tree {verb} {address} {name} {{type: wait, seconds: 2}}`"
            );
            return Err(Problem::new(format!("`{name}` has no type"), fix));
        }
        ("move", "up", "") => Reshaping::Move(Direction::Up),
        ("move", "down", "") => Reshaping::Move(Direction::Down),
        ("move", "in", "") if is_a_tree => Reshaping::Move(Direction::In),
        ("move", "out", "") if is_a_tree => Reshaping::Move(Direction::Out),
        ("move", "to", parent) if !parent.is_empty() => Reshaping::Move(Direction::To(parent.into())),
        _ => return Ok(None),
    };
    Ok(Some(Command::Reshape(table, address.into(), reshaping)))
}
