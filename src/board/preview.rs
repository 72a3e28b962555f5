//! Rows as cards, for the editor, the table and the printer.

use super::compile::compile;
use super::content::{Card, CardId, Content, Deck, DeckId, GodId, Stats};
use super::vocabulary::CardType;
use super::{pairing, wording};
use crate::engine::Keyword;
use crate::game::Setup;
use crate::game::catalogue::Catalogue;
use crate::game::preview::{Art, CardFace, Figure, Preview, PreviewTable, Span};
use crate::game::print::Stack;
use crate::table::words::{counted, label};
use crate::table::{Document, Row, TableId};

impl Card {
    pub fn art(&self) -> Art {
        self.label.art(self.kind.name())
    }
}

/// `Move 2 · Range 1`, without the noughts.
pub fn ranges(stats: &Stats, delay: u32) -> String {
    let numbers = [
        ("Move", stats.movement),
        ("Range", stats.attack_range),
        ("Guard", stats.defence_range),
        ("Delay", delay as i32),
    ];
    numbers
        .into_iter()
        .filter(|(_, number)| *number > 0)
        .map(|(name, number)| format!("{name}\u{a0}{number}"))
        .collect::<Vec<_>>()
        .join("  ")
}

pub fn face(content: &Content, card: &Card) -> CardFace {
    let rules = if card.text.trim().is_empty() {
        wording::rules(content, card)
    } else {
        card.text.clone()
    };
    let ranges = if card.kind.is_piece() {
        ranges(&card.stats, card.attack_delay)
    } else {
        String::new()
    };
    let text: Vec<_> = [ranges, rules]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect();
    let alignments: Vec<_> = card
        .own_alignments
        .iter()
        .map(|alignment| content[*alignment].label.name.as_str())
        .collect();
    let shown = |amount: i32| (amount > 0).then(|| amount.to_string());
    CardFace {
        name: card.label.name.to_string(),
        cost: shown(card.cost.energy).or(Some(if card.cost.mana > 0 { "" } else { "0" }.into())),
        second_cost: shown(card.cost.mana),
        power: card
            .kind
            .is_piece()
            .then(|| format!("{}/{}", card.stats.attack, card.stats.defence)),
        rarity: alignments.join(", "),
        art: card.art(),
        text: Span::with_bold_numbers(&text.join("\n")),
        ..CardFace::default()
    }
}

fn of_deck(content: &Content, deck: &Deck) -> Preview {
    let row = |kind: &CardType| {
        let held = deck
            .cards
            .iter()
            .filter(|holding| content[holding.card].kind == *kind);
        let sum = |each: fn(&Card) -> i32| {
            held.clone()
                .map(|holding| i64::from(holding.count) * i64::from(each(&content[holding.card])))
                .sum::<i64>()
        };
        (sum(|_| 1) > 0).then(|| {
            [label(kind.name())]
                .into_iter()
                .chain(
                    [
                        sum(|_| 1),
                        sum(|card| card.cost.energy),
                        sum(|card| card.cost.mana),
                    ]
                    .map(|sum| sum.to_string()),
                )
                .collect()
        })
    };
    let size: u32 = deck.cards.iter().map(|holding| holding.count).sum();
    Preview {
        table: Some(PreviewTable {
            headings: vec!["", "Cards", "Energy", "Mana"],
            rows: CardType::ALL.iter().filter_map(row).collect(),
        }),
        sentences: vec![format!(
            "{}, of at most {}.",
            counted(size as usize, "card"),
            content.rules.deck_limit
        )],
        ..Preview::default()
    }
}

fn figure(content: &Content, card: CardId) -> Figure {
    Figure {
        name: content[card].label.name.to_string(),
        art: content[card].art(),
        caption: label(content[card].kind.name()),
    }
}

pub fn of(document: &Document, table: TableId, row: &Row) -> Preview {
    let content = &compile(&Catalogue::of(document));
    let Some(at) = document[table].position(row.key()) else {
        return Preview::default();
    };
    let listed = |lead: &str, names: Vec<&str>| {
        (!names.is_empty()).then(|| format!("{lead} {}.", names.join(", ")))
    };
    match document[table].schema.name {
        "cards" => Preview {
            cards: vec![face(content, &content[CardId(at as u32)])],
            ..Preview::default()
        },
        "decks" => of_deck(content, &content[DeckId(at as u32)]),
        "gods" => {
            let id = GodId(at as u32);
            let god = &content[GodId(at as u32)];
            let own = content
                .gods
                .iter()
                .flat_map(|home| &home.offers)
                .filter(|(_, giver)| *giver == id)
                .map(|(card, _)| *card);
            let lesser = god
                .lesser
                .iter()
                .map(|lesser| content[*lesser].label.name.as_str())
                .collect();
            Preview {
                figures: god
                    .temple
                    .into_iter()
                    .chain(own)
                    .map(|card| figure(content, card))
                    .collect(),
                sentences: Vec::from_iter(listed(
                    "Its temple is also made by merging those of",
                    lesser,
                )),
                ..Preview::default()
            }
        }
        "alignments" if let Some(alignment) = content.alignments.get(at + 1) => {
            let above = content
                .alignments
                .iter()
                .enumerate()
                .filter(|(bit, _)| *bit != at + 1 && alignment.ancestry.0 >> bit & 1 == 1);
            let members: Vec<_> = content
                .card_ids()
                .filter(|card| content[*card].alignments.0 >> (at + 1) & 1 == 1)
                .collect();
            let inherits = listed(
                "It inherits from",
                above.map(|(_, above)| above.label.name.as_str()).collect(),
            );
            Preview {
                figures: members
                    .iter()
                    .take(12)
                    .map(|card| figure(content, *card))
                    .collect(),
                sentences: [format!("It has {}.", counted(members.len(), "card"))]
                    .into_iter()
                    .chain(inherits)
                    .collect(),
                ..Preview::default()
            }
        }
        super::tournament::TABLE => Preview {
            sentences: vec![super::tournament::Format::of(row.record()).summary().into()],
            ..Preview::default()
        },
        _ => Preview::default(),
    }
}

/// One of each card. A deck is printed by choosing among them.
pub fn stacks(document: &Document) -> Vec<Stack> {
    let content = compile(&Catalogue::of(document));
    let live = || {
        document
            .named("cards")
            .rows()
            .iter()
            .zip(&content.cards)
            .filter(|(row, _)| !row.is_draft())
            .map(|(_, card)| card)
    };
    let stack = |title, is_piece| Stack {
        title,
        pictures_folder: Some("cards"),
        cards: live()
            .filter(|card| card.kind.is_piece() == is_piece)
            .map(|card| face(&content, card))
            .collect(),
    };
    vec![
        stack("Pieces", true),
        stack("Spells, powerups and equipment", false),
    ]
}

/// White holds the card or the god's temple, or plays the deck.
pub fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
    let id = row.id().as_str();
    Some(match document[table].schema.name {
        "cards" => base.with_extra([id.into()]),
        "gods" => {
            let god = row
                .record()
                .written("serves")
                .map_or(id.into(), |_| row.record().id("serves"));
            let temple = document
                .named("cards")
                .live()
                .find(|card| card.record().id("god") == god)?;
            base.with_extra([temple.id().to_string()])
        }
        "decks" => {
            let rival = document[table]
                .live()
                .find(|other| other.id() != id)
                .unwrap_or(row);
            Setup {
                encounter: Some(pairing(id, rival.id())),
                ..base.whole_run()
            }
        }
        _ => base.clone(),
    })
}
