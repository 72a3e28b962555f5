//! The state as JSON.

use serde_json::{Map, Value as Json, json};

use crate::deck::game::DeckGame;
use crate::engine::{
    Bill, Card, CardId, Choice, Content, EventVisit, Fight, FighterId, ForSale, Intent, Listed,
    OpenOption, Phase, Place, Plan, PotionId, RelicId, Reward, Run, Shop, UsualRest, ZoneId,
};

impl DeckGame {
    pub(super) fn state_as_json(&self, run: &Run) -> Json {
        let single = matches!(self.rules.plan, Plan::Fight(_));
        let fight = run
            .fight
            .as_ref()
            .filter(|_| single || run.phase == Phase::Combat);
        let content = self.content();
        let hero = &run.hero;
        let potions: Vec<_> = hero
            .potions
            .iter()
            .map(|slot| slot.map(|potion| self.potion_json(potion)))
            .collect();
        let companions: Vec<_> = hero
            .companions
            .iter()
            .map(|ally| &content[*ally].label.id)
            .collect();
        let resources = match run.combat() {
            Some(fight) => resources_json(fight, content),
            None => run.look(&self.rules, resources_json),
        };
        let relics: Json = hero
            .relics
            .iter()
            .map(|relic| self.relic_json(*relic))
            .collect();
        let mut state = json!({
            "phase": run.phase.name(),
            "floor": run.floor(),
            "hp": hero.hp,
            "max_hp": hero.max_hp,
            "gold": hero.gold,
            "seed": run.seed,
            "act": run.act.number(),
            "level": content.levels.len(),
            "potions": potions,
            "companions": companions,
            "resources": resources,
            "event": null,
            "relics": relics,
            "deck": self.cards_json(run, &hero.deck, false),
            "map": self.map_json(run),
            "combat": fight.map(|fight| self.combat_json(run, fight)),
            "reward": null,
            "shop": null,
            "rest": null,
            "treasure": null,
            "stall": run.why_stalled,
            "character": self.character.as_ref().map(|label| &label.id),
            "choice": run.choice().map(|choice| self.choice_json(run, choice)),
        });
        match &run.phase {
            Phase::Reward(reward) => state["reward"] = self.reward_json(run, reward),
            Phase::Shop(shop) => state["shop"] = self.shop_json(run, shop),
            Phase::Rest => state["rest"] = self.rest_json(run),
            Phase::Event(visit) => state["event"] = self.visit_json(run, visit),
            Phase::Treasure { relic, gold } => {
                let relic = relic.map(|relic| self.relic_json(relic));
                state["treasure"] = json!({ "relic": relic, "gold": gold });
            }
            Phase::Map | Phase::Combat | Phase::Over(_) => {}
        }
        state
    }

    fn map_json(&self, run: &Run) -> Json {
        let open = if run.phase == Phase::Map {
            run.open_rooms(&self.rules)
        } else {
            Default::default()
        };
        let rooms = (0..).zip(run.map.iter()).map(|(id, room)| {
            json!({
                "id": id,
                "row": room.row,
                "col": room.col,
                "kind": room.kind,
                "next": room.next.as_slice(),
                "reachable": open.contains(&id),
                "visited": run.trail.contains(&id),
            })
        });
        rooms.collect()
    }

    fn reward_json(&self, run: &Run, reward: &Reward) -> Json {
        json!({
            "gold": reward.gold,
            "cards": self.cards_json(run, &reward.cards, false),
            "relic": reward.relic.map(|relic| self.relic_json(relic)),
            "potion": reward.potion.map(|potion| self.potion_json(potion)),
            "potion_waits": reward.potion_waits,
            "options": self.options_json(run),
        })
    }

    fn shop_json(&self, run: &Run, shop: &Shop) -> Json {
        let potions: Json = shop
            .potions
            .iter()
            .map(|offer| priced(self.potion_json(offer.ware), offer))
            .collect();
        let cards: Json = shop
            .cards
            .iter()
            .map(|offer| priced(self.card_json(run, offer.ware, false), offer))
            .collect();
        let relic = shop
            .relic
            .map(|offer| priced(self.relic_json(offer.ware), &offer));
        json!({
            "potions": potions,
            "cards": cards,
            "relic": relic,
            "remove_price": shop.removal.price,
            "removed": shop.removal.sold,
        })
    }

    fn rest_json(&self, run: &Run) -> Json {
        json!({
            "heal": run.rest_heal(&self.rules),
            "options": self.options_json(run),
            "can_heal": run.offers(&self.rules, UsualRest::Heal),
            "can_upgrade": run.offers(&self.rules, UsualRest::Upgrade),
        })
    }

    fn visit_json(&self, run: &Run, visit: &EventVisit) -> Json {
        let label = &self.content()[visit.event].label;
        let page = visit.page(self.content());
        json!({
            "id": label.id,
            "name": label.name,
            "art": label.art,
            "told": visit.told,
            "page": page.map(|page| &self.content()[page.key]),
            "text": page.map_or("", |page| &page.text),
            "options": self.options_json(run),
        })
    }

    fn relic_json(&self, relic: RelicId) -> Json {
        let label = &self.content()[relic].label;
        json!({
            "id": label.id,
            "name": label.name,
            "text": self.content().relic_text(relic),
            "art": label.art,
        })
    }

    fn potion_json(&self, potion: PotionId) -> Json {
        let def = &self.content()[potion];
        json!({
            "id": def.label.id,
            "name": def.label.name,
            "text": self.content().potion_text(potion),
            "target": def.aim,
            "usable": def.usable,
            "art": def.label.art,
        })
    }

    fn listed_json(&self, run: &Run, listed: Listed, index: u32) -> Json {
        let content = self.content();
        let (name, text) = content.listed_in_words(listed, run.stage());
        let kind = match listed {
            Listed::Option(_) => "option",
            Listed::Relic(_) => "relic",
            Listed::Potion(_) => "potion",
        };
        let bill = run.bill_for(&self.rules, listed);
        json!({
            "index": index,
            "kind": kind,
            "id": content.listed_id(listed),
            "name": name,
            "text": text,
            "cost": bill_json(content, &bill),
        })
    }

    fn options_json(&self, run: &Run) -> Json {
        let options = run.options(&self.rules).into_iter().zip(0..);
        let option = |(open, index): (OpenOption, u32)| {
            with(
                self.listed_json(run, Listed::Option(open.option), index),
                "affordable",
                open.is_affordable.into(),
            )
        };
        options.map(option).collect()
    }

    fn cards_json(&self, run: &Run, cards: &[Card], in_hand: bool) -> Json {
        cards
            .iter()
            .map(|card| self.card_json(run, *card, in_hand))
            .collect()
    }

    fn card_json(&self, run: &Run, card: Card, in_hand: bool) -> Json {
        let fight = run.fight.as_ref().filter(|_| in_hand);
        let face = |def| match fight {
            Some(fight) => self.face_in(fight, Card { def, ..card }, None),
            None => self.face_of(&run.hero, Card { def, ..card }),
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
        let upgrade = self.upgraded_face(&run.hero, card).map(|further| {
            let shown = def.upgrade.map_or(further, face);
            json!({
                "name": shown.name,
                "cost": cost(def.upgrade.unwrap_or(card.def)),
                "text": shown.plain_text(),
            })
        });
        let face = face(card.def);
        let costs_in = |fight: &Fight, content: &Content| fight.other_costs_of(content, card);
        let other_costs = match fight {
            _ if def.other_costs.is_empty() => Bill::new(),
            Some(fight) => costs_in(fight, self.content()),
            None => run.look(&self.rules, costs_in),
        };
        let playable = fight.map_or(!def.unplayable, |fight| {
            run.choice().is_none()
                && fight.counters.ending.is_none()
                && fight.can_play(self.content(), card)
        });
        let text_against = |fight: &Fight| {
            let enemies = (0..).map_while(|index| fight.enemy(index));
            enemies
                .map(|enemy| {
                    let pointed_at = Some(enemy).filter(|enemy| fight[*enemy].is_alive());
                    self.face_in(fight, card, pointed_at).plain_text()
                })
                .collect::<Vec<_>>()
        };
        let keywords: Vec<_> = def
            .keywords
            .iter()
            .map(|keyword| &self.content()[*keyword].label.id)
            .collect();
        json!({
            "uid": card.uid,
            "id": def.label.id,
            "name": face.name,
            "cost": cost(card.def),
            "type": self.content()[def.kind],
            "rarity": self.content()[def.rarity],
            "keywords": keywords,
            "other_costs": bill_json(self.content(), &other_costs),
            "target": def.aim,
            "art": def.label.art,
            "text": face.plain_text(),
            "playable": playable,
            "upgraded": def.upgraded,
            "upgrade": upgrade,
            "costs_x": def.costs_x,
            "text_against": fight.map(text_against).unwrap_or_default(),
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
        let options: Json = choice
            .listed()
            .into_iter()
            .map(|(listed, index)| self.listed_json(run, listed, index))
            .collect();
        let page = choice
            .page
            .and_then(|(menu, page)| content[menu].page(page));
        json!({
            "prompt": choice.question(content),
            "source": content.name_of(choice.cause),
            "pile": pile,
            "cards": cards,
            "targets": targets.collect::<Json>(),
            "side": choice.side(),
            "options": options,
            "text": page.map_or("", |page| &page.text),
            "left": choice.left,
            "optional": choice.optional,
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
            let details = fight.statuses(who).map(|held| {
                let status = &content[held.status];
                json!({
                    "id": status.label.id,
                    "name": status.label.name,
                    "stacks": held.stacks,
                    "text": content.status_text(held.status, &held.stacks),
                    "debuff": status.debuff,
                    "icon": status.icon,
                })
            });
            json!({
                "hp": fight[who].hp,
                "max_hp": fight[who].max_hp,
                "block": fight[who].block,
                "statuses": statuses,
                "status_details": details.collect::<Json>(),
                "zones": zones_json(content, fight, who),
            })
        };
        let intents = fight.intents(content);
        let with_intent = |intent: &Intent| {
            let label = &content[fight[intent.who].def].label;
            let next = Some(&content[intent.next_move]).filter(|_| fight[intent.who].acts());
            let (amount, times) = intent.amount_and_times();
            let mut enemy = fighter(intent.who);
            enemy["id"] = json!(label.id);
            enemy["name"] = json!(label.name);
            enemy["art"] = json!(label.art);
            enemy["intent"] = json!({
                "kind": next.map_or("", |next| &next.intent),
                "name": next.map_or("", |next| &next.name),
                "amount": amount,
                "times": times,
                "hits": intent.hits,
                "hidden": intent.is_hidden,
                "other_hits": intent.other_hits,
                "other_target": intent.other_target.map(|who| fighter_json(fight, who)),
            });
            enemy
        };
        let draw_order = fight
            .shows_draw_order(content)
            .then(|| self.cards_json(run, &fight.draw_order(), false));
        json!({
            "turn": fight.counters.turn,
            "energy": fight.counters.energy,
            "max_energy": fight.counters.max_energy,
            "player": fighter(FighterId::PLAYER),
            "hand": self.cards_json(run, fight.hand(), true),
            "draw": fight.draw_count(),
            "discard": fight.discard_pile().len(),
            "exhausted": fight.exhaust_pile().len(),
            "enemies": intents.iter().map(with_intent).collect::<Json>(),
            "allies": fight.ally_intents(content).iter().map(with_intent).collect::<Json>(),
            "draw_order": draw_order,
            "incoming": Intent::total(&intents),
        })
    }
}

pub(super) fn with(mut object: Json, key: &str, value: Json) -> Json {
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

/// `"player"`, an enemy's index, or `"ally:0"`.
pub(super) fn fighter_json(fight: &Fight, who: FighterId) -> Json {
    match (fight.enemy_index(who), fight.ally_index(who)) {
        (Some(index), _) => index.into(),
        (None, Some(index)) => format!("ally:{index}").into(),
        (None, None) => "player".into(),
    }
}

fn bill_json(content: &Content, bill: &Bill) -> Json {
    bill.iter()
        .map(|(resource, amount)| (content[*resource].label.id.to_string(), *amount))
        .collect()
}

/// Those of the designer's own.
fn resources_json(fight: &Fight, content: &Content) -> Json {
    bill_json(content, &fight.own_resources(content).collect())
}

fn zones_json(content: &Content, fight: &Fight, who: FighterId) -> Json {
    let zone = |zone: ZoneId| {
        let held = fight.in_zone(content, who, zone).map(|slotted| {
            let status = &content[slotted.status].label.id;
            json!({ "status": status, "stacks": slotted.stacks })
        });
        (
            content[zone].label.id.to_string(),
            json!({ "slots": fight.slots(content, who, zone), "held": held.collect::<Json>() }),
        )
    };
    (0..content.zones.len() as u32)
        .map(ZoneId)
        .map(zone)
        .collect()
}
