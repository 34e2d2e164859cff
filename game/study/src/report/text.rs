//! A report as a table, with each interval plotted beside its figures.

use super::{Chart, Matrix, Report, Row, figure};
use rookery_content::text::{printable, shorten};

const WIDEST_LABEL: usize = 44;
const PLOT_WIDTHS: std::ops::RangeInclusive<usize> = 11..=41;

fn widest<'a>(words: impl Iterator<Item = &'a String>) -> usize {
    words.map(|word| word.chars().count()).max().unwrap_or(0)
}

impl Chart {
    fn plot(&self, row: &Row, width: usize) -> String {
        let [low, high] = self.scale(row);
        let column = |value: f64| {
            (((value - low) / (high - low)).clamp(0.0, 1.0) * (width - 1) as f64).round() as usize
        };
        let mut cells = vec![' '; width];
        let [from, to] = row.estimate.ends().map(column);
        match row.band.map(|band| band.map(column)) {
            Some([from, to]) => cells[from..=to.max(from)].fill('░'),
            None => cells[column(0.0)] = '┊',
        }
        cells[from..=to].fill('─');
        cells[from] = '├';
        cells[to] = '┤';
        if row.band.is_none() && (from + 1..to).contains(&column(0.0)) {
            cells[column(0.0)] = '┼';
        }
        cells[column(row.estimate.mean)] = '●';
        cells.into_iter().collect()
    }

    /// A heading, and then a line for each row. They fit `width` if the plot can shrink enough.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let of = |row: &Row| {
            [
                printable(&shorten(&row.label, WIDEST_LABEL)),
                figure(row.estimate.mean),
                row.estimate.interval(),
                row.note.clone(),
            ]
        };
        let heading = [String::new(), "mean".into(), "interval".into(), String::new()];
        let table = Vec::from_iter([heading].into_iter().chain(self.rows.iter().map(of)));
        let [label, mean, interval, note] =
            [0, 1, 2, 3].map(|column| widest(table.iter().map(|row| &row[column])));
        let plot = width
            .saturating_sub(label + mean + interval + note + 10)
            .clamp(*PLOT_WIDTHS.start(), *PLOT_WIDTHS.end());
        let axis = self.rows.first().filter(|_| self.has_one_scale).map_or(String::new(), |row| {
            let [low, high] = self.scale(row).map(figure);
            format!("{low}{high:>rest$}", rest = plot.saturating_sub(low.len()))
        });
        let plots = [(axis, false)]
            .into_iter()
            .chain(self.rows.iter().map(|row| (self.plot(row, plot), row.is_marked)));
        let lines = table.iter().zip(plots).map(|([a, b, c, d], (drawn, is_marked))| {
            format!(
                "{} {a:label$}  {b:>mean$}  {c:interval$}  {drawn:plot$}  {d}",
                if is_marked { '*' } else { ' ' }
            )
            .trim_end()
            .to_owned()
        });
        lines.collect()
    }

    pub fn caption(&self) -> String {
        let is_plain = self.heading.is_empty() || !self.has_one_scale;
        printable(&if is_plain { self.title.clone() } else { format!("{}, by {}", self.title, self.heading) })
    }
}

impl Matrix {
    /// Its lower half, each cell with half of its interval's width.
    fn lines(&self) -> Vec<String> {
        let cell = |row: usize, column: usize| {
            self.cells[row][column].filter(|_| column < row).map_or(String::new(), |it| {
                let margin = it.high.zip(it.low).map_or("?".into(), |(high, low)| figure((high - low) / 2.0));
                format!("{}±{margin}{}", figure(it.mean), if it.is_clear() { '*' } else { ' ' })
            })
        };
        let size = self.names.len();
        let columns = Vec::from_iter((0..size - 1).map(|column| {
            Vec::from_iter(
                [format!("{} ", self.names[column])]
                    .into_iter()
                    .chain((1..size).map(|row| cell(row, column))),
            )
        }));
        let line = |row: usize| {
            let cells = columns.iter().map(|column| format!(" {:>1$}", column[row], widest(column.iter())));
            let name = if row == 0 { "" } else { &self.names[row] };
            format!("  {name:1$}{}", String::from_iter(cells), widest(self.names.iter()))
                .trim_end()
                .to_owned()
        };
        (0..size).map(line).collect()
    }
}

impl Report {
    pub fn matrix_lines(&self) -> Vec<String> {
        self.matrix.as_ref().map_or(Vec::new(), Matrix::lines)
    }

    pub fn text(&self, width: usize) -> String {
        let charts = self
            .charts
            .iter()
            .filter(|chart| chart.is_headline)
            .map(|chart| [vec![chart.caption()], chart.lines(width)].concat());
        let place = self.folder.iter().map(|folder| {
            format!("Every metric and run is in {}; report.html has the charts.", folder.display())
        });
        let ending = Vec::from_iter(
            [self.method.clone()]
                .into_iter()
                .filter(|it| !it.is_empty())
                .chain(self.asides.clone())
                .chain(place),
        );
        let parts = [vec![self.title.clone()], self.matrix_lines()]
            .into_iter()
            .chain(charts)
            .chain([self.findings.clone(), ending]);
        Vec::from_iter(parts.filter(|part| !part.is_empty()).map(|part| part.join("\n"))).join("\n\n")
    }
}
