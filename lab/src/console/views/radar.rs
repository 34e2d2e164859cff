//! The fight from the top or the side, with the same overlays as the window.

mod backdrop;
mod marks;
mod storeys;

use super::{BAD, FAINT, GOOD, hue, meter};
use crate::console::app::View;
use crate::console::model::Game;
use backdrop::Backdrop;
use glam::{Vec2, Vec3, vec2};
use marks::{letters, paint_dots, paint_glyphs, paint_lines, paint_map};
use ratatui::prelude::*;
use ratatui::widgets::Block;
use ratatui::widgets::canvas::Points;
use rookery_link::command::point_text;
use rookery_sim::Outcome;
use rookery_sim::view::{Meaning, Shape};

use storeys::Storey;

/// A storey is cut this far above its floor: over low cover and the sills, and under the lintels.
const CUT_HEIGHT: f32 = 1.5;
/// An import has no rooms to tell its storeys by, so the cut moves by this much.
const CUT_STEP: f32 = 3.0;
/// A braille cell's dots across and down. A dot is about square.
const DOTS: Vec2 = vec2(2.0, 4.0);
/// The letters that the ship's health takes on the border.
const SHIP_WIDTH: usize = 19;
const MOST_ZOOM: i32 = 8;
const CLICK_REACH_DOTS: f32 = 5.0;

#[derive(Default)]
pub struct Radar {
    pub is_side: bool,
    zoom: i32,
    /// Storeys above that of whoever it follows.
    lift: i32,
    follow: Follow,
    /// As last drawn.
    lens: Option<Lens>,
    backdrop: Backdrop,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Follow {
    #[default]
    Level,
    Player,
    Selected,
}

/// Between places in the world and dots in a pane, counted from its bottom left.
#[derive(Clone, Copy, PartialEq)]
struct Lens {
    area: Rect,
    centre: Vec3,
    metres_per_dot: f32,
    is_side: bool,
    storey: Option<Storey>,
}

impl Lens {
    fn size(&self) -> Vec2 {
        vec2(self.area.width.into(), self.area.height.into()) * DOTS
    }

    /// The world's directions for up the screen, and into it.
    fn axes(&self) -> (Vec3, Vec3) {
        if self.is_side { (Vec3::Y, Vec3::NEG_Z) } else { (Vec3::NEG_Z, Vec3::NEG_Y) }
    }

    fn flatten(&self, offset: Vec3) -> Vec2 {
        vec2(offset.x, offset.dot(self.axes().0))
    }

    fn dot(&self, point: Vec3) -> Vec2 {
        self.flatten(point - self.centre) / self.metres_per_dot + self.size() / 2.0
    }

    /// On the plane through the centre.
    fn point(&self, dot: Vec2) -> Vec3 {
        let offset = (dot - self.size() / 2.0) * self.metres_per_dot;
        self.centre + Vec3::X * offset.x + self.axes().0 * offset.y
    }

    fn cell(&self, dot: Vec2) -> Position {
        let cell = (dot.round().clamp(Vec2::ZERO, self.size() - 1.0) / DOTS).floor();
        Position::new(self.area.x + cell.x as u16, self.area.bottom() - 1 - cell.y as u16)
    }

    fn holds(&self, point: Vec3) -> bool {
        self.storey.is_none_or(|storey| storey.holds(point.y))
    }

    fn shows(&self, dot: Vec2) -> bool {
        dot.cmpge(Vec2::ZERO).all() && dot.cmplt(self.size()).all()
    }
}

impl Radar {
    pub fn zoom(&mut self, steps: i32) {
        self.zoom = (self.zoom + steps).clamp(0, MOST_ZOOM);
        if self.zoom > 0 && self.follow == Follow::Level {
            self.follow = Follow::Player;
        }
    }

    pub fn change_storey(&mut self, steps: i32) {
        let exists = |storey: Storey| {
            storey.index.checked_add_signed(steps as isize).is_some_and(|index| index < storey.count)
        };
        if self.lens.and_then(|lens| lens.storey).is_none_or(exists) {
            self.lift += steps;
        }
    }

    pub fn follow_next(&mut self) {
        (self.follow, self.zoom) = match self.follow {
            Follow::Level => (Follow::Player, self.zoom.max(2)),
            Follow::Player => (Follow::Selected, self.zoom),
            Follow::Selected => (Follow::Level, 0),
        };
    }

    /// The command for a click: select the agent there, ask about the query's point there, or else put
    /// the spawn point there. The Queries view moves its probe instead, and the Level view picks things.
    pub fn click(&self, at: Position, game: &Game, view: View) -> Option<String> {
        let lens = self.lens.filter(|lens| lens.area.contains(at))?;
        let dot = (vec2((at.x - lens.area.x).into(), (lens.area.bottom() - 1 - at.y).into()) + 0.5) * DOTS;
        if let Some(probe) = game.scene.settings.probe.as_ref().filter(|_| view == View::Queries) {
            let place =
                Lens { centre: lens.centre + (probe.at - lens.centre).project_onto(lens.axes().1), ..lens }
                    .point(dot);
            return Some(format!("probe at {}", point_text(game.geometry().bounds.grown(-1.0).clamp(place))));
        }
        let spawn_point = || {
            format!("spawnpoint {}", point_text(game.geometry().bounds.grown(-1.0).clamp(lens.point(dot))))
        };
        if view == View::Level {
            let gaps = game.things.iter().map(|thing| (lens.dot(thing.aabb.centre()).distance(dot), thing));
            let near = gaps.filter(|(gap, _)| *gap <= CLICK_REACH_DOTS).min_by(|a, b| a.0.total_cmp(&b.0));
            return Some(near.map_or_else(spawn_point, |(_, thing)| format!("pick {}", thing.path)));
        }
        let gaps = game.scene.frame.enemies().map(|body| (lens.dot(body.position).distance(dot), body.id));
        let scored = game.scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Point(at, Meaning::Score(_) | Meaning::Winner)
                if lens.cell(lens.dot(*at)) == lens.cell(dot) =>
            {
                Some(at)
            }
            _ => None,
        });
        // The last to be drawn is the one that shows.
        let asked = { scored }.next_back().filter(|_| !game.scene.settings.overlay_all);
        Some(match gaps.filter(|(gap, _)| *gap <= CLICK_REACH_DOTS).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, id)) => format!("select {id}"),
            None if let Some(point) = asked => format!("why at {}", point_text(*point)),
            None => spawn_point(),
        })
    }

    fn aim_lens(&self, area: Rect, game: &Game) -> Lens {
        let frame = &game.scene.frame;
        let bounds = game.geometry().bounds;
        let selected = game
            .scene
            .settings
            .selected
            .and_then(|id| frame.body(id))
            .filter(|_| self.follow == Follow::Selected);
        let focus = selected
            .or(frame.player())
            .map(|body| body.position)
            .or(self.lens.map(|lens| lens.centre))
            .unwrap_or(bounds.centre());
        let sent = game.scene.settings.editor.focus;
        let focus = sent.unwrap_or(
            game.scene.map.as_ref().filter(|_| !self.is_side).map_or(focus, |map| focus.with_y(map.origin.y)),
        );
        let level = game.stack.level();
        let is_a_plan = !self.is_side && game.scene.map.is_none();
        let storey = Storey::of(level, focus.y, self.lift).filter(|_| is_a_plan);
        let lifted = focus.y + self.lift as f32 * CUT_STEP * f32::from(is_a_plan && !level.meshes.is_empty());
        let focus = focus.with_y(storey.map_or(lifted, |storey| storey.floor + CUT_HEIGHT));
        let mut lens = Lens { area, centre: focus, metres_per_dot: 1.0, is_side: self.is_side, storey };
        let fit = (lens.flatten(bounds.size()).abs() / (lens.size() - 2.0).max(Vec2::ONE)).max_element();
        lens.metres_per_dot =
            (0..self.zoom.max(if sent.is_some() { 2 } else { 0 })).fold(fit, |scale, _| scale / 1.4);
        if self.follow == Follow::Level && sent.is_none() {
            let inwards = lens.axes().1;
            lens.centre = bounds.centre() + inwards * (focus - bounds.centre()).dot(inwards);
        }
        // On whole dots, the backdrop holds still and can be kept.
        lens.centre = (lens.centre / lens.metres_per_dot).round() * lens.metres_per_dot;
        if storey.is_some() {
            lens.centre.y = focus.y;
        }
        lens
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game) {
        let inner = block.inner(area);
        if inner.is_empty() {
            return frame.render_widget(block, area);
        }
        let lens = self.aim_lens(inner, game);
        self.lens = Some(lens);
        frame.render_widget(self.captioned(block, &lens, game), area);

        draw_key(frame, &lens, game);

        let backdrop = self.backdrop.through(lens, game.stack.level(), &game.scene.frame);
        paint_dots(frame.buffer_mut(), &lens, FAINT, |context| {
            context.draw(&Points { coords: backdrop, color: Color::Reset })
        });
        paint_map(frame.buffer_mut(), &lens, game);
        paint_dots(frame.buffer_mut(), &lens, Style::new(), |context| paint_lines(context, &lens, game));
        paint_glyphs(frame.buffer_mut(), &lens, game);
    }

    fn captioned<'a>(&self, block: Block<'a>, lens: &Lens, game: &Game) -> Block<'a> {
        let frame = &game.scene.frame;
        let settings = &game.scene.settings;
        let follow = match self.follow {
            Follow::Level => "",
            Follow::Player => ", on the player",
            Follow::Selected => ", on the agent",
        };
        let from = match lens.storey {
            Some(storey) => format!("storey {} of {}", storey.index + 1, storey.count),
            None if self.is_side => "side".into(),
            None if self.lift != 0 => format!("cut at {:.0} m", lens.centre.y),
            None => "top".into(),
        };
        let name = format!(" Radar: {from}, {:.0} m wide{follow} ", lens.size().x * lens.metres_per_dot);
        let name = game.scene.map.as_ref().map_or(name, |map| format!(" {}; █ is {} ", map.title, map.top));
        let overlays: Vec<&str> = settings.overlays.iter().map(|overlay| overlay.word()).collect();
        let overlays = if overlays.is_empty() {
            String::new()
        } else {
            format!(" {}{} ", if settings.overlay_all { "all: " } else { "" }, overlays.join(" "))
        };
        let ship = match frame.player() {
            Some(_) if frame.outcome == Outcome::Won => Line::styled(" won; r restarts, R loops ", GOOD),
            Some(ship) if frame.outcome == Outcome::Running => {
                let held = if frame.huds[0].is_held { "latched " } else { "" };
                Line::from_iter([
                    Span::styled(
                        format!(" ship {} {:.0} ", meter(ship.health / ship.max_health, 8), ship.health),
                        GOOD,
                    ),
                    Span::styled(held, BAD),
                    Span::from(frame.objectives.iter().fold(String::new(), |shown, line| {
                        let longer = format!("{shown}· {line} ");
                        if longer.chars().count() + overlays.len() + SHIP_WIDTH <= lens.area.width.into() {
                            longer
                        } else {
                            shown
                        }
                    })),
                ])
            }
            _ => Line::styled(format!(" {}: {}; r restarts ", frame.outcome, frame.objectives.concat()), BAD),
        };
        block.title(name).title_bottom(ship).title_bottom(Line::from(overlays).right_aligned())
    }
}

/// Which letter is which kind, in the margin beside the level if there is room there.
fn draw_key(frame: &mut Frame, lens: &Lens, game: &Game) {
    let kinds = &game.stack.tuning().enemies;
    let present = letters(game)
        .into_iter()
        .filter(|(kind, _)| game.scene.frame.enemies().any(|body| *body.kind == **kind));
    let key = Text::from_iter(
        present.map(|(kind, letter)| Line::styled(format!("{letter} {kind}"), hue(kinds[kind].look.colour))),
    );
    if key.width() as f32 <= lens.dot(game.geometry().bounds.min).x / DOTS.x {
        frame.render_widget(key, lens.area);
    }
}
