//! What the wand writes of any effects is read as those effects.

use super::reading::{cell, game, typed};
use crate::deck::DeckGame;
use crate::deck::reading::op_of;
use crate::deck::text::{Part, Placeholder, Template};
use crate::engine::{OpId, Rng, Seed};
use crate::game::Previews;
use crate::table::Record;

/// Lines of every op. A word in capitals is one of [`PARTS`].
const LINES: &[&str] = &[
    "damage AMOUNT TIMES FOE",
    "damage NUMBER @self raw",
    "block AMOUNT TIMES",
    "block NUMBER FRIEND",
    "apply DEBUFF AMOUNT FOE",
    "apply DEBUFF NUMBER @self",
    "apply strength SIGNED",
    "apply strength SIGNED @opponent",
    "apply spark NUMBER",
    "heal AMOUNT",
    "heal NUMBER FRIEND",
    "lose_hp AMOUNT",
    "lose_hp NUMBER @all",
    "max_hp SIGNED",
    "lose_block FOE",
    "draw AMOUNT",
    "energy SIGNED",
    "gold SIGNED",
    "gain steam SIGNED",
    "add_card shiv NUMBER PILE",
    "move_cards CARDS >exhaust",
    "move_cards [hand choose 2] >discard",
    "move_cards [discard choose 1] PILE",
    "move_cards [pool random 1 type=attack] >hand",
    "copy_cards CARDS NUMBER PILE",
    "upgrade CARDS LASTS",
    "set_cost CARDS NUMBER LASTS",
    "retain CARDS",
    "play [draw top 1]",
    "repeat CARDS",
    "set_var heat NUMBER LASTS",
    "add_var heat SIGNED LASTS",
    "mark heat CARDS NUMBER",
    "summon rat",
    "summon rat NUMBER",
    "flee @all",
    "set_move Bite @opponent",
    "choose_move @random",
    "collapse",
    "scry AMOUNT",
    "shuffle",
    "cleanse",
    "leave stance",
    "charge SIGNED",
    "release orbs NUMBER",
    "drop orbs NUMBER",
    "trigger orbs NUMBER",
    "requeue orbs NUMBER",
    "slots orbs SIGNED",
    "end_turn",
    "extra_turn",
    "signal bell",
    "menu fork",
    "gain_relic anchor 1",
    "lose_relic 1 pick=choose",
    "gain_potion NUMBER rarity=rare",
    "lose_potion tonic 1",
    "potion_slots SIGNED",
];

const PARTS: &[(&str, &[&str])] = &[
    ("NUMBER", &["1", "2", "7"]),
    ("SIGNED", &["1", "3", "-1", "-2"]),
    (
        "AMOUNT",
        &[
            "1",
            "5",
            "X",
            "self.block",
            "(2 * target.burn + 1)",
            "(self.hp / 2)",
            "cards(pile: hand, type: skill)",
            "(max(1, self.energy))",
            "this_turn(card_played)",
        ],
    ),
    (
        "TIMES",
        &[
            "",
            "",
            "x2",
            "x3",
            "x(X)",
            "x(cards(pile: hand, tag: fire))",
            "x(enemies.count)",
        ],
    ),
    (
        "FOE",
        &["", "", "@all", "@random", "@chosen", "@weakest", "@back"],
    ),
    ("FRIEND", &["@ally", "@allies", "@front_ally"]),
    ("DEBUFF", &["weak", "burn"]),
    ("PILE", &[">hand", ">draw", ">top", ">bottom"]),
    ("LASTS", &["", "lasts=turn", "lasts=run"]),
    (
        "CARDS",
        &[
            "[hand]",
            "[hand choose 1]",
            "[hand random 2 type=attack]",
            "[discard up_to 3 tag=fire]",
            "[draw top 2]",
            "[hand if card.cost > 1]",
        ],
    ),
    (
        "CONDITION",
        &[
            "",
            "",
            "",
            "if self.hp < 50%",
            "if target.weak > 0",
            "if not self.block > 0",
            "if this_turn(card_discarded) > 0",
            "if enemies.count >= 2 and gold > 9",
        ],
    ),
];

fn filled(line: &str, chance: &mut Rng) -> String {
    let mut word = |word| {
        PARTS
            .iter()
            .find(|(name, _)| *name == word)
            .map_or(word, |(_, choices)| choices[chance.index(choices.len())])
    };
    line.split(' ').map(&mut word).collect::<Vec<_>>().join(" ")
}

fn with_numbers(text: &str, card: Record) -> String {
    let roles = || {
        card.records("effects")
            .map(|effect| op_of(effect).unwrap().def().role)
    };
    let shown = |part| match part {
        Part::Words(words) | Part::Unknown(words) => words.to_string(),
        Part::Pair(pair) => pair.base.to_string(),
        Part::Number(placeholder) => {
            let effect = card
                .records("effects")
                .nth(placeholder.place_among_roles(roles()).unwrap())
                .unwrap();
            effect
                .int(if placeholder == Placeholder::Hits {
                    "times"
                } else {
                    "amount"
                })
                .abs()
                .to_string()
        }
    };
    Template::parse(text).0.into_iter().map(shown).collect()
}

#[test]
fn worded_effects_read_back_the_same() {
    let has_a_line = |op: &OpId| {
        LINES
            .iter()
            .any(|line| line.split(' ').next() == Some(op.def().name))
    };
    assert_eq!(
        OpId::all()
            .find(|op| !has_a_line(op))
            .map(|op| op.def().name),
        None
    );
    let mut chance = Seed::FIXED.stream(0, 0);
    let game = game();
    let mut failures = Vec::new();
    for line in LINES.iter().cycle().take(8 * LINES.len()) {
        let second = LINES[chance.index(LINES.len())];
        let effects = filled(&format!("{line} CONDITION ; {second}"), &mut chance);
        let model = game.clone().card("model", &effects, &[("cost", "X")]);
        let cards = model.0.id_of("cards");
        let text = DeckGame::compose(&model.0, cards, model.0[cards].find("model").unwrap())
            .remove(0)
            .1;
        let text = with_numbers(&text, model.0[cards].find("model").unwrap().record());
        let read = typed(
            game.clone(),
            "cards",
            "model",
            &[("cost", "X"), ("text", &text)],
        );
        let [wanted, found] =
            [&model, &read].map(|tables| cell(tables, "cards", "model", "effects"));
        if wanted != found {
            failures.push(format!("{wanted}\n  {text}\n  {found}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
