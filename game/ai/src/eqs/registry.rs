//! Query tests and generators that a game registers. They are scored, filtered and explained as the built-in ones are.

use super::tuning::{Bounds, RegisteredGenerator, RegisteredTest};
use super::{Candidate, Pose, Situation};
use glam::Vec3;
use rookery_declare::{Absent, Additions, DeclaredRecord, Record, Shape, Span};
use rookery_space::{Geometry, Space};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// Measures a number at each point. If its record has the key `from`, that is a context.
pub trait QueryTest: DeclaredRecord + DeserializeOwned + Send + Sync + 'static {
    const WORD: &'static str;
    /// All that it can measure, which is also the default of `min` and `max`.
    const SPAN: Span;
    /// It casts rays or searches, and so runs only on points that can still win.
    const IS_COSTLY: bool = false;

    fn measure(&self, point: Vec3, inputs: &Inputs) -> f32;
}

/// Lays points. If its record has the key `around`, that is a context.
pub trait QueryGenerator: DeclaredRecord + DeserializeOwned + Send + Sync + 'static {
    const WORD: &'static str;

    fn generate(&self, inputs: &Inputs) -> Vec<Vec3>;
}

/// All that a test or a generator may depend on, so that a saved decision can be explained later.
pub struct Inputs<'a> {
    pub situation: &'a Situation,
    pub geometry: &'a Geometry,
    pub space: &'a Space,
    /// Of its context.
    pub places: &'a [Pose],
}

/// One call measures a whole batch.
pub(super) type Measure = Compiled<dyn Fn(&[Candidate], &Inputs, &mut Vec<f32>) + Send + Sync>;
pub(super) type Generate = Compiled<dyn Fn(&Inputs) -> Vec<Vec3> + Send + Sync>;

/// A function that is made from a query alone. Plans compare their queries, and so need not compare these.
pub(super) struct Compiled<F: ?Sized>(pub Arc<F>);

impl<F: ?Sized> Clone for Compiled<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: ?Sized> PartialEq for Compiled<F> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Registry {
    tests: Vec<Entry<Measure>>,
    generators: Vec<Entry<Generate>>,
}

struct Entry<T> {
    word: &'static str,
    record: Record,
    is_costly: bool,
    compile: fn(&Map<String, Value>) -> T,
}

const CONFORMED: &str = "a query is conformed to the registry that it is planned with";

impl Registry {
    pub fn add_test<T: QueryTest>(&mut self) {
        let compile = |keys: &Map<String, Value>| -> Measure {
            let test = T::deserialize(keys).expect(CONFORMED);
            Compiled(Arc::new(move |candidates, inputs, out| {
                out.extend(candidates.iter().map(|candidate| test.measure(candidate.at, inputs)));
            }))
        };
        let record = T::record().with_keys_of(&bounds_within(T::SPAN));
        self.tests.push(Entry { word: T::WORD, record, is_costly: T::IS_COSTLY, compile });
    }

    pub fn add_generator<G: QueryGenerator>(&mut self) {
        let compile = |keys: &Map<String, Value>| -> Generate {
            let generator = G::deserialize(keys).expect(CONFORMED);
            Compiled(Arc::new(move |inputs| generator.generate(inputs)))
        };
        self.generators.push(Entry { word: G::WORD, record: G::record().clone(), is_costly: false, compile });
    }

    /// Lets queries name them.
    pub fn declare(&self, additions: &mut Additions) {
        for test in &self.tests {
            additions.add_type("Test", test.word, test.record.clone());
        }
        for generator in &self.generators {
            additions.add_type("Generator", generator.word, generator.record.clone());
        }
    }

    fn test(&self, test: &RegisteredTest) -> &Entry<Measure> {
        self.tests.iter().find(|entry| entry.word == test.word).expect(CONFORMED)
    }

    pub(super) fn is_costly(&self, test: &RegisteredTest) -> bool {
        self.test(test).is_costly
    }

    pub(super) fn compile_test(&self, test: &RegisteredTest) -> Measure {
        let mut keys = test.keys.clone();
        keys.insert("from".into(), json!(test.from));
        (self.test(test).compile)(&keys)
    }

    pub(super) fn compile_generator(&self, generator: &RegisteredGenerator) -> Generate {
        let entry = self.generators.iter().find(|entry| entry.word == generator.word).expect(CONFORMED);
        let mut keys = generator.keys.clone();
        keys.insert("around".into(), json!(generator.around));
        (entry.compile)(&keys)
    }
}

/// The keys that every measure has, in one test's own range and unit.
fn bounds_within(span: Span) -> Record {
    let mut record = Bounds::record().clone();
    for field in &mut record.fields {
        match field.key {
            "min" => field.absent = Absent::Default(json!(span.min)),
            "max" => field.absent = Absent::Default(json!(span.max)),
            "clamp_min" | "clamp_max" | "prefer" => {}
            _ => continue,
        }
        field.shape = Shape::Number(span);
    }
    record
}
