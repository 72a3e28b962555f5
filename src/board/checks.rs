//! The board game's own checks, beyond the types and references that its schema describes.

use rustc_hash::FxHashSet;

use super::content::{ALIGNMENT_LIMIT, EVADER_LIMIT, TRIGGER_LIMIT};
use super::schema::NEUTRAL;
use super::vocabulary::{Aim, CardType, Op, Rank, Reach, TriggerEvent};
use crate::engine::Keyword;
use crate::table::check::DocumentIndex;
use crate::table::check::codes::{NO_EFFECT, OUT_OF_RANGE, UNUSED, WRONG_TYPE};
use crate::table::words::quoted;
use crate::table::{Code, Finding, Names, Path, Problem, Record, Row, Setting};

static NO_DECK: Code = Code::error("no-deck", "A board game has no deck.");
static LOOP: Code = Code::error("alignment-loop", "An alignment inherits from itself.");
static WRONG_KIND: Code = Code::error(
    "wrong-kind",
    "A reference to a card or a god of a kind that will not do there.",
);
static ODD_PANTHEON: Code = Code::warning(
    "odd-pantheon",
    "A god whose rank does not fit its alignment, or that shares one.",
);

#[cfg(test)]
pub static CODES: &[&Code] = &[&NO_DECK, &LOOP, &WRONG_KIND, &ODD_PANTHEON];

pub fn card(card: Record, found: &mut Vec<Finding>) {
    let Some(kind) = card.keyword::<CardType>("type") else {
        return;
    };
    let mut report = |code: &'static Code, field: &str, message: &str| {
        found.push(code.at(Path::field(field), message))
    };
    if kind.is_piece() {
        for stat in ["attack", "defence", "move", "attack_range", "defence_range"]
            .into_iter()
            .filter(|stat| card.int(stat) < 0)
        {
            report(
                &OUT_OF_RANGE,
                stat,
                "only a powerup or equipment can have a number below 0",
            );
        }
    }
    if kind == CardType::Creature
        && card.int("attack") > 0
        && card.int("attack_range") == 0
        && !card.flag("unbounded")
    {
        report(
            &NO_EFFECT,
            "attack_range",
            "with an attack range of 0, this creature never attacks",
        );
    }
    if kind == CardType::Spell && card.records("effects").next().is_none() {
        report(&NO_EFFECT, "effects", "this spell does nothing");
    }
    if kind.attaches() && card.keyword::<Aim>("target") == Some(Aim::Square) {
        report(&WRONG_KIND, "target", "an empty square cannot bear this");
    }
    if card.records("triggers").count() > TRIGGER_LIMIT {
        report(
            &OUT_OF_RANGE,
            "triggers",
            &format!("more than the limit of {TRIGGER_LIMIT}"),
        );
    }
    if kind == CardType::Spell && card.keyword::<Aim>("target") == Some(Aim::None) {
        untargeted(card, "effects", &Path::default(), found);
    }
    for (at, trigger) in card.records("triggers").enumerate() {
        let path = Path::field("triggers").index(at);
        let on = trigger.keyword::<TriggerEvent>("on");
        if on == Some(TriggerEvent::Fired) && trigger.keyword::<Aim>("target") == Some(Aim::None) {
            untargeted(trigger, "do", &path, found);
        }
        let reflects = trigger
            .records("do")
            .any(|effect| effect.keyword::<Op>("op") == Some(Op::Reflect));
        if reflects
            && !trigger.flag("open")
            && !matches!(on, Some(TriggerEvent::Attacked | TriggerEvent::Targeted))
        {
            found.push(NO_EFFECT.at(
                path.key("on"),
                "only `attacked` and `targeted` have something to reflect",
            ));
        }
    }
}

fn untargeted(owner: Record, list: &str, path: &Path, found: &mut Vec<Finding>) {
    let reach = |effect: Record| {
        effect
            .keyword::<Reach>("target")
            .or(effect.keyword::<Op>("op")?.usual_reach())
    };
    for (at, _) in owner
        .records(list)
        .enumerate()
        .filter(|(_, effect)| reach(*effect) == Some(Reach::Target))
    {
        found.push(NO_EFFECT.at(
            path.key(list).index(at),
            "this is done to the target, and there is none; give it one, or the effect its own",
        ));
    }
}

pub fn deck(deck: Record, found: &mut Vec<Finding>) {
    if deck.id("id").contains(':') {
        found.push(WRONG_TYPE.at(
            Path::field("id"),
            "a `:` stands between the two decks of a pairing, so an id can have none",
        ));
    }
}

pub fn project(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    alignments(lookup, problems);
    kinds(lookup, problems);
    pantheon(lookup, problems);
    let document = lookup.document;
    let limit = lookup
        .setting("deck_limit")
        .map_or(0, |row| row.record().int(Setting::VALUE));
    for deck in document.named("decks").rows() {
        let size: i32 = deck
            .record()
            .records("cards")
            .map(|entry| entry.int("count"))
            .sum();
        let message = || format!("{size} cards are more than the setting `deck_limit`, {limit}");
        problems.extend((size > limit).then(|| {
            OUT_OF_RANGE
                .at(Path::field("cards"), message())
                .in_row("decks", deck)
        }));
    }
    if document.spell_out(Names::Coined("evader")).len() > EVADER_LIMIT {
        problems.push(
            OUT_OF_RANGE
                .at(
                    Path::default(),
                    format!("more evaders than the limit of {EVADER_LIMIT}"),
                )
                .in_table("cards"),
        );
    }
    if lookup.is_complete() {
        if document.named("decks").live().next().is_none() {
            problems.push(
                NO_DECK
                    .at(Path::default(), "there is no deck to play")
                    .in_table("decks"),
            );
        }
        let is_unbuilt = |problem: &Problem| {
            let god = problem
                .row()
                .and_then(|key| document.named("gods").row(key));
            god.is_some_and(|god| god.record().keyword::<Rank>("rank") != Some(Rank::Half))
        };
        problems.extend(
            lookup
                .unused("gods", &["cards"], &UNUSED, "no card is this god's temple")
                .into_iter()
                .filter(is_unbuilt),
        );
    }
}

fn alignments(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let rows = lookup.document.named("alignments").rows();
    if rows.len() > ALIGNMENT_LIMIT {
        let message = format!("more alignments than the limit of {ALIGNMENT_LIMIT}");
        return problems.push(
            OUT_OF_RANGE
                .at(Path::default(), message)
                .in_table("alignments"),
        );
    }
    for row in rows {
        let leads_back = |parent: &smol_str::SmolStr| {
            let mut pending = vec![parent.clone()];
            let mut seen = FxHashSet::default();
            while let Some(id) = pending.pop() {
                if seen.insert(id.clone()) {
                    pending.extend(
                        lookup
                            .find("alignments", &id)
                            .into_iter()
                            .flat_map(|above| above.record().ids("parents")),
                    );
                }
            }
            seen.contains(row.id()) || row.id() == NEUTRAL
        };
        if let Some((at, parent)) = row
            .record()
            .ids("parents")
            .enumerate()
            .find(|(_, parent)| leads_back(parent))
        {
            let message = format!(
                "{} inherits from {} in its turn",
                quoted(&parent),
                quoted(row.id())
            );
            problems.push(
                LOOP.at(Path::field("parents").index(at), message)
                    .in_row("alignments", row),
            );
        }
    }
}

fn kinds(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let mut require = |table, row: &Row, path: Path, id: &str, is_piece: bool| {
        let kind = lookup
            .find("cards", id)
            .and_then(|card| card.record().keyword::<CardType>("type"));
        if let Some(kind) = kind.filter(|kind| kind.is_piece() != is_piece) {
            let wanted = if is_piece {
                "a piece"
            } else {
                "a spell, a powerup or equipment"
            };
            problems.push(
                WRONG_KIND
                    .at(
                        path,
                        format!(
                            "{} is of the type `{}`, and this needs {wanted}",
                            quoted(id),
                            kind.name()
                        ),
                    )
                    .in_row(table, row),
            );
        }
    };
    for card in lookup.document.named("cards").rows() {
        for to in card
            .analysis()
            .references
            .iter()
            .filter(|to| to.table == "cards")
        {
            let mut effect = to.path.clone();
            let op = effect
                .pop()
                .filter(|last| *last == crate::table::Step::Key("card".into()))
                .and_then(|_| effect.key("op").get(card.value())?.as_text());
            if let Some(op) = op {
                require(
                    "cards",
                    card,
                    to.path.clone(),
                    &to.id,
                    !op.trim().eq_ignore_ascii_case("cast"),
                );
            }
        }
    }
    for god in lookup.document.named("gods").rows() {
        for to in god
            .analysis()
            .references
            .iter()
            .filter(|to| to.table == "cards")
        {
            require(
                "gods",
                god,
                to.path.clone(),
                &to.id,
                to.path.column() == Some("avatar"),
            );
        }
    }
    let is_half = |id: &str| {
        lookup
            .find("gods", id)
            .is_some_and(|god| god.record().keyword::<Rank>("rank") == Some(Rank::Half))
    };
    for table in ["cards", "gods"] {
        for row in lookup.document.named(table).rows() {
            let halves = row
                .analysis()
                .references
                .iter()
                .filter(|to| to.table == "gods" && is_half(&to.id));
            problems.extend(halves.map(|to| {
                WRONG_KIND
                    .at(to.path.clone(), "a half god has no temple of its own")
                    .in_row(table, row)
            }));
        }
    }
}

fn pantheon(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let mut taken = FxHashSet::default();
    for row in lookup.document.named("gods").live() {
        let god = row.record();
        let Some(rank) = row
            .record()
            .keyword::<Rank>("rank")
            .filter(|rank| *rank != Rank::Half)
        else {
            continue;
        };
        let id = if rank == Rank::Root {
            NEUTRAL.into()
        } else {
            god.id("alignment")
        };
        let is_high = lookup.find("alignments", &id).map(|alignment| {
            alignment
                .record()
                .ids("parents")
                .all(|parent| parent == NEUTRAL)
        });
        let message = match (rank, is_high) {
            _ if !taken.insert(id.clone()) => format!("{} has a god already", quoted(&id)),
            (Rank::Major, Some(false)) => {
                format!("{} has a parent, so its god is a minor one", quoted(&id))
            }
            (Rank::Minor, Some(true)) => {
                format!(
                    "{} is directly under `neutral`, so its god is a major one",
                    quoted(&id)
                )
            }
            _ => continue,
        };
        problems.push(
            ODD_PANTHEON
                .at(Path::field("rank"), message)
                .in_row("gods", row),
        );
    }
}
