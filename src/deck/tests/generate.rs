//! Content from the whole language, made by chance. It is valid, but need make no sense.

use super::kit::Tables;
use crate::deck::subjects::VOCABULARY;
use crate::engine::{
    Aim, AmountUse, EffectField, HookEvent, How, Keyword, Lasts, OpId, Pattern, Pick, Pile, Place,
    Quantity, Rng, Seed, Target, Usable,
};
use crate::table::Names;

/// A row's table, its id, and its cells by column.
type PlacedRow = (&'static str, &'static str, Vec<(&'static str, String)>);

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
                "s0", "s1", "s2", "s3", "poison", "strength", "weak", "thorns",
            ],
            Names::Rows("card_types") => &["attack", "skill", "power", "curse", "song"],
            Names::Rows("rarities") => &["common", "common", "uncommon", "rare", "special", "odd"],
            Names::Rows("resources") => &["steam", "steam", "gold", "hp", "max_hp", "energy"],
            Names::Rows("relics") => &["r0", "r1", "r2"],
            Names::Rows("potions") => &["p0", "p1"],
            Names::Rows("zones") => &["orbs"],
            Names::Rows("keywords") => &["echo", "exhaust"],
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
        let filter = self.one_of(&[
            "",
            "",
            "type=attack",
            "tag=a",
            "among=2",
            "card=c1",
            "depth=2",
        ]);
        let place = self.one_of(Place::NAMES);
        let filter = if place == "pool" {
            filter + &self.one_of(&["", " from=odds"])
        } else {
            filter
        };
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
                EffectField::Move | EffectField::Var | EffectField::Group | EffectField::Signal => {
                    subject = self.name(Names::Coined(""))
                }
                EffectField::Cards => options.insert(0, self.selector()),
                EffectField::Pile => options.push(format!(">{}", self.one_of(Pile::NAMES))),
                EffectField::Lasts => options.push(format!("lasts={}", self.one_of(Lasts::NAMES))),
                EffectField::Resource => subject = self.name(Names::Rows("resources")),
                EffectField::Zone => subject = "orbs".into(),
                EffectField::Menu => subject = "choice".into(),
                EffectField::Relic => subject = self.one_of(&["", "r1", "r2"]),
                EffectField::Potion => subject = self.one_of(&["", "p0", "p1"]),
                EffectField::From => options.push(self.one_of(&["", "from=odds"])),
                EffectField::Rarity => options.push(self.one_of(&["", "", "rarity=common"])),
                EffectField::Among => options.push(self.one_of(&["", "among=2"])),
                EffectField::Pick => options.push(format!("pick={}", self.one_of(Pick::NAMES))),
                EffectField::Side => {
                    options.push(self.one_of(&["", "side=player", "side=enemies"]))
                }
                EffectField::Event => options.push(self.one_of(&["", "event=turn_end"])),
                EffectField::Raw
                | EffectField::Upgraded
                | EffectField::Holds
                | EffectField::Ahead => options.push(self.one_of(&["", "", field.name()])),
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

    /// `places` say where an option stands, and `ways` where it leads.
    fn options(&mut self, places: &[&str], ways: &[&str]) -> String {
        self.several(0, 3, " | ", |generator| {
            let cost = generator.one_of(&["", "", "cost=(gold 20)", "cost=(hp 3, steam 1)"]);
            let outcomes = generator.several(0, 2, "", |generator| {
                format!(
                    " ~ So ({}, {}): {}",
                    generator.amount(),
                    generator.one_of(ways),
                    generator.effects()
                )
            });
            let details = [
                generator.one_of(&["id=a", "id=b"]),
                generator.one_of(places),
                generator.one_of(ways),
                cost,
            ]
            .join(", ");
            format!(
                "Do ({details}){}: {}{outcomes}",
                generator.when(),
                generator.effects()
            )
        })
    }

    fn rows_of_a_whole_game(&mut self) -> Vec<PlacedRow> {
        let fixed = |cells: &[(&'static str, &str)]| {
            cells
                .iter()
                .map(|(column, text)| (*column, (*text).to_owned()))
                .collect::<Vec<_>>()
        };
        let on_pages = ["", "page=later"];
        let menu = |generator: &mut Self, ways| {
            vec![
                ("options", generator.options(&on_pages, ways)),
                ("pages", format!("later: {}", generator.effects())),
            ]
        };
        vec![
            ("zones", "orbs", fixed(&[("slots", "2")])),
            (
                "card_types",
                "song",
                vec![("after_play", self.one_of(Pile::NAMES))],
            ),
            ("rarities", "odd", fixed(&[("weight", "20")])),
            (
                "keywords",
                "echo",
                vec![
                    ("effects", self.effects()),
                    ("hooks", self.hooks(&["", "hand"])),
                ],
            ),
            (
                "resources",
                "steam",
                vec![
                    ("refill", self.one_of(&["0", "1"])),
                    ("lasts", self.one_of(&["turn", "fight", "run"])),
                ],
            ),
            (
                "pools",
                "odds",
                fixed(&[("cards", "c0 3, c1"), ("relics", "r2"), ("rarity", "odd")]),
            ),
            (
                "menus",
                "choice",
                menu(self, &["", "", "next=later", "next=start"]),
            ),
            (
                "events",
                "well",
                menu(
                    self,
                    &[
                        "",
                        "next=later",
                        "next=start",
                        "fight=brawl",
                        "fight=brawl, next=later",
                    ],
                ),
            ),
            (
                "encounters",
                "brawl",
                vec![
                    ("pool", self.one_of(&["easy", "event"])),
                    ("rolls", "2 of rat / imp".into()),
                    ("on_win", self.effects()),
                ],
            ),
            (
                "acts",
                "first",
                vec![
                    ("rooms", "event, fight, shop, rest, boss".into()),
                    ("effects", self.effects()),
                ],
            ),
            (
                "acts",
                "second",
                vec![
                    ("when", self.condition(1)),
                    ("effects", self.effects()),
                    ("settings", "reward_pool=odds, potion_percent=90".into()),
                ],
            ),
        ]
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
                (
                    "type",
                    &[
                        "attack", "attack", "skill", "power", "status", "curse", "song",
                    ][..],
                ),
                ("target", Aim::NAMES),
                ("rarity", &["common", "uncommon", "rare", "special", "odd"]),
                ("keywords", &["", "", "echo"]),
                ("other_costs", &["", "", "", "steam 1", "hp 2, gold 5"]),
                ("max_upgrades", &["1", "3"]),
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
            ("statuses", "s2"),
            ("statuses", "s3"),
            ("relics", "r2"),
            ("potions", "p0"),
            ("potions", "p1"),
            ("levels", "hard"),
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
                    ("group", self.one_of(&["", "a", "a"])),
                    ("zone", self.one_of(&["", "", "orbs"])),
                ]);
            } else if table == "potions" {
                cells.extend([
                    ("effects", self.effects()),
                    ("target", self.one_of(Aim::NAMES)),
                    ("usable", self.one_of(Usable::NAMES)),
                ]);
            } else if table == "relics" {
                cells.push((
                    "options",
                    self.options(&["menu=rest", "menu=reward", "menu=choice"], &[""]),
                ));
            } else if table == "enemies" {
                cells[0].1 += &self.one_of(&[
                    "",
                    "",
                    " | death if var(a) is 0: set_var a; collapse holds",
                    " | death: collapse",
                ]);
                cells.push((
                    "aim",
                    self.one_of(&["front", "back", "weakest", "random", "player"]),
                ));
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
        rows.extend(self.rows_of_a_whole_game());
        rows.push((
            "characters",
            "hero",
            vec![
                ("deck", "c0, c1, c2 x2, c3+, strike x4".into()),
                ("relics", "r0, r1".into()),
                ("companions", self.one_of(&["", "imp"])),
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
