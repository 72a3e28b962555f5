//! The order of play.

use super::effects::Source;
use super::{Cap, Ending, Fighter, Flow, PLAY_LIMIT, Play, Resolver, TURN_LIMIT, Who, bounded};
use crate::game::Sink;
use crate::game::deck::content::{CardId, EnemyId, Moment};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{CardType, Pattern};

impl<S: Sink<Event>> Resolver<'_, S> {
    pub(super) fn open(&mut self, enemies: &[EnemyId], on_top: &[CardId]) -> Flow {
        for (index, id) in enemies.iter().enumerate() {
            let (who, enemy) = (Who::enemy(index), &self.content[*id]);
            let hp = self.fight.counters.enemy_luck.between(enemy.hp_min, enemy.hp_max);
            self.fight.fighters.push(Fighter::new(*id, hp, hp));
            for (status, amount) in &enemy.starts_with {
                self.add_status(who, *status, *amount);
            }
            self.choose_move(who);
        }
        self.shuffle_draw_pile();
        for def in on_top.iter().rev() {
            let card = self.mint(*def);
            self.fight.draw.push(card);
        }
        self.fire(Moment::CombatStart, Who::PLAYER, None)?;
        self.win_if_cleared()?;
        self.start_player_turn()
    }

    fn start_player_turn(&mut self) -> Flow {
        let counters = &mut self.fight.counters;
        let turn = counters.turn;
        counters.plays = 0;
        counters.energy = bounded(counters.energy, counters.max_energy);
        self.events.emit(|| Event::Turn { turn });
        self.pass(Moment::Upkeep, Who::PLAYER)?;
        self.draw(self.content.rules.draw);
        if turn == 1 {
            self.fire(Moment::FirstTurn, Who::PLAYER, None)?;
        }
        self.fire(Moment::TurnStart, Who::PLAYER, None)?;
        self.win_if_cleared()
    }

    pub(super) fn play(&mut self, Play { slot, aim }: Play) -> Flow {
        let card = self.fight.hand.remove(slot);
        let def = &self.content[card.def];
        self.fight.counters.energy -= def.cost;
        self.fight.counters.plays += 1;
        self.events.emit(|| Event::Play { card, target: aim });
        self.effects(&def.effects, Source::of(Who::PLAYER, aim))?;
        if def.kind == CardType::Power {
            self.fight.counters.cards -= 1;
        } else if def.exhaust {
            self.fight.exhausted.push(card);
            self.events.emit(|| Event::Exhaust { card });
        } else {
            self.fight.discard.push(card);
        }
        if def.kind == CardType::Attack {
            self.fire(Moment::AttackPlayed, Who::PLAYER, None)?;
        }
        self.win_if_cleared()?;
        if self.fight.counters.plays >= PLAY_LIMIT { Err(Ending::Stall(Cap::Plays)) } else { Ok(()) }
    }

    pub(super) fn end_turn(&mut self) -> Flow {
        self.end_player_turn()?;
        self.win_if_cleared()?;
        self.events.emit(|| Event::EnemiesTurn);
        self.fight.fighters[1..].iter_mut().for_each(|enemy| enemy.block = 0);
        for index in 0..self.fight.enemies().len() {
            self.enemy_turn(Who::enemy(index))?;
            self.win_if_cleared()?;
        }
        if self.fight.counters.turn >= TURN_LIMIT {
            return Err(Ending::Stall(Cap::Turns));
        }
        self.fight.counters.turn += 1;
        self.fight.counters.energy = 0;
        self.fight[Who::PLAYER].block = 0;
        self.start_player_turn()
    }

    pub(super) fn end_player_turn(&mut self) -> Flow {
        self.fight.discard.extend_from_slice(&self.fight.hand);
        self.fight.hand.clear();
        self.pass(Moment::TurnEnd, Who::PLAYER)
    }

    fn enemy_turn(&mut self, who: Who) -> Flow {
        if self.fight[who].is_alive() {
            self.pass(Moment::Upkeep, who)?;
        }
        let Fighter { def, next_move, .. } = self.fight[who];
        if self.fight[who].is_alive() {
            self.events.emit(|| Event::EnemyMove { who, enemy: def, index: next_move as usize });
            self.effects(&self.content[def].moves[next_move as usize].effects, Source::of(who, None))?;
        }
        if self.fight[who].is_alive() {
            self.pass(Moment::TurnEnd, who)?;
            self.choose_move(who);
        }
        Ok(())
    }

    fn choose_move(&mut self, who: Who) {
        let Fighter { def, next_move, streak, .. } = self.fight[who];
        let (enemy, last) = (&self.content[def], next_move as usize);
        let chosen = match (enemy.pattern, enemy.first_move) {
            (_, Some(first)) if streak == 0 => first,
            (Pattern::Cycle, _) if streak == 0 => 0,
            (Pattern::Cycle, _) => (last + 1) % enemy.moves.len(),
            (Pattern::Random, _) => {
                let weights = enemy.moves.iter().map(|each| each.weight).enumerate();
                let allowed = weights.filter(|(index, _)| streak < 2 || *index != last);
                self.fight.counters.enemy_luck.weighted(allowed).unwrap_or(last)
            }
        };
        let fighter = &mut self.fight[who];
        fighter.streak = if chosen == last { streak + 1 } else { 1 };
        fighter.next_move = chosen as u32;
    }

    #[inline]
    fn win_if_cleared(&mut self) -> Flow {
        if self.fight.counters.living_enemies > 0 {
            return Ok(());
        }
        self.fire(Moment::CombatEnd, Who::PLAYER, None)?;
        Err(Ending::Victory)
    }
}
