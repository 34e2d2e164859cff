//! Builds terrain: its layers, then its roads, then what grows on it.

use super::land::*;
use super::site::{Paint, Site};
use super::{Bounds, Plan};
use crate::assets::Shelf;
use crate::declare::Colour;
use crate::noise::{clouds, lot, seed_of, smooth_step};
use crate::picture::{Picture, lightness};
use crate::problem::Problem;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use rookery_space::{Heights, Triangle, solids};
use std::sync::Arc;

const MAX_CELLS: f32 = 600_000.0;
const MAX_SCATTER_SQUARES: f32 = 200_000.0;
/// A road's banks are this wide, and twice its depth of cut more.
const SHOULDER: f32 = 4.0;
const PAVING: f32 = 0.07;
const BARE: Colour = Colour([0x6f, 0x8a, 0x5e]);
const BARK: Colour = Colour([0x5a, 0x45, 0x36]);

pub struct Landscape {
    pub heights: Heights,
    /// One for each link of the node map.
    pub roads: Vec<Road>,
    terrain: Terrain,
    nodes: Vec<(Vec3, f32)>,
}

pub struct Road {
    /// Along its middle, closer together than the terrain's cells.
    pub points: Vec<Vec3>,
    /// Its ends differ in height by more than its grade allows.
    pub is_too_steep: bool,
    half_width: f32,
    is_a_bridge: bool,
    surface: Option<String>,
    /// The indices of the points that it bends at, with its ends.
    bends: Vec<usize>,
}

fn local(flat: Vec2, at: Vec3, yaw: f32) -> Vec2 {
    Vec2::from_angle(yaw.to_radians()).rotate(flat - at.xz())
}

/// From 0 to 1. The banks of the roads at its ends would otherwise fill what it crosses.
fn under_a_bridge([from, to]: [&MapNode; 2], flat: Vec2) -> f32 {
    let (way, length) = (to.at - from.at).xz().normalize_and_length();
    let along = (flat - from.at.xz()).dot(way);
    let aside = (flat - from.at.xz()).perp_dot(way).abs();
    let inside = (along - from.radius).min(length - along - to.radius);
    smooth_step(inside / SHOULDER / 2.0) * smooth_step(2.0 - aside / (length / 2.0))
}

impl Layer {
    fn apply(&self, seed: u64, picture: Option<&Picture>, flat: Vec2, ground: f32) -> f32 {
        let from_axis = |it: &LongStamp| {
            let place = local(flat, it.at, it.yaw);
            let bend =
                (clouds(seed, Vec2::new(place.y / (it.radius * 5.0), 0.0), 2, None) * 2.0 - 1.0) * it.wander;
            Vec2::new(place.x - bend, (place.y.abs() - it.length / 2.0).max(0.0)).length() / it.radius
        };
        let from_middle = |it: &RoundStamp| flat.distance(it.at.xz()) / it.radius;
        match self {
            Self::Noise(it) => {
                ground
                    + (clouds(seed ^ u64::from(it.seed) << 8, flat / it.wavelength, it.octaves, None) - 0.5)
                        * it.height
            }
            Self::Hill(it) => ground + smooth_step(1.0 - from_middle(it)) * it.height,
            Self::Crater(it) => {
                let bowl = smooth_step(1.6 - from_middle(it) * 2.2);
                let rim = smooth_step(1.0 - (from_middle(it) - 0.7).abs() / 0.3);
                ground + (rim * 0.3 - bowl) * it.height
            }
            Self::Ridge(it) => ground + smooth_step(1.0 - from_axis(it)) * it.height,
            Self::Canyon(it) => ground - smooth_step((1.0 - from_axis(it)) * 2.0) * it.height,
            Self::Plateau(it) => {
                ground
                    + (it.at.y - ground)
                        * smooth_step(1.0 - (flat.distance(it.at.xz()) - it.radius) / it.edge)
            }
            Self::Image(it) => {
                let across = local(flat, it.at, it.yaw) / it.size.xz();
                let picture = picture.filter(|_| across.abs().max_element() <= 0.5);
                ground + picture.map_or(0.0, |picture| lightness(picture.sample(across + 0.5)) * it.size.y)
            }
        }
    }
}

impl Road {
    /// It follows the ground as closely as its grade lets it.
    fn graded(
        link: &Link,
        [(from, first_pad), (to, last_pad)]: [(Vec3, f32); 2],
        step: f32,
        ground: impl Fn(Vec2) -> f32,
    ) -> Self {
        let ends = [from, to];
        let corners = Vec::from_iter(
            [ends[0]].into_iter().chain(link.via.iter().copied().filter(|_| !link.bridge)).chain([ends[1]]),
        );
        let mut points = vec![ends[0]];
        let mut along = vec![0.0];
        let mut bends = vec![0];
        for leg in corners.windows(2) {
            let length = leg[0].xz().distance(leg[1].xz());
            let count = (length / step).ceil().max(1.0);
            for index in 1..=count as usize {
                let point = leg[0].lerp(leg[1], index as f32 / count);
                points.push(if link.bridge { point } else { point.with_y(ground(point.xz())) });
                along.push(along[along.len() - 1] + length / count);
            }
            bends.push(points.len() - 1);
        }
        // It is level across a node's own ground.
        let slope_ends = (along[along.len() - 1] - last_pad).max(first_pad);
        for distance in along.iter_mut() {
            *distance = distance.clamp(first_pad, slope_ends) - first_pad;
        }
        let total = along[along.len() - 1].max(1e-3);
        let allowed = libm::tanf(link.grade.to_radians());
        let rise = allowed.max((ends[1].y - ends[0].y).abs() / total);
        // The mean of the highest profile that never lies above the ground and the lowest never below it.
        let limited = |sign: f32| {
            let mut heights = Vec::from_iter(points.iter().map(|point| point.y * sign));
            let pairs = (1..heights.len()).map(|index| (index, index - 1));
            for (to, from) in pairs.clone().chain(pairs.rev().map(|(a, b)| (b, a))) {
                heights[to] = heights[to].min(heights[from] + (along[to] - along[from]).abs() * rise);
            }
            heights
        };
        let under = limited(1.0);
        let over = limited(-1.0);
        for (index, point) in points.iter_mut().enumerate() {
            let within = |height: f32, (end, distance): (Vec3, f32)| {
                height.max(end.y - distance * rise).min(end.y + distance * rise)
            };
            point.y = [(ends[0], along[index]), (ends[1], total - along[index])]
                .into_iter()
                .fold((under[index] - over[index]) / 2.0, within);
        }
        Self {
            points,
            is_too_steep: rise > allowed,
            is_a_bridge: link.bridge,
            half_width: if link.bridge { 0.0 } else { link.width / 2.0 },
            surface: link.surface.clone(),
            bends,
        }
    }

    /// The distance from its edge, and its height there.
    fn closest(&self, flat: Vec2) -> Option<(f32, f32)> {
        let legs = self.bends.windows(2).filter(|_| self.half_width > 0.0).map(|leg| {
            let from = self.points[leg[0]].xz();
            let line = (self.points[leg[1]] - self.points[leg[0]]).xz();
            let share = ((flat - from).dot(line) / line.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let place = share * (leg[1] - leg[0]) as f32;
            let index = (leg[0] + place as usize).min(leg[1] - 1);
            let height = self.points[index].lerp(self.points[index + 1], place - (index - leg[0]) as f32).y;
            (flat.distance(from + line * share) - self.half_width, height)
        });
        legs.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Biome {
    fn holds(&self, name: &str, (point, normal): (Vec3, Vec3)) -> bool {
        let slope = libm::acosf(normal.y.min(1.0)).to_degrees();
        let patchiness =
            || smooth_step(clouds(seed_of(name, 0), point.xz() / self.patch, 2, None) * 1.6 - 0.3);
        (self.above..=self.below).contains(&point.y)
            && (self.min_slope..=self.max_slope).contains(&slope)
            && patchiness() <= self.cover
    }
}

impl Landscape {
    pub(super) fn build(
        plan: &Plan,
        terrain: &Terrain,
        bounds: &Bounds,
        shelf: &Shelf,
    ) -> Result<Self, Problem> {
        let _stage = rookery_space::progress::stage("building the terrain");
        let area = (bounds.max - bounds.min).xz().element_product();
        let squares = terrain
            .biomes
            .values()
            .flat_map(|biome| biome.scatter.values())
            .map(|it| area / (it.spacing * it.spacing));
        for (path, what, count, most, fix) in [
            (
                "terrain.cell",
                "cells",
                area / (terrain.cell * terrain.cell),
                MAX_CELLS,
                "raise `cell` or shrink the bounds",
            ),
            (
                "terrain.biomes",
                "squares to scatter over",
                squares.sum(),
                MAX_SCATTER_SQUARES,
                "raise a `spacing`",
            ),
        ] {
            if count > most {
                return Err(Problem::new(
                    format!("the terrain has {count:.0} {what}, and the limit is {most}"),
                    fix,
                )
                .at(path));
            }
        }
        let layers = terrain.layers.iter().map(|(name, layer)| {
            let file = if let Layer::Image(image) = layer { Some(&image.file) } else { None };
            let picture = file.map(|file| super::picture(shelf, file, format!("terrain.layers.{name}.file")));
            Ok((layer, seed_of(name, 0), picture.transpose()?))
        });
        let layers: Vec<(&Layer, u64, Option<Arc<Picture>>)> = layers.collect::<Result<_, Problem>>()?;
        let natural = |flat: Vec2| {
            layers.iter().fold(terrain.base, |ground, (layer, seed, picture)| {
                layer.apply(*seed, picture.as_deref(), flat, ground)
            })
        };
        let grounded = |node: &MapNode| (node.at.with_y(natural(node.at.xz())), node.radius);
        let road = |link: &Link| {
            Road::graded(
                link,
                [&link.from, &link.to].map(|name| grounded(&plan.map.nodes[name])),
                terrain.cell,
                natural,
            )
        };
        let roads = Vec::from_iter(plan.map.links.values().map(road));
        let nodes = Vec::from_iter(plan.map.nodes.values().filter(|node| node.radius > 0.0).map(grounded));
        let bridges = plan.map.links.values().filter(|link| link.bridge);
        let spans =
            Vec::from_iter(bridges.map(|link| [&link.from, &link.to].map(|name| &plan.map.nodes[name])));
        let heights = Heights::new(bounds.min.xz(), bounds.max.xz(), terrain.cell, |flat| {
            let pads = nodes.iter().map(|(at, radius)| (flat.distance(at.xz()) - radius, at.y));
            let mut works = Vec::from_iter(pads.chain(roads.iter().filter_map(|road| road.closest(flat))));
            // The closest comes last, so that no bank spills over a road.
            works.sort_by(|a, b| b.0.total_cmp(&a.0));
            let wild = natural(flat);
            let worked = works.into_iter().fold(wild, |ground, (gap, level)| {
                let bank = SHOULDER + (level - ground).abs() * 2.0;
                ground + (level - ground) * smooth_step(1.0 - (gap - terrain.cell / 2.0) / bank)
            });
            spans.iter().fold(worked, |ground, span| ground + (wild - ground) * under_a_bridge(*span, flat))
        });
        Ok(Self { heights, roads, terrain: terrain.clone(), nodes })
    }

    fn road_at(&self, flat: Vec2, margin: f32) -> Option<&Road> {
        self.roads.iter().find(|road| road.closest(flat).is_some_and(|(gap, _)| gap <= margin))
    }

    /// `None` where the terrain declares no surfaces.
    pub fn surface_at(&self, flat: Vec2) -> Option<&Surface> {
        self.surface_under(flat, |_| true)
    }

    /// Roads count only where their surface is one that `counts`.
    fn surface_under(&self, flat: Vec2, counts: impl Fn(&Surface) -> bool) -> Option<&Surface> {
        let Terrain { biomes, surfaces, .. } = &self.terrain;
        let ground = self.heights.at(flat);
        let grown = || {
            biomes
                .iter()
                .rev()
                .find_map(|(name, biome)| biome.surface.as_ref().filter(|_| biome.holds(name, ground)))
        };
        let name = self
            .road_at(flat, 0.0)
            .and_then(|road| road.surface.as_ref())
            .filter(|name| surfaces.get(*name).is_some_and(&counts))
            .or_else(grown);
        name.map_or(surfaces.values().next(), |name| surfaces.get(name))
    }

    /// A ribbon just over the ground, which nothing collides with.
    fn pave(&self, site: &mut Site, road: &Road) {
        let mut edged =
            (1..).zip(self.terrain.surfaces.iter().filter(|(_, it)| it.edged && road.half_width > 0.0));
        let Some((layer, (_, surface))) = edged.find(|(_, (name, _))| Some(*name) == road.surface.as_ref())
        else {
            return;
        };
        // Where two surfaces meet, one lies over the other.
        let lift = Vec3::Y * PAVING * layer.min(4) as f32;
        let rungs = Vec::from_iter((0..road.points.len()).map(|index| {
            let [before, after] = [index.saturating_sub(1), (index + 1).min(road.points.len() - 1)]
                .map(|it| road.points[it].xz());
            let right = (after - before).normalize_or_zero().perp() * road.half_width;
            [-1.0, 0.0, 1.0].map(|side| self.heights.at(road.points[index].xz() + right * side).0 + lift)
        }));
        for (pair, lane) in rungs.windows(2).flat_map(|pair| [(pair, 0), (pair, 1)]) {
            let [a, b, c, d] = [pair[0][lane], pair[0][lane + 1], pair[1][lane], pair[1][lane + 1]];
            site.show(
                &[Triangle([a, b, d]), Triangle([a, d, c])],
                Paint { colour: surface.colour, texture: surface.texture.as_ref() },
            );
        }
    }

    pub(super) fn add_to(self: &Arc<Self>, site: &mut Site, bounds: &Bounds) {
        for triangle in self.heights.triangles() {
            let surface = self.surface_at(triangle.0.iter().sum::<Vec3>().xz() / 3.0);
            let paint = Paint { colour: BARE, texture: surface.and_then(|it| it.texture.as_ref()) };
            // By corners, so that one surface fades into the next.
            let colours = triangle.0.map(|corner| {
                self.surface_under(corner.xz(), |it| !it.edged).map_or(BARE, |it| it.colour).linear()
            });
            if let Some(last) = site.show(&[triangle], paint).colours.last_mut() {
                *last = colours;
            }
            site.surfaces.push(triangle);
        }
        for road in &self.roads {
            self.pave(site, road);
        }
        let ground = self.clone();
        site.fills.push(Arc::new(move |point| point.y < ground.heights.at(point.xz()).0.y));
        for (biome_name, biome) in &self.terrain.biomes {
            for (name, scatter) in &biome.scatter {
                let seed = seed_of(&format!("{biome_name}.{name}"), 0);
                let [first, last] =
                    [bounds.min, bounds.max].map(|corner| (corner.xz() / scatter.spacing).floor().as_ivec2());
                for cell in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z))) {
                    let [x, z, size, turn] = [0, 1, 2, 3].map(|draw| lot(seed ^ draw, cell));
                    let flat = (cell.as_vec2() + Vec2::new(x, z)) * scatter.spacing;
                    let size = scatter.size * (2.0 + size * 2.0) / 3.0;
                    let ground = self.heights.at(flat);
                    let is_clear = || {
                        let mut decks =
                            self.roads.iter().filter(|road| road.is_a_bridge).flat_map(|road| &road.points);
                        self.road_at(flat, size / 2.0).is_none()
                            && decks.all(|point| point.xz().distance(flat) > size + SHOULDER * 2.0)
                            && self
                                .nodes
                                .iter()
                                .all(|(at, radius)| flat.distance(at.xz()) > radius + size / 2.0)
                    };
                    if bounds.require_inside(ground.0).is_ok()
                        && biome.holds(biome_name, ground)
                        && is_clear()
                    {
                        let pose = Affine3A::from_scale_rotation_translation(
                            Vec3::splat(size),
                            Quat::from_rotation_y(turn * 6.0),
                            ground.0,
                        );
                        scatter.grow(site, pose);
                    }
                }
            }
        }
    }
}

impl Scatter {
    fn grow(&self, site: &mut Site, pose: Affine3A) {
        let pieces = match self.shape {
            Growth::Tree => vec![
                (solids::cylinder(4), 0.1, vec3(0.1, 0.5, 0.1), 0.0, BARK),
                (solids::cone(5), 0.64, vec3(0.5, 0.72, 0.5), 0.0, self.colour),
            ],
            Growth::Bush => vec![(solids::cone(5), 0.4, vec3(1.8, 1.2, 1.8), 0.0, self.colour)],
            Growth::Rock => vec![(solids::cylinder(5), 0.2, vec3(1.5, 1.3, 1.1), 0.35, self.colour)],
        };
        for (shape, height, size, tilt, colour) in pieces {
            let own = Affine3A::from_scale_rotation_translation(
                size,
                Quat::from_rotation_x(tilt),
                Vec3::Y * height,
            );
            let solid = solids::placed(shape, pose * own);
            site.show(&solid, Paint::plain(colour));
            site.solids.extend((self.shape != Growth::Bush).then_some(solid));
        }
    }
}
