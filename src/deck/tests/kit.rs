//! Small games written in a line or two, on top of the `blank` template.

use crate::deck::DeckGame;
use crate::engine::{Action, Event, Fight, FighterId, Refusal, Run, Seed};
use crate::game::{FromTables, Game, Setup, SetupError};
pub use crate::rule_sets::kit::Tables;

impl Tables {
    pub fn blank() -> Self {
        Self::of("blank")
    }

    /// A free skill, aimed at an enemy, unless `more` says otherwise.
    pub fn card(self, id: &str, effects: &str, more: &[(&str, &str)]) -> Self {
        self.row(
            "cards",
            id,
            &[("cost", "0"), ("type", "skill"), ("effects", effects)],
        )
        .row("cards", id, more)
    }

    /// An enemy that goes through its moves in order, unless `more` says otherwise.
    pub fn enemy(self, id: &str, hp: i32, moves: &str, more: &[(&str, &str)]) -> Self {
        let hp = hp.to_string();
        self.row(
            "enemies",
            id,
            &[
                ("hp_min", &hp),
                ("hp_max", &hp),
                ("pattern", "cycle"),
                ("moves", moves),
            ],
        )
        .row("enemies", id, more)
    }

    pub fn relic(self, id: &str, trigger: &str, effects: &str) -> Self {
        self.row("relics", id, &[("trigger", trigger), ("effects", effects)])
    }

    pub fn prepare(&self, setup: &Setup) -> Result<DeckGame, SetupError> {
        DeckGame::prepare(&self.0, &self.report(), setup)
    }

    pub fn start(&self, setup: &Setup, seed: u64) -> Playing {
        self.try_start(setup, seed).unwrap()
    }

    pub fn try_start(&self, setup: &Setup, seed: u64) -> Result<Playing, SetupError> {
        let game = self.prepare(setup)?;
        let mut events = Vec::new();
        Ok(Playing {
            run: game.start(Seed::given_or_fresh(seed), &mut events),
            game,
            events,
        })
    }

    /// A stacked fight with no relics. `dummy` is an enemy of 100 HP that does nothing.
    pub fn fight(self, deck: &str, enemies: &str) -> Playing {
        self.fight_with(deck, enemies, |_| {})
    }

    pub fn fight_with(self, deck: &str, enemies: &str, change: impl FnOnce(&mut Setup)) -> Playing {
        let mut setup = Setup {
            deck: Some(words(deck)),
            relics: Some(Vec::new()),
            stacked: true,
            ..Setup::default()
        }
        .against(words(enemies));
        change(&mut setup);
        self.enemy("dummy", 100, "Wait:", &[]).start(&setup, 1)
    }
}

pub fn words(list: &str) -> Vec<String> {
    list.split_whitespace().map(String::from).collect()
}

pub struct Playing {
    pub game: DeckGame,
    pub run: Run,
    /// These are the events of the last action.
    pub events: Vec<Event>,
}

impl Playing {
    pub fn attempt(&mut self, action: &Action) -> Result<(), Refusal> {
        self.events.clear();
        self.game.act(&mut self.run, action, &mut self.events)
    }

    pub fn act(&mut self, action: &Action) -> &mut Self {
        self.attempt(action).unwrap();
        self
    }

    pub fn fight(&self) -> &Fight {
        self.run.fight.as_ref().unwrap()
    }

    pub fn uid(&self, id: &str) -> u32 {
        self.fight()
            .hand()
            .iter()
            .find(|card| self.game.content()[card.def].label.id == id)
            .unwrap_or_else(|| panic!("no {id} in hand"))
            .uid
    }

    /// Plays each card in turn; `strike@1` aims at the second enemy, and `end` ends the turn.
    pub fn play(&mut self, cards: &str) -> &mut Self {
        for word in cards.split_whitespace() {
            let (id, target) = word
                .split_once('@')
                .map_or((word, None), |(id, target)| (id, target.parse().ok()));
            let action = if id == "end" {
                Action::EndTurn
            } else {
                Action::Play {
                    uid: self.uid(id),
                    target,
                }
            };
            self.act(&action);
        }
        self
    }

    /// The player's, and then each enemy's.
    pub fn hp(&self) -> Vec<i32> {
        [self.fight().player()]
            .into_iter()
            .chain(self.fight().enemies().map(|who| &self.fight()[who]))
            .map(|fighter| fighter.hp)
            .collect()
    }

    pub fn block(&self) -> Vec<i32> {
        [self.fight().player()]
            .into_iter()
            .chain(self.fight().enemies().map(|who| &self.fight()[who]))
            .map(|fighter| fighter.block)
            .collect()
    }

    /// Lists a fighter's statuses, as in `strength 2, weak 1`.
    pub fn statuses(&self, who: FighterId) -> String {
        let spelt = self.fight().statuses(who).map(|held| {
            format!(
                "{} {}",
                self.game.content()[held.status].label.id,
                held.stacks
            )
        });
        spelt.collect::<Vec<_>>().join(", ")
    }

    pub fn enemy(&self, index: usize) -> FighterId {
        self.fight().enemy(index).unwrap()
    }

    pub fn enemy_statuses(&self, index: usize) -> String {
        self.statuses(self.enemy(index))
    }

    pub fn hand(&self) -> String {
        self.fight()
            .hand()
            .iter()
            .map(|card| self.game.content()[card.def].label.id.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Draw, discard, exhausted.
    pub fn piles(&self) -> [usize; 3] {
        [
            self.fight().draw_count(),
            self.fight().discard_pile().len(),
            self.fight().exhaust_pile().len(),
        ]
    }

    pub fn text(&self, id: &str, pointed_at: Option<usize>) -> String {
        let card = self
            .fight()
            .hand()
            .iter()
            .find(|card| card.uid == self.uid(id))
            .unwrap();
        self.game
            .face_in(
                self.fight(),
                *card,
                pointed_at.map(|index| self.enemy(index)),
            )
            .plain_text()
    }

    pub fn phase(&self) -> &'static str {
        self.run.phase.name()
    }
}
