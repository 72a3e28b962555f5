//! Choices among cards and rooms, made by what they do for the deck.

use super::Trials;
use super::worth::Worth;
use crate::deck::game::DeckGame;
use crate::engine::{Action, Card, CardId, Choice, Hero, Phase, Pile, RoomKind, Run, Shop};
use crate::game::best;

/// How a bot rates cards.
pub struct Taste<'a> {
    pub game: &'a DeckGame,
    pub worth: &'a Worth,
    pub trials: Option<&'a Trials>,
}

impl Taste<'_> {
    /// Trials are noisy, and sparring knows no real deck; the two together do better than either.
    fn rating(&self, card: CardId) -> f32 {
        let net = self.worth.net(card);
        self.trials.map_or(net, |trials| {
            trials.saving(self.game, self.worth, card) + 0.6 * net
        })
    }
}

pub fn choose(taste: &Taste, run: &Run) -> Option<Action> {
    let hero = &run.hero;
    if let Some(choice) = run.choice() {
        return Some(Action::Select {
            answer: answer(taste, run, choice),
        });
    }
    Some(match &run.phase {
        Phase::Map => Action::Choose {
            node: best_room(run)?,
        },
        Phase::Reward(reward) => {
            let gains = (0..)
                .zip(&reward.cards)
                .map(|(index, card)| (index, improvement(taste, hero, *card)));
            Action::Pick {
                index: best(gains)
                    .filter(|(_, gain)| *gain > 0.0)
                    .map(|(index, _)| index),
            }
        }
        Phase::Rest => rest(taste, run),
        Phase::Shop(shop) => shop_for(taste, hero, shop),
        Phase::Treasure { .. } => Action::Leave,
        Phase::Combat | Phase::Over(_) => return None,
    })
}

/// The best card for what is good for a card, and the worst for what takes it away.
fn answer(taste: &Taste, run: &Run, choice: &Choice) -> Option<u32> {
    let gain = |card: &Card| {
        let (def, net) = (&taste.game.content()[card.def], taste.rating(card.def));
        let cost = taste.worth.energy * def.cost.fixed().unwrap_or(0) as f32;
        let pile = choice.effect.arguments.pile;
        match choice.effect.op.def().name {
            "copy_cards" if run.combat().is_none() => improvement(taste, &run.hero, *card),
            "move_cards" if pile == Pile::Gone && run.combat().is_none() => {
                -improvement(taste, &run.hero, *card)
            }
            "upgrade" => def
                .upgrade
                .map_or(0.0, |plus| taste.rating(plus) - net)
                .max(0.01),
            "set_cost" => cost,
            "play" | "repeat" => net + cost,
            "move_cards" if matches!(pile, Pile::Discard | Pile::Exhaust | Pile::Gone) => {
                -net - 0.3 * taste.worth.energy
            }
            _ => net + 0.5 * taste.worth.energy,
        }
    };
    best(
        choice
            .candidates
            .iter()
            .map(|each| (each.number(), each.card().as_ref().map_or(0.0, gain))),
    )
    .filter(|(_, gain)| *gain > 0.0 || !choice.optional)
    .map(|(number, _)| number)
}

fn health(hero: &Hero) -> f32 {
    hero.hp as f32 / hero.max_hp as f32
}

/// How much better `card` is than the deck's average draw.
fn improvement(taste: &Taste, hero: &Hero, card: Card) -> f32 {
    let total: f32 = hero.deck.iter().map(|card| taste.rating(card.def)).sum();
    taste.rating(card.def) - total / hero.deck.len().max(1) as f32
}

fn rest(taste: &Taste, run: &Run) -> Action {
    let boss_is_next = run
        .next_rooms()
        .any(|next| run.map[next as usize].kind == RoomKind::Boss);
    let upgrades = run.hero.deck.iter().filter_map(|card| {
        Some((
            card.uid,
            taste.rating(taste.game.content()[card.def].upgrade?) - taste.rating(card.def),
        ))
    });
    match best(upgrades) {
        Some((uid, _)) if health(&run.hero) > if boss_is_next { 0.85 } else { 0.75 } => {
            Action::Upgrade { uid }
        }
        _ => Action::Rest,
    }
}

fn shop_for(taste: &Taste, hero: &Hero, shop: &Shop) -> Action {
    let for_its_price = |gain: f32, price: i32| gain / (price as f32 + 10.0);
    let cards = (0..)
        .zip(&shop.cards)
        .filter(|(_, offer)| offer.within_reach(hero.gold));
    let cards = cards.map(|(index, offer)| {
        (
            Action::BuyCard { index },
            for_its_price(improvement(taste, hero, offer.ware), offer.price),
        )
    });
    // A relic works in every fight without being drawn or paid for.
    let relic = shop.relic.filter(|offer| offer.within_reach(hero.gold));
    let relic = relic.map(|offer| {
        (
            Action::BuyRelic,
            for_its_price(4.0 * taste.worth.energy, offer.price),
        )
    });
    let weakest = best(
        hero.deck
            .iter()
            .map(|card| (*card, -taste.rating(card.def))),
    );
    let removal = weakest
        .filter(|_| shop.removal.within_reach(hero.gold) && hero.deck.len() > 8)
        .map(|(card, _)| {
            (
                Action::Remove { uid: card.uid },
                for_its_price(-improvement(taste, hero, card), shop.removal.price),
            )
        });
    best(cards.chain(relic).chain(removal))
        .filter(|(_, gain)| *gain > 0.0)
        .map_or(Action::Leave, |(action, _)| action)
}

/// The next room on the most rewarding way up. Nearer rooms count for more, since health and gold will change.
fn best_room(run: &Run) -> Option<u32> {
    let health = health(&run.hero);
    let appeal = |kind| match kind {
        RoomKind::Fight => 2.0 * health - 1.2,
        RoomKind::Elite => 8.0 * health - 6.5,
        RoomKind::Rest => 4.5 - 1.5 * health,
        RoomKind::Shop => (run.hero.gold as f32 / 100.0).min(2.5),
        RoomKind::Treasure => 3.0,
        RoomKind::Boss => 0.0,
    };
    let mut onward = vec![0.0; run.map.len()];
    for id in (run.next_rooms().min()? as usize..run.map.len()).rev() {
        let room = &run.map[id];
        let beyond = room
            .next
            .iter()
            .map(|next| onward[*next as usize])
            .reduce(f32::max);
        onward[id] = appeal(room.kind) + 0.8 * beyond.unwrap_or_default();
    }
    best(run.next_rooms().map(|id| (id, onward[id as usize]))).map(|(id, _)| id)
}
