//! What goes on the print-and-play sheet.

use super::compile::Compiler;
use super::game::DeckGame;
use super::preview::hp_range;
use super::start::Start;
use super::text::Placeholder;
use super::wording::Voice;
use super::{faces, translation};
use crate::engine::{
    Amount, CardId, Content, Dictionary, EnemyId, Keyword, Pattern, PotionId, RelicId, StatusId,
    Target,
};
use crate::game::SetupError;
use crate::game::preview::{CardFace, Emphasis, Span};
use crate::game::print::{Printable, Stack};
use crate::table::check::DocumentIndex;
use crate::table::rules_text::GeneratedText;
use crate::table::{Document, Value};

impl Printable for DeckGame {
    fn printable(document: &Document, language: Option<&str>) -> Result<Vec<Stack>, SetupError> {
        let dictionary = language.map(|code| translation::dictionary(document, code));
        Ok(stacks(document, dictionary.transpose()?))
    }

    fn string_table(document: &Document) -> Vec<Value> {
        translation::string_table(document)
    }

    fn generated_text(document: &Document) -> Vec<GeneratedText> {
        super::generated_text::of(document)
    }
}

fn stacks(document: &Document, dictionary: Option<Dictionary>) -> Vec<Stack> {
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    let live = |table| document.named(table).live();
    let characters: Vec<_> = live("characters").map(Some).collect();
    let decks = if characters.is_empty() {
        vec![None]
    } else {
        characters
    }
    .into_iter()
    .flat_map(|character| Start::of(&lookup, character).deck());
    let start: Vec<_> = decks
        .filter_map(|name| compiler.named_card(&name).ok())
        .collect();
    let statuses: Vec<_> = live("statuses")
        .filter_map(|row| compiler.status(row.id()))
        .collect();
    let cards: Vec<_> = live("cards").map(|row| compiler.card(row)).collect();
    let relics: Vec<_> = live("relics").map(|row| compiler.relic(row)).collect();
    let enemies: Vec<_> = live("enemies").map(|row| compiler.enemy(row)).collect();
    let potions: Vec<_> = live("potions").map(|row| compiler.potion(row)).collect();
    let content = &compiler.finish_in(dictionary);
    let faces = |ids: Vec<CardId>| ids.into_iter().map(|id| card(content, id)).collect();
    let upgrades = cards.iter().filter_map(|id| content[*id].upgrade).collect();
    vec![
        Stack {
            title: "The starting deck",
            pictures_folder: Some("cards"),
            cards: faces(start),
        },
        Stack {
            title: "Every card",
            pictures_folder: Some("cards"),
            cards: faces(cards),
        },
        Stack {
            title: "Upgrades",
            pictures_folder: Some("cards"),
            cards: faces(upgrades),
        },
        Stack {
            title: "Relics",
            pictures_folder: Some("relics"),
            cards: relics.into_iter().map(|id| relic(content, id)).collect(),
        },
        Stack {
            title: "Potions",
            pictures_folder: Some("potions"),
            cards: potions.into_iter().map(|id| potion(content, id)).collect(),
        },
        Stack {
            title: "Statuses",
            pictures_folder: None,
            cards: statuses.into_iter().map(|id| status(content, id)).collect(),
        },
        Stack {
            title: "Enemies",
            pictures_folder: None,
            cards: enemies.into_iter().map(|id| enemy(content, id)).collect(),
        },
    ]
}

fn plain(text: String) -> Span {
    Span {
        text,
        emphasis: Emphasis::Plain,
    }
}

/// Paper works nothing out, so a formula is put in words.
fn card(content: &Content, id: CardId) -> CardFace {
    let def = &content[id];
    let number = |placeholder: Placeholder| {
        let effect = placeholder.among(&def.effects).map(|at| def.effects[at]);
        let amount = effect.map(|effect| placeholder.amount_in(&effect));
        let words = match amount.unwrap_or(Amount::Fixed(0)) {
            Amount::Fixed(number) => number.abs().to_string(),
            formula => Voice::player(content).amount(formula),
        };
        Span {
            text: if words.contains(' ') {
                format!("({words})")
            } else {
                words
            },
            emphasis: Emphasis::Number,
        }
    };
    CardFace {
        text: without_running_totals(faces::spans(content, id, number)),
        ..faces::printed(content, id)
    }
}

/// In `Deal damage equal to your block ({d})` the brackets tell what that comes to now, which on
/// paper would only say the same again.
fn without_running_totals(mut spans: Vec<Span>) -> Vec<Span> {
    for at in 2..spans.len() {
        if let [before, total, after] = &mut spans[at - 2..=at]
            && total.text.starts_with('(')
            && let Some(start) = before.text.strip_suffix('(')
            && let Some(rest) = after.text.strip_prefix(')')
        {
            before.text = start.trim_end().into();
            after.text = rest.into();
            total.text.clear();
        }
    }
    spans
}

fn relic(content: &Content, id: RelicId) -> CardFace {
    let relic = &content[id];
    let text = content.relic_text(id);
    CardFace {
        name: relic.label.name.to_string(),
        art: relic.label.art("relic"),
        cost: Some(String::new()),
        text: vec![plain(text)],
        ..CardFace::default()
    }
}

fn potion(content: &Content, id: PotionId) -> CardFace {
    let label = &content[id].label;
    CardFace {
        name: label.name.to_string(),
        art: label.art("potion"),
        cost: Some(String::new()),
        text: vec![plain(content.potion_text(id))],
        ..CardFace::default()
    }
}

fn status(content: &Content, id: StatusId) -> CardFace {
    let label = &content[id].label;
    CardFace {
        name: label.name.to_string(),
        art: label.art("status"),
        text: vec![plain(content.status_text(id, &"N"))],
        ..CardFace::default()
    }
}

/// All that someone needs to play it by hand. A random enemy's moves have ranges to roll.
fn enemy(content: &Content, id: EnemyId) -> CardFace {
    let enemy = &content[id];
    let mut text = Vec::new();
    for (status, amount) in &enemy.starts_with {
        text.push(plain(format!(
            "Starts with {amount} {}.\n",
            content[*status].label.name
        )));
    }
    text.extend(
        enemy
            .first_move
            .map(|first| plain(format!("Opens with {}.\n", content[first].name))),
    );
    if enemy.aim != Target::Front {
        text.push(plain(format!("Goes for: {}.\n", enemy.aim.name())));
    }
    let voice = Voice::enemy(content);
    text.extend(
        voice
            .behaviour(&enemy.behaviour)
            .into_iter()
            .map(|sentence| plain(sentence + "\n")),
    );
    let weights: Option<Vec<_>> = content
        .moves_of(id)
        .iter()
        .map(|each| each.weight.fixed().map(|weight| weight as u64))
        .collect();
    let weights = weights.filter(|_| enemy.pattern == Pattern::Random);
    text.push(plain(match (enemy.pattern, &weights) {
        (Pattern::Cycle, _) => "In order:".into(),
        (Pattern::First, _) => "The first that it may; no move three times running:".into(),
        (_, Some(weights)) => format!(
            "Roll 1–{}; no move three times running:",
            weights.iter().sum::<u64>()
        ),
        (_, None) => "By weight; no move three times running:".into(),
    }));
    let mut rolled = 0;
    for (at, each) in content.moves_of(id).iter().enumerate() {
        let first = rolled + 1;
        rolled += weights.as_ref().map_or(1, |weights| weights[at]);
        let roll = match rolled.cmp(&first) {
            std::cmp::Ordering::Less => "–".into(),
            std::cmp::Ordering::Equal => first.to_string(),
            std::cmp::Ordering::Greater => format!("{first}–{rolled}"),
        };
        let rules = [
            (enemy.pattern == Pattern::Random && weights.is_none())
                .then(|| format!("Weight {}. ", voice.amount(each.weight))),
            each.when
                .map(|when| format!("Only if {}. ", voice.speaker.condition(when))),
            (each.max_repeat != 2).then(|| {
                if each.max_repeat == u32::MAX {
                    "Any number of times. ".into()
                } else {
                    format!("At most {} running. ", each.max_repeat)
                }
            }),
            each.next
                .map(|next| format!("Then {}.", content[next].name)),
        ];
        let effects = if each.effects.is_empty() {
            "nothing".into()
        } else {
            voice.effects(&each.effects)
        };
        text.push(Span {
            text: format!("\n{roll} {}: ", each.name),
            emphasis: Emphasis::Number,
        });
        text.push(plain(format!(
            "{effects}. {}",
            rules.into_iter().flatten().collect::<String>()
        )));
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
