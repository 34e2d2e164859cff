//! Where each key of a YAML text is. The same pass refuses what is too big or ambiguous to load.

use crate::overlay::join;
use crate::problem::Problem;
use crate::text::shorten;
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::collections::{BTreeMap, BTreeSet};

const MAX_DEPTH: usize = 40;
const MAX_KEY_BYTES: usize = 200;
/// Counted with aliases expanded, and long text as one value for every 64 bytes.
const MAX_VALUES: usize = 300_000;

#[derive(Debug, Default)]
pub struct Lines {
    by_path: BTreeMap<String, usize>,
    /// Keys with nothing after their colon.
    blank: BTreeSet<String>,
}

struct Open {
    path: String,
    /// In a list, the next item's index.
    index: Option<usize>,
    /// In a map, the key whose value comes next.
    key: Option<String>,
    anchor: usize,
    values_before: usize,
}

impl Lines {
    /// The line of `path`, or of the nearest ancestor that the file has.
    pub fn of(&self, mut path: &str) -> Option<usize> {
        loop {
            if let Some(line) = self.by_path.get(path) {
                return Some(*line);
            }
            path = path.rsplit_once('.')?.0;
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    pub fn is_blank(&self, path: &str) -> bool {
        self.blank.contains(path)
    }

    /// The last key, if nothing follows its colon.
    pub fn dangling_end(&self) -> Option<&str> {
        let last_line = self.by_path.values().max()?;
        self.blank.iter().find(|path| self.by_path.get(*path) == Some(last_line)).map(String::as_str)
    }

    pub fn scan(text: &str) -> Result<Self, Problem> {
        let mut scan = Scan::default();
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| {
                let (line, fix) = likely_mistake(text, error.marker().line());
                Problem::new(format!("this is not YAML: {}", error.info()), fix).on_line(Some(line))
            })?;
            let line = span.start.line();
            scan.take(event, line).map_err(|problem| problem.on_line(Some(line)))?;
        }
        Ok(scan.lines)
    }
}

/// A parser often stops a line after the mistake, and two common ones are hard to see.
fn likely_mistake(text: &str, stopped_at: usize) -> (usize, &'static str) {
    let mut nearby = (1..).zip(text.lines()).take(stopped_at).skip(stopped_at.saturating_sub(2));
    let found = nearby.find_map(|(number, line)| match line {
        _ if line.contains('\u{a0}') => {
            Some((number, "replace the no-break spaces on this line with plain ones"))
        }
        _ if line.contains("colour: #") => {
            Some((number, "put the colour in quotes, since a bare `#` starts a comment"))
        }
        _ => None,
    });
    found.unwrap_or((
        stopped_at,
        "check the indentation (spaces, never tabs), brackets and quotes here and just above",
    ))
}

#[derive(Default)]
struct Scan {
    lines: Lines,
    open: Vec<Open>,
    values: usize,
    anchor_sizes: BTreeMap<usize, usize>,
    documents: usize,
}

impl Scan {
    fn take(&mut self, event: Event, line: usize) -> Result<(), Problem> {
        let wants_key = self.open.last().is_some_and(|map| map.index.is_none() && map.key.is_none());
        match event {
            Event::DocumentStart(_) => {
                self.documents += 1;
                if self.documents > 1 {
                    return Err(Problem::new("a second document starts here", "remove this `---`"));
                }
            }
            Event::Scalar(key, ..) if wants_key => self.key(&key, line)?,
            Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..) if wants_key => {
                return Err(Problem::new("this key is not a plain word", "write `key: value`"));
            }
            Event::Scalar(text, style, anchor, tag) => {
                let path = self.next_path(line);
                if text.is_empty() && style == ScalarStyle::Plain && tag.is_none() {
                    self.lines.blank.insert(path);
                }
                let size = 1 + text.len() / 64;
                self.anchor_sizes.insert(anchor, size);
                self.values += size;
            }
            Event::Alias(anchor) => {
                self.next_path(line);
                // An anchor that is still open would contain itself for ever.
                self.values += self.anchor_sizes.get(&anchor).unwrap_or(&MAX_VALUES);
            }
            Event::MappingStart(anchor, _) => self.descend(None, anchor, line)?,
            Event::SequenceStart(anchor, _) => self.descend(Some(0), anchor, line)?,
            Event::MappingEnd | Event::SequenceEnd => {
                if let Some(closed) = self.open.pop() {
                    self.anchor_sizes.insert(closed.anchor, self.values - closed.values_before);
                }
            }
            _ => {}
        }
        if self.values > MAX_VALUES {
            let cause = format!("with its aliases expanded, the file has over {MAX_VALUES} values");
            return Err(Problem::new(cause, "remove aliases that repeat or contain each other"));
        }
        Ok(())
    }

    fn key(&mut self, key: &str, line: usize) -> Result<(), Problem> {
        let Some(map) = self.open.last_mut() else { return Ok(()) };
        if key.len() > MAX_KEY_BYTES {
            return Err(Problem::new(format!("the key `{}` is too long", shorten(key, 30)), "shorten it"));
        }
        let path = join(&map.path, key);
        if key.contains('.') {
            let fix = "put each part of a dotted path on a line of its own, one indent deeper";
            return Err(Problem::new("a key cannot hold a dot", fix).at(path));
        }
        if let Some(first) = self.lines.by_path.insert(path.clone(), line) {
            let cause = format!("duplicate key `{key}`, first given on line {first}");
            return Err(Problem::new(cause, "keep one, or join the two").at(path));
        }
        map.key = Some(path);
        Ok(())
    }

    /// The path of the value that starts now.
    fn next_path(&mut self, line: usize) -> String {
        let Some(parent) = self.open.last_mut() else { return String::new() };
        let Some(index) = &mut parent.index else { return parent.key.take().unwrap_or_default() };
        let path = join(&parent.path, &index.to_string());
        *index += 1;
        // The numbers of a vector or a curve are found by their key.
        if self.open.len() <= 3 {
            self.lines.by_path.insert(path.clone(), line);
        }
        path
    }

    fn descend(&mut self, index: Option<usize>, anchor: usize, line: usize) -> Result<(), Problem> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Problem::new(format!("values nest over {MAX_DEPTH} deep"), "flatten them"));
        }
        let path = self.next_path(line);
        self.open.push(Open { path, index, key: None, anchor, values_before: self.values });
        self.values += 1;
        Ok(())
    }
}
