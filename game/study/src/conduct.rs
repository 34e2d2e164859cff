//! Carries a study out, from its plan to its report.

use crate::fight::Bench;
use crate::plan::{Batch, Plan, Question, Shard};
use crate::report::Report;

use crate::store::{Folder, Store};

impl Store {
    pub fn report(&self) -> anyhow::Result<Report> {
        let mut report = match self.plan.question {
            Question::Sweep => crate::sweep::report(self),
            Question::Compare => crate::compare::report(self),
            Question::Synergy => crate::synergy::report(self),
        }?;
        report.write(self.folder.clone(), Some(self))?;
        Ok(report)
    }
}

/// Plays a plan, or its shard, and reports on it.
pub fn carry_out(plan: Plan, batch: &Batch, bench: &Bench) -> anyhow::Result<Report> {
    let folder = Folder::given_or_own(batch.out.clone(), &plan.key())?;
    let shard = batch.shard.unwrap_or(Shard::WHOLE);
    let mut store = Store::create(folder.path.clone(), plan, shard)?;
    let had = store.fill(shard, bench)?;
    let mut report =
        if shard == Shard::WHOLE { store.report()? } else { crate::merge::of_a_shard(&store, shard)? };
    report.asides.extend((had > 0).then(|| format!("{had} runs were kept from before.")));
    Ok(report)
}
