//! Content from the whole language, made by chance. It is valid, but need make no sense.

use super::kit::Tables;
use crate::deck::subjects::VOCABULARY;
use crate::engine::{
    Aim, AmountUse, EffectField, HookEvent, How, Keyword, Lasts, OpId, Pattern, Pick, Pile, Place,
    Quantity, Rng, Seed, Target,
};
use crate::table::Names;

pub struct ContentGenerator(Rng);

impl ContentGenerator {
    pub fn new(seed: u64) -> Self {
        Self(Seed::given_or_fresh(seed).stream(0, 0))
    }

    fn one_of(&mut self, words: &[&str]) -> String {
        words[self.0.index(words.len())].into()
    }

    fn sometimes(&mut self, one_in: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.0.index(one_in) == 0 {
            make(self)
        } else {
            String::new()
        }
    }

    fn several(
        &mut self,
        least: i32,
        most: i32,
        separator: &str,
        make: impl Fn(&mut Self) -> String,
    ) -> String {
        (0..self.0.between(least, most))
            .map(|_| make(self))
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn name(&mut self, names: Names) -> String {
        self.one_of(match names {
            Names::Words(words) => words,
            Names::Rows("cards") => &["c0", "c1", "c2", "c3"],
            Names::Rows("statuses") => &[
                "s0", "s1", "s0", "s1", "poison", "strength", "weak", "thorns",
            ],
            Names::Rows(_) => &["rat", "imp"],
            Names::Coined(_) => &["a", "b"],
        })
    }

    fn formula(&mut self, depth: u32) -> String {
        match self.0.index(if depth == 0 { 4 } else { 7 }) {
            0 => self.one_of(&["0", "1", "2", "3", "7", "-2", "1", "2", "4", "1000000"]),
            1..=3 => {
                let word = &VOCABULARY.0[self.0.index(VOCABULARY.0.len())];
                let filter = self
                    .0
                    .pick(word.filters.iter())
                    .map(|(key, names)| format!("({key}: {})", self.name(*names)));
                word.name.clone()
                    + &word
                        .about
                        .map(|names| format!("({})", self.name(names)))
                        .or(filter)
                        .unwrap_or_default()
            }
            4 => format!(
                "({} {} {})",
                self.formula(depth - 1),
                self.one_of(&["+", "-", "*", "+", "-", "*", "/", "%"]),
                self.formula(depth - 1)
            ),
            5 => format!(
                "{}({}, {})",
                self.one_of(&["min", "max", "roll"]),
                self.formula(depth - 1),
                self.formula(depth - 1)
            ),
            _ => format!(
                "if({}, {}, 1)",
                self.condition(depth - 1),
                self.formula(depth - 1)
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.0.index(if depth == 0 { 2 } else { 4 }) {
            0 => format!(
                "{} {} {}",
                self.formula(depth),
                self.one_of(&["<", ">", "is", ">=", "<=", "is not"]),
                self.formula(0)
            ),
            1 => self.one_of(&[
                "self.life < 50%",
                "ally.life > 20% < 90%",
                "enemy.state is s0",
                "card.type is attack",
            ]),
            2 => format!("not ({})", self.condition(depth - 1)),
            _ => format!(
                "({}) {} ({})",
                self.condition(depth - 1),
                self.one_of(&["and", "or"]),
                self.condition(depth - 1)
            ),
        }
    }

    fn when(&mut self) -> String {
        self.sometimes(4, |generator| format!(" if {}", generator.condition(1)))
    }

    fn amount(&mut self) -> String {
        if self.0.index(4) == 0 {
            format!("({} + 1)", self.formula(1))
        } else {
            self.0.between(0, 6).to_string()
        }
    }

    fn selector(&mut self) -> String {
        let filter = self.one_of(&["", "", "type=attack", "tag=a", "among=2", "card=c1"]);
        let place = self.one_of(Place::NAMES);
        format!(
            "[{place} {} {} {filter}{}]",
            self.one_of(Pick::NAMES),
            self.amount(),
            self.when()
        )
    }

    fn effect(&mut self) -> String {
        let op = if self.0.index(4) == 0 {
            OpId::named("damage")
        } else {
            self.0.pick(OpId::all().collect::<Vec<_>>().into_iter())
        };
        let op = op.unwrap().def();
        let mut subject = String::new();
        let mut options = Vec::new();
        for field in op.fields {
            match field {
                EffectField::Status => subject = self.name(Names::Rows("statuses")),
                EffectField::Card => subject = self.name(Names::Rows("cards")),
                EffectField::Enemy => subject = self.name(Names::Rows("enemies")),
                EffectField::Move | EffectField::Var => subject = self.name(Names::Coined("")),
                EffectField::Cards => subject = self.selector(),
                EffectField::Pile => options.push(format!(">{}", self.one_of(Pile::NAMES))),
                EffectField::Lasts => options.push(format!("lasts={}", self.one_of(Lasts::NAMES))),
                EffectField::Raw | EffectField::Upgraded => {
                    options.push(self.one_of(&["", "", field.name()]))
                }
            }
        }
        let amount = if op.amount == AmountUse::None {
            String::new()
        } else {
            self.amount()
        };
        let target = self.sometimes(if op.has_target() { 2 } else { usize::MAX }, |generator| {
            format!("@{}", generator.one_of(Target::NAMES))
        });
        let times = self.sometimes(6, |generator| format!("x({} + 1)", generator.formula(0)));
        format!(
            "{} {subject} {amount} {times} {target} {}{}",
            op.name,
            options.join(" "),
            self.when()
        )
    }

    pub fn effects(&mut self) -> String {
        self.several(1, 3, "; ", Self::effect)
    }

    fn hooks(&mut self, scopes: &[&str]) -> String {
        self.several(0, 2, " | ", |generator| {
            format!(
                "{} {}{}: {}",
                generator.one_of(HookEvent::NAMES),
                generator.one_of(scopes),
                generator.when(),
                generator.effects()
            )
        })
    }

    fn modifiers(&mut self) -> String {
        self.several(0, 2, " | ", |generator| {
            let effects = generator.sometimes(4, |generator| format!(": {}", generator.effect()));
            format!(
                "{} {} {}{}{effects}",
                generator.one_of(Quantity::NAMES),
                generator.one_of(How::NAMES),
                generator.amount(),
                generator.when()
            )
        })
    }

    fn flag(&mut self) -> String {
        self.sometimes(5, |_| "true".into())
    }

    pub fn tables(&mut self) -> Tables {
        let mut rows = Vec::new();
        for id in ["c0", "c1", "c2", "c3"] {
            let cost = if self.0.index(5) == 0 {
                format!("{} + 0", self.formula(1))
            } else {
                self.one_of(&["0", "1", "1", "2", "X"])
            };
            let words = [
                ("type", CardType::NAMES),
                ("target", Aim::NAMES),
                ("rarity", Rarity::NAMES),
                ("tags", &["a", "b", "a, b"]),
                ("plus", &["", "exhaust=false, innate"]),
            ];
            let mut cells = vec![
                ("cost", cost),
                ("effects", self.effects()),
                ("plus_effects", self.effects()),
                ("text", "{d} {x} {b} {m} {1}".into()),
            ];
            cells.extend([
                ("hooks", self.hooks(&["", "hand", "anywhere"])),
                (
                    "play_if",
                    self.sometimes(5, |generator| generator.condition(1)),
                ),
            ]);
            cells.extend(words.map(|(field, words)| (field, self.one_of(words))));
            cells.extend(
                ["exhaust", "ethereal", "innate", "retain"].map(|field| (field, self.flag())),
            );
            rows.push(("cards", id, cells));
        }
        for (table, id) in [
            ("statuses", "s0"),
            ("statuses", "s1"),
            ("relics", "r0"),
            ("relics", "r1"),
            ("enemies", "rat"),
            ("enemies", "imp"),
        ] {
            let mut cells = vec![
                ("hooks", self.hooks(&[""])),
                ("modifiers", self.modifiers()),
            ];
            if table == "statuses" {
                cells.extend([
                    ("debuff", self.flag()),
                    ("signed", self.flag()),
                    ("decay", self.one_of(HookEvent::NAMES)),
                    ("decay_by", self.amount()),
                ]);
            } else if table == "enemies" {
                let moves = ["a", "b"].map(|name| {
                    format!(
                        "{name} (attack, weight=({} + 1), {}){}: {}",
                        self.formula(0),
                        self.one_of(&["", "next=a", "max_repeat=1"]),
                        self.when(),
                        self.effects()
                    )
                });
                cells.extend([
                    ("moves", moves.join(" | ")),
                    ("pattern", self.one_of(Pattern::NAMES)),
                    ("starts_with", self.one_of(&["", "s0 2", "s1 1"])),
                ]);
                cells.extend([("hp_min", "4".into()), ("hp_max", "12".into())]);
            }
            rows.push((table, id, cells));
        }
        rows.push((
            "characters",
            "hero",
            vec![
                ("deck", "c0, c1, c2 x2, c3+, strike x4".into()),
                ("relics", "r0, r1".into()),
            ],
        ));
        rows.into_iter().fold(
            Tables::blank()
                .setting("floors", "4")
                .setting("treasure_row", "1"),
            |tables, (table, id, cells)| {
                tables.row(
                    table,
                    id,
                    &cells
                        .iter()
                        .map(|(column, text)| (*column, text.as_str()))
                        .collect::<Vec<_>>(),
                )
            },
        )
    }
}
