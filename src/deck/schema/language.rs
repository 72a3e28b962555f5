//! The parts that rows are made of: effects, selectors, hooks and modifiers.

use std::sync::LazyLock;

use serde_json::json;

use super::notation::{CARD_HOOKS, GRAMMAR, HOOKS, ModifiersLine, SelectorLine};
use crate::deck::reading::{op_of, target_given, target_of};
use crate::deck::schema::notation::CostsLine;
use crate::deck::statuses::Status;
use crate::deck::subjects::{CONDITIONS, FORMULAS};
use crate::deck::vocabulary::{CardType, OP_NAMES, OPS, Rarity, UsualResource};
use crate::engine::{
    Aim, AmountUse, EffectField, FightSide, HookEvent, How, Keyword, Lasts, Op, Pick, Pile, Place,
    Quantity, Scope, Target,
};
use crate::table::{
    Document, Field, Kind, QUANTITY_LIMIT, REPEAT_LIMIT, Record, Shape, Strictness,
};

/// With an unknown op there is no telling what it uses, and one error is enough.
fn op_is(effect: Record, test: impl Fn(&Op) -> bool) -> bool {
    op_of(effect).is_some_and(|op| test(op.def()))
}

pub static EFFECT: LazyLock<Shape> = LazyLock::new(|| {
    let in_jengine = OPS.iter().filter(|op| op.def().in_jengine).count();
    let mut fields = vec![
        Field::new("op", Kind::keyword(&OP_NAMES), "What it does.")
            .labelled("Does")
            .required()
            .extended_after(in_jengine),
        number(
            "amount",
            signed(),
            "How much: a number or a formula. For cards that are added, how many copies; for \
             `summon`, its HP, or 0 to roll.",
        )
        .sample(6)
        .only_if(|effect| !op_is(effect, |op| op.amount == AmountUse::None)),
        number(
            "times",
            Kind::Int(0..=REPEAT_LIMIT),
            "How often it happens. The number 0 also means once; a formula that gives 0 means \
             never.",
        )
        .default(1),
    ];
    fields.extend(EffectField::ALL.iter().copied().map(effect_field));
    let help = "Whom it reaches. Left empty, damage and debuffs go to the other side, and all else \
        to the doer.";
    let target = Field::new("target", Kind::keyword(Target::NAMES), help)
        .extended_after(Target::Random as usize + 1)
        .only_if(|effect| !op_is(effect, |op| !op.has_target()));
    // A jengine game writes it after `status`.
    fields.insert(
        4,
        Field {
            blank_means: Some(usual_target),
            ..target
        },
    );
    fields.push(
        condition(
            "when",
            "It happens only if this holds, for each target anew.",
        )
        .extension(),
    );
    Shape::new("effect", fields)
});

/// Whom an effect of `row` reaches if it has no target.
fn usual_target(document: &Document, row: Record, effect: Record) -> &'static str {
    let status = document.named("statuses").find(effect.text("status"));
    let target = status.map_or_else(
        || target_of(effect),
        |status| target_given(effect, status.record().flag("debuff")),
    );
    let is_aimed = row.shape.field("target").is_some() && row.keyword("target") == Some(Aim::Enemy);
    match (row.shape.noun, target) {
        ("enemy", Target::Doer) => "itself",
        ("enemy", _) => "the player",
        ("status", Target::Doer) => "its owner",
        (_, Target::Doer) => "you",
        ("status", _) => "the other side",
        _ if is_aimed => Target::Opponent.in_words(),
        _ => Target::All.in_words(),
    }
}

/// One of the fields that only some ops have.
fn effect_field(field: EffectField) -> Field {
    let new = |kind, help| Field::new(field.name(), kind, help);
    let described = match field {
        EffectField::Status => status("The status that `apply` adds."),
        EffectField::Card => {
            new(Kind::Reference("cards"), "The card that `add_card` adds.").required()
        }
        EffectField::Pile => new(
            Kind::keyword(Pile::NAMES),
            "Where the cards are put. Left empty, the discard pile.",
        )
        .extended_after(Pile::Hand as usize + 1),
        EffectField::Cards => new(
            Kind::Record(SELECTOR.clone()),
            "The cards that it is done to.",
        )
        .notation(&SelectorLine)
        .sample(json!({ "pile": "hand", "pick": "choose" }))
        .required()
        .extension(),
        EffectField::Resource => new(
            resource(),
            "What is gained, or with a negative amount lost.",
        )
        .required()
        .extension(),
        EffectField::Zone => new(
            Kind::Reference("zones"),
            "The zone whose slots it is done to.",
        )
        .required()
        .extension(),
        EffectField::Group => new(Kind::Text, "The group of statuses.")
            .names_a("group")
            .required()
            .extension(),
        EffectField::Signal => new(
            Kind::Text,
            "A word of your own, which `signal` hooks know it by.",
        )
        .coins("signal")
        .sample("bell")
        .required()
        .extension(),
        EffectField::Menu => new(Kind::Reference("menus"), "The menu that opens.")
            .required()
            .extension(),
        EffectField::Relic => {
            new(Kind::Reference("relics"), "This relic. Left empty, any.").extension()
        }
        EffectField::Potion => {
            new(Kind::Reference("potions"), "This potion. Left empty, any.").extension()
        }
        EffectField::From => new(
            Kind::Reference("pools"),
            "The pool that it comes from. Left empty, all that is offered.",
        )
        .extension(),
        EffectField::Rarity => new(rarity_kind(), "Only one of this rarity.").extension(),
        EffectField::Pick => new(
            Kind::keyword(Pick::NAMES),
            "`choose` and `up_to` ask the player. Left empty, at random.",
        )
        .extension(),
        EffectField::Among => new(
            Kind::Int(0..=REPEAT_LIMIT),
            "Pick from only so many, taken at random; 0 for all.",
        )
        .sample(3)
        .extension(),
        EffectField::Side => new(
            Kind::keyword(FightSide::NAMES),
            "The side that it fights on. Left empty, that of whoever summons it.",
        )
        .extension(),
        EffectField::Event => new(
            Kind::keyword(HookEvent::NAMES),
            "The hooks that are set off. Left empty, those for `released`.",
        )
        .extension(),
        EffectField::Ahead => new(
            Kind::Flag,
            "It stands in front of those who are there, and acts before them.",
        )
        .extension(),
        EffectField::Holds => {
            new(Kind::Flag, "The fight is not won while it lies there.").extension()
        }
        EffectField::Enemy => new(
            Kind::Reference("enemies"),
            "The row of the enemies that `summon` brings in.",
        )
        .required()
        .extension(),
        EffectField::Move => new(Kind::Text, "The move that the enemy is to make next.")
            .names_a("move")
            .required()
            .extension(),
        EffectField::Var => new(
            Kind::Text,
            "The name of a counter. Without a target it is kept on the card, \
            relic or fighter that does this.",
        )
        .coins("counter")
        .sample("count")
        .labelled("Counter")
        .required()
        .extension(),
        EffectField::Lasts => new(Kind::keyword(Lasts::NAMES), "For how long.")
            .default("fight")
            .extension(),
        EffectField::Raw => new(
            Kind::Flag,
            "Raw damage is no hit, so strength, vulnerable and thorns pass it \
            by. Raw block is not modified.",
        )
        .extension(),
        EffectField::Upgraded => new(Kind::Flag, "The new cards are upgraded.").extension(),
    };
    described.only_if(test_for(field))
}

/// The test of whether an effect's op has `field`. It is a plain function, which can capture
/// nothing, so each field needs one of its own.
fn test_for(field: EffectField) -> fn(Record) -> bool {
    fn op_has<const FIELD: usize>(effect: Record) -> bool {
        op_is(effect, |op| op.has(EffectField::ALL[FIELD]))
    }
    macro_rules! among {
        ($($variant:ident),+) => {
            match field {
                $(EffectField::$variant => op_has::<{ EffectField::$variant as usize }>,)+
            }
        };
    }
    among!(
        Status, Card, Pile, Cards, Resource, Zone, Group, Signal, Menu, Relic, Potion, From,
        Rarity, Pick, Among, Side, Event, Ahead, Holds, Enemy, Move, Var, Lasts, Raw, Upgraded
    )
}

pub static SELECTOR: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new("pile", Kind::keyword(Place::NAMES), "Where to look.").required(),
        Field::new(
            "pick",
            Kind::keyword(Pick::NAMES),
            "Which of those that fit. `choose` and `up_to` ask the player.",
        )
        .default("all"),
        number("count", Kind::Int(0..=REPEAT_LIMIT), "How many are picked.")
            .default(1)
            .only_if(|cards| cards.keyword::<Pick>("pick") != Some(Pick::All)),
        Field::new("type", card_type(), "Only cards of this type.").optional(),
        Field::new("rarity", rarity_kind(), "Only cards of this rarity.").optional(),
        Field::new("tag", Kind::Text, "Only cards with this tag.")
            .names_a("tag")
            .optional(),
        Field::new(
            "card",
            Kind::Reference("cards"),
            "Only copies of this card.",
        )
        .optional(),
        Field::new(
            "among",
            Kind::Int(0..=REPEAT_LIMIT),
            "Pick from only so many of those that fit, taken at random; 0 for all.",
        )
        .sample(3)
        .optional(),
        Field::new(
            "depth",
            Kind::Int(0..=REPEAT_LIMIT),
            "Look at only so many cards from the top of the pile; 0 for all.",
        )
        .sample(3)
        .optional(),
        Field::new(
            "from",
            Kind::Reference("pools"),
            "The named pool to look in, by its odds.",
        )
        .only_if(|cards| cards.keyword("pile") == Some(Place::Pool))
        .optional(),
        condition(
            "when",
            "Only cards for which this holds; `card` is each of them in turn.",
        )
        .optional(),
    ];
    Shape::new("selector", fields)
});

pub static HOOK: LazyLock<Shape> = LazyLock::new(|| hook("hook", None));

pub static CARD_HOOK: LazyLock<Shape> = LazyLock::new(|| {
    let help = "Where the card must lie. Left empty, an event about a card must be about this one, \
        and any other finds it in the hand.";
    hook(
        "card hook",
        Some(Field::new("scope", Kind::keyword(Scope::NAMES), help).optional()),
    )
});

fn hook(noun: &'static str, scope: Option<Field>) -> Shape {
    let on = Field::new(
        "on",
        Kind::keyword(HookEvent::NAMES),
        "The event that it answers.",
    )
    .labelled("When")
    .required()
    .sample("turn_end");
    let rest = [
        condition("when", "It fires only if this holds.").optional(),
        effects("do", "What it does, in order.")
            .labelled("Effects")
            .required()
            .sample(json!([effect("block", 3)])),
    ];
    Shape::new(noun, [on].into_iter().chain(scope).chain(rest).collect())
}

pub static MODIFIER: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new(
            "of",
            Kind::keyword(Quantity::NAMES),
            "The number that it changes.",
        )
        .labelled("Changes")
        .required(),
        Field::new(
            "how",
            Kind::keyword(How::NAMES),
            "All additions come first, then percentages, then what sets it, then the bounds.",
        )
        .default("add"),
        number(
            "amount",
            signed(),
            "By or to how much: a number or a formula.",
        )
        .sample(1),
        condition("when", "It applies only if this holds.").optional(),
        effects(
            "do",
            "What happens each time that it applies, such as using up a stack.",
        )
        .labelled("Each time")
        .optional(),
    ];
    Shape::new("modifier", fields)
});

pub fn effects(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Record(EFFECT.clone())), help).notation(&GRAMMAR)
}

pub fn hooks() -> Field {
    Field::new(
        "hooks",
        Kind::list_of(Kind::Record(HOOK.clone())),
        "What it does when something happens.",
    )
    .notation(&HOOKS)
}

pub fn card_hooks() -> Field {
    Field {
        kind: Kind::list_of(Kind::Record(CARD_HOOK.clone())),
        ..hooks()
    }
    .notation(&CARD_HOOKS)
}

pub fn modifiers() -> Field {
    Field::new(
        "modifiers",
        Kind::list_of(Kind::Record(MODIFIER.clone())),
        "The numbers that it changes.",
    )
    .notation(&ModifiersLine)
}

pub fn status(help: &'static str) -> Field {
    Field::new(
        "status",
        Kind::Keyword(Status::NAMES, Strictness::OrRow("statuses")),
        help,
    )
    .required()
    .extended_after(Status::ALL.len())
}

/// One that may be a formula.
pub fn number(name: &'static str, kind: Kind, help: &'static str) -> Field {
    Field::new(name, kind, help).notation(&FORMULAS)
}

pub fn condition(name: &'static str, help: &'static str) -> Field {
    let field = Field::new(name, Kind::Condition(&CONDITIONS), help);
    Field {
        label: (name == "when").then_some("Only if"),
        ..field
    }
    .sample(json!({ "self.hp": { "below": "50%" } }))
}

pub fn signed() -> Kind {
    Kind::at_least(-QUANTITY_LIMIT)
}

/// Makes an effect with every key, as jengine's editor writes one.
pub fn effect(op: &str, amount: i32) -> serde_json::Value {
    json!({ "op": op, "amount": amount, "times": 1, "status": "", "target": "", "card": "", "pile": "" })
}

pub fn card_type() -> Kind {
    Kind::Keyword(CardType::NAMES, Strictness::OrRow("card_types"))
}

pub fn rarity_kind() -> Kind {
    Kind::Keyword(Rarity::NAMES, Strictness::OrRow("rarities"))
}

fn resource() -> Kind {
    Kind::Keyword(UsualResource::NAMES, Strictness::OrRow("resources"))
}

pub static COST: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new("resource", resource(), "What is paid.")
            .sample("gold")
            .required(),
        number(
            "amount",
            Kind::at_least(0),
            "How much: a number or a formula.",
        )
        .sample(10),
    ];
    Shape::new("cost", fields)
});

pub fn costs(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Record(COST.clone())), help).notation(&CostsLine)
}
