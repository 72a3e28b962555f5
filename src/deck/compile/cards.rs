//! Cards, with the rules of their types and keywords.

use super::{Compiler, Job};
use crate::deck::offers::RowInForce;
use crate::deck::reading::{colour, word};
use crate::deck::vocabulary::UsualKeyword;
use crate::deck::{loadouts, markup};
use crate::engine::{
    Aim, Behaviour, CardDef, CardId, CardLooks, Effect, Keyword, KeywordId, Label, Look,
    NUMBER_LIMIT, Pile, Scope, Stage,
};
use crate::game::SetupError;
use crate::game::catalogue::find;
use crate::table::words::quoted;
use crate::table::{Record, Row, Value};

/// The record that gives a card this field: for an upgrade, its `plus` if that has it.
fn giving<'a>(card: Record<'a>, field: &str, upgraded: bool) -> Record<'a> {
    card.inner("plus")
        .filter(|plus| upgraded && plus.written(field).is_some())
        .unwrap_or(card)
}

fn has_plus_cost(card: Record) -> bool {
    card.formula("plus_cost").is_some() || card.int("plus_cost") >= 0
}

fn has_upgrade(card: Record) -> bool {
    let changes = |plus: Record| {
        plus.shape
            .fields
            .iter()
            .any(|field| plus.written(field.name).is_some())
    };
    card.records("plus_effects").next().is_some()
        || has_plus_cost(card)
        || card.written("plus_text").is_some()
        || card.inner("plus").is_some_and(changes)
        || card.int("max_upgrades") != 1
}

impl<'a> Compiler<'a> {
    pub fn card(&mut self, row: &'a Row) -> CardId {
        let (index, is_new) = self.claim(row, self.content.cards.len());
        if is_new {
            self.place_card(row.record(), false);
            if has_upgrade(row.record()) {
                self.content.cards[index as usize].upgrade =
                    Some(self.place_card(row.record(), true));
            }
        }
        CardId(index)
    }

    /// Gives it all that names no other row.
    fn place_card(&mut self, card: Record<'a>, upgraded: bool) -> CardId {
        let id = CardId(self.content.cards.len() as u32);
        let of = |field| giving(card, field, upgraded);
        let keywords = self.keywords_of(of);
        let flag = |field| {
            keywords
                .iter()
                .any(|id| self.keyword_rows[id.0 as usize].record.flag(field))
        };
        let [exhaust, unplayable, ethereal, innate, retain, unremovable] = [
            "exhaust",
            "unplayable",
            "ethereal",
            "innate",
            "retain",
            "unremovable",
        ]
        .map(flag);
        let kind = self.offers.type_of(of("type")).cloned();
        let rarity = self
            .offers
            .rarity_of(of("rarity"))
            .map(|at| self.offers.rarities[at].clone());
        self.read.extend(
            [&kind, &rarity]
                .into_iter()
                .flatten()
                .filter_map(|row| row.key),
        );
        let pile = kind
            .as_ref()
            .and_then(|kind| kind.record.keyword("after_play"))
            .unwrap_or_default();
        let text = if upgraded && card.written("plus_text").is_some() {
            "plus_text"
        } else {
            "text"
        };
        let mut label = Label::of(card);
        if upgraded {
            label.name = card
                .inner("plus")
                .and_then(|plus| plus.written("name")?.to_id())
                .unwrap_or_else(|| format!("{}+", label.name).into());
            label.art = of("art").text("art").into();
        }
        let def = CardDef {
            key: self.name(&label.id),
            label,
            kind: self.name(&word(of("type"), "type")),
            rarity: self.name(&word(of("rarity"), "rarity")),
            looks: CardLooks {
                kind: look(kind.as_ref(), &word(of("type"), "type")),
                rarity: look(rarity.as_ref(), &word(of("rarity"), "rarity")),
            },
            is_attack: kind.is_some_and(|kind| kind.record.flag("attack")),
            after_play: if exhaust && pile != Pile::Gone {
                Pile::Exhaust
            } else {
                pile
            },
            tags: of("tags").ids("tags").map(|tag| self.name(&tag)).collect(),
            aim: of("target")
                .keyword::<Aim>("target")
                .unwrap_or(Aim::Nothing),
            text: card.text(text).into(),
            keywords,
            unplayable,
            ethereal,
            innate,
            retain,
            is_removable: !unremovable,
            most_upgrades: Some(card.int("max_upgrades"))
                .filter(|most| *most > 0)
                .unwrap_or(NUMBER_LIMIT),
            upgraded,
            ..CardDef::default()
        };
        self.content.cards.push(def);
        self.unfinished.push(Job::Card(id, card));
        id
    }

    pub(super) fn fill_card(&mut self, id: CardId, card: Record<'a>) {
        let upgraded = self.content[id].upgraded;
        let cost = self.amount(
            card,
            if upgraded && has_plus_cost(card) {
                "plus_cost"
            } else {
                "cost"
            },
        );
        let mut effects = self.effects(
            card,
            if upgraded && card.records("plus_effects").next().is_some() {
                "plus_effects"
            } else {
                "effects"
            },
        );
        let play_if = self.condition(giving(card, "play_if", upgraded), "play_if");
        let mut hooks = self.hooks(giving(card, "hooks", upgraded));
        let other_costs = self.costs(giving(card, "other_costs", upgraded), "other_costs");
        let own_effects = effects.len();
        let own_hooks = hooks.len();
        for keyword in self.content[id].keywords.clone() {
            let keyword = self.keyword_rows[keyword.0 as usize].record;
            // A keyword's effects may ask what the card's came to.
            if keyword.sets("effects") {
                effects.iter_mut().for_each(Effect::remember);
            }
            effects.extend(self.effects(keyword, "effects"));
            hooks.extend(self.hooks(keyword));
        }
        for hook in hooks.iter_mut().filter(|hook| !hook.on.is_about_a_card()) {
            let usual = if hook.on.stage() == Stage::BetweenFights {
                Scope::Anywhere
            } else {
                Scope::Hand
            };
            hook.scope = hook.scope.or(Some(usual));
        }
        // What the text names is to be explained, even if no effect gives it.
        let text = self.content[id].text.clone();
        for word in markup::bracketed(&text) {
            let is_meant = |row: Record| markup::calls(word, &row.id("id"), row.title());
            let statuses = self
                .status_rows
                .values()
                .filter(|(_, row, _)| is_meant(*row));
            if let Some((_, status, _)) = statuses.min_by_key(|(id, ..)| *id) {
                self.status(&status.id("id"));
            } else if let Some(keyword) = self.keyword_rows.iter().find(|row| is_meant(row.record))
            {
                self.read.extend(keyword.key);
            }
        }
        let costs_x = self.is_x(cost);
        let def = &mut self.content.cards[id.0 as usize];
        def.cost = cost;
        def.costs_x = costs_x;
        def.plain_cost = if def.unplayable {
            Some(i32::MAX)
        } else {
            cost.fixed()
                .filter(|_| play_if.is_none() && other_costs.is_empty())
        };
        def.effects = effects;
        def.own_effects = own_effects;
        def.own_hooks = own_hooks;
        def.other_costs = other_costs;
        def.play_if = play_if;
        def.behaviour = Behaviour::new(hooks, Vec::new());
    }

    /// Those that its flags stand for, and then those that it lists. `of` gives a field's record.
    fn keywords_of(&mut self, of: impl Fn(&'static str) -> Record<'a>) -> Vec<KeywordId> {
        let flagged = UsualKeyword::NAMES
            .iter()
            .filter(|flag| of(flag).flag(flag))
            .map(|flag| (*flag).into());
        let mut keywords = Vec::new();
        for id in flagged.chain(of("keywords").ids("keywords")) {
            let found = self.keyword(&id).filter(|found| !keywords.contains(found));
            keywords.extend(found);
        }
        keywords
    }

    /// A card that has nothing but this keyword, for its rules to be put in words.
    pub fn card_with_only(&mut self, keyword: KeywordId) -> CardId {
        static BLANK: Value = Value::Object(Vec::new());
        let id = self.place_card(
            self.lookup.document.named("cards").schema.record(&BLANK),
            false,
        );
        self.content.cards[id.0 as usize].keywords = vec![keyword];
        id
    }

    /// `bash`, or `bash+` for its upgrade.
    pub fn named_card(&mut self, name: &str) -> Result<CardId, SetupError> {
        let Some(id) = loadouts::upgraded_in(name, self.lookup.document.named("cards")) else {
            return Ok(self.card(find(self.lookup, "cards", name)?));
        };
        let base = self.card(find(self.lookup, "cards", id)?);
        self.upgrade_of(base)
            .ok_or_else(|| SetupError::Request(format!("the card {} has no upgrade", quoted(id))))
    }

    pub fn upgrade_of(&self, card: CardId) -> Option<CardId> {
        self.content[card].upgrade
    }
}

/// A kind that has no row is called by its id.
fn look(row: Option<&RowInForce>, id: &str) -> Look {
    Look {
        name: row.map_or(id, |row| row.record.title()).into(),
        colour: row.and_then(|row| colour(row.record.text("colour"))),
    }
}
