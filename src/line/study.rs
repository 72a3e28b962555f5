//! The line game in the lab.

use super::LineGame;
use super::action::{ActionKind, CardAction, Ending, Event};
use super::battle::{Battle, CardId};
use super::content::{SpellId, UnitId};
use crate::engine::{Label, Outcome};
use crate::game::Setup;
use crate::game::scenario::{self, ActionsLine};
use crate::game::study::Reckoning::{Mean, Share, Total};
use crate::game::study::{
    Chart, Counter, Ledger, Oddity, OddityKind, RowLabel, Section, Statistic, Studied,
};
use crate::table::{Document, Field, Kind, Record, TableSchema, Value};

const FOUGHT: Counter = Counter(0);
const WON: Counter = Counter(1);
const ROUNDS: Counter = Counter(2);
const HP_LOST: Counter = Counter(3);
const FLED: Counter = Counter(4);
const FIELDED: Counter = Counter(5);
const DEALT: Counter = Counter(6);
const ROLLED: Counter = Counter(7);
const HIT: Counter = Counter(8);
const DEFENDED: Counter = Counter(9);
const LAID: Counter = Counter(10);
const LAID_AHEAD: Counter = Counter(11);
const FELL: Counter = Counter(12);
const CAST: Counter = Counter(13);
const WORKED: Counter = Counter(14);
const SPELL_AMOUNT: Counter = Counter(15);

const BATTLES: &[Statistic] = &[
    Statistic::new("fought", Total(FOUGHT), "How often it was played."),
    Statistic::new(
        "win_rate",
        Share(WON, FOUGHT),
        "Of those, the ones that the party won.",
    )
    .charted(Chart::Ranking("Won by the party")),
    Statistic::new(
        "hp_lost",
        Mean(HP_LOST, FOUGHT),
        "By the party, whatever was healed.",
    )
    .charted(Chart::Ranking("HP lost by the party")),
    Statistic::new("rounds", Mean(ROUNDS, FOUGHT), "The last included."),
    Statistic::new(
        "fled",
        Share(FLED, FOUGHT),
        "The ones that ended with a side's flight.",
    ),
];
const UNITS: &[Statistic] = &[
    Statistic::new(
        "fielded",
        Total(FIELDED),
        "Once for each of its cards in a battle.",
    ),
    Statistic::new(
        "damage",
        Mean(DEALT, FIELDED),
        "The HP that one card takes from others in a battle.",
    )
    .charted(Chart::Ranking("Damage in a battle")),
    Statistic::new("hit_rate", Share(HIT, ROLLED), "Of its attack rolls."),
    Statistic::new(
        "defended",
        Mean(DEFENDED, FIELDED),
        "The rounds of a battle in which it defends.",
    ),
    Statistic::new(
        "laid_ahead",
        Share(LAID_AHEAD, LAID),
        "Of the times that it was laid, those that points paid for.",
    ),
    Statistic::new(
        "fell",
        Share(FELL, FIELDED),
        "Its cards that lost their last member.",
    )
    .charted(Chart::Ranking("Fell")),
];
const SPELLS: &[Statistic] = &[
    Statistic::new("cast", Total(CAST), "By either side."),
    Statistic::new(
        "worked",
        Share(WORKED, CAST),
        "The castings that neither missed nor were saved against.",
    ),
    Statistic::new(
        "amount",
        Mean(SPELL_AMOUNT, CAST),
        "The HP that one casting takes or heals.",
    ),
];

#[derive(Default)]
pub struct Observer {
    /// This holds the unit of each card. Empty until the battle has been looked at.
    units: Vec<UnitId>,
    /// The spell that is being resolved, and whether it has yet to be counted as having worked.
    casting: Option<(SpellId, bool)>,
}

impl Observer {
    fn count(&self, ledger: &mut Ledger, counter: Counter, card: CardId, amount: i32) {
        ledger.add(
            counter,
            self.units[usize::from(card.0)].0,
            amount as u64,
            ledger.now.action,
        );
    }

    fn settle_spell(&mut self, ledger: &mut Ledger) {
        if let Some((spell, true)) = self.casting.take() {
            ledger.count(WORKED, spell.0);
        }
    }
}

impl Studied for LineGame {
    type Observer = Observer;

    const EXPECTED: &'static [&'static str] = &["phase", "round", "cards.*.hp"];

    const EXTRAS: &'static [&'static str] = &["units"];

    fn sections(&self) -> Vec<Section> {
        let content = &*self.content;
        let lineups = self
            .lineups
            .iter()
            .map(|lineup| (lineup.0, &content[*lineup].label));
        let mut units: Vec<_> = self
            .lineups
            .iter()
            .flat_map(|lineup| content[*lineup].sides.concat())
            .chain(self.extra.clone())
            .collect();
        units.sort();
        units.dedup();
        let mut spells: Vec<_> = units
            .iter()
            .flat_map(|unit| content[*unit].spells.clone())
            .collect();
        spells.sort();
        spells.dedup();
        vec![
            Section::of_rows("battles", "battle", BATTLES, lineups),
            Section::of_rows(
                "units",
                "unit",
                UNITS,
                units.iter().map(|unit| (unit.0, &content[*unit].label)),
            ),
            Section::of_rows(
                "spells",
                "spell",
                SPELLS,
                spells.iter().map(|spell| (spell.0, &content[*spell].label)),
            ),
        ]
    }

    fn observe(&self, observer: &mut Observer, event: Event, ledger: &mut Ledger) {
        let now = ledger.now.action;
        match event {
            Event::CardAction {
                card_action: CardAction { means, .. },
                ..
            } => {
                observer.settle_spell(ledger);
                if let ActionKind::Spell(spell) = means {
                    ledger.count(CAST, spell.0);
                    observer.casting = Some((spell, true));
                }
            }
            Event::Lay { card, cost } => {
                observer.count(ledger, LAID, card, 1);
                if cost.is_some() {
                    observer.count(ledger, LAID_AHEAD, card, 1);
                }
            }
            Event::Attack { card, hit, .. } => {
                observer.count(ledger, ROLLED, card, 1);
                hit.then(|| observer.count(ledger, HIT, card, 1));
                if let Some((_, worked)) = &mut observer.casting {
                    *worked = hit;
                }
            }
            Event::Save { saved, .. } => {
                if let Some((_, worked)) = &mut observer.casting {
                    *worked = !saved;
                }
            }
            Event::Damage {
                lost: amount, from, ..
            }
            | Event::Heal { amount, from, .. } => {
                matches!(event, Event::Damage { .. })
                    .then(|| observer.count(ledger, DEALT, from, amount));
                if let Some((spell, _)) = observer.casting {
                    ledger.add(SPELL_AMOUNT, spell.0, amount as u64, now);
                }
            }
            Event::Defend { card } => observer.count(ledger, DEFENDED, card, 1),
            Event::Death { card, left: 0 } => observer.count(ledger, FELL, card, 1),
            Event::End(_) => observer.settle_spell(ledger),
            _ => {}
        }
    }

    fn inspect(&self, observer: &mut Observer, battle: &Battle, ledger: &mut Ledger) {
        let lineup = battle.lineup.0;
        if observer.units.is_empty() {
            observer.units = battle.cards().map(|card| battle[card].unit).collect();
            for unit in observer.units.iter() {
                ledger.count(FIELDED, unit.0);
            }
            ledger.count(FOUGHT, lineup);
        }
        let Some(result) = battle.result() else {
            return;
        };
        ledger.add(ROUNDS, lineup, result.turns.into(), 0);
        ledger.add(HP_LOST, lineup, result.hp_lost, 0);
        if matches!(battle.step, super::battle::Step::Over(Ending::Fled(_))) {
            ledger.add(FLED, lineup, 1, 0);
        }
        match result.outcome {
            Outcome::Win => ledger.add(WON, lineup, 1, 0),
            Outcome::Stall => {
                let label = &self.content[battle.lineup].label;
                let summary = format!("{} is not over after {} rounds.", label.name, battle.round);
                ledger.oddities.push((
                    Oddity {
                        kind: OddityKind::Stalemate,
                        summary,
                        rows: vec![label.in_table("battles")],
                    },
                    0,
                ));
            }
            _ => {}
        }
    }

    fn extras(document: &Document, _: &Setup) -> Vec<RowLabel> {
        document
            .named("units")
            .live()
            .map(|row| Label::of(row.record()).in_table("units"))
            .collect()
    }

    fn with_extra(&self, extra: &RowLabel) -> Option<Self> {
        let unit = self
            .reserves
            .iter()
            .find(|unit| self.content[**unit].label.id == extra.id)?;
        Some(Self {
            extra: [&self.extra[..], &[*unit]].concat(),
            ..self.clone()
        })
    }

    fn read_setup(scenario: Record) -> Setup {
        Setup {
            encounter: scenario
                .written("battle")
                .map(|_| scenario.id("battle").into()),
            ..scenario::read_two_sided(scenario)
        }
    }

    fn write_setup(_: &Document, setup: &Setup) -> Value {
        scenario::write_two_sided(
            setup,
            setup.encounter.iter().map(|id| ("battle", id.as_str())),
        )
    }
}

pub fn scenarios() -> TableSchema {
    let battle = Field::new(
        "battle",
        Kind::Reference("battles"),
        "The battle that is played. Left empty, each in turn.",
    );
    scenario::two_sided_table(
        vec![battle],
        "units",
        &ActionsLine(&[("unit", "units"), ("spell", "spells")]),
    )
}
