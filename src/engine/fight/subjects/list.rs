//! Every subject.

use super::{Needs, Reader, Reads, SubjectDef, Takes};
use crate::engine::content::{CardDef, HookEvent, Origin, Purpose, RoomKind, Subject, WareKind};
use crate::engine::fight::hero;
use crate::engine::keywords::Keyword;
use crate::engine::pieces::{FighterId, StateKind, StateOwner};
use crate::engine::{ResourceId, ZoneId};

pub(super) const COUNTER: Takes = Takes::Coined("counter");
const ZONE: Takes = Takes::Row("zones");
const PLAYER: StateOwner = StateOwner::Fighter(FighterId::PLAYER);

const fn of_a_fighter(
    name: &'static str,
    phrase: &'static str,
    read: fn(&Reader, &Subject, FighterId) -> i32,
) -> SubjectDef {
    SubjectDef::new(name, phrase, Reads::Fighter(read))
}

const fn subject(
    name: &'static str,
    phrase: &'static str,
    read: fn(&Reader, &Subject) -> i32,
) -> SubjectDef {
    SubjectDef::new(name, phrase, Reads::Fight(read))
}

/// The keyword that stood in a subject's brackets.
fn option<K: Keyword>(subject: &Subject) -> K {
    K::ALL[usize::from(subject.option)]
}

pub(super) static SUBJECTS: &[SubjectDef] = &[
    of_a_fighter("hp", "{owns} HP", |at, _, who| at.fight[who].hp)
        .of_a_whole()
        .stored_as("life"),
    of_a_fighter("max_hp", "{owns} maximum HP", |at, _, who| {
        at.fight[who].max_hp
    })
    .stored_as("max_life"),
    of_a_fighter("block", "{owns} block", |at, _, who| at.fight[who].block)
        .of_a_whole()
        .claiming("{has} block")
        .stored_as("shield"),
    of_a_fighter("state", "{owns} {}", |at, asked, who| {
        if at.content[asked.status].zone.is_none() {
            return at.fight.stacks(who, asked.status);
        }
        at.fight
            .slotted(who)
            .filter(|slotted| slotted.status == asked.status)
            .count() as i32
    })
    .taking(Takes::Status, "{has} {}"),
    of_a_fighter("debuffs", "{owns} number of debuffs", |at, _, who| {
        let own = at.fight.statuses.of(who).iter();
        own.filter(|active| at.content[active.status].debuff == (active.stacks > 0))
            .count() as i32
    }),
    of_a_fighter("var", "{owns} {} counter", |at, asked, who| {
        at.counter(StateOwner::Fighter(who), asked)
    })
    .taking(COUNTER, "{has} {}"),
    of_a_fighter("intent", "{owns} intent to {}", |at, asked, who| {
        at.fight
            .next_move(at.content, who)
            .purposes
            .contains(&option::<Purpose>(asked))
            .into()
    })
    .taking(Takes::Word(Purpose::NAMES), "{owns} intent is to {}")
    .needing(Needs::Enemy),
    of_a_fighter("monster", "{owns} being {}", |at, asked, who| {
        (at.content[at.fight[who].def].key == asked.name).into()
    })
    .taking(Takes::Row("enemies"), "{owns} kind is {}")
    .needing(Needs::Enemy),
    of_a_fighter("race", "{owns} being of the race {}", |at, asked, who| {
        (at.content[at.fight[who].def].race == asked.name).into()
    })
    .taking(Takes::Coined("race"), "{owns} race is {}")
    .needing(Needs::Enemy),
    of_a_fighter("place", "{owns} place from the front", |at, _, who| {
        at.fight.place_from_the_front(who)
    }),
    of_a_fighter("group", "{owns} being in {a}", |at, asked, who| {
        at.fight
            .status_in_group(at.content, who, asked.name)
            .is_some()
            .into()
    })
    .taking(Takes::Coined("group"), "{has} {a}"),
    of_a_fighter("zone", "the number of {owns} {}", |at, asked, who| {
        at.zone(asked).map_or(0, |zone| {
            at.fight.in_zone(at.content, who, zone).count() as i32
        })
    })
    .taking(ZONE, "{has} {}"),
    of_a_fighter(
        "slots",
        "the number of slots in {owns} {}",
        |at, asked, who| {
            at.zone(asked)
                .map_or(0, |zone| at.fight.slots(at.content, who, zone))
        },
    )
    .taking(ZONE, "{has} a slot for {}"),
    of_a_fighter(
        "kinds",
        "the number of kinds among {owns} {}",
        |at, asked, who| {
            let held = at
                .zone(asked)
                .into_iter()
                .flat_map(|zone| at.fight.in_zone(at.content, who, zone));
            held.map(|slotted| slotted.status)
                .collect::<std::collections::BTreeSet<_>>()
                .len() as i32
        },
    )
    .taking(ZONE, "{has} {}"),
    subject("card.type", "the card's having the type {}", |at, asked| {
        at.card_is(|card| card.kind == asked.name)
    })
    .taking(Takes::Row("card_types"), "the card is {a}"),
    subject(
        "card.rarity",
        "the card's having the rarity {}",
        |at, asked| at.card_is(|card| card.rarity == asked.name),
    )
    .taking(Takes::Row("rarities"), "the card is {a} card"),
    subject("card.tag", "the card's having the tag {}", |at, asked| {
        at.card_is(|card| card.tags.contains(&asked.name))
    })
    .taking(Takes::Coined("tag"), "the card is {a} card"),
    subject("card.keyword", "the card's having {}", |at, asked| {
        at.card_is(|card| {
            card.keywords
                .iter()
                .any(|keyword| at.content[*keyword].key == asked.name)
        })
    })
    .taking(Takes::Row("keywords"), "the card has {}"),
    subject("card.id", "the card's having the id {}", |at, asked| {
        at.card_is(|card| card.key == asked.name)
    })
    .taking(Takes::Row("cards"), "the card is {a}"),
    subject("card.cost", "the card's cost", |at, _| {
        let Some(card) = at.card() else { return 0 };
        let printed = at.content[card.def].cost.fixed().unwrap_or(0);
        if at.is_costing {
            printed
        } else {
            at.fight.cost_of(at.content, card).unwrap_or(printed)
        }
    }),
    subject(
        "card.upgraded",
        "the number of the card's upgrades",
        |at, _| {
            at.card().map_or(0, |card| {
                hero::upgrades(at.content, at.fight.states(), card)
            })
        },
    )
    .claiming("the card is upgraded"),
    subject("card.costs_x", "the card's costing X", |at, _| {
        at.card_is(|card| card.costs_x)
    })
    .claiming("the card's cost is X"),
    subject("card.var", "the card's {} counter", |at, asked| {
        at.card()
            .map_or(0, |card| at.counter(StateOwner::Card(card.uid), asked))
    })
    .taking(COUNTER, "the card has {}"),
    subject("cards", "the number of cards", |at, asked| {
        let mut count = 0;
        let Reader {
            content,
            fight,
            source,
            ..
        } = *at;
        if asked.filter.is_empty() {
            fight.for_each_card(content, asked.place, source, |_| count += 1);
        } else {
            fight.for_each_card(content, asked.place, source, |card| {
                count += i32::from(asked.filter.admits(&content[card.def]));
            });
        }
        count
    })
    .taking(Takes::Filters, ""),
    subject("stacks", "this status's stacks", |at, _| at.source.stacks).needing(Needs::Status),
    subject("X", "X", |at, _| at.source.spent).needing(Needs::Card),
    subject("energy_spent", "the energy spent", |at, _| at.source.spent).needing(Needs::Card),
    subject("self.energy", "your energy", |at, _| {
        at.fight.counters.energy
    })
    .claiming("you have energy")
    .stored_as("self.ap"),
    subject("gold", "your gold", |at, _| at.fight.counters.gold),
    subject("resource", "your {}", |at, asked| {
        let place = at
            .content
            .resources
            .iter()
            .position(|resource| resource.key == asked.name);
        place.map_or(0, |place| {
            at.fight.resource(at.content, ResourceId(place as u32))
        })
    })
    .taking(Takes::Row("resources"), "you have {}"),
    subject("relic", "your having {}", |at, asked| {
        at.fight
            .relics
            .iter()
            .any(|relic| at.content[*relic].key == asked.name)
            .into()
    })
    .taking(Takes::Row("relics"), "you have {}"),
    subject("potion", "your number of {}", |at, asked| {
        let held = at.fight.potions().iter().flatten();
        held.filter(|potion| at.content[**potion].key == asked.name)
            .count() as i32
    })
    .taking(Takes::Row("potions"), "you have {}"),
    subject("relics.count", "the number of your relics", |at, _| {
        at.fight.relics.len() as i32
    }),
    subject("potions.count", "the number of your potions", |at, _| {
        at.fight.potions().iter().flatten().count() as i32
    })
    .claiming("you have a potion"),
    subject(
        "potions.slots",
        "the number of your potion slots",
        |at, _| at.fight.potions().len() as i32,
    ),
    subject("var", "its {} counter", |at, asked| {
        at.counter(at.source.state_owner(), asked)
    })
    .taking(COUNTER, "it has {}"),
    subject("streak", "its run of {}", |at, asked| {
        let is_its_move = at
            .fight
            .next_move(at.content, at.source.doer)
            .keys
            .contains(&asked.name);
        if is_its_move {
            at.fight[at.source.doer].streak as i32
        } else {
            0
        }
    })
    .taking(Takes::Coined("move"), "its last move is {}")
    .needing(Needs::Enemy),
    subject("enemies.count", "the number of enemies", |at, _| {
        at.count_on(at.fight[at.source.doer].side.other())
    }),
    subject("allies.count", "the number of allies", |at, _| {
        at.count_on(at.fight[at.source.doer].side)
    }),
    subject("this_turn", "the number of {} this turn", |at, asked| {
        at.fight
            .state(PLAYER, StateKind::TurnTally(option::<HookEvent>(asked)))
            .unwrap_or(0)
    })
    .taking(Takes::Event, "there are {} this turn"),
    subject("this_fight", "the number of {} this fight", |at, asked| {
        at.fight
            .state(PLAYER, StateKind::FightTally(option::<HookEvent>(asked)))
            .unwrap_or(0)
    })
    .taking(Takes::Event, "there are {} this fight"),
    subject("fight.turn", "the turn", |at, _| {
        at.fight.counters.turn as i32
    }),
    subject("fight.round", "the round", |at, _| {
        at.fight.counters.turn as i32
    }),
    subject(
        "fight.enemies_act",
        "its being the enemies' turn",
        |at, _| at.fight.counters.enemies_act.into(),
    )
    .claiming("it is the enemies' turn"),
    subject("run.floor", "the floor", |at, _| {
        at.fight.counters.floor.into()
    }),
    subject("run.act", "the act", |at, _| {
        at.fight.counters.act.number() as i32
    }),
    subject("run.level", "the level", |at, _| {
        at.content.levels.len() as i32
    }),
    subject("run.room", "the room's being {}", |at, asked| {
        (at.fight.counters.room == Some(option(asked))).into()
    })
    .taking(Takes::Word(RoomKind::NAMES), "the room is {a}"),
    subject("last.amount", "that amount", |at, _| at.source.last.amount),
    subject("last.damage", "the HP taken", |at, _| at.source.last.damage),
    subject("last.kills", "the number killed", |at, _| {
        at.source.last.kills
    })
    .claiming("that is fatal"),
    subject("last.count", "the number of those cards", |at, _| {
        at.source.last.count
    }),
    subject("event.amount", "the amount", |at, _| at.source.event.amount).needing(Needs::Event),
    subject("event.status", "the status's being {}", |at, asked| {
        (at.source.event.status == Some(asked.status)).into()
    })
    .taking(Takes::Status, "the status is {}")
    .needing(Needs::Event),
    subject("event.debuff", "its being a debuff", |at, _| {
        let event = at.source.event;
        let Some(status) = event.status.map(|status| &at.content[status]) else {
            return 0;
        };
        i32::from(if status.debuff {
            event.amount > 0
        } else {
            event.amount < 0 && status.least < 0
        })
    })
    .claiming("it is a debuff")
    .needing(Needs::Event),
    subject("event.signal", "the signal's being {}", is_what_it_is_about)
        .taking(Takes::Coined("signal"), "the signal is {}")
        .needing(Needs::Event),
    subject("event.option", "the option's being {}", is_what_it_is_about)
        .taking(Takes::Coined("option"), "the option is {}")
        .needing(Needs::Event),
    subject("event.group", "the group's being {}", is_what_it_is_about)
        .taking(Takes::Coined("group"), "the group is {}")
        .needing(Needs::Event),
    subject("event.source", "the cause's being {}", |at, asked| {
        (at.source.event.cause.origin() == Some(option(asked))).into()
    })
    .taking(Takes::Word(Origin::NAMES), "the cause is {a}")
    .needing(Needs::Event),
    subject("event.ware", "the ware's being {}", |at, asked| {
        (at.source.event.ware == Some(option(asked))).into()
    })
    .taking(Takes::Word(WareKind::NAMES), "the ware is {}")
    .needing(Needs::Event),
];

/// How each subject is read, in a list that any number of one fits, so that finding it is one step.
pub(super) static READS: [Reads; 256] = {
    let mut reads = [Reads::Fight(|_, _| 0); 256];
    let mut at = 0;
    while at < SUBJECTS.len() {
        reads[at] = SUBJECTS[at].reads;
        at += 1;
    }
    reads
};

fn is_what_it_is_about(at: &Reader, asked: &Subject) -> i32 {
    (at.source.event.name == asked.name).into()
}

impl Reader<'_> {
    fn zone(&self, subject: &Subject) -> Option<ZoneId> {
        let place = self
            .content
            .zones
            .iter()
            .position(|zone| zone.key == subject.name)?;
        Some(ZoneId(place as u32))
    }

    #[inline]
    fn counter(&self, owner: StateOwner, subject: &Subject) -> i32 {
        self.fight
            .state(owner, StateKind::Counter(subject.name))
            .unwrap_or(0)
    }

    fn card_is(&self, test: impl Fn(&CardDef) -> bool) -> i32 {
        self.card()
            .is_some_and(|card| test(&self.content[card.def]))
            .into()
    }
}
