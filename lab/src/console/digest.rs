//! Makes a stack of each update's bundle. That can take seconds, so the link's thread does it.

use rookery_content::assets::Assets;
use rookery_content::{Problems, Stack};
use rookery_link::Update;

#[derive(Default)]
pub struct Digest {
    assets: Assets,
    last: Option<Stack>,
}

pub struct Digested {
    pub update: Update,
    pub stack: Option<Result<Stack, Problems>>,
}

impl Digest {
    pub fn of(&mut self, mut update: Update) -> Box<Digested> {
        self.assets = update.assets.take().unwrap_or(std::mem::take(&mut self.assets));
        for bundle in update.bundle.iter_mut().chain(&mut update.latest) {
            bundle.assets.files = self.assets.files.clone();
        }
        let stack = update.bundle.take().map(|bundle| match &self.last {
            Some(last) => last.rebuilt(bundle),
            None => rookery_modes::load(bundle),
        });
        self.last = stack.clone().and_then(Result::ok).or(self.last.take());
        Box::new(Digested { update, stack })
    }
}
