//! Compiled content with a set-up: all that is fixed across the games of a batch.

use std::sync::Arc;

use super::faces;
use super::setup::{DeckDetails, RunCounter};
use crate::engine::{
    Action, Card, CardId, Content, Departure, EnemyId, Event, Fight, FighterId, GameResult, Hero,
    Label, Refusal, RelicId, Rules, Run, Seed, Sink,
};
use crate::game::preview::CardFace;
use crate::game::study::RowLabel;
use crate::game::{Game, Line, Narrated, Setup};
use crate::table::{Document, Table};

#[derive(Clone)]
pub struct DeckGame {
    pub rules: Rules,
    pub character: Option<Label>,
    /// This is how the set-up has a run begin.
    pub(super) departure: Departure,
    /// The floor that a run starts on, if it is already under way.
    pub(super) first_floor: Option<u32>,
    /// Gives each game a hero of its own, in the place of the set-up's.
    pub(super) arrival: Option<Arc<dyn Fn(Seed) -> Hero + Send + Sync>>,
    /// The whole run in which a bot comes by those heroes.
    pub(super) climb: Option<Arc<DeckGame>>,
    pub(super) extras: Vec<Extra>,
    /// What it was prepared from. Two games with the same are the same, but for their extras.
    pub(super) origin: Arc<(Document, Setup)>,
    pub(super) profiles: Table,
}

/// One more thing to start with, to learn what it is worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Extra {
    Card(CardId),
    Relic(RelicId),
}

impl Extra {
    pub fn label(self, content: &Content) -> RowLabel {
        match self {
            Self::Card(card) => content[card].label.in_table("cards"),
            Self::Relic(relic) => content[relic].label.in_table("relics"),
        }
    }

    /// Nobody has two of one relic.
    pub fn give(self, hero: &mut Hero, copies: usize) {
        match self {
            Self::Card(card) => {
                for _ in 0..copies {
                    hero.add_card(card);
                }
            }
            Self::Relic(relic) if hero.relics.contains(&relic) => {}
            Self::Relic(relic) => hero.relics.push(relic),
        }
    }
}

impl DeckGame {
    pub fn content(&self) -> &Content {
        &self.rules.content
    }

    #[inline]
    pub(super) fn departure_for(&self, seed: Seed) -> Departure {
        let mut departure = self.departure.clone();
        if let Some(arrival) = &self.arrival {
            departure.hero = arrival(seed);
        }
        for extra in &self.extras {
            match *extra {
                Extra::Card(card) => departure.hero.add_card(card),
                Extra::Relic(relic) => {
                    departure.hero.relics.push(relic);
                    departure.new_relics = departure.new_relics.saturating_add(1);
                }
            }
        }
        departure
    }

    /// The card itself, not its upgrade.
    pub(super) fn card_named(&self, id: &str) -> Option<CardId> {
        let place = self
            .content()
            .cards
            .iter()
            .position(|card| card.label.id == id)?;
        Some(CardId(place as u32))
    }

    pub(super) fn extra_named(&self, row: &RowLabel) -> Option<Extra> {
        if row.table == "cards" {
            return self.card_named(&row.id).map(Extra::Card);
        }
        let place = self
            .content()
            .relics
            .iter()
            .position(|relic| relic.label.id == row.id)?;
        Some(Extra::Relic(RelicId(place as u32)))
    }

    /// What `hero` has, as a set-up spells it.
    pub fn belongings(&self, hero: &Hero) -> Setup {
        let content = self.content();
        let mut setup = Setup {
            deck: Some(
                hero.deck
                    .iter()
                    .map(|card| content[card.def].spelt())
                    .collect(),
            ),
            relics: Some(
                hero.relics
                    .iter()
                    .map(|relic| content[*relic].label.id.to_string())
                    .collect(),
            ),
            potions: Some(
                hero.potions
                    .iter()
                    .flatten()
                    .map(|potion| content[*potion].label.id.to_string())
                    .collect::<Vec<_>>(),
            )
            .filter(|potions| !potions.is_empty()),
            hp: Some(hero.hp.max(1)),
            max_hp: Some(hero.max_hp),
            character: self.character.as_ref().map(|label| label.id.to_string()),
            ..Setup::default()
        };
        setup.set_details(&DeckDetails {
            counters: RunCounter::all_of(content, hero),
            companions: Some(
                hero.companions
                    .iter()
                    .map(|ally| content[*ally].label.id.to_string())
                    .collect::<Vec<_>>(),
            )
            .filter(|companions| !companions.is_empty()),
            potion_slots: Some(hero.potions.len()).filter(|slots| *slots > 0),
            ..DeckDetails::default()
        });
        setup
    }

    /// A card with its printed numbers, as it looks outside the hand.
    pub fn face(&self, card: CardId) -> CardFace {
        faces::printed(self.content(), card)
    }

    /// A card of the deck, with whatever it has gained in this run.
    pub fn face_of(&self, hero: &Hero, card: Card) -> CardFace {
        let bare = Hero {
            states: hero.states.clone(),
            ..Hero::new(hero.hp.max(1), hero.max_hp)
        };
        self.face_in(
            &Fight::practice(self.content(), &bare, &[EnemyId::DUMMY]),
            card,
            None,
        )
    }

    /// What a card of the deck would be after one more upgrade, if it can have one.
    pub fn upgraded_face(&self, hero: &Hero, card: Card) -> Option<CardFace> {
        hero.can_upgrade(self.content(), card).then(|| {
            let mut after = Hero {
                deck: vec![card],
                states: hero.states.clone(),
                ..Hero::new(1, hero.max_hp)
            };
            after.upgrade(self.content(), 0);
            after.hp = hero.hp;
            self.face_of(&after, after.deck[0])
        })
    }

    /// A card in the hand, with the numbers that would land now.
    pub fn face_in(&self, fight: &Fight, card: Card, pointed_at: Option<FighterId>) -> CardFace {
        faces::in_fight(self.content(), fight, card, pointed_at)
    }
}

impl Game for DeckGame {
    type State = Run;
    type Action = Action;
    type Event = Event;

    const SIDES: &'static [&'static str] = &["Player"];
    const RULES_REVISION: u32 = 2;

    #[inline]
    fn start(&self, seed: Seed, events: &mut impl Sink<Event>) -> Run {
        Run::start(&self.rules, self.departure_for(seed), seed, events)
    }

    fn act(
        &self,
        run: &mut Run,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        run.apply(&self.rules, *action, events)
    }

    fn legal_actions(&self, run: &Run) -> Vec<Action> {
        run.legal_actions(&self.rules)
    }

    #[inline]
    fn result(run: &Run) -> Option<GameResult> {
        run.result()
    }
}

impl Narrated for DeckGame {
    fn facts(&self, run: &Run) -> Vec<(String, String)> {
        super::log::facts(self.content(), run)
    }

    fn describe(&self, run: &Run, event: &Event) -> Option<Line> {
        super::log::line(self.content(), run.fight.as_ref(), event)
    }
}
