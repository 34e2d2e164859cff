//! A guest through 100 ms of delay each way, 20 ms of jitter and 5% loss.

use super::row::row;
use rand::{Rng, SeedableRng};
use rookery_content::tuning::PlayerSide;
use rookery_host::net::Ticket;
use rookery_sim::{Input, Outcome, TICK_RATE};
use rookery_tests::Party;

const SEEDS: std::ops::RangeInclusive<u64> = 1..=5;
const SECONDS: u32 = 60;

/// Every guest changes its thrust and its turn twice a second, and now and then dashes or dodges.
/// Gives, for each second, the most bytes that one of them was sent and the most that one sent.
fn fly(party: &mut Party, seed: u64, fires: bool) -> Vec<[usize; 2]> {
    let mut chance = rand_pcg::Pcg32::seed_from_u64(seed);
    for visitor in party.run(2.0).guests.iter_mut() {
        visitor.corrections.clear();
    }
    let mut turns = vec![0.0; party.guests.len()];
    let mut seconds = Vec::new();
    while seconds.len() < SECONDS as usize && party.session.world().outcome() == Outcome::Running {
        let before = Vec::from_iter(party.relay.players.iter().map(|player| player.bytes));
        for tick in 0..TICK_RATE {
            for (visitor, turn) in party.guests.iter_mut().zip(&mut turns) {
                let input = &mut visitor.input;
                if tick % (TICK_RATE / 2) == 0 {
                    let thrust = [0; 3].map(|_| chance.random_range(-1..=1) as f32).into();
                    let dash = chance.random_bool(0.2);
                    let dodge = chance.random_bool(0.1);
                    *input = Input { thrust, dash, dodge, fire: fires, ..*input };
                    *turn = chance.random_range(-2.0..2.0);
                }
                input.aim.yaw += *turn;
            }
            party.tick();
        }
        let players = || party.relay.players.iter().zip(&before);
        seconds.push(
            [0, 1].map(|way| players().map(|(now, then)| now.bytes[way] - then[way]).max().unwrap_or(0)),
        );
    }
    seconds
}

pub fn measure() {
    let mut corrections = Vec::from_iter(SEEDS.flat_map(|seed| {
        let mut party = Party::on("range", &[], 2, seed);
        party.join(Ticket::default());
        fly(&mut party, seed, false);
        party.guests.remove(0).corrections
    }));
    corrections.sort_by(f32::total_cmp);
    let p99 = corrections[corrections.len() * 99 / 100];
    let worst = corrections[corrections.len() - 1];
    let ours = format!("p99 {p99:.3} m, worst {worst:.2} m");
    row("A guest's corrections in free flight", &ours, "", "", "p99 under 0.25 m", p99 < 0.25);

    let seconds = Vec::from_iter(SEEDS.flat_map(|seed| {
        let mut party = Party::on("city", &[], 5, seed);
        party.join(Ticket { side: Some(PlayerSide::Invader), ..Ticket::default() });
        party.join(Ticket::default());
        fly(&mut party, seed, true)
    }));
    let [down, up] = [0, 1].map(|way| Vec::from_iter(seconds.iter().map(|second| second[way] as f32 / 1e3)));
    let mean = |rates: &[f32]| rates.iter().sum::<f32>() / rates.len() as f32;
    let most = down.iter().copied().fold(0.0, f32::max);
    let ours = format!("{:.0} kB/s down, {most:.0} in the worst second; {:.0} up", mean(&down), mean(&up));
    row("A guest's traffic in `city`", &ours, "", "", "64 kB/s", most.max(mean(&down) + mean(&up)) < 64.0);
}
