//! Turns rows into content, taking only those that are asked for and what they refer to.
//!
//! It never fails: whatever is wrong in a row is left out, so that a preview can show the rest. It notes
//! every row that it reads, and a game is only started if none of those has an error.

use rustc_hash::FxHashMap;

use super::content::{
    Amount, CardDef, CardId, Content, Does, Effect, EncounterDef, EncounterId, EnemyDef, EnemyId, FightRules,
    Hook, Label, Move, RelicDef, RelicId,
};
use super::fight::ENEMY_LIMIT;
use super::statuses::Status;
use super::text::Template;
use super::vocabulary::{Aim, CardType, Op, Pattern, Pile, Rarity, Target, Trigger};
use crate::game::Keyword;
use crate::table::check::Survey;
use crate::table::{REPEAT_LIMIT, Record, Row, RowKey, Setting, canonical};

pub struct Compiler<'a> {
    survey: &'a Survey<'a>,
    content: Content,
    /// The index that each compiled row has in its list.
    indices: FxHashMap<RowKey, u32>,
    /// Cards whose effects are still to be compiled. A chain of cards that add cards can be any length.
    unfinished: Vec<(CardId, Record<'a>, &'static str)>,
    read: Vec<RowKey>,
}

impl<'a> Compiler<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        let dummy = EnemyDef {
            label: Label { name: "Dummy".into(), ..Label::default() },
            hp_min: 1,
            hp_max: 1,
            moves: vec![Move::default()],
            pattern: Pattern::Cycle,
            first_move: None,
            starts_with: Vec::new(),
        };
        let content = Content {
            cards: Vec::new(),
            enemies: vec![dummy],
            relics: Vec::new(),
            encounters: Vec::new(),
            statuses: Status::ALL.iter().map(|status| status.definition()).collect(),
            rules: FightRules { energy: 0, draw: 0, hand_limit: 0 },
        };
        let mut compiler =
            Self { survey, content, indices: FxHashMap::default(), unfinished: Vec::new(), read: Vec::new() };
        compiler.content.rules = FightRules {
            energy: compiler.number("energy"),
            draw: compiler.number("draw"),
            hand_limit: compiler.number("hand_limit") as usize,
        };
        compiler
    }

    pub fn survey(&self) -> &'a Survey<'a> {
        self.survey
    }

    /// The rows that have been read so far, with all that they refer to.
    pub fn rows_read(&mut self) -> &[RowKey] {
        while let Some((id, card, list)) = self.unfinished.pop() {
            self.content.cards[id.0 as usize].effects = self.effects(card, list);
        }
        &self.read
    }

    pub fn finish(mut self) -> Content {
        self.rows_read();
        self.content
    }

    pub fn setting(&mut self, id: &str) -> Record<'a> {
        let row = self.survey.setting(id).unwrap_or_else(|| panic!("the schema has no setting `{id}`"));
        self.read.push(row.key());
        row.record()
    }

    pub fn number(&mut self, setting: &str) -> i32 {
        self.setting(setting).int(Setting::VALUE)
    }

    /// The row's index, and whether it is new and so has yet to be put there.
    fn claim(&mut self, row: &Row, next: usize) -> (u32, bool) {
        let index = *self.indices.entry(row.key()).or_insert(next as u32);
        let is_new = index as usize == next;
        self.read.extend(is_new.then(|| row.key()));
        (index, is_new)
    }

    pub fn card(&mut self, row: &'a Row) -> CardId {
        let (index, is_new) = self.claim(row, self.content.cards.len());
        let (id, card) = (CardId(index), row.record());
        if !is_new {
            return id;
        }
        let rarity = card.shape.field("rarity").map(|field| canonical::field(card, field));
        let base = CardDef {
            label: label(row),
            kind: CardType::read(card, "type").unwrap_or(CardType::Skill),
            rarity: rarity.and_then(|rarity| rarity.to_id()).unwrap_or_default(),
            cost: card.int("cost"),
            aim: Aim::read(card, "target").unwrap_or(Aim::Nothing),
            text: Template::parse(card.text("text")),
            effects: Vec::new(),
            exhaust: card.flag("exhaust"),
            unplayable: card.flag("unplayable"),
            upgrade: None,
            upgraded: false,
        };
        self.unfinished.push((id, card, "effects"));
        let plus_effects = card.records("plus_effects").next().map(|_| "plus_effects");
        let plus_cost = Some(card.int("plus_cost")).filter(|cost| *cost >= 0);
        let plus_text = card.written("plus_text").map(|_| Template::parse(card.text("plus_text")));
        if plus_effects.is_none() && plus_cost.is_none() && plus_text.is_none() {
            self.content.cards.push(base);
            return id;
        }
        let plus = CardDef {
            label: Label { name: format!("{}+", base.label.name).into(), ..base.label.clone() },
            cost: plus_cost.unwrap_or(base.cost),
            text: plus_text.unwrap_or_else(|| base.text.clone()),
            upgraded: true,
            ..base.clone()
        };
        let plus_id = CardId(index + 1);
        self.unfinished.push((plus_id, card, plus_effects.unwrap_or("effects")));
        self.content.cards.extend([CardDef { upgrade: Some(plus_id), ..base }, plus]);
        id
    }

    /// The row of a table that only the set-up reads.
    pub fn note_read(&mut self, row: &Row) {
        self.read.push(row.key());
    }

    pub fn upgrade_of(&self, card: CardId) -> Option<CardId> {
        self.content[card].upgrade
    }

    pub fn enemy(&mut self, row: &'a Row) -> EnemyId {
        let (index, is_new) = self.claim(row, self.content.enemies.len());
        if is_new {
            let enemy = row.record();
            let mut moves: Vec<_> = enemy.records("moves").map(|each| self.enemy_move(each)).collect();
            moves.extend(moves.is_empty().then(Move::default));
            let starting = |each: Record| Some((Status::read(each, "status")?.id(), each.int("amount")));
            self.content.enemies.push(EnemyDef {
                label: label(row),
                hp_min: enemy.int("hp_min"),
                hp_max: enemy.int("hp_max"),
                moves,
                pattern: Pattern::read(enemy, "pattern").unwrap_or(Pattern::Cycle),
                first_move: enemy.item("first_move"),
                starts_with: enemy.records("starts_with").filter_map(starting).collect(),
            });
        }
        EnemyId(index)
    }

    fn enemy_move(&mut self, each: Record<'a>) -> Move {
        let intent = each.shape.field("intent").and_then(|field| canonical::field(each, field).to_id());
        Move {
            name: each.text("name").into(),
            intent: intent.unwrap_or_default(),
            weight: each.int("weight") as u32,
            effects: self.effects(each, "effects"),
        }
    }

    pub fn relic(&mut self, row: &'a Row) -> RelicId {
        let (index, is_new) = self.claim(row, self.content.relics.len());
        if is_new {
            let relic = row.record();
            let hook = Trigger::read(relic, "trigger")
                .map(|on| Hook { on: on.into(), effects: self.effects(relic, "effects") });
            self.content.relics.push(RelicDef {
                label: label(row),
                text: relic.text("text").into(),
                hooks: hook.into_iter().collect(),
                energy: relic.int("energy"),
            });
        }
        RelicId(index)
    }

    pub fn encounter(&mut self, row: &'a Row) -> EncounterId {
        self.read.push(row.key());
        let survey = self.survey;
        self.line_up(label(row), row.record().ids("enemies").filter_map(|id| survey.find("enemies", &id)))
    }

    pub fn line_up(&mut self, label: Label, enemies: impl Iterator<Item = &'a Row>) -> EncounterId {
        let enemies = enemies.take(ENEMY_LIMIT).map(|enemy| self.enemy(enemy)).collect();
        self.content.encounters.push(EncounterDef { label, enemies });
        EncounterId(self.content.encounters.len() as u32 - 1)
    }

    fn effects(&mut self, owner: Record<'a>, list: &str) -> Vec<Effect> {
        owner.records(list).filter_map(|effect| self.effect(effect)).collect()
    }

    fn effect(&mut self, effect: Record<'a>) -> Option<Effect> {
        let mut amount = effect.int("amount");
        let does = match Op::read(effect, "op")? {
            Op::Damage => Does::Hit,
            Op::Block => Does::Block,
            Op::Apply => Does::Apply(Status::read(effect, "status")?.id()),
            Op::Draw => Does::Draw,
            Op::Energy => Does::Energy,
            Op::Heal => Does::Heal,
            Op::LoseHp => Does::LoseHp,
            Op::Gold => Does::Gold,
            Op::AddCard => {
                amount = amount.clamp(1, REPEAT_LIMIT);
                let card = self.card(self.survey.find("cards", &effect.id("card"))?);
                Does::AddCard(card, Pile::read(effect, "pile").unwrap_or(Pile::Discard))
            }
        };
        Some(Effect {
            does,
            amount: Amount::Fixed(amount),
            times: effect.int("times").max(1) as u16,
            target: target_of(effect),
        })
    }
}

pub fn label(row: &Row) -> Label {
    let art = row.value().get("art").and_then(|art| art.as_text());
    Label { id: row.id().clone(), name: row.record().title().into(), art: art.unwrap_or_default().into() }
}

/// Whom an effect reaches, whether it says so or not.
pub fn target_of(effect: Record) -> Target {
    let natural = match Op::read(effect, "op") {
        Some(op) if !op.has_target() => return Target::Doer,
        Some(Op::Damage) => Target::Opponent,
        Some(Op::Apply) if Status::read(effect, "status").is_some_and(Status::is_debuff) => Target::Opponent,
        _ => Target::Doer,
    };
    Target::read(effect, "target").unwrap_or(natural)
}

/// The place in [`Rarity::OFFERED`] of a card or relic that rewards and shops offer.
pub fn tier_of(row: Record) -> Option<usize> {
    let is_status =
        row.shape.field("type").is_some() && CardType::read(row, "type") == Some(CardType::Status);
    Rarity::read(row, "rarity")?.tier().filter(|_| !is_status)
}
