//! YAML text to values. This is the only module that calls serde_yaml.

use super::lines::Lines;
use crate::overlay::{empty, join};
use crate::problem::{Problem, Problems};
use serde_json::{Map, Value, json};
use serde_yaml::Value as Yaml;

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) struct Document {
    pub value: Value,
    pub lines: Lines,
}

impl Document {
    /// Gives each problem the line that its path is on.
    pub fn locate(&self, file: &str, problems: Problems) -> Problems {
        problems.map(|problem| {
            let line = self.lines.of(&problem.path).or(Some(1));
            problem.in_file(file).on_line(line)
        })
    }
}

pub(crate) fn parse(text: &str) -> Result<Document, Problem> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let lines = Lines::scan(text)?;
    let yaml = serde_yaml::from_str(text).map_err(|error| {
        let line = error.location().map(|location| location.line());
        Problem::new(format!("this is not YAML: {error}"), "mend this line").on_line(line)
    })?;
    let value = convert("", yaml, &lines)?;
    Ok(Document { value, lines })
}

/// One value as typed after `set PATH` or `--set PATH=`.
pub fn parse_value(text: &str) -> Result<Value, Problem> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Problem::new("the value is missing", "give one, or `null` to remove it"));
    }
    if text.starts_with('#') {
        return Ok(json!(text));
    }
    parse(text).map(|document| document.value).map_err(|problem| problem.on_line(None))
}

fn convert(path: &str, yaml: Yaml, lines: &Lines) -> Result<Value, Problem> {
    let refuse = |cause: String, fix: &str| Problem::new(cause, fix).at(path).on_line(lines.of(path));
    Ok(match yaml {
        // A section left empty changes nothing; only a written `null` removes.
        Yaml::Null if !path.is_empty() && lines.is_blank(path) => empty(),
        Yaml::Null => Value::Null,
        Yaml::Bool(flag) => json!(flag),
        Yaml::String(text) => json!(text),
        Yaml::Number(number) => match number.as_f64().filter(|number| number.is_finite()) {
            Some(number) => json!(number),
            None => {
                return Err(refuse(format!("`{number}` is not a finite number"), "write an ordinary number"));
            }
        },
        Yaml::Sequence(items) => {
            let item = |(index, item): (usize, Yaml)| convert(&join(path, &index.to_string()), item, lines);
            items.into_iter().enumerate().map(item).collect::<Result<_, _>>()?
        }
        Yaml::Mapping(entries) => {
            let mut map = Map::new();
            for (key, value) in entries {
                let Yaml::String(key) = key else {
                    let key = serde_yaml::to_string(&key).unwrap_or_default();
                    return Err(refuse(
                        format!("`{}` is not a name", key.trim()),
                        "start each key with a letter",
                    ));
                };
                let value = convert(&join(path, &key), value, lines)?;
                if key != "<<" {
                    map.insert(key, value);
                    continue;
                }
                // The sources are already converted, so their own merges are resolved.
                let sources = if let Value::Array(sources) = value { sources } else { vec![value] };
                for source in sources {
                    let Value::Object(source) = source else {
                        return Err(refuse("`<<` can merge only maps".into(), "give it an alias of a map"));
                    };
                    for (key, value) in source {
                        map.entry(key).or_insert(value);
                    }
                }
            }
            Value::Object(map)
        }
        Yaml::Tagged(tagged) => {
            let fix = "drop the tag, and name the kind with a plain word, as in `type: distance`";
            return Err(refuse(format!("the tag `{}` means nothing here", tagged.tag), fix));
        }
    })
}
