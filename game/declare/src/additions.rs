//! What is registered at run time, beside what was declared when the program was built.

use crate::{Field, Record, Shape, Variants};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// Keys, types and words to add to a shape, wherever it holds the declaration that they belong to.
#[derive(Default)]
pub struct Additions {
    keys: Vec<Key>,
    types: Vec<Type>,
    words: Vec<Words>,
}

struct Key {
    record: &'static str,
    before: &'static str,
    field: Field,
}

struct Type {
    variants: &'static str,
    word: &'static str,
    record: Record,
}

struct Words {
    placeholder: &'static [&'static str],
    words: &'static [&'static str],
}

/// Variants may hold their own kind, so each is claimed by name before it is filled.
type Claimed = BTreeMap<&'static str, &'static OnceLock<Variants>>;

/// A second word of one name could never be reached, so it is a fault in the program.
pub fn require_unique<'a>(words: impl IntoIterator<Item = &'a str>) {
    let mut seen = BTreeSet::new();
    for word in words {
        assert!(seen.insert(word), "`{word}` is registered twice");
    }
}

impl Additions {
    pub fn add_key(&mut self, record: &Record, before: &'static str, field: Field) {
        self.keys.push(Key { record: record.name, before, field });
    }

    /// `variants` is the name of an enum that has a `type` key.
    pub fn add_type(&mut self, variants: &'static str, word: &'static str, record: Record) {
        self.types.push(Type { variants, word, record });
    }

    /// A choice among the words of `placeholder` becomes one among these.
    pub fn fill_choice(&mut self, placeholder: &'static [&'static str], words: Vec<&'static str>) {
        self.words.push(Words { placeholder, words: words.leak() });
    }

    /// Like any declaration, the result lives as long as the program, so make it once.
    pub fn applied_to(&self, shape: &Shape) -> Shape {
        self.shape(shape, &mut Claimed::new())
    }

    pub fn applied_to_record(&self, record: &Record) -> &'static Record {
        self.record(record, &mut Claimed::new())
    }

    fn shape(&self, shape: &Shape, claimed: &mut Claimed) -> Shape {
        match shape {
            Shape::Record(record) => Shape::Record(self.record(record, claimed)),
            Shape::Variants(variants) => self.variants(variants(), claimed),
            Shape::Named { entry, most } => {
                Shape::Named { entry: self.shape(entry, claimed).into(), most: *most }
            }
            Shape::List { item, most } => Shape::List { item: self.shape(item, claimed).into(), most: *most },
            Shape::Choice(words) => {
                let filled = self.words.iter().find(|filled| filled.placeholder == *words);
                Shape::Choice(filled.map_or(words, |filled| filled.words))
            }
            plain => plain.clone(),
        }
    }

    fn record(&self, record: &Record, claimed: &mut Claimed) -> &'static Record {
        let mut record = record.clone();
        for key in self.keys.iter().filter(|key| key.record == record.name) {
            let place = record.fields.iter().position(|field| field.key == key.before);
            record.fields.insert(place.unwrap_or(record.fields.len()), key.field.clone());
        }
        require_unique(record.fields.iter().map(|field| field.key));
        for field in &mut record.fields {
            field.shape = self.shape(&field.shape, claimed);
        }
        Box::leak(record.into())
    }

    fn variants(&self, variants: &Variants, claimed: &mut Claimed) -> Shape {
        let name = variants.name;
        let is_new = !claimed.contains_key(name);
        let cell = *claimed.entry(name).or_insert_with(|| Box::leak(Box::default()));
        if is_new {
            let added = self.types.iter().filter(|added| added.variants == name);
            let all = variants.options.iter().copied().chain(added.map(|added| (added.word, &added.record)));
            require_unique(all.clone().map(|(word, _)| word));
            let options = all.map(|(word, record)| (word, self.record(record, claimed))).collect();
            cell.get_or_init(|| Variants { name, options });
        }
        Shape::Variants(Box::leak(Box::new(move || cell.wait())))
    }
}
