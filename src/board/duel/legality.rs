//! What may be done now, and why anything else may not. None of it depends on what is in another's
//! box.

use smallvec::SmallVec;

use super::{Duel, Pair, PieceId, TriggerLink};
use crate::board::action::{Action, Cheat, Phase, Play, Source, TriggerOf};
use crate::board::content::{CardId, Content, GodId, Resources};
use crate::board::squares::{Square, Squares};
use crate::board::vocabulary::{Aim, CardType, Rank, TriggerEvent};
use crate::language::LIMIT;

pub type Checked<T = ()> = Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Duel {
    /// What `doer` can point at. A `range` of 0 is any.
    pub fn aims(&self, doer: PieceId, aim: Aim, range: i32) -> Squares {
        let own = self[doer].side;
        let enemy = self[doer].side.other();
        let seat = |side| Square::seat(side).extent();
        let pieces = |side| self.held_by(side) - Square::seat(side).extent();
        let all = match aim {
            Aim::None => Squares::default(),
            Aim::Piece => pieces(own) | pieces(enemy),
            Aim::OwnPiece => pieces(own),
            Aim::EnemyPiece => pieces(enemy),
            Aim::Enemy => self.held_by(enemy),
            Aim::OwnSeat => seat(own),
            Aim::EnemySeat => seat(enemy),
            Aim::Square => self.empty() & Squares::territory(own),
        };
        if range == 0 {
            all
        } else {
            (all & self[doer].square.extent().walk(range, Squares::ALL))
                .iter()
                .collect()
        }
    }

    /// Where a card can go. `None` for one that needs no square.
    pub fn landings(&self, content: &Content, card: CardId) -> Option<Squares> {
        let aim = if content[card].kind.is_piece() {
            Aim::Square
        } else {
            content[card].aim
        };
        (aim != Aim::None).then(|| self.aims(PieceId::seat(self.side()), aim, 0))
    }

    pub fn price(&self, content: &Content, card: CardId, boxed: bool) -> Resources {
        let cost = content[card].cost;
        Resources {
            energy: cost.energy + if boxed { content.rules.box_cost } else { 0 },
            ..cost
        }
    }

    pub(super) fn giver(&self, content: &Content, temple: PieceId, card: CardId) -> Option<GodId> {
        content[content[self[temple].card].god?]
            .offers
            .iter()
            .find(|(offer, _)| *offer == card)
            .map(|(_, god)| *god)
    }

    /// Whether it is there to be played, whatever it costs.
    pub fn check_offer(&self, content: &Content, card: CardId, temple: Option<PieceId>) -> Checked {
        let Some(temple) = temple else {
            return require(
                self.players[self.side()].holds(card),
                "that card is not in hand",
            );
        };
        require(!self[temple].boxed, "that temple is in a box")?;
        let god = self
            .giver(content, temple, card)
            .ok_or("that card cannot be called there")?;
        require(!self[temple].has_served, "a temple answers one call a turn")?;
        let in_person = content[god].rank == Rank::Half;
        let is_out = self
            .everyone()
            .any(|(_, piece)| piece.god == Some(god) && (in_person || piece.side == self.side()));
        require(
            !content[card].kind.is_piece() || !is_out,
            "it is on the board already",
        )?;
        require(
            !self.fallen.contains(&god),
            "that half god came in person, and was destroyed",
        )
    }

    fn check_play(
        &self,
        content: &Content,
        Play {
            card,
            temple,
            at,
            boxed,
        }: Play,
    ) -> Checked {
        self.check_offer(
            content,
            card,
            temple.map(|square| self.own(square)).transpose()?,
        )?;
        let is_piece = content[card].kind.is_piece();
        require(
            !boxed || is_piece && temple.is_none(),
            "only a piece from the hand goes in a box",
        )?;
        require(
            self.players[self.side()]
                .resources
                .covers(self.price(content, card, boxed)),
            "it cannot be paid for",
        )?;
        let misplaced = if is_piece {
            "a piece goes on an empty square of its player's own four rows"
        } else {
            "it cannot be cast there"
        };
        fits(self.landings(content, card), at, misplaced)
    }

    /// The god's temple, and those that are given up for it.
    pub fn merger(
        &self,
        content: &Content,
        god: GodId,
    ) -> Checked<(CardId, SmallVec<[PieceId; 4]>)> {
        let card = content[god]
            .temple
            .filter(|_| !content[god].lesser.is_empty())
            .ok_or("no temples merge into that god's")?;
        let temple = |lesser: &GodId| {
            self.pieces_of(self.side())
                .find(|(_, piece)| !piece.boxed && content[piece.card].god == Some(*lesser))
        };
        let temples: Option<_> = content[god]
            .lesser
            .iter()
            .map(|lesser| Some(temple(lesser)?.0))
            .collect();
        Ok((
            card,
            temples.ok_or("it takes a temple of each of that god's lesser alignments")?,
        ))
    }

    /// Every square that an attack by it would get to, in its turn.
    pub fn reach(&self, id: PieceId) -> Squares {
        let piece = &self[id];
        if piece.stats.unbounded {
            Squares::ALL - Square::seat(piece.side.other()).extent()
        } else {
            piece
                .square
                .extent()
                .walk(piece.stats.attack_range - 1, self.empty())
                .spread()
        }
    }

    pub fn targets(&self, content: &Content, id: PieceId) -> Checked<Squares> {
        let piece = &self[id];
        require(!piece.boxed, "a piece in a box does nothing")?;
        require(
            piece.stats.can_attack() && !id.is_seat(),
            "that piece cannot attack",
        )?;
        require(
            self.age(id) >= content[piece.card].attack_delay,
            "its attack delay is not over",
        )?;
        Ok((self.reach(id) & self.held_by(piece.side.other()))
            .iter()
            .collect())
    }

    pub fn attack_by(&self, id: PieceId) -> Option<Pair> {
        self.attacks
            .iter()
            .copied()
            .find(|attack| attack.piece == id)
    }

    pub fn check_block(&self, id: PieceId, attack: Pair) -> Checked {
        let blocker = &self[id];
        let attacker = &self[attack.piece].stats;
        require(!blocker.boxed, "a piece in a box does nothing")?;
        require(
            !id.is_seat() && id != attack.against,
            "nothing blocks for itself",
        )?;
        require(
            blocker.square.distance(self[attack.against].square) <= blocker.stats.defence_range,
            "the target is out of its defence range",
        )?;
        require(!attacker.unblockable, "that attacker cannot be blocked")?;
        require(
            attacker.evaders & !blocker.stats.evaders == 0,
            "it lacks one of the attacker's evaders",
        )
    }

    pub fn destinations(&self, id: PieceId) -> Checked<Squares> {
        let piece = &self[id];
        require(!piece.boxed, "a piece in a box does nothing")?;
        require(
            piece.stats.movement > 0 && !id.is_seat(),
            "that piece cannot move",
        )?;
        require(!piece.has_moved, "it has moved already")?;
        Ok(piece
            .square
            .extent()
            .walk(piece.stats.movement, self.empty())
            - piece.square.extent())
    }

    pub fn check_rewiring(&self, content: &Content, wire: &TriggerLink) -> Checked {
        require(wire.is_open(content), "that trigger is not open to change")?;
        let is_new = self.phase == Phase::Setup && wire.made == self.ply;
        require(
            is_new || self.phase == Phase::Wiring,
            "a trigger is changed as it comes into play, or in the wiring phase",
        )
    }

    /// What it can be pointed at, whether or not it can go off now. `None` if it needs no target.
    pub fn wire_aims(&self, content: &Content, wire: &TriggerLink) -> Option<Squares> {
        wire.trigger(content)
            .filter(|trigger| trigger.aim != Aim::None)
            .map(|trigger| self.aims(wire.holder, trigger.aim, trigger.range))
    }

    /// A lid can be lifted by hand, whatever else it is connected to.
    pub fn check_firing(&self, content: &Content, wire: &TriggerLink) -> Checked {
        require(
            wire.on == TriggerEvent::Fired || wire.origin.is_none(),
            "that trigger is not one that is fired",
        )?;
        self.hindrance(content, wire).map_or(Ok(()), Err)
    }

    /// With `to`, it is given, and otherwise switched.
    pub fn check_equipment(
        &self,
        content: &Content,
        id: PieceId,
        card: CardId,
        to: Option<PieceId>,
    ) -> Checked {
        require(
            matches!(self.phase, Phase::Setup | Phase::Firing),
            "equipment is handled in the setup and firing phases",
        )?;
        let found = self.borne_by(id).find(|attachment| {
            attachment.card == card && content[card].kind == CardType::Equipment
        });
        let equipment = found.ok_or("it has no such equipment")?;
        require(!self[id].boxed, "a piece in a box does nothing")?;
        let Some(to) = to else {
            return require(!equipment.was_switched, "equipment is switched once a turn");
        };
        require(!equipment.was_given, "equipment is given once a turn")?;
        require(
            !to.is_seat() && self[id].square.distance(self[to].square) == 1,
            "equipment passes only to a piece next to its bearer",
        )?;
        require(
            self.borne_by(to).all(|borne| borne.card != card),
            "that piece has one already",
        )
    }

    fn anyone(&self, square: Square) -> Checked<PieceId> {
        self.piece_at(square).ok_or("no piece is there")
    }

    fn own(&self, square: Square) -> Checked<PieceId> {
        Some(self.anyone(square)?)
            .filter(|id| self[*id].side == self.side_to_act())
            .ok_or("that piece is the other side's")
    }

    fn own_wire(&self, trigger: TriggerOf) -> Checked<&TriggerLink> {
        self.own(trigger.piece)?;
        self.wire_at(trigger)
            .map(|at| &self.wires[at])
            .ok_or("it has no such trigger")
    }

    pub fn check(&self, content: &Content, action: &Action) -> Checked {
        require(self.ending.is_none(), "the game is over")?;
        let during = |phase, otherwise| require(self.phase == phase, otherwise);
        let in_setup = || during(Phase::Setup, "that is done in the setup phase");
        match *action {
            Action::Play(play) => in_setup().and_then(|()| self.check_play(content, play)),
            Action::Merge(god) => in_setup().and_then(|()| self.merger(content, god).map(drop)),
            Action::Dismiss(piece) => in_setup().and_then(|()| {
                require(
                    self[self.own(piece)?].god.is_some(),
                    "only what was called can be dismissed",
                )
            }),
            Action::Attack { piece, target } => {
                in_setup()?;
                require(
                    self.targets(content, self.own(piece)?)?.has(target),
                    "no enemy is in its attack range there",
                )
            }
            Action::Order { piece, position } => {
                in_setup()?;
                require(
                    self.attack_by(self.own(piece)?).is_some(),
                    "it is not attacking",
                )?;
                require(
                    (position as usize) < self.attacks.len(),
                    "there are not so many attacks",
                )
            }
            Action::Block { piece, attacker } => {
                during(Phase::Defence, "blocks are set in the defence phase")?;
                self.check_block(
                    self.own(piece)?,
                    self.attack_by(self.anyone(attacker)?)
                        .ok_or("that piece is not attacking")?,
                )
            }
            Action::Hold(piece) => {
                let piece = self.own(piece)?;
                require(
                    self.attacks
                        .iter()
                        .chain(self.blocks.iter())
                        .any(|pair| pair.piece == piece),
                    "it is neither attacking nor blocking",
                )
            }
            Action::Move { piece, to } => {
                during(Phase::Movement, "pieces move in the movement phase")?;
                require(
                    self.destinations(self.own(piece)?)?.has(to),
                    "it cannot get there",
                )
            }
            Action::Connect {
                trigger, source, ..
            } => {
                self.check_rewiring(content, self.own_wire(trigger)?)?;
                if let Source::Piece(square) = source {
                    self.anyone(square).map(drop)
                } else {
                    Ok(())
                }
            }
            Action::Point { trigger, at } => {
                let wire = self.own_wire(trigger)?;
                self.check_rewiring(content, wire)?;
                let pieces = self
                    .wire_aims(content, wire)
                    .ok_or("that trigger needs no target")?
                    - self.empty();
                require(
                    at.is_none_or(|square| pieces.has(square)),
                    "it cannot be pointed there",
                )
            }
            Action::Fire { trigger, at } => {
                during(Phase::Firing, "triggers are fired in the firing phase")?;
                let wire = self.own_wire(trigger)?;
                self.check_firing(content, wire)?;
                fits(
                    self.wire_aims(content, wire),
                    at,
                    "it cannot be pointed there",
                )
            }
            Action::Switch { piece, card } => {
                self.check_equipment(content, self.own(piece)?, card, None)
            }
            Action::Give { piece, card, to } => {
                self.check_equipment(content, self.own(piece)?, card, Some(self.own(to)?))
            }
            Action::Cheat(Cheat::Life(_, life)) => require(
                (1..=LIMIT).contains(&life),
                "life must be from 1 to 1,000,000,000",
            ),
            Action::Cheat(Cheat::Resources(Resources { energy, mana })) => require(
                [energy, mana]
                    .iter()
                    .all(|amount| (0..=LIMIT).contains(amount)),
                "energy and mana must be from 0 to 1,000,000,000",
            ),
            Action::Next | Action::Cheat(Cheat::AddCard(_)) => Ok(()),
        }
    }
}

fn fits(open: Option<Squares>, at: Option<Square>, otherwise: &'static str) -> Checked {
    match (open, at) {
        (Some(open), Some(square)) => require(open.has(square), otherwise),
        (Some(_), None) => Err("it needs a square"),
        (None, at) => require(at.is_none(), "it takes no target"),
    }
}
