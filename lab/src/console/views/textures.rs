//! The texture recipes, with the chosen one's picture.

use super::slider::Sheet;
use super::{CURSOR, EDITED, FAINT, moved, window};
use crate::console::model::Game;
use glam::{UVec2, uvec2};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::picture::{Picture, lightness};
use rookery_content::tuning::Texture;

#[derive(Default)]
pub struct TexturesView {
    pub sheet: Sheet,
    baked: Option<(Texture, u64, Picture)>,
}

/// The one that the window shows, or else the first.
pub fn current(game: &Game) -> Option<(usize, &String, &Texture)> {
    let textures = &game.stack.tuning().textures;
    let shown = game.scene.settings.editor.texture.as_ref();
    textures.get_full(shown.filter(|name| textures.contains_key(*name)).or(textures.keys().next())?)
}

pub fn choose(game: &Game, rows: isize) -> Option<String> {
    let textures = &game.stack.tuning().textures;
    Some(format!("texture {}", textures.get_index(moved(current(game)?.0, rows, textures.len()))?.0))
}

pub fn draw_list(frame: &mut Frame, area: Rect, block: Block, game: &Game) {
    let names = Vec::from_iter(game.stack.tuning().textures.keys());
    let chosen = current(game).map_or(0, |it| it.0);
    let rows = window(chosen, names.len(), block.inner(area).height).map(|index| {
        let is_edited = game.is_edited(&format!("textures.{}", names[index]));
        let name = Span::styled(names[index].clone(), if index == chosen { CURSOR } else { Style::new() });
        Line::from_iter([name, Span::styled(if is_edited { " *" } else { "" }, EDITED)])
    });
    frame.render_widget(Paragraph::new(Vec::from_iter(rows)).block(block.title(" Textures ")), area);
}

impl TexturesView {
    /// Two pixels to a cell, repeated to fill the pane so that a seam would show.
    pub fn draw_picture(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game) {
        let inner = block.inner(area);
        let Some((_, name, texture)) = current(game) else { return frame.render_widget(block, area) };
        let assets = &game.stack.bundle().assets;
        self.baked.take_if(|(of, with, _)| of != texture || *with != assets.fingerprint());
        let (.., picture) =
            self.baked.get_or_insert_with(|| (texture.clone(), assets.fingerprint(), texture.bake(assets)));
        let shrink = picture.size.y.div_ceil(u32::from(inner.height.max(1)) * 2);
        let shown = picture.resized((picture.size / shrink).max(UVec2::ONE));
        let scale =
            Line::styled(if shrink > 1 { format!(" shown at 1/{shrink} ") } else { String::new() }, FAINT)
                .right_aligned();
        frame.render_widget(
            block.title(format!(" {name}, {} pixels a side ", picture.size.x)).title_bottom(scale),
            area,
        );
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        for place in inner.positions() {
            let [upper, lower] = [0, 1].map(|half| {
                shown.at(uvec2((place.x - inner.x).into(), u32::from(place.y - inner.y) * 2 + half))
            });
            let [ink, paper] = [upper, lower].map(|pixel| Color::from(Picture::bytes(pixel)));
            let cell = &mut frame.buffer_mut()[place];
            if is_plain {
                cell.set_char(
                    [' ', '░', '▒', '▓', '█'][(lightness(upper + lower) * 2.0).round().min(4.0) as usize],
                );
            } else {
                cell.set_char('▀').set_fg(ink).set_bg(paper);
            }
        }
    }
}
