//! Fuzzy completion of the word being typed, from the commands' forms and the game's own names.

use super::model::Game;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use rookery_content::FileKind;
use rookery_content::declare::Shape;
use rookery_content::text::flow;
use rookery_link::command::COMMANDS;
use rookery_link::log::Level;
use rookery_link::timeline::MomentKind;
use std::cmp::Reverse;

const YAML: &[&str] = &[".yaml", ".yml"];
const MESHES: &[&str] = &rookery_space::import::ENDINGS;
const MOST_SUGGESTIONS: usize = 50;
const MOST_FOLDER_ENTRIES: usize = 2000;

pub struct Suggestion {
    /// The whole line with this word in place.
    pub line: String,
    pub word: String,
    pub meaning: String,
}

/// The items whose names match `query`, best first.
pub fn fuzzy<T>(query: &str, items: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<T> {
    let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let mut matcher = Matcher::new(Config::DEFAULT);
    let mut letters = Vec::new();
    let score =
        |item: T| Some((pattern.score(Utf32Str::new(name(&item), &mut letters), &mut matcher)?, item));
    let mut matches: Vec<_> = items.into_iter().filter_map(score).collect();
    matches
        .sort_by_key(|(score, item)| (Reverse(*score), if query.is_empty() { 0 } else { name(item).len() }));
    // In a long path almost any letters can be found somewhere, so weak matches are left out.
    let least = matches.first().map_or(0, |(best, _)| best * 7 / 8);
    matches.into_iter().take_while(|(score, _)| *score >= least).map(|(_, item)| item).collect()
}

pub fn suggestions(line: &str, game: Option<&Game>) -> Vec<Suggestion> {
    let breaks: &[char] = if line.starts_with("spawn ") { &[' ', ','] } else { &[' '] };
    let (head, partial) = line.split_at(line.rfind(breaks).map_or(0, |index| index + 1));
    let mut words: Vec<&str> = head.split_whitespace().collect();
    if head.ends_with(',') {
        words.pop();
    }
    let mut candidates: Vec<(String, String)> = Vec::new();
    if let Some(game) = game.filter(|_| matches!(words.last(), Some(&("--vary" | "--move")))) {
        candidates.extend(
            ["bot", "preset", "spawn"].map(|word| (word.to_owned(), "its values follow an =".to_owned())),
        );
        candidates.extend(fillers("PATH", &words, partial, game));
    }
    for (form, meaning) in COMMANDS.iter().chain(&super::studies::FORMS) {
        let slots: Vec<&str> = form.split(' ').map(|slot| slot.trim_matches(['[', ']'])).collect();
        let fits = |(slot, word): (&&str, &&str)| {
            slot.split('|').any(|option| option == *word || option.starts_with(char::is_uppercase))
        };
        let Some(slot) = slots.get(words.len()).filter(|_| slots.iter().zip(&words).all(fits)) else {
            continue;
        };
        for option in slot.split('|') {
            if option.starts_with(char::is_uppercase) {
                candidates.extend(game.into_iter().flat_map(|game| fillers(option, &words, partial, game)));
            } else if !candidates.iter().any(|(word, _)| word == option) {
                candidates.push((option.to_owned(), (*meaning).to_owned()));
            }
        }
    }
    let best = fuzzy(partial, candidates, |(word, _)| word).into_iter().take(MOST_SUGGESTIONS);
    best.map(|(word, meaning)| Suggestion { line: format!("{head}{word}"), word, meaning }).collect()
}

/// The words that a `type` can be, each with its meaning.
fn types(shape: &Shape) -> Vec<(String, String)> {
    match shape {
        Shape::Variants(variants) => {
            variants().options.iter().map(|(word, it)| ((*word).to_owned(), it.meaning.to_owned())).collect()
        }
        Shape::Named { entry, .. } => types(entry),
        _ => Vec::new(),
    }
}

/// What can stand for a placeholder such as `PATH`, each with its meaning.
fn fillers(placeholder: &str, words: &[&str], partial: &str, game: &Game) -> Vec<(String, String)> {
    let tuning = game.stack.tuning();
    let shipped = |kind: FileKind| {
        kind.shipped().into_iter().map(move |source| (source.name, format!("shipped {kind}")))
    };
    match placeholder {
        "PATH" => {
            let of_the_level =
                if partial.starts_with("level.") { game.stack.tunables_at("level") } else { Vec::new() };
            game.tunables
                .iter()
                .chain(&of_the_level)
                .map(|tunable| (tunable.path.clone(), tunable.meaning.to_owned()))
                .collect()
        }
        "DOOR" => game
            .stack
            .level()
            .doorways
            .iter()
            .map(|doorway| (doorway.name.clone(), "a door".to_owned()))
            .collect(),
        "VALUE" => {
            let tunable = words.last().and_then(|path| game.tunable(path));
            Vec::from_iter(
                tunable.map(|tunable| {
                    (flow(&tunable.value), format!("now; it takes {}", tunable.shape.describe()))
                }),
            )
        }
        "MIX" | "KIND" => {
            tuning.enemies.iter().map(|(name, kind)| (name.clone(), kind.exploits.clone())).collect()
        }
        "QUERY" => tuning.queries.iter().map(|(name, query)| (name.clone(), query.about.clone())).collect(),
        "LABEL" if partial.is_empty() && words[0] != "new" => {
            vec![("new_one".into(), "a name of your own; its type follows".into())]
        }
        "TREE" => plain(tuning.trees.keys()),
        "BRANCH" | "PARENT" => {
            let nodes = tuning.trees.keys().flat_map(|tree| tuning.outline_of(tree));
            nodes.map(|row| (row.address, row.node.detail())).collect()
        }
        "STAGE" => {
            let tests = tuning
                .queries
                .iter()
                .flat_map(|(name, query)| query.tests.iter().map(move |test| (name, test)));
            tests.map(|(query, (name, test))| (format!("{query}.{name}"), test.word().to_owned())).collect()
        }
        "TYPE" => types(&tuning.vocabulary.node_shape()),
        "TEST" | "GENERATOR" => {
            let key = if placeholder == "TEST" { "tests" } else { "generator" };
            let query = tuning.vocabulary.query_shape().record_of(&serde_json::Value::Null);
            query
                .into_iter()
                .flat_map(|it| &it.fields)
                .filter(|it| it.key == key)
                .flat_map(|it| types(&it.shape))
                .collect()
        }
        "SIGNAL" => plain(
            game.scene
                .metrics
                .keys()
                .filter_map(|name| name.strip_prefix("signals."))
                .map(String::from)
                .collect::<Vec<_>>()
                .iter(),
        ),
        "NAME" => tuning.bots.iter().map(|(name, bot)| (name.clone(), bot.about.clone())).collect(),
        "ID" => game.scene.frame.enemies().map(|body| (body.id.to_string(), body.kind.to_string())).collect(),
        "MARK" => MomentKind::ALL.map(|kind| (kind.word().to_owned(), String::new())).into(),
        "METRIC" => plain(game.scene.metrics.keys()),
        "NODE" => game
            .scene
            .inspection
            .iter()
            .flat_map(|it| &it.tree)
            .map(|node| (node.name.clone(), node.detail.clone()))
            .collect(),
        "THING" => game.things.iter().map(|thing| (thing.path.clone(), thing.sort.to_owned())).collect(),
        "ROUTE" => plain(game.stack.level().plan.routes.keys()),
        "PREFAB" => plain(game.stack.level().prefabs.keys()),
        "PART" => {
            let traps =
                game.stack.level().geometry.iter().filter(|(_, block)| block.is_a_trap()).map(|it| it.0);
            let names = traps.chain(tuning.sections().flat_map(|section| section.parts()));
            names.map(|name| (name.clone(), "a hazard or a checkpoint".into())).collect()
        }
        "TEXTURE" => plain(tuning.textures.keys()),
        "MESH" => files(partial, MESHES),
        "FILTER" => Level::ALL.map(|level| (level.word().to_lowercase(), String::new())).into(),
        "LEVEL" => shipped(FileKind::Level).chain(files(partial, &[YAML, MESHES].concat())).collect(),
        "P" => shipped(FileKind::Preset).chain(files(partial, YAML)).collect(),
        "FILE" => files(partial, if words[0] == "record" { &[".rook"] } else { YAML }),
        _ => Vec::new(),
    }
}

fn plain<'a>(names: impl Iterator<Item = &'a String>) -> Vec<(String, String)> {
    names.map(|name| (name.clone(), String::new())).collect()
}

/// Folders and files with these endings, in the folder that `partial` has reached.
fn files(partial: &str, endings: &[&str]) -> Vec<(String, String)> {
    let folder = &partial[..partial.rfind('/').map_or(0, |index| index + 1)];
    let entries =
        std::fs::read_dir(format!("{folder}.")).into_iter().flatten().flatten().take(MOST_FOLDER_ENTRIES);
    let shown = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        let is_folder = entry.path().is_dir();
        let is_wanted = is_folder || endings.iter().any(|ending| name.ends_with(ending));
        is_wanted.then(|| (format!("{folder}{name}{}", if is_folder { "/" } else { "" }), String::new()))
    });
    let mut files: Vec<_> = shown.collect();
    files.sort();
    files
}
