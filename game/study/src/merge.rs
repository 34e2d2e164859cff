//! Puts the shards of a study together.

use crate::plan::Shard;
use crate::report::Report;
use crate::store::{self, Store};
use crate::tally::Tally;
use anyhow::{Context, bail, ensure};
use rookery_content::text::{count, shorten};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub fn of_a_shard(store: &Store, shard: Shard) -> anyhow::Result<Report> {
    let tallies = Tally::all(store)?;
    let runs: u64 = tallies.iter().map(|tally| tally.runs).sum();
    let mut report = Report::of(
        &format!("Shard {} of {}", shard.number, shard.of),
        store,
        &tallies,
        json!({"shard": shard.number, "of": shard.of, "runs": runs}),
    );
    report.findings.push(format!(
        "It has its {}. `rookery merge` reports on all the shards together.",
        count(runs as usize, "run")
    ));
    Ok(report)
}

/// With no `out`, shards that share one folder are merged there.
pub fn merge(folders: &[PathBuf], out: Option<PathBuf>) -> anyhow::Result<Report> {
    let first = folders.first().context("name the shards' folders")?;
    let plan = store::read_plan(first)?;
    let mut found = BTreeMap::new();
    for folder in folders {
        if let Some(what) = plan.difference(&store::read_plan(folder)?) {
            bail!(
                "{} and {} are different studies: they differ in their {what}",
                first.display(),
                folder.display()
            );
        }
        let mut shards = Vec::from_iter(store::shards_in(folder));
        shards.extend(
            (shards.is_empty() && store::runs_file(folder, Shard::WHOLE).exists()).then_some(Shard::WHOLE),
        );
        for shard in shards {
            if let Some(other) = found.insert(shard, folder) {
                bail!(
                    "shard {}/{} is repeated: it is in {} and in {}",
                    shard.number,
                    shard.of,
                    other.display(),
                    folder.display()
                );
            }
        }
    }
    let (least, most) = found
        .keys()
        .next()
        .zip(found.keys().last())
        .with_context(|| format!("{} has no runs", first.display()))?;
    ensure!(
        least.of == most.of,
        "the shards are mismatched: some are of {} and some of {}",
        least.of,
        most.of
    );
    let missing = (1..=most.of).filter(|&number| !found.contains_key(&Shard { number, of: most.of }));
    let missing = Vec::from_iter(missing.map(|number| format!("{number}/{}", most.of))).join(", ");
    ensure!(
        missing.is_empty(),
        "missing: shard {}; run them, and name their folders too",
        shorten(&missing, 400)
    );
    // Each is opened again below: holding them all would take a file and an index for every shard.
    for (&shard, folder) in &found {
        let lacking = Store::open(folder, shard)?.missing(shard).count();
        ensure!(
            lacking == 0,
            "shard {}/{} in {} lacks {}; run it again to finish it",
            shard.number,
            shard.of,
            folder.display(),
            count(lacking, "run")
        );
    }

    let out = out.or((folders.len() == 1).then(|| first.clone()));
    let out = store::Folder::given_or_own(out, &plan.key())?;
    let mut whole = Store::create(out.path.clone(), plan, Shard::WHOLE)?;
    for (&shard, folder) in &found {
        let part = Store::open(folder, shard)?;
        Vec::from_iter(whole.missing(shard)).into_iter().try_for_each(|run| whole.add(&part.run(run)?))?;
    }
    whole.report()
}
