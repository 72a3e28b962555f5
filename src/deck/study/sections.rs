//! The tables of the report.

use crate::deck::game::DeckGame;
use crate::engine::{
    CardDef, CardId, Content, EncounterId, Label, Listed, OptionDef, OptionId, Plan,
};
use crate::game::playable::Recap;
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
pub const ACT_REACHED: Counter = Counter(16);
pub const ACT_ENDED: Counter = Counter(17);
pub const POTION_GAINED: Counter = Counter(18);
pub const POTION_USED: Counter = Counter(19);
pub const EVENT_MET: Counter = Counter(20);
pub const OPTION_OFFERED: Counter = Counter(21);
pub const OPTION_TAKEN: Counter = Counter(22);

const ACTS: &[Statistic] = &[
    Statistic::new(
        "reached",
        ShareOfGames(ACT_REACHED),
        "The runs that entered it.",
    ),
    Statistic::new(
        "ended",
        Share(ACT_ENDED, ACT_REACHED),
        "Of those, the ones that were lost or stopped in it.",
    )
    .charted(Chart::Columns("Runs lost in each act")),
    Statistic::new(
        "won_when_reached",
        WinRate(ACT_REACHED),
        "Of the runs that entered it, those that were won.",
    ),
];

const POTIONS: &[Statistic] = &[
    Statistic::new("gained", Total(POTION_GAINED), "Found, bought or given."),
    Statistic::new("used", Total(POTION_USED), "In a fight or outside one.")
        .charted(Chart::Ranking("Used")),
    Statistic::new(
        "won_when_gained",
        WinRate(POTION_GAINED),
        "This favours whatever comes late in a run, since the run has got that far.",
    ),
];

const EVENTS: &[Statistic] = &[
    Statistic::new("met", Total(EVENT_MET), "How often it came up.").charted(Chart::Ranking("Met")),
    Statistic::new(
        "won_when_met",
        WinRate(EVENT_MET),
        "This favours whatever comes late in a run, since the run has got that far.",
    ),
];

const OPTIONS: &[Statistic] = &[
    Statistic::new(
        "offered",
        Total(OPTION_OFFERED),
        "How often it could have been taken.",
    ),
    Statistic::new("taken", Total(OPTION_TAKEN), "How often it was."),
    Statistic::new(
        "won_when_taken",
        WinRate(OPTION_TAKEN),
        "This favours whatever comes late in a run, since the run has got that far.",
    ),
];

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
        "What one of them gets past the block of those that it fights.",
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
        Plan::Run(rules) => game.first_floor.unwrap_or(1)..rules.floors() as u32 + 1,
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
    let mut sections = vec![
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
    ];
    let is_a_run = matches!(game.rules.plan, Plan::Run(_));
    let further = [
        rows(
            "acts",
            "act",
            ACTS,
            content
                .acts
                .iter()
                .map(|each| is_a_run.then_some(&each.label)),
        ),
        rows(
            "potions",
            "potion",
            POTIONS,
            content.potions.iter().map(|each| Some(&each.label)),
        ),
        rows(
            "events",
            "event",
            EVENTS,
            content
                .menus
                .iter()
                .map(|each| each.is_event.then_some(&each.label)),
        ),
        options(content),
    ];
    sections.extend(
        further
            .into_iter()
            .filter(|section| !section.entries.is_empty()),
    );
    sections
}

fn options(content: &Content) -> Section {
    let entry = |(number, option): (u32, &OptionDef)| {
        let owner = content.name_of(option.cause);
        let id = format!(
            "{owner}/{}",
            content.listed_id(Listed::Option(OptionId(number)))
        );
        (
            number,
            id.into(),
            format!("{owner}: {}", option.text).into(),
        )
    };
    let own = (0..)
        .zip(&content.options)
        .filter(|(_, option)| option.usual_rest.is_none());
    Section {
        name: "options",
        noun: "option",
        entries: own.map(entry).collect(),
        statistics: OPTIONS,
    }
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

pub fn recap(content: &Content, ledger: &Ledger) -> Recap {
    let cards = |counter| {
        ledger
            .totals(counter)
            .map(|(card, total)| (content[CardId(card)].label.id.clone(), total))
            .collect()
    };
    let encounter = |(encounter, total)| (content[EncounterId(encounter)].label.id.clone(), total);
    Recap {
        floor: ledger
            .totals(FLOOR_REACHED)
            .last()
            .map_or(0, |(floor, _)| floor),
        lost_on_floor: ledger.totals(FLOOR_ENDED).collect(),
        lost_to: ledger.totals(FIGHT_DEATHS).map(encounter).collect(),
        offered: cards(CARD_OFFERED),
        picked: cards(CARD_PICKED),
    }
}
