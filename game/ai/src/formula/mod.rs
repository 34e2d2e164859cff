//! Conditions and sums over named facts, such as `health < 0.3 and not seen`.
//! Any number but 0 is true. A fact of something absent is unknown, and no comparison with it holds.

mod parse;
#[cfg(test)]
mod tests;

use rookery_declare::problem::Problem;

pub const UNKNOWN: f32 = f32::NAN;

/// `K` is the game's key to a fact.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula<K> {
    pub text: String,
    /// Each once, as it is written.
    pub facts: Vec<(String, K)>,
    root: Term,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(f32),
    /// An index into the formula's facts.
    Fact(usize),
    Not(Box<Term>),
    Pair(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Or,
    And,
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
    Unequal,
    Plus,
    Minus,
    Times,
    Over,
}

/// What a condition asks of one fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand<K> {
    pub key: K,
    /// Both are allowed.
    pub least: f32,
    pub most: f32,
}

pub fn is_true(value: f32) -> bool {
    value != 0.0 && !value.is_nan()
}

/// A value for people to read.
pub fn told(value: f32) -> String {
    if value.is_nan() { "unknown".into() } else { format!("{value:.2}") }
}

impl Formula<()> {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        parse::formula(text)
    }

    pub fn resolved<K>(self, mut key: impl FnMut(&str) -> Result<K, Problem>) -> Result<Formula<K>, Problem> {
        let facts = self.facts.into_iter().map(|(name, ())| key(&name).map(|key| (name, key)));
        Ok(Formula { text: self.text, facts: facts.collect::<Result<_, _>>()?, root: self.root })
    }
}

impl<K: Copy> Formula<K> {
    #[inline]
    pub fn value(&self, read: impl Fn(K) -> f32) -> f32 {
        match self.root {
            Term::Fact(index) => read(self.facts[index].1),
            _ => self.value_of(&self.root, &read),
        }
    }

    #[inline]
    pub fn holds(&self, read: impl Fn(K) -> f32) -> bool {
        is_true(self.value(read))
    }

    /// `health is 0.80, seen is 1.00`. It is empty for a lone fact.
    pub fn tell_facts(&self, read: impl Fn(K) -> f32) -> String {
        let facts = self.facts.iter().filter(|_| !matches!(self.root, Term::Fact(_)));
        Vec::from_iter(facts.map(|(name, key)| format!("{name} is {}", told(read(*key))))).join(", ")
    }

    fn value_of(&self, term: &Term, read: &impl Fn(K) -> f32) -> f32 {
        let (operator, [left, right]) = match term {
            Term::Number(number) => return *number,
            Term::Fact(index) => return read(self.facts[*index].1),
            Term::Not(inner) => return f32::from(!is_true(self.value_of(inner, read))),
            Term::Pair(operator, pair) => (operator, &**pair),
        };
        let left = self.value_of(left, read);
        let right = || self.value_of(right, read);
        match operator {
            Operator::Or => f32::from(is_true(left) || is_true(right())),
            Operator::And => f32::from(is_true(left) && is_true(right())),
            Operator::Below => f32::from(left < right()),
            Operator::AtMost => f32::from(left <= right()),
            Operator::Above => f32::from(left > right()),
            Operator::AtLeast => f32::from(left >= right()),
            Operator::Equal => f32::from(left == right()),
            Operator::Unequal => f32::from(left.partial_cmp(&right()).is_some_and(|order| order.is_ne())),
            Operator::Plus => left + right(),
            Operator::Minus => left - right(),
            Operator::Times => left * right(),
            Operator::Over => Some(left / right()).filter(|share| share.is_finite()).unwrap_or(UNKNOWN),
        }
    }

    /// The bounds that it puts on single facts, and whether they are the whole of it.
    /// `is_a_flag` says which facts are only ever 0 or 1.
    pub fn demands(&self, is_a_flag: impl Fn(K) -> bool) -> (Vec<Demand<K>>, bool) {
        let mut demands = Vec::new();
        let mut is_whole = true;
        let mut waiting = vec![&self.root];
        while let Some(term) = waiting.pop() {
            match (term, self.demand(term, &is_a_flag)) {
                (Term::Pair(Operator::And, pair), _) => waiting.extend(&**pair),
                (_, Some(demand)) => demands.push(demand),
                (_, None) => is_whole = false,
            }
        }
        (demands, is_whole)
    }

    fn demand(&self, term: &Term, is_a_flag: &impl Fn(K) -> bool) -> Option<Demand<K>> {
        let flag = |term: &Term, value: f32| match *term {
            Term::Fact(index) if is_a_flag(self.facts[index].1) => Some((index, value, value)),
            _ => None,
        };
        let (index, least, most) = match term {
            Term::Not(inner) => flag(inner, 0.0)?,
            Term::Pair(operator, pair) => {
                let [Term::Fact(index), Term::Number(limit)] = **pair else { return None };
                match operator {
                    Operator::Below => (index, f32::MIN, limit.next_down()),
                    Operator::AtMost => (index, f32::MIN, limit),
                    Operator::Above => (index, limit.next_up(), f32::MAX),
                    Operator::AtLeast => (index, limit, f32::MAX),
                    Operator::Equal => (index, limit, limit),
                    _ => return None,
                }
            }
            _ => flag(term, 1.0)?,
        };
        Some(Demand { key: self.facts[index].1, least, most })
    }
}
