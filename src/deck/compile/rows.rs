//! Each kind of row.

use super::{Compiler, Job};
use crate::deck::loadouts;
use crate::deck::reading::{STATUS_LIMIT, move_called};
use crate::deck::statuses::Status;
use crate::deck::vocabulary::Trigger;
use crate::engine::{
    Aim, Amount, Behaviour, CardDef, CardId, CardType, Decay, ENEMY_LIMIT, EncounterDef,
    EncounterId, EnemyDef, EnemyId, Hook, HookEvent, Keyword, Label, MoveDef, MoveId, NUMBER_LIMIT,
    Name, Odds, Pattern, Pool, Purpose, Rarity, RelicDef, RelicId, RoomKind, Scope, Stage,
    StatusDef, StatusId,
};
use crate::game::SetupError;
use crate::game::catalogue::find;
use crate::table::words::quoted;
use crate::table::{Record, Row, canonical};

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
}

fn word(record: Record, field: &str) -> smol_str::SmolStr {
    record
        .shape
        .field(field)
        .and_then(|field| canonical::field(record, field).to_id())
        .unwrap_or_default()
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
        let flag = |field| of(field).flag(field);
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
            kind: of("type")
                .keyword::<CardType>("type")
                .unwrap_or(CardType::Skill),
            rarity: word(of("rarity"), "rarity"),
            known_rarity: of("rarity").keyword::<Rarity>("rarity"),
            tags: of("tags").ids("tags").map(|tag| self.name(&tag)).collect(),
            aim: of("target")
                .keyword::<Aim>("target")
                .unwrap_or(Aim::Nothing),
            text: card.text(text).into(),
            exhaust: flag("exhaust"),
            unplayable: flag("unplayable"),
            ethereal: flag("ethereal"),
            innate: flag("innate"),
            retain: flag("retain"),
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
            let usual = if hook.on.stage() == Stage::BetweenFights {
                Scope::Anywhere
            } else {
                Scope::Hand
            };
            hook.scope = hook.scope.or(Some(usual));
        }
        let costs_x = self.is_x(cost);
        let def = &mut self.content.cards[id.0 as usize];
        def.cost = cost;
        def.costs_x = costs_x;
        def.plain_cost = if def.unplayable {
            Some(i32::MAX)
        } else {
            cost.fixed().filter(|_| play_if.is_none())
        };
        def.effects = effects;
        def.play_if = play_if;
        def.behaviour = Behaviour::new(hooks, Vec::new());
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

    pub fn enemy(&mut self, row: &'a Row) -> EnemyId {
        let (index, is_new) = self.claim(row, self.content.enemies.len());
        if is_new {
            let bare = self.bare_enemy(Label::of(row.record()));
            self.content.enemies.push(bare);
            self.unfinished
                .push(Job::Enemy(EnemyId(index), row.record()));
        }
        EnemyId(index)
    }

    pub(super) fn place_dummy(&mut self) {
        self.content.moves.push(idle_move());
        let dummy = self.bare_enemy(Label {
            name: "Dummy".into(),
            ..Label::default()
        });
        self.content.enemies.push(dummy);
    }

    /// It has the dummy's move until it is filled in.
    fn bare_enemy(&mut self, label: Label) -> EnemyDef {
        EnemyDef {
            key: self.name(&label.id),
            label,
            race: Name::NONE,
            hp_min: 1,
            hp_max: 1,
            moves: 0..1,
            pattern: Pattern::Cycle,
            first_move: None,
            looks_around: false,
            odds: Odds::default(),
            starts_with: Vec::new(),
            behaviour: Behaviour::default(),
        }
    }

    pub(super) fn fill_enemy(&mut self, id: EnemyId, enemy: Record<'a>) {
        let first = self.content.moves.len() as u32;
        let mut moves: Vec<_> = enemy
            .records("moves")
            .map(|each| self.enemy_move(enemy, each, first))
            .collect();
        if moves.is_empty() {
            moves.push(idle_move());
        }
        let starting =
            |each: Record| Some((self.status(&word(each, "status"))?, each.int("amount")));
        self.content.enemies[id.0 as usize] = EnemyDef {
            starts_with: enemy.records("starts_with").filter_map(starting).collect(),
            race: self.name(enemy.text("race")),
            hp_min: enemy.int("hp_min"),
            hp_max: enemy.int("hp_max"),
            looks_around: moves
                .iter()
                .any(|each| each.when.is_some() || each.weight.fixed().is_none()),
            odds: moves
                .iter()
                .map(|each| each.weight.fixed().unwrap_or(0) as u32)
                .collect(),
            moves: first..first + moves.len() as u32,
            pattern: enemy.keyword("pattern").unwrap_or(Pattern::Cycle),
            first_move: enemy.item("first_move").map(|at| MoveId(first + at as u32)),
            behaviour: self.behaviour(enemy, None),
            ..self.bare_enemy(Label::of(enemy))
        };
        self.content.moves.extend(moves);
    }

    /// `first` is the number of the enemy's first move.
    fn enemy_move(&mut self, enemy: Record, each: Record<'a>, first: u32) -> MoveDef {
        let intent = word(each, "intent");
        MoveDef {
            name: each.text("name").into(),
            keys: [self.name(&each.id("id")), self.name(each.text("name"))],
            purposes: intent
                .split(|c: char| !c.is_alphabetic())
                .filter_map(Purpose::named)
                .collect(),
            intent,
            weight: self.amount(each, "weight"),
            when: self.condition(each, "when"),
            max_repeat: Some(each.int("max_repeat") as u32)
                .filter(|most| *most > 0)
                .unwrap_or(u32::MAX),
            next: move_called(enemy, each.text("next")).map(|at| MoveId(first + at as u32)),
            effects: self.effects(each, "effects"),
        }
    }

    pub fn relic(&mut self, row: &'a Row) -> RelicId {
        let (index, is_new) = self.claim(row, self.content.relics.len());
        if is_new {
            let relic = row.record();
            let trigger = relic.keyword::<Trigger>("trigger");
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
        let lookup = self.lookup;
        let encounter = row.record();
        let id = self.line_up(
            Label::of(encounter),
            encounter
                .ids("enemies")
                .filter_map(|id| lookup.find("enemies", &id)),
        );
        self.content.encounters[id.0 as usize].room = match encounter.keyword::<Pool>("pool") {
            Some(Pool::Elite) => RoomKind::Elite,
            Some(Pool::Boss) => RoomKind::Boss,
            _ => RoomKind::Fight,
        };
        id
    }

    pub fn line_up(&mut self, label: Label, enemies: impl Iterator<Item = &'a Row>) -> EncounterId {
        let enemies = enemies
            .take(ENEMY_LIMIT)
            .map(|enemy| self.enemy(enemy))
            .collect();
        self.content.encounters.push(EncounterDef {
            label,
            room: RoomKind::Fight,
            enemies,
        });
        EncounterId(self.content.encounters.len() as u32 - 1)
    }

    /// Every status has its place whether it is needed or not, since hooks fire in the order of
    /// those places.
    pub(super) fn place_statuses(&mut self) {
        let table = self.lookup.document.named("statuses");
        let built_in = table
            .schema
            .built_in_ids()
            .zip(&table.schema.built_in)
            .map(|(id, row)| (id, table.schema.record(row), None));
        let stands = |row: &&Row| {
            let owns_its_id = self
                .lookup
                .find("statuses", row.id())
                .is_some_and(|owner| owner.is(row));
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
                .map_or(StatusId(self.status_rows.len() as u16), |(place, ..)| {
                    *place
                });
            self.status_rows.insert(id, (place, record, key));
        }
        self.content
            .statuses
            .resize_with(self.status_rows.len(), StatusDef::default);
        for id in Status::NAMES {
            self.status(id);
        }
    }

    pub fn status(&mut self, id: &str) -> Option<StatusId> {
        let (place, status, key) = *self.status_rows.get(id).filter(|_| !id.is_empty())?;
        let def = &mut self.content.statuses[usize::from(place.0)];
        if def.label.id.is_empty() {
            let most = Some(status.int("max"))
                .filter(|most| *most > 0)
                .unwrap_or(NUMBER_LIMIT);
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
        let decay = status.keyword::<HookEvent>("decay").map(|on| Decay {
            on,
            by: self.amount(status, "decay_by"),
            when: self.condition(status, "decay_if"),
        });
        let mut behaviour = self.behaviour(status, None);
        if let Some(decay) = decay {
            behaviour.interests |= decay.on.into();
        }
        let def = &mut self.content.statuses[usize::from(id.0)];
        def.decay = decay;
        def.behaviour = behaviour;
    }
}

fn idle_move() -> MoveDef {
    MoveDef {
        name: "".into(),
        keys: [Name::NONE; 2],
        intent: "".into(),
        purposes: Vec::new(),
        weight: Amount::Fixed(0),
        when: None,
        max_repeat: 2,
        next: None,
        effects: Vec::new(),
    }
}
