//! What a world tells its game, for C.

use super::world::{RookeryWorld, enter};
use super::{ROOKERY_NOBODY, c_text};
use crate::{Agent, Event, World};
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};

/// An agent, as it wants to be at the end of the last step.
#[repr(C)]
pub struct RookeryAgent {
    pub id: u32,
    pub kind: *const c_char,
    /// The word that its tree shows, or else `patrolling`, `searching` or `attacking`.
    pub state: *const c_char,
    /// Its middle, or where that is when it stands up.
    pub position: [f32; 3],
    pub feet: [f32; 3],
    pub velocity: [f32; 3],
    pub facing: [f32; 3],
    pub radius: f32,
    pub height: f32,
    /// The share that is left.
    pub health: f32,
    /// It goes from 0 to 1 while it warns of an attack.
    pub warning: f32,
    pub walks: bool,
    pub crouches: bool,
    pub colour: [u8; 3],
}

/// Each says which fields it uses. Pass over any that you do not know.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum RookeryEventType {
    /// `id`: a wave, a summons or the console has brought it in.
    Spawned,
    /// `id`.
    Died,
    /// `id`: the console or an edit has taken it out.
    Removed,
    /// `id`, the weapon as `text`, `position`, `velocity`, and the damage as `amount`.
    Fired,
    /// The victim as `id`, `by`, and the damage as `amount`.
    Hit,
    /// `position`, and the radius as `amount`.
    Blast,
    /// The sender as `id`, the name as `text`, and `position`.
    Signal,
    /// `id`, and the line as `text`.
    Said,
    /// `id`, the action as `text`, `position` and `values`.
    ActionBegan,
    /// `id`, and the action as `text`.
    ActionStopped,
    /// `text`, for the developer.
    Warning,
}

/// Something that happened in the last step.
#[repr(C)]
pub struct RookeryEvent {
    pub what: RookeryEventType,
    pub id: u32,
    pub by: u32,
    /// Never NULL.
    pub text: *const c_char,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    pub amount: f32,
    /// Each name and then its value, and NULL after the last.
    pub values: *const *const c_char,
}

/// One of Rookery's shots or grenades in the air.
#[repr(C)]
pub struct RookeryShot {
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    pub radius: f32,
    pub colour: [u8; 3],
}

/// A part of an overlay.
#[repr(C)]
pub struct RookeryLine {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub colour: [u8; 3],
}

/// All that C has been pointed to.
#[derive(Default)]
pub(super) struct Output {
    agents: Vec<RookeryAgent>,
    events: Vec<RookeryEvent>,
    /// Made when first asked for.
    shots: Option<Vec<RookeryShot>>,
    lines: Option<Vec<RookeryLine>>,
    texts: BTreeMap<String, CString>,
    lists: Vec<Vec<*const c_char>>,
    pub answer: CString,
}

impl Output {
    pub fn take_in(&mut self, world: &World) {
        *self = Self { answer: std::mem::take(&mut self.answer), ..Self::default() };
        self.agents = world.agents().iter().map(|agent| self.agent(agent)).collect();
        self.events = world.events().iter().map(|event| self.event(event)).collect();
    }

    fn text(&mut self, text: &str) -> *const c_char {
        if !self.texts.contains_key(text) {
            self.texts.insert(text.into(), c_text(text));
        }
        self.texts[text].as_ptr()
    }

    fn list(&mut self, values: &[(String, String)]) -> *const *const c_char {
        let mut list =
            Vec::from_iter(values.iter().flat_map(|(name, value)| [name, value]).map(|it| self.text(it)));
        list.push(std::ptr::null());
        let start = list.as_ptr();
        self.lists.push(list);
        start
    }

    fn agent(&mut self, agent: &Agent) -> RookeryAgent {
        let Agent { position, feet, velocity, facing, health, warning, crouches, .. } = *agent;
        RookeryAgent {
            id: agent.id.0,
            kind: self.text(&agent.kind.name),
            state: self.text(&agent.state),
            position,
            feet,
            velocity,
            facing,
            radius: agent.kind.radius,
            height: agent.kind.height,
            health,
            warning,
            walks: agent.kind.walks,
            crouches,
            colour: agent.kind.colour,
        }
    }

    fn event(&mut self, event: &Event) -> RookeryEvent {
        use RookeryEventType as Type;
        let values = self.list(if let Event::ActionBegan { values, .. } = event { values } else { &[] });
        let mut plain = |what, id: Option<&crate::Id>, text: &str| RookeryEvent {
            what,
            id: id.map_or(ROOKERY_NOBODY, |id| id.0),
            by: ROOKERY_NOBODY,
            text: self.text(text),
            position: [0.0; 3],
            velocity: [0.0; 3],
            amount: 0.0,
            values,
        };
        match event {
            Event::Spawned(id) => plain(Type::Spawned, Some(id), ""),
            Event::Died(id) => plain(Type::Died, Some(id), ""),
            Event::Removed(id) => plain(Type::Removed, Some(id), ""),
            Event::Fired { agent, weapon, from, velocity, damage } => RookeryEvent {
                position: *from,
                velocity: *velocity,
                amount: *damage,
                ..plain(Type::Fired, Some(agent), weapon)
            },
            Event::Hit { victim, by, damage } => {
                RookeryEvent { by: by.0, amount: *damage, ..plain(Type::Hit, Some(victim), "") }
            }
            Event::Blast { at, radius } => {
                RookeryEvent { position: *at, amount: *radius, ..plain(Type::Blast, None, "") }
            }
            Event::Signal { name, from, at } => {
                RookeryEvent { position: *at, ..plain(Type::Signal, from.as_ref(), name) }
            }
            Event::Said { agent, line } => plain(Type::Said, Some(agent), line),
            Event::ActionBegan { agent, action, at, .. } => {
                RookeryEvent { position: *at, ..plain(Type::ActionBegan, Some(agent), action) }
            }
            Event::ActionStopped { agent, action } => plain(Type::ActionStopped, Some(agent), action),
            Event::Warning(text) => plain(Type::Warning, None, text),
        }
    }
}

unsafe fn item<T>(
    world: *mut RookeryWorld,
    index: usize,
    all: impl FnOnce(&mut RookeryWorld) -> &[T],
) -> *const T {
    unsafe { enter(world, |it| Ok(all(it).get(index).map(std::ptr::from_ref))) }
        .flatten()
        .unwrap_or(std::ptr::null())
}

/// The last step's agents, from 0 in the order of their ids, and then NULL. Each lasts until the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_agent(world: *mut RookeryWorld, index: usize) -> *const RookeryAgent {
    unsafe { item(world, index, |it| &it.output.agents) }
}

/// Likewise for its events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_event(world: *mut RookeryWorld, index: usize) -> *const RookeryEvent {
    unsafe { item(world, index, |it| &it.output.events) }
}

/// Likewise for the shots in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_shot(world: *mut RookeryWorld, index: usize) -> *const RookeryShot {
    let for_c = |it: crate::Shot| RookeryShot {
        position: it.position,
        velocity: it.velocity,
        radius: it.radius,
        colour: it.colour,
    };
    unsafe {
        item(world, index, |it| it.output.shots.get_or_insert_with(|| it.world.shots().map(for_c).collect()))
    }
}

/// Likewise for the lines of the overlays that are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_overlay_line(world: *mut RookeryWorld, index: usize) -> *const RookeryLine {
    let for_c = |it: crate::Line| RookeryLine { from: it.from, to: it.to, colour: it.colour };
    unsafe {
        item(world, index, |it| {
            it.output.lines.get_or_insert_with(|| it.world.overlay_lines().into_iter().map(for_c).collect())
        })
    }
}
