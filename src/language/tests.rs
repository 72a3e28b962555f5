use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::table::fixture::seeded;
use crate::table::{Names, Notation, Value};

/// Each word means its readings, for as many fighters as it speaks of.
static WORDS: LazyLock<Vocabulary<&[i32]>> = LazyLock::new(|| {
    Vocabulary(vec![
        Word::new("self.life", &[30][..], "your life").of_a_whole(),
        Word::new("ally.life", &[10, 90][..], "an ally's life").of_a_whole(),
        Word::new("nobody.life", &[][..], "nobody's life"),
        Word::new("self.state", &[2][..], "your {}").about(Names::Rows("states"), "you have {}"),
        Word::new("pets", &[4][..], "your pets")
            .filtered_by(vec![("kind", Names::Words(&["cat", "dog"]))]),
    ])
});

/// The tests' words stand for their own readings.
type Subject = &'static [i32];

fn readings(term: &Term<Subject>) -> Option<Subject> {
    Some(term.word.meaning)
}

fn value_of(line: &str) -> Result<i32, Fault> {
    let formula = WORDS.formula(line).unwrap().resolve(&mut readings).unwrap();
    formula.compile().evaluate(&mut Known)
}

fn truth_of(line: &str) -> Result<bool, Fault> {
    let condition = WORDS
        .condition(line)
        .unwrap()
        .resolve(&mut readings)
        .unwrap();
    condition.compile().holds(&mut Known)
}

struct Known;

impl Facts<Subject> for Known {
    fn read(&mut self, subject: &Subject) -> i32 {
        subject.iter().sum()
    }

    fn any(&mut self, subject: &Subject, test: impl Fn(Reading) -> bool) -> bool {
        subject.iter().any(|value| {
            test(Reading {
                value: *value,
                whole: 100,
            })
        })
    }

    fn roll(&mut self, _: i32, most: i32) -> i32 {
        most
    }
}

impl Phrasing<Term<Subject>> for Known {
    fn phrase(&self, subject: &Term<Subject>) -> String {
        subject.word.phrase.replace("{}", subject.name())
    }

    fn claim(&self, subject: &Term<Subject>) -> String {
        subject.word.claim.replace("{}", subject.name())
    }
}

#[test]
fn arithmetic_binds_as_in_school_and_rounds_down() {
    for (line, expected) in [
        ("2 + 3 * self.life - 1", Ok(91)),
        ("(2 + 3) * -2 - -1", Ok(-9)),
        ("10 - 3 - 2 + 12 / 2 / 3", Ok(7)),
        ("-7 / 2 * 100 + -7 % 4", Ok(-399)),
        (
            "min(self.state(weak), 9) + max(1, pets(kind: Cat)) + roll(6, 1)",
            Ok(12),
        ),
        ("if(self.life < 50%, 1, 1 / 0)", Ok(1)),
        ("1 % (self.life - 30)", Err(Fault::DivisionByZero)),
        ("1000000 * 1000000 / 1000000", Err(Fault::Overflow)),
    ] {
        assert_eq!(value_of(line), expected, "{line}");
    }
}

#[test]
fn what_is_known_beforehand_is_worked_out_once_and_hides_no_fault() {
    let pets = WORDS.find("pets").unwrap().meaning;
    let known = |subject: &Subject| std::ptr::eq(*subject, pets).then_some(3);
    for (line, constant, value) in [
        ("if(pets > 2, 10 * pets, self.life)", Some(30), Ok(30)),
        ("if(self.life > 0 and pets is 4, 1, 2)", Some(2), Ok(2)),
        ("if(pets > 5 < 2, 1, 2)", None, Ok(2)),
        ("roll(pets, pets)", None, Ok(3)),
        ("1 / (pets - 3)", None, Err(Fault::DivisionByZero)),
        (
            "if(1 / (self.life - 30) > 0 and pets is 4, 1, 2)",
            None,
            Err(Fault::DivisionByZero),
        ),
    ] {
        let formula = WORDS.formula(line).unwrap().resolve(&mut readings).unwrap();
        let compiled = formula.compile_knowing(&known);
        assert_eq!(
            (compiled.constant(), compiled.evaluate(&mut Known)),
            (constant, value),
            "{line}"
        );
    }
}

#[test]
fn a_condition_needs_one_fighter_within_all_its_bounds() {
    for (line, expected) in [
        ("self.life < 30%", false),
        ("self.life <= 30% and self.state is weak", true),
        ("ally.life > 20% < 60%", false),
        ("ally.life > 20% and ally.life < 60%", true),
        ("nobody.life >= 0", false),
        (
            "pets is 3 or not (pets != 4 or self.life > pets * 10)",
            true,
        ),
        ("self.state(weak) - 2", false),
    ] {
        assert_eq!(truth_of(line), Ok(expected), "{line}");
    }
}

#[test]
fn a_mistake_is_placed_at_its_character() {
    for (line, at, cause) in [
        ("1 + self.lfe > 0", 4, "did you mean `self.life`"),
        ("2 * (1 + 2 > 0", 4, "never closed"),
        ("2 pets > 0", 2, "expected +"),
        ("1 + > 0", 3, "expected a number"),
        ("pets(kind: cta) > 0", 11, "did you mean `cat`"),
        ("pets(colour: red) > 0", 5, "`kind:`"),
        ("self.state > 0", 0, "needs a name"),
        ("pets > 50%", 7, "no percentage"),
        ("min(1) > 0", 0, "two numbers"),
        ("pets > 1 and", 12, "missing"),
        (&format!("{}1 > 0", "-".repeat(100)), 25, "deeper"),
    ] {
        let error = WORDS.condition(line).err().unwrap();
        assert!(
            error.at == at && error.cause.contains(cause),
            "{line}: {error}"
        );
    }
}

#[test]
fn json_and_lines_say_the_same() {
    let written = json!({
        "any": [{ "pets": { "atMost": 2 } }, { "self.state": { "is": 42 } }],
        "not": { "ally.life": { "below": "60%", "above": "20%" } }
    });
    let notation = Conditions(&WORDS);
    let line = "(pets <= 2 or self.state is 42) and not ally.life < 60% > 20%";
    assert_eq!(notation.print(&written.into()).as_deref(), Some(line));
    assert_eq!(
        notation.print(&notation.parse(line).unwrap()).as_deref(),
        Some(line)
    );
    for misshapen in [
        json!([1]),
        json!({ "pets": 2 }),
        json!({ "pets": { "near": 2 } }),
        json!({ "pets > 1 or pets": { "is": 1 } }),
        json!({ "any": [] }),
    ] {
        assert_eq!(
            notation.print(&Value::from(misshapen.clone())),
            None,
            "{misshapen}"
        );
    }
}

#[test]
fn both_read_as_english() {
    let words = |line| WORDS.condition(line).unwrap().in_words(&Known);
    assert_eq!(
        words("self.state is not weak and 2 * (pets + 1) >= 3"),
        "you have no weak and twice (your pets plus 1) is at least 3"
    );
}

#[test]
fn completion_knows_what_a_word_is_about() {
    assert!(
        WORDS
            .complete("1 + se")
            .words
            .iter()
            .any(|(word, _)| word == "self.state(")
    );
    assert_eq!(WORDS.complete("1 + se").start, 4);
    for typed in ["self.state(w", "pets > 1 and self.state is not w"] {
        assert_eq!(WORDS.complete(typed).names, Some(Names::Rows("states")));
    }
    assert_eq!(WORDS.complete("pets(").words[0].0, "kind: ");
    assert_eq!(
        WORDS.complete("pets(kind: ").names,
        Some(Names::Words(&["cat", "dog"]))
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_line_is_refused_or_survives_being_stored(
        line in r#"(pets|self\.life|self\.state|min|if| is | and | or |not |[-+*/%(),:<>=" é×]|0|7|999999999){1,14}"#,
    ) {
        let notation = Conditions(&WORDS);
        WORDS.complete(&line);
        match WORDS.condition(&line) {
            Err(error) => prop_assert!(error.at <= line.chars().count()),
            Ok(_) => {
                let stored = notation.print(&notation.parse(&line).unwrap()).unwrap();
                prop_assert_eq!(
                    truth_of(&stored),
                    truth_of(&line)
                );
            }
        }
    }
}
