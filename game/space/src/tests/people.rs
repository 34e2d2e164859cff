//! A walker of a person's size, in buildings.

use super::*;
use std::sync::Arc;

pub const PERSON: Traveller = Traveller {
    radius: 0.3,
    on_foot: true,
    height: Some(1.8),
    agility: Agility { drop: 2.5, jump: 2.0, vault: 1.2, ladders: true, doors: true },
    ground: None,
};
const PLODDER: Traveller = Traveller {
    agility: Agility { drop: 0.0, jump: 0.0, vault: 0.0, ladders: false, doors: false },
    ..PERSON
};

/// Blocks by their centres and sizes, put in a pose on a floor of this half width.
struct Site {
    pose: Affine3A,
    half: f32,
    blocks: Vec<(Vec3, Vec3)>,
}

impl Site {
    fn of(blocks: impl IntoIterator<Item = (Vec3, Vec3)>) -> Self {
        Self { pose: Affine3A::IDENTITY, half: 12.0, blocks: blocks.into_iter().collect() }
    }

    fn posed(self, random: &mut Pcg32) -> Self {
        let turn = Quat::from_rotation_y(random.random_range(0.0..6.3) * f32::from(random.random_bool(0.8)));
        Self { pose: Affine3A::from_rotation_translation(turn, point(random, 3.0).with_y(0.0)), ..self }
    }

    fn geometry(&self) -> Geometry {
        let half = self.half;
        let floor = block(vec3(0.0, -1.0, 0.0), vec3(half * 2.0, 2.0, half * 2.0));
        let blocks = self.blocks.iter().map(|(at, size)| solids::placed(block(*at, *size), self.pose));
        Geometry::new(
            blocks.chain([floor]).collect(),
            Aabb { min: vec3(-half, -2.0, -half), max: vec3(half, 12.0, half) },
        )
    }

    fn space(&self) -> Space {
        Space::over(self.geometry(), self.half / 4.0, GROUND)
    }

    /// Between two points of the floor.
    fn walk(&self, space: &Space, traveller: Traveller, from: Vec3, to: Vec3) -> PathOutcome {
        let [from, to] = [from, to].map(|floor| self.pose.transform_point3(floor + Vec3::Y * 0.9));
        Searcher::default().find(space, &PathRequest { from, to, traveller, limit: 1_000_000 }, |_| {})
    }
}

/// A room 5 m wide about the origin, whose south wall has an opening from `sill` up to `lintel`.
fn room(width: f32, sill: f32, lintel: f32) -> Vec<(Vec3, Vec3)> {
    let part = (5.2 - width) / 2.0;
    let mut walls = vec![
        (vec3(0.0, 1.5, -2.5), vec3(5.2, 3.0, 0.2)),
        (vec3(0.0, (3.0 + lintel) / 2.0, 2.5), vec3(width, 3.0 - lintel, 0.2)),
        (vec3(0.0, sill / 2.0 - 0.5, 2.5), vec3(width, sill + 1.0, 0.2)),
    ];
    for side in [-1.0, 1.0] {
        walls.push((vec3(side * 2.5, 1.5, 0.0), vec3(0.2, 3.0, 5.2)));
        walls.push((vec3(side * (2.6 - part / 2.0), 1.5, 2.5), vec3(part, 3.0, 0.2)));
    }
    walls
}

const OUTSIDE: Vec3 = vec3(3.0, 0.0, 6.0);
const INSIDE: Vec3 = vec3(-1.5, 0.0, -1.0);

#[test]
fn a_door_of_80_cm_is_open_however_it_lies_and_a_slot_or_a_hatch_is_not() {
    let mut random = Pcg32::seed_from_u64(1);
    for (width, lintel, tries, is_open) in [(0.8, 2.0, 60, true), (0.55, 2.0, 6, false), (1.2, 1.7, 3, false)]
    {
        for _ in 0..tries {
            let site = Site::of(room(width, 0.0, lintel)).posed(&mut random);
            let failure = site.walk(&site.space(), PLODDER, OUTSIDE, INSIDE).failure;
            assert_eq!(failure.is_none(), is_open, "{width} by {lintel} at {}", site.pose);
        }
    }
}

#[test]
fn stairs_of_18_cm_lead_up_however_they_lie_and_in_the_largest_level() {
    let treads = (1..=16)
        .map(|step| step as f32)
        .map(|step| (vec3(0.0, step * 0.09, 3.1 - step * 0.28), vec3(1.0, step * 0.18, 0.28)));
    let blocks = Vec::from_iter(treads.chain([(vec3(0.0, 1.44, -3.48), vec3(4.0, 2.88, 4.0))]));
    let mut random = Pcg32::seed_from_u64(2);
    for (half, step) in
        [(12.0, 0.8), (12.0, 0.2), (12.0, 0.3), (400.0, 0.8)].repeat(4).into_iter().chain([(5000.0, 0.3)])
    {
        let site = Site { half, ..Site::of(blocks.clone()).posed(&mut random) };
        let space = Space::over(site.geometry(), half / 4.0, Ground { step, ..GROUND });
        let outcome = site.walk(&space, PLODDER, OUTSIDE, vec3(1.0, 2.88, -4.0));
        assert_eq!(outcome.failure, None, "{half} m and a step of {step} at {}", site.pose);
    }
}

#[test]
fn a_door_is_found_in_a_corner_of_the_largest_level() {
    let site = Site {
        pose: Affine3A::from_translation(vec3(4801.3, 0.0, -4700.7)),
        half: 5000.0,
        ..Site::of(room(0.8, 0.0, 2.0))
    };
    let outcome = site.walk(&site.space(), PLODDER, vec3(-9000.0, 0.0, 9000.0), INSIDE);
    assert!(outcome.failure.is_none() && outcome.path.length() < 12_900.0, "{outcome:?}");
}

fn links_taken(site: &Site, traveller: Traveller, from: Vec3, to: Vec3) -> Option<Vec<LinkKind>> {
    let outcome = site.walk(&site.space(), traveller, from, to);
    outcome.failure.is_none().then(|| outcome.path.links.iter().map(|link| link.kind).collect())
}

#[test]
fn links_are_found_within_a_walkers_reach_and_a_drop_is_one_way() {
    use LinkKind::*;
    let tower = |height: f32, z: f32| (vec3(0.0, height / 2.0, z), vec3(4.0, height, 4.0));
    let top = |height: f32, z: f32| vec3(0.0, height, z);
    let mut random = Pcg32::seed_from_u64(3);
    for (blocks, from, to, expected) in [
        (vec![tower(2.0, 0.0)], top(2.0, 0.0), OUTSIDE, Some(vec![Drop])),
        (vec![tower(2.0, 0.0)], OUTSIDE, top(2.0, 0.0), None),
        (vec![tower(3.0, 0.0)], top(3.0, 0.0), OUTSIDE, None),
        (vec![tower(1.1, 0.0)], OUTSIDE, top(1.1, 0.0), Some(vec![Vault])),
        (vec![tower(5.0, -2.9), tower(5.0, 2.9)], top(5.0, -3.0), top(5.0, 3.0), Some(vec![Jump])),
        (vec![tower(5.0, -3.3), tower(5.0, 3.3)], top(5.0, -3.0), top(5.0, 3.0), None),
        (room(1.2, 1.0, 2.2), OUTSIDE, INSIDE, Some(vec![Vault])),
        (room(1.2, 1.0, 1.6), OUTSIDE, INSIDE, None),
        (room(1.2, 1.5, 2.9), OUTSIDE, INSIDE, None),
    ] {
        for _ in 0..4 {
            let site = Site::of(blocks.clone()).posed(&mut random);
            assert_eq!(links_taken(&site, PERSON, from, to), expected, "{blocks:?} at {}", site.pose);
            assert_eq!(links_taken(&site, PLODDER, from, to), None);
        }
    }
}

#[test]
fn no_block_or_post_takes_the_floor_round_it_away() {
    let mut random = Pcg32::seed_from_u64(5);
    for _ in 0..60 {
        let size = vec3(random.random_range(0.1..4.5), 2.0, random.random_range(0.1..4.5));
        let site = Site::of([(Vec3::Y, size)]).posed(&mut random);
        let space = site.space();
        for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let outcome = site.walk(&space, PLODDER, side * (size / 2.0 + 0.7), OUTSIDE);
            assert_eq!(outcome.failure, None, "{size} at {}", site.pose);
        }
    }
}

#[test]
fn a_ladder_leads_both_ways() {
    let site = Site::of([(vec3(0.0, 3.0, 0.0), vec3(4.0, 6.0, 4.0))]);
    let mut geometry = site.geometry();
    geometry.ladders = [Ladder { foot: vec3(1.0, 0.0, 2.0), height: 6.0, facing: Vec3::NEG_Z }].into();
    let space = Space::over(geometry, 2.0, GROUND);
    for (from, to) in [(OUTSIDE, Vec3::Y * 6.0), (Vec3::Y * 6.0, OUTSIDE)] {
        let links = site.walk(&space, PERSON, from, to).path.links;
        assert!(matches!(links[..], [Link { kind: LinkKind::Ladder, .. }]), "{links:?}");
        assert_eq!(site.walk(&space, PLODDER, from, to).failure, Some(NoPath::Unreachable));
    }
}

#[test]
fn a_shut_door_stops_a_path_only_if_it_is_locked_or_the_walker_cannot_open_it() {
    let site = Site::of(room(0.9, 0.0, 2.1));
    let with_door = |is_locked: bool, is_open: bool| {
        let mut door = Piece::new(0, block(vec3(0.0, 1.05, 2.5), vec3(0.9, 2.1, 0.08)), Vec3::ZERO);
        door.door = Some(Door { is_locked });
        door.place(Vec3::ZERO, is_open.then_some(Hinge { pivot: Vec3::ZERO, turn: Vec3::Y }));
        let mut geometry = site.geometry();
        geometry.pieces.push(door);
        geometry
    };
    let mut space = Arc::new(Space::over(with_door(true, false), 2.0, GROUND));
    for (is_locked, is_open, expected) in
        [(true, false, [false; 2]), (false, false, [true, false]), (false, true, [true; 2])]
    {
        space = space.updated(with_door(is_locked, is_open)).into();
        assert_eq!(
            [PERSON, PLODDER].map(|it| site.walk(&space, it, OUTSIDE, INSIDE).failure.is_none()),
            expected
        );
        assert_eq!(space.geometry.is_line_clear(vec3(0.0, 1.0, 5.0), Vec3::Y), is_open);
    }
}

#[test]
fn a_path_that_cannot_arrive_ends_as_near_as_it_can() {
    let site = Site::of(room(0.3, 0.0, 2.0));
    let outcome = site.walk(&site.space(), PERSON, OUTSIDE, vec3(-1.5, 0.0, 0.0));
    let end = outcome.path.points.last().unwrap();
    assert!(
        outcome.failure == Some(NoPath::Unreachable) && end.distance(vec3(-2.95, 0.9, 0.0)) < 0.2,
        "{outcome:?}"
    );
}

#[test]
fn a_point_is_on_the_storey_that_it_is_in_even_against_a_wall() {
    let site =
        Site::of([(vec3(0.0, 2.9, 0.0), vec3(8.0, 0.2, 8.0)), (vec3(0.0, 4.5, 0.0), vec3(8.0, 3.0, 0.2))]);
    let space = site.space();
    for (at, floor) in [
        (vec3(0.0, 1.0, 2.0), 0.0),
        (vec3(0.0, 2.4, 2.0), 0.0),
        (vec3(0.0, 3.0, 2.0), 3.0),
        (vec3(0.0, 4.0, 0.2), 3.0),
    ] {
        let found = space.walkways(PERSON).ground_at(at).unwrap().point;
        assert!((found.y - floor - 0.9).abs() < 0.15 && found.z > 0.0, "{at} is put at {found}");
    }
}

#[test]
fn a_crate_is_low_cover_on_every_side_and_a_wall_is_high_cover_to_peek_from_at_its_ends() {
    let mut random = Pcg32::seed_from_u64(4);
    for _ in 0..6 {
        let site = Site::of([
            (vec3(0.0, 0.55, 5.0), vec3(1.2, 1.1, 1.2)),
            (vec3(0.0, 1.5, -3.0), vec3(6.0, 3.0, 0.3)),
        ])
        .posed(&mut random);
        let space = site.space();
        let near = |at: Vec3, reach| space.walkways(PERSON).cover_near(site.pose.transform_point3(at), reach);
        let of_the_crate = near(vec3(0.0, 0.9, 5.0), 2.0);
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| site.pose.transform_vector3(way)) {
            assert!(
                of_the_crate.iter().any(|cover| cover.is_low && cover.facing.dot(way) > 0.95),
                "{of_the_crate:?}"
            );
        }
        let sides = |at: Vec3| {
            Vec::from_iter(
                near(at, 0.7).iter().map(|cover| (cover.is_low, cover.peeks.map(|it| it.is_some()))),
            )
        };
        assert!(sides(vec3(-2.5, 0.9, -2.5)).contains(&(false, [true, false])), "{}", site.pose);
        assert!(sides(vec3(2.5, 0.9, -2.5)).contains(&(false, [false, true])), "{}", site.pose);
        let middle = sides(vec3(0.0, 0.9, -2.5));
        assert!(!middle.is_empty() && middle.iter().all(|it| *it == (false, [false; 2])), "{middle:?}");
    }
}
