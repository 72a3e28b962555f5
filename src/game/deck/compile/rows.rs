//! Each kind of row.

use super::{Compiler, Job, STATUS_LIMIT};
use crate::game::deck::content::{
    Amount, Behaviour, CardDef, CardId, Decay, EncounterDef, EncounterId, EnemyDef, EnemyId, Hook, Interests,
    Label, Move, RelicDef, RelicId, StatusDef, StatusId,
};
use crate::game::deck::fight::{ENEMY_LIMIT, NUMBER_LIMIT};
use crate::game::deck::statuses::Status;
use crate::game::deck::subjects::Subject;
use crate::game::deck::text::Template;
use crate::game::deck::vocabulary::{
    Aim, CardType, Moment, Pattern, Pool, Purpose, Rarity, RoomKind, Scope, Trigger,
};
use crate::game::{Keyword, Odds};
use crate::rules::Formula;
use crate::table::{Record, Row, canonical};

/// The record that gives a card this field: for an upgrade, its `plus` if that has it.
fn giving<'a>(card: Record<'a>, field: &str, upgraded: bool) -> Record<'a> {
    card.inner("plus").filter(|plus| upgraded && plus.written(field).is_some()).unwrap_or(card)
}

fn has_plus_cost(card: Record) -> bool {
    card.formula("plus_cost").is_some() || card.int("plus_cost") >= 0
}

fn has_upgrade(card: Record) -> bool {
    let changes = |plus: Record| plus.shape.fields.iter().any(|field| plus.written(field.name).is_some());
    card.records("plus_effects").next().is_some()
        || has_plus_cost(card)
        || card.written("plus_text").is_some()
        || card.inner("plus").is_some_and(changes)
}

fn word(record: Record, field: &str) -> smol_str::SmolStr {
    record.shape.field(field).and_then(|field| canonical::field(record, field).to_id()).unwrap_or_default()
}

impl<'a> Compiler<'a> {
    pub fn card(&mut self, row: &'a Row) -> CardId {
        let (index, is_new) = self.claim(row, self.content.cards.len());
        if is_new {
            self.place_card(row.record(), false);
            if has_upgrade(row.record()) {
                self.content.cards[index as usize].upgrade = Some(self.place_card(row.record(), true));
            }
        }
        CardId(index)
    }

    /// With all that names no other row.
    fn place_card(&mut self, card: Record<'a>, upgraded: bool) -> CardId {
        let (id, of) = (CardId(self.content.cards.len() as u32), |field| giving(card, field, upgraded));
        let (flag, mut label) = (|field| of(field).flag(field), Label::of(card));
        if upgraded {
            label.name = card
                .inner("plus")
                .and_then(|plus| plus.written("name")?.to_id())
                .unwrap_or_else(|| format!("{}+", label.name).into());
            label.art = of("art").text("art").into();
        }
        let def = CardDef {
            family: self.name(&label.id),
            label,
            kind: CardType::read(of("type"), "type").unwrap_or(CardType::Skill),
            rarity: word(of("rarity"), "rarity"),
            known_rarity: Rarity::read(of("rarity"), "rarity"),
            tags: of("tags").ids("tags").map(|tag| self.name(&tag)).collect(),
            aim: Aim::read(of("target"), "target").unwrap_or(Aim::Nothing),
            text: Template::parse(card.text(if upgraded && card.written("plus_text").is_some() {
                "plus_text"
            } else {
                "text"
            })),
            exhaust: flag("exhaust"),
            unplayable: flag("unplayable"),
            ethereal: flag("ethereal"),
            innate: flag("innate"),
            retain: flag("retain"),
            upgraded,
            ..CardDef::nameless()
        };
        self.content.cards.push(def);
        self.unfinished.push(Job::Card(id, card));
        id
    }

    pub(super) fn fill_card(&mut self, id: CardId, card: Record<'a>) {
        let upgraded = self.content[id].upgraded;
        let cost = self.amount(card, if upgraded && has_plus_cost(card) { "plus_cost" } else { "cost" });
        let effects = self.effects(
            card,
            if upgraded && card.records("plus_effects").next().is_some() {
                "plus_effects"
            } else {
                "effects"
            },
        );
        let play_if = self.condition(giving(card, "play_if", upgraded), "play_if");
        let mut hooks = self.hooks(giving(card, "hooks", upgraded));
        for hook in hooks.iter_mut().filter(|hook| !hook.on.is_about_a_card()) {
            hook.scope =
                hook.scope.or(Some(if hook.on.is_outside_fights() { Scope::Anywhere } else { Scope::Hand }));
        }
        let is_x = |formula: &Formula<Subject>| matches!(formula, Formula::Subject(Subject::Spent));
        let spends_all = matches!(cost, Amount::Formula(id) if is_x(&self.content[id].resolved));
        let def = &mut self.content.cards[id.0 as usize];
        def.spends_all = spends_all;
        def.plain_cost =
            if def.unplayable { Some(i32::MAX) } else { cost.fixed().filter(|_| play_if.is_none()) };
        (def.cost, def.effects, def.play_if, def.behaviour) =
            (cost, effects, play_if, Behaviour::new(hooks, Vec::new()));
    }

    pub fn upgrade_of(&self, card: CardId) -> Option<CardId> {
        self.content[card].upgrade
    }

    pub fn enemy(&mut self, row: &'a Row) -> EnemyId {
        let (index, is_new) = self.claim(row, self.content.enemies.len());
        if is_new {
            let bare = self.bare_enemy(Label::of(row.record()));
            self.content.enemies.push(bare);
            self.unfinished.push(Job::Enemy(EnemyId(index), row.record()));
        }
        EnemyId(index)
    }

    /// With one move, which does nothing.
    pub(super) fn bare_enemy(&mut self, label: Label) -> EnemyDef {
        let (family, none) = (self.name(&label.id), self.name(""));
        let idle = Move {
            name: "".into(),
            key: none,
            intent: "".into(),
            purposes: Vec::new(),
            weight: Amount::Fixed(0),
            when: None,
            max_repeat: 2,
            next: None,
            effects: Vec::new(),
        };
        EnemyDef {
            label,
            family,
            race: none,
            hp_min: 1,
            hp_max: 1,
            moves: vec![idle],
            pattern: Pattern::Cycle,
            first_move: None,
            looks_around: false,
            odds: Odds::default(),
            starts_with: Vec::new(),
            behaviour: Behaviour::default(),
        }
    }

    pub(super) fn fill_enemy(&mut self, id: EnemyId, enemy: Record<'a>) {
        let bare = self.bare_enemy(Label::of(enemy));
        let moves: Vec<_> = enemy.records("moves").map(|each| self.enemy_move(enemy, each)).collect();
        let starting = |each: Record| Some((self.status(&word(each, "status"))?, each.int("amount")));
        self.content.enemies[id.0 as usize] = EnemyDef {
            starts_with: enemy.records("starts_with").filter_map(starting).collect(),
            race: self.name(enemy.text("race")),
            hp_min: enemy.int("hp_min"),
            hp_max: enemy.int("hp_max"),
            looks_around: moves.iter().any(|each| each.when.is_some() || each.weight.fixed().is_none()),
            odds: moves.iter().map(|each| each.weight.fixed().unwrap_or(0) as u32).collect(),
            moves: if moves.is_empty() { bare.moves } else { moves },
            pattern: Pattern::read(enemy, "pattern").unwrap_or(Pattern::Cycle),
            first_move: enemy.item("first_move"),
            behaviour: self.behaviour(enemy, None),
            ..bare
        };
    }

    fn enemy_move(&mut self, enemy: Record, each: Record<'a>) -> Move {
        let (intent, next) = (word(each, "intent"), each.written("next").map(|_| each.text("next")));
        Move {
            name: each.text("name").into(),
            key: self.name(each.text("name")),
            purposes: intent.split(|c: char| !c.is_alphabetic()).filter_map(Purpose::named).collect(),
            intent,
            weight: self.amount(each, "weight"),
            when: self.condition(each, "when"),
            max_repeat: Some(each.int("max_repeat") as u32).filter(|most| *most > 0).unwrap_or(u32::MAX),
            next: next.and_then(|next| enemy.records("moves").position(|other| other.text("name") == next)),
            effects: self.effects(each, "effects"),
        }
    }

    pub fn relic(&mut self, row: &'a Row) -> RelicId {
        let (index, is_new) = self.claim(row, self.content.relics.len());
        if is_new {
            let relic = row.record();
            let trigger = Trigger::read(relic, "trigger");
            let hook = trigger.map(|on| Hook {
                on: on.into(),
                scope: None,
                when: None,
                effects: self.effects(relic, "effects"),
            });
            let behaviour = self.behaviour(relic, hook);
            self.content.relics.push(RelicDef {
                label: Label::of(relic),
                text: relic.text("text").into(),
                behaviour,
                energy: relic.int("energy"),
            });
        }
        RelicId(index)
    }

    pub fn encounter(&mut self, row: &'a Row) -> EncounterId {
        self.read.push(row.key());
        let (survey, encounter) = (self.survey, row.record());
        let id = self.line_up(
            Label::of(encounter),
            encounter.ids("enemies").filter_map(|id| survey.find("enemies", &id)),
        );
        self.content.encounters[id.0 as usize].room = match Pool::read(encounter, "pool") {
            Some(Pool::Elite) => RoomKind::Elite,
            Some(Pool::Boss) => RoomKind::Boss,
            _ => RoomKind::Fight,
        };
        id
    }

    pub fn line_up(&mut self, label: Label, enemies: impl Iterator<Item = &'a Row>) -> EncounterId {
        let enemies = enemies.take(ENEMY_LIMIT).map(|enemy| self.enemy(enemy)).collect();
        self.content.encounters.push(EncounterDef { label, room: RoomKind::Fight, enemies });
        EncounterId(self.content.encounters.len() as u32 - 1)
    }

    /// Every status has its place whether it is needed or not, since hooks fire in the order of those places.
    pub(super) fn place_statuses(&mut self) {
        let table = self.survey.document.named("statuses");
        let built_in = table
            .schema
            .built_in_ids()
            .zip(&table.schema.built_in)
            .map(|(id, row)| (id, table.schema.record(row), None));
        let stands = |row: &&Row| {
            let owns_its_id = self.survey.find("statuses", row.id()).is_some_and(|owner| owner.is(row));
            owns_its_id && !(row.is_draft() && Status::named(row.id()).is_some())
        };
        let written = table
            .rows()
            .iter()
            .take(STATUS_LIMIT)
            .filter(stands)
            .map(|row| (row.id().as_str(), row.record(), Some(row.key())));
        for (id, record, key) in built_in.chain(written) {
            let place = self
                .status_rows
                .get(id)
                .map_or(StatusId(self.status_rows.len() as u16), |(place, ..)| *place);
            self.status_rows.insert(id, (place, record, key));
        }
        self.content.statuses.resize_with(self.status_rows.len(), StatusDef::default);
        Status::NAMES.iter().for_each(|id| _ = self.status(id));
    }

    pub fn status(&mut self, id: &str) -> Option<StatusId> {
        let (place, status, key) = *self.status_rows.get(id).filter(|_| !id.is_empty())?;
        let def = &mut self.content.statuses[usize::from(place.0)];
        if def.label.id.is_empty() {
            let most = Some(status.int("max")).filter(|most| *most > 0).unwrap_or(NUMBER_LIMIT);
            *def = StatusDef {
                label: Label::of(status),
                text: status.text("text").into(),
                icon: status.text("icon").trim().into(),
                debuff: status.flag("debuff"),
                least: if status.flag("signed") { -most } else { 0 },
                most,
                ..StatusDef::default()
            };
            self.read.extend(key);
            self.unfinished.push(Job::Status(place, status));
        }
        Some(place)
    }

    pub(super) fn fill_status(&mut self, id: StatusId, status: Record<'a>) {
        let decay = Moment::read(status, "decay").map(|on| Decay {
            on,
            by: self.amount(status, "decay_by"),
            when: self.condition(status, "decay_if"),
        });
        let mut behaviour = self.behaviour(status, None);
        behaviour.interests =
            behaviour.interests | decay.map(|decay| Interests::hook(decay.on)).unwrap_or_default();
        let def = &mut self.content.statuses[usize::from(id.0)];
        (def.decay, def.behaviour) = (decay, behaviour);
    }
}
