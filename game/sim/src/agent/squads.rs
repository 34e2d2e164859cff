//! Squads: who is in each, who has which role, and who holds which token.

use super::blackboard::{Blackboard, Layout, Mark};
use super::{Known, Mind, Reader};
use crate::body::Body;
use crate::rules::{Env, Rules};
use crate::{Faction, Id};
use rookery_ai::perception::Awareness;
use rookery_ai::{Arena, Few};
use rookery_content::tuning;

const ROLE_TICKS: u64 = 6;
const SEARCH_TICKS: u64 = 30;
/// The places that it has searched are this far apart, and are good for this long.
const SEARCH_GAP: f32 = 3.0;
const SEARCH_SECONDS: f32 = 30.0;
const MOST_SEARCHED: usize = 64;

#[derive(Clone, Default)]
pub struct Squads {
    all: Arena<Squad>,
    founded: u32,
}

#[derive(Clone)]
pub struct Squad {
    /// Among the tuning's.
    pub kind: usize,
    faction: Faction,
    pub members: Vec<Id>,
    pub lost: u32,
    pub board: Blackboard,
    roles: Vec<(Id, usize)>,
    /// In the order of its kind's.
    pub tokens: Vec<Tokens>,
    /// Where its members have been since they lost their target.
    pub searched: Vec<Mark>,
}

#[derive(Clone, Default)]
pub struct Tokens {
    pub holders: Vec<Id>,
    /// When each that is resting came back.
    returned: Vec<u64>,
}

/// The tokens that one agent's nodes worked under on a tick, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct TokenUse {
    pub used: u16,
    /// Those whose nodes are still running.
    pub kept: u16,
}

fn layout(squad: &tuning::Squad) -> Layout<'_> {
    Layout(&squad.blackboard, &squad.marks)
}

impl Squad {
    pub fn role_of(&self, id: Id) -> Option<usize> {
        self.roles.iter().find(|(holder, _)| *holder == id).map(|(_, role)| *role)
    }

    pub fn holders_of(&self, role: usize) -> impl Iterator<Item = Id> {
        self.roles.iter().filter(move |(_, held)| *held == role).map(|(holder, _)| *holder)
    }

    /// The seconds that each resting token has left.
    pub fn resting(&self, env: Env, token: usize) -> impl Iterator<Item = f32> {
        let rest = env.rules.tuning.squads[self.kind].tokens[token].rest;
        let returned = self.tokens[token].returned.iter().filter(move |tick| !env.has_passed(**tick, rest));
        returned.map(move |tick| rest - env.since(*tick))
    }

    fn free(&self, env: Env, token: usize) -> usize {
        let count = env.rules.tuning.squads[self.kind].tokens[token].count as usize;
        count.saturating_sub(self.tokens[token].holders.len() + self.resting(env, token).count())
    }

    /// Those that are free, and any that this member holds.
    pub fn tokens_for(&self, env: Env, token: usize, id: Id) -> usize {
        self.free(env, token) + usize::from(self.tokens[token].holders.contains(&id))
    }

    /// Holders keep their roles while they are fit for them, but a vacancy may call one up from a later role.
    fn cast(&self, env: &Env, known: &Known, minds: &Arena<Mind>) -> Vec<(Id, usize)> {
        let mut cast = Vec::<(Id, usize)>::new();
        for (role, written) in env.rules.tuning.squads[self.kind].roles.values().enumerate() {
            let bid = |id: &Id| {
                let reader = Reader::new(env, known, minds.get(*id)?, known.bodies.get(*id)?);
                let fitness = &known.repertoire.habits[reader.mind.kind].roles[role];
                let is_fit = cast.iter().all(|(taken, _)| taken != id) && reader.holds(&fitness.when);
                let merit =
                    || Some(reader.value(&fitness.prefer)).filter(|it| !it.is_nan()).unwrap_or(f32::MIN);
                is_fit.then(|| (self.role_of(*id) == Some(role), merit(), *id))
            };
            let mut bids = Few::from_iter(self.members.iter().filter_map(bid));
            bids.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
            cast.extend(bids.into_iter().take(written.count as usize).map(|(.., id)| (id, role)));
        }
        cast
    }

    fn note_the_search(&mut self, env: Env, minds: &Arena<Mind>, bodies: &Arena<Body>) {
        let members = || self.members.iter().filter_map(|id| minds.get(*id).zip(bodies.get(*id)));
        let is_on = members().map(|(mind, _)| mind.awareness).max() == Some(Awareness::Searching);
        self.searched.retain(|mark| is_on && !env.has_passed(mark.tick, SEARCH_SECONDS));
        for (_, body) in members().filter(|(mind, _)| is_on && mind.awareness == Awareness::Searching) {
            let is_new =
                self.searched.iter().all(|mark| mark.pose.position.distance(body.eye()) > SEARCH_GAP);
            self.searched.extend(is_new.then(|| Mark::place(body.eye(), env.tick)));
        }
        self.searched.drain(..self.searched.len().saturating_sub(MOST_SEARCHED));
    }

    /// `uses` are its members', those who have been longest without a token first. It clears the bits that are refused.
    fn deal(&mut self, env: Env, uses: &mut [(Id, TokenUse)]) {
        for (token, written) in env.rules.tuning.squads[self.kind].tokens.values().enumerate() {
            let bit = 1 << token;
            let mut free = self.free(env, token);
            let Tokens { holders, returned } = &mut self.tokens[token];
            holders.truncate(written.count as usize);
            for (id, used) in uses.iter_mut().filter(|(_, it)| it.used & bit != 0) {
                if free > 0 && !holders.contains(id) {
                    free -= 1;
                    holders.push(*id);
                }
                used.used &= if holders.contains(id) { u16::MAX } else { !bit };
            }
            let is_kept = |id: &Id| uses.iter().any(|(user, it)| user == id && it.kept & bit != 0);
            returned.retain(|tick| !env.has_passed(*tick, written.rest));
            returned.extend(holders.extract_if(.., |id| !is_kept(id)).map(|_| env.tick));
        }
    }
}

impl Squads {
    pub fn get(&self, number: Id) -> Option<&Squad> {
        self.all.get(number)
    }

    pub fn get_mut(&mut self, number: Id) -> Option<&mut Squad> {
        self.all.get_mut(number)
    }

    /// Puts an agent in a squad, if its kind has one and it is in none.
    pub fn enrol(&mut self, rules: &Rules, bodies: &Arena<Body>, id: Id, mind: &mut Mind) {
        let (Some(kind), Some(body), None) = (rules.breeds[mind.kind].squad, bodies.get(id), mind.squad)
        else {
            return;
        };
        let written = &rules.tuning.squads[kind];
        let has_room = |it: &Squad| {
            (it.kind, it.faction) == (kind, body.faction) && it.members.len() < written.size as usize
        };
        let gaps = self.all.iter().filter(|(_, squad)| has_room(squad)).flat_map(|(number, squad)| {
            squad
                .members
                .iter()
                .filter_map(move |id| Some((bodies.get(*id)?.position.distance(body.position), number)))
        });
        let closest = gaps.filter(|(gap, _)| *gap <= written.gathers).min_by(|a, b| a.0.total_cmp(&b.0));
        let number = closest.map_or(Id(self.founded), |(_, number)| number);
        if closest.is_none() {
            self.founded += 1;
            let board = Blackboard::new(layout(written));
            let tokens = vec![Tokens::default(); written.tokens.len()];
            let (members, roles, searched) = Default::default();
            self.all.insert(
                number,
                Squad { kind, faction: body.faction, members, lost: 0, board, roles, tokens, searched },
            );
        }
        self.all.get_mut(number).into_iter().for_each(|squad| squad.members.push(id));
        mind.squad = Some(number);
    }

    /// Those whose kind or side no longer fits leave, and then all join again.
    pub fn retune(&mut self, rules: &Rules, old: &Rules, bodies: &Arena<Body>, minds: &mut Arena<Mind>) {
        for squad in self.all.values_mut() {
            let (name, was) = old.tuning.squads.get_index(squad.kind).expect("a squad is of the old rules");
            let now = rules.tuning.squads.get_full(name);
            squad.members.retain(|id| {
                let Some((mind, body)) = minds.get_mut(*id).zip(bodies.get(*id)) else { return false };
                let stays = now.is_some_and(|(kind, ..)| rules.breeds[mind.kind].squad == Some(kind))
                    && body.faction == squad.faction;
                mind.squad = mind.squad.filter(|_| stays);
                stays
            });
            let Some((kind, _, written)) = now else { continue };
            squad.kind = kind;
            squad.board.retune(layout(was), layout(written));
            squad.roles.retain(|_| was.roles.keys().eq(written.roles.keys()));
            if !was.tokens.keys().eq(written.tokens.keys()) {
                squad.tokens = vec![Tokens::default(); written.tokens.len()];
            }
        }
        self.disband_the_empty();
        for (id, mind) in minds.iter_mut() {
            self.enrol(rules, bodies, id, mind);
        }
    }

    fn disband_the_empty(&mut self) {
        for number in
            Vec::from_iter(self.all.iter().filter(|(_, it)| it.members.is_empty()).map(|(number, _)| number))
        {
            self.all.remove(number);
        }
    }

    /// Counts the dead, and notes where the living have searched.
    pub fn muster(&mut self, env: Env, minds: &Arena<Mind>, bodies: &Arena<Body>) {
        for (number, squad) in self.all.iter_mut() {
            squad.lost += squad.members.extract_if(.., |id| minds.get(*id).is_none()).count() as u32;
            if env.is_turn_of(number, SEARCH_TICKS) {
                squad.note_the_search(env, minds, bodies);
            }
        }
        self.disband_the_empty();
    }

    /// The new roles of the squads whose turn it is.
    pub fn casts(&self, env: &Env, known: &Known, minds: &Arena<Mind>) -> Vec<(Id, Vec<(Id, usize)>)> {
        let due = self.all.iter().filter(|(number, _)| env.is_turn_of(*number, ROLE_TICKS));
        let casts = due.map(|(number, squad)| (number, squad, squad.cast(env, known, minds)));
        casts
            .filter(|(_, squad, cast)| squad.roles != *cast)
            .map(|(number, _, cast)| (number, cast))
            .collect()
    }

    pub fn recast(&mut self, casts: Vec<(Id, Vec<(Id, usize)>)>) {
        for (number, cast) in casts {
            self.all.get_mut(number).into_iter().for_each(|squad| squad.roles.clone_from(&cast));
        }
    }

    /// Settles who holds each token. It leaves `used` with only those that were granted.
    pub(super) fn deal(&mut self, env: Env, minds: &mut Arena<Mind>, uses: &mut [(Id, TokenUse)]) {
        let place =
            |id: Id| minds.get(id).map(|mind| (mind.squad, mind.had_a_token_at, mind.ticks_with_a_token));
        uses.sort_by_key(|(id, _)| place(*id));
        let mut rest = &mut *uses;
        for (number, squad) in self.all.iter_mut() {
            let own =
                rest.partition_point(|(id, _)| place(*id).is_none_or(|(squad, ..)| squad <= Some(number)));
            let (own, others) = rest.split_at_mut(own);
            squad.deal(env, own);
            rest = others;
        }
        for (id, _) in uses.iter().filter(|(_, it)| it.used != 0) {
            let Some(mind) = minds.get_mut(*id) else { continue };
            mind.had_a_token_at = env.tick;
            mind.ticks_with_a_token += 1;
        }
        uses.sort_by_key(|(id, _)| *id);
    }
}
