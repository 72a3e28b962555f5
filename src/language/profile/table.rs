//! The table of profiles, and its cells as lines.

use serde_json::json;

use super::Noun;
use super::order::{self, Order, Verb};
use super::subject::{self, SUBJECTS, Subject};
use crate::language::grammar::{condition_of, take_condition};
use crate::language::notation::{parse_condition, print_condition};
use crate::table::scan::Piece;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::{capitalised, quoted};
use crate::table::{
    Completions, Field, Finding, Kind, Mention, Names, Notation, NotationError, Record, Shape,
    TableSchema, Value, canonical,
};

pub const TABLE: &str = "profiles";
pub const RULES: &str = "rules";

/// What the words of a profile are in one game.
pub struct Dialect {
    /// The table of what can be cast.
    pub spells: &'static str,
    pub states: Names,
    pub monsters: Names,
    pub races: Names,
    /// The subjects, actions and targets that mean nothing in it.
    pub lacks: &'static [&'static str],
    /// The names that need no row.
    pub own_words: &'static [&'static str],
}

impl Dialect {
    fn names(&self, noun: Noun) -> Names {
        [
            Names::Rows(self.spells),
            self.states,
            self.monsters,
            self.races,
        ][noun as usize]
    }

    fn caution(&self, word: &str, consequence: &str) -> Option<String> {
        self.lacks
            .contains(&word)
            .then(|| format!("this game has no `{word}`, so {consequence}"))
    }
}

/// `check` is for what the game itself has to say of a whole profile.
pub fn table(dialect: &'static Dialect, check: fn(Record, &mut Vec<Finding>)) -> TableSchema {
    // A schema lasts as long as the program does.
    let when = |in_spell, help| {
        let notation = Box::leak(Box::new(Conditions { dialect, in_spell }));
        let subject = if in_spell { "target.life" } else { "self.life" };
        Field::new("when", Kind::Condition(notation), help)
            .sample(json!({ subject: { "below": "50%" } }))
    };
    let rule = vec![
        Field::new(
            "do",
            Kind::Order(Box::leak(Box::new(Orders(dialect)))),
            "What to do, or how to weigh the moves.",
        )
        .required()
        .sample(Verb::Attack.sample()),
        when(false, "The rule applies only while this holds.").invited_by("Only when"),
    ];
    let rule = Shape {
        sentence: Some(sentence),
        ..Shape::new("rule", rule)
    };
    let spell = vec![
        Field::new(
            "spell",
            Kind::Reference(dialect.spells),
            "What is held back.",
        )
        .required(),
        when(
            true,
            "It is used only while this holds. Here the `target` subjects apply.",
        )
        .required(),
    ];
    let fields = vec![
        Field::new("name", Kind::Text, "What you call it.").sample("New Profile"),
        Field::new(
            RULES,
            Kind::list_of(Kind::Record(rule.clone())),
            "Looked at in order before each action.",
        )
        .notation(Box::leak(Box::new(RulesLine(rule))))
        .preset(
            "Pass every turn",
            Value::object([("do", Verb::EndTurn.sample())]),
        ),
        Field::new(
            "opening",
            Kind::list_of(Kind::Reference(dialect.spells)),
            "Used first, once a fight each, as soon as they can be.",
        ),
        Field::new(
            "spells",
            Kind::list_of(Kind::Record(Shape::new("spell condition", spell))),
            "Conditions on using single spells.",
        ),
    ];
    let table = TableSchema::new(
        TABLE,
        "Profile",
        Shape::new("profile", fields).checked_by(check),
    );
    TableSchema {
        loose_names: Some(dialect.own_words),
        ..table
    }
    .only_for_testing()
    .named_by_set_ups()
    .about("Rules that tell a bot how to fight. Any profile can be chosen wherever a bot is.")
}

pub(super) fn sentence(rule: Record) -> String {
    let order = Order::read(rule.get("do")).map_or("…".into(), |order| order.in_words());
    subject::in_words(rule).map_or_else(
        || capitalised(&order),
        |when| format!("When {when}, {order}"),
    ) + "."
}

/// All that a profile says.
pub fn sentences(profile: Record) -> Vec<String> {
    let opening: Vec<_> = profile.ids("opening").collect();
    let opening = (!opening.is_empty()).then(|| format!("Open with {}.", opening.join(", then ")));
    let rules = (1..)
        .zip(profile.records(RULES))
        .map(|(number, rule)| format!("{number}. {}", sentence(rule)));
    let spells = profile.records("spells").filter_map(|each| {
        Some(format!(
            "Use {} only when {}.",
            each.id("spell"),
            subject::in_words(each)?
        ))
    });
    opening
        .into_iter()
        .chain(rules)
        .chain(spells)
        .chain(["Otherwise play what scores best.".into()])
        .collect()
}

struct Conditions {
    dialect: &'static Dialect,
    in_spell: bool,
}

impl Notation for Conditions {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse_condition(text)
    }

    fn print(&self, value: &Value) -> Option<String> {
        print_condition(value)
    }

    fn example(&self) -> &'static str {
        "self.life < 50%"
    }

    fn expectation(&self) -> &'static str {
        crate::language::notation::EXPECTED_TESTS
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        let mut found = Vec::new();
        if !line.trim().is_empty() {
            subject::parse(line)?.resolve(&mut |written| {
                if let Subject::Is(_, noun, (id, piece)) = &written.subject {
                    found.push(Mention {
                        among: self.dialect.names(*noun),
                        name: id.clone(),
                        span: piece.span(),
                    });
                }
                Some(())
            });
        }
        Ok(found)
    }

    fn cautions(&self, line: &str) -> Vec<String> {
        let mut found = Vec::new();
        let Ok(condition) = subject::parse(line) else {
            return Vec::new();
        };
        condition.resolve(&mut |written| {
            let word = written.word.text;
            found.extend(match &written.subject {
                Subject::Unknown => Some(format!(
                    "the subject {} is unknown, so it never holds{}",
                    quoted(word),
                    did_you_mean(nearest(word, SUBJECTS.map(|(name, ..)| name)))
                )),
                subject if subject.is_about_the_target() && !self.in_spell => {
                    Some(format!("`{word}` never holds outside a spell's condition"))
                }
                _ => self.dialect.caution(word, "it never holds"),
            });
            Some(())
        });
        found
    }

    fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let before: Vec<_> = typed[..here.start]
            .split([' ', '('])
            .filter(|word| !word.is_empty() && *word != "not")
            .collect();
        match before[..] {
            [.., word, "is"]
                if let Some((_, Subject::Is(_, noun, ()), _)) =
                    SUBJECTS.iter().find(|(name, ..)| *name == word) =>
            {
                here.among(self.dialect.names(*noun))
            }
            [] | [.., "and" | "or" | "if"] => {
                let usable = SUBJECTS.iter().filter(|(name, subject, _)| {
                    !self.dialect.lacks.contains(name)
                        && (self.in_spell || !subject.is_about_the_target())
                });
                Completions {
                    words: usable
                        .map(|(name, _, words)| ((*name).into(), words.replace("{}", "…")))
                        .collect(),
                    ..here
                }
            }
            _ => here,
        }
    }
}

struct Orders(&'static Dialect);

impl Notation for Orders {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Ok(order::parse(Piece::whole(text))?.json)
    }

    fn print(&self, value: &Value) -> Option<String> {
        order::line_of(value)
    }

    fn example(&self) -> &'static str {
        "attack target=lowestLifeEnemy"
    }

    fn expectation(&self) -> &'static str {
        r#"expected one action with its settings, as in {"attack": {"target": "lowestLifeEnemy"}}"#
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        let names = order::parse(Piece::whole(line))?.names.into_iter();
        Ok(names
            .map(|(noun, name, piece)| Mention {
                among: self.0.names(noun),
                name,
                span: piece.span(),
            })
            .collect())
    }

    fn cautions(&self, line: &str) -> Vec<String> {
        let words = Piece::whole(line)
            .words()
            .map(|word| word.text.strip_prefix("target=").unwrap_or(word.text));
        words
            .filter_map(|word| self.0.caution(word, "the rule is passed over"))
            .collect()
    }

    fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let dialect = self.0;
        let before = &typed[..here.start];
        let settings = || {
            Verb::ALL
                .iter()
                .filter(|verb| before.trim_start().starts_with(verb.name()))
                .flat_map(|verb| verb.settings())
        };
        let nouns = [
            ("spell=", Noun::Spell),
            ("monster:", Noun::Monster),
            ("race:", Noun::Race),
        ];
        let names = nouns
            .iter()
            .find(|(lead, _)| before.ends_with(lead))
            .map(|(_, noun)| dialect.names(*noun));
        let words: Vec<String> =
            match settings().find(|setting| before.ends_with(&format!("{}=", setting.name()))) {
                Some(setting) => setting.words().into_iter().map(String::from).collect(),
                None if before.trim().is_empty() => Verb::ALL.map(|verb| verb.name().into()).into(),
                None => settings()
                    .filter(|_| names.is_none())
                    .map(|setting| format!("{}=", setting.name()))
                    .collect(),
            };
        Completions {
            words: words
                .into_iter()
                .filter(|word| !dialect.lacks.contains(&word.as_str()))
                .map(|word| (word, String::new()))
                .collect(),
            names,
            ..here
        }
    }
}

/// `heal if self.life < 40%; focus target=lowestLifeEnemy`
struct RulesLine(Shape);

impl RulesLine {
    fn notation(&self, field: &str) -> &'static dyn Notation {
        self.0
            .field(field)
            .and_then(|field| field.notation)
            .expect("both parts of a rule have a notation")
    }
}

impl Notation for RulesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let rule = |rule: Piece| {
            let mut value = Value::Object(Vec::new());
            let order = order::parse(take_condition(rule, &mut value)?)?;
            *value.slot("do") = order.json;
            Ok(value)
        };
        Piece::whole(text)
            .split(|c| matches!(c, ';' | '\n'))
            .map(rule)
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        let rule = |rule: &Value| Some(order::line_of(rule.get("do")?)? + &condition_of(rule)?);
        let line = value
            .items()
            .iter()
            .map(rule)
            .collect::<Option<Vec<_>>>()?
            .join("; ");
        let tidy =
            |rules: &Value| canonical::value(&Kind::list_of(Kind::Record(self.0.clone())), rules);
        (tidy(&self.parse(&line).ok()?) == tidy(value)).then_some(line)
    }

    fn example(&self) -> &'static str {
        "heal if self.life < 40%; focus target=lowestLifeEnemy"
    }

    fn complete(&self, typed: &str) -> Completions {
        let start = typed.rfind([';', '\n']).map_or(0, |at| at + 1);
        let inner = self
            .notation(if typed[start..].contains(" if ") {
                "when"
            } else {
                "do"
            })
            .complete(&typed[start..]);
        Completions {
            start: start + inner.start,
            ..inner
        }
    }
}
