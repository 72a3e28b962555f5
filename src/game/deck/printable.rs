//! What goes on the print-and-play sheet.

use super::compile::Compiler;
use super::content::{CardId, Content, EnemyDef, RelicId};
use super::log::effect_in_words;
use super::plan::{named_card, starting_deck};
use super::preview::{hp_range, printed_face};
use super::vocabulary::Pattern;
use crate::game::preview::{CardFace, Emphasis, Span};
use crate::game::print::Stack;
use crate::table::Document;
use crate::table::check::Survey;

pub fn stacks(document: &Document) -> Vec<Stack> {
    let survey = Survey::of(document);
    let mut compiler = Compiler::new(&survey);
    let live = |table| document.named(table).live();
    let start: Vec<_> =
        starting_deck(&survey).iter().filter_map(|name| named_card(&mut compiler, name).ok()).collect();
    let cards: Vec<_> = live("cards").map(|row| compiler.card(row)).collect();
    let relics: Vec<_> = live("relics").map(|row| compiler.relic(row)).collect();
    let enemies: Vec<_> = live("enemies").map(|row| compiler.enemy(row)).collect();
    let content = &compiler.finish();
    let faces = |ids: Vec<CardId>| ids.into_iter().map(|id| printed_face(content, id)).collect();
    let upgrades = cards.iter().filter_map(|id| content[*id].upgrade).collect();
    vec![
        Stack { title: "The starting deck", cards: faces(start) },
        Stack { title: "Every card", cards: faces(cards) },
        Stack { title: "Upgrades", cards: faces(upgrades) },
        Stack { title: "Relics", cards: relics.into_iter().map(|id| relic(content, id)).collect() },
        Stack {
            title: "Enemies",
            cards: enemies.into_iter().map(|id| enemy(content, &content[id])).collect(),
        },
    ]
}

fn plain(text: String) -> Span {
    Span { text, emphasis: Emphasis::Plain }
}

fn relic(content: &Content, id: RelicId) -> CardFace {
    let relic = &content[id];
    let text = super::preview::relic_text(content, id);
    CardFace {
        name: relic.label.name.to_string(),
        art: relic.label.art("relic"),
        text: vec![plain(text)],
        ..CardFace::default()
    }
}

/// All that someone needs to play it by hand. A random enemy's moves have ranges to roll.
fn enemy(content: &Content, enemy: &EnemyDef) -> CardFace {
    let mut text = Vec::new();
    for (status, amount) in &enemy.starts_with {
        text.push(plain(format!("Starts with {amount} {}.\n", content[*status].label.id)));
    }
    text.extend(enemy.first_move.map(|first| plain(format!("Opens with {}.\n", enemy.moves[first].name))));
    let (in_order, total) =
        (enemy.pattern == Pattern::Cycle, enemy.moves.iter().map(|each| u64::from(each.weight)).sum::<u64>());
    text.push(plain(if in_order {
        "In order:".into()
    } else {
        format!("Roll 1–{total}; no move three times running:")
    }));
    let mut rolled = 0;
    for each in &enemy.moves {
        let first = rolled + 1;
        rolled += if in_order { 1 } else { u64::from(each.weight) };
        let roll = match rolled.cmp(&first) {
            std::cmp::Ordering::Less => "–".into(),
            std::cmp::Ordering::Equal => first.to_string(),
            std::cmp::Ordering::Greater => format!("{first}–{rolled}"),
        };
        let effects: Vec<_> = each
            .effects
            .iter()
            .map(|effect| effect_in_words(content, effect, effect.amount.with(0), false))
            .collect();
        text.push(Span { text: format!("\n{roll} {}: ", each.name), emphasis: Emphasis::Number });
        text.push(plain(if effects.is_empty() {
            "nothing.".into()
        } else {
            format!("{}.", effects.join(", "))
        }));
    }
    let rarity = hp_range(enemy.hp_min.into(), enemy.hp_max.into());
    CardFace {
        name: enemy.label.name.to_string(),
        art: enemy.label.art("enemy"),
        rarity,
        text,
        ..CardFace::default()
    }
}
