//! Layers a level and its presets into one tuning, and remembers where each value came from.

use crate::assets::{Assets, Shelf};
use crate::declare::Declared;
use crate::declare::catalog::{Tunable, catalog};
use crate::laid::Key;
use crate::layers::{Applied, LevelFile, Resolved, apply, apply_preset, edit_within, resolve};
use crate::level::Plan;
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::source::DEFAULT_PRESET;
use crate::tuning::Vocabulary;
use crate::{Bundle, FileKind, Level, Source, Tuning, extends};
use serde_json::{Value, json};
use std::cell::LazyCell;

use std::path::Path;
use std::sync::Arc;

/// The start of each path into the level's own keys, as in `level.geometry.tower.at`.
pub const LEVEL: &str = "level";
const FLAGS: &str = "command line";
const INHERITED: &str = "the kind that it extends";
const LIVE: &str = "live edit";
const PINNED: &str = "recorded-defaults";

/// A valid level and tuning. Each change makes a new one, so a bad change loses nothing.
#[derive(Clone)]
pub struct Stack {
    bundle: Bundle,
    level: Arc<Level>,
    /// The level's own values under the key [`LEVEL`]: before live edits, and with them.
    unedited_plan: Arc<Value>,
    plan: Arc<Value>,
    /// Defaults, each preset that the level uses, the level, each other preset, flags.
    below: Arc<[Layer]>,
    uses: Arc<[Source]>,
    top: Resolved,
}

/// The complete values once one layer has applied.
struct Layer {
    name: String,
    values: Arc<Value>,
}

/// The files' layers, as they are laid one on another.
struct Pile {
    layers: Vec<Layer>,
    /// Of the top layer. Each is told as the file that first had it told it.
    problems: Vec<Problem>,
    /// Of the top layer.
    key: Key,
}

impl Pile {
    /// With the level's own values and the presets that it uses. `bundle` takes in the files that were read.
    fn of(
        vocabulary: &'static Vocabulary,
        bundle: &mut Bundle,
    ) -> Result<(Self, Value, Vec<Source>), Problems> {
        let defaults = Source::find(FileKind::Preset, DEFAULT_PRESET, Path::new(""))?;
        let file = LevelFile::read(vocabulary, &bundle.level)?;
        let shelf = Shelf::over(&bundle.assets);
        let uses = file.plan.uses.iter().map(|name| shelf.preset(name)).collect::<Result<Vec<_>, _>>();
        let at_its_line = |problem: Problem| bundle.level.locate(problem.at("uses").into());
        let uses = uses.map_err(|it| if it.file.is_empty() { at_its_line(it) } else { it.into() })?;
        let mut pile = Self { layers: Vec::new(), problems: Vec::new(), key: Key::of(vocabulary) };
        pile.lay(DEFAULT_PRESET.into(), &defaults, |base| apply_preset(vocabulary, base, &defaults))?;
        pile.lay_presets(vocabulary, &uses)?;
        pile.lay(format!("level {}", bundle.level.title()), &bundle.level, |base| file.apply(base))?;
        pile.lay_presets(vocabulary, &bundle.presets)?;
        let read = shelf.used.take();
        bundle.assets.files.extend(read);
        Key::of_files(vocabulary, bundle).keep(pile.top());
        Ok((pile, file.written, uses))
    }
    fn top(&self) -> &Arc<Value> {
        &self.layers.last().expect("the defaults are a layer").values
    }

    fn lay(
        &mut self,
        name: String,
        source: &Source,
        apply: impl FnOnce(&Value) -> Result<Applied, Problems>,
    ) -> Result<(), Problems> {
        // The name says whether it is laid as a level or as a preset.
        self.key = self.key.with(name.as_bytes()).with(source.text.as_bytes());
        if let Some(values) = self.key.kept() {
            self.problems.clear();
            self.layers.push(Layer { name, values });
            return Ok(());
        }
        let as_first_told = |problem: Problem| {
            let earlier =
                self.problems.iter().find(|it| it.path == problem.path && it.cause == problem.cause);
            earlier.cloned().unwrap_or(problem)
        };
        let nothing = overlay::empty();
        let applied = apply(self.layers.last().map_or(&nothing, |layer| &layer.values));
        let Applied { values, problems } = applied.map_err(|found| found.map(as_first_told))?;
        if problems.is_empty() {
            self.key.keep(&values);
        }
        self.problems = problems.into_iter().map(as_first_told).collect();
        self.layers.push(Layer { name, values });
        Ok(())
    }

    fn lay_presets(&mut self, vocabulary: &'static Vocabulary, presets: &[Source]) -> Result<(), Problems> {
        for preset in presets {
            self.lay(format!("preset {}", preset.title()), preset, |base| {
                apply_preset(vocabulary, base, preset)
            })?;
        }
        Ok(())
    }
}

impl Bundle {
    /// The whole tuning that its files give over today's defaults.
    pub fn file_values(&self, vocabulary: &'static Vocabulary) -> Result<Arc<Value>, Problems> {
        match Key::of_files(vocabulary, self).kept() {
            Some(values) => Ok(values),
            None => Ok(Pile::of(vocabulary, &mut self.clone())?.0.top().clone()),
        }
    }

    /// Where today's defaults would give its files other values than these, adds a preset that restores them.
    pub fn pin_file_values(
        &mut self,
        vocabulary: &'static Vocabulary,
        values: &Value,
    ) -> Result<(), Problems> {
        let mut changes = overlay::between(&*self.file_values(vocabulary)?, values);
        if changes != overlay::empty() {
            changes["version"] = json!(crate::FORMAT_VERSION);
            self.presets.push(Source { name: PINNED.into(), path: None, text: changes.to_string().into() });
        }
        Ok(())
    }
}

impl Stack {
    pub fn new(vocabulary: &'static Vocabulary, mut bundle: Bundle) -> Result<Self, Problems> {
        let (pile, mut plan, uses) = Pile::of(vocabulary, &mut bundle)?;
        Problems::check(pile.problems)?;
        let mut below = pile.layers;
        let mut values = below[below.len() - 1].values.clone();
        let from = |layer: &'static str| move |problems: Problems| problems.map(|p| p.in_file(layer));
        let flagged = (bundle.flags != overlay::empty())
            .then(|| apply(vocabulary, &values, &less_the_level(&bundle.flags)).map_err(from(FLAGS)))
            .transpose()?;
        values = flagged.as_ref().map_or(values, |flagged| flagged.values.clone());
        below.push(Layer { name: FLAGS.into(), values: values.clone() });
        if let Some(flags) = bundle.flags.get(LEVEL) {
            plan = replanned(&plan, flags).map_err(from(FLAGS))?.0;
        }
        let fix = "this edit no longer fits the files: `diff` lists the edits, and `reset PATH` drops one";
        let unfit =
            |problems: Problems| from(LIVE)(problems).map(|problem| Problem { fix: fix.into(), ..problem });
        let top = match flagged.filter(|_| bundle.edits == overlay::empty()) {
            Some(unedited) => unedited,
            None => apply(vocabulary, &values, &less_the_level(&bundle.edits)).map_err(unfit)?,
        };
        let edited = replanned(&plan, bundle.edits.get(LEVEL).unwrap_or(&overlay::empty())).map_err(unfit)?;
        require_same_uses(&edited.1, &uses)?;
        let (level, assets) =
            build(&edited, &top.tuning, &bundle.assets).map_err(|found| bundle.level.locate(found))?;
        let [unedited_plan, plan] = [plan, edited.0].map(|plan| Arc::new(json!({LEVEL: plan})));
        Ok(Self {
            bundle: Bundle { assets, ..bundle },
            level,
            unedited_plan,
            plan,
            below: below.into(),
            uses: uses.into(),
            top,
        })
    }

    /// Another stack of the same vocabulary.
    pub fn with_bundle(&self, bundle: Bundle) -> Result<Self, Problems> {
        Self::new(self.vocabulary(), bundle)
    }

    pub fn vocabulary(&self) -> &'static Vocabulary {
        self.top.tuning.vocabulary
    }

    /// Whether loading `bundle` would give this stack.
    pub fn is_made_of(&self, bundle: &Bundle) -> bool {
        bundle.has_the_files_of(&self.bundle)
            && overlay::is_same(&bundle.flags, &self.bundle.flags)
            && overlay::is_same(&bundle.edits, &self.bundle.edits)
    }

    /// As [`Self::with_bundle`], and quicker where only the live edits differ.
    pub fn rebuilt(&self, bundle: Bundle) -> Result<Self, Problems> {
        if !bundle.has_the_files_of(&self.bundle) || !overlay::is_same(&bundle.flags, &self.bundle.flags) {
            return self.with_bundle(bundle);
        }
        let top = apply(self.vocabulary(), self.unedited_values(), &less_the_level(&bundle.edits))?;
        let mut plan = (*self.unedited_plan).clone();
        if let Some(edits) = bundle.edits.get(LEVEL) {
            overlay::merge(&mut plan[LEVEL], edits);
        }
        Self { bundle, ..self.clone() }.with_values(top, &plan)
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.top.tuning
    }

    pub fn values(&self) -> &Value {
        &self.top.values
    }

    /// What layers and edits have put at `path`, less what is inherited.
    pub fn written(&self, path: &str) -> Option<&Value> {
        overlay::get(if is_of_the_level(path) { &self.plan } else { self.values() }, path)
    }

    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        [overlay::changes(self.values(), other.values()), overlay::changes(&self.plan, &other.plan)].concat()
    }

    /// The level's own keys, as they are now.
    pub fn plan_values(&self) -> &Value {
        &self.plan[LEVEL]
    }

    /// The presets that the level names.
    pub fn uses(&self) -> &[Source] {
        &self.uses
    }

    /// What the level's preset at this index lies over. Past the last, it is what the level does.
    pub fn values_under_used(&self, index: usize) -> &Value {
        &self.below[index].values
    }

    pub fn default_of(&self, path: &str) -> Option<&Value> {
        overlay::get(&self.below[0].values, path)
    }

    /// The defaults with the level's changes.
    pub fn level_values(&self) -> &Value {
        self.values_under_preset(0)
    }

    /// What the preset at this index lies over.
    pub fn values_under_preset(&self, index: usize) -> &Value {
        &self.below[1 + self.uses.len() + index].values
    }

    /// What the files say, before flags and live edits.
    pub fn file_values(&self) -> &Value {
        &self.below[self.below.len() - 2].values
    }

    pub fn unedited_values(&self) -> &Value {
        &self.below[self.below.len() - 1].values
    }

    pub fn tunables(&self) -> Vec<Tunable> {
        catalog("", &self.vocabulary().shape(), &self.top.whole, "")
    }

    /// Those at or under `path`, which may be in the level.
    pub fn tunables_at(&self, path: &str) -> Vec<Tunable> {
        match is_of_the_level(path) {
            true => catalog(LEVEL, &Plan::shape(), self.plan_values(), path),
            false => catalog("", &self.vocabulary().shape(), &self.top.whole, path),
        }
    }

    /// The live edits, which no file holds.
    pub fn edits(&self) -> Vec<Change> {
        let before = LazyCell::new(|| extends::expanded(self.unedited_values()).unwrap_or_default());
        // An override of what was inherited is told against that.
        let told =
            |edit: Change| match edit.from.is_null().then(|| overlay::get(&before, &edit.path)).flatten() {
                Some(_) => Vec::from_iter(
                    leaf_paths(&edit.path, &edit.to)
                        .iter()
                        .map(|path| Change::at(path, &before, &self.top.whole)),
                ),
                None => vec![edit],
            };
        overlay::changes(self.unedited_values(), &self.top.values)
            .into_iter()
            .flat_map(told)
            .chain(overlay::changes(&self.unedited_plan, &self.plan))
            .collect()
    }

    /// The name of the last layer that changed `path`.
    pub fn source_of(&self, path: &str) -> &str {
        if is_of_the_level(path) {
            return if overlay::get(&self.unedited_plan, path) == self.written(path) {
                &self.below[1 + self.uses.len()].name
            } else {
                LIVE
            };
        }
        let value = overlay::get(&self.top.values, path);
        if value.is_none() && self.get(path).is_ok() {
            return INHERITED;
        }
        let agreeing = self.below.iter().rev().take_while(|layer| overlay::get(&layer.values, path) == value);
        agreeing.last().map_or(LIVE, |layer| &layer.name)
    }

    pub fn get(&self, path: &str) -> Result<&Value, Problem> {
        overlay::require(if is_of_the_level(path) { &self.plan } else { &self.top.whole }, path)
    }

    /// A live edit: `value` lies over what is at `path`, as it would from a preset.
    pub fn with_edit(&self, path: &str, value: Value) -> Result<Self, Problems> {
        if !is_of_the_level(path) {
            let edit = edit_within(&self.vocabulary().shape(), &self.top.whole, "", path, value)?;
            return self.with_values(apply(self.vocabulary(), self.values(), &edit)?, &self.plan);
        }
        let mut plan = (*self.plan).clone();
        overlay::merge(&mut plan, &edit_within(&Plan::shape(), &self.plan, LEVEL, path, value)?);
        self.with_values(self.top.clone(), &plan)
    }

    /// One after another.
    pub fn with_edits(&self, edits: Vec<(String, Value)>) -> Result<Self, Problems> {
        edits.into_iter().try_fold(self.clone(), |stack, (path, value)| stack.with_edit(&path, value))
    }

    /// A live edit that makes exactly these changes.
    pub fn with_changes(&self, changes: &[Change]) -> Result<Self, Problems> {
        let mut values = self.values().clone();
        let mut plan = (*self.plan).clone();
        let (of_the_level, changes): (Vec<_>, Vec<_>) =
            changes.iter().cloned().partition(|it| is_of_the_level(&it.path));
        overlay::make(&mut values, &changes);
        overlay::make(&mut plan, &of_the_level);
        // A section that held only what has now gone is no edit.
        for change in changes.iter().filter(|change| change.to.is_null()) {
            for section in change.path.rmatch_indices('.').map(|(end, _)| &change.path[..end]) {
                if overlay::get(&values, section) == Some(&overlay::empty())
                    && overlay::get(self.unedited_values(), section).is_none()
                {
                    overlay::remove(&mut values, section);
                }
            }
        }
        self.with_values(apply(self.vocabulary(), &values, &overlay::empty())?, &plan)
    }

    /// Drops the live edits at `path`, or with none there, goes back to the level's value.
    pub fn with_reset(&self, path: &str) -> Result<Self, Problems> {
        let back =
            |from, to| Some(Change::at(path, from, to)).filter(|it| !overlay::is_same(&it.from, &it.to));
        let change = match is_of_the_level(path) {
            true => back(&self.plan, &self.unedited_plan),
            false => back(self.values(), self.unedited_values())
                .or_else(|| back(self.values(), self.level_values())),
        };
        match change {
            Some(change) => self.with_changes(&[change]),
            None => Ok(self.get(path).map(|_| self.clone())?),
        }
    }

    fn with_values(&self, top: Resolved, plan: &Value) -> Result<Self, Problems> {
        let plan = replanned(&plan[LEVEL], &overlay::empty())?;
        require_same_uses(&plan.1, &self.uses)?;
        let (level, assets) = build(&plan, &top.tuning, &self.bundle.assets)?;
        let plan = Arc::new(json!({LEVEL: plan.0}));
        let mut edits = overlay::between(self.unedited_values(), &top.values);
        if let Some(own) = overlay::between(&self.unedited_plan, &plan).get(LEVEL) {
            edits[LEVEL] = (*own).clone();
        }
        let bundle = Bundle { edits, assets, ..self.bundle.clone() };
        let unedited_plan = self.unedited_plan.clone();
        Ok(Self {
            bundle,
            level,
            unedited_plan,
            plan,
            below: self.below.clone(),
            uses: self.uses.clone(),
            top,
        })
    }
}

pub fn is_of_the_level(path: &str) -> bool {
    overlay::is_within(path, LEVEL)
}

/// They lie under the level's own values, where no edit reaches.
fn require_same_uses(plan: &Plan, uses: &[Source]) -> Result<(), Problem> {
    if !plan.uses.iter().eq(uses.iter().map(|preset| &preset.name)) {
        let problem =
            Problem::new("only the level's file can change this", "write it there, or use `preset load`");
        return Err(problem.at("level.uses"));
    }
    Ok(())
}

fn less_the_level(layer: &Value) -> Value {
    let mut layer = layer.clone();
    overlay::remove(&mut layer, LEVEL);
    layer
}

fn replanned(plan: &Value, edits: &Value) -> Result<(Value, Plan), Problems> {
    let mut plan = plan.clone();
    overlay::merge(&mut plan, edits);
    resolve(&plan, Plan::problems)
}

/// The level, checked against the tuning, with just the assets that the two name.
fn build(
    (written, plan): &(Value, Plan),
    tuning: &Tuning,
    pool: &Assets,
) -> Result<(Arc<Level>, Assets), Problems> {
    Problems::check(plan.problems_with(tuning))?;
    let shelf = Shelf::over(pool);
    let level = Level::of(plan.clone(), written, &shelf)?;
    for name in &plan.uses {
        shelf.preset(name)?;
    }
    for (name, file) in
        tuning.textures.iter().filter_map(|(name, texture)| Some((name, texture.image_file()?)))
    {
        crate::level::picture(&shelf, file, format!("textures.{name}.start.file"))?;
    }
    Ok((level, Assets { folder: pool.folder.clone(), files: shelf.used.take() }))
}

fn leaf_paths(path: &str, value: &Value) -> Vec<String> {
    let inner = |entries: &serde_json::Map<_, _>| {
        entries
            .iter()
            .flat_map(|(key, value): (&String, _)| leaf_paths(&overlay::join(path, key), value))
            .collect()
    };
    value.as_object().map_or_else(|| vec![path.to_owned()], inner)
}
