//! The HUD's text: status, pins, banners, hints, help, and the selected agent's name.

use super::{MARGIN, SHADE, floating, lettering, shown_if};
use crate::camera::{Rig, Viewpoint};
use crate::controls::{Desk, Editing, FLYING_HELP, Pointer, SHORTCUTS};
use crate::live::Live;
use crate::screenshot;
use bevy::prelude::*;
use rookery_content::Stack;
use rookery_content::declare::catalog::Tunable;
use rookery_content::text::{printable, short_path, shorten};
use rookery_link::Camera;
use rookery_link::log::clock_text;
use rookery_sim::Outcome;
use std::sync::Arc;

const TOAST_SECONDS: f32 = 2.5;
/// The controls are spelt out for this long at the start of a fight.
const HINT_SECONDS: f32 = 10.0;

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Words {
    Status,
    Pins,
    Banner,
    Recap,
    Hint,
    Help,
    Label,
}

/// The reply to the window's last command, and the seconds that it has left.
#[derive(Resource, Default)]
pub struct Toast(String, f32);

pub fn set_up(mut commands: Commands) {
    let padded = |node: Node| Node { padding: UiRect::axes(px(10), px(6)), ..node };
    let panel = |words: Words, size: f32, node: Node| {
        (words, Text::default(), lettering(size), padded(node), BackgroundColor(SHADE), Visibility::Hidden)
    };
    commands.spawn(panel(Words::Label, 14.0, floating()));
    commands.spawn(panel(Words::Status, 15.0, Node { left: px(MARGIN), top: px(MARGIN), ..floating() }));
    commands.spawn(panel(Words::Pins, 14.0, Node { right: px(MARGIN), top: px(MARGIN), ..floating() }));
    commands.spawn((
        panel(Words::Hint, 14.0, Node { right: px(MARGIN), bottom: px(MARGIN), ..floating() }),
        TextLayout::new(Justify::Right, LineBreak::NoWrap),
    ));
    let centred = |top: f32| Node {
        width: percent(100),
        top: percent(top),
        justify_content: JustifyContent::Center,
        ..floating()
    };
    commands.spawn((
        centred(19.0),
        children![(panel(Words::Banner, 24.0, default()), TextLayout::justify(Justify::Center))],
    ));
    commands.spawn((centred(52.0), children![panel(Words::Recap, 15.0, default())]));
    commands.spawn((centred(2.0), GlobalZIndex(1))).with_children(|centre| {
        centre.spawn(panel(Words::Help, 15.0, default())).insert(BackgroundColor(SHADE.with_alpha(1.0)));
    });
}

pub fn listen(live: Res<Live>, time: Res<Time<Real>>, mut toast: ResMut<Toast>) {
    toast.1 -= time.delta_secs();
    if let Some(reply) = live.host.replies().last() {
        *toast = Toast(
            shorten(&printable(&reply.map_or_else(|refusal| refusal, |answer| answer.text)), 70),
            TOAST_SECONDS,
        );
    }
}

/// The tunables of the last tuning seen, since listing them is too slow for every frame.
type Catalog = Option<(Arc<Stack>, Vec<Tunable>)>;

pub fn update(
    (live, desk, pointer, toast): (Res<Live>, Res<Desk>, Res<Pointer>, Res<Toast>),
    (viewpoint, rig, editing, screenshot): (Viewpoint, Res<Rig>, Res<Editing>, Option<Res<screenshot::Plan>>),
    mut panels: Query<(&Words, &mut Text, &mut Node, &mut Visibility)>,
    mut catalog: Local<Catalog>,
) {
    let stack = &live.picture.stack;
    catalog.take_if(|(listed, _)| !Arc::ptr_eq(listed, stack));
    let (_, tunables) = catalog.get_or_insert_with(|| (stack.clone(), stack.tunables()));
    let is_played = screenshot.is_none();
    for (words, mut text, mut node, mut visibility) in &mut panels {
        let said = match words {
            Words::Status => status(&live, is_played),
            Words::Pins if live.has_link || desk.has_used_pins => pins(&live, tunables, desk.pin),
            Words::Banner if !desk.shows_help => banner(&live, is_played),
            Words::Recap if !desk.shows_help && live.picture.settings.camera == Camera::Chase => {
                Vec::from_iter(live.picture.playback.recap.iter().map(|line| printable(line))).join("\n")
            }
            Words::Hint if live.picture.settings.editor.is_on && is_played => {
                editing_hint(&live, &editing, &toast)
            }
            Words::Hint if is_played && toast.1 > 0.0 => toast.0.clone(),
            Words::Hint if is_played => hint(&live, &pointer),
            Words::Help if desk.shows_help => help(),
            Words::Label => label(&live, &viewpoint, &rig, &mut node).unwrap_or_default(),
            _ => String::new(),
        };
        visibility.set_if_neq(shown_if(!said.is_empty()));
        text.set_if_neq(Text(in_ascii(&said)));
    }
}

/// The built-in font has only ASCII.
fn in_ascii(text: &str) -> String {
    text.replace('°', "deg").replace('²', "2").replace('×', "x")
}

fn status(live: &Live, is_played: bool) -> String {
    let (frame, settings) = (&live.picture.frame, &live.picture.settings);
    let clock = clock_text(frame.tick);
    let mut status = format!(
        "{}  {}  enemies {}",
        printable(live.picture.stack.bundle().level.title()),
        &clock[..clock.len() - 2],
        frame.enemies().filter(|body| body.fights_players).count()
    );
    let playback = &live.picture.playback;
    status.extend((playback.is_replaying && is_played).then(|| match frame.tick < playback.end {
        true => format!("  replay to {}", clock_text(playback.end)),
        false => "  replay".into(),
    }));
    status.extend((settings.paused && is_played).then_some("  paused"));
    status.extend((settings.speed != 1.0).then(|| format!("  {}x", settings.speed)));
    status.extend(
        frame.objectives.iter().filter(|_| frame.outcome == Outcome::Running).map(|line| format!("\n{line}")),
    );
    status.extend(playback.fork.map(|_| "\nwire spheres are the other branch"));
    status.extend(playback.is_watch_only.then_some("\nmade under other rules: stored frames only"));
    status.extend(live.picture.map.as_ref().map(|map| format!("\n{}; brightest {}", map.title, map.top)));
    status.extend(live.hud().bot.as_ref().map(|bot| format!("\nbot {bot} is flying")));
    status.extend((settings.camera != Camera::Chase).then(|| format!("\ncamera {}", settings.camera)));
    status
}

fn pins(live: &Live, tunables: &[Tunable], current: usize) -> String {
    let pins = &live.picture.settings.pins;
    let width = pins.iter().map(|path| short_path(path).chars().count()).max().unwrap_or(0);
    let rows = pins.iter().enumerate().map(|(index, path)| {
        let value =
            tunables.iter().find(|tunable| tunable.path == *path).map_or("gone".into(), Tunable::summary);
        format!("{} {:width$}  {value}\n", if index == current { '>' } else { ' ' }, short_path(path))
    });
    if pins.is_empty() { String::new() } else { String::from_iter(rows) + "  [ ] choose   - = nudge" }
}

fn banner(live: &Live, is_played: bool) -> String {
    let settings = &live.picture.settings;
    let next = if settings.looping { "restarting" } else { "R restarts, Backspace rewinds" };
    let why = live.picture.frame.objectives.concat();
    let playback = &live.picture.playback;
    match live.picture.frame.outcome {
        _ if let Some(left) = playback.countdown => format!(
            "YOUR SHIP IN {:.0}{}",
            left.ceil(),
            if settings.paused { "\nP starts the count" } else { "" }
        ),
        _ if settings.camera != Camera::Chase => String::new(),
        Outcome::Won => format!("VICTORY\n{why}\n{next}"),
        Outcome::Lost | Outcome::Drawn => format!("DEFEAT\n{why}\n{next}"),
        // Someone who has paused to study an agent needs the view more than the word.
        Outcome::Running if settings.paused && live.selected().is_some() => String::new(),
        Outcome::Running if settings.paused && playback.is_replaying => String::new(),
        Outcome::Running if settings.paused && is_played => "PAUSED".into(),
        Outcome::Running if live.hud().is_held => "LATCHED: shoot it, or scrape it off".into(),
        Outcome::Running => String::new(),
    }
}

fn hint(live: &Live, pointer: &Pointer) -> String {
    let playback = &live.picture.playback;
    if playback.is_replaying {
        let take_over = if playback.is_watch_only { "" } else { "   T fly from here" };
        return format!("P play or pause   Backspace rewind{take_over}");
    }
    let is_new = live.now() < HINT_SECONDS && live.hud().bot.is_none();
    let flying =
        if is_new { "WASD fly   Space, C climb   X weapon\nclick fire   Shift dash   Q dodge\n" } else { "" };
    let mouse = match (pointer.is_captured, live.has_link) {
        (true, _) => "Tab frees the mouse",
        (false, true) => "click selects or sets the spawn point\nTab takes the mouse",
        (false, false) => "Tab takes the mouse",
    };
    let weapon = &live.hud().weapon;
    let lock =
        weapon.wants_lock.then(|| format!("{}: hold an enemy in the sights to lock on\n", weapon.name));
    format!("{}{flying}{mouse}   H help", lock.unwrap_or_default())
}

fn editing_hint(live: &Live, editing: &Editing, toast: &Toast) -> String {
    let picked = live.picture.settings.editor.picked.as_deref().unwrap_or("click a thing to pick it");
    format!(
        "{}\ndrag moves, with Ctrl lifts   J K turn   U I size\nO copy   Del delete   Z undo   Y redo\nG places {}   M next\nright button looks   L ends editing",
        if toast.1 > 0.0 { &toast.0 } else { picked },
        editing.in_hand(live)
    )
}

fn help() -> String {
    let rows = [["", "KEYS", "GAMEPAD"]]
        .into_iter()
        .chain(FLYING_HELP)
        .chain(SHORTCUTS.iter().map(|shortcut| shortcut.help));
    Vec::from_iter(rows.map(|[action, keys, button]| format!("{action:17}{keys:16}{button}"))).join("\n")
}

fn label(live: &Live, viewpoint: &Viewpoint, rig: &Rig, node: &mut Node) -> Option<String> {
    let body = live.selected().filter(|body| Some(body.id) != rig.inside)?;
    let reach = (body.radius * 1.9).max(body.position.distance(viewpoint.pose().translation) * 0.03);
    let place = viewpoint.project(body.position + viewpoint.pose().right() * reach)?;
    (node.left, node.top) = (percent(place.x * 100.0), percent(place.y * 100.0));
    (place.cmpgt(Vec2::ZERO).all() && place.cmplt(Vec2::splat(0.9)).all())
        .then(|| format!("{} #{}\n{}", body.kind, body.id, body.state))
}
