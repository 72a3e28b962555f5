//! The deck game's structured cells, each on one line.

mod behaviour;
mod changes;
mod complete;
mod effects;
mod headed;
mod lists;
mod moves;
mod options;

pub use behaviour::{CARD_HOOKS, HOOKS, ModifiersLine};
pub use changes::{ACT_SETTINGS_LINE, LEVEL_SETTINGS_LINE, PLUS_LINE};
pub use effects::SelectorLine;
pub use lists::{CostsLine, DeckLine, RollsLine, StatusesLine, WeightedLine};
pub use moves::MovesLine;
pub use options::{ADDED_OPTIONS, EVENT_OPTIONS, MENU_OPTIONS, PagesLine};

use crate::deck::subjects::VOCABULARY;
use crate::engine::Subject;
use crate::language::grammar::Grammar;

pub static GRAMMAR: Grammar<Subject> = Grammar {
    vocabulary: &VOCABULARY,
    effect: &super::EFFECT,
    example: "damage 6 x2; apply weak 1 @all",
    parse_effects: effects::parse_effects,
    print_effect: effects::print_effect,
    complete_effects: complete::effects,
};

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::{Notation, Value};

    #[test]
    fn lines_come_back_as_they_were_typed() {
        let samples: &[(&dyn Notation, &str)] = &[
            (
                &GRAMMAR,
                "damage (6 + 2 * cards(tag: fire)) x(X) raw if target.state is weak and self.hp < 50%",
            ),
            (
                &GRAMMAR,
                "apply gold stacks; move_cards [hand choose 2 type=attack if card.cost > 0] >exhaust; flee",
            ),
            (
                &GRAMMAR,
                r#"set_cost [pool random (stacks + 1) among=3] 0 lasts=turn; set_move "Curl Up"; add_var n -1 @player"#,
            ),
            (
                &HOOKS,
                "hp_lost if self.hp <= 50%: set_move Split | death: summon rat x2",
            ),
            (&CARD_HOOKS, "card_played anywhere: add_var n 1"),
            (
                &ModifiersLine,
                "hit_dealt add stacks | hp_lost set 0 if event.amount > 1: apply ward -1",
            ),
            (
                &MovesLine,
                "What if (attack, weight=(3 * streak(Nap)), max_repeat=1, next=Nap) if fight.turn > 2: \
                 damage 6 | Nap () if gold is 0:",
            ),
            (
                &PLUS_LINE,
                "exhaust=false, innate, tags=(a, b), hooks=(card_drawn: draw 1)",
            ),
            (
                &GRAMMAR,
                "damage 6 x2; apply weak 1 @all; add_card slimed 2 >draw",
            ),
            (
                &GRAMMAR,
                r#"apply strength -2 @opponent; add_card "odd one; x2" 0; draw 1 x0"#,
            ),
            (
                &GRAMMAR,
                r#"explode 3; damage 1 status=weak sound={"file":"a b.ogg"}"#,
            ),
            (
                &MovesLine,
                "Bite (attack): damage 6; apply weak 1 | Curl Up (defend, 3): block 5 | Nap (0):",
            ),
            (&MovesLine, r#""a: b" ("odd, one"): heal 1"#),
            (&StatusesLine, "strength 2; thorns 3"),
            (
                &EVENT_OPTIONS,
                r#"Pay, and pass (cost=(gold 50, hp (run.floor + 1)), next=inside) if gold > 9: heal 5 | "Fight: now" (page=inside, fight=rats): ~ It bites (3): lose_hp 2 ~ Nothing (next=start):"#,
            ),
            (
                &PagesLine,
                r#"inside (text="It is dark, and cold."): gold 5"#,
            ),
            (&RollsLine, "2 of rat / bat, bat | 3 different of a / a / b"),
            (&WeightedLine(0), "strike 3, bash"),
            (&ACT_SETTINGS_LINE, "floors=15, boss_pool=rare"),
            (
                &GRAMMAR,
                "gain_relic 1 from=boss pick=choose among=3; lose_relic idol 1; collapse holds",
            ),
            (&DeckLine, "strike x5, bash+, defend+ x2"),
            (&DeckLine, r#""c++"+, "c++""#),
        ];
        for (notation, line) in samples.iter().copied() {
            assert_eq!(
                notation.print(&notation.parse(line).unwrap()).as_deref(),
                Some(line)
            );
        }
    }

    #[test]
    fn an_effect_has_every_key() {
        let effect = json!([{ "op": "apply", "amount": 2, "times": 1, "status": "weak", "target": "all", "card": "", "pile": "" }]);
        for line in [
            "apply weak 2 @all",
            " APPLY 2 Weak @All ;",
            "apply weak 2 target=all",
        ] {
            assert_eq!(GRAMMAR.parse(line), Ok(effect.clone().into()));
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
            ("play [draw top 3 up_to 3]", 17, "twice"),
            ("add_card \"oops", 9, "cut off"),
        ] {
            let error = GRAMMAR.parse(line).unwrap_err();
            assert!(
                error.at == at && error.cause.contains(cause),
                "{line}: {error}"
            );
        }
    }

    #[test]
    fn a_formula_among_a_moves_details_is_its_weight() {
        assert_eq!(
            MovesLine.parse("A (attack, var(n)):"),
            MovesLine.parse("A (attack, weight=(var(n))):")
        );
        assert!(
            MovesLine
                .parse("A (attack, 2 * stacks):")
                .unwrap_err()
                .cause
                .contains("in brackets")
        );
    }

    #[test]
    fn what_a_line_cannot_hold_is_not_printed() {
        assert_eq!(GRAMMAR.print(&json!([7]).into()), None);
        assert_eq!(
            HOOKS.print(&json!([{ "on": "death", "do": 7 }]).into()),
            None
        );
        let twice = Value::List(vec![Value::object([
            ("op", "draw".into()),
            ("amount", 1.into()),
            ("amount", 2.into()),
        ])]);
        assert_eq!(GRAMMAR.print(&twice), None);
    }
}
