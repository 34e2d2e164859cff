//! A model as it is read: named objects at full precision, before each is given its role.

use super::names::{Convention, convention, fixture, is_collider_of};
use super::{EXPORT_AGAIN, Empty, MAX_TRIANGLES, Material, Model, Part, Refusal, Role, refuse, sky};
use crate::Triangle;
use glam::{DVec3, Vec2, Vec3};
use std::collections::BTreeMap;

const MOST_NOTES: usize = 50;
const MOST_NAMES_IN_A_NOTE: usize = 5;

#[derive(Default)]
pub(super) struct Draft {
    pub objects: Vec<Object>,
    pub materials: Vec<Material>,
    /// Each with its exact place.
    pub empties: Vec<(Empty, DVec3)>,
    triangles: usize,
    /// Each with the things that it is about.
    notes: Vec<(String, Vec<String>)>,
}

pub(super) struct Object {
    pub name: String,
    pub convention: Convention,
    pub faces: Vec<Face>,
    pub extent: Extent,
}

pub(super) struct Face {
    pub material: Option<usize>,
    pub corners: [Corner; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: DVec3,
    pub uv: Vec2,
    pub colour: Vec3,
}

/// A box along the axes, at full precision.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub min: DVec3,
    pub max: DVec3,
}

impl Extent {
    pub const NOTHING: Self = Self { min: DVec3::MAX, max: DVec3::MIN };

    pub fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn width(self) -> f64 {
        (self.max - self.min).max_element()
    }
}

impl Face {
    pub fn extent(&self) -> Extent {
        let [a, b, c] = self.corners.map(|corner| corner.at);
        Extent { min: a.min(b).min(c), max: a.max(b).max(c) }
    }
}

impl Object {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), convention: convention(name), faces: Vec::new(), extent: Extent::NOTHING }
    }

    pub fn add(&mut self, material: Option<usize>, corners: [Corner; 3]) {
        let face = Face { material, corners };
        self.extent = self.extent.joined(face.extent());
        self.faces.push(face);
    }
}

impl Draft {
    pub fn make_room(&mut self, triangles: usize) -> Result<(), Refusal> {
        self.triangles = self.triangles.saturating_add(triangles);
        if self.triangles > MAX_TRIANGLES {
            let cause =
                format!("it has at least {} triangles, and the limit is {MAX_TRIANGLES}", self.triangles);
            return refuse(cause, "export its collision mesh, or decimate it");
        }
        Ok(())
    }

    pub fn note(&mut self, text: &str) {
        if self.notes.len() < MOST_NOTES && self.notes.iter().all(|(known, _)| known != text) {
            self.notes.push((text.into(), Vec::new()));
        }
    }

    /// Adds a thing to the note that lists its like.
    pub fn note_of(&mut self, text: &str, name: &str) {
        self.note(text);
        if let Some((_, names)) = self.notes.iter_mut().find(|(known, _)| known == text) {
            names.push(name.into());
        }
    }

    pub fn finish(mut self) -> Result<Model, Refusal> {
        self.require_finite()?;
        self.drop_what_is_no_geometry();
        let left_out = Vec::from_iter(self.notes.iter().map(|(text, names)| note_text(text, names)));
        if self.objects.is_empty() {
            let notes = String::from_iter(left_out.iter().map(|note| format!("; {note}")));
            return refuse(format!("it has no triangles{notes}"), "export its meshes, with faces");
        }
        let extent = self.objects.iter().fold(Extent::NOTHING, |all, object| all.joined(object.extent));
        let middle = extent.centre().round();
        let near = |at: DVec3| (at - middle).as_vec3();
        let mut parts = BTreeMap::new();
        for (number, (role, object)) in self.roles().into_iter().zip(self.objects).enumerate() {
            let fixture = fixture(&object.name).map(|fixture| (number, fixture));
            for Face { material, corners } in object.faces {
                let part = parts
                    .entry((fixture.map(|_| number), material.unwrap_or(usize::MAX), role))
                    .or_insert_with(|| Part {
                        role,
                        fixture,
                        material: material.map(|index| self.materials[index].clone()).unwrap_or_default(),
                        ..Part::default()
                    });
                part.triangles.push(Triangle(corners.map(|corner| near(corner.at))));
                part.uvs.push(corners.map(|corner| corner.uv));
                part.colours.push(corners.map(|corner| corner.colour.to_array()));
            }
        }
        let empties = self.empties.into_iter().map(|(empty, at)| Empty { at: near(at), ..empty });
        Ok(Model {
            parts: parts.into_values().collect(),
            empties: empties.collect(),
            middle,
            voxels: None,
            left_out,
        })
    }

    fn require_finite(&self) -> Result<(), Refusal> {
        let corners = self.objects.iter().flat_map(|object| &object.faces).flat_map(|face| &face.corners);
        let mut places = corners.map(|corner| corner.at).chain(self.empties.iter().map(|(_, at)| *at));
        if !places.all(|at| at.as_vec3().is_finite()) {
            return refuse("a position in it is not a finite number", EXPORT_AGAIN);
        }
        Ok(())
    }

    fn drop_what_is_no_geometry(&mut self) {
        self.objects.retain(|object| !object.faces.is_empty());
        let ignored = self.objects.extract_if(.., |object| object.convention == Convention::Ignored);
        for object in Vec::from_iter(ignored) {
            self.note_of("what is named as no geometry is left out", &object.name);
        }
        for index in sky::find(&self.objects).into_iter().rev() {
            let sky = self.objects.remove(index);
            self.note_of("a sky is left out, unless its name ends in `-col`", &sky.name);
        }
    }

    /// One for each object.
    fn roles(&self) -> Vec<Role> {
        let mut colliders = BTreeMap::<&str, Vec<Extent>>::new();
        for object in &self.objects {
            for owner in is_collider_of(&object.name) {
                colliders.entry(owner).or_default().push(object.extent);
            }
        }
        let has_a_collider = |object: &Object| {
            // Copies share a name, and some may have no collider.
            let alike = colliders.get(super::names::without_copy_number(&object.name));
            alike.is_some_and(|extents| extents.iter().any(|extent| extent.touches(object.extent)))
        };
        let role = |object: &Object| match object.convention {
            Convention::Collider => Role::Collider,
            Convention::None if has_a_collider(object) => Role::Visual,
            _ => Role::Whole,
        };
        self.objects.iter().map(role).collect()
    }
}

fn note_text(text: &str, names: &[String]) -> String {
    let shown = Vec::from_iter(names.iter().take(MOST_NAMES_IN_A_NOTE).map(|name| format!("`{name:.60}`")));
    match names.len() - shown.len() {
        _ if names.is_empty() => text.into(),
        0 => format!("{text}: {}", shown.join(", ")),
        more => format!("{text}: {} and {more} more", shown.join(", ")),
    }
}
