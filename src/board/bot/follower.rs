//! A bot that plays by a profile, with `greedy`'s scores. The player decides on cards, and then
//! each piece for itself.

use super::judge::{Judge, Threat};
use super::shopping::Prospect;
use crate::board::action::{Action, Phase};
use crate::board::content::{CardId, Content};
use crate::board::duel::PieceId;
use crate::board::schema::BOXED;
use crate::board::squares::{Square, Squares};
use crate::game::Side;
use crate::game::profiles::{
    Glossary, {self},
};
use crate::language::profile::{
    Arena, Choice, Dialect, Fighter, FighterId, Move, Name, Noun, Place, Purposes, Reach,
};
use crate::table::Names;

pub static DIALECT: Dialect = Dialect {
    spells: "cards",
    states: Names::Rows("cards"),
    monsters: Names::Rows("cards"),
    races: Names::Rows("alignments"),
    lacks: &[],
    own_words: &[crate::language::profile::WEAPON, BOXED],
};

pub type Follower = profiles::Follower<Action>;

/// The board as one piece sees it, or as the player does from its seat.
struct Scene<'a> {
    judge: &'a Judge<'a>,
    glossary: &'a Glossary,
    actor: PieceId,
}

struct Spot<'a> {
    scene: &'a Scene<'a>,
    threats: &'a [Threat<'a>],
    square: Square,
}

/// One's own seat is -1, and the other's -2.
fn number(id: PieceId, side: Side) -> FighterId {
    if id.is_seat() {
        -1 - i32::from(id != PieceId::seat(side))
    } else {
        id.0 as FighterId
    }
}

impl Scene<'_> {
    fn piece(&self, number: FighterId) -> PieceId {
        match number {
            -1 => PieceId::seat(self.judge.side),
            -2 => PieceId::seat(self.judge.side.other()),
            _ => PieceId(number as u32),
        }
    }

    fn view_of(&self, id: PieceId) -> Fighter {
        let (
            Judge {
                content,
                duel,
                side,
                ..
            },
            piece,
        ) = (self.judge, &self.judge.duel[id]);
        let (life, max_life) = if id.is_seat() {
            (duel.players[piece.side].life, content.rules.life)
        } else {
            (
                piece.stats.defence,
                content[piece.card].stats.defence.max(piece.stats.defence),
            )
        };
        Fighter {
            id: number(id, *side),
            is_enemy: piece.side != *side,
            life,
            max_life,
            shield: 0,
        }
    }
}

impl Arena for Scene<'_> {
    fn actor(&self) -> Fighter {
        self.view_of(self.actor)
    }

    fn fighters(&self) -> impl Iterator<Item = Fighter> {
        self.judge
            .duel
            .everyone()
            .filter(|(id, _)| !id.is_seat() || *id == self.actor)
            .map(|(id, _)| self.view_of(id))
    }

    fn fighter(&self, number: FighterId) -> Option<Fighter> {
        Some(self.piece(number))
            .filter(|id| self.judge.duel.is_here(*id) && id.is_seat() == (number < 0))
            .map(|id| self.view_of(id))
    }

    fn is(&self, number: FighterId, noun: Noun, name: Name) -> bool {
        let (Judge { content, duel, .. }, id, word) =
            (self.judge, self.piece(number), self.glossary.word(name));
        let card = &content[duel[id].card];
        match noun {
            Noun::State if word == BOXED => duel[id].boxed,
            Noun::State => duel
                .borne_by(id)
                .any(|borne| borne.is_on && content[borne.card].label.id == word),
            Noun::Monster => card.label.id == word,
            Noun::Race => content
                .alignments
                .iter()
                .enumerate()
                .any(|(bit, each)| each.label.id == word && card.alignments.0 >> bit & 1 == 1),
            Noun::Spell => false,
        }
    }

    fn distance(&self, number: FighterId) -> Option<i32> {
        Some(
            self.judge.duel[self.actor]
                .square
                .distance(self.judge.duel[self.piece(number)].square),
        )
    }

    /// One that cannot reach the actor still ranks by its attack, below all that can.
    fn danger(&self, number: FighterId) -> f32 {
        let (duel, enemy) = (self.judge.duel, self.piece(number));
        let is_in_reach = duel[enemy].stats.can_attack()
            && !(duel.reach(enemy) & duel[self.actor].square.extent()).is_empty();
        duel[enemy].stats.attack as f32 * if is_in_reach { 1.0 } else { 1e-6 }
    }

    fn ap(&self) -> i32 {
        self.judge.duel.players[self.judge.side].resources.energy
    }

    fn mp(&self) -> Option<i32> {
        let piece = &self.judge.duel[self.actor];
        Some(if piece.has_moved {
            0
        } else {
            piece.stats.movement
        })
    }

    fn round(&self) -> i32 {
        self.judge.duel.turn() as i32
    }

    fn turn(&self) -> i32 {
        if self.actor.is_seat() {
            self.round()
        } else {
            self.judge.duel.age(self.actor) as i32 + 1
        }
    }
}

impl Place for Spot<'_> {
    fn score(&self) -> f32 {
        let (judge, piece) = (self.scene.judge, &self.scene.judge.duel[self.scene.actor]);
        judge.square(
            &piece.stats,
            judge.worth.of_piece(piece),
            self.square,
            self.threats,
        )
    }

    fn distance(&self, number: FighterId) -> i32 {
        self.square
            .distance(self.scene.judge.duel[self.scene.piece(number)].square)
    }

    fn danger(&self) -> f32 {
        self.threats
            .iter()
            .filter(|threat| threat.reach.has(self.square))
            .map(|threat| threat.piece.stats.attack as f32)
            .sum()
    }

    fn is_in_cover(&self) -> bool {
        let duel = self.scene.judge.duel;
        let in_sight = self
            .square
            .in_sight(Squares::ALL - duel.empty() - duel[self.scene.actor].square.extent());
        self.threats
            .iter()
            .all(|threat| !in_sight.has(threat.piece.square))
    }
}

impl Follower {
    fn describe(
        &self,
        content: &Content,
        action: Action,
        card: Option<CardId>,
        target: FighterId,
        purposes: Purposes,
        score: f32,
    ) -> Move<Action> {
        Move {
            action,
            spell: card.map_or(Name::NONE, |card| {
                self.glossary.name(&content[card].label.id)
            }),
            is_weapon: matches!(action, Action::Attack { .. }),
            purposes,
            reach: Reach::One(target),
            score,
            hits: purposes
                .attacks
                .then_some((target, score))
                .into_iter()
                .collect(),
        }
    }

    fn of_prospect(&self, judge: &Judge, actor: PieceId, prospect: &Prospect) -> Move<Action> {
        let at = match prospect.action {
            Action::Play(play) => play.at,
            Action::Fire { at, .. } => at,
            _ => None,
        };
        let target = at.and_then(|square| judge.duel.piece_at(square));
        let buffs = judge.content[prospect.card].kind.attaches()
            && target.is_some_and(|id| judge.duel[id].side == judge.side);
        let purposes = Purposes {
            attacks: prospect.harms,
            heals: prospect.heals,
            buffs,
        };
        let mut each = self.describe(
            judge.content,
            prospect.action,
            matches!(prospect.action, Action::Play(_) | Action::Fire { .. })
                .then_some(prospect.card),
            number(target.unwrap_or(actor), judge.side),
            purposes,
            prospect.score,
        );
        each.reach = if target.is_none() && prospect.harms {
            Reach::Enemies
        } else {
            each.reach
        };
        each
    }

    /// The opening is of cards that are played.
    pub fn witness(&mut self, content: &Content, action: &Action) {
        if let Action::Play(play) = action {
            let made = self.describe(
                content,
                *action,
                Some(play.card),
                -1,
                Purposes::default(),
                0.0,
            );
            self.memory.note(&self.profile, -1, &made);
        }
    }

    fn moves_of(&self, judge: &Judge, actor: PieceId) -> Vec<Move<Action>> {
        let (duel, mut moves, piece) = (judge.duel, Vec::new(), judge.duel[actor].square);
        let mut add = |action, target, purposes, score| {
            moves.push(self.describe(
                judge.content,
                action,
                None,
                number(target, judge.side),
                purposes,
                score,
            ))
        };
        let prospects = match duel.phase {
            Phase::Setup if actor.is_seat() => duel.attacks.is_empty().then(|| judge.purchases()),
            Phase::Firing => Some(judge.devices(actor)),
            Phase::Setup => {
                let purposes = Purposes {
                    attacks: true,
                    ..Purposes::default()
                };
                judge.attacks(actor, |target, score| {
                    add(
                        Action::Attack {
                            piece,
                            target: duel[target].square,
                        },
                        target,
                        purposes,
                        score,
                    )
                });
                None
            }
            _ => {
                let purposes = Purposes {
                    buffs: true,
                    ..Purposes::default()
                };
                judge.blocks(actor, |attack, score| {
                    add(
                        Action::Block {
                            piece,
                            attacker: duel[attack.piece].square,
                        },
                        attack.against,
                        purposes,
                        score,
                    )
                });
                None
            }
        };
        moves.extend(
            prospects
                .iter()
                .flatten()
                .map(|prospect| self.of_prospect(judge, actor, prospect)),
        );
        moves
    }

    /// Whether its rules leave the actor anything to do.
    fn think(&mut self, judge: &Judge, actor: PieceId, moves: Vec<Move<Action>>) -> bool {
        self.thought.moves = moves;
        if !actor.is_seat() {
            self.memory.excuse(&self.profile, number(actor, judge.side));
        }
        self.profile.decide(
            &Scene {
                judge,
                glossary: &self.glossary,
                actor,
            },
            &self.memory,
            &mut self.thought,
        );
        !matches!(self.thought.choice, Choice::Pass(_))
    }

    pub fn decide(&mut self, judge: &Judge) -> Action {
        self.thought.standings.clear();
        let action = match judge.duel.phase {
            Phase::Movement => self.movement(judge),
            Phase::Wiring => judge.wiring(),
            phase => judge
                .duel
                .everyone()
                .filter(|(_, piece)| piece.side == judge.side)
                .find_map(|(actor, _)| {
                    let (moves, is_players_setup) = (
                        self.moves_of(judge, actor),
                        actor.is_seat() && phase == Phase::Setup,
                    );
                    let acts =
                        (is_players_setup || !moves.is_empty()) && self.think(judge, actor, moves);
                    let chosen = self
                        .thought
                        .chosen()
                        .filter(|_| acts)
                        .map(|chosen| judge.placed(chosen.action));
                    chosen.or_else(|| judge.merger().filter(|_| acts && is_players_setup))
                }),
        };
        if let Some(action) = &action {
            self.witness(judge.content, action);
        }
        action.unwrap_or(Action::Next)
    }

    fn movement(&mut self, judge: &Judge) -> Option<Action> {
        let threats = judge.threats();
        judge.movers().find_map(|(actor, piece, among)| {
            self.think(judge, actor, Vec::new()).then_some(())?;
            let scene = &Scene {
                judge,
                glossary: &self.glossary,
                actor,
            };
            let spots: Vec<_> = among
                .iter()
                .map(|square| Spot {
                    scene,
                    threats: &threats,
                    square,
                })
                .collect();
            let to = spots[self
                .profile
                .choose_place(scene, &spots, &mut self.thought)?]
            .square;
            (to != piece.square).then_some(Action::Move {
                piece: piece.square,
                to,
            })
        })
    }
}
