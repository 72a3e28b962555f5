//! The order of play.

use super::ending::{PLAY_LIMIT, TURN_LIMIT};
use super::numbers::Query;
use super::resolver::{Flow, Halt, Resolver};
use super::select::Cards;
use super::source::{Occasion, Source};
use super::{Bearer, Cap, Card, Ending, Marking, Mode, Opening, Play, Who, bounded};
use crate::game::deck::content::Cause;
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{CardType, Lasts, Moment, Quantity};
use crate::game::{Silent, Sink};

/// How many stacks of a status that is being tried a fight opens with.
const TRIAL_STACKS: i32 = 3;

impl<S: Sink<Event>> Resolver<'_, S> {
    pub(super) fn open(&mut self, opening: &Opening) -> Flow {
        let content = self.content;
        for id in opening.enemies {
            let who = self.bring_in(*id, None)?;
            self.give_starting_statuses(who);
            if !content[*id].looks_around {
                self.choose_move(who)?;
            }
        }
        self.fight.shuffle_draw_pile();
        if content.uses.innate {
            self.fight.draw.sort_by_key(|card| content[card.def].innate);
        }
        for def in opening.on_top.iter().rev() {
            let card = self.fight.mint(*def);
            self.fight.draw.push(card);
            self.fight.counters.cards += 1;
        }
        for status in opening.statuses {
            let to = self.fight.living_enemies().next().filter(|_| content[*status].debuff);
            self.add_status(to.unwrap_or(Who::PLAYER), *status, TRIAL_STACKS);
        }
        self.announce(Moment::CombatStart, Occasion::default)?;
        // Those whose choice depends on the fight wait until all of it is there.
        let mut waiting = (0..opening.enemies.len()).filter(|at| content[opening.enemies[*at]].looks_around);
        waiting.try_for_each(|at| self.choose_move(Who::enemy(at)))?;
        self.win_if_cleared()?;
        self.start_player_turn()
    }

    fn start_player_turn(&mut self) -> Flow {
        let turn = self.fight.counters.turn;
        self.events.emit(|| Event::Turn { turn });
        let energy = self
            .modify(Query::plain(Quantity::Energy, Who::PLAYER, self.fight.counters.usual_energy))?
            .max(0);
        let counters = &mut self.fight.counters;
        (counters.plays, counters.max_energy, counters.energy) =
            (0, energy, bounded(counters.energy, energy));
        self.tell(Moment::BeforeDraw, Who::PLAYER, Occasion::default)?;
        let hand_size =
            self.modify(Query::plain(Quantity::HandSize, Who::PLAYER, self.content.rules.draw))?;
        self.draw(hand_size, Cause::Rules)?;
        if turn == 1 {
            self.announce(Moment::FirstTurn, Occasion::default)?;
        }
        self.tell(Moment::TurnStart, Who::PLAYER, Occasion::default)?;
        self.win_if_cleared()
    }

    #[inline(always)]
    pub(super) fn play(&mut self, Play { slot, aim }: Play) -> Flow {
        let card = self.fight.hand[slot];
        let (in_hand, cost) = match self.fight.plain_cost(self.content, card) {
            Some(cost) => {
                self.fight.counters.energy -= cost;
                (Some(self.fight.hand.remove(slot)), cost)
            }
            None => {
                let cost = self.pay_for(card, aim).map_err(|halt| self.blame(halt, Cause::Card(card.def)))?;
                // Paying may have set something off.
                (self.fight.take(card.uid).map(|(card, _)| card), cost)
            }
        };
        if let Some(card) = in_hand {
            self.resolve_card(card, aim, cost)?;
        }
        self.win_if_cleared()?;
        self.fight.counters.plays += 1;
        if self.fight.counters.plays >= PLAY_LIMIT {
            Err(self.blame(Cap::Plays.into(), Cause::Card(card.def)))
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    pub(super) fn pay_for(&mut self, card: Card, aim: Option<Who>) -> Flow<i32> {
        // Looking at a card cannot stop a fight, so this is where a faulty formula of its comes to light.
        let query = self
            .fight
            .obstacle(self.content, card, aim)
            .and_then(|_| self.fight.cost_query(self.content, card));
        let query = self.or_stall(query)?;
        let cost = self.modify(query)?;
        let cost = self.fight.payable(self.content, card, cost);
        self.fight.counters.energy = (self.fight.counters.energy - cost).max(0);
        Ok(cost)
    }

    /// `card` is in no pile.
    #[inline(always)]
    pub(super) fn resolve_card(&mut self, card: Card, aim: Option<Who>, spent: i32) -> Flow {
        let (def, cause) = (&self.content[card.def], Cause::Card(card.def));
        let occasion =
            || Occasion { amount: spent, card: Some(card), other: aim, cause, ..Occasion::default() };
        self.events.emit(|| Event::Play { card, target: aim });
        let outer = self.fight.counters.playing.replace(card);
        self.announce(Moment::BeforePlay, occasion)?;
        self.fight.clear_the_way_for(card);
        self.deeds(&def.effects, || Source::of_card(card, aim, spent))?;
        self.fight.expire(|mark| mark.ends_with_a_play_of(card) && mark.what != Marking::Cost);
        // Its own effects may have put it somewhere already.
        match std::mem::replace(&mut self.fight.counters.playing, outer) {
            Some(_) if def.kind == CardType::Power => self.fight.counters.cards -= 1,
            Some(card) if def.exhaust => self.exhaust(card, cause)?,
            Some(card) => self.fight.discard.push(card),
            None => {}
        }
        self.announce(Moment::CardPlayed, occasion)?;
        if def.kind == CardType::Attack { self.announce(Moment::AttackPlayed, occasion) } else { Ok(()) }
    }

    pub(super) fn end_turn(&mut self) -> Flow {
        self.end_player_turn()?;
        self.win_if_cleared()?;
        self.events.emit(|| Event::EnemiesTurn);
        // Whoever is summoned from here on waits for the next round.
        let present = self.fight.enemies();
        for who in present.clone() {
            self.drop_block(who)?;
        }
        for who in present {
            self.enemy_turn(who)?;
            self.win_if_cleared()?;
        }
        self.announce(Moment::RoundEnd, Occasion::default)?;
        if self.fight.counters.living_enemies == 0 {
            self.spare_the_winner()?;
        }
        if self.fight.counters.turn >= TURN_LIMIT {
            return Err(Cap::Turns.into());
        }
        self.fight.expire(|mark| mark.lasts == Lasts::Turn);
        let counters = &mut self.fight.counters;
        (counters.turn, counters.energy, counters.enemies_act) = (counters.turn + 1, 0, false);
        self.drop_block(Who::PLAYER)?;
        self.start_player_turn()
    }

    /// A win at the end of a round comes once the next turn has started, as stored replays have it, unless that
    /// start would kill the player.
    #[cold]
    fn spare_the_winner(&mut self) -> Flow {
        let mut ahead = self.fight.clone();
        (ahead.counters.mode, ahead[Who::PLAYER].block) = (Mode::Practice, 0);
        match Resolver::new(self.content, &mut ahead, &mut Silent).start_player_turn() {
            Err(Halt::Over(Ending::Defeat)) => self.win_if_cleared(),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn drop_block(&mut self, who: Who) -> Flow {
        if self.fight[who].block == 0 {
            return Ok(());
        }
        let kept = self.modify(Query::plain(Quantity::BlockKept, who, 0))?.min(self.fight[who].block).max(0);
        let lost = std::mem::replace(&mut self.fight[who].block, kept) - kept;
        if lost > 0 {
            self.events.emit(|| Event::BlockGone { who, kept });
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end_player_turn(&mut self) -> Flow {
        self.tell(Moment::TurnEnd, Who::PLAYER, Occasion::default)?;
        if self.content.uses.lingering {
            self.part_with_hand()?;
        } else {
            self.fight.discard.extend_from_slice(&self.fight.hand);
            self.fight.hand.truncate(0);
        }
        self.fight.counters.enemies_act = true;
        Ok(())
    }

    #[inline(never)]
    fn part_with_hand(&mut self) -> Flow {
        let content = self.content;
        for card in
            self.fight.hand.iter().copied().filter(|card| content[card.def].ethereal).collect::<Cards>()
        {
            if let Some(slot) = self.fight.hand.iter().position(|held| held.uid == card.uid) {
                let card = self.fight.hand.remove(slot);
                self.exhaust(card, Cause::Rules)?;
            }
        }
        for card in std::mem::take(&mut self.fight.hand).iter().copied() {
            let stays = content[card.def].retain
                || self.fight.mark(Bearer::Card(card.uid), Marking::Retained).is_some();
            if stays { self.fight.hand.push(card) } else { self.fight.discard.push(card) }
        }
        Ok(())
    }

    #[inline(always)]
    fn win_if_cleared(&mut self) -> Flow {
        if self.fight.counters.living_enemies > 0 {
            return Ok(());
        }
        self.tell(Moment::CombatEnd, Who::PLAYER, Occasion::default)?;
        Err(Halt::Over(Ending::Victory))
    }
}
