//! The tables of the report.

use crate::deck::game::DeckGame;
use crate::engine::{CardDef, Content, Label, Plan};
use crate::game::study::Reckoning::{Mean, Share, ShareOfGames, Total, WinRate};
use crate::game::study::{Chart, Counter, Ledger, Neglect, Section, Statistic, Unused};

pub const FLOOR_REACHED: Counter = Counter(0);
pub const FLOOR_HP: Counter = Counter(1);
pub const FLOOR_ENDED: Counter = Counter(2);
pub const FIGHTS: Counter = Counter(3);
pub const FIGHT_HP_LOST: Counter = Counter(4);
pub const FIGHT_TURNS: Counter = Counter(5);
pub const FIGHT_DEATHS: Counter = Counter(6);
pub const CARD_OFFERED: Counter = Counter(7);
pub const CARD_PICKED: Counter = Counter(8);
pub const CARD_DRAWN: Counter = Counter(9);
pub const CARD_PLAYED: Counter = Counter(10);
pub const RELIC_HELD: Counter = Counter(11);
pub const RELIC_FIRED: Counter = Counter(12);
pub const ENEMY_MET: Counter = Counter(13);
pub const ENEMY_DAMAGE: Counter = Counter(14);
pub const STATUS_GAINED: Counter = Counter(15);

const FLOORS: &[Statistic] = &[
    Statistic::new(
        "reached",
        ShareOfGames(FLOOR_REACHED),
        "The runs that got this far.",
    ),
    Statistic::new(
        "ended",
        ShareOfGames(FLOOR_ENDED),
        "The runs that were lost or stopped here.",
    )
    .charted(Chart::Columns("Where runs end")),
    Statistic::new(
        "hp",
        Mean(FLOOR_HP, FLOOR_REACHED),
        "HP on arriving, of those who did.",
    )
    .charted(Chart::Line("HP on arriving")),
];

const ENCOUNTERS: &[Statistic] = &[
    Statistic::new("fights", Total(FIGHTS), "How often it was fought."),
    Statistic::new(
        "hp_lost",
        Mean(FIGHT_HP_LOST, FIGHTS),
        "In one fight, whatever was healed.",
    )
    .charted(Chart::Ranking("HP lost in a fight")),
    Statistic::new(
        "turns",
        Mean(FIGHT_TURNS, FIGHTS),
        "The player's, in one fight.",
    ),
    Statistic::new(
        "deaths",
        Total(FIGHT_DEATHS),
        "The games that were lost to it.",
    ),
    Statistic::new(
        "death_rate",
        Share(FIGHT_DEATHS, FIGHTS),
        "Of its fights, those that were lost.",
    )
    .charted(Chart::Ranking("Fights lost")),
];

const CARDS: &[Statistic] = &[
    Statistic::new("offered", Total(CARD_OFFERED), "As a reward or in a shop."),
    Statistic::new("picked", Total(CARD_PICKED), "Taken or bought."),
    Statistic::new(
        "pick_rate",
        Share(CARD_PICKED, CARD_OFFERED),
        "Of its offers, those that were taken.",
    )
    .charted(Chart::Ranking("Picked when offered")),
    Statistic::new("drawn", Total(CARD_DRAWN), "Upgraded or not."),
    Statistic::new("played", Total(CARD_PLAYED), "Upgraded or not.")
        .charted(Chart::Ranking("Played")),
    Statistic::new(
        "won_when_picked",
        WinRate(CARD_PICKED),
        "This favours whatever comes late in a run, since the run has got that far. Power tells what a card \
         causes.",
    ),
];

const RELICS: &[Statistic] = &[
    Statistic::new(
        "held",
        Total(RELIC_HELD),
        "From the start, found or bought.",
    ),
    Statistic::new(
        "fired",
        Mean(RELIC_FIRED, RELIC_HELD),
        "In one game in which it was held.",
    ),
    Statistic::new(
        "won_when_held",
        WinRate(RELIC_HELD),
        "This favours whatever comes late in a run, since the run has got that far. Power tells what a \
         relic causes.",
    ),
];

const ENEMIES: &[Statistic] = &[
    Statistic::new(
        "met",
        Total(ENEMY_MET),
        "At the start of a fight, or summoned.",
    ),
    Statistic::new(
        "damage",
        Mean(ENEMY_DAMAGE, ENEMY_MET),
        "What one of them gets past the player's block.",
    )
    .charted(Chart::Ranking("Damage past block")),
];

const STATUSES: &[Statistic] = &[
    Statistic::new(
        "gained",
        Total(STATUS_GAINED),
        "How often any fighter got it, or more of it.",
    ),
    Statistic::new(
        "games",
        ShareOfGames(STATUS_GAINED),
        "The games in which that happened.",
    ),
];

pub fn of(game: &DeckGame) -> Vec<Section> {
    fn rows<'a>(
        name: &'static str,
        noun: &'static str,
        statistics: &'static [Statistic],
        labels: impl Iterator<Item = Option<&'a Label>>,
    ) -> Section {
        Section::of_rows(
            name,
            noun,
            statistics,
            (0..)
                .zip(labels)
                .filter_map(|(number, label)| Some((number, label?))),
        )
    }
    let content = game.content();
    let floors = match &game.rules.plan {
        Plan::Run(rules) => game.first_floor.unwrap_or(1)..rules.map.floors as u32 + 1,
        Plan::Fight(_) => 0..0,
    };
    let floors = floors
        .map(|floor| {
            (
                floor,
                floor.to_string().into(),
                format!("Floor {floor}").into(),
            )
        })
        .collect();
    vec![
        Section {
            name: "floors",
            noun: "floor",
            entries: floors,
            statistics: FLOORS,
        },
        rows(
            "encounters",
            "encounter",
            ENCOUNTERS,
            content.encounters.iter().map(|each| Some(&each.label)),
        ),
        rows(
            "cards",
            "card",
            CARDS,
            content
                .cards
                .iter()
                .map(|each| (!each.upgraded).then_some(&each.label)),
        ),
        rows(
            "relics",
            "relic",
            RELICS,
            content.relics.iter().map(|each| Some(&each.label)),
        ),
        rows(
            "enemies",
            "enemy",
            ENEMIES,
            content.enemies.iter().map(|each| Some(&each.label)),
        ),
        rows(
            "statuses",
            "status",
            STATUSES,
            content.statuses.iter().map(|each| Some(&each.label)),
        ),
    ]
}

/// A card that cannot be played does all that it does by being drawn, and so has been judged.
pub fn unused(content: &Content, ledger: &Ledger) -> Vec<Unused> {
    let neglected = |(number, card): (u32, &CardDef)| {
        let [offered, picked, drawn, played] = [CARD_OFFERED, CARD_PICKED, CARD_DRAWN, CARD_PLAYED]
            .map(|counter| ledger.get(counter, number).total > 0);
        let reason = if drawn && !played && !card.unplayable {
            Neglect::NeverPlayed
        } else if offered && !picked && !drawn {
            Neglect::NeverTaken
        } else {
            return None;
        };
        Some(Unused {
            row: card.label.in_table("cards"),
            reason,
        })
    };
    (0..).zip(&content.cards).filter_map(neglected).collect()
}
