//! Reads a formula. From the loosest: `or`, `and`, `not`, comparisons, sums, products.

use super::{Formula, Operator, Term};
use rookery_declare::problem::Problem;
use rookery_declare::text::shorten;

const EXAMPLE: &str = "write one such as `health < 0.3 and not seen`";
const SIGNS: &str = "<>=!&|";

/// Each binds tighter than the last.
const RANKS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<", Operator::Below),
        ("<=", Operator::AtMost),
        (">", Operator::Above),
        (">=", Operator::AtLeast),
        ("==", Operator::Equal),
        ("=", Operator::Equal),
        ("!=", Operator::Unequal),
    ],
    &[("+", Operator::Plus), ("-", Operator::Minus)],
    &[("*", Operator::Times), ("/", Operator::Over)],
];
const COMPARISON: usize = 2;

struct Reader<'a> {
    rest: &'a str,
    facts: Vec<(String, ())>,
}

pub(super) fn formula(text: &str) -> Result<Formula<()>, Problem> {
    let mut reader = Reader { rest: text, facts: Vec::new() };
    let root = reader.rank(0)?;
    match reader.peek() {
        "" => Ok(Formula { text: text.trim().to_owned(), facts: reader.facts, root }),
        word => Err(misplaced(word)),
    }
}

fn misplaced(word: &str) -> Problem {
    let fix = match word.to_lowercase().as_str() {
        "" => return Problem::new("the formula ends too soon", EXAMPLE),
        "&&" | "&" | "and" => "write `and` between two conditions",
        "||" | "|" | "or" => "write `or` between two conditions",
        "!" | "not" => "write `not` before a condition",
        "%" => "write 0.3 for 30%",
        _ => EXAMPLE,
    };
    Problem::new(format!("`{}` does not fit here", shorten(word, 40)), fix)
}

impl<'a> Reader<'a> {
    /// The next name, number or sign.
    fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let Some(first) = rest.chars().next() else { return "" };
        let goes_on = |letter: char| match first {
            _ if first.is_alphabetic() => letter.is_alphanumeric() || "_-.".contains(letter),
            '0'..='9' | '.' => letter.is_alphanumeric() || letter == '.',
            _ => SIGNS.contains(first) && SIGNS.contains(letter),
        };
        &rest[..rest.find(|letter| !goes_on(letter)).unwrap_or(rest.len()).max(first.len_utf8())]
    }

    fn next(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = &self.rest.trim_start()[word.len()..];
        word
    }

    fn operator(&self, rank: usize) -> Option<Operator> {
        RANKS[rank].iter().find(|(sign, _)| *sign == self.peek()).map(|(_, operator)| *operator)
    }

    fn rank(&mut self, rank: usize) -> Result<Term, Problem> {
        if rank == RANKS.len() {
            return self.value();
        } else if rank == COMPARISON && self.peek() == "not" {
            self.next();
            return Ok(Term::Not(self.rank(rank)?.into()));
        }
        let mut term = self.rank(rank + 1)?;
        while let Some(operator) = self.operator(rank) {
            self.next();
            term = Term::Pair(operator, [term, self.rank(rank + 1)?].into());
            if rank == COMPARISON && self.operator(rank).is_some() {
                return Err(Problem::new("it compares a comparison", "write `a < b and b < c`"));
            }
        }
        Ok(term)
    }

    fn value(&mut self) -> Result<Term, Problem> {
        match self.next() {
            "(" => {
                let inner = self.rank(0)?;
                match self.next() {
                    ")" => Ok(inner),
                    "" => Err(Problem::new("a `(` is not closed", "add its `)`")),
                    word => Err(misplaced(word)),
                }
            }
            "-" => Ok(match self.value()? {
                Term::Number(number) => Term::Number(-number),
                term => Term::Pair(Operator::Minus, [Term::Number(0.0), term].into()),
            }),
            "true" => Ok(Term::Number(1.0)),
            "false" => Ok(Term::Number(0.0)),
            word @ ("and" | "or" | "not") => Err(misplaced(word)),
            name if name.starts_with(char::is_alphabetic) => {
                let known = self.facts.iter().position(|(other, ())| other == name);
                Ok(Term::Fact(known.unwrap_or_else(|| {
                    self.facts.push((name.to_owned(), ()));
                    self.facts.len() - 1
                })))
            }
            word => {
                let number = word.parse().ok().filter(|number: &f32| number.is_finite());
                number.map(Term::Number).ok_or_else(|| misplaced(word))
            }
        }
    }
}
