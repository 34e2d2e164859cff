//! A report as one page, with no script and nothing to fetch.

use super::{Chart, Matrix, Report, Row, figure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rookery_sim::survey::HeatMap;

pub fn framed(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// The address of its picture.
pub fn data_of(map: &HeatMap) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(map.picture().png()))
}

pub fn page(report: &Report, maps: &[(String, [HeatMap; 3])]) -> String {
    let (headlines, others): (Vec<_>, Vec<_>) = report.charts.iter().partition(|chart| chart.is_headline);
    let body = html! {
        @for finding in &report.findings { p.finding { (finding) } }
        p.faint { (report.method) }
        @if let Some(matrix) = &report.matrix { (grid(matrix)) }
        @for chart in headlines { h2 { (chart.caption()) } (table(chart)) }
        @if !maps.is_empty() { h2 { "Seen from above" } }
        @for (label, maps) in maps {
            h3 { (label) }
            div.maps {
                @for map in maps {
                    figure {
                        img alt=(map.title) src=(data_of(map));
                        figcaption { (map.title) span.faint { "; brightest " (map.top) } }
                    }
                }
            }
        }
        @if !others.is_empty() { h2 { "Other metrics" } }
        @for chart in others { details { summary { (chart.title) } (table(chart)) } }
    };
    framed(&report.title, body)
}

fn table(chart: &Chart) -> Markup {
    let axis = chart.rows.first().filter(|_| chart.has_one_scale).map(|row| chart.scale(row).map(figure));
    html! {
        div.wide { table {
            tr.faint {
                th { (chart.heading) } th.number { "mean" } th { "interval" }
                th.axis { @for end in axis.iter().flatten() { span { (end) } } }
                th {}
            }
            @for row in &chart.rows {
                tr.marked[row.is_marked] {
                    td { (row.label) } td.number { (figure(row.estimate.mean)) } td { (row.estimate.interval()) }
                    td.plot { (plot(chart, row)) } td { (row.note) }
                }
            }
        } }
    }
}

fn plot(chart: &Chart, row: &Row) -> Markup {
    let [low, high] = chart.scale(row);
    let share = |value: f64| ((value - low) / (high - low)).clamp(0.0, 1.0) * 96.0;
    let x = |value: f64| format!("{:.1}%", 2.0 + share(value));
    let [from, to] = row.estimate.ends();
    html! {
        svg role="img" aria-label=(row.estimate.interval()) {
            @if let Some([from, to]) = row.band {
                rect.band x=(x(from)) width=(format!("{:.1}%", (share(to) - share(from)).max(0.5))) height="100%" {}
            }
            line.zero x1=(x(0.0)) x2=(x(0.0)) y2="100%" {}
            line.interval x1=(x(from)) x2=(x(to)) y1="50%" y2="50%" {}
            circle cx=(x(row.estimate.mean)) cy="50%" r="4.5" {}
        }
    }
}

fn grid(matrix: &Matrix) -> Markup {
    let most = matrix.cells.iter().flatten().flatten().map(|it| it.mean.abs()).fold(1e-9, f64::max);
    let tint = |mean: f64| {
        format!(
            "background: rgb({} / {:.2})",
            if mean > 0.0 { "240 110 30" } else { "50 130 240" },
            mean.abs() / most * 0.75
        )
    };
    html! {
        div.wide { table.matrix {
            tr { th {} @for name in &matrix.names { th { (name) } } }
            @for (name, cells) in matrix.names.iter().zip(&matrix.cells) {
                tr {
                    th { (name) }
                    @for cell in cells {
                        @if let Some(it) = cell {
                            td.clear[it.is_clear()] style=(tint(it.mean)) { (figure(it.mean)) br; small { (it.interval()) } }
                        } @else { td {} }
                    }
                }
            }
        } }
        p.faint { "Orange is more than the sum, and blue is less. Bold figures are clear of zero." }
    }
}
