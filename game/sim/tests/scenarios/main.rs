//! Small fights that pin behaviour down. Each is a level, some edits and a few seconds.

mod combat;
mod determinism;
mod director;
mod flight;
mod ground;
mod guns;
mod metrics;
mod navigation;
mod parts;
mod patterns;
mod perception;
mod queries;
mod roles;
mod runner;
mod solid;
mod truck;
