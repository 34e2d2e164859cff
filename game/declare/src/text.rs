//! Wording shared by every message that a user reads.

use serde_json::Value;

/// Shows control characters as escapes, so that a terminal prints them and never obeys them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unprintable(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Control characters, and the marks that reverse the order of text.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As [`printable`], but line breaks stay.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The option that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shorten(word, 120).to_lowercase();
    options
        .into_iter()
        .map(|option| (strsim::normalized_damerau_levenshtein(&word, option), option))
        .filter(|(likeness, _)| *likeness >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, option)| option)
}

/// The fix for a wrong word: the nearest right one, then all of them.
pub fn choices<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let options: Vec<&str> = options.into_iter().collect();
    let all = shorten(&options.join(", "), 700);
    match nearest(word, options.iter().copied()) {
        Some(best) => format!("did you mean `{best}`? The choices are: {all}"),
        None if options.is_empty() => "none is defined".to_owned(),
        None => format!("the choices are: {all}"),
    }
}

pub fn shorten(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A meaning as a terminal shows it: each of the manual's links is only its words.
pub fn unlinked(meaning: &str) -> String {
    let mut parts = meaning.split("](");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some(start) = text.rfind('[') {
            text.remove(start);
        }
        text += part.split_once(')').map_or(part, |(_, rest)| rest);
    }
    text
}

/// A name as a label: `twin_jets` is `Twin jets`.
pub fn spaced(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if matches!(letter, '_' | '-') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A tunable's path without the sections that say little: `flank: facing weight`.
pub fn short_path(path: &str) -> String {
    let is_filler = |key: &&str| matches!(*key, "enemies" | "queries" | "tests" | "perception" | "children");
    path.split('.').filter(|key| !is_filler(key)).collect::<Vec<_>>().join(" ").replacen(' ', ": ", 1)
}

/// `1 edit`, `3 edits`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A value as one line of YAML, which `set` reads back.
pub fn flow(value: &Value) -> String {
    match value {
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::String(word) if is_plain_word(word) => word.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Object(entries) => {
            let pairs = entries.iter().map(|(key, value)| format!("{key}: {}", flow(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

fn is_plain_word(word: &str) -> bool {
    is_name(word) && !matches!(word.to_lowercase().as_str(), "null" | "true" | "false")
}

/// Names appear in tunable paths, mixes and metrics, so they hold no dots, commas or spaces.
pub fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().count() <= 40
        && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}
