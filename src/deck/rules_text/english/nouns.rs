//! Fighters, cards, piles and the other things that an effect names.

use super::Categories;

pub const RULES: Categories = &[
    ("gain", &[("gain~|get~|obtain~|receive~", "")]),
    ("damage", &[("damage|dmg", "")]),
    // A project that has a status or a resource called Armor does not mean block by it.
    (
        "block",
        &[
            ("block|blk", ""),
            ("{not_own} armor|armour|shield~|defense|defence", ""),
        ],
    ),
    (
        "energy",
        &[("energy", ""), ("{not_own} mana|action_point~|ap", "")],
    ),
    (
        "hp",
        &[
            ("hp", ""),
            ("{not_own} health|life|hit_point~|health_point~", ""),
        ],
    ),
    ("max_hp", &[("max|maximum {hp}", "")]),
    ("gold", &[("gold", ""), ("{not_own} coin~", "")]),
    ("stacks", &[("stack~ of?", "")]),
    ("copies_of", &[("copy|copies of", "")]),
    ("to", &[("to|on|against|at {whom}", "{whom}")]),
    (
        "whom",
        &[
            (
                "the? target|enemy|opponent|target_enemy|same_enemy",
                "@opponent",
            ),
            ("an|a_single|one|1 enemy|target", "@one"),
            ("the|a? chosen|targeted enemy|target", "@one"),
            ("all|all_the enemies|opponents|foes|monsters", "@all"),
            ("each|every enemy|opponent|foe", "@all"),
            ("a|one|1? random enemy|target|opponent", "@random"),
            ("self", "@self"),
            ("the other fighter", "@attacker"),
        ],
    ),
    (
        "role",
        &[
            ("against you", "side=enemies"),
            ("as a companion", "lasts=run"),
        ],
    ),
    (
        "lasting",
        &[
            (
                "for_the_rest_of_this|for_the_rest_of_the|for_the_rest_of|for_this|this {fight}",
                "",
            ),
            ("permanently", "lasts=run"),
        ],
    ),
    (
        "into",
        &[
            ("to|into|in|onto|on|at {pile}", "{pile}"),
            ("on top of your? draw_pile|deck", ">top"),
            ("into your deck", ">draw"),
            ("to your deck", "!between_fights"),
        ],
    ),
    (
        "pile",
        &[
            ("your? hand", ">hand"),
            ("your|the? discard pile?", ">discard"),
            ("your|the? draw pile", ">draw"),
            ("the bottom of your deck", ">bottom"),
        ],
    ),
    (
        "place",
        &[
            ("in|from your? hand", "hand"),
            ("in|from|of your|the? draw pile", "draw"),
            ("in|from|of your|the? discard pile", "discard"),
        ],
    ),
    (
        "new_card",
        &[
            ("{card}", "{card}"),
            ("{card} +", "{card} upgraded"),
            ("upgraded {card}", "{card} upgraded"),
        ],
    ),
    // These are the cards of a verb that is about the hand unless it says otherwise.
    (
        "held",
        &[
            ("{which} {card_test}?", "hand {which} {card_test}"),
            ("{count} {kind} at random", "hand random {count} {kind}"),
            ("{cards}", "{cards}"),
        ],
    ),
    (
        "cards",
        &[
            ("this|this_card", "this"),
            ("that card", "event"),
            ("it|them", "last"),
            ("your entire|whole? hand", "hand"),
            ("the top card of your draw_pile|deck", "draw top 1"),
            ("the top {number} cards of your deck", "draw top {number}"),
            ("all your cards", "deck"),
            ("an exhausted card", "exhaust choose 1"),
            (
                "{which} {place} {card_test}?",
                "{place} {which} {card_test}",
            ),
            (
                "{which} among the top {number} of your draw pile {card_test}?",
                "draw {which} depth={number} {card_test}",
            ),
        ],
    ),
    (
        "offered",
        &[
            (
                "{count} random {kind} {among}? {from}? {card_test}?",
                "pool random {count} {among} {from} {kind} {card_test}",
            ),
            (
                "{count} {kind} {among} {from}? {card_test}?",
                "pool choose {count} {among} {from} {kind} {card_test}",
            ),
        ],
    ),
    (
        "which",
        &[
            (
                "{count} {kind} of_your_choice? {among}?",
                "choose {count} {among} {kind}",
            ),
            (
                "{count} random {kind} {among}?",
                "random {count} {among} {kind}",
            ),
            (
                "up to {number} {kind} {among}?",
                "up_to {number} {among} {kind}",
            ),
            ("the top {number}? {kind}", "top {number} {kind}"),
            ("all {kind}", "all {kind}"),
        ],
    ),
    (
        "count",
        &[("{number}", "{number}"), ("a|an", "1"), ("x", "X")],
    ),
    (
        "kind",
        &[
            ("card~", ""),
            ("{card_type} card~?", "type={card_type}"),
            (
                "non - {card_type} card~?",
                "if card.type is not {card_type}",
            ),
            ("{rarity} {kind}", "rarity={rarity} {kind}"),
            ("{tag} {kind}", "tag={tag} {kind}"),
            ("{card} card~?", "card={card}"),
        ],
    ),
    ("among", &[("out of {number}", "among={number}")]),
    ("from", &[("from {pool}", "from={pool}")]),
    ("card_test", &[("where {condition}", "if {condition}")]),
    (
        "counter",
        &[
            ("its {word} counter", "{word}"),
            ("your {word} counter", "{word} @self"),
            ("the target's {word} counter", "{word} @opponent"),
        ],
    ),
    (
        "slots",
        &[
            ("the first of your {zone}", "{zone} 1"),
            ("the first {count} of your {zone}", "{zone} {count}"),
            ("your next {zone}", "{zone} 1"),
        ],
    ),
    (
        "relics",
        &[
            ("{relic}", "{relic}"),
            (
                "{count} random {rarity_of}? relic~ {among}? {from}?",
                "{rarity_of} {count} {among} {from}",
            ),
            (
                "{count} {rarity_of}? relic~ of your choice {among}? {from}?",
                "{rarity_of} {count} pick=choose {among} {from}",
            ),
            ("all {rarity_of}? relics", "{rarity_of} pick=all"),
        ],
    ),
    (
        "potions",
        &[
            ("a|an? {potion}", "{potion}"),
            (
                "{count} random {rarity_of}? potion~ {among}? {from}?",
                "{rarity_of} {count} {among} {from}",
            ),
            (
                "{count} {rarity_of}? potion~ of your choice {among}? {from}?",
                "{rarity_of} {count} pick=choose {among} {from}",
            ),
            ("all {rarity_of}? potions", "{rarity_of} pick=all"),
        ],
    ),
    ("rarity_of", &[("{rarity}", "rarity={rarity}")]),
];
