//! Previews of what shapes a run, and of a designer's own kinds.

use crate::deck::compile::Compiler;
use crate::deck::faces;
use crate::deck::offers::rows_of_act;
use crate::deck::reading::word;
use crate::deck::wording::{self, Voice, chance_in_words, sentence, sequel_in_words};
use crate::engine::{
    ActId, Dictionary, EncounterPool, Keyword, Label, LevelId, Seed, Sequel, Stage, Stream,
    generate_map,
};
use crate::game::preview::{Figure, OutlineLine, Preview, PreviewTable};
use crate::table::words::{counted, label};
use crate::table::{Row, cell};

/// A preview lists no more than so many of anything.
const LISTED: usize = 40;

pub fn potion<'a>(
    mut compiler: Compiler<'a>,
    row: &'a Row,
    dictionary: Option<Dictionary>,
) -> Preview {
    let id = compiler.potion(row);
    let content = compiler.finish_in(dictionary);
    let potion = &content[id];
    Preview {
        figures: vec![Figure {
            name: potion.label.name.to_string(),
            art: potion.label.art("potion"),
            caption: match content.translation {
                Some(_) => content.potion_text(id),
                None => potion.text.to_string(),
            },
        }],
        sentences: vec![wording::potion_in_words(&content, id)],
        ..Preview::default()
    }
}

/// Its pages, each with its options and their outcomes.
pub fn menu<'a>(
    mut compiler: Compiler<'a>,
    row: &'a Row,
    dictionary: Option<Dictionary>,
) -> Preview {
    let id = compiler.menu(row);
    let content = &compiler.finish_in(dictionary);
    let voice = Voice::between_fights(content);
    let stage = if content[id].is_event {
        Stage::BetweenFights
    } else {
        Stage::Fighting
    };
    let mut outline = Vec::new();
    let mut add = |depth, title: String, parts: &[String]| {
        let parts = parts.iter().filter(|part| !part.is_empty()).cloned();
        outline.push(OutlineLine {
            depth,
            title,
            detail: parts.collect::<Vec<_>>().join(" "),
        });
    };
    let said = |words: String| {
        if words.is_empty() {
            words
        } else {
            sentence(words)
        }
    };
    let only_if = |when: Option<_>| {
        said(
            when.map(|when| format!("only if {}", voice.speaker.condition(when)))
                .unwrap_or_default(),
        )
    };
    let leads = |sequel: &Sequel| {
        sequel
            .next
            .map(|page| format!("→ {}", label(&content[page])))
            .unwrap_or_default()
    };
    for page in &content[id].pages {
        add(
            0,
            label(&content[page.key]),
            &[page.text.to_string(), said(voice.effects(&page.effects))],
        );
        for option in page.options.iter().map(|option| &content[*option]) {
            let costs = option.costs.iter().map(|cost| {
                format!(
                    "costs {} {}",
                    voice.amount(cost.amount),
                    content[cost.resource].noun()
                )
            });
            let costs = said(costs.collect::<Vec<_>>().join(" and "));
            add(
                1,
                option.text.to_string(),
                &[
                    only_if(option.when),
                    costs,
                    said(sequel_in_words(content, &option.sequel, stage)),
                    leads(&option.sequel),
                ],
            );
            for outcome in &option.outcomes {
                let chance = chance_in_words(option, outcome)
                    .unwrap_or_else(|| format!("Weight {}", voice.amount(outcome.weight)));
                let does = said(sequel_in_words(content, &outcome.sequel, stage));
                add(
                    2,
                    chance,
                    &[
                        outcome.text.to_string(),
                        only_if(outcome.when),
                        does,
                        leads(&outcome.sequel),
                    ],
                );
            }
        }
    }
    outline.truncate(LISTED);
    let when = content[id]
        .when
        .map(|when| format!("It comes up only if {}.", voice.speaker.condition(when)));
    Preview {
        outline,
        sentences: when.into_iter().collect(),
        ..Preview::default()
    }
}

pub fn act<'a>(mut compiler: Compiler<'a>, row: &'a Row) -> Preview {
    let document = compiler.lookup().document;
    let map = generate_map(
        &compiler.map_of(Some(row)),
        &mut Seed::FIXED.stream(Stream::Map as u32, 0),
    );
    let (when, effects) = compiler.entry_of(row);
    let content = compiler.finish();
    let voice = Voice::between_fights(&content);
    let encounters = rows_of_act(document, Some(row.record()), "encounters");
    let in_pool = |pool: &EncounterPool| {
        let count = encounters
            .iter()
            .filter(|row| row.record().keyword("pool") == Some(*pool))
            .count();
        (count > 0).then(|| format!("{count} {}", pool.name()))
    };
    let pools: Vec<_> = EncounterPool::ALL.iter().filter_map(in_pool).collect();
    let events = counted(
        rows_of_act(document, Some(row.record()), "events").len(),
        "event",
    );
    let sentences = [
        Some(format!(
            "One map that it can have. It has {events}, and these encounters: {}.",
            if pools.is_empty() {
                "none".into()
            } else {
                pools.join(", ")
            }
        )),
        when.map(|when| format!("It is entered only if {}.", voice.speaker.condition(when))),
        (!effects.is_empty()).then(|| format!("On entering, {}.", voice.effects(&effects))),
    ];
    Preview {
        map: Some(map),
        sentences: sentences.into_iter().flatten().collect(),
        ..Preview::default()
    }
}

/// Its rows, each with its chance in the first act.
pub fn pool<'a>(mut compiler: Compiler<'a>, row: &'a Row) -> Preview {
    let id = compiler.pool(row.id());
    let content = compiler.finish();
    let Some(pool) = id.map(|id| &content[id]) else {
        return Preview::default();
    };
    let odds = &content[ActId::default()].rarities;
    let cards = pool
        .cards
        .chances(odds)
        .map(|(card, chance)| ("Card", &content[card].label, chance));
    let relics = pool
        .relics
        .chances(odds)
        .map(|(relic, chance)| ("Relic", &content[relic].label, chance));
    let potions = pool
        .potions
        .chances(odds)
        .map(|(potion, chance)| ("Potion", &content[potion].label, chance));
    let rows: Vec<_> = cards.chain(relics).chain(potions).collect();
    let line = |(kind, label, chance): &(&str, &Label, f32)| {
        vec![
            label.name.to_string(),
            (*kind).into(),
            format!("{:.1}%", 100.0 * chance),
        ]
    };
    Preview {
        table: Some(PreviewTable {
            headings: vec!["Row", "Kind", "Chance"],
            rows: rows.iter().take(LISTED / 4).map(line).collect(),
        }),
        sentences: vec![format!(
            "{} in all, as the first character finds it.",
            counted(rows.len(), "row")
        )],
        ..Preview::default()
    }
}

pub fn level_in_words<'a>(mut compiler: Compiler<'a>, row: &'a Row) -> Vec<String> {
    compiler.add_level(row);
    let content = compiler.finish();
    let mut sentences = wording::level_in_words(&content, &content[LevelId(0)]);
    for changes in row.record().inner("settings").into_iter() {
        let changed = changes
            .shape
            .fields
            .iter()
            .filter(|field| changes.written(field.name).is_some());
        sentences.extend(
            changed
                .map(|field| format!("{} is {}.", label(field.name), cell::print(changes, field))),
        );
    }
    sentences
}

pub fn keyword_in_words<'a>(mut compiler: Compiler<'a>, row: &'a Row) -> String {
    let built_in = compiler.lookup().document.named("keywords").schema;
    let flagged = built_in
        .built_in
        .iter()
        .map(|usual| built_in.record(usual))
        .filter(|usual| row.record().flag(&usual.id("id")));
    let mut sentences: Vec<_> = flagged.map(|usual| usual.text("text").to_owned()).collect();
    sentences.extend(
        row.record()
            .flag("unremovable")
            .then(|| "It cannot be removed from your deck.".into()),
    );
    let card = compiler
        .keyword(row.id())
        .map(|keyword| compiler.card_with_only(keyword));
    let content = compiler.finish();
    sentences.extend(card.map(|card| wording::keywords_in_words(&content, card)));
    sentences.join(" ").trim().into()
}

/// The first cards of a type or a rarity.
pub fn kind<'a>(mut compiler: Compiler<'a>, row: &'a Row) -> Preview {
    let field = row.record().shape.noun;
    let cards = compiler.lookup().document.named("cards").live();
    let own: Vec<_> = cards
        .filter(|card| word(card.record(), field) == *row.id())
        .collect();
    let shown: Vec<_> = own.iter().take(2).map(|card| compiler.card(card)).collect();
    let content = compiler.finish();
    Preview {
        cards: shown
            .into_iter()
            .map(|card| faces::printed(&content, card))
            .collect(),
        sentences: vec![format!(
            "It is the {field} of {}.",
            counted(own.len(), "card")
        )],
        ..Preview::default()
    }
}
