//! A playtest's page: a plan of the search, and one of each finding.

use super::flaw::Flaw;
use super::report::Playtested;
use crate::report::{Report, html};
use glam::{Vec2, Vec3, Vec3Swizzles};
use maud::{Markup, html};
use rookery_sim::World;
use rookery_space::Aabb;
use std::fmt::Write;

/// A finding's plan shows this share of the level's width, and at least this many metres.
const CLOSE_UP: (f32, f32) = (0.3, 30.0);
/// So that a plan is cut through no floor that a body rests on.
const CUT_ABOVE: f32 = 0.13;

/// A part of the level from above, with its walls cut at one height.
struct Plan {
    corner: Vec2,
    size: Vec2,
    height: f32,
}

impl Plan {
    fn walls(&self, world: &World) -> String {
        let at_height = |flat: Vec2| Vec3::new(flat.x, self.height + CUT_ABOVE, flat.y);
        let cut = Aabb { min: at_height(self.corner), max: at_height(self.corner + self.size) };
        let mut path = String::new();
        for triangle in world.geometry.triangles_in(&cut) {
            let [a, b, c] = triangle.0;
            let crossing = [(a, b), (b, c), (c, a)]
                .into_iter()
                .filter(|(from, to)| (from.y < cut.min.y) != (to.y < cut.min.y));
            let ends = crossing.map(|(from, to)| from.lerp(to, (cut.min.y - from.y) / (to.y - from.y)));
            for (pen, end) in ['M', 'L'].into_iter().zip(ends) {
                write!(path, "{pen}{:.1} {:.1}", end.x, end.z).ok();
            }
        }
        path
    }

    /// `flaws` come with their numbers.
    fn draw(&self, world: &World, route: &[Vec3], flaws: &[(usize, &Flaw)]) -> Markup {
        let unit = self.size.max_element() / 100.0;
        let route = String::from_iter(route.iter().map(|at| format!("{:.1},{:.1} ", at.x, at.z)));
        html! {
            svg.plan viewBox=(format!("{} {} {} {}", self.corner.x, self.corner.y, self.size.x, self.size.y)) {
                use href="#coverage" {}
                path d=(self.walls(world)) {}
                polyline points=(route) {}
                @for (number, flaw) in flaws {
                    circle.accepted[flaw.reason.is_some()] cx=(flaw.position.x) cy=(flaw.position.z) r=(unit * 3.0) {}
                    text x=(flaw.position.x) y=(flaw.position.z) font-size=(unit * 4.0) { (number) }
                }
            }
        }
    }
}

/// Names in backticks become code.
fn sentence(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub fn page(report: &Report, Playtested { flaws, coverage, .. }: &Playtested, world: &World) -> String {
    let size = coverage.size.as_vec2() * coverage.cell;
    let margin = size.max_element() * 0.04;
    let whole =
        Plan { corner: coverage.origin.xz() - margin, size: size + margin * 2.0, height: coverage.origin.y };
    let close_up = |at: Vec3| {
        let size = Vec2::splat((size.max_element() * CLOSE_UP.0).max(CLOSE_UP.1));
        Plan { corner: at.xz() - size / 2.0, size, height: at.y }
    };
    let numbered = Vec::from_iter((1..).zip(flaws));
    let body = html! {
        svg.unseen { defs {
            image #coverage x=(coverage.origin.x) y=(coverage.origin.z) width=(size.x) height=(size.y) href=(html::data_of(coverage)) {}
        } }
        p.faint { (report.method) }
        figure.whole {
            (whole.draw(world, &[], &numbered))
            figcaption { "From above, with -Z at the top. The search reached what is purple. White lines are walls at the start's height." }
        }
        @for (number, flaw) in numbered {
            @let plan = close_up(flaw.position);
            section.flaw {
                (plan.draw(world, &flaw.route, &[(number, flaw)]))
                div {
                    h2 { (number) ". " (flaw.title()) }
                    p { (sentence(&flaw.says)) }
                    @if let Some(reason) = &flaw.reason { p { b { "Accepted: " } (reason) } }
                    p.faint {
                        "The plan is " (format!("{:.0}", plan.size.x)) " m across, and cut at this height. The blue line is the player's way in "
                        code { (flaw.recording.file_name().unwrap_or_default().display()) }
                        ". Look at " (format!("{:.1}", rookery_sim::seconds(flaw.tick))) " s."
                    }
                }
            }
        }
    };
    html::framed(&report.title, body)
}
