//! How sentences are built of triggers, conditions and clauses.
//!
//! Beside effects, an output can have items that start with `!`, which `meaning.rs` explains.
//! `!between_fights` and `@one` stay in a line until `reading/effects.rs` settles them.

use super::Categories;

pub const RULES: Categories = &[
    (
        "sentence",
        &[
            ("{taught}", "{taught}"),
            ("{keywords}", "{keywords}"),
            ("exhaust this card?", "!keyword exhaust"),
            (
                "this_card|this? can_only_be_played|can_be_played_only|only_playable|playable_only|play_only if|when|while {condition}",
                "!play_if {condition}",
            ),
            (
                "+? {number} {damage} {to}? {repeats}?",
                "damage {number} {to} {repeats}",
            ),
            ("+? {number} {block}", "block {number}"),
            ("+ {number} {energy}", "energy {number}"),
            ("{trigger} ,|:? {body}", "{trigger}; {body}"),
            (
                "{trigger} this turn ,|:? {body}",
                "{trigger}; !for_a_turn; {body}",
            ),
            (
                "this turn , {trigger} , {body}",
                "{trigger}; !for_a_turn; {body}",
            ),
            ("then ,? {clauses}", "!then; {clauses}"),
            ("{body}", "{body}"),
            ("{clause} {trigger}", "{trigger}; {clause}"),
            ("{clauses} ; {clauses2}", "{clauses}; {clauses2}"),
        ],
    ),
    (
        "keywords",
        &[
            ("{keyword}", "!keyword {keyword}"),
            (
                "{keyword} ,|and {keywords}",
                "!keyword {keyword}; {keywords}",
            ),
        ],
    ),
    (
        "body",
        &[
            (
                "if {condition} ,|:? then? {clauses}",
                "!if {condition}; {clauses}",
            ),
            ("{clauses}", "{clauses}"),
            ("{clause} ,? if {condition}", "!if {condition}; {clause}"),
        ],
    ),
    (
        "clauses",
        &[
            ("{clause}", "{clause}"),
            (
                "{clause} ,_and_then|,_then|,_and|and_then|and|then|, {clauses}",
                "{clause}; {clauses}",
            ),
        ],
    ),
    (
        "clause",
        &[
            ("{taught}", "{taught}"),
            ("you? also? {action}", "{action}"),
            ("you? {action} {repeats}", "{action} {repeats}"),
            (
                "you? {action} for_each|for_every|per {counted}",
                "{action} x({counted})",
            ),
            (
                "for each|every {counted} , {action}",
                "{action} x({counted})",
            ),
            (
                "apply|inflict {amount} {status} and {status2} {to}?",
                "apply {status} {amount} {to}; apply {status2} {amount} {to}",
            ),
            ("draw that many cards", "draw last.count"),
        ],
    ),
    (
        "repeats",
        &[
            ("twice", "x2"),
            ("thrice", "x3"),
            (",? {number} time~", "x{number}"),
            ("x {number}", "x{number}"),
            ("x times", "x(X)"),
            ("as many times as {formula}", "x{formula}"),
        ],
    ),
    (
        "trigger",
        &[
            ("{when} {event}", "!on {event}"),
            (
                "at the start|beginning of your|each|every|each_of_your turn~",
                "!on turn_start",
            ),
            ("each|every turn", "!on turn_start"),
            (
                "at the end of your|each|every|each_of_your turn~",
                "!on turn_end",
            ),
            (
                "at the start|beginning of each|every|a? {fight}",
                "!on combat_start",
            ),
            ("at the end of each|every|a? {fight}", "!on combat_end"),
            ("after each|every {fight}", "!on combat_end"),
            ("on|upon pickup", "!on pickup"),
            (
                "next_turn|at_the_start_of_next_turn|at_the_start_of_your_next_turn",
                "!on turn_start; !for_a_turn",
            ),
            ("at the end of this turn", "!on turn_end; !for_a_turn"),
            (
                "if|when|whenever this card? is discarded from_your_hand?",
                "!on card_discarded; !itself",
            ),
            (
                "if|when|whenever this card? is exhausted",
                "!on card_exhausted; !itself",
            ),
            (
                "when|whenever this card? is drawn",
                "!on card_drawn; !itself",
            ),
            (
                "when|whenever you draw this card",
                "!on card_drawn; !itself",
            ),
            ("when retained", "!on card_retained; !itself"),
            (
                "{occasion} with this in your hand",
                "{occasion}; !scope hand",
            ),
            (
                "{occasion} , wherever this is",
                "{occasion}; !scope anywhere",
            ),
            ("{occasion}", "{occasion}"),
        ],
    ),
    ("when", &[("when|whenever|each_time|every_time|after", "")]),
    (
        "event",
        &[
            ("you play a|any card", "card_played"),
            ("you play an attack card?", "attack_played"),
            ("you play a|an {card_kind}", "card_played if {card_kind}"),
            ("you draw a|an {card_kind}", "card_drawn if {card_kind}"),
            ("you exhaust a card", "card_exhausted"),
            ("you are attacked", "attacked"),
            ("you lose {hp}", "hp_lost"),
            (
                "you lose {hp} from a card",
                "hp_lost if event.source is card",
            ),
            ("you gain {block}", "block_gained"),
            ("you shuffle your draw_pile|deck", "shuffle"),
            (
                "an attack deals unblocked damage",
                "damage_dealt if event.amount > 0",
            ),
        ],
    ),
    (
        "card_kind",
        &[
            ("{card_type} card?", "card.type is {card_type}"),
            (
                "{card_type} or {card_type2} card?",
                "card.type is {card_type} or card.type is {card_type2}",
            ),
        ],
    ),
    ("fight", &[("combat~|fight~|battle~", "")]),
];
