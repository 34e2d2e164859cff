//! Setting up a case by hand: moving, freezing, making a noise and working a door.

use super::Session;
use super::commands::{no_enemies, no_such_agent};
use glam::Vec3;
use rookery_content::Problem;
use rookery_content::text::{choices, count, shorten};
use rookery_link::command::{Who, point_text};
use rookery_link::timeline::MomentKind;
use rookery_sim::{DoorOrder, Id, WorldCommand};

impl Session {
    /// The living that are meant, of whom there is at least one. `all` leaves the player out.
    pub(super) fn everyone(&self, who: &Who) -> Result<Vec<Id>, Problem> {
        let world = self.world();
        let named = match who {
            Who::Agent(id) => Some(*id),
            Who::Player => Some(world.player()),
            Who::Kind(kind) if self.means_the_invader(kind) => Some(world.invader().ok_or_else(no_enemies)?),
            Who::Kind(kind) => self.stack.tuning().require_kind(kind).map(|()| None)?,
            Who::All => None,
        };
        if let Some(id) = named {
            return if world.is_alive(id) { Ok(vec![id]) } else { Err(self.what_became_of(id)) };
        }
        let found =
            world.enemies().filter(|id| world.kind_of(*id).is_some_and(|kind| self.is_meant(who, *id, kind)));
        Some(Vec::from_iter(found)).filter(|found| !found.is_empty()).ok_or_else(no_enemies)
    }

    fn what_became_of(&self, id: Id) -> Problem {
        let mut deaths =
            self.timeline.branch().story.moments.iter().filter(|it| it.kind == MomentKind::Death);
        match deaths.find(|it| it.agent == Some(id) && it.tick <= self.now()) {
            Some(death) => Problem {
                fix: format!("`seek tick {}` goes to just before it died", death.tick - 1),
                ..no_such_agent(id)
            },
            None => no_such_agent(id),
        }
    }

    /// Of several, the selected one or else the first.
    pub(super) fn someone(&self, who: &Who) -> Result<Id, Problem> {
        let all = self.everyone(who)?;
        Ok(self.settings.selected.filter(|id| all.contains(id)).unwrap_or(all[0]))
    }

    pub(super) fn put(&mut self, who: &Who, to: Vec3, yaw: Option<f32>) -> Result<String, Problem> {
        let id = self.someone(who)?;
        self.stack.level().bounds.require_inside(to)?;
        self.apply(WorldCommand::Move { id, to, yaw });
        self.seating += 1;
        let landed = self.world().position_of(id).unwrap_or(to);
        Ok(self.meddled(format!("moved #{id} to {}", point_text(landed))))
    }

    pub(super) fn freeze(&mut self, who: &Who, is_frozen: bool) -> Result<String, Problem> {
        let ids = self.everyone(who)?;
        for id in &ids {
            self.apply(WorldCommand::Freeze { id: *id, is_frozen });
        }
        let whom = if let [id] = ids[..] { format!("#{id}") } else { count(ids.len(), "agent") };
        Ok(self.meddled(format!("{} {whom}", if is_frozen { "froze" } else { "released" })))
    }

    pub(super) fn noise(&mut self, at: Vec3, loudness: f32) -> Result<String, Problem> {
        self.stack.level().bounds.require_inside(at)?;
        self.apply(WorldCommand::Noise { at, loudness });
        Ok(self.meddled(format!("made a noise of loudness {loudness} at {}", point_text(at))))
    }

    pub(super) fn work_door(&mut self, name: String, order: DoorOrder) -> Result<String, Problem> {
        let names = self.stack.level().doorways.iter().map(|doorway| doorway.name.as_str());
        if names.clone().all(|known| known != name) {
            let fix = if names.len() == 0 { "`place door` adds one".into() } else { choices(&name, names) };
            return Err(Problem::new(format!("there is no door `{}` with a leaf", shorten(&name, 60)), fix));
        }
        let label = format!("told door {name} to {}", order.word());
        self.apply(WorldCommand::Door { name, order });
        Ok(self.meddled(label))
    }

    pub(super) fn signal(&mut self, name: String) -> Result<String, Problem> {
        rookery_content::tuning::require_name(&name)?;
        let label = format!("sent signal {name}");
        self.apply(WorldCommand::Signal { name });
        Ok(self.meddled(label))
    }

    fn meddled(&mut self, label: String) -> String {
        tracing::info!(target: "rookery_host::edit", "{label}");
        self.mark(label.clone());
        label
    }
}
