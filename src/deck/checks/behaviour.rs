//! Whether each effect, hook, modifier and formula of a row can do anything where it stands. What
//! each of them needs is said by its definition in the engine.

use super::NO_EFFECT;
use crate::deck::reading::{op_of, target_of};
use crate::deck::subjects::VOCABULARY;
use crate::deck::vocabulary::Trigger;
use crate::engine::{
    AmountUse, HookEvent, HookListeners, How, Keyword, ModifierOwners, Needs, Op, Origin, Pick,
    Place, Quantity, Stage, Subject, Target, Usage, Whose,
};
use crate::language::Term;
use crate::table::check::codes::{IGNORED_FIELD, OUT_OF_RANGE};
use crate::table::words::with_article;
use crate::table::{Field, Finding, Fix, Kind, Path, REPEAT_LIMIT, Record};

/// The fields that make a row do something. On a row that has no such field, one would pass for a
/// column of the designer's own.
const ACTING_FIELDS: [&str; 7] = [
    "effects",
    "hooks",
    "modifiers",
    "moves",
    "play_if",
    "starts_with",
    "decay",
];

/// Where a part of a row stands.
#[derive(Clone, Copy)]
struct Context {
    row: Origin,
    stage: Stage,
    /// It is told of an event, being in a hook or a modifier.
    has_event: bool,
    event: Option<HookEvent>,
}

impl Context {
    fn by_player(self) -> bool {
        !matches!(self.row, Origin::Status | Origin::Enemy)
    }
}

pub fn check(row: Record, origin: Origin, found: &mut Vec<Finding>) {
    check_for_strays(row, found);
    // A status decays at an event, and a relic's effects answer its trigger.
    let has_event = matches!(origin, Origin::Status | Origin::Relic);
    let trigger = (origin == Origin::Relic)
        .then(|| row.keyword::<Trigger>("trigger"))
        .flatten();
    // Only a row of the menus can be opened in a fight.
    let is_between_fights = matches!(origin, Origin::Level | Origin::Act)
        || origin == Origin::Menu && row.shape.noun != "menu";
    let usual = if is_between_fights {
        Stage::BetweenFights
    } else {
        Stage::Fighting
    };
    let stage = trigger.map_or(usual, |trigger| HookEvent::from(trigger).stage());
    check_part(
        row,
        &Path::default(),
        Context {
            row: origin,
            stage,
            has_event,
            event: None,
        },
        found,
    );
    if origin == Origin::Status
        && let Some(event) = row.keyword("decay")
    {
        check_hearing(event, origin, Path::field("decay"), found);
    }
}

pub fn check_for_strays(row: Record, found: &mut Vec<Finding>) {
    for name in ACTING_FIELDS {
        let says_something = row
            .written(name)
            .is_some_and(|value| value.as_text().is_some() || !value.items().is_empty());
        if says_something && row.shape.field(name).is_none() {
            let message = format!(
                "{} has no `{name}`, so this does nothing",
                with_article(row.shape.noun)
            );
            found.push(IGNORED_FIELD.at(Path::field(name), message));
        }
    }
}

fn check_part(part: Record, path: &Path, mut context: Context, found: &mut Vec<Finding>) {
    if part.shape.field("on").is_some() {
        let Some(event) = part.keyword::<HookEvent>("on") else {
            return;
        };
        check_hearing(event, context.row, path.key("on"), found);
        context = Context {
            stage: event.stage(),
            has_event: true,
            event: Some(event),
            ..context
        };
    } else if part.shape.field("of").is_some() {
        let Some(quantity) = part.keyword::<Quantity>("of") else {
            return;
        };
        check_modifier(part, quantity, path, context.row, found);
        let stage = if quantity.def().asked_of == ModifierOwners::Relics {
            Stage::BetweenFights
        } else {
            Stage::Fighting
        };
        context = Context {
            stage,
            has_event: true,
            ..context
        };
    } else if part.shape.noun == "effect" {
        let Some(op) = op_of(part) else { return };
        check_amount(part, op.def(), path, found);
        if let Some(reason) = why_idle(part, op.def(), context) {
            found.push(NO_EFFECT.at(path.key("op"), format!("this `{}` {reason}", op.def().name)));
        }
    } else if part.shape.noun == "option" && context.row == Origin::Relic {
        let is_in_a_room = matches!(part.id("menu").as_str(), "rest" | "reward");
        context = Context {
            stage: if is_in_a_room {
                Stage::BetweenFights
            } else {
                Stage::Fighting
            },
            has_event: false,
            ..context
        };
    } else if part.shape.noun == "selector" {
        check_selector(part, path, context, found);
    }
    for (key, value) in part.value.pairs() {
        let Some(field) = part.shape.field(key) else {
            continue;
        };
        match &field.kind {
            Kind::Record(shape) => {
                check_part(Record { shape, value }, &path.key(key), context, found)
            }
            Kind::List(_) => {
                for (at, item) in part.records(key).enumerate() {
                    check_part(item, &path.key(key).index(at), context, found);
                }
            }
            _ => check_subjects(part, field, path, context, found),
        }
    }
}

fn check_hearing(event: HookEvent, row: Origin, path: Path, found: &mut Vec<Finding>) {
    let is_heard = match event.def().hearers {
        HookListeners::Fighters => true,
        HookListeners::Winner => row != Origin::Enemy,
        HookListeners::Belongings => !matches!(row, Origin::Status | Origin::Enemy),
        HookListeners::Status => row == Origin::Status,
        HookListeners::Relic => row == Origin::Relic,
    };
    if !is_heard {
        found.push(NO_EFFECT.at(
            path,
            format!("`{}` never reaches this {}", event.name(), row.name()),
        ));
    }
}

fn check_modifier(
    modifier: Record,
    quantity: Quantity,
    path: &Path,
    row: Origin,
    found: &mut Vec<Finding>,
) {
    let is_asked = match quantity.def().asked_of {
        ModifierOwners::AnyFighter => true,
        ModifierOwners::Player => row != Origin::Enemy,
        ModifierOwners::Relics => matches!(row, Origin::Relic | Origin::Potion | Origin::Level),
    };
    if !is_asked {
        found.push(NO_EFFECT.at(
            path.key("of"),
            format!(
                "`{}` is never asked of this {}",
                quantity.name(),
                row.name()
            ),
        ));
    }
    let change = modifier.keyword("how").zip(modifier.get("amount").to_int());
    if matches!(change, Some((How::Add, 0) | (How::Percent, 100))) && !modifier.sets("do") {
        found.push(NO_EFFECT.at(path.key("amount"), "this leaves the number as it is"));
    }
}

fn check_amount(effect: Record, op: &Op, path: &Path, found: &mut Vec<Finding>) {
    let lacks_a_status = op.has(crate::engine::EffectField::Status) && !effect.sets("status");
    if lacks_a_status || effect.get("amount").to_int().is_none() {
        return;
    }
    let amount = effect.int("amount");
    let idle = |what: &str| {
        NO_EFFECT.at(
            path.key("amount"),
            format!("`{}` does nothing with {what}", op.name),
        )
    };
    match op.amount {
        AmountUse::Copies if !(0..=REPEAT_LIMIT).contains(&amount) => {
            found.push(OUT_OF_RANGE.at(
                path.key("amount"),
                format!("{amount} copies is outside the limit of 0 to 1,000"),
            ));
        }
        AmountUse::AtLeastZero | AmountUse::Positive if amount < 0 => {
            found.push(idle("a negative amount").fixed_by(Fix::Set((-amount).into())));
        }
        AmountUse::Positive | AmountUse::NotZero if amount == 0 => {
            found.push(idle("an amount of 0"))
        }
        _ => {}
    }
}

/// Why an effect does not do what its designer would think.
fn why_idle(effect: Record, op: &Op, context: Context) -> Option<&'static str> {
    let target = target_of(effect);
    let can_work = op.outlasts_fights && matches!(target, Target::Doer | Target::Player);
    match (context.stage, target) {
        (Stage::Won, _) if !can_work => Some("makes no difference as a fight ends"),
        (Stage::BetweenFights, _) if !can_work => Some("makes no difference outside a fight"),
        (_, Target::Attacker) if !context.has_event => {
            Some("reaches nobody, since only a hook has an attacker")
        }
        _ => (op.check)(&Usage {
            by_player: context.by_player(),
            stage: context.stage,
            side: effect.keyword("side"),
            row: context.row,
            event: context.event,
            target,
            pile: effect.keyword("pile").unwrap_or_default(),
            place: effect
                .inner("cards")
                .and_then(|cards| cards.keyword("pile")),
        }),
    }
}

fn check_selector(cards: Record, path: &Path, context: Context, found: &mut Vec<Finding>) {
    if cards
        .keyword("pick")
        .is_some_and(|pick: Pick| pick != Pick::All)
        && cards.get("count").to_int() == Some(0)
    {
        found.push(
            NO_EFFECT
                .at(path.key("count"), "this picks no card")
                .fixed_by(Fix::Set(1.into())),
        );
    }
    let reason = match cards.keyword("pile") {
        // A menu that a card has opened knows that card.
        Some(Place::This) if !matches!(context.row, Origin::Card | Origin::Menu) => {
            "only a card has a `this`, so it finds no card"
        }
        Some(Place::Event) if !context.has_event => {
            "only a hook has an `event`, so it finds no card"
        }
        _ => return,
    };
    found.push(NO_EFFECT.at(path.key("pile"), reason));
}

/// Checks the subjects of a field that holds a formula or a condition.
fn check_subjects(
    part: Record,
    field: &Field,
    path: &Path,
    context: Context,
    found: &mut Vec<Finding>,
) {
    let mut first = None;
    let mut look_at = |term: &Term<Subject>| {
        first = first
            .take()
            .or_else(|| why_zero(&term.word.meaning, context));
        Some(())
    };
    // One that cannot be read has an error of its own.
    if let Kind::Condition(notation) = field.kind {
        let line = part
            .written(field.name)
            .and_then(|value| notation.print(value));
        if let Some(Ok(condition)) = line.map(|line| VOCABULARY.condition(&line)) {
            condition.resolve(&mut look_at);
        }
    } else if field.takes_formulas()
        && let Some(Ok(formula)) = part
            .formula(field.name)
            .map(|line| VOCABULARY.formula(line))
    {
        formula.resolve(&mut look_at);
    }
    found.extend(first.map(|message| NO_EFFECT.at(path.key(field.name), message)));
}

/// Why a subject is always 0 where it stands.
fn why_zero(subject: &Subject, context: Context) -> Option<String> {
    let (holder, advice) = match subject.def().needs {
        Needs::Status if context.row != Origin::Status => {
            ("a status", "; `self.state(…)` reads those of any status")
        }
        Needs::Card if !matches!(context.row, Origin::Card | Origin::Menu) || context.has_event => {
            (
                "a card that is being played",
                "; a hook on a play reads `event.amount`",
            )
        }
        Needs::Enemy if context.by_player() && subject.whose == Whose::Doer => ("an enemy", ""),
        Needs::Event if !context.has_event => ("a hook or a modifier", ""),
        Needs::Nothing | Needs::Status | Needs::Card | Needs::Enemy | Needs::Event => return None,
    };
    Some(format!(
        "only {holder} has `{}`, so here it is 0{advice}",
        subject.name()
    ))
}
