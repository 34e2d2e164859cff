//! Small fights that pin behaviour down. Each is a level, some edits and a few seconds.

mod buildings;
mod combat;
mod cover;
mod crowds;
mod determinism;
mod director;
mod flight;
mod ground;
mod guns;
mod loose;
mod metrics;
mod navigation;
mod parts;
mod patterns;
mod perception;
mod queries;
mod roles;
mod runner;
mod signals;
mod solid;
mod squads;
mod stealth;
mod trips;
mod truck;
mod vocabulary;
