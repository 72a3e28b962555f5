//! The order of play.

use super::modifiers::Query;
use super::resolver::{Flow, Halt, Resolver};
use super::select::Cards;
use super::source::{EventInfo, Source};
use super::{Opening, Play};
use crate::engine::content::{Cause, Content, HookEvent, Lasts, Quantity, Stage};
use crate::engine::event::Event;
use crate::engine::fight::Mode;
use crate::engine::pieces::{
    Cap, Card, Ending, FightSide, FighterId, PLAY_LIMIT, StateKind, StateOwner, TURN_LIMIT, bounded,
};
use crate::engine::{Fate, Pile};

/// How many stacks of a status that is being tried a fight opens with.
const TRIAL_STACKS: i32 = 3;

const PLAYER: FighterId = FighterId::PLAYER;

impl Resolver<'_> {
    pub(super) fn open(&mut self, opening: &Opening) -> Flow {
        let content = self.content;
        for (side, rows) in [
            (FightSide::Enemies, opening.enemies),
            (FightSide::Player, &opening.hero.companions[..]),
            (FightSide::Player, opening.allies),
        ] {
            for id in rows {
                if side == FightSide::Player && !self.has_room_for_an_ally() {
                    break;
                }
                let who = self.bring_in(*id, side, None)?;
                self.give_starting_statuses(who)?;
                if !content[*id].looks_around {
                    self.choose_move(who)?;
                }
            }
        }
        let present = self.fight.fighters().skip(1);
        self.fight.shuffle_draw_pile();
        if content.uses.innate {
            self.fight.draw.sort_by_key(|card| content[card.def].innate);
        }
        for def in opening.on_top.iter().rev() {
            let card = self.fight.mint(*def);
            self.fight.draw.push(card);
        }
        for status in opening.statuses {
            let enemy = self
                .fight
                .living_enemies()
                .next()
                .filter(|_| content[*status].debuff);
            self.change_status(enemy.unwrap_or(PLAYER), *status, TRIAL_STACKS)?;
        }
        if content.uses.anything.hears(HookEvent::EnemyEntered) {
            present
                .clone()
                .try_for_each(|who| self.announce_arrival(who))?;
        }
        self.announce(HookEvent::CombatStart, EventInfo::none)?;
        // Those whose choice depends on the fight wait until all of it is there.
        for who in present {
            if self.fight[who].streak == 0 {
                self.choose_move(who)?;
            }
        }
        self.win_if_cleared()?;
        self.start_player_turn()?;
        self.end_turn_if_over()
    }

    #[inline(always)]
    pub(super) fn play_or_end_turn(&mut self, play: Option<Play>) -> Flow {
        match play {
            Some(play) => self.play(play)?,
            None => self.end_turn()?,
        }
        self.end_turn_if_over()
    }

    /// Ends each turn that an effect has cut short. A look ahead stops there, as it does at the end
    /// of any turn.
    #[inline(always)]
    pub(super) fn end_turn_if_over(&mut self) -> Flow {
        while self.fight.counters.turn_is_over && self.fight.counters.mode == Mode::Real {
            self.end_turn()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn start_player_turn(&mut self) -> Flow {
        let turn = self.fight.counters.turn;
        self.emit(|| Event::Turn { turn });
        let usual = self.fight.counters.usual_energy;
        let energy = self
            .modify(Query::plain(Quantity::Energy, PLAYER, usual))?
            .max(0);
        let counters = &mut self.fight.counters;
        counters.plays = 0;
        counters.max_energy = energy;
        counters.energy = bounded(counters.energy, energy);
        if self.content.uses.refills {
            self.refill_resources()?;
        }
        self.tell(HookEvent::BeforeDraw, PLAYER, EventInfo::none)?;
        let hand_size = self.modify(Query::plain(
            Quantity::HandSize,
            PLAYER,
            self.content.settings.draw,
        ))?;
        self.draw(hand_size, Cause::Rules)?;
        if turn == 1 {
            self.announce(HookEvent::FirstTurn, EventInfo::none)?;
        }
        self.tell(HookEvent::TurnStart, PLAYER, EventInfo::none)?;
        self.win_if_cleared()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn play(&mut self, Play { slot, aim }: Play) -> Flow {
        let card = self.fight.hand[slot];
        match self.fight.pay_plain_cost(self.content, card, slot) {
            Some(cost) => self.resolve_card(card, aim, cost)?,
            None => self.pay_and_resolve(card, aim)?,
        }
        self.win_if_cleared()?;
        self.fight.counters.plays += 1;
        if self.fight.counters.plays >= PLAY_LIMIT {
            return Err(self.blame(Cap::Plays.into(), Cause::Card(card.def)));
        }
        Ok(())
    }

    #[inline(never)]
    fn pay_and_resolve(&mut self, card: Card, aim: Option<FighterId>) -> Flow {
        let cost = self
            .pay_for(card, aim)
            .map_err(|halt| self.blame(halt, Cause::Card(card.def)))?;
        // Paying may have set something off that has moved the card.
        match self.fight.take(card.uid) {
            Some(taken) => self.resolve_every_play(taken.card, aim, cost),
            None => Ok(()),
        }
    }

    pub(super) fn pay_for(&mut self, card: Card, aim: Option<FighterId>) -> Flow<i32> {
        // Looking at a card cannot stop a fight, so this is where a faulty formula comes to light.
        let obstacle = self.fight.obstacle(self.content, card, aim);
        let query = obstacle.and_then(|_| self.fight.cost_query(self.content, card));
        let query = self.or_stall(query)?;
        let cost = self.modify(query)?;
        let cost = self.fight.payable(self.content, card, cost);
        self.fight.counters.energy = (self.fight.counters.energy - cost).max(0);
        self.pay(
            &self.content[card.def].other_costs,
            &Source::of_card(card, aim, cost),
        )?;
        Ok(cost)
    }

    /// Plays `card` as many times as modifiers have it played. It is in no pile.
    pub(super) fn resolve_every_play(
        &mut self,
        card: Card,
        aim: Option<FighterId>,
        spent: i32,
    ) -> Flow {
        let info = EventInfo {
            amount: 1,
            card: Some(card),
            other: aim,
            cause: Cause::Card(card.def),
            ..EventInfo::NONE
        };
        let plays = self.modify(Query::new(Quantity::CardPlays, PLAYER, info))?;
        self.resolve_card(card, aim, spent)?;
        for _ in 1..plays {
            if aim.is_some_and(|aim| !self.fight[aim].is_alive()) {
                break;
            }
            let info = EventInfo {
                amount: spent,
                ..info
            };
            self.emit(|| Event::Play { card, target: aim });
            self.nested(|resolver| {
                resolver.announce_about(HookEvent::BeforePlay, card, || info)?;
                resolver.run_effects(
                    &resolver.content[card.def].effects,
                    &mut Source::of_card(card, aim, spent),
                )?;
                resolver.announce_play(card, || info)
            })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn announce_play(&mut self, card: Card, info: impl Fn() -> EventInfo) -> Flow {
        self.announce_about(HookEvent::CardPlayed, card, &info)?;
        if self.content.uses.anything.hears(HookEvent::AttackPlayed)
            && self.content[card.def].is_attack
        {
            self.announce_about(HookEvent::AttackPlayed, card, info)?;
        }
        Ok(())
    }

    /// Sends a played card to wherever its type or its keywords have it go.
    #[inline(never)]
    fn put_away(&mut self, card: Card) -> Flow {
        let cause = Cause::Card(card.def);
        let mut pile = self.content[card.def].after_play;
        if pile != Pile::Gone {
            let info = EventInfo {
                amount: if pile == Pile::Exhaust { 100 } else { 0 },
                card: Some(card),
                cause,
                ..EventInfo::NONE
            };
            let chance = self.modify(Query::new(Quantity::ExhaustChance, PLAYER, info))?;
            if chance >= 100
                || chance > 0 && self.fight.counters.card_luck.between(1, 100) <= chance
            {
                return self.exhaust(card, cause);
            }
            if pile == Pile::Exhaust {
                pile = Pile::Discard;
            }
        }
        let pile = self.put(card, pile);
        if !matches!(pile, Pile::Discard | Pile::Gone) {
            self.emit(|| Event::MoveCard { card, pile });
        }
        Ok(())
    }

    /// `card` is in no pile.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn resolve_card(&mut self, card: Card, aim: Option<FighterId>, spent: i32) -> Flow {
        let content = self.content;
        let def = &content[card.def];
        let cause = Cause::Card(card.def);
        let info = || EventInfo {
            amount: spent,
            card: Some(card),
            other: aim,
            cause,
            ..EventInfo::NONE
        };
        self.emit(|| Event::Play { card, target: aim });
        let outer = self.fight.counters.playing.replace(card);
        self.announce_about(HookEvent::BeforePlay, card, info)?;
        if self.fight.counters.marks_cards || content.uses.last_cards {
            self.fight.begin_play(content, card);
        }
        self.run_effects(&def.effects, &mut Source::of_card(card, aim, spent))?;
        if self.fight.counters.marks_cards || content.uses.card_history {
            self.fight.finish_play(content, card);
        }
        // Its own effects may have put it somewhere already.
        if let Some(card) = std::mem::replace(&mut self.fight.counters.playing, outer) {
            if def.after_play == Pile::Discard
                && !self
                    .fight
                    .player()
                    .interests
                    .modifies(Quantity::ExhaustChance)
            {
                self.fight.discard.push(card);
            } else {
                self.put_away(card)?;
            }
        }
        self.announce_play(card, info)
    }

    #[inline(never)]
    fn end_turn(&mut self) -> Flow {
        self.pass_round()?;
        self.start_player_turn()
    }

    #[inline(always)]
    pub(super) fn pass_round(&mut self) -> Flow {
        self.finish_round()?;
        if self.fight.counters.turn >= TURN_LIMIT {
            return Err(Cap::Turns.into());
        }
        if self.fight.rare.is_some() {
            self.fight
                .expire(self.content, |state| state.lasts == Lasts::Turn);
        }
        let left = self.fight.counters.energy;
        let usual = if self.content.settings.keeps_energy {
            left
        } else {
            0
        };
        let kept = self.modify(Query::plain(Quantity::EnergyKept, PLAYER, usual))?;
        let counters = &mut self.fight.counters;
        counters.turn += 1;
        counters.energy = kept.min(left).max(0);
        counters.turn_is_over = false;
        counters.enemies_act = false;
        self.drop_block(PLAYER)
    }

    /// All that happens from the end of the player's turn to the end of the round.
    #[inline(always)]
    pub(super) fn finish_round(&mut self) -> Flow {
        self.tell(HookEvent::TurnEnd, PLAYER, EventInfo::none)?;
        self.part_with_hand()?;
        self.fight.counters.enemies_act = true;
        self.win_if_cleared()?;
        if std::mem::take(&mut self.fight.counters.has_extra_turn) {
            self.emit(|| Event::ExtraTurn);
            return Ok(());
        }
        // With the player and the living enemies alone, there are no allies and no fallen.
        if self.fight.fighters().len() > 1 + self.fight.counters.living_enemies as usize
            && self.fight.forget_the_fallen()
        {
            self.take_turns(FightSide::Player)?;
        }
        self.emit(|| Event::EnemiesTurn);
        self.take_turns(FightSide::Enemies)?;
        self.announce(HookEvent::RoundEnd, EventInfo::none)?;
        self.win_if_cleared()
    }

    /// Whoever is summoned on the way waits for the next round.
    #[inline(always)]
    fn take_turns(&mut self, side: FightSide) -> Flow {
        let present = self.fight.fighters().len() as u8;
        let mut has_some_ahead = false;
        for who in (1..present).map(FighterId) {
            let fighter = &self.fight[who];
            if (fighter.block != 0 || fighter.is_ahead) && fighter.side == side {
                has_some_ahead |= fighter.is_ahead;
                self.drop_block(who)?;
            }
        }
        if has_some_ahead {
            self.take_turns_of(side, present, true)?;
        }
        self.take_turns_of(side, present, false)
    }

    #[inline(always)]
    fn take_turns_of(&mut self, side: FightSide, present: u8, those_ahead: bool) -> Flow {
        for who in (1..present).map(FighterId) {
            let fighter = &self.fight[who];
            if fighter.side == side && fighter.is_ahead == those_ahead && !fighter.is_gone() {
                self.take_turn(who)?;
                self.win_if_cleared()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn drop_block(&mut self, who: FighterId) -> Flow {
        if self.fight[who].block == 0 {
            return Ok(());
        }
        let kept = self
            .modify(Query::plain(Quantity::BlockKept, who, 0))?
            .max(0);
        if kept < self.fight[who].block {
            self.fight[who].block = kept;
            self.emit(|| Event::BlockGone { who, kept });
        }
        Ok(())
    }

    #[inline(always)]
    fn part_with_hand(&mut self) -> Flow {
        let mut kept = None;
        let lingers = |card: &Card| self.content[card.def].ethereal | self.content[card.def].retain;
        if self.fight.counters.marks_cards
            || self.content.uses.lingering && self.fight.hand.iter().any(lingers)
        {
            self.exhaust_ethereal_cards()?;
            kept = Some(self.take_retained_cards());
        }
        self.fight.discard.append(&mut self.fight.hand);
        if let Some(kept) = kept {
            self.fight.hand.extend_from_slice(&kept);
            for card in kept {
                self.announce_card(HookEvent::CardRetained, card, Cause::Rules)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn exhaust_ethereal_cards(&mut self) -> Flow {
        let hand = self.fight.hand.iter().copied();
        let ethereal: Cards = hand
            .filter(|card| self.content[card.def].ethereal)
            .collect();
        for card in ethereal {
            if let Some(slot) = self.fight.hand.iter().position(|held| held.uid == card.uid) {
                let card = self.fight.hand.remove(slot);
                self.exhaust(card, Cause::Rules)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn take_retained_cards(&mut self) -> Cards {
        let states = self.fight.states();
        let has_marks = states.iter().any(|state| state.kind == StateKind::Retained);
        let is_marked = |uid| {
            let state = self.fight.state(StateOwner::Card(uid), StateKind::Retained);
            state.is_some()
        };
        let stays = |card: &Card| self.content[card.def].retain || has_marks && is_marked(card.uid);
        let retained: Cards = self.fight.hand.iter().copied().filter(stays).collect();
        self.fight.hand.retain(|card| !retained.contains(card));
        retained
    }

    #[inline(always)]
    pub(super) fn win_if_cleared(&mut self) -> Flow {
        if self.fight.counters.living_enemies > 0 || self.fight.has_an_undefeated_enemy() {
            return Ok(());
        }
        self.fight.counters.stage = Stage::Won;
        self.tell(HookEvent::CombatEnd, PLAYER, EventInfo::none)?;
        Err(Halt::Over(Ending::Victory))
    }
}

impl super::Fight {
    /// Takes the card from its slot, if nothing but its cost has a say. Returns what it cost.
    #[inline(always)]
    fn pay_plain_cost(&mut self, content: &Content, card: Card, slot: usize) -> Option<i32> {
        let cost = self.plain_cost(content, card)?;
        self.counters.energy -= cost;
        self.hand.remove(slot);
        Some(cost)
    }

    #[cold]
    pub(super) fn has_an_undefeated_enemy(&self) -> bool {
        self.enemies().any(|who| self[who].fate == Fate::Undefeated)
    }

    /// The card's effects know no `last` cards yet, and may give it a cost for its next play.
    #[inline(never)]
    fn begin_play(&mut self, content: &Content, card: Card) {
        if let Some(rare) = &mut self.rare {
            rare.last.clear();
        }
        self.expire(content, |state| {
            state.ends_with_a_play_of(card) && state.kind == StateKind::Cost
        });
    }

    #[inline(never)]
    fn finish_play(&mut self, content: &Content, card: Card) {
        self.expire(content, |state| {
            state.ends_with_a_play_of(card) && state.kind != StateKind::Cost
        });
        if content.uses.card_history && self.rare.is_some() {
            self.rare_mut().previous = Some(card);
        }
    }

    /// Returns whether the player has any allies who are left.
    #[inline(never)]
    fn forget_the_fallen(&mut self) -> bool {
        let mut has_allies = false;
        for who in (1..self.fighters().len() as u8).map(FighterId) {
            if self[who].is_gone() {
                self.statuses.of_mut(who).truncate(0);
            } else {
                has_allies |= self[who].side == FightSide::Player;
            }
        }
        let fighters = &self.fighters;
        if let Some(rare) = &mut self.rare {
            rare.slotted
                .retain(|slotted| !fighters[slotted.owner].is_gone());
        }
        has_allies
    }
}
