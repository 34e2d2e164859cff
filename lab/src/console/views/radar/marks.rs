//! What lies over the radar's backdrop: overlays, shots and agents.

use super::{DOTS, Lens};
use crate::console::model::Game;
use crate::console::views::{ACCENT, EDITED, FAINT, hue};
use glam::{Vec2, Vec3};
use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Context, Line as Stroke};
use rookery_content::declare::Colour;
use rookery_content::tuning::Model;
use rookery_sim::interact::Icon;
use rookery_sim::view::{BodyView, Meaning, Shape};

fn colour(meaning: Meaning) -> Color {
    match meaning {
        Meaning::Unaware => Color::Green,
        Meaning::Suspicious | Meaning::Belief => Color::Yellow,
        Meaning::Alert => Color::Red,
        Meaning::Path => Color::Cyan,
        Meaning::Cell => Color::LightBlue,
        Meaning::Ground => Color::Green,
        Meaning::Dropped => Color::Red,
        Meaning::Ghost { colour, .. } => hue(colour).fg.unwrap_or_default(),
        Meaning::Road | Meaning::Picked => Color::Yellow,
        Meaning::Route => Color::Cyan,
        Meaning::Tie | Meaning::Marking => Color::DarkGray,
        Meaning::Probe | Meaning::Link => Color::Magenta,
        Meaning::LowCover => Color::LightCyan,
        Meaning::HighCover => Color::LightBlue,
        Meaning::Score(score) if score < 0.5 => Color::LightBlue,
        Meaning::Score(_) | Meaning::Winner => Color::Green,
    }
}

/// Lays braille over the pane. A cell has one style, so each layer replaces the cells that it marks.
pub(super) fn paint_dots(buffer: &mut Buffer, lens: &Lens, style: Style, paint: impl Fn(&mut Context)) {
    let last = lens.size().as_dvec2() - 1.0;
    let mut layer = Buffer::empty(lens.area);
    let canvas = Canvas::default().marker(Marker::Braille).x_bounds([0.0, last.x]).y_bounds([0.0, last.y]);
    canvas.paint(paint).render(lens.area, &mut layer);
    layer.set_style(lens.area, style);
    for position in lens.area.positions().filter(|position| layer[*position].symbol() != " ") {
        buffer[position] = layer[position].clone();
    }
}

/// Shades the cells that have a value. It is seen only from above.
pub(super) fn paint_map(buffer: &mut Buffer, lens: &Lens, game: &Game) {
    let Some(map) = game.scene.map.as_ref().filter(|_| !lens.is_side) else { return };
    for cell in lens.area.positions() {
        let corner =
            Vec2::new((cell.x - lens.area.x).into(), (lens.area.bottom() - 1 - cell.y).into()) * DOTS;
        let dots = (0..8).map(|dot| corner + Vec2::new((dot % 2) as f32, (dot / 2) as f32));
        if let Some(value) =
            dots.filter_map(|dot| map.value_at(lens.point(dot))).max().filter(|value| *value > 0)
        {
            let (shade, colour) =
                [('░', Color::Blue), ('▒', Color::Magenta), ('▓', Color::Red), ('█', Color::Yellow)]
                    [usize::from(value / 64)];
            buffer[cell].set_char(shade).set_style(Style::reset().fg(colour));
        }
    }
}

pub(super) fn paint_lines(context: &mut Context, lens: &Lens, game: &Game) {
    let mut stroke = |from: Vec3, to: Vec3, colour: Color| {
        let from = lens.dot(from).as_dvec2();
        let to = lens.dot(to).as_dvec2();
        context.draw(&Stroke::new(from.x, from.y, to.x, to.y, colour));
    };
    for shape in game.scene.shapes.iter() {
        if let Shape::Line(points, meaning) = shape {
            let is_on_the_storey = points.iter().any(|point| lens.holds(*point));
            for pair in points.windows(2).filter(|_| is_on_the_storey) {
                stroke(pair[0], pair[1], colour(*meaning));
            }
        }
    }
    let frame = &game.scene.frame;
    let tint = |colour| hue(colour).fg.unwrap_or_default();
    for (body, warning) in
        frame.bodies.iter().filter_map(|body| Some((body, body.warning.filter(|warning| warning.is_locked)?)))
    {
        stroke(body.position, warning.aim.unwrap_or(body.position), tint(body.look.colour));
    }
    for (at, &[red, green, blue, _]) in frame.shots.positions.iter().zip(&frame.shots.colours) {
        stroke(*at, *at, tint(Colour([red, green, blue])));
    }
}

pub(super) fn paint_glyphs(buffer: &mut Buffer, lens: &Lens, game: &Game) {
    let scene = &game.scene;
    let settings = &game.scene.settings;
    let mut put = |dot: Vec2, glyph: char, style: Style| {
        buffer[lens.cell(dot)].set_char(glyph).set_style(Style::reset().patch(style));
    };
    for shape in scene.shapes.iter() {
        let Shape::Point(at, meaning) = shape else { continue };
        let glyph = match meaning {
            Meaning::Score(score) => ['·', '∘', '○', '●'][(score * 4.0).clamp(0.0, 3.0) as usize],
            Meaning::Winner => '★',
            Meaning::Dropped => '×',
            Meaning::Road => '□',
            Meaning::Route => '◇',
            Meaning::Picked => '✚',
            Meaning::Ghost { .. } => '◌',
            _ => '?',
        };
        if lens.shows(lens.dot(*at)) && lens.holds(*at) {
            put(lens.dot(*at), glyph, Style::new().fg(colour(*meaning)));
        }
    }
    let level = game.stack.level();
    for doorway in
        level.doorways.iter().filter(|it| lens.shows(lens.dot(it.door.at)) && lens.holds(it.door.at))
    {
        let (glyph, colour) = match scene.frame.blocks.iter().find(|block| block.index == doorway.block) {
            Some(block) if block.hinge.is_some() => ('▯', Color::Green),
            Some(block) if block.is_locked => ('▮', Color::Red),
            _ => ('▮', Color::Yellow),
        };
        put(lens.dot(doorway.door.at), glyph, Style::new().fg(colour));
    }
    for ladder in level.shape.ladders.iter().filter(|it| lens.shows(lens.dot(it.foot))) {
        if lens.holds(ladder.foot) || lens.holds(ladder.foot + Vec3::Y * ladder.height) {
            put(lens.dot(ladder.foot), '≡', Style::new().fg(colour(Meaning::Link)));
        }
    }
    if let Some(point) = settings.spawn_point {
        put(lens.dot(point), '+', EDITED);
    }
    for prop in scene.frame.props.iter().filter(|prop| lens.shows(lens.dot(prop.position))) {
        let glyph = match prop.icon {
            Icon::Piece => '·',
            Icon::Deposit if prop.level == 0.0 => continue,
            Icon::Deposit => '♦',
            Icon::Ball => '●',
            Icon::Lamp => '☼',
            Icon::Checkpoint | Icon::Objective => '⚑',
            Icon::Grenade => '✱',
            Icon::Corpse => '†',
            Icon::Hazard => '!',
            Icon::Crate => '▣',
            Icon::Bridge => '╳',
            _ => '⌂',
        };
        put(lens.dot(prop.position), glyph, hue(prop.colour));
    }
    let letters = letters(game);
    let mut bodies: Vec<&BodyView> = scene.frame.bodies.iter().collect();
    bodies.sort_by_key(|body| (!body.is_bystander, !body.is_enemy, Some(body.id) == settings.selected));
    // One that is off the pane shows faintly at its edge, and one on another storey faintly where it is.
    for body in bodies.into_iter().filter(|body| !body.is_bystander || lens.shows(lens.dot(body.position))) {
        let dot = lens.dot(body.position);
        let style = if body.is_enemy || body.is_bystander { hue(body.look.colour) } else { ACCENT }
            .patch(if lens.shows(dot) && lens.holds(body.position) { Style::new().bold() } else { FAINT });
        put(
            dot,
            glyph(body, lens, &letters),
            if Some(body.id) == settings.selected { style.reversed() } else { style },
        );
    }
    if let Some(probe) = &settings.probe {
        put(lens.dot(probe.at), '◆', EDITED);
    }
}

/// A ship is an arrow, and an enemy is its kind's letter.
fn glyph(body: &BodyView, lens: &Lens, letters: &[(&str, char)]) -> char {
    if body.is_bystander && !body.is_enemy {
        return '▪';
    } else if body.look.model == Model::Giant && body.is_enemy {
        return '@';
    } else if !body.is_enemy {
        let facing = lens.flatten(body.facing);
        let arrows =
            if facing.x.abs() > facing.y.abs() { ('▶', '◀', facing.x) } else { ('▲', '▼', facing.y) };
        return if arrows.2 >= 0.0 { arrows.0 } else { arrows.1 };
    }
    let letter = letters.iter().find(|(kind, _)| **kind == *body.kind).map_or('?', |(_, letter)| *letter);
    if body.state == "attacking" { letter.to_ascii_uppercase() } else { letter }
}

/// Each kind's first letter. One that finds it taken has the next of its letters that is free.
pub(super) fn letters(game: &Game) -> Vec<(&str, char)> {
    let mut kinds = Vec::from_iter(game.stack.tuning().enemies.keys().map(|kind| (kind.as_str(), '?')));
    for most in [1, usize::MAX] {
        for index in 0..kinds.len() {
            let own = kinds[index].0.chars().take(most).map(|letter| letter.to_ascii_lowercase());
            let free = { own }
                .find(|letter| letter.is_ascii_lowercase() && kinds.iter().all(|(_, other)| other != letter));
            if kinds[index].1 == '?' {
                kinds[index].1 = free.unwrap_or('?');
            }
        }
    }
    kinds
}
