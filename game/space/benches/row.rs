//! One row of the table in docs/performance.md. `scripts/bench` gathers them from every benchmark.

pub fn row(work: &str, ours: &str, beside: &str, result: &str, reach: &str, is_met: bool) {
    println!(
        "| {work} | {ours} | {beside} | {result} | {reach} | {} |",
        if is_met { "Yes" } else { "**No**" }
    );
}
