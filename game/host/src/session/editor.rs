//! Placing and changing the things in a level. Each change is an ordinary edit, so it can be undone.

use super::{Begun, Job, Session};
use glam::Vec3;
use rookery_content::files::paths::{name_from, real_path};
use rookery_content::files::yaml::parse_value;
use rookery_content::level::{Road, RoadShape, wall_near};
use rookery_content::text::{choices, is_name};
use rookery_content::things::{Thing, vector_of};
use rookery_content::{Level, Problem, Problems, Stack, overlay};
use rookery_link::Answer;
use rookery_link::command::{Change, EditorCommand, point_text};
use rookery_sim::math::Heading;
use serde_json::{Value, json};
use std::path::Path;

/// With no place given, a new thing appears this far ahead of the ship.
const AHEAD: f32 = 16.0;
/// A door, a window or a ladder goes to a wall that is this close.
const WALL_REACH: f32 = 3.0;

/// To the millimetre, so that a file never says 0.30000001.
fn rounded(value: f32) -> Value {
    json!((f64::from(value) * 1000.0).round() / 1000.0)
}

fn written(vector: Vec3) -> Value {
    vector.to_array().map(rounded).into_iter().collect()
}

fn ground_under(level: &Level, point: Vec3) -> Vec3 {
    level
        .shape
        .ray(point + Vec3::Y, Vec3::NEG_Y, f32::MAX)
        .map_or(point, |drop| point + Vec3::Y * (1.0 - drop))
}

/// To the decimetre, since a room's floor stands a little proud.
fn floor_under(level: &Level, point: Vec3) -> Vec3 {
    let floor = level.shape.floor_below(point + Vec3::Y * 0.1, f32::MAX).unwrap_or(point.y);
    point.with_y((floor * 10.0).round() / 10.0)
}

/// Against the closest wall, and as high as the floor above or behind that.
fn ladder_at(level: &Level, floor: Vec3) -> Value {
    let chest = floor + Vec3::Y;
    let ways = (0..24).map(|step| Heading { yaw: step as f32 * 15.0, pitch: 0.0 }.forward());
    let walls = ways.filter_map(|way| Some((way, level.shape.ray(chest, way, WALL_REACH)?)));
    let Some((way, distance)) = walls.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return json!({"at": written(floor)});
    };
    let foot = floor + way * distance;
    let sky = level.bounds.max.y;
    let ceiling =
        level.shape.ray(foot - way * 0.3 + Vec3::Y, Vec3::Y, f32::MAX).map(|gap| foot.y + gap + 2.0);
    let top = level.shape.floor_below((foot + way * 0.05).with_y(ceiling.unwrap_or(sky)), f32::MAX);
    let height = top.map_or(3.0, |top| ((top - foot.y) * 10.0).round() / 10.0).clamp(0.5, 200.0);
    json!({"at": written(foot), "yaw": rounded(Heading::of(way).yaw.round()), "height": rounded(height)})
}

impl Session {
    pub(super) fn in_the_editor(&mut self, command: EditorCommand, folder: &Path) -> Result<Begun, Problems> {
        let editor = &mut self.settings.editor;
        let text = match command {
            EditorCommand::Place { what, name, at } => {
                return Ok(self.place(&what, &name, at, folder)?.into());
            }
            EditorCommand::Pick(None) => {
                editor.picked = None;
                "nothing is picked".into()
            }
            EditorCommand::Pick(Some(name)) => self.pick(&name)?,
            EditorCommand::PickNext(step) => {
                let things = self.stack.things();
                let index = things.iter().position(|it| Some(&it.path) == editor.picked.as_ref());
                let next = index.map_or(0, |index| (index as isize + step).rem_euclid(things.len() as isize));
                self.pick(things.get(next as usize).map_or("", |it| &it.path))?
            }
            EditorCommand::Change(change, by) => return Ok(self.change(change, by)?.into()),
            EditorCommand::Copy => return Ok(self.copy()?.into()),
            EditorCommand::Delete => return Ok(self.delete()?.into()),
            EditorCommand::Mode(is_on) => {
                editor.is_on = is_on;
                self.settings.camera =
                    if is_on { rookery_link::Camera::Free } else { rookery_link::Camera::Chase };
                format!("editing in the window is {}", if is_on { "on" } else { "off" })
            }
            EditorCommand::Snap(metres, degrees) => {
                editor.snap = (metres, degrees.unwrap_or(editor.snap.1));
                format!("snapping to {metres} m and {}°", editor.snap.1)
            }
            EditorCommand::Things => {
                let things = self.stack.things();
                let rows = things.iter().map(|it| format!("{:9} {}  {:.1}", it.sort, it.path, it.at));
                let value =
                    things.iter().map(|it| json!({"path": it.path, "sort": it.sort, "at": written(it.at)}));
                return Ok(Answer { text: Vec::from_iter(rows).join("\n"), value: value.collect() }.into());
            }
            EditorCommand::Look(point) => {
                editor.focus = point;
                self.settings.camera = point.map_or(self.settings.camera, |_| rookery_link::Camera::Free);
                point.map_or("looking at nothing in particular".into(), |at| {
                    format!("looking at {}", point_text(at))
                })
            }
            EditorCommand::Lint => return Ok(self.lint().into()),
            EditorCommand::Map(request) => return Ok(self.show_map(request)?.into()),
            EditorCommand::SaveMap(name) => self.save_map(&name, folder)?,
            EditorCommand::Texture(name) => {
                name.iter().try_for_each(|name| self.stack.tuning().require_texture(name))?;
                editor.texture = name;
                editor
                    .texture
                    .as_ref()
                    .map_or("no texture is on show".into(), |name| format!("the window shows {name}"))
            }
            EditorCommand::SaveTexture(name) => self.save_texture(&name, folder)?,
            EditorCommand::SaveLevel(name) => return Ok(self.save_level(name, folder).into()),
        };
        Ok(self.answer(text).into())
    }

    pub(super) fn picked(&self) -> Result<Thing, Problem> {
        let path = self.settings.editor.picked.as_ref();
        let thing = path.and_then(|path| self.stack.things().into_iter().find(|it| it.path == *path));
        thing.ok_or_else(|| {
            Problem::new("nothing is picked", "`things` lists them, and `pick NAME` picks one")
        })
    }

    /// By its path, or by any end of that.
    fn pick(&mut self, name: &str) -> Result<String, Problem> {
        let things = self.stack.things();
        let meant = Vec::from_iter(
            things.iter().filter(|it| it.path == name || it.path.ends_with(&format!(".{name}"))),
        );
        let [thing] = meant[..] else {
            return Err(match meant.len() {
                0 => Problem::new(
                    format!("there is no thing `{name}`"),
                    choices(name, things.iter().map(Thing::name)),
                ),
                _ => Problem::new(
                    format!("several things are called `{name}`"),
                    choices("", meant.iter().map(|it| &*it.path)),
                ),
            });
        };
        self.settings.editor.picked = Some(thing.path.clone());
        Ok(format!("picked {} at {}", thing.path, point_text(thing.at)))
    }

    /// `change` brings in the thing at `path`, which is then picked.
    fn add(
        &self,
        verb: &'static str,
        path: String,
        change: impl FnOnce(&Stack, &str) -> Result<Stack, Problems> + Send + 'static,
    ) -> Job {
        self.restack(
            move |old| Ok((change(old, &path)?, path)),
            move |session, stack, path| {
                let at = stack.written(&path).and_then(|entry| vector_of(&entry["at"])).unwrap_or_default();
                let label = session.edit(format!("{verb} {path} at {}", point_text(at)), stack);
                session.settings.editor.picked = Some(path);
                Ok(label)
            },
        )
    }

    fn place(&self, what: &str, name: &str, at: Option<Vec3>, folder: &Path) -> Result<Job, Problems> {
        let settings = &self.settings;
        let level = self.stack.level().clone();
        let frame = self.frame(1);
        let ahead = frame
            .player()
            .map_or(level.starts[0].at, |ship| level.shape.bounds.clamp(ship.position + ship.facing * AHEAD));
        let at = settings.editor.snapped(at.or(settings.spawn_point).unwrap_or(ahead));
        level.bounds.require_inside(at)?;
        let mut edits = Vec::new();
        let route = format!("level.routes.{name}");
        let points = format!("{route}.points");
        let standing = |lift: f32| written(ground_under(&level, at) + Vec3::Y * lift);
        let (table, stem, mut entry) = match what {
            "block" => ("level.geometry", what, json!({"size": [4, 4, 4]})),
            "cylinder" | "ramp" => ("level.geometry", what, json!({"shape": what, "size": [4, 4, 4]})),
            "room" => ("level.rooms", what, json!({"at": written(floor_under(&level, at))})),
            "stairs" => ("level.stairs", what, json!({"at": written(floor_under(&level, at))})),
            "door" | "doorway" | "window" => {
                let floor = floor_under(&level, at);
                let in_a_wall = wall_near(&level.plan, floor, WALL_REACH).map(|(place, _)| place);
                let no_wall = || {
                    Problem::new(
                        format!("no room's wall is within {WALL_REACH} m of there"),
                        "`place room` first, or give `at X,Y,Z` by a wall",
                    )
                };
                match what {
                    "door" => ("level.doors", what, json!({"at": written(in_a_wall.unwrap_or(floor))})),
                    "doorway" => (
                        "level.doors",
                        what,
                        json!({"at": written(in_a_wall.ok_or_else(no_wall)?), "leaf": false}),
                    ),
                    _ => ("level.windows", what, json!({"at": written(in_a_wall.ok_or_else(no_wall)?)})),
                }
            }
            "ladder" => ("level.ladders", what, ladder_at(&level, floor_under(&level, at))),
            "start" => ("level.starts", what, json!({})),
            "zone" => ("level.spawn_zones", what, json!({})),
            "cost" => ("level.areas", what, json!({"size": [12, 12, 12]})),
            "nofly" => ("level.areas", what, json!({"size": [12, 12, 12], "closed": true, "to": "flyers"})),
            "trigger" => ("encounter.triggers", what, json!({"size": [12, 12, 12], "alarm": 2})),
            "light" => ("lighting.lights", what, json!({})),
            "node" => ("level.map.nodes", what, json!({})),
            "straight" | "bend" | "tee" | "crossing" | "dead_end" => return Ok(self.place_road(what, at)),
            "tower" => (
                "level.geometry",
                what,
                json!({"at": standing(15.0), "size": [8, 30, 10], "topples": {"event": {"trigger": [20, 2, 14], "warning": 0.9, "press": "slide", "burst": 15, "burst_time": 1, "stumble": 0.7}}}),
            ),
            "wall_trap" => (
                "level.geometry",
                what,
                json!({"at": standing(0.6), "size": [8, 1.2, 1], "colour": "#ff7a3c", "shoots": {"event": {"faster_than": 5}}}),
            ),
            "enemy" => ("encounter.posts", name, json!({"kind": name})),
            "prefab" => ("level.placed", name, json!({"prefab": name})),
            "mesh" => ("level.meshes", what, json!({"file": self.asset_name(name, folder)})),
            "waypoint" if level.plan.routes.contains_key(name) => (&*points, "point", json!({})),
            "waypoint" => {
                edits.push(("level.routes".into(), json!({name: {"points": {}}})));
                (&*points, "point", json!({}))
            }
            _ if let Some((table, entry)) = self.stack.vocabulary().placeable(what) => {
                let mut entry = parse_value(entry)?;
                entry["at"] = standing(0.0);
                (table, what, entry)
            }
            _ if level.terrain.is_some() => ("level.terrain.layers", what, json!({"type": what})),
            _ => {
                return Err(Problem::new(
                    "this level has no terrain",
                    "`set level.terrain {cell: 4}` gives it flat ground",
                )
                .into());
            }
        };
        if entry["at"].is_null() {
            entry["at"] = written(at);
        }
        let path = self.free_path(table, stem);
        edits.push((path.clone(), entry));
        if let Some(last) = self.picked().ok().filter(|it| it.sort == "node" && what == "node") {
            let link = json!({"from": last.name(), "to": path.rsplit('.').next()});
            edits.push((self.free_path("level.map.links", "road"), link));
        }
        Ok(self.add("placed", path, |old, _| old.with_edits(edits)))
    }

    /// A dead end in its place gives way to it, and it turns to join the closest loose end.
    fn place_road(&self, shape: &str, at: Vec3) -> Job {
        let level = self.stack.level();
        let is_there = |road: &Road| {
            road.shape == RoadShape::DeadEnd && (road.at - at).with_y(0.0).length() < level.road_tile / 2.0
        };
        let dead_end = level.roads.iter().find(|(_, road)| is_there(road));
        let clearing = Vec::from_iter(dead_end.map(|(name, _)| (format!("level.roads.{name}"), Value::Null)));
        let shape =
            RoadShape::ALL.iter().copied().find(|it| it.word() == shape).unwrap_or(RoadShape::Straight);
        let road = Road { shape, at: ground_under(level, at), yaw: 0.0, length: 1 };
        self.add("placed", self.free_path("level.roads", shape.word()), move |old, path| {
            let stack = old.with_edits(clearing)?;
            let road = road.joined_to(&stack.level().network);
            stack.with_edit(path, json!({"shape": shape, "at": written(road.at), "yaw": rounded(road.yaw)}))
        })
    }

    /// The first of `stem_1`, `stem_2` and so on that the table lacks, both now and later in the fight.
    fn free_path(&self, table: &str, stem: &str) -> String {
        let stem = stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_');
        let stem = if is_name(&format!("{stem}_9999")) { stem } else { "thing" };
        let latest = self.latest_stack();
        let mut paths = (1..).map(|number| format!("{table}.{stem}_{number}"));
        paths
            .find(|path| self.stack.written(path).is_none() && latest.written(path).is_none())
            .unwrap_or_default()
    }

    /// From the level's folder, so that the two can move together.
    fn asset_name(&self, name: &str, folder: &Path) -> String {
        let path = real_path(&folder.join(name));
        match &self.stack.bundle().assets.folder {
            Some(own) => name_from(own, &path),
            None => path.display().to_string(),
        }
    }

    fn change(&self, change: Change, by: Vec3) -> Result<Job, Problems> {
        let thing = self.picked()?;
        let editor = &self.settings.editor;
        let entry = self.stack.get(&thing.path)?;
        let number = |key: &'static str| Some((key, entry[key].as_f64()? as f32));
        let lacks = |what: &str| {
            Problem::new(
                format!("a {} has no {what}", thing.sort),
                format!("`get {}` shows what it has", thing.path),
            )
        };
        let wrapped = |degrees: f32| {
            let snapped =
                if editor.snap.1 > 0.0 { (degrees / editor.snap.1).round() * editor.snap.1 } else { degrees };
            rookery_sim::math::wrap(snapped)
        };
        let only_where_asked = |old: Vec3, new: Vec3| Vec3::select(by.cmpeq(Vec3::ZERO), old, new);
        if matches!(change, Change::Size | Change::Grow) && number("height").is_some() {
            let measures =
                [("radius", by.x / 2.0), ("width", by.x), ("height", by.y), ("length", by.z)].into_iter();
            let sized = measures.filter_map(|(key, by)| {
                Some((key, rounded(by + number(key)?.1 * f32::from(change == Change::Grow))))
            });
            return Ok(self.set(thing.path.clone(), sized.collect()));
        }
        let (key, value) = match (change, vector_of(&entry["turn"]), vector_of(&entry["size"])) {
            (Change::At, ..) => ("at", written(editor.snapped(by))),
            (Change::Move, ..) => ("at", written(only_where_asked(thing.at, editor.snapped(thing.at + by)))),
            (Change::Turn, Some(turn), _) => {
                ("turn", written(only_where_asked(turn, (turn + by).map(wrapped))))
            }
            (Change::Turn, None, _) => number("yaw")
                .or((thing.sort == "enemy").then_some(("yaw", 0.0)))
                .map(|(key, yaw)| (key, rounded(wrapped(yaw + by.y))))
                .ok_or_else(|| lacks("turn"))?,
            (Change::Size, _, Some(_)) => ("size", written(by)),
            (Change::Grow, _, Some(size)) => ("size", written(size + by)),
            (Change::Size | Change::Grow, _, None) => {
                let (key, old) = number("radius").or(number("scale")).ok_or_else(|| lacks("size"))?;
                let by = by.to_array()[by.abs().max_position()];
                let width = thing.aabb.size().max_element();
                let unit = if key == "scale" { old / width.max(0.01) } else { 1.0 };
                (key, json!(format!("{:.3e}", by * unit + if change == Change::Grow { old } else { 0.0 })))
            }
        };
        let is_snapped_away = matches!(change, Change::Move | Change::Turn)
            && vector_of(&value).is_some_and(|new| Some(new) == vector_of(&entry[key]));
        if is_snapped_away && by != Vec3::ZERO {
            return Err(
                Problem::new("that is too little to get past the snap", "`snap 0 0` turns it off").into()
            );
        }
        Ok(self.set(format!("{}.{key}", thing.path), value))
    }

    fn copy(&self) -> Result<Job, Problems> {
        let thing = self.picked()?;
        let bounds = self.stack.level().shape.bounds;
        let mut entry = self.stack.get(&thing.path)?.clone();
        let step = Vec3::X * thing.aabb.size().x;
        let beside = [thing.at + step, thing.at - step].into_iter().find(|at| bounds.contains(*at));
        entry["at"] = written(beside.unwrap_or(thing.at));
        let path = self.free_path(thing.path.rsplit_once('.').unwrap_or_default().0, thing.name());
        // Next to the original, since order is a route's way and a terrain's stack.
        let table = thing.path.rsplit_once('.').and_then(|(table, _)| self.stack.written(table)?.as_object());
        let place = table
            .and_then(|table| table.keys().position(|key| key == thing.name()))
            .map_or(usize::MAX, |it| it + 1);
        let change = overlay::Change { path: path.clone(), from: Value::Null, to: entry, place };
        Ok(self.add("copied to", path, |old, _| old.with_changes(&[change])))
    }

    /// A node takes its links with it, and a route's last point takes the route.
    fn delete(&self) -> Result<Job, Problems> {
        let thing = self.picked()?;
        let mut edits = Vec::new();
        for (name, link) in self.stack.level().map.links.iter().filter(|_| thing.sort == "node") {
            if link.from == thing.name() || link.to == thing.name() {
                edits.push((format!("level.map.links.{name}"), Value::Null));
            }
        }
        let route = thing.path.rsplit_once(".points.").map(|(route, _)| route);
        let emptied = route.filter(|route| {
            self.stack.written(route).and_then(|it| it["points"].as_object()).is_some_and(|it| it.len() == 1)
        });
        edits.push((emptied.unwrap_or(&thing.path).into(), Value::Null));
        Ok(self.making(edits, format!("deleted {}", thing.path)))
    }
}
