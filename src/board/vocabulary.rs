//! The words of the board game's tables, and what its formulas and conditions can speak of.

use std::sync::LazyLock;

use super::content::{AlignmentId, CardId};
use crate::engine::{Keyword, keywords};
use crate::language::{Conditions, Formulas, Vocabulary, Word};
use crate::table::Names;

keywords! {
    CardType {
        Generator = "generator", Artifact = "artifact", Creature = "creature", Temple = "temple",
        Spell = "spell", Powerup = "powerup", Equipment = "equipment",
    }

    /// What a player points a spell or a trigger at.
    Aim {
        None = "none", Piece = "piece", OwnPiece = "own_piece", EnemyPiece = "enemy_piece", Enemy = "enemy",
        OwnSeat = "own_seat", EnemySeat = "enemy_seat", Square = "square",
    }

    #[derive(Default)]
    TriggerEvent {
        TurnStart = "turn_start", TurnEnd = "turn_end", Placed = "placed", Attacks = "attacks", Attacked = "attacked",
        Blocks = "blocks", Destroys = "destroys", Destroyed = "destroyed", Moved = "moved", Targeted = "targeted",
        Damaged = "damaged", Triggered = "triggered", #[default] Fired = "fired",
    }

    /// Whose events a trigger answers.
    Watch { Itself = "self", Friend = "friend", Enemy = "enemy", Seat = "seat" }

    Op {
        Energy = "energy", Mana = "mana", Life = "life", Damage = "damage", Leak = "leak", Count = "count",
        Cast = "cast", Create = "create", Become = "become",
        Destroy = "destroy", Dispel = "dispel", Box = "box", Open = "open", Reflect = "reflect", Expire = "expire",
    }

    /// Whom an effect is done to.
    Reach {
        Itself = "self", Target = "target", Other = "other", OwnSeat = "own_seat", EnemySeat = "enemy_seat",
        Friends = "friends", Enemies = "enemies", All = "all",
    }

    Rank { Root = "root", Major = "major", Minor = "minor", Half = "half" }
}

impl CardType {
    pub fn is_piece(self) -> bool {
        (self as u8) < Self::Spell as u8
    }

    pub fn attaches(self) -> bool {
        matches!(self, Self::Powerup | Self::Equipment)
    }
}

impl Aim {
    /// There is then nothing to choose.
    pub fn is_a_seat(self) -> bool {
        matches!(self, Self::OwnSeat | Self::EnemySeat)
    }
}

impl Op {
    pub fn has_amount(self) -> bool {
        (self as u8) < Self::Cast as u8
    }

    pub fn has_card(self) -> bool {
        matches!(self, Self::Cast | Self::Create | Self::Become)
    }

    /// `None` for one that is done to nobody in particular.
    pub fn usual_reach(self) -> Option<Reach> {
        match self {
            Self::Energy | Self::Mana | Self::Life => Some(Reach::OwnSeat),
            Self::Count | Self::Become => Some(Reach::Itself),
            Self::Damage | Self::Destroy | Self::Dispel | Self::Box | Self::Open => {
                Some(Reach::Target)
            }
            Self::Leak | Self::Cast | Self::Create | Self::Reflect | Self::Expire => None,
        }
    }
}

/// In the vocabulary each has a stand-in for the name that it is about, which compiling replaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A trait of `self`, `target` or `other`.
    Of(Reach, Trait),
    /// Those that are in no box.
    Pieces {
        are_own: bool,
        kind: Option<CardType>,
        alignment: Option<AlignmentId>,
    },
    Energy,
    Mana,
    Life {
        is_own: bool,
    },
    Turn,
    EventAmount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    Attack,
    Defence,
    Count,
    Age,
    Distance,
    Boxed,
    Alignment(AlignmentId),
    Card(CardId),
    State(CardId),
    Type(CardType),
}

pub static FORMULAS: Formulas<Subject> = Formulas(&VOCABULARY);
pub static CONDITIONS: Conditions<Subject> = Conditions(&VOCABULARY);

pub static VOCABULARY: LazyLock<Vocabulary<Subject>> = LazyLock::new(|| {
    let cards = Names::Rows("cards");
    let alignments = Names::Rows("alignments");
    let types = Names::Words(CardType::NAMES);
    let mut words = vec![
        Word::new("energy", Subject::Energy, "your energy"),
        Word::new("mana", Subject::Mana, "your mana"),
        Word::new("life", Subject::Life { is_own: true }, "your life").of_a_whole(),
        Word::new(
            "enemy.life",
            Subject::Life { is_own: false },
            "the enemy's life",
        )
        .of_a_whole(),
        Word::new("fight.turn", Subject::Turn, "the turn"),
        Word::new("event.amount", Subject::EventAmount, "the life lost"),
    ];
    for (name, are_own, phrase) in [
        ("friends", true, "the number of your {}"),
        ("enemies", false, "the number of enemy {}"),
    ] {
        let word = Word::new(
            name,
            Subject::Pieces {
                are_own,
                kind: None,
                alignment: None,
            },
            phrase,
        );
        words.push(word.filtered_by(vec![("alignment", alignments), ("type", types)]));
    }
    for (whose, it, its) in [
        (Reach::Itself, "it", "its"),
        (Reach::Target, "the target", "the target's"),
        (Reach::Other, "the other", "the other's"),
    ] {
        let word = |name: &str, what| {
            Word::new(
                format!("{}.{name}", whose.name()),
                Subject::Of(whose, what),
                format!("{its} {name}"),
            )
        };
        words.extend([
            word("attack", Trait::Attack),
            word("defence", Trait::Defence),
            word("count", Trait::Count),
            word("age", Trait::Age),
            word("distance", Trait::Distance),
            word("boxed", Trait::Boxed).claiming(&format!("{it} is boxed")),
            word("alignment", Trait::Alignment(AlignmentId(0)))
                .about(alignments, format!("{it} is {{}}")),
            word("card", Trait::Card(CardId(0))).about(cards, format!("{it} is {{}}")),
            word("state", Trait::State(CardId(0))).about(cards, format!("{it} has {{}}")),
            word("type", Trait::Type(CardType::Creature))
                .about(types, format!("{it} is of the type {{}}")),
        ]);
    }
    Vocabulary(words)
});
