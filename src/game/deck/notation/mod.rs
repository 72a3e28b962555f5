//! The deck game's structured cells, each on one line.

mod effects;
mod lists;
mod moves;

pub use effects::EffectsLine;
pub use lists::{DeckLine, StatusesLine};
pub use moves::MovesLine;

use crate::table::{Kind, Notation, Shape, Value, canonical};

/// Joins the items' lines, but only if reading the result gives the same list back.
fn faithful_line(
    notation: &dyn Notation,
    shape: &Shape,
    list: &Value,
    separator: &str,
    print: impl Fn(&Value) -> Option<String>,
) -> Option<String> {
    let tidy = |list: &Value| -> Vec<Value> {
        list.items().iter().map(|value| canonical::record(crate::table::Record { shape, value })).collect()
    };
    let Value::List(written) = list else { return None };
    // The canonical form keeps only the first of a repeated key.
    let repeats = |item: &Value| {
        item.pairs().iter().any(|(key, value)| !item.get(key).is_some_and(|first| std::ptr::eq(first, value)))
    };
    if written.iter().any(|item| item.pairs().len() > 64 || repeats(item)) {
        return None;
    }
    let items = tidy(list);
    let line = items.iter().map(print).collect::<Option<Vec<_>>>()?.join(separator);
    (tidy(&notation.parse(&line).ok()?) == items).then_some(line)
}

/// An item with every exported field at its default.
fn defaults(shape: &Shape) -> Value {
    Value::object(shape.exported().map(|field| (field.name, field.default.clone())))
}

/// Sets a field from a word, spelling a keyword as the schema does.
fn set(shape: &Shape, item: &mut Value, name: &str, value: Value) {
    let kind = shape.field(name).map(|field| &field.kind).filter(|kind| matches!(kind, Kind::Keyword(..)));
    *item.slot(name) = kind.map_or(value.clone(), |kind| canonical::value(kind, &value));
}

fn text_of<'a>(item: &'a Value, name: &str) -> Option<&'a str> {
    item.get(name)?.as_text()
}

fn number_of(item: &Value, name: &str) -> Option<i64> {
    item.get(name)?.to_int()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lines_come_back_as_they_were_typed() {
        let samples: [(&dyn Notation, &str); 8] = [
            (&EffectsLine, "damage 6 x2; apply weak 1 @all; add_card slimed 2 >draw"),
            (&EffectsLine, r#"apply strength -2 @opponent; add_card "odd one; x2" 0; draw 1 x0"#),
            (&EffectsLine, r#"explode 3; damage 1 status=weak sound={"file":"a b.ogg"}"#),
            (&MovesLine, "Bite (attack): damage 6; apply weak 1 | Curl Up (defend, 3): block 5 | Nap (0):"),
            (&MovesLine, r#""a: b" ("odd, one"): heal 1"#),
            (&StatusesLine, "strength 2; thorns 3"),
            (&DeckLine, "strike x5, bash+, defend+ x2"),
            (&DeckLine, r#""c++"+, "c++""#),
        ];
        for (notation, line) in samples {
            assert_eq!(notation.print(&notation.parse(line).unwrap()).as_deref(), Some(line));
        }
    }

    #[test]
    fn an_effect_has_every_key() {
        let effect = json!([{ "op": "apply", "amount": 2, "times": 1, "status": "weak", "target": "all", "card": "", "pile": "" }]);
        for line in ["apply weak 2 @all", " APPLY 2 Weak @All ;", "apply weak 2 target=all"] {
            assert_eq!(EffectsLine.parse(line), Ok(effect.clone().into()));
        }
    }

    #[test]
    fn a_mistake_is_placed_at_its_character() {
        for (line, at, cause) in [
            ("damage 6; block", 10, "needs a number"),
            ("damage six", 7, "`six`"),
            ("damage 6 7", 9, "twice"),
            ("apply 2", 0, "needs a status"),
            ("6 damage", 0, "starts with"),
            ("add_card \"oops", 9, "cut off"),
        ] {
            let error = EffectsLine.parse(line).unwrap_err();
            assert!(error.at == at && error.cause.contains(cause), "{line}: {error}");
        }
    }

    #[test]
    fn what_a_line_cannot_hold_is_not_printed() {
        assert_eq!(EffectsLine.print(&json!([7]).into()), None);
        assert_eq!(MovesLine.print(&json!([{ "name": "a", "sound": "hiss" }]).into()), None);
        let twice = Value::List(vec![Value::object([
            ("op", "draw".into()),
            ("amount", 1.into()),
            ("amount", 2.into()),
        ])]);
        assert_eq!(EffectsLine.print(&twice), None);
    }
}
