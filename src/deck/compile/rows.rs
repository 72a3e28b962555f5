//! Enemies, relics, potions, encounters and statuses.

use super::{Compiler, Job};
use crate::deck::reading::{STATUS_LIMIT, move_called, word};
use crate::deck::statuses::Status;
use crate::deck::vocabulary::Trigger;
use crate::engine::{
    ActId, Aim, Amount, Behaviour, Cause, Decay, ENEMY_LIMIT, EncounterDef, EncounterId,
    EncounterPool, EnemyDef, EnemyId, Hook, HookEvent, HookTest, Keyword, Label, LineUpRoll,
    MoveDef, MoveId, NUMBER_LIMIT, Name, Outlooks, Pattern, PotionDef, PotionId, Purpose, RelicDef,
    RelicId, RoomKind, StatusDef, StatusId, Target, Usable, Usual,
};
use crate::table::{Record, Row};

impl<'a> Compiler<'a> {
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
            aim: Target::Front,
            looks_around: false,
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
            moves: first..first + moves.len() as u32,
            pattern: enemy.keyword("pattern").unwrap_or(Pattern::Cycle),
            first_move: enemy.item("first_move").map(|at| MoveId(first + at as u32)),
            behaviour: self.behaviour(enemy, None),
            aim: enemy.keyword("aim").unwrap_or(Target::Front),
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
            aim: each.keyword("aim"),
            outlooks: Outlooks::default(),
        }
    }

    pub fn relic(&mut self, row: &'a Row) -> RelicId {
        let (index, is_new) = self.claim(row, self.content.relics.len());
        if is_new {
            self.content.relics.push(RelicDef {
                label: Label::of(row.record()),
                ..RelicDef::default()
            });
            self.unfinished
                .push(Job::Relic(RelicId(index), row.record()));
        }
        RelicId(index)
    }

    pub(super) fn fill_relic(&mut self, id: RelicId, relic: Record<'a>) {
        let trigger = relic.keyword::<Trigger>("trigger");
        let hook = trigger.map(|on| Hook {
            on: on.into(),
            scope: None,
            when: None,
            test: HookTest::NONE,
            effects: self.effects(relic, "effects"),
        });
        let added = |option: Record<'a>| {
            (
                self.name(&option.id("menu")),
                self.option(option, Cause::Relic(id)),
            )
        };
        self.content.relics[id.0 as usize] = RelicDef {
            options: relic.records("options").map(added).collect(),
            label: Label::of(relic),
            key: self.name(&relic.id("id")),
            rarity: self.name(&word(relic, "rarity")),
            text: relic.text("text").into(),
            behaviour: self.behaviour(relic, hook),
            energy: relic.int("energy"),
            reward_pool: self.pool(&relic.id("reward_pool")),
        };
    }

    pub fn potion(&mut self, row: &'a Row) -> PotionId {
        let (index, is_new) = self.claim(row, self.content.potions.len());
        if is_new {
            let potion = row.record();
            let def = PotionDef {
                label: Label::of(potion),
                key: self.name(row.id()),
                rarity: self.name(&word(potion, "rarity")),
                text: potion.text("text").into(),
                aim: potion.keyword("target").unwrap_or(Aim::Nothing),
                usable: potion.keyword("usable").unwrap_or(Usable::Fight),
                effects: Vec::new(),
                behaviour: Behaviour::default(),
            };
            self.content.potions.push(def);
            self.unfinished.push(Job::Potion(PotionId(index), potion));
        }
        PotionId(index)
    }

    pub(super) fn fill_potion(&mut self, id: PotionId, potion: Record<'a>) {
        self.content.potions[id.0 as usize].effects = self.effects(potion, "effects");
        self.content.potions[id.0 as usize].behaviour = self.behaviour(potion, None);
    }

    /// The enemies that a list names.
    pub(super) fn enemies(&mut self, owner: Record, list: &str) -> Vec<EnemyId> {
        let lookup = self.lookup;
        let rows = owner.ids(list).filter_map(|id| lookup.find("enemies", &id));
        rows.take(ENEMY_LIMIT).map(|row| self.enemy(row)).collect()
    }

    pub fn encounter(&mut self, row: &'a Row) -> EncounterId {
        let (index, is_new) = self.claim(row, self.content.encounters.len());
        if is_new {
            let encounter = row.record();
            let roll = |roll: Record| LineUpRoll {
                count: roll.int("count") as usize,
                is_different: roll.flag("different"),
                among: roll
                    .records("among")
                    .map(|entry| self.enemies(entry, "enemies"))
                    .collect(),
            };
            let def = EncounterDef {
                rolls: encounter.records("rolls").map(roll).collect(),
                label: Label::of(encounter),
                room: match encounter.keyword("pool") {
                    Some(EncounterPool::Elite) => RoomKind::Elite,
                    Some(EncounterPool::Boss) => RoomKind::Boss,
                    Some(EncounterPool::Event) => RoomKind::Event,
                    Some(EncounterPool::Easy | EncounterPool::Normal) | None => RoomKind::Fight,
                },
                act: self.act_that_lists(row.id()),
                weight: encounter.int("weight") as u32,
                enemies: self.enemies(encounter, "enemies"),
                allies: self.enemies(encounter, "allies"),
                reward: self.effects(encounter, "on_win"),
            };
            self.content.encounters.push(def);
        }
        EncounterId(index)
    }

    pub fn line_up(&mut self, label: Label, enemies: impl Iterator<Item = &'a Row>) -> EncounterId {
        let enemies = enemies
            .take(ENEMY_LIMIT)
            .map(|enemy| self.enemy(enemy))
            .collect();
        self.content.encounters.push(EncounterDef {
            label,
            room: RoomKind::Fight,
            act: ActId::default(),
            weight: 1,
            enemies,
            rolls: Vec::new(),
            allies: Vec::new(),
            reward: Vec::new(),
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
        if self.content[place].label.id.is_empty() {
            let most = Some(status.int("max"))
                .filter(|most| *most > 0)
                .unwrap_or(NUMBER_LIMIT);
            self.content.statuses[usize::from(place.0)] = StatusDef {
                label: Label::of(status),
                group: self.name(status.text("group").trim()),
                zone: self.zone(&status.id("zone")),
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
            usual: Usual::NONE,
        });
        let mut behaviour = self.behaviour(status, None);
        let hooked = behaviour.interests;
        if let Some(decay) = decay {
            behaviour.interests |= decay.on.into();
        }
        let def = &mut self.content.statuses[usize::from(id.0)];
        let hears_of_itself = [HookEvent::Started, HookEvent::Ended]
            .into_iter()
            .any(|event| behaviour.interests.hears(event));
        def.is_plain = def.group == Name::NONE && def.zone.is_none() && !hears_of_itself;
        def.decay = decay;
        def.hooked = hooked;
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
        aim: None,
        effects: Vec::new(),
        outlooks: Outlooks::default(),
    }
}
