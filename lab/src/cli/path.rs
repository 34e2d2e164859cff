//! `rookery path`: flight paths, from the search that enemies use.

use glam::Vec3;
use rand::{Rng, SeedableRng};
use rookery_content::{Bundle, Problem, Source};
use rookery_host::LevelArgs;
use rookery_space::{Geometry, PathRequest, Searcher, Traveller};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

const MOST_PATHS: u32 = 100_000;
/// For each random place that is wanted.
const TRIES: usize = 1000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("ends").required(true).args(["from", "scen", "random"]))]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "to")]
    from: Option<Vec3>,
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<Vec3>,
    /// A .3dscen file of starts and goals, in voxels
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// Only the file's first N
    #[arg(long, value_name = "N", requires = "scen")]
    limit: Option<usize>,
    /// This many paths, between random places that have room
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_PATHS)))]
    random: Option<u32>,
    /// The flyer's radius in metres
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = radius)]
    radius: f32,
    /// The seed for --random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    rookery_link::command::point(text).ok_or("write three numbers, as 1,20,-3")
}

fn radius(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|radius| (0.0..=10.0).contains(radius)).ok_or("give metres from 0 to 10")
}

/// Each start and goal, with the grid's optimum where that is known.
type Trip = (Vec3, Vec3, Option<f32>);

fn scenarios(file: &Path, scale: f32) -> Result<Vec<Trip>, Problem> {
    let source = Source::read(&file.display().to_string(), file)?;
    let lines = (1..).zip(source.text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(2);
    let trip = |(number, line): (usize, &str)| {
        let numbers = line.split_whitespace().map(|word| word.parse().ok().filter(|it: &f32| it.is_finite()));
        let numbers =
            numbers.collect::<Option<Vec<f32>>>().filter(|numbers| numbers.len() >= 6).ok_or_else(|| {
                Problem::new("this is not a scenario", "write `sx sy sz gx gy gz optimal ratio`")
                    .in_file(&source.name)
                    .on_line(Some(number))
            })?;
        let [from, to] = [0, 3].map(|first| (Vec3::from_slice(&numbers[first..]) + 0.5) * scale);
        Ok((from, to, numbers.get(6).map(|optimal| optimal * scale)))
    };
    lines.map(trip).collect()
}

fn random_trips(geometry: &Geometry, args: &Args, count: u32) -> Result<Vec<Trip>, Problem> {
    let mut chance = rand_pcg::Pcg32::seed_from_u64(args.seed);
    let bounds = geometry.bounds;
    let mut place = || {
        let mut places =
            (0..TRIES).map(|_| bounds.min + bounds.size() * Vec3::from(chance.random::<[f32; 3]>()));
        let no_room =
            || Problem::new("the level has next to no room for a flyer of that size", "lower --radius");
        places.find(|at| geometry.has_room(*at, args.radius.max(0.1))).ok_or_else(no_room)
    };
    (0..count).map(|_| Ok((place()?, place()?, None))).collect()
}

pub fn find(args: &Args) -> anyhow::Result<()> {
    let progress = rookery_host::progress::show();
    let began = Instant::now();
    let level = rookery_modes::load(Bundle::of(args.level.source()?))?.level().clone();
    let space = level.space();
    let build_us = began.elapsed().as_micros() as u64;
    drop(progress);
    let mut trips = Vec::from_iter(args.from.zip(args.to).map(|(from, to)| (from, to, None)));
    if let Some(file) = &args.scen {
        trips = scenarios(file, args.level.mesh.scale.unwrap_or(1.0))?;
        trips.truncate(args.limit.unwrap_or(usize::MAX));
    } else if let Some(count) = args.random {
        trips = random_trips(&level.shape, args, count)?;
    }
    let mut searcher = Searcher::default();
    let traveller = Traveller::flyer(args.radius);
    let paths = Vec::from_iter(trips.into_iter().map(|(from, to, optimal)| {
        let began = Instant::now();
        let outcome = searcher.find(space, &PathRequest { from, to, traveller, limit: u32::MAX }, |_| {});
        let micros = began.elapsed().as_nanos() as f64 / 1000.0;
        let status = outcome.failure.map_or("found".into(), |failure| failure.to_string());
        let points = outcome.path.points;
        let length = points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]));
        json!({"status": status, "points": points, "length": length, "micros": micros, "cells": outcome.cost, "optimal": optimal})
    }));
    if args.json {
        return Ok(super::print_json(&json!({"build_us": build_us, "paths": paths}))?);
    }
    let mut lines = vec![format!("built in {:.2} s", build_us as f64 / 1e6)];
    let found = Vec::from_iter(paths.iter().filter(|path| path["status"] == "found"));
    let all = |key: &str| Vec::from_iter(found.iter().filter_map(|path| path[key].as_f64()));
    let mean = |key: &str| all(key).iter().sum::<f64>() / found.len().max(1) as f64;
    if let [path] = &paths[..] {
        lines.push(match path["status"].as_str().unwrap_or_default() {
            "found" => format!("found: {:.1} m in {:.0} µs", mean("length"), mean("micros")),
            why => format!("{why}; the level runs from {} to {}", level.bounds.min, level.bounds.max),
        });
        lines.extend(
            path["points"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(rookery_content::things::vector_of)
                .map(|at| format!("{at:.2}")),
        );
    } else {
        let worst = all("micros").into_iter().fold(0.0, f64::max);
        lines.push(format!(
            "{} of {} found; mean {:.1} m in {:.0} µs, and the slowest {worst:.0} µs",
            found.len(),
            paths.len(),
            mean("length"),
            mean("micros")
        ));
        lines.extend(
            (mean("optimal") > 0.0)
                .then(|| format!("{:.3} of the grid's optimum", mean("length") / mean("optimal"))),
        );
    }
    Ok(super::print(&lines.join("\n"))?)
}
