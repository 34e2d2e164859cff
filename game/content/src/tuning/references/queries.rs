//! Queries: their size, their bounds and the places that they name.

use super::*;

impl Tuning {
    /// All that a point can carry. A body of no enemy kind has its own kind as its tag.
    fn tags(&self) -> indexmap::IndexSet<&str> {
        let of_kinds = self.enemies.values().flat_map(|kind| &kind.tags);
        let of_volumes = self.volumes.values().flat_map(|volume| &volume.tags);
        of_kinds
            .chain(of_volumes)
            .map(String::as_str)
            .chain([ROAD_TAG])
            .chain(self.vocabulary.tags.iter().copied())
            .chain([SHIP_KIND, INVADER_KIND])
            .collect()
    }
}

/// Refuses a query that names what this kind does not have.
pub(super) fn require_within(scope: Scope, query: &Query) -> Result<(), Problem> {
    for name in query.named_contexts() {
        scope.subject(name)?;
    }
    query.formulas().try_for_each(|(_, text)| scope.with_it().formula(text).map(drop))
}

pub(super) fn require_of_targets(query: &Query) -> Result<(), Problem> {
    match query.generator {
        Generator::Agents(Agents { of: Side::Targets, .. }) => Ok(()),
        _ => Err(Problem::new(
            "this query does not choose among targets",
            "give it `generator: {type: agents, of: targets}`",
        )),
    }
}

impl Checker<'_> {
    pub(super) fn query(&mut self, path: &str, query: &Query) {
        let mut points = 0_u64;
        for (path, generator) in query.generator.leaves(&format!("{path}.generator")) {
            if let Some(around) = generator.around() {
                self.context(format!("{path}.around"), around);
            }
            points = points.saturating_add(generator.point_count());
            if points > MAX_QUERY_POINTS {
                let cause = format!("this makes {points} points, and the limit is {MAX_QUERY_POINTS}");
                self.refuse(format!("{path}.spacing"), cause, "raise `spacing` or lower `radius`");
                break;
            }
            if let Generator::Donut(Donut { inner, radius, .. }) = generator {
                self.ordered(&path, ("inner", *inner), ("radius", *radius));
            }
        }
        for (name, test) in &query.tests {
            let path = format!("{path}.tests.{name}");
            for (key, context) in test.contexts() {
                self.context(format!("{path}.{key}"), context);
            }
            if let Test::OfAFact(test) = test {
                self.shared_formula(format!("{path}.of"), &test.of, self.scopes().map(Scope::with_it));
            }
            if let Test::Tags(test) = test {
                for tag in &test.any {
                    self.note(format!("{path}.any"), unknown("tag", tag, self.tuning.tags().into_iter()));
                }
            }
            if let Test::InVolume(test) = test {
                self.name(format!("{path}.volume"), "volume", &test.volume, &self.tuning.volumes);
            }
            if let Some((_, _, Judge::Scale(scale))) = test.judging() {
                let min = ("min", scale.min);
                let max = ("max", scale.max);
                self.ordered(&path, min, max);
                let low = scale.clamp_min.map_or(min, |low| ("clamp_min", low));
                let high = scale.clamp_max.map_or(max, |high| ("clamp_max", high));
                self.ordered(&path, low, high);
                if let Some(best) = scale.prefer.filter(|best| !(low.1..=high.1).contains(best)) {
                    let cause = format!("`prefer` ({best}) is outside `{}` to `{}`", low.0, high.0);
                    self.refuse(
                        format!("{path}.prefer"),
                        cause,
                        format!("keep it from {} to {}", low.1, high.1),
                    );
                }
            }
        }
    }

    fn ordered(&mut self, path: &str, (low_key, low): (&str, f32), (high_key, high): (&str, f32)) {
        if low > high {
            let fix = if low_key == "inner" {
                "swap them"
            } else {
                "swap them, and use `curve: inverse` to prefer low values"
            };
            self.refuse(
                format!("{path}.{low_key}"),
                format!("`{low_key}` ({low}) is above `{high_key}` ({high})"),
                fix,
            );
        }
    }

    fn context(&mut self, path: String, context: &Context) {
        if let Context::Point(name) = context
            && squads::any_of(self.scopes().map(|it| it.subject(name).map(drop))).is_err()
        {
            let tuning = self.tuning;
            let marks = self.scopes().flat_map(|scope| &scope.kind.marks).cloned();
            let of_squads =
                tuning.squads.values().flat_map(|squad| &squad.marks).map(|mark| format!("squad.{mark}"));
            let marks = indexmap::IndexSet::<String>::from_iter(marks.chain(of_squads));
            let known =
                Context::WORDS.into_iter().chain(names(&tuning.points)).chain(names(&tuning.contexts));
            let known =
                known.chain(marks.iter().map(String::as_str)).chain(tuning.vocabulary.landmark_names());
            self.note(path, unknown("context or point", name, known));
        }
    }
}
