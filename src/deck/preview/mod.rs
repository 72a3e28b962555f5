//! What the editor shows of each kind of row.

mod run;
mod trial;

use crate::deck::compile::Compiler;
use crate::deck::game::DeckGame;
use crate::deck::start::Start;
use crate::deck::statuses::Status;
use crate::deck::wording::{Voice, card_text, potion_in_words, relic_in_words, status_in_words};
use crate::deck::{faces, loadouts, translation};
use crate::engine::{
    Card, CardId, Content, EnemyDef, EnemyId, Fight, FighterId, Hero, Intent, Keyword, Label,
    NUMBER_LIMIT, Pattern, RelicId, Seed, StatusDef, StatusId,
};
use crate::game::preview::{Art, Figure, Preview, PreviewInput, PreviewInputs, PreviewTable};
use crate::game::{Previews, Setup};
use crate::table::check::DocumentIndex;
use crate::table::words::counted;
use crate::table::{Document, Row, TableId, translations};

const TURNS_SHOWN: usize = 6;

/// The statuses that a card can be seen under, and whether each is the target's and not the
/// player's.
const INPUTS: [(Status, bool); 5] = [
    (Status::Strength, false),
    (Status::Dexterity, false),
    (Status::Weak, false),
    (Status::Frail, false),
    (Status::Vulnerable, true),
];

impl Previews for DeckGame {
    fn preview(document: &Document, table: TableId, row: &Row, inputs: &PreviewInputs) -> Preview {
        preview(document, table, row, inputs)
    }

    fn compose(document: &Document, table: TableId, row: &Row) -> Vec<(&'static str, String)> {
        compose(document, table, row)
    }

    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
        trial::trial(document, table, row, base)
    }
}

fn preview(document: &Document, table: TableId, row: &Row, inputs: &PreviewInputs) -> Preview {
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    let language = inputs.language.as_deref();
    let dictionary = language.and_then(|code| translation::dictionary(document, code).ok());
    match document[table].schema.name {
        translations::TABLE => translated_row(&lookup, row, inputs).unwrap_or_default(),
        "cards" => {
            let id = compiler.card(row);
            card(&compiler.finish_in(dictionary), id, inputs)
        }
        "enemies" => {
            let id = compiler.enemy(row);
            enemy(&compiler.finish_in(dictionary), id)
        }
        "relics" => {
            let id = compiler.relic(row);
            relic(&compiler.finish_in(dictionary), id)
        }
        "encounters" => {
            let id = compiler.encounter(row);
            let content = compiler.finish_in(dictionary);
            let mut preview = line_up(
                &content,
                &content[id].line_up(&mut Seed::FIXED.stream(0, 0)),
            );
            let notes = [
                (!content[id].rolls.is_empty())
                    .then(|| "This is one of the line-ups that it can roll.".into()),
                (!content[id].reward.is_empty()).then(|| {
                    format!(
                        "On winning, {}.",
                        Voice::between_fights(&content).effects(&content[id].reward)
                    )
                }),
            ];
            preview.sentences.extend(notes.into_iter().flatten());
            preview
        }
        "statuses" => {
            let id = compiler.status(row.id());
            let content = compiler.finish_in(dictionary);
            id.map(|id| status(&content, id)).unwrap_or_default()
        }
        "characters" => {
            let start = Start::of(&lookup, Some(row));
            let own = lookup
                .document
                .named("cards")
                .live()
                .filter(|card| card.record().id("character") == *row.id());
            let mut preview = kit(&lookup, &start.deck(), &start.relics());
            let label = Label::of(row.record());
            preview.figures.insert(
                0,
                Figure {
                    name: label.name.to_string(),
                    art: label.art("player"),
                    caption: String::new(),
                },
            );
            preview.sentences.push(format!(
                "{} HP, and {} of its own.",
                start.max_hp(),
                counted(own.count(), "card")
            ));
            preview
        }
        "potions" => run::potion(compiler, row, dictionary),
        "events" | "menus" => run::menu(compiler, row, dictionary),
        "acts" => run::act(compiler, row),
        "pools" => run::pool(compiler, row),
        "levels" => Preview {
            sentences: run::level_in_words(compiler, row),
            ..Preview::default()
        },
        "keywords" => Preview {
            sentences: vec![run::keyword_in_words(compiler, row)],
            ..Preview::default()
        },
        "card_types" | "rarities" => run::kind(compiler, row),
        "loadouts" => {
            let Setup { deck, relics, .. } = loadouts::read(row.record());
            kit(
                &lookup,
                &deck.unwrap_or_default(),
                &relics.unwrap_or_default(),
            )
        }
        _ => Preview::default(),
    }
}

/// The row that a translation belongs to, in the chosen language or else the first.
fn translated_row(
    lookup: &DocumentIndex,
    translation: &Row,
    inputs: &PreviewInputs,
) -> Option<Preview> {
    let document = lookup.document;
    let mut key = translation.id().split('.');
    let table = key.next().filter(|table| *table != translations::TABLE)?;
    let table_id = document.schema.id_of(table)?;
    let row = lookup.find(table, key.next()?)?;
    let first = || Some(translations::languages(document).first()?.code.to_string());
    let inputs = PreviewInputs {
        language: inputs.language.clone().or_else(first),
        ..inputs.clone()
    };
    Some(preview(document, table_id, row, &inputs))
}

fn compose(document: &Document, table: TableId, row: &Row) -> Vec<(&'static str, String)> {
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    match document[table].schema.name {
        "cards" => {
            let id = compiler.card(row);
            let content = compiler.finish();
            let text = card_text(&content, id);
            let upgraded = content[id]
                .upgrade
                .map(|plus| card_text(&content, plus))
                .filter(|plus| *plus != text);
            vec![("text", text), ("plus_text", upgraded.unwrap_or_default())]
        }
        "relics" => {
            let id = compiler.relic(row);
            let content = compiler.finish();
            vec![("text", relic_in_words(&content, id).join(" "))]
        }
        "statuses" => {
            let id = compiler.status(row.id());
            let content = compiler.finish();
            Vec::from_iter(id.map(|id| ("text", status_in_words(&content, id).join(" "))))
        }
        "potions" => {
            let id = compiler.potion(row);
            vec![("text", potion_in_words(&compiler.finish(), id))]
        }
        "levels" => vec![("text", run::level_in_words(compiler, row).join(" "))],
        "keywords" => vec![("text", run::keyword_in_words(compiler, row))],
        _ => Vec::new(),
    }
}

impl StatusDef {
    pub fn art(&self) -> Art {
        Art {
            icon: self.icon.to_string(),
            ..self.label.art(if self.debuff { "debuff" } else { "buff" })
        }
    }
}

fn card(content: &Content, id: CardId, inputs: &PreviewInputs) -> Preview {
    let mut fight = faces::showroom(content);
    for (status, on_target) in INPUTS {
        let stacks = inputs.dials.get(status.name()).copied().unwrap_or_default();
        let owner = fight
            .enemy(0)
            .filter(|_| on_target)
            .unwrap_or(FighterId::PLAYER);
        fight.give(content, owner, status.id(), stacks);
    }
    let face = |def| faces::in_fight(content, &fight, Card { uid: 0, def }, None);
    let cards: Vec<_> = [Some(id), content[id].upgrade]
        .into_iter()
        .flatten()
        .map(face)
        .collect();
    let is_worded = content[id].text.trim().is_empty() && !content[id].effects.is_empty();
    Preview {
        missing: content[id].upgrade.is_none().then_some("No upgrade"),
        cards,
        sentences: Vec::from_iter(
            is_worded.then(|| "It has no text of its own, so its effects are put in words.".into()),
        ),
        inputs: INPUTS
            .map(|(status, _)| PreviewInput {
                name: status.name().into(),
                switch: status.is_debuff(),
            })
            .to_vec(),
        ..Preview::default()
    }
}

pub fn hp_range(least: i64, most: i64) -> String {
    if least >= most {
        format!("{least} HP")
    } else {
        format!("{least}–{most} HP")
    }
}

fn figure(content: &Content, id: EnemyId) -> Figure {
    let enemy = &content[id];
    let caption = hp_range(enemy.hp_min.into(), enemy.hp_max.into());
    Figure {
        name: enemy.label.name.to_string(),
        art: enemy.label.art("enemy"),
        caption,
    }
}

/// The enemies' first turns against a player who does nothing.
fn first_turns(content: &Content, enemies: &[EnemyId]) -> PreviewTable {
    let mut fight = Fight::practice(content, &Hero::new(NUMBER_LIMIT, NUMBER_LIMIT), enemies);
    let mut rows = Vec::new();
    while rows.len() < TURNS_SHOWN && fight.counters.ending.is_none() {
        let plan = plans(content, &fight);
        let before = fight.counters.hp_lost;
        fight.try_ending_turn(content);
        let plan = fight
            .why_stalled(content)
            .map_or(plan, |why| format!("The fight is {why}"));
        let lost = fight.counters.hp_lost;
        rows.push(vec![
            (rows.len() + 1).to_string(),
            plan,
            (lost - before).to_string(),
            lost.to_string(),
        ]);
    }
    PreviewTable {
        headings: vec!["Turn", "Intent", "Damage", "Total"],
        rows,
    }
}

fn plans(content: &Content, fight: &Fight) -> String {
    let plan = |intent: &Intent| {
        let next = &content[intent.next_move];
        let name = [&next.name, &next.intent]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or("Move", |name| name);
        format!("{name} {}", intent.hits_in_words())
            .trim_end()
            .to_owned()
    };
    let intents = fight.intents(content);
    intents
        .iter()
        .filter(|intent| fight[intent.who].is_alive())
        .take(8)
        .map(plan)
        .collect::<Vec<_>>()
        .join(", ")
}

fn chance_note(content: &Content, enemies: &[EnemyId]) -> String {
    let by_chance = enemies
        .iter()
        .any(|id| content[*id].pattern == Pattern::Random && content[*id].moves.len() > 1);
    format!(
        "{} against a player who does nothing.",
        if by_chance {
            "One way that it can go,"
        } else {
            "How it goes"
        }
    )
}

fn enemy(content: &Content, id: EnemyId) -> Preview {
    Preview {
        figures: vec![figure(content, id)],
        table: Some(first_turns(content, &[id])),
        sentences: Voice::enemy(content)
            .behaviour(&content[id].behaviour)
            .into_iter()
            .chain([chance_note(content, &[id])])
            .collect(),
        ..Preview::default()
    }
}

fn line_up(content: &Content, enemies: &[EnemyId]) -> Preview {
    if enemies.is_empty() {
        return Preview {
            sentences: vec!["Add an enemy to see the line-up.".into()],
            ..Preview::default()
        };
    }
    let total =
        |hp: fn(&EnemyDef) -> i32| enemies.iter().map(|id| i64::from(hp(&content[*id]))).sum();
    let hp = hp_range(total(|enemy| enemy.hp_min), total(|enemy| enemy.hp_max));
    Preview {
        figures: enemies.iter().map(|id| figure(content, *id)).collect(),
        table: Some(first_turns(content, enemies)),
        sentences: vec![format!("{hp} in all. {}", chance_note(content, enemies))],
        ..Preview::default()
    }
}

fn status(content: &Content, id: StatusId) -> Preview {
    let status = &content[id];
    let art = status.art();
    let caption = if status.text.is_empty() && content.translation.is_none() {
        String::new()
    } else {
        content.status_text(id, &3)
    };
    let sentences = status_in_words(content, id)
        .iter()
        .map(|sentence| sentence.replace("{n}", "3"))
        .collect::<Vec<_>>()
        .join(" ");
    Preview {
        figures: vec![Figure {
            name: status.label.name.to_string(),
            art,
            caption,
        }],
        sentences: vec![if sentences.is_empty() {
            "It does nothing by itself.".into()
        } else {
            format!("With 3 stacks on you: {sentences}")
        }],
        ..Preview::default()
    }
}

fn relic(content: &Content, id: RelicId) -> Preview {
    let relic = &content[id];
    let figure = Figure {
        name: relic.label.name.to_string(),
        art: relic.label.art("relic"),
        caption: match content.translation {
            Some(_) => content.relic_text(id),
            None => relic.text.to_string(),
        },
    };
    Preview {
        figures: vec![figure],
        sentences: relic_in_words(content, id),
        ..Preview::default()
    }
}

fn kit(lookup: &DocumentIndex, deck: &[String], relics: &[String]) -> Preview {
    let figure = |relic: &Row| Figure {
        name: relic.record().title().into(),
        art: Label::of(relic.record()).art("relic"),
        caption: String::new(),
    };
    let copies = |names: &[String]| {
        let id =
            loadouts::upgraded_in(&names[0], lookup.document.named("cards")).unwrap_or(&names[0]);
        let title = lookup
            .find("cards", id)
            .map_or(id, |card| card.record().title());
        vec![
            names.len().to_string(),
            format!("{title}{}", &names[0][id.len()..]),
        ]
    };
    let upgraded = deck
        .iter()
        .filter(|name| loadouts::upgraded_in(name, lookup.document.named("cards")).is_some())
        .count();
    Preview {
        figures: relics
            .iter()
            .filter_map(|id| lookup.find("relics", id))
            .take(12)
            .map(figure)
            .collect(),
        sentences: vec![format!(
            "{}, {upgraded} of them upgraded, and {}.",
            counted(deck.len(), "card"),
            counted(relics.len(), "relic")
        )],
        table: Some(PreviewTable {
            headings: vec!["Copies", "Card"],
            rows: deck.chunk_by(|a, b| a == b).take(60).map(copies).collect(),
        }),
        ..Preview::default()
    }
}
