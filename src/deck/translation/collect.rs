//! All that a player of the deck game can come to read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::compile_all_rows;
use super::slots::for_each_text;
use crate::deck::text::Placeholder;
use crate::deck::wording::{
    card_text, level_in_words, option_in_words, potion_in_words, relic_in_words, status_in_words,
};
use crate::engine::{
    Behaviour, CardId, Choice, Content, Dictionary, Effect, EnemyId, FightSide, Forecast,
    GeneratedSentence, OptionId, PotionId, RelicId, Stage, StatusId,
};
use crate::table::translations::{self, NAMES_ROW, Origin, SourceText, text_key};
use crate::table::{Document, Value};

/// What `say!` is given anywhere in the program, a text to a line.
const INTERFACE: &str = include_str!("../../../data/built-in/interface.txt");

pub fn source_texts(document: &Document) -> Vec<SourceText> {
    let mut content = compile_all_rows(document);
    content.forget_generated_texts();
    let mut texts = Vec::new();
    for row in document.named("characters").live() {
        for field in ["name", "text"]
            .into_iter()
            .filter(|field| row.record().sets(field))
        {
            texts.push(SourceText {
                key: text_key("characters", row.id(), field),
                text: row.record().text(field).into(),
                origin: Origin::Cell {
                    table: "characters",
                    row: row.id().clone(),
                    field,
                },
            });
        }
    }
    for_each_text(&mut content, &mut |slot| {
        let first_step = slot.path.split('.').next().unwrap_or_default();
        let field = document.named(slot.table).schema.shape.field(first_step);
        texts.push(SourceText {
            key: slot.key(),
            text: slot.text.clone(),
            origin: Origin::Cell {
                table: slot.table,
                row: slot.row.into(),
                field: field.map_or("id", |field| field.name),
            },
        });
    });

    let (marked, names) = content.marked(Dictionary::english());
    for generated in all_that_is_generated(&marked) {
        for sentence in GeneratedSentence::all_in(&generated, &names) {
            let origin = Origin::Phrase {
                example: sentence.in_english(),
            };
            texts.extend(
                sentence
                    .phrase()
                    .map(|phrase| SourceText::named_by_its_words(&phrase, origin)),
            );
        }
    }
    texts.extend(
        INTERFACE
            .lines()
            .map(|text| SourceText::named_by_its_words(text, Origin::Interface)),
    );
    let mut keys = FxHashSet::default();
    texts.retain(|text| keys.insert(text.key.clone()));
    texts
}

fn all_that_is_generated(content: &Content) -> Vec<String> {
    let mut texts = Vec::new();
    for (at, _) in (0..)
        .zip(&content.cards)
        .filter(|(_, card)| card.text.trim().is_empty())
    {
        texts.push(card_text(content, CardId(at)));
    }
    for (at, _) in (0..)
        .zip(&content.relics)
        .filter(|(_, relic)| relic.text.is_empty())
    {
        texts.extend(relic_in_words(content, RelicId(at)));
    }
    for (at, _) in (0..)
        .zip(&content.potions)
        .filter(|(_, potion)| potion.text.is_empty())
    {
        texts.push(potion_in_words(content, PotionId(at)));
    }
    for (id, _) in content
        .known_statuses()
        .filter(|(_, status)| status.text.is_empty())
    {
        texts.extend(status_in_words(content, id));
    }
    for at in 0..content.options.len() as u32 {
        for stage in [Stage::BetweenFights, Stage::Fighting] {
            texts.push(option_in_words(content, OptionId(at), stage));
        }
    }
    texts.extend(
        content
            .levels
            .iter()
            .flat_map(|level| level_in_words(content, level)),
    );
    for enemy in (0..content.enemies.len() as u32).map(EnemyId) {
        texts.push(content.passives_in_words(enemy));
        texts.extend(intents(content, enemy));
    }
    for effect in all_effects(content) {
        texts.extend(Choice::possible_questions(effect, content));
    }
    texts
}

/// One that no encounter sets against the player may well be an ally.
fn intents(content: &Content, enemy: EnemyId) -> Vec<String> {
    let encounters = || content.encounters.iter();
    let is_an_ally = encounters().any(|encounter| encounter.allies.contains(&enemy));
    let is_a_foe = encounters().any(|encounter| {
        let rolled = encounter
            .rolls
            .iter()
            .flat_map(|roll| &roll.among)
            .flatten();
        encounter
            .enemies
            .iter()
            .chain(rolled)
            .any(|each| *each == enemy)
    });
    let sides = [
        Some(FightSide::Enemies),
        (is_an_ally || !is_a_foe).then_some(FightSide::Player),
    ];
    // English words 1, 2 and more each in its own way.
    let values = |fixed: Option<i32>| fixed.map_or(vec![1, 2, 3], |fixed| vec![fixed]);
    let mut texts = Vec::new();
    for effect in content
        .moves_of(enemy)
        .iter()
        .flat_map(|each| &each.effects)
    {
        for amount in values(effect.amount.fixed()) {
            for times in values(effect.times.fixed()) {
                let forecast = Forecast {
                    amount,
                    times,
                    ..Forecast::default()
                };
                let words = |side| content.forecast_in_words(side, effect, forecast);
                texts.extend(sides.into_iter().flatten().map(words));
            }
        }
    }
    texts
}

fn all_effects(content: &Content) -> Vec<&Effect> {
    fn hooked(behaviour: &Behaviour) -> impl Iterator<Item = &Effect> {
        behaviour.hooks.iter().flat_map(|hook| &hook.effects)
    }
    let mut effects = Vec::new();
    for card in &content.cards {
        effects.extend(card.effects.iter().chain(hooked(&card.behaviour)));
    }
    for potion in &content.potions {
        effects.extend(potion.effects.iter().chain(hooked(&potion.behaviour)));
    }
    for level in &content.levels {
        effects.extend(level.effects.iter().chain(hooked(&level.behaviour)));
    }
    for option in &content.options {
        let sequels = option.outcomes.iter().map(|outcome| &outcome.sequel);
        effects.extend(
            sequels
                .chain([&option.sequel])
                .flat_map(|sequel| &sequel.effects),
        );
    }
    effects.extend(
        content
            .relics
            .iter()
            .flat_map(|relic| hooked(&relic.behaviour)),
    );
    effects.extend(
        content
            .statuses
            .iter()
            .flat_map(|status| hooked(&status.behaviour)),
    );
    effects.extend(content.moves.iter().flat_map(|each| &each.effects));
    effects.extend(
        content
            .menus
            .iter()
            .flat_map(|menu| &menu.pages)
            .flat_map(|page| &page.effects),
    );
    effects.extend(
        content
            .encounters
            .iter()
            .flat_map(|encounter| &encounter.reward),
    );
    effects.extend(content.acts.iter().flat_map(|act| &act.effects));
    effects
}

/// The rows of jengine's string table. That engine knows no phrases and no plurals, so each text is
/// finished, and a cell that would only repeat the English is left empty.
pub fn string_table(document: &Document) -> Vec<Value> {
    let languages = translations::languages(document);
    if languages.is_empty() {
        return Vec::new();
    }
    let content = compile_all_rows(document);
    let english = [(NAMES_ROW.to_owned(), "English".to_owned())];
    let english: Vec<_> = english
        .into_iter()
        .chain(finished_texts(content.clone()))
        .collect();
    let row = |(key, text): &(String, String)| {
        Value::object([("id", key.as_str().into()), ("en", text.as_str().into())])
    };
    let mut rows: Vec<_> = english.iter().map(row).collect();
    for language in languages {
        let translated = content.clone().in_language(language.dictionary(document));
        let mut texts: FxHashMap<_, _> = finished_texts(translated).into_iter().collect();
        texts.insert(NAMES_ROW.into(), language.name.to_string());
        for (row, (key, source)) in rows.iter_mut().zip(&english) {
            let text = texts
                .get(key)
                .filter(|text| *text != source || language.code == "en");
            *row.slot(&language.code) = text.map_or("", String::as_str).into();
        }
    }
    rows
}

fn finished_texts(mut content: Content) -> Vec<(String, String)> {
    let mut texts = Vec::new();
    for (at, card) in (0..).zip(&content.cards) {
        let printed = |name: &str| {
            let placeholder = Placeholder::named(name)?;
            let effect = card.effects[placeholder.among(&card.effects)?];
            let amount = placeholder.amount_in(&effect);
            Some(
                amount
                    .fixed()
                    .map_or("X".into(), |number| number.to_string()),
            )
        };
        let field = if card.upgraded { "plus_text" } else { "text" };
        let text = content
            .dictionary()
            .plurals
            .agree(&content.card_template(CardId(at)), printed);
        texts.push((text_key("cards", &card.label.id, field), text));
    }
    for (at, relic) in (0..).zip(&content.relics) {
        texts.push((
            text_key("relics", &relic.label.id, "text"),
            content.relic_text(RelicId(at)),
        ));
    }
    for (at, status) in (0..)
        .zip(&content.statuses)
        .filter(|(_, status)| !status.label.id.is_empty())
    {
        texts.push((
            text_key("statuses", &status.label.id, "text"),
            content.status_text(StatusId(at), &"{n}"),
        ));
    }
    for_each_text(&mut content, &mut |slot| {
        texts.push((slot.key(), slot.text.to_string()))
    });
    // The sort is stable, so of two with one key the finished text stays.
    texts.sort_by(|a, b| a.0.cmp(&b.0));
    texts.dedup_by(|a, b| a.0 == b.0);
    texts
}
