//! A bot that fights by a profile, with `greedy`'s scores for its actions and for its places in the
//! row.

use super::judge::Judge;
use super::laying::{Lay, action_of};
use crate::engine::Keyword;
use crate::game::profiles::{
    Glossary, {self},
};
use crate::game::{Reasons, Side};
use crate::language::profile::{
    Arena, Dialect, Fighter, FighterId, Move, Name, Noun, Place, Purposes, Reach, Standing, Thought,
};
use crate::line::action::{Action, ActionKind, CardAction, Pass};
use crate::line::battle::{Battle, CardId, Step, Turn};
use crate::line::content::Content;
use crate::line::log;
use crate::line::schema::DEFENDING;
use crate::table::Names;

pub static DIALECT: Dialect = Dialect {
    spells: "spells",
    states: Names::Coined("condition"),
    monsters: Names::Rows("units"),
    races: Names::Rows("classes"),
    own_words: &[crate::language::profile::WEAPON],
    lacks: &["self.mp"],
};

pub type Follower = profiles::Follower<Action>;

/// A battle with its row whole, as one card sees it.
struct Scene<'a> {
    judge: &'a Judge<'a>,
    glossary: &'a Glossary,
    battle: &'a Battle,
    actor: CardId,
    /// As they are now, which a row that is only pictured has spent.
    points: i32,
}

/// The row as it would be with the card laid at one of its side's turns.
struct Spot<'a> {
    judge: &'a Judge<'a>,
    battle: Battle,
    card: CardId,
    /// What its side has to lay now, for that.
    first: Lay,
}

fn apart(battle: &Battle, a: CardId, b: CardId) -> Option<i32> {
    Some(battle.place_of(a)?.abs_diff(battle.place_of(b)?) as i32)
}

/// The most that `enemy` is likely to deal `card` on this row.
fn danger(judge: &Judge, battle: &Battle, enemy: CardId, card: CardId) -> f32 {
    let mut most = 0.0_f32;
    for turn in battle.place_of(enemy).into_iter().flat_map(|place| {
        Pass::ALL
            .iter()
            .map(move |pass| Turn { pass: *pass, place })
    }) {
        battle.each_deed(judge.content, turn, |aim| {
            if aim.card_action.target == card && !battle[enemy].changes.disables {
                most = most.max(judge.damage(battle, enemy, aim));
            }
        });
    }
    most
}

impl Scene<'_> {
    fn view_of(&self, card: CardId) -> Fighter {
        let health = self.battle.health(self.judge.content, card);
        let is_enemy = self.battle[card].side != self.battle[self.actor].side;
        Fighter {
            id: card.0.into(),
            is_enemy,
            life: health.hp,
            max_life: health.max_hp,
            shield: 0,
        }
    }
}

impl Arena for Scene<'_> {
    fn actor(&self) -> Fighter {
        self.view_of(self.actor)
    }

    fn fighters(&self) -> impl Iterator<Item = Fighter> {
        self.battle
            .cards()
            .filter(|card| self.battle[*card].alive > 0)
            .map(|card| self.view_of(card))
    }

    fn is(&self, id: FighterId, noun: Noun, name: Name) -> bool {
        let (content, card, word) = (
            self.judge.content,
            CardId(id as u8),
            self.glossary.word(name),
        );
        let unit = &content[self.battle[card].unit];
        match noun {
            Noun::State if word == DEFENDING => self.battle[card].defending,
            Noun::State => self
                .battle
                .conditions(content, card)
                .any(|condition| condition.name == word),
            Noun::Monster => unit.label.id == word,
            Noun::Race => unit.class.as_ref().is_some_and(|class| class.id == word),
            Noun::Spell => false,
        }
    }

    fn distance(&self, id: FighterId) -> Option<i32> {
        apart(self.battle, self.actor, CardId(id as u8))
    }

    fn danger(&self, enemy: FighterId) -> f32 {
        danger(self.judge, self.battle, CardId(enemy as u8), self.actor)
    }

    fn ap(&self) -> i32 {
        self.points
    }

    fn mp(&self) -> Option<i32> {
        None
    }

    fn round(&self) -> i32 {
        self.battle.round as i32
    }

    fn turn(&self) -> i32 {
        self.round() - i32::from(self.battle.surprised == Some(self.battle[self.actor].side))
    }
}

impl Place for Spot<'_> {
    fn score(&self) -> f32 {
        self.judge
            .forecast(&self.battle, self.battle[self.card].side)
    }

    fn distance(&self, id: FighterId) -> i32 {
        apart(&self.battle, self.card, CardId(id as u8)).unwrap_or_default()
    }

    fn danger(&self) -> f32 {
        let enemies = self.battle.living(self.battle[self.card].side.other());
        enemies
            .map(|enemy| danger(self.judge, &self.battle, enemy, self.card))
            .sum()
    }

    /// Either way along the row, a friend that gives cover comes before any enemy.
    fn is_in_cover(&self) -> bool {
        let (battle, place) = (
            &self.battle,
            self.battle.place_of(self.card).unwrap_or_default(),
        );
        let is_enemy = |card: &CardId| battle[*card].side != battle[self.card].side;
        let matters =
            |card: &&CardId| is_enemy(card) || battle.gives_cover(self.judge.content, **card);
        [
            battle.row[..place].iter().rfind(matters),
            battle.row[place + 1..].iter().find(matters),
        ]
        .into_iter()
        .flatten()
        .all(|card| !is_enemy(card))
    }
}

impl Follower {
    fn describe(&self, content: &Content, card_action: CardAction, score: f32) -> Move<Action> {
        let spell = if let ActionKind::Spell(spell) = card_action.means {
            Some(&content[spell])
        } else {
            None
        };
        let friendly = spell.filter(|spell| spell.is_friendly());
        Move {
            action: Action::Use(card_action),
            spell: spell.map_or(Name::NONE, |spell| self.glossary.name(&spell.label.id)),
            is_weapon: spell.is_none(),
            purposes: Purposes {
                attacks: friendly.is_none() && spell.is_none_or(|spell| spell.amount.is_some()),
                heals: friendly.is_some_and(|spell| spell.amount.is_some()),
                buffs: friendly.is_some_and(|spell| spell.condition.is_some()),
            },
            reach: Reach::One(card_action.target.0.into()),
            score,
            hits: friendly
                .is_none()
                .then_some((card_action.target.0.into(), score))
                .into_iter()
                .collect(),
        }
    }

    pub fn witness(&mut self, content: &Content, battle: &Battle, action: &Action) {
        if let (Action::Use(card_action), Some(actor)) = (action, battle.actor()) {
            let made = self.describe(content, *card_action, 0.0);
            self.memory.note(&self.profile, actor.0.into(), &made);
        }
    }

    pub fn decide(&mut self, judge: &Judge, battle: &Battle) -> Option<Action> {
        let (turn, place, defence) = match battle.step {
            Step::Laying(side, _) => return Some(action_of(self.choose_lay(judge, battle, side))),
            Step::Acting(turn) => (turn, turn.place, None),
            Step::Asking {
                turn,
                card_action,
                asked,
            } => (
                turn,
                asked,
                Some((
                    card_action.target,
                    judge.defence(battle, turn, card_action, asked),
                )),
            ),
            _ => return None,
        };
        let mut moves = std::mem::take(&mut self.thought.moves);
        moves.clear();
        if defence.is_none() || judge.content.rules.defending_is_action {
            judge.each_prospect(battle, place, turn, |aim, worth| {
                moves.push(self.describe(judge.content, aim.card_action, worth))
            });
        }
        moves.sort_by_key(|each| {
            if let Reach::One(target) = each.reach {
                target
            } else {
                0
            }
        });
        moves.extend(defence.map(|(shielded, score)| Move {
            action: Action::Defend,
            spell: Name::NONE,
            is_weapon: false,
            purposes: Purposes {
                buffs: true,
                ..Purposes::default()
            },
            reach: Reach::One(shielded.0.into()),
            score,
            hits: Default::default(),
        }));
        self.thought.moves = moves;
        let actor = battle.row[place];
        let scene = Scene {
            judge,
            glossary: &self.glossary,
            battle,
            actor,
            points: battle.points[battle[actor].side],
        };
        self.profile.decide(&scene, &self.memory, &mut self.thought);
        let action = match self.thought.chosen().map(|chosen| &chosen.action) {
            Some(Action::Defend) => Action::Defend,
            _ if defence.is_some() => Action::Decline,
            Some(Action::Use(card_action)) if card_action.means.pass() == turn.pass => {
                Action::Use(*card_action)
            }
            _ => Action::Wait,
        };
        self.witness(judge.content, battle, &action);
        Some(action)
    }

    /// Each card that a movement rule applies to picks one of its side's turns. One that picks this
    /// turn is laid; those that pick later ones are held back for as long as there is another to
    /// lay.
    fn choose_lay(&mut self, judge: &Judge, battle: &Battle, side: Side) -> Lay {
        let mut waiting = Vec::new();
        for card in battle.hand(side).filter(|_| self.profile.has_movement()) {
            let spot = |wait| {
                let mut battle = battle.clone();
                Spot {
                    first: judge.lay_out(&mut battle, Some((card, wait))),
                    judge,
                    battle,
                    card,
                }
            };
            let spots: Vec<_> = (0..battle.hand(side).count()).map(spot).collect();
            let scene = Scene {
                judge,
                glossary: &self.glossary,
                battle: &spots[0].battle,
                actor: card,
                points: battle.points[side],
            };
            let wait = self
                .profile
                .choose_place(&scene, &spots, &mut self.thought)
                .unwrap_or_default();
            if !self.thought.standings.contains(&Standing::Fired) {
                continue;
            }
            if spots[wait].first == Some(card) {
                return Some(card);
            }
            waiting.push((wait, card, self.thought.clone()));
        }
        let free = judge.best_lay(battle, |lay| {
            waiting.iter().all(|(_, card, _)| lay != Some(*card))
        });
        let soonest = waiting.into_iter().min_by_key(|(wait, ..)| *wait);
        let lay = free.unwrap_or(soonest.as_ref().map(|(_, card, _)| *card));
        self.thought = soonest.map_or_else(Thought::default, |(.., thought)| thought);
        lay
    }

    pub fn reasons(&self, content: &Content, battle: &Battle) -> Reasons {
        let name = |each: &Move<Action>| match each.action {
            Action::Use(card_action) => log::card_action(content, battle, card_action),
            _ => "defends".into(),
        };
        Reasons::of(&self.profile, &self.thought, battle.round, name)
    }
}
