//! Separation: how hard each member of a crowd is pushed by its neighbours.

use crate::Crew;
use glam::Vec3A;
use rookery_space::Slabs;

/// Of those that come after it. In a crush a sample pushes the same way as all would, and all would take the square of the time.
const MOST_NEIGHBOURS: u32 = 20;

/// More members than this are worked in shares.
const MANY: usize = 1500;
const SHARES: usize = 4;

#[derive(Clone, Copy)]
pub struct Member {
    pub position: Vec3A,
    pub radius: f32,
    /// The gap that it wants.
    pub gap: f32,
    /// Its place among the pushes.
    pub index: usize,
}

/// Working memory, kept so that a tick need not allocate.
#[derive(Default)]
pub struct Crowd {
    members: Vec<Member>,
    slabs: Slabs,
    /// What each share of the members does to all of them.
    shares: Vec<Vec<Vec3A>>,
}

impl Crowd {
    /// Gives `count` pushes. An index that no member has gets none.
    pub fn resolve_overlaps(
        &mut self,
        crew: &Crew,
        count: usize,
        all: impl Iterator<Item = Member>,
    ) -> &[Vec3A] {
        let Self { members, slabs, shares } = self;
        members.clear();
        members.extend(all);
        let reach = members.iter().map(|member| member.radius * 2.0 + member.gap).fold(0.0, f32::max);
        slabs.fill(members.iter().map(|member| member.position.into()), reach);
        let parts = if members.len() > MANY { SHARES } else { 1 };
        shares.resize_with(parts, Vec::new);
        crew.each(shares.iter_mut().enumerate(), |(part, pushes)| {
            pushes.clear();
            pushes.resize(count, Vec3A::ZERO);
            // The first have the most after them to look through, so the shares are dealt out.
            push_apart(members, slabs, (part..members.len()).step_by(parts), pushes);
        });
        let (sum, others) = shares.split_first_mut().expect("there is always a share");
        for pushes in others {
            sum.iter_mut().zip(pushes).for_each(|(sum, push)| *sum += *push);
        }
        sum
    }
}

fn push_apart(members: &[Member], slabs: &Slabs, ranks: impl Iterator<Item = usize>, pushes: &mut [Vec3A]) {
    for rank in ranks {
        let member = members[rank];
        let mut own = Vec3A::ZERO;
        let mut met = 0;
        slabs.any(member.position.into(), rank + 1, |other| {
            // Most of those that get this far are in reach or nearly, so a test of that would cost more than it saved.
            let other = members[other];
            let offset = member.position - other.position;
            let distance = offset.length();
            let gaps = Vec3A::new(member.gap, other.gap, 1.0);
            let shares = (gaps - (distance - member.radius - other.radius)) / gaps.max(Vec3A::splat(0.1));
            let shares = shares.max(Vec3A::ZERO).min(Vec3A::ONE);
            let away = if distance > 0.0 { offset / distance } else { Vec3A::X };
            own += away * shares.x;
            pushes[other.index] -= away * shares.y;
            met += 1;
            met == MOST_NEIGHBOURS
        });
        pushes[member.index] += own;
    }
}
