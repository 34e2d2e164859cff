//! The fight from the top or the side, with the same overlays as the window.

mod backdrop;

use super::{ACCENT, BAD, EDITED, FAINT, GOOD, hue, meter};
use crate::console::model::Game;
use backdrop::Backdrop;
use glam::{Vec2, Vec3, vec2};
use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::Block;
use ratatui::widgets::canvas::{Canvas, Context, Line as Stroke, Points};
use rookery_link::command::point_text;
use rookery_sim::Outcome;
use rookery_sim::view::{BodyView, Meaning, Shape};

/// A braille cell's dots across and down. A dot is about square.
const DOTS: Vec2 = vec2(2.0, 4.0);
const MOST_ZOOM: i32 = 8;
const CLICK_REACH_DOTS: f32 = 5.0;

#[derive(Default)]
pub struct Radar {
    pub is_side: bool,
    zoom: i32,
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

    pub fn follow_next(&mut self) {
        (self.follow, self.zoom) = match self.follow {
            Follow::Level => (Follow::Player, self.zoom.max(2)),
            Follow::Player => (Follow::Selected, self.zoom),
            Follow::Selected => (Follow::Level, 0),
        };
    }

    /// The command for a click: select the agent there, or else put the spawn point there.
    pub fn click(&self, at: Position, game: &Game) -> Option<String> {
        let lens = self.lens.filter(|lens| lens.area.contains(at))?;
        let dot = (vec2((at.x - lens.area.x).into(), (lens.area.bottom() - 1 - at.y).into()) + 0.5) * DOTS;
        let gaps = game.scene.frame.enemies().map(|body| (lens.dot(body.position).distance(dot), body.id));
        Some(match gaps.filter(|(gap, _)| *gap <= CLICK_REACH_DOTS).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, id)) => format!("select {id}"),
            None => {
                format!("spawnpoint {}", point_text(game.geometry.bounds.grown(-1.0).clamp(lens.point(dot))))
            }
        })
    }

    fn aim_lens(&self, area: Rect, game: &Game) -> Lens {
        let (frame, bounds) = (&game.scene.frame, game.geometry.bounds);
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
        let mut lens = Lens { area, centre: focus, metres_per_dot: 1.0, is_side: self.is_side };
        let fit = (lens.flatten(bounds.size()).abs() / (lens.size() - 2.0).max(Vec2::ONE)).max_element();
        lens.metres_per_dot = (0..self.zoom).fold(fit, |scale, _| scale / 1.4);
        if self.follow == Follow::Level {
            let inwards = lens.axes().1;
            lens.centre = bounds.centre() + inwards * (focus - bounds.centre()).dot(inwards);
        }
        // On whole dots, the backdrop holds still and can be kept.
        lens.centre = (lens.centre / lens.metres_per_dot).round() * lens.metres_per_dot;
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

        let backdrop = self.backdrop.through(lens, &game.geometry);
        paint_dots(frame.buffer_mut(), &lens, FAINT, |context| {
            context.draw(&Points { coords: backdrop, color: Color::Reset })
        });
        paint_dots(frame.buffer_mut(), &lens, Style::new(), |context| paint_lines(context, &lens, game));
        paint_glyphs(frame.buffer_mut(), &lens, game);
    }

    fn captioned<'a>(&self, block: Block<'a>, lens: &Lens, game: &Game) -> Block<'a> {
        let (frame, settings) = (&game.scene.frame, &game.scene.settings);
        let follow = match self.follow {
            Follow::Level => "",
            Follow::Player => ", on the player",
            Follow::Selected => ", on the agent",
        };
        let name = format!(
            " Radar: {}, {:.0} m wide{follow} ",
            if self.is_side { "side" } else { "top" },
            lens.size().x * lens.metres_per_dot
        );
        let overlays: Vec<&str> = settings.overlays.iter().map(|overlay| overlay.word()).collect();
        let overlays = if overlays.is_empty() {
            String::new()
        } else {
            format!(" {}{} ", if settings.overlay_all { "all: " } else { "" }, overlays.join(" "))
        };
        let ship = match frame.player() {
            Some(_) if frame.outcome == Outcome::Won => Line::styled(" won; r restarts, R loops ", GOOD),
            Some(ship) => {
                let held = if frame.huds[0].is_held { "latched " } else { "" };
                Line::from_iter([
                    Span::styled(
                        format!(" ship {} {:.0} ", meter(ship.health / ship.max_health, 8), ship.health),
                        GOOD,
                    ),
                    Span::styled(held, BAD),
                ])
            }
            None => Line::styled(" lost; r restarts, R loops ", BAD),
        };
        let kinds = &game.stack.tuning().enemies;
        let key = letters(game)
            .into_iter()
            .map(|(kind, letter)| Span::styled(format!(" {letter} {kind} "), hue(kinds[kind].look.colour)));
        let key = Some(Line::from_iter(key)).filter(|key| key.width() + name.len() < lens.area.width.into());
        block
            .title(name)
            .title(key.unwrap_or_default().right_aligned())
            .title_bottom(ship)
            .title_bottom(Line::from(overlays).right_aligned())
    }
}

fn colour(meaning: Meaning) -> Color {
    match meaning {
        Meaning::Unaware => Color::Green,
        Meaning::Suspicious | Meaning::Belief => Color::Yellow,
        Meaning::Alert => Color::Red,
        Meaning::Path => Color::Cyan,
        Meaning::Cell => Color::LightBlue,
        Meaning::Score(score) if score < 0.5 => Color::LightBlue,
        Meaning::Score(_) | Meaning::Winner => Color::Green,
    }
}

/// Lays braille over the pane. A cell has one style, so each layer replaces the cells that it marks.
fn paint_dots(buffer: &mut Buffer, lens: &Lens, style: Style, paint: impl Fn(&mut Context)) {
    let (last, mut layer) = (lens.size().as_dvec2() - 1.0, Buffer::empty(lens.area));
    let canvas = Canvas::default().marker(Marker::Braille).x_bounds([0.0, last.x]).y_bounds([0.0, last.y]);
    canvas.paint(paint).render(lens.area, &mut layer);
    layer.set_style(lens.area, style);
    for position in lens.area.positions().filter(|position| layer[*position].symbol() != " ") {
        buffer[position] = layer[position].clone();
    }
}

fn paint_lines(context: &mut Context, lens: &Lens, game: &Game) {
    let mut stroke = |from: Vec3, to: Vec3, colour: Color| {
        let (from, to) = (lens.dot(from).as_dvec2(), lens.dot(to).as_dvec2());
        context.draw(&Stroke::new(from.x, from.y, to.x, to.y, colour));
    };
    for shape in game.scene.shapes.iter() {
        if let Shape::Line(points, meaning) = shape {
            points.windows(2).for_each(|pair| stroke(pair[0], pair[1], colour(*meaning)));
        }
    }
    let (frame, tint) = (&game.scene.frame, |colour| hue(colour).fg.unwrap_or_default());
    for (body, warning) in
        frame.bodies.iter().filter_map(|body| Some((body, body.warning.filter(|warning| warning.is_locked)?)))
    {
        stroke(body.position, warning.aim.unwrap_or(body.position), tint(body.look.colour));
    }
    frame
        .shots
        .positions
        .iter()
        .zip(&frame.shots.colours)
        .for_each(|(at, colour)| stroke(*at, *at, tint(*colour)));
}

fn paint_glyphs(buffer: &mut Buffer, lens: &Lens, game: &Game) {
    let (scene, settings) = (&game.scene, &game.scene.settings);
    let mut put = |dot: Vec2, glyph: char, style: Style| {
        buffer[lens.cell(dot)].set_char(glyph).set_style(Style::reset().patch(style));
    };
    for shape in scene.shapes.iter() {
        let Shape::Point(at, meaning) = shape else { continue };
        let glyph = match meaning {
            Meaning::Score(score) => ['·', '∘', '○', '●'][(score * 4.0).clamp(0.0, 3.0) as usize],
            Meaning::Winner => '★',
            _ => '?',
        };
        if lens.shows(lens.dot(*at)) {
            put(lens.dot(*at), glyph, Style::new().fg(colour(*meaning)));
        }
    }
    settings.spawn_point.into_iter().for_each(|point| put(lens.dot(point), '+', EDITED));
    let mut bodies: Vec<&BodyView> = scene.frame.bodies.iter().collect();
    bodies.sort_by_key(|body| (!body.is_enemy, Some(body.id) == settings.selected));
    // One that is off the pane shows faintly at its edge.
    for body in bodies {
        let dot = lens.dot(body.position);
        let style = if body.is_enemy { hue(body.look.colour) } else { ACCENT }.patch(if lens.shows(dot) {
            Style::new().bold()
        } else {
            FAINT
        });
        put(
            dot,
            glyph(body, lens, game),
            if Some(body.id) == settings.selected { style.reversed() } else { style },
        );
    }
}

/// A ship is an arrow, and an enemy is its kind's letter.
fn glyph(body: &BodyView, lens: &Lens, game: &Game) -> char {
    if !body.is_enemy {
        let facing = lens.flatten(body.facing);
        let arrows =
            if facing.x.abs() > facing.y.abs() { ('▶', '◀', facing.x) } else { ('▲', '▼', facing.y) };
        return if arrows.2 >= 0.0 { arrows.0 } else { arrows.1 };
    }
    let letter =
        letters(game).into_iter().find(|(kind, _)| **kind == *body.kind).map_or('e', |(_, letter)| letter);
    if body.state == "attacking" { letter.to_ascii_uppercase() } else { letter }
}

/// Each kind's first letter, or if that is taken, the last that is free.
fn letters(game: &Game) -> Vec<(&str, char)> {
    let mut taken: Vec<(&str, char)> = Vec::new();
    for kind in game.stack.tuning().enemies.keys() {
        let mut own =
            kind.chars().take(1).chain(kind.chars().rev()).map(|letter| letter.to_ascii_lowercase());
        let letter =
            own.find(|letter| letter.is_ascii_lowercase() && taken.iter().all(|(_, other)| other != letter));
        taken.push((kind, letter.unwrap_or('e')));
    }
    taken
}
