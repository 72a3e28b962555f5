//! The deck game's state and events as JSON.

use serde_json::{Map, Value as Json, json};

use super::game::DeckGame;
use super::setup::DeckDetails;
use crate::engine::{
    Action, Card, CardId, Choice, Ending, Event, Fight, FighterId, ForSale, Intent, Phase, Place,
    Plan, Refusal, RelicId, Run, Seed, Ware, rename_in_save,
};
use crate::game::script::{Command, Scripted};
use crate::game::{Setup, naming};
use crate::table::diff::Renaming;

impl Scripted for DeckGame {
    fn read_action(&self, run: &Run, command: &Command) -> Result<Action, Refusal> {
        self.action_of(run, command)
    }

    fn write_action(&self, run: &Run, action: &Action) -> Command {
        self.command_for(run, action)
    }

    fn caption(&self, run: &Run, action: &Action) -> String {
        self.action_in_words(run, action)
    }

    fn state_json(&self, run: &Run) -> Json {
        let single = matches!(self.rules.plan, Plan::Fight(_));
        let fight = run
            .fight
            .as_ref()
            .filter(|_| single || run.phase == Phase::Combat);
        let rooms = (0..).zip(run.map.iter()).map(|(id, room)| {
            json!({ "id": id, "row": room.row, "col": room.col, "kind": room.kind, "next": room.next.as_slice(),
                    "reachable": run.can_enter(id), "visited": run.trail.contains(&id) })
        });
        let mut state = json!({
            "phase": run.phase.name(),
            "floor": run.floor(),
            "hp": run.hero.hp,
            "max_hp": run.hero.max_hp,
            "gold": run.hero.gold,
            "seed": run.seed,
            "relics": run.hero.relics.iter().map(|relic| self.relic_json(*relic)).collect::<Json>(),
            "deck": self.cards_json(run, &run.hero.deck, false),
            "map": rooms.collect::<Json>(),
            "combat": fight.map(|fight| self.combat_json(run, fight)),
            "reward": null, "shop": null, "rest": null, "treasure": null,
            "stall": run.why_stalled,
            "character": self.character.as_ref().map(|label| &label.id),
            "choice": run.choice().map(|choice| self.choice_json(run, choice)),
        });
        let (part, contents) = match &run.phase {
            Phase::Reward(reward) => {
                let cards = self.cards_json(run, &reward.cards, false);
                let relic = reward.relic.map(|relic| self.relic_json(relic));
                (
                    "reward",
                    json!({ "gold": reward.gold, "cards": cards, "relic": relic }),
                )
            }
            Phase::Shop(shop) => {
                let cards: Json = shop
                    .cards
                    .iter()
                    .map(|offer| priced(self.card_json(run, offer.ware, false), offer))
                    .collect();
                let relic = shop
                    .relic
                    .map(|offer| priced(self.relic_json(offer.ware), &offer));
                (
                    "shop",
                    json!({
                        "cards": cards, "relic": relic, "remove_price": shop.removal.price,
                        "removed": shop.removal.sold,
                    }),
                )
            }
            Phase::Rest => ("rest", json!({ "heal": run.rest_heal(&self.rules) })),
            Phase::Treasure { relic, gold } => (
                "treasure",
                json!({ "relic": relic.map(|relic| self.relic_json(relic)), "gold": gold }),
            ),

            _ => return state,
        };
        state[part] = contents;
        state
    }

    fn save(&self, run: &Run) -> Option<Json> {
        Some(run.save(self.content()))
    }

    fn load(&self, save: &Json) -> Result<Run, Refusal> {
        Run::load(&self.rules, save)
    }

    fn seed_of(run: &Run) -> Option<Seed> {
        Some(run.seed)
    }

    fn setup_to_go_on(setup: &Setup) -> Setup {
        let Setup {
            encounter,
            character,
            stacked,
            ..
        } = setup.clone();
        let DeckDetails {
            enemies,
            on_top,
            statuses,
            ..
        } = setup.deck_details();
        let mut going_on = Setup {
            encounter,
            character,
            stacked,
            ..Setup::default()
        };
        going_on.set_details(&DeckDetails {
            enemies,
            on_top,
            statuses,
            ..DeckDetails::default()
        });
        going_on
    }

    fn is_between_rooms(run: &Run) -> bool {
        run.phase == Phase::Map && run.choice().is_none() && !run.trail.is_empty()
    }

    fn follow_in_save(save: &mut Json, renaming: &Renaming) {
        rename_in_save(save, renaming.schema.shape.noun, |name| {
            naming::renamed(name, renaming)
        });
    }

    fn event_json(&self, run: &Run, event: &Event) -> Option<Json> {
        let who = |who: FighterId| {
            let index = run.fight.as_ref().and_then(|fight| fight.enemy_index(who));
            index.map_or("player".into(), Json::from)
        };
        let content = self.content();
        let card = |kind: &str, card: &Card| {
            json!({
                "kind": kind, "uid": card.uid, "card": content[card.def].label.id,
            })
        };
        let relic = |kind: &str, relic: &RelicId| json!({ "kind": kind, "relic": content[*relic].label.id });
        Some(match event {
            Event::Turn { turn } => json!({ "kind": "turn", "turn": turn }),
            Event::Play {
                card: played,
                target,
            } => with(
                card("play", played),
                "target",
                target.map_or(json!(-1), who),
            ),
            Event::EnemyMove { who: doer, made } => {
                let chosen = &content[*made];
                json!({
                    "kind": "enemy_move", "from": who(*doer), "name": chosen.name, "intent": chosen.intent,
                })
            }
            Event::Relic { relic: fired } => relic("relic", fired),
            Event::Damage {
                from,
                to,
                amount,
                blocked,
                ..
            } => {
                json!({
                    "kind": "damage", "from": who(*from), "to": who(*to), "amount": amount,
                    "blocked": blocked,
                })
            }
            Event::Block { to, amount, .. } => {
                json!({ "kind": "block", "to": who(*to), "amount": amount })
            }
            Event::Status {
                to,
                status,
                amount,
                stacks,
            } => {
                json!({
                    "kind": "status", "to": who(*to), "status": content[*status].label.id, "amount": amount,
                    "stacks": stacks,
                })
            }
            Event::Heal { to, amount } => {
                json!({ "kind": "heal", "to": who(*to), "amount": amount })
            }
            Event::HpLoss { to, amount, .. } => {
                json!({ "kind": "hp_loss", "to": who(*to), "amount": amount })
            }
            Event::Death { who: dead } => json!({ "kind": "death", "to": who(*dead) }),
            Event::Draw { card: drawn } => card("draw", drawn),
            Event::MaxHp { to, amount } => {
                json!({ "kind": "max_hp", "to": who(*to), "amount": amount })
            }
            Event::Summon {
                who: new,
                enemy,
                hp,
            } => {
                json!({ "kind": "summon", "to": who(*new), "enemy": content[*enemy].label.id, "hp": hp })
            }
            Event::Flee { who: gone } => json!({ "kind": "flee", "to": who(*gone) }),
            Event::SetMove { who: bidden, next } => {
                json!({ "kind": "set_move", "to": who(*bidden), "name": content[*next].name })
            }
            Event::MoveCard { card: moved, pile } => {
                with(card("move_card", moved), "pile", json!(pile))
            }
            Event::Cost {
                card: changed,
                cost,
            } => with(card("cost", changed), "cost", json!(cost)),
            Event::Repeat { card: again } => card("repeat", again),
            Event::Hook { who: doer, cause } => {
                json!({ "kind": "hook", "from": who(*doer), "name": content.name_of(*cause) })
            }
            Event::Var {
                cause, var, value, ..
            } => {
                json!({ "kind": "var", "name": content.name_of(*cause), "var": content[*var], "value": value })
            }
            Event::Shuffle => json!({ "kind": "shuffle" }),
            Event::Exhaust { card: gone } => card("exhaust", gone),
            Event::AddCard { card: added, pile } => {
                with(card("add_card", added), "pile", json!(pile))
            }
            Event::Energy { amount } => json!({ "kind": "energy", "amount": amount }),
            Event::Victory => json!({ "kind": "victory" }),
            Event::Defeat => json!({ "kind": "defeat" }),
            Event::Enter {
                node,
                room,
                floor,
                encounter,
            } => {
                let encounter = encounter.map(|encounter| &content[encounter].label.id);
                json!({ "kind": "enter", "node": node, "room": room, "floor": floor, "encounter": encounter })
            }
            Event::RelicGained { relic: gained } => relic("relic_gained", gained),
            Event::CardGained { card: gained } => card("card_gained", gained),
            Event::Upgraded { card: upgraded } => card("upgraded", upgraded),
            Event::Bought { ware, price } => {
                let (bought, what) = match ware {
                    Ware::Card(ware) => (card("bought", ware), "card"),
                    Ware::Relic(ware) => (relic("bought", ware), "relic"),
                    Ware::Removal => (json!({ "kind": "bought" }), "remove"),
                };
                with(with(bought, "what", what.into()), "price", json!(price))
            }
            Event::Removed { card: removed } => card("removed", removed),
            Event::Rested { healed } => json!({ "kind": "rested", "amount": healed }),
            Event::RunOver { ending } => {
                json!({ "kind": "run_over", "victory": *ending == Ending::Victory })
            }
            // A jengine game has no such events, and its scripts are to run unchanged.
            Event::EnemiesTurn | Event::BlockGone { .. } | Event::Gold { .. } | Event::Cheat(_) => {
                return None;
            }
        })
    }
}

impl DeckGame {
    fn relic_json(&self, relic: RelicId) -> Json {
        let label = &self.content()[relic].label;
        json!({ "id": label.id, "name": label.name, "text": self.content().relic_text(relic) })
    }

    fn cards_json(&self, run: &Run, cards: &[Card], in_hand: bool) -> Json {
        cards
            .iter()
            .map(|card| self.card_json(run, *card, in_hand))
            .collect()
    }

    fn card_json(&self, run: &Run, card: Card, in_hand: bool) -> Json {
        let fight = run.fight.as_ref().filter(|_| in_hand);
        let text = |def| {
            fight
                .map_or_else(
                    || self.face_of(&run.hero, Card { def, ..card }),
                    |fight| self.face_in(fight, Card { def, ..card }, None),
                )
                .plain_text()
        };
        let printed = |def: CardId| {
            run.hero
                .cost_set_for(card)
                .or(self.content()[def].cost.fixed())
                .unwrap_or(0)
        };
        let cost = |def| {
            fight.map_or(printed(def), |fight| {
                fight
                    .cost_of(self.content(), Card { def, ..card })
                    .unwrap_or(0)
            })
        };
        let def = &self.content()[card.def];
        let upgrade = def
            .upgrade
            .map(|id| json!({ "name": self.content()[id].label.name, "cost": cost(id), "text": text(id) }));
        let playable = fight.map_or(!def.unplayable, |fight| {
            run.choice().is_none()
                && fight.counters.ending.is_none()
                && fight.can_play(self.content(), card)
        });
        json!({
            "uid": card.uid, "id": def.label.id, "name": def.label.name, "cost": cost(card.def),
            "type": def.kind, "rarity": def.rarity, "target": def.aim, "art": def.label.art,
            "text": text(card.def), "playable": playable, "upgraded": def.upgraded, "upgrade": upgrade,
        })
    }

    fn choice_json(&self, run: &Run, choice: &Choice) -> Json {
        let content = self.content();
        let pile = choice.place(content);
        let cards = self.cards_json(run, &choice.cards(), pile == Some(Place::Hand));
        let targets = choice
            .candidates
            .iter()
            .filter(|each| each.fighter().is_some())
            .map(|each| each.number());
        json!({
            "prompt": choice.question(content), "source": content.name_of(choice.cause), "pile": pile,
            "cards": cards, "targets": targets.collect::<Json>(), "left": choice.left, "optional": choice.optional,
        })
    }

    fn combat_json(&self, run: &Run, fight: &Fight) -> Json {
        let content = self.content();
        let fighter = |who: FighterId| {
            let statuses: Map<_, _> = fight
                .statuses(who)
                .map(|held| {
                    (
                        content[held.status].label.id.to_string(),
                        held.stacks.into(),
                    )
                })
                .collect();
            json!({
                "hp": fight[who].hp, "max_hp": fight[who].max_hp, "block": fight[who].block,
                "statuses": statuses,
            })
        };
        let intents = fight.intents(content);
        let enemies = intents.iter().map(|intent| {
            let label = &content[fight[intent.who].def].label;
            let next = Some(&content[intent.next_move]).filter(|_| fight[intent.who].is_alive());
            let (amount, times) = intent.amount_and_times();
            let mut enemy = fighter(intent.who);
            enemy["id"] = json!(label.id);
            enemy["name"] = json!(label.name);
            enemy["intent"] = json!({
                "kind": next.map_or("", |next| &next.intent), "name": next.map_or("", |next| &next.name),
                "amount": amount, "times": times, "hits": intent.hits,
            });
            enemy
        });
        json!({
            "turn": fight.counters.turn,
            "energy": fight.counters.energy,
            "max_energy": fight.counters.max_energy,
            "player": fighter(FighterId::PLAYER),
            "hand": self.cards_json(run, fight.hand(), true),
            "draw": fight.draw_count(),
            "discard": fight.discard_pile().len(),
            "exhausted": fight.exhaust_pile().len(),
            "enemies": enemies.collect::<Json>(),
            "incoming": Intent::total(&intents),
        })
    }
}

fn with(mut object: Json, key: &str, value: Json) -> Json {
    object[key] = value;
    object
}

fn priced<T>(ware: Json, offer: &ForSale<T>) -> Json {
    with(
        with(ware, "price", offer.price.into()),
        "sold",
        offer.sold.into(),
    )
}
