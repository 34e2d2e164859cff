//! How a match is measured.

use super::Match;
use super::tuning::Pitch;
use rookery_content::text::spaced;
use rookery_sim::metrics::{Reading, Side};
use rookery_sim::seconds;
use rookery_sim::world::{MetricTable, Registry};

pub fn declare(registry: &mut Registry) {
    registry.metrics(of_a_team(0, Side::Player));
    registry.metrics(of_a_team(1, Side::Opposition));
    let of_the_ball = MetricTable::<Match>::of_the_mode().level(
        "ball.longest_unclaimed_s",
        Side::Opposition,
        "The longest that nobody had it in open play",
        |game, _| seconds(game.unclaimed.1),
    );
    registry.metrics(of_the_ball);
}

fn of_a_team(side: usize, favours: Side) -> MetricTable<Match> {
    let name = |stem: &str| format!("{stem}.{}", Pitch::SIDES[side]);
    let label = |noun: &str| format!("{} {noun}", spaced(Pitch::SIDES[side]));
    let possession = move |game: &Match| Reading::Mean {
        sum: game.tallies[side].possession as f64,
        count: (game.tallies[0].possession + game.tallies[1].possession) as f64,
    };
    MetricTable::<Match>::of_the_mode()
        .total(&name("goals"), favours, "Goals scored", move |game, _| game.tallies[side].goals)
        .shown_as(&label("goals"))
        .total(&name("shots"), favours, "Shots at the goal", move |game, _| game.tallies[side].shots)
        .shown_as(&label("shots"))
        .total(&name("passes"), favours, "Passes played", move |game, _| game.tallies[side].passes)
        .total(&name("passes_completed"), favours, "Those that reached any teammate", move |game, _| {
            game.tallies[side].passes_completed
        })
        .shown_as(&label("passes"))
        .total(&name("tackles"), favours, "Tackles that won the ball", move |game, _| {
            game.tallies[side].tackles
        })
        .total(&name("interceptions"), favours, "The other side's passes that it took", move |game, _| {
            game.tallies[side].interceptions
        })
        .amount(
            &name("possession"),
            favours,
            "Its share of the time for which a side had the ball",
            move |game, _| possession(game),
        )
}
