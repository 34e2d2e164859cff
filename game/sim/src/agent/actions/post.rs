//! Standing guard.

use super::{Action, Behaviour, Names, RETRY_SECONDS, pace};
use rookery_ai::tree::{Endings, Status};
use rookery_content::declare::*;

records! {
    /// Goes back to its post, and stands facing that post's `yaw`. Never succeeds. Fails if it began at no post with a `yaw`, or has no path.
    pub struct Post {
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

impl Action for Post {
    const WORD: &'static str = "post";

    fn endings(&self) -> Endings {
        Endings::FAILURE
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            if !agent.mind.has_a_post {
                return Status::Failure;
            }
            let home = agent.mind.home;
            agent.mind.intent.gaze = Some(home.facing);
            if agent.is_fixed() {
                return Status::Running;
            }
            if step.is_fresh {
                agent.drop_the_route();
                agent.drop_the_claim();
                agent.seek(home.position);
            }
            agent.travel(self.pace).unwrap_or_else(|| step.fail_for(RETRY_SECONDS))
        })
    }
}
