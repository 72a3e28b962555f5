//! Amounts, formulas and conditions.

use super::Categories;

pub const RULES: Categories = &[
    (
        "amount",
        &[
            ("+? {number}", "{number}"),
            ("+? {number} additional|extra", "{number}"),
            ("a|an", "1"),
            ("x", "X"),
            ("x + {number}", "(X + {number})"),
            ("{number} -|to {number2}", "(roll({number}, {number2}))"),
        ],
    ),
    (
        "quantity",
        &[
            ("{number}", "{number}"),
            ("x", "X"),
            ("{formula}", "{formula}"),
        ],
    ),
    ("formula", &[("{sum}", "({sum})")]),
    (
        "sum",
        &[
            ("{product}", "{product}"),
            ("{product} plus|+ {sum}", "{product} + {sum}"),
            ("{product} minus {sum}", "{product} - {sum}"),
        ],
    ),
    (
        "product",
        &[
            ("{term}", "{term}"),
            ("twice|double {term}", "2 * {term}"),
            ("half of? {term}", "{term} / 2"),
            ("{term} times {term2}", "{term} * {term2}"),
            ("{term} divided by {term2}", "{term} / {term2}"),
            ("{term} modulo {term2}", "{term} % {term2}"),
        ],
    ),
    (
        "term",
        &[
            ("{number}", "{number}"),
            ("( {sum} )", "({sum})"),
            ("the lesser of {sum} and {product}", "min({sum}, {product})"),
            (
                "the greater of {sum} and {product}",
                "max({sum}, {product})",
            ),
            ("a roll from {term} to {term2}", "roll({term}, {term2})"),
            ("{subject}", "{subject}"),
            (
                "the number of {card_filter} {place}",
                "cards(pile: {place}{card_filter})",
            ),
            ("your current? {block}", "self.block"),
            ("your current? {hp}", "self.hp"),
            ("your {max_hp}", "self.max_hp"),
            ("your missing {hp}", "(self.max_hp - self.hp)"),
            ("the? enemy's|target's {status}", "target.state({status})"),
            ("the? unblocked damage dealt?", "last.damage"),
        ],
    ),
    (
        "counted",
        &[
            ("{card_filter} {place}", "cards(pile: {place}{card_filter})"),
            ("card exhausted|discarded|drawn this_way?", "last.count"),
            (
                "{stacks}? {status} on the? enemy|target",
                "target.state({status})",
            ),
            ("{stacks}? {status} you have", "self.state({status})"),
        ],
    ),
    (
        "card_filter",
        &[
            ("card~", ""),
            ("{card_type} card~?", ", type: {card_type}"),
            ("{rarity} card~", ", rarity: {rarity}"),
            ("{tag} card~", ", tag: {tag}"),
        ],
    ),
    (
        "condition",
        &[
            ("{test}", "{test}"),
            ("{test} and {test2}", "({test}) and ({test2})"),
            ("{test} or {test2}", "({test}) or ({test2})"),
            ("it is not so that {test}", "not ({test})"),
        ],
    ),
    (
        "test",
        &[
            ("{claim}", "{claim}"),
            ("( {condition} )", "{condition}"),
            ("{sum} is|are {bound}", "{sum} {bound}"),
            (
                "you have {bound} {card_filter} {place}",
                "cards(pile: {place}{card_filter}) {bound}",
            ),
            (
                "you have a|an|any {card_filter} {place}",
                "cards(pile: {place}{card_filter}) > 0",
            ),
            (
                "you_have|there_are no {card_filter} {place}",
                "cards(pile: {place}{card_filter}) is 0",
            ),
            ("you have {bound} {hp}", "self.hp {bound}"),
            ("you are at? {bound} {hp}", "self.hp {bound}"),
            ("you have {bound} {block}", "self.block {bound}"),
            ("you have {bound} {energy}", "self.energy {bound}"),
            ("you have {bound} {status}", "self.state({status}) {bound}"),
            ("you are {status}", "self.state({status}) > 0"),
            (
                "the? enemy|target has|is {status}",
                "target.state({status}) > 0",
            ),
            (
                "the? enemy|target has|is_at {bound} {hp}",
                "target.hp {bound}",
            ),
            (
                "the? enemy|target has {bound} {status}",
                "target.state({status}) {bound}",
            ),
            (
                "the? enemy|target intends to attack",
                "target.intent is attack",
            ),
            ("fatal|this_is_fatal", "last.kills > 0"),
            ("this|it kills an|the? enemy|target?", "last.kills > 0"),
            ("your hand is empty", "cards(pile: hand) is 0"),
            (
                "every card in your hand is a|an {card_type}",
                "cards(pile: hand) is cards(pile: hand, type: {card_type})",
            ),
        ],
    ),
    (
        "bound",
        &[
            ("{limit}", "is {limit}"),
            ("above|over|more_than|greater_than {limit}", "> {limit}"),
            ("below|under|less_than|fewer_than {limit}", "< {limit}"),
            ("at least {limit}", ">= {limit}"),
            ("at most {limit}", "<= {limit}"),
            ("{limit} or more|above|higher", ">= {limit}"),
            ("{number} +", ">= {number}"),
            ("{limit} or less|fewer|below|lower", "<= {limit}"),
        ],
    ),
    (
        "limit",
        &[
            ("{number} %", "{number}%"),
            ("half", "50%"),
            ("{sum}", "{sum}"),
        ],
    ),
];
