//! Edits a curve by its points, on a plot.

use super::{ACCENT, CAUTION, EDITED, FAINT, figure};
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Paragraph};
use rookery_content::Curve;
use rookery_content::declare::{self, MAX_CURVE_POINTS, Shape};
use rookery_content::text::flow;
use serde::Deserialize;

/// A point moves along its axis in this many steps.
const PLACES: f64 = 20.0;

pub struct CurveEditor {
    pub path: String,
    points: Vec<(f64, f64)>,
    current: usize,
    x: declare::Span,
    y: declare::Span,
}

impl CurveEditor {
    pub fn open(game: &Game, path: &str) -> Option<Self> {
        let tunable = game.tunable(path)?;
        let Shape::Curve { x, y } = tunable.shape else { return None };
        let flat = tunable.value.as_f64().map(|level| vec![(x.min, level), (x.max, level)]);
        Some(Self {
            path: path.to_owned(),
            points: flat.or_else(|| Vec::deserialize(&tunable.value).ok())?,
            current: 0,
            x,
            y,
        })
    }

    pub fn refreshed(self, game: &Game) -> Option<Self> {
        let fresh = Self::open(game, &self.path)?;
        Some(Self { current: self.current.min(fresh.points.len() - 1), ..fresh })
    }

    pub fn command(&self) -> String {
        format!("set {} {}", self.path, flow(&serde_json::json!(self.points)))
    }

    pub fn choose(&mut self, step: isize) {
        self.current = (self.current as isize + step).rem_euclid(self.points.len() as isize) as usize;
    }

    pub fn raise(&mut self, notches: i32) {
        self.points[self.current].1 = self.y.nudge(self.points[self.current].1, notches);
    }

    /// Stops short of its neighbours.
    pub fn shift(&mut self, steps: i32) {
        let x = self.points[self.current].0 + f64::from(steps) * (self.x.max - self.x.min) / PLACES;
        let x = tidy(x.clamp(self.x.min, self.x.max));
        let before = &self.points[..self.current];
        let after = &self.points[self.current + 1..];
        if before.iter().all(|point| point.0 < x) && after.iter().all(|point| point.0 > x) {
            self.points[self.current].0 = x;
        }
    }

    /// On the line, halfway to the next point or the end of the axis, or else to the last point.
    pub fn insert(&mut self) {
        let here = self.points[self.current].0;
        let next = self.points.get(self.current + 1).map_or(self.x.max, |point| point.0);
        let last = self.current.checked_sub(1).map_or(self.x.min, |index| self.points[index].0);
        let x = tidy((here + if next > here { next } else { last }) / 2.0);
        if self.points.len() < MAX_CURVE_POINTS && self.points.iter().all(|point| point.0 != x) {
            self.current = self.points.partition_point(|point| point.0 < x);
            self.points.insert(self.current, (x, tidy(self.at(x))));
        }
    }

    pub fn delete(&mut self) {
        if self.points.len() > 1 {
            self.points.remove(self.current);
            self.current = self.current.min(self.points.len() - 1);
        }
    }

    fn at(&self, x: f64) -> f64 {
        Curve::Points(self.points.iter().map(|(x, y)| [*x as f32, *y as f32]).collect()).at(x as f32).into()
    }

    /// `live` is the `x` that the game is reading it at.
    pub fn draw(&self, frame: &mut Frame, area: Rect, live: Option<f32>, is_editing: bool) {
        let [plot, caption] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
        let top = self.y.nudge(self.points.iter().map(|point| point.1).fold(0.0, f64::max), 2);
        let ends = |x: f64| [(x, self.at(x))];
        let line = [&ends(self.x.min), &self.points[..], &ends(self.x.max)].concat();
        let live = live.map(|x| f64::from(x).clamp(self.x.min, self.x.max));
        let marker = Vec::from_iter(live.into_iter().flat_map(|x| [(x, 0.0), (x, top)]));
        let dots =
            |style: Style, symbol: char| Dataset::default().marker(Marker::Custom(symbol)).style(style);
        let stroke = |style: Style| {
            Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).style(style)
        };
        let current = &self.points[self.current..=self.current];
        let datasets = vec![
            stroke(CAUTION).data(&marker),
            stroke(ACCENT).data(&line),
            dots(Style::new(), 'o').data(&self.points),
            dots(EDITED, '◆').data(if is_editing { current } else { &[] }),
        ];
        let axis = |low: f64, high: f64| {
            Axis::default().style(FAINT).bounds([low, high]).labels([figure(low), figure(high)])
        };
        frame.render_widget(
            Chart::new(datasets).x_axis(axis(self.x.min, self.x.max)).y_axis(axis(0.0, top)),
            plot,
        );

        let reading =
            |x: f64, y: f64| format!("{} {} at {} {}", figure(y), self.y.unit, figure(x), self.x.unit);
        let (x, y) = self.points[self.current];
        let first = if is_editing {
            Line::styled(format!("◆ {}", reading(x, y)), EDITED)
        } else {
            Line::styled("enter edits the points", FAINT)
        };
        let second = live.map(|x| Line::styled(format!("⡇ now {}", reading(x, self.at(x))), CAUTION));
        frame.render_widget(Paragraph::new(vec![first, second.unwrap_or_default()]), caption);
    }
}

fn tidy(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
