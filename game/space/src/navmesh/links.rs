//! Ways between polygons that are not walks. Drops, jumps and vaults are found along the navmesh's edges.

use super::layout::{Fit, Square};
use super::{Navmesh, Tile};
use crate::{CROUCH, Ladder, Link, LinkKind};
use glam::Vec3;

/// In radii: between places that are tried, and between links of one kind that are kept.
const TRIED_EVERY: f32 = 0.8;
const KEPT_EVERY: f32 = 5.0;
/// The thickest wall that is vaulted in one move.
const VAULT_DEPTH: f32 = 1.2;
/// The first beyond a wall may be too close to it.
const LANDINGS_TRIED: u32 = 2;
/// Probes pass this far over what they must clear.
const GRAZE: f32 = 0.06;
/// The share of its radius that a walker needs along a link, which leaves room for the navmesh's rounding.
const SQUEEZE: f32 = 0.8;
/// How high a jump rises, for each metre that it crosses.
const JUMP_ARC: f32 = 0.15;
/// How far the floors may be from a ladder's ends.
const LADDER_REACH: f32 = 1.6;

/// How far from a tile its links and its cover can look.
pub fn reach(fit: &Fit, square: Square) -> f32 {
    square.margin(fit) * 2.0 + fit.agility.jump.max(VAULT_DEPTH) + super::cover::reach(fit)
}

/// One place on the edge of the navmesh, looking out.
struct Brink<'a> {
    navmesh: &'a Navmesh,
    from: Vec3,
    outward: Vec3,
    margin: f32,
}

impl Navmesh {
    pub(super) fn find_links(&self, tile: &Tile) -> Vec<Link> {
        let Fit { radius, agility, ground, .. } = self.fit;
        let mut links = Vec::<Link>::new();
        if agility.drop <= ground.step && agility.vault <= ground.step && agility.jump == 0.0 {
            return links;
        }
        for node in tile.nodes() {
            for (from, outward) in self.brinks(node, (radius * TRIED_EVERY).max(tile.square.cell)) {
                let is_near = |link: &Link| {
                    link.from.distance(from) < radius * KEPT_EVERY
                        && (link.to - link.from).with_y(0.0).normalize_or_zero().dot(outward) > 0.7
                };
                if !links.iter().rev().any(is_near) {
                    Brink { navmesh: self, from, outward, margin: tile.square.margin(&self.fit) }
                        .add_links(&mut links);
                }
            }
        }
        links
    }

    pub(super) fn ladder_links(&self) -> impl Iterator<Item = Link> {
        let ladders = self.obstacles.ladders.iter().filter(|_| self.fit.agility.ladders);
        ladders.filter_map(|ladder| self.way_up(ladder)).flat_map(|up| [up, up.reversed()])
    }

    fn way_up(&self, ladder: &Ladder) -> Option<Link> {
        let Fit { radius, hull, ground, .. } = self.fit;
        let stance = ladder.stance(radius);
        let from = self.floor_near(stance, LADDER_REACH + radius)?;
        let ledge = ladder.foot + Vec3::Y * ladder.height + ladder.facing * radius * 2.0;
        let to = self.floor_near(ledge, LADDER_REACH + radius).filter(|to| to.y > from.y + ground.step)?;
        let link =
            Link { kind: LinkKind::Ladder, from, over: [stance.with_y(from.y), stance.with_y(to.y)], to };
        self.is_clear_along(&link, hull).then_some(link)
    }

    fn floor_near(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let mut floors = Vec::new();
        self.visit_near(point, reach, reach, |node| floors.push(self.floor_of(node, point)));
        floors
            .into_iter()
            .filter(|floor| floor.distance(point) <= reach)
            .min_by_key(|floor| (floor.distance_squared(point).to_bits(), floor.to_array().map(f32::to_bits)))
    }

    /// For a ball that is this high over the feet.
    fn is_clear_along(&self, link: &Link, height: f32) -> bool {
        let radius = self.fit.radius * SQUEEZE;
        let points = link.lifted(height).points();
        points
            .windows(2)
            .all(|leg| leg[0] == leg[1] || self.obstacles.is_flight_clear(leg[0], leg[1], radius))
    }
}

impl Brink<'_> {
    fn add_links(&self, links: &mut Vec<Link>) {
        let shin = self.from + Vec3::Y * (self.navmesh.fit.ground.step + GRAZE * 2.0);
        let Some(wall) = self.navmesh.obstacles.sweep(shin, self.outward, 0.01, self.margin) else {
            return links.extend(self.drop().into_iter().chain(self.jump()));
        };
        // Square to the wall, which the navmesh's edge only roughly follows.
        let outward = -wall.normal.with_y(0.0).normalize_or(-self.outward);
        let gap = wall.distance * outward.dot(self.outward) + 0.01;
        // Nor does that edge keep a whole radius from a wall everywhere.
        let step_back = (self.navmesh.fit.radius - gap).max(0.0);
        links
            .extend(Brink { outward, from: self.from - outward * step_back, ..*self }.vault(gap + step_back));
    }

    fn wall_at(&self, height: f32, reach: f32) -> Option<f32> {
        self.navmesh.obstacles.ray(self.from + Vec3::Y * height, self.outward, reach)
    }

    fn stride(&self) -> f32 {
        self.navmesh.fit.radius / 2.0
    }

    /// At the height of its start.
    fn places(&self, nearest: f32, farthest: f32) -> impl Iterator<Item = Vec3> + use<> {
        let Self { from, outward, .. } = *self;
        let stride = self.stride();
        (0..=((farthest - nearest) / stride) as u32)
            .map(move |index| from + outward * (nearest + index as f32 * stride))
    }

    /// The highest floor of the navmesh at a place that is within these heights of the start.
    fn landing(&self, place: Vec3, lowest: f32, highest: f32) -> Option<Vec3> {
        let mut best = None::<Vec3>;
        self.navmesh.visit_floors(place, lowest.abs().max(highest), |_, floor| {
            if (lowest..=highest).contains(&(floor.y - self.from.y))
                && best.is_none_or(|best| floor.y > best.y)
            {
                best = Some(floor);
            }
        });
        best
    }

    /// Up to a height, across, and down.
    fn over(&self, kind: LinkKind, height: f32, to: Vec3) -> Link {
        Link { kind, from: self.from, over: [self.from.with_y(height), to.with_y(height)], to }
    }

    fn is_clear_upright(&self, link: &Link) -> bool {
        let Fit { radius, hull, headroom, .. } = self.navmesh.fit;
        self.navmesh.is_clear_along(link, hull) && self.navmesh.is_clear_along(link, headroom - radius)
    }

    fn drop(&self) -> Option<Link> {
        let Fit { agility, ground, radius, .. } = self.navmesh.fit;
        (agility.drop > ground.step).then_some(())?;
        let landings = self
            .places(radius, self.margin * 2.0)
            .filter_map(|place| self.landing(place, -agility.drop - GRAZE, -ground.step));
        let mut drops = landings.map(|to| self.over(LinkKind::Drop, self.from.y, to));
        // Its legs must clear the ledge too.
        drops.find(|link| {
            self.is_clear_upright(link) && self.navmesh.is_clear_along(link, radius + GRAZE * 2.0)
        })
    }

    fn jump(&self) -> Option<Link> {
        let Fit { agility, ground, radius, hull, .. } = self.navmesh.fit;
        (agility.jump > 0.0).then_some(())?;
        let mut gap = 0.0;
        for place in self.places(self.stride(), self.margin * 2.0 + agility.jump) {
            let Some(to) = self.landing(place, -ground.step, ground.step) else {
                let is_floor =
                    self.navmesh.obstacles.floor_below(place + Vec3::Y * hull, hull + ground.step).is_some();
                gap += if is_floor { 0.0 } else { self.stride() };
                continue;
            };
            (gap > 0.0 && gap < agility.jump + self.stride()).then_some(())?;
            let rise = Vec3::Y * (self.from.distance(to) * JUMP_ARC).min(radius * 2.0);
            let over = [0.3, 0.7].map(|share| self.from.lerp(to, share) + rise);
            let link = Link { kind: LinkKind::Jump, from: self.from, over, to };
            return self.is_clear_upright(&link).then_some(link);
        }
        None
    }

    /// On to a low wall that is this far ahead, or right over it. It crouches, and so passes through a window.
    fn vault(&self, wall: f32) -> Option<Link> {
        let Fit { agility, ground, radius, headroom, .. } = self.navmesh.fit;
        let highest = agility.vault + GRAZE * 2.0;
        (agility.vault > ground.step && self.wall_at(highest, wall + radius).is_none()).then_some(())?;
        let top_at = |place: Vec3| self.navmesh.obstacles.floor_below(place + Vec3::Y * highest, highest);
        let mut top = self.from.y + ground.step;
        let mut landings_left = LANDINGS_TRIED;
        for place in self.places(wall + 0.01, wall + VAULT_DEPTH + self.margin) {
            top = top.max(top_at(place).unwrap_or(top));
            if let Some(to) = self.landing(place, -agility.drop.max(ground.step), highest) {
                let link = self.over(LinkKind::Vault, top.max(to.y), to);
                let heights = [radius + GRAZE, (headroom * CROUCH - radius).max(radius + GRAZE)];
                let is_clear = heights.into_iter().all(|height| self.navmesh.is_clear_along(&link, height));
                landings_left -= 1;
                if is_clear || landings_left == 0 {
                    return is_clear.then_some(link);
                }
            }
        }
        None
    }
}
