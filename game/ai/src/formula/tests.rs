use super::*;

/// `two` is 2, `none` is 0, and any other fact is unknown.
fn value(text: &str) -> f32 {
    let key = |name: &str| Ok([("two", 2.0), ("none", 0.0)].iter().find(|it| it.0 == name).map(|it| it.1));
    Formula::parse(text).unwrap().resolved(key).unwrap().value(|value| value.unwrap_or(UNKNOWN))
}

#[test]
fn operators_bind_as_people_expect() {
    for (text, expected) in [
        ("1 + two * 3", 7.0),
        ("(1 + two) * -3", -9.0),
        ("8 / two / two - 1 - 1", 0.0),
        ("two>1.5", 1.0),
        ("not two > 3", 1.0),
        ("not none and none", 0.0),
        ("two or two and none", 1.0),
        ("two = 2 and two == 2 and two != 3 and two <= 2 and true", 1.0),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn nothing_holds_of_what_is_unknown() {
    for text in ["ghost.health < 1", "ghost.health >= 1", "ghost != 1", "ghost + 1 > 0", "two / none > 0"] {
        assert_eq!([value(text), value(&format!("not {text}"))], [0.0, 1.0], "{text}");
    }
}

#[test]
fn a_slip_is_refused_with_its_fix() {
    for (text, expected) in [
        ("", "ends too soon"),
        ("health <", "ends too soon"),
        ("a && b", "write `and`"),
        ("a AND b", "write `and`"),
        ("!a", "write `not`"),
        ("health < 30%", "0.3 for 30%"),
        ("distance < 5m", "`5m` does not fit"),
        ("1 < a < 3", "a < b and b < c"),
        ("(a or b", "not closed"),
        ("a ≤ 1", "`≤` does not fit"),
    ] {
        let message = Formula::parse(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}
