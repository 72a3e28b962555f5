//! What the deck game's formulas and conditions can speak of.

use std::sync::LazyLock;

use super::content::{Filter, Name, StatusId};
use super::vocabulary::{CardType, Moment, Origin, Place, Purpose, Rarity, RoomKind, WareKind};
use crate::game::Keyword;
use crate::rules::{Conditions, Formulas, Vocabulary, Word};
use crate::table::Names;

pub static FORMULAS: Formulas<Subject> = Formulas(&VOCABULARY);
pub static CONDITIONS: Conditions<Subject> = Conditions(&VOCABULARY);

/// In the vocabulary each has a stand-in for the name that it is about, which compiling replaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Of(Whose, Trait),
    Count(Whose),
    Energy,
    Gold,
    Stacks,
    Spent,
    Var(Name),
    Streak(Name),
    Cards(Place, Filter),
    /// Whether the card at hand fits.
    CardIs(Filter),
    CardCost,
    CardUpgraded,
    CardSpendsAll,
    CardVar(Name),
    /// How often something has happened to the player.
    Tally {
        this_turn: bool,
    },
    Turn,
    EnemiesAct,
    Floor,
    Room(RoomKind),
    LastAmount,
    LastDamage,
    LastKills,
    LastCount,
    EventAmount,
    EventStatus(StatusId),
    EventDebuff,
    EventOrigin(Origin),
    EventWare(WareKind),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whose {
    Doer,
    Target,
    Player,
    /// Any of the others on the doer's side.
    Ally,
    /// Any on the other side.
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    Life,
    MaxLife,
    Shield,
    State(StatusId),
    Debuffs,
    Var(Name),
    Intent(Purpose),
    Monster(Name),
    Race(Name),
}

const STATUSES: Names = Names::Rows("statuses");
const COUNTERS: Names = Names::Coined("counter");
const TAGS: Names = Names::Coined("tag");

pub static VOCABULARY: LazyLock<Vocabulary<Subject>> = LazyLock::new(|| {
    let fighters = [
        ("self", Whose::Doer, "you", "your", "have"),
        ("target", Whose::Target, "the target", "the target's", "has"),
        ("player", Whose::Player, "the player", "the player's", "has"),
        ("enemy", Whose::Enemy, "an enemy", "an enemy's", "has"),
        ("ally", Whose::Ally, "an ally", "an ally's", "has"),
    ];
    Vocabulary(fighters.into_iter().flat_map(of_a_fighter).chain(of_cards()).chain(of_the_moment()).collect())
});

fn of_a_fighter((prefix, whose, who, owns, has): (&str, Whose, &str, &str, &str)) -> Vec<Word<Subject>> {
    let word = |name: &str, what, phrase: &str| {
        Word::new(format!("{prefix}.{name}"), Subject::Of(whose, what), format!("{owns} {phrase}"))
    };
    let mut words = vec![
        word("life", Trait::Life, "HP").of_a_whole(),
        word("max_life", Trait::MaxLife, "maximum HP"),
        word("shield", Trait::Shield, "block").of_a_whole(),
        word("state", Trait::State(StatusId(0)), "{}").about(STATUSES, format!("{who} {has} {{}}")),
        word("debuffs", Trait::Debuffs, "number of debuffs"),
        word("var", Trait::Var(Name::NONE), "{} counter").about(COUNTERS, format!("{who} {has} {{}}")),
    ];
    if whose != Whose::Player {
        words.extend([
            word("intent", Trait::Intent(Purpose::Attack), "intent to {}")
                .about(Names::Words(Purpose::NAMES), format!("{owns} intent is to {{}}")),
            word("monster", Trait::Monster(Name::NONE), "being {}")
                .about(Names::Rows("enemies"), format!("{owns} kind is {{}}")),
            word("race", Trait::Race(Name::NONE), "being of the race {}")
                .about(Names::Coined("race"), format!("{owns} race is {{}}")),
        ]);
    }
    words
}

fn of_cards() -> Vec<Word<Subject>> {
    let filters = vec![
        ("pile", Names::Words(Place::NAMES)),
        ("type", Names::Words(CardType::NAMES)),
        ("rarity", Names::Words(Rarity::NAMES)),
        ("tag", TAGS),
        ("id", Names::Rows("cards")),
    ];
    let card_is = |(key, names): &(&str, Names)| {
        Word::new(
            format!("card.{key}"),
            Subject::CardIs(Filter::default()),
            format!("the card's having the {key} {{}}"),
        )
        .about(*names, "the card is {a}")
    };
    let mut words: Vec<_> = filters[1..].iter().map(card_is).collect();
    words.extend([
        Word::new("card.cost", Subject::CardCost, "the card's cost"),
        Word::new("card.upgraded", Subject::CardUpgraded, "the number of the card's upgrades")
            .claiming("the card is upgraded"),
        Word::new("card.costs_x", Subject::CardSpendsAll, "the card's costing X")
            .claiming("the card's cost is X"),
        Word::new("card.var", Subject::CardVar(Name::NONE), "the card's {} counter")
            .about(COUNTERS, "the card has {}"),
        Word::new("cards", Subject::Cards(Place::Deck, Filter::default()), "the number of cards")
            .filtered_by(filters),
    ]);
    words
}

fn of_the_moment() -> Vec<Word<Subject>> {
    let moments = Names::Words(Moment::NAMES);
    vec![
        Word::new("stacks", Subject::Stacks, "this status's stacks"),
        Word::new("X", Subject::Spent, "X"),
        Word::new("energy_spent", Subject::Spent, "the energy spent"),
        Word::new("self.ap", Subject::Energy, "the energy left"),
        Word::new("gold", Subject::Gold, "the gold owned"),
        Word::new("var", Subject::Var(Name::NONE), "its {} counter").about(COUNTERS, "it has {}"),
        Word::new("streak", Subject::Streak(Name::NONE), "its run of {}")
            .about(Names::Coined("move"), "its last move is {}"),
        Word::new("enemies.count", Subject::Count(Whose::Enemy), "the number of enemies"),
        Word::new("allies.count", Subject::Count(Whose::Ally), "the number of allies"),
        Word::new("this_turn", Subject::Tally { this_turn: true }, "the number of {} this turn")
            .about(moments, "there are {} this turn"),
        Word::new("this_fight", Subject::Tally { this_turn: false }, "the number of {} this fight")
            .about(moments, "there are {} this fight"),
        Word::new("fight.turn", Subject::Turn, "the turn"),
        Word::new("fight.round", Subject::Turn, "the round"),
        Word::new("fight.enemies_act", Subject::EnemiesAct, "its being the enemies' turn")
            .claiming("it is the enemies' turn"),
        Word::new("run.floor", Subject::Floor, "the floor"),
        Word::new("run.room", Subject::Room(RoomKind::Fight), "the room's being {}")
            .about(Names::Words(RoomKind::NAMES), "the room is {a}"),
        Word::new("last.amount", Subject::LastAmount, "that amount"),
        Word::new("last.damage", Subject::LastDamage, "the HP taken"),
        Word::new("last.kills", Subject::LastKills, "the number killed").claiming("that is fatal"),
        Word::new("last.count", Subject::LastCount, "the number of those cards"),
        Word::new("event.amount", Subject::EventAmount, "the amount"),
        Word::new("event.status", Subject::EventStatus(StatusId(0)), "the status's being {}")
            .about(STATUSES, "the status is {}"),
        Word::new("event.debuff", Subject::EventDebuff, "its being a debuff").claiming("it is a debuff"),
        Word::new("event.source", Subject::EventOrigin(Origin::Card), "the cause's being {}")
            .about(Names::Words(Origin::NAMES), "the cause is {a}"),
        Word::new("event.ware", Subject::EventWare(WareKind::Card), "the ware's being {}")
            .about(Names::Words(WareKind::NAMES), "the ware is {}"),
    ]
}
