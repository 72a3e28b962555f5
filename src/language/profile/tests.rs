//! Every action, target, subject and test, on a small game with places, allies and a summon.

use std::sync::LazyLock;

use serde_json::json;

use super::*;
use crate::table::check::Analysis;
use crate::table::{Column, Names, Severity, TableSchema, Value};

static DIALECT: Dialect = Dialect {
    spells: "spells",
    states: Names::Rows("states"),
    monsters: Names::Rows("monsters"),
    races: Names::Coined("race"),
    own_words: &[super::WEAPON],
    lacks: &[],
};
static SCHEMA: LazyLock<TableSchema> = LazyLock::new(|| table(&DIALECT, |_, _| {}));

/// Id, side, life of 100, cell, danger, and the words that it answers to.
type Piece = (FighterId, bool, i32, i32, f32, &'static str);

const PIECES: [Piece; 7] = [
    (-3, true, 40, 9, 2.0, "4109 137"),
    (-2, true, 15, 3, 9.0, "wolf beast 42"),
    (-1, true, 15, 2, 1.0, "wolf beast"),
    (1, false, 50, 0, 0.0, "blessed"),
    (2, false, 30, -1, 0.0, "cursed"),
    (3, false, 30, -4, 0.0, ""),
    (4, false, 5, 1, 0.0, "summon"),
];
const WORDS: [&str; 12] = [
    "4109", "137", "wolf", "beast", "42", "blessed", "cursed", "bolt", "mend", "ward", "storm",
    "sword",
];

struct TestArena {
    actor: FighterId,
}

fn piece(id: FighterId) -> Piece {
    *PIECES.iter().find(|piece| piece.0 == id).unwrap()
}

fn fighter((id, is_enemy, life, ..): Piece) -> Fighter {
    Fighter {
        id,
        is_enemy,
        life,
        max_life: 100,
        shield: 20,
    }
}

fn name(word: &str) -> Name {
    WORDS
        .iter()
        .position(|known| *known == word)
        .map_or(Name::NONE, |at| Name(at as u32))
}

impl Arena for TestArena {
    fn actor(&self) -> Fighter {
        fighter(piece(self.actor))
    }
    fn fighters(&self) -> impl Iterator<Item = Fighter> {
        PIECES.into_iter().map(fighter)
    }
    fn is(&self, id: FighterId, _: Noun, wanted: Name) -> bool {
        wanted != Name::NONE && piece(id).5.split(' ').any(|word| name(word) == wanted)
    }
    fn distance(&self, id: FighterId) -> Option<i32> {
        Some((piece(id).3 - piece(self.actor).3).abs())
    }
    fn danger(&self, id: FighterId) -> f32 {
        piece(id).4
    }
    fn ap(&self) -> i32 {
        6
    }
    fn mp(&self) -> Option<i32> {
        Some(3)
    }
    fn round(&self) -> i32 {
        4
    }
    fn turn(&self) -> i32 {
        if self.actor == 4 { 1 } else { 4 }
    }
}

/// A cell. There is a wall at 5 and beyond.
impl Place for i32 {
    fn score(&self) -> f32 {
        -(self.abs() as f32)
    }
    fn distance(&self, id: FighterId) -> i32 {
        (piece(id).3 - self).abs()
    }
    fn danger(&self) -> f32 {
        20.0 - Place::distance(self, -2) as f32
    }
    fn is_in_cover(&self) -> bool {
        *self >= 5
    }
}

fn row(cells: &[(&str, &str)]) -> Value {
    let mut row = Value::from(json!({ "id": "mine" }));
    cells
        .iter()
        .for_each(|(column, text)| Column::named(column).write(&SCHEMA, &mut row, text));
    row
}

fn findings(row: &Value) -> Vec<(Severity, String)> {
    Analysis::of(&SCHEMA, SCHEMA.record(row))
        .findings
        .iter()
        .map(|found| (found.code.severity, found.message.to_string()))
        .collect()
}

fn profile(cells: &[(&str, &str)]) -> Profile {
    let row = row(cells);
    assert!(
        findings(&row)
            .iter()
            .all(|(severity, _)| *severity == Severity::Warning),
        "{:?}",
        findings(&row)
    );
    Profile::read(SCHEMA.record(&row), |_, word| name(word))
}

/// Left to itself it casts bolt at -3, for 6.
fn think(profile: &Profile, actor: FighterId, memory: &Memory) -> Thought<String> {
    let each = |spell: &str, reach, score, purposes: Purposes| {
        let (hits, at) = if let Reach::One(id) = reach {
            (vec![(id, score)], id.to_string())
        } else {
            (Vec::new(), "all".into())
        };
        Move {
            action: format!("{spell} {at}"),
            spell: name(spell),
            is_weapon: spell == "sword",
            purposes,
            reach,
            score,
            hits: hits.into(),
        }
    };
    let none = Purposes::default();
    let attacks = [
        ("bolt", -3, 6.0),
        ("bolt", -2, 2.5),
        ("bolt", -1, 4.0),
        ("sword", -1, 4.5),
    ];
    let mut thought = Thought::default();
    thought.moves.extend(attacks.map(|(spell, id, score)| {
        each(
            spell,
            Reach::One(id),
            score,
            Purposes {
                attacks: true,
                ..none
            },
        )
    }));
    thought.moves.extend((1..=4).map(|id| {
        each(
            "mend",
            Reach::One(id),
            1.0,
            Purposes {
                heals: true,
                ..none
            },
        )
    }));
    thought.moves.extend([
        each(
            "ward",
            Reach::One(1),
            -1.0,
            Purposes {
                buffs: true,
                ..none
            },
        ),
        each("storm", Reach::Enemies, 0.5, none),
    ]);
    profile.decide(&TestArena { actor }, memory, &mut thought);
    thought
}

fn choice_with(cells: &[(&str, &str)], actor: FighterId) -> String {
    let thought = think(&profile(cells), actor, &Memory::default());
    thought
        .chosen()
        .map_or(format!("{:?}", thought.choice), |chosen| {
            chosen.action.clone()
        })
}

fn assert_choices(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(rules, wanted)| {
        assert_eq!(choice_with(&[("rules", rules)], 1), *wanted, "{rules}")
    });
}

#[test]
fn each_forcing_action_comes_before_free_play() {
    assert_choices(&[
        ("", "bolt -3"),
        ("cast spell=storm", "storm all"),
        ("cast spell=weapon", "sword -1"),
        ("cast spell=bolt target=fighter:-2", "bolt -2"),
        ("cast spell=storm target=closestEnemy", "storm all"),
        ("attack", "bolt -3"),
        ("heal", "mend 1"),
        ("buff", "ward 1"),
        ("endTurn after=10", "Pass(10.0)"),
    ]);
}

#[test]
fn each_target_names_one_fighter_and_a_tie_goes_to_the_lowest_id() {
    assert_choices(&[
        ("heal target=self", "mend 1"),
        ("attack target=lowestLifeEnemy", "bolt -2"),
        ("heal target=lowestLifeAlly", "mend 4"),
        ("attack target=closestEnemy", "sword -1"),
        ("attack target=mostDangerousEnemy", "bolt -2"),
        ("attack target=monster:wolf", "bolt -2"),
        ("cast spell=bolt target=race:137", "bolt -3"),
        ("heal target=fighter:3", "mend 3"),
    ]);
    assert_eq!(
        choice_with(&[("rules", "heal target=lowestLifeAlly")], 4),
        "mend 2"
    );
}

#[test]
fn a_rule_that_cannot_be_played_is_passed_over_and_says_why() {
    let rules = "endTurn if self.ap > 6; attack target=monster:dragon; buff target=lowestLifeAlly; heal; attack; focus target=self";
    let profile = profile(&[("rules", rules)]);
    assert_eq!(
        profile.explain(&think(&profile, 1, &Memory::default()), |each| each
            .action
            .clone()),
        [
            "Rule 2 is passed over: its target is not there.",
            "Rule 3 is passed over: it cannot be played now.",
            "Rule 4 applies: Heal.",
            "Rule 5 holds, but something comes before it.",
            "Rule 6 applies: Focus on itself.",
            "Not holding: rule 1.",
            "Scores: bolt -3 6.0, sword -1 4.5, bolt -1 4.0, bolt -2 2.5, mend 1 2.0, mend 2 1.0.",
        ]
    );
}

#[test]
fn focus_and_avoid_add_up() {
    assert_choices(&[
        ("focus target=closestEnemy", "sword -1"),
        ("focus target=monster:wolf", "bolt -3"),
        (
            "focus target=monster:wolf; focus target=lowestLifeEnemy",
            "bolt -2",
        ),
        ("avoid target=monster:4109", "sword -1"),
        ("avoid spell=weapon target=monster:4109", "bolt -1"),
        ("avoid spell=bolt; avoid spell=weapon; attack", "mend 1"),
        (
            "focus target=closestEnemy; avoid target=closestEnemy",
            "bolt -3",
        ),
        (
            "avoid spell=bolt; avoid spell=weapon; avoid spell=mend; avoid spell=storm",
            "Nothing",
        ),
    ]);
}

#[test]
fn only_the_first_movement_rule_that_holds_applies() {
    let cells: Vec<_> = (-6..=7).collect();
    for (rules, wanted) in [
        ("", 0),
        ("retreat to=outOfReach", -6),
        ("retreat to=cover", 7),
        ("approach", 2),
        ("approach target=monster:4109", 7),
        ("keepDistance min=4", -2),
        ("keepDistance min=1 max=1", 1),
        (
            "retreat if self.ap < 1; approach target=monster:dragon; approach; retreat",
            2,
        ),
    ] {
        let chosen = profile(&[("rules", rules)]).choose_place(
            &TestArena { actor: 1 },
            &cells,
            &mut Thought::<()>::default(),
        );
        assert_eq!(cells[chosen.unwrap()], wanted, "{rules}");
    }
}

#[test]
fn each_subject_and_test_holds_when_it_should_and_only_then() {
    let holds = |when: &str, actor| {
        choice_with(&[("rules", &format!("endTurn if {when}"))], actor).starts_with("Pass")
    };
    for (yes, no) in [
        ("self.life < 51", "self.life < 50"),
        ("self.life < 60% > 20%", "self.life < 60% > 50%"),
        ("self.shield > 19%", "self.shield > 20"),
        ("self.ap > 5", "self.ap < 6"),
        ("self.mp < 4", "self.mp > 3"),
        ("self.state is blessed", "self.state is cursed"),
        ("enemy.state is 42", "enemy.state is blessed"),
        ("ally.state is cursed", "ally.state is blessed"),
        ("ally.life < 6%", "ally.life > 30"),
        ("enemies.count is 3", "enemies.count >= 4"),
        ("allies.count <= 3", "allies.count <= 2"),
        ("enemies.within cells 3 >= 2", "enemies.within cells 2 >= 2"),
        ("allies.within cells 1 <= 2", "allies.within cells 4 <= 2"),
        ("enemy.monster is 4109", "enemy.monster is dragon"),
        ("enemy.race is beast", "enemy.race is cursed"),
        ("fight.round >= 4", "fight.round <= 3"),
        ("fight.turn is 4", "fight.turn is 1"),
        ("self.ap > 9 or self.mp > 1", "self.ap > 9 and self.mp > 1"),
        ("not self.mood is 1", "self.mood is 1"),
        (
            "not (self.ap > 9 or self.mp > 9)",
            "target.life > 0 or target.distance > 0",
        ),
    ] {
        assert!(holds(yes, 1) && !holds(no, 1), "{yes}, {no}");
    }
    assert!(
        holds(
            "self.life < 6 and fight.turn is 1 and ally.state is blessed",
            4
        ),
        "a summon reads itself"
    );
}

#[test]
fn a_spell_is_used_only_where_its_condition_holds() {
    let with = |when| {
        choice_with(
            &[
                (
                    "spells",
                    &json!([{ "spell": "bolt", "when": when }]).to_string(),
                ),
                ("rules", "cast spell=bolt"),
            ],
            1,
        )
    };
    assert_eq!(
        with(json!({ "target.life": { "below": "20%" } })),
        "bolt -1"
    );
    assert_eq!(
        with(json!({ "target.distance": { "above": 2, "below": 4 } })),
        "bolt -2"
    );
    assert_eq!(with(json!({ "self.ap": { "above": 6 } })), "sword -1");
}

#[test]
fn the_opening_comes_first_and_once() {
    let profile = profile(&[("opening", "ward, missing, storm, ward"), ("rules", "heal")]);
    let mut memory = Memory::default();
    let made = [(); 4].map(|()| {
        let chosen = think(&profile, 1, &memory).chosen().unwrap().clone();
        memory.note(&profile, 1, &chosen);
        chosen.action
    });
    assert_eq!(made, ["ward 1", "storm all", "ward 1", "mend 1"]);
}

#[test]
fn a_refusal_or_a_warning_names_the_subject_or_the_test() {
    for (rule, severity, words) in [
        (
            json!({ "when": { "enemies.count": { "below": 2 } } }),
            Severity::Error,
            "`enemies.count` takes no `below`",
        ),
        (
            json!({ "when": { "self.life": { "is": 2 } } }),
            Severity::Error,
            "`self.life` takes no `is`",
        ),
        (
            json!({ "when": { "self.mp": { "above": "5%" } } }),
            Severity::Error,
            "`self.mp` takes no percentage",
        ),
        (
            json!({ "when": { "target.distance": { "above": "5%" } } }),
            Severity::Error,
            "`target.distance` takes no percentage",
        ),
        (
            json!({ "when": { "allies.within": { "atLeast": 1 } } }),
            Severity::Error,
            "`allies.within` needs `cells`",
        ),
        (
            json!({ "when": { "self.lif": { "below": 1 } } }),
            Severity::Warning,
            "`self.lif` is unknown, so it never holds; did you mean `self.life`?",
        ),
        (
            json!({ "when": { "target.life": { "below": 1 } } }),
            Severity::Warning,
            "`target.life` never holds outside",
        ),
        (
            json!({ "do": { "atack": {} } }),
            Severity::Error,
            "no action `atack`; did you mean `attack`?",
        ),
        (
            json!({ "do": { "cast": {} } }),
            Severity::Error,
            "`cast` needs a `spell`",
        ),
        (
            json!({ "do": { "heal": { "to": "cover" } } }),
            Severity::Error,
            "`heal` has no setting `to`",
        ),
        (
            json!({ "do": { "focus": { "target": "boss" } } }),
            Severity::Error,
            "no target `boss`",
        ),
        (
            json!({ "do": { "heal": {}, "buff": {} } }),
            Severity::Error,
            "expected one action",
        ),
    ] {
        let whole = json!({ "do": rule.get("do").unwrap_or(&json!({ "endTurn": {} })), "when": rule.get("when") });
        let found = findings(&json!({ "id": "a", "rules": [whole] }).into());
        assert!(
            found
                .iter()
                .any(|found| found.0 == severity && found.1.contains(words)),
            "{rule}: {found:?}"
        );
    }
}

#[test]
fn rules_in_their_json_spelling_load_read_as_sentences_and_survive_the_line() {
    let rules = json!([
        { "when": { "self.life": { "below": "30%" } }, "do": { "retreat": { "to": "outOfReach" } } },
        { "when": { "ally.life": { "below": "40%" } }, "do": { "heal": { "target": "lowestLifeAlly" } } },
        { "when": { "enemies.within": { "cells": 1, "atLeast": 2 } }, "do": { "keepDistance": { "min": 2 } } },
        { "when": { "enemy.monster": { "is": 4109 } }, "do": { "focus": { "target": { "monster": 4109 } } } },
        { "when": { "self.ap": { "above": 4 } }, "do": { "avoid": { "spell": "weapon" } } },
        { "when": { "fight.round": { "atLeast": 30 } }, "do": { "endTurn": { "after": 10 } } },
        { "when": { "any": [{ "fight.round": { "atMost": 2 } }, { "enemy.state": { "is": 42 } }],
                    "not": { "enemies.within": { "cells": 2, "atLeast": 3 } } }, "do": { "attack": { "target": { "fighter": -2 } } } },
    ]);
    let written = Value::from(json!({ "id": "a", "rules": rules }));
    assert_eq!(findings(&written), []);
    let line = Column::named("rules").text_in(&SCHEMA, &written);
    assert!(
        line.starts_with("retreat to=outOfReach if self.life < 30%; heal "),
        "{line}"
    );
    assert_eq!(
        sentences(SCHEMA.record(&row(&[("rules", &line)]))),
        [
            "1. When its life is below 30%, retreat out of reach.",
            "2. When an ally's life is below 40%, heal the ally with the least life.",
            "3. When the number of enemies within 1 cell is at least 2, keep at least 2 cells from the nearest enemy.",
            "4. When 4109 is among the enemies, focus on 4109.",
            "5. When its AP is above 4, do not use the weapon.",
            "6. When the round is at least 30, end the turn after 10 s.",
            "7. When (the round is at most 2 or an enemy has 42) and the number of enemies within 2 cells is not at least 3, attack fighter -2.",
            "Otherwise play what scores best.",
        ]
    );
}
