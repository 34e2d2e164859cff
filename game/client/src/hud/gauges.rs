//! Health, armour, weapon, dash and dodge, and the red edge that a hit leaves.

use super::{ARMED, DANGER, INK, MARGIN, SHADE, floating, lettering, shown_if};
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::text::shorten;
use rookery_sim::EventKind;

const READY: Color = Color::srgb(0.3, 0.88, 1.0);
const CHARGING: Color = Color::srgb(0.35, 0.42, 0.55);
const HEALTHY: Color = Color::srgb(0.45, 0.95, 0.55);
const LOW_HEALTH: f32 = 0.3;
const FLASH_SECONDS: f32 = 0.3;

#[derive(Component, Clone, Copy)]
pub enum Gauge {
    Health,
    Armour,
    Weapon,
    Dash,
    Dodge,
}

#[derive(Component)]
pub struct Row(Gauge);

#[derive(Component)]
pub struct HitEdge;

pub fn set_up(mut commands: Commands) {
    let row = |gauge: Gauge, height: f32| {
        let label = (
            gauge,
            Text::default(),
            TextLayout::no_wrap(),
            lettering(15.0),
            Node { width: px(112), ..default() },
        );
        let fill = (gauge, Node { height: percent(100), ..default() }, BackgroundColor(READY));
        let track = (
            Node { width: px(190), height: px(height), ..default() },
            BackgroundColor(SHADE),
            children![fill],
        );
        (Row(gauge), Node { align_items: AlignItems::Center, ..default() }, children![label, track])
    };
    let panel = Node {
        left: px(MARGIN),
        bottom: px(MARGIN),
        flex_direction: FlexDirection::Column,
        row_gap: px(3),
        padding: px(10).all(),
        ..floating()
    };
    commands.spawn((
        panel,
        BackgroundColor(SHADE),
        children![
            row(Gauge::Armour, 8.0),
            row(Gauge::Health, 14.0),
            row(Gauge::Weapon, 8.0),
            row(Gauge::Dash, 8.0),
            row(Gauge::Dodge, 8.0)
        ],
    ));
    // Two strips and not a border, which would cost a pass over the whole window.
    for (left, right) in [(px(0), auto()), (auto(), px(0))] {
        commands.spawn((
            HitEdge,
            Node { left, right, width: px(8), height: percent(100), ..floating() },
            BackgroundColor(DANGER),
            Visibility::Hidden,
        ));
    }
}

pub fn update(
    live: Res<Live>,
    mut fills: Query<(&Gauge, &mut Node, &mut BackgroundColor), Without<Text>>,
    mut labels: Query<(&Gauge, &mut Text)>,
    mut rows: Query<(&Row, &mut Node), Without<Gauge>>,
) {
    let (hud, health) = (live.hud(), live.ship().map_or(0.0, |ship| ship.health));
    let ability = |name: &str, charge: f32| match hud.is_held {
        true => (format!("{name} OFF"), 1.0, DANGER),
        false => (name.to_owned(), charge, if charge >= 1.0 { READY } else { CHARGING }),
    };
    let reading = |gauge: &Gauge| match gauge {
        Gauge::Health => {
            let share = health / live.player().health;
            (format!("HULL {}", health.ceil()), share, if share < LOW_HEALTH { DANGER } else { HEALTHY })
        }
        Gauge::Armour => {
            let armour = live.ship().map_or(0.0, |ship| ship.armour);
            (format!("ARMOUR {}", armour.ceil()), armour / live.player().armour.max(1.0), INK)
        }
        Gauge::Weapon => {
            let is_ready = hud.weapon.charge >= 1.0 && !hud.weapon.wants_lock;
            (
                shorten(&hud.weapon.name, 9).to_uppercase(),
                hud.weapon.charge,
                if is_ready { ARMED } else { CHARGING },
            )
        }
        Gauge::Dash => ability("DASH", hud.dash),
        Gauge::Dodge => ability("DODGE", hud.dodge),
    };
    for (gauge, mut node, mut background) in &mut fills {
        let (_, share, colour) = reading(gauge);
        node.reborrow().map_unchanged(|node| &mut node.width).set_if_neq(percent(share * 100.0));
        background.set_if_neq(BackgroundColor(colour));
    }
    for (Row(gauge), node) in &mut rows {
        let is_unused = matches!(gauge, Gauge::Armour) && live.player().armour == 0.0;
        node.map_unchanged(|node| &mut node.display).set_if_neq(if is_unused {
            Display::None
        } else {
            Display::Flex
        });
    }
    for (gauge, mut text) in &mut labels {
        text.set_if_neq(Text(reading(gauge).0));
    }
}

pub fn flash_when_hit(
    live: Res<Live>,
    mut edges: Query<(&mut BackgroundColor, &mut Visibility), With<HitEdge>>,
) {
    let hit = live
        .picture
        .frame
        .events
        .iter()
        .rfind(|event| matches!(event.kind, EventKind::Hit { target, .. } if target == live.hud().ship));
    let strength = hit
        .map_or(0.0, |hit| 1.0 - (live.now() - rookery_sim::seconds(hit.tick)) / FLASH_SECONDS)
        .clamp(0.0, 1.0);
    for (mut background, mut visibility) in &mut edges {
        background.0 = DANGER.with_alpha(strength);
        visibility.set_if_neq(shown_if(strength > 0.0 && !live.picture.settings.paused));
    }
}
