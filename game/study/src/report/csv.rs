//! Tables for a spreadsheet.

use super::Report;
use crate::plan::{Cell, Question};
use crate::store::Store;
use crate::tally::{self, Tally};
use rookery_content::text::flow;
use serde_json::{Value, json};
use std::io::{BufWriter, Write};

pub fn line(fields: impl IntoIterator<Item = Value>) -> String {
    let mut format = csv::WriterBuilder::new();
    format.quote_style(csv::QuoteStyle::NonNumeric).terminator(csv::Terminator::CRLF);
    let mut writer = format.from_writer(Vec::new());
    writer.write_record(fields.into_iter().map(field)).expect("memory takes any line");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any line")).into()
}

/// Text that a spreadsheet would take for a formula starts with `'`.
fn field(value: Value) -> String {
    let is_a_formula =
        |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    match value {
        Value::Null => String::new(),
        Value::Number(number) if number.is_u64() => number.to_string(),
        Value::String(text) if is_a_formula(&text) => format!("'{text}"),
        Value::String(text) => text,
        other => flow(&other),
    }
}

pub fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Value> {
    words.into_iter().map(Value::from)
}

fn varied(cell: &Cell) -> impl Iterator<Item = &str> {
    cell.values.keys().map(String::as_str)
}

/// A sweep has a column for each thing that it varies.
pub fn results(report: &Report, store: Option<&Store>) -> String {
    let cells = store
        .map(|store| &store.plan)
        .filter(|plan| plan.question == Question::Sweep && report.json["cells"].is_array());
    let cells = cells.map(|plan| &plan.cells);
    let names =
        cells.map_or(vec!["row", "note", "chart"], |cells| varied(&cells[0]).chain(["metric"]).collect());
    let rows = report.charts.iter().flat_map(|chart| chart.rows.iter().map(move |row| (chart, row))).map(
        |(chart, row)| {
            let cell = cells
                .zip(row.fights.as_ref().and_then(|fights| fights.cell))
                .map(|(cells, cell)| &cells[cell]);
            let names = cell.map_or(vec![json!(row.label), json!(row.note)], |cell| {
                cell.values.values().cloned().collect()
            });
            let it = row.estimate;
            line(names.into_iter().chain([
                json!(chart.title),
                json!(it.mean),
                json!(it.low),
                json!(it.high),
                json!(it.runs),
            ]))
        },
    );
    line(words(names.into_iter().chain(["mean", "low", "high", "runs"]))) + &String::from_iter(rows)
}

pub fn runs(store: &Store, out: impl Write) -> anyhow::Result<()> {
    let plan = &store.plan;
    let tallies = Tally::all(store)?;
    let mut out = BufWriter::new(out);
    let metrics = tally::metrics(&tallies, &[])?;
    let names = ["run", "case", "seed"].into_iter().chain(varied(&plan.cells[0])).chain(["outcome", "hash"]);
    out.write_all(line(words(names.chain(metrics.iter().map(String::as_str)))).as_bytes())?;

    for run in 0..plan.runs() {
        let cell = plan.cell_of(run);
        let run = store.run(run)?;
        let outcome = if run.panic.is_some() { "panicked".into() } else { run.outcome.to_string() };
        let start = [json!(run.run), json!(cell), json!(run.seed)]
            .into_iter()
            .chain(plan.cells[cell].values.values().cloned());
        let values = metrics.iter().map(|metric| json!(tally::value(&tallies, &run, metric)));
        out.write_all(line(start.chain([json!(outcome), json!(run.hash)]).chain(values)).as_bytes())?;
    }
    Ok(out.flush()?)
}
