//! The board game in the lab.

use super::action::{Ending, Event, Seen};
use super::content::{CardId, DeckId};
use super::duel::Duel;
use super::schema::deck_field;
use super::{BoardGame, log, pairing};
use crate::engine::Label;
use crate::game::scenario::{self, ActionsLine};
use crate::game::study::Reckoning::{Mean, Share, ShareOfGames, Total};
use crate::game::study::{
    Chart, Counter, Ledger, Oddity, OddityKind, RowLabel, Section, Statistic, Studied,
};
use crate::game::{Setup, Side, SideDetails};
use crate::table::{Document, Field, Kind, Record, TableSchema, Value};

const DECK_PLAYED: Counter = Counter(0);
const DECK_WON: Counter = Counter(1);
const DECK_TURNS: Counter = Counter(2);
const PAIRING_PLAYED: Counter = Counter(3);
const PAIRING_WON: Counter = Counter(4);
const PAIRING_TURNS: Counter = Counter(5);
const PLAYED: Counter = Counter(6);
const PLAYED_ON_TURN: Counter = Counter(7);
const SEAT_DAMAGE: Counter = Counter(8);
const DESTROYED: Counter = Counter(9);
const TRIGGERED: Counter = Counter(10);

const DECKS: &[Statistic] = &[
    Statistic::new("games", Total(DECK_PLAYED), "In either colour."),
    Statistic::new(
        "win_rate",
        Share(DECK_WON, DECK_PLAYED),
        "Of those, the ones that it won.",
    )
    .charted(Chart::Ranking("Won by each deck")),
    Statistic::new(
        "turns",
        Mean(DECK_TURNS, DECK_PLAYED),
        "Of one side, in one game.",
    ),
];
const PAIRINGS: &[Statistic] = &[
    Statistic::new(
        "games",
        Total(PAIRING_PLAYED),
        "With the first deck as white.",
    ),
    Statistic::new("win_rate", Share(PAIRING_WON, PAIRING_PLAYED), "White's."),
    Statistic::new(
        "turns",
        Mean(PAIRING_TURNS, PAIRING_PLAYED),
        "Of one side, in one game.",
    ),
];
const CARDS: &[Statistic] = &[
    Statistic::new(
        "played",
        Total(PLAYED),
        "Placed, cast, called or made. A box counts once it is open.",
    )
    .charted(Chart::Ranking("Played")),
    Statistic::new(
        "games",
        ShareOfGames(PLAYED),
        "The games in which that happened.",
    ),
    Statistic::new("turn", Mean(PLAYED_ON_TURN, PLAYED), "When it is played."),
    Statistic::new(
        "seat_damage",
        Mean(SEAT_DAMAGE, PLAYED),
        "The life that one of them takes.",
    )
    .charted(Chart::Ranking("Damage to seats")),
    Statistic::new(
        "triggered",
        Mean(TRIGGERED, PLAYED),
        "How often the triggers of one go off.",
    ),
    Statistic::new("destroyed", Total(DESTROYED), "In a box or out of one."),
];

#[derive(Default)]
pub struct Observer {
    turn: u32,
}

impl Studied for BoardGame {
    type Observer = Observer;

    const EXPECTED: &'static [&'static str] = &[
        "phase",
        "turn",
        "players.*.life",
        "players.*.energy",
        "players.*.mana",
        "pieces.*.square",
    ];

    const EXTRAS: &'static [&'static str] = &["cards"];

    fn sections(&self) -> Vec<Section> {
        let content = &*self.content;
        let decks = (0..)
            .zip(&content.decks)
            .filter(|(deck, _)| self.pairings.as_flattened().contains(&DeckId(*deck)));
        let pairings = (0..).zip(&self.pairings).map(|(at, decks)| {
            let [white, black] = decks.map(|deck| &content[deck].label);
            (
                at,
                pairing(&white.id, &black.id).into(),
                format!("{} against {}", white.name, black.name).into(),
            )
        });
        vec![
            Section::of_rows(
                "decks",
                "deck",
                DECKS,
                decks.map(|(at, deck)| (at, &deck.label)),
            ),
            Section {
                name: "pairings",
                noun: "pairing",
                statistics: PAIRINGS,
                entries: pairings.collect(),
            },
            Section::of_rows(
                "cards",
                "card",
                CARDS,
                content
                    .card_ids()
                    .map(|card| (card.0, &content[card].label)),
            ),
        ]
    }

    fn observe(&self, observer: &mut Observer, event: Event, ledger: &mut Ledger) {
        let now = ledger.now.action;
        match event {
            Event::Turn { turn, .. } => observer.turn = turn,
            Event::Placed {
                piece: Seen { card, .. },
                ..
            }
            | Event::Opened {
                piece: Seen { card, .. },
            }
            | Event::Became { card, .. }
            | Event::Cast { card, .. } => {
                ledger.count(PLAYED, card.0);
                ledger.add(PLAYED_ON_TURN, card.0, observer.turn.into(), now);
            }
            Event::Life {
                change: change @ ..0,
                by,
                ..
            } => ledger.add(SEAT_DAMAGE, by.0, change.unsigned_abs().into(), now),
            Event::Destroyed { piece } => ledger.count(DESTROYED, piece.card.0),
            Event::Triggered { card, .. } => ledger.count(TRIGGERED, card.0),
            _ => {}
        }
    }

    fn inspect(&self, _: &mut Observer, duel: &Duel, ledger: &mut Ledger) {
        let Some(ending) = duel.ending else { return };
        let decks = duel.players.each_ref().map(|player| player.deck);
        let pairing = (
            duel.seed.turn_among(self.pairings.len()) as u32,
            Side::First,
            [PAIRING_PLAYED, PAIRING_WON, PAIRING_TURNS],
        );
        for (entry, side, [played, won, turns]) in Side::BOTH
            .map(|side| (decks[side].0, side, [DECK_PLAYED, DECK_WON, DECK_TURNS]))
            .into_iter()
            .chain([pairing])
        {
            ledger.add(played, entry, 1, 0);
            ledger.add(turns, entry, duel.turn().into(), 0);
            if ending == Ending::Won(side) {
                ledger.add(won, entry, 1, 0);
            }
        }
        let content = &*self.content;
        let players = decks.map(|deck| content[deck].label.in_table("decks"));
        let one = |card: CardId| vec![content[card].label.in_table("cards")];
        let between = format!(" between {} and {}", players[0].name, players[1].name);
        let (kind, rows, between) = match ending {
            Ending::Won(_) | Ending::Draw => return,
            Ending::TurnLimit => (OddityKind::Stalemate, players.into(), between),
            Ending::EndlessTurn => (OddityKind::Loop, players.into(), between),
            Ending::Runaway(card) | Ending::Fault(card) => {
                (OddityKind::Runaway, one(card), String::new())
            }
        };
        let oddity = Oddity {
            kind,
            summary: format!("{}{between}.", log::ending(content, ending)),
            rows,
        };
        ledger
            .oddities
            .push((oddity, ledger.now.action.saturating_sub(10)));
    }

    fn extras(document: &Document, _: &Setup) -> Vec<RowLabel> {
        document
            .named("cards")
            .live()
            .map(|row| Label::of(row.record()).in_table("cards"))
            .collect()
    }

    fn with_extra(&self, extra: &RowLabel) -> Option<Self> {
        let card = self
            .card_named(&extra.id)
            .filter(|card| self.reserves.contains(card))?;
        Some(Self {
            extra: [&self.extra[..], &[card]].concat(),
            ..self.clone()
        })
    }

    fn contenders(document: &Document) -> Vec<RowLabel> {
        document
            .named("decks")
            .live()
            .map(|row| Label::of(row.record()).in_table("decks"))
            .collect()
    }

    fn read_setup(scenario: Record) -> Setup {
        let [white, black] =
            ["white", "black"].map(|side| scenario.written(side).map(|_| scenario.id(side)));
        let hand = |list| {
            scenario
                .records(list)
                .flat_map(|entry| {
                    std::iter::repeat_n(entry.id("card").to_string(), entry.int("count") as usize)
                })
                .collect()
        };
        let hands = HANDS
            .iter()
            .any(|list| scenario.sets(list))
            .then(|| HANDS.map(hand));
        let shared = scenario::read_two_sided(scenario);
        Setup {
            encounter: white
                .clone()
                .or(black.clone())
                .zip(black.or(white))
                .map(|(white, black)| pairing(&white, &black)),
            ..shared.clone()
        }
        .with_details(&SideDetails {
            hands,
            ..shared.side_details()
        })
    }

    fn write_setup(_: &Document, setup: &Setup) -> Value {
        let decks = setup
            .encounter
            .iter()
            .flat_map(|pairing| pairing.split(':'));
        let mut row = scenario::write_two_sided(setup, ["white", "black"].into_iter().zip(decks));
        for (list, hand) in HANDS
            .into_iter()
            .zip(setup.side_details().hands.iter().flatten())
        {
            let entry = |same: &[String]| {
                Value::object([
                    ("card", same[0].as_str().into()),
                    ("count", (same.len() as i64).into()),
                ])
            };
            *row.slot(list) = hand.chunk_by(PartialEq::eq).map(entry).collect();
        }
        row
    }
}

const HANDS: [&str; 2] = ["white_cards", "black_cards"];

pub fn scenarios() -> TableSchema {
    let deck = |name| {
        Field::new(
            name,
            Kind::Reference("decks"),
            "Its deck. With neither, each pairing in turn; with one, both play it.",
        )
    };
    let hands = HANDS.map(|list| {
        deck_field(
            list,
            "If either is given, what each side holds in the place of its deck's cards.",
        )
        .optional()
    });
    scenario::two_sided_table(
        [deck("white"), deck("black")]
            .into_iter()
            .chain(hands)
            .collect(),
        "cards",
        &ActionsLine(&[("card", "cards"), ("god", "gods")]),
    )
}
