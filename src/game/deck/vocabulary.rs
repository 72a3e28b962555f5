//! The words that the deck game's tables use.

use crate::game::keywords;

keywords! {
    Op {
        Damage = "damage",
        Block = "block",
        Apply = "apply",
        Draw = "draw",
        Energy = "energy",
        Heal = "heal",
        LoseHp = "lose_hp",
        AddCard = "add_card",
        Gold = "gold",
        MoveCards = "move_cards",
        CopyCards = "copy_cards",
        Upgrade = "upgrade",
        SetCost = "set_cost",
        Retain = "retain",
        Play = "play",
        Repeat = "repeat",
        SetVar = "set_var",
        AddVar = "add_var",
        MaxHp = "max_hp",
        Summon = "summon",
        Flee = "flee",
        SetMove = "set_move",
    }

    /// An effect's `target`.
    Target {
        Doer = "self",
        Opponent = "opponent",
        All = "all",
        Random = "random",
        /// One of the others on the doer's side, at random.
        Ally = "ally",
        Allies = "allies",
        Attacker = "attacker",
        Player = "player",
    }

    /// Where a card is put.
    Pile {
        Discard = "discard",
        Draw = "draw",
        Hand = "hand",
        /// Of the draw pile.
        Top = "top",
        Exhaust = "exhaust",
        Aside = "aside",
        /// Out of the fight; between fights, out of the deck.
        Gone = "gone",
    }

    /// Where cards are looked for.
    Place {
        Hand = "hand",
        Draw = "draw",
        Discard = "discard",
        Exhaust = "exhaust",
        Aside = "aside",
        /// The hand, the draw pile, the discard pile and the card being played.
        Deck = "deck",
        /// Every card that rewards can offer.
        Pool = "pool",
        /// The card whose effect this is.
        This = "this",
        /// The card that the event is about.
        Event = "event",
        /// Those that the last effect on cards concerned.
        Last = "last",
    }

    Pick { All = "all", Random = "random", Top = "top", Choose = "choose", UpTo = "up_to" }

    Lasts { Fight = "fight", Turn = "turn", UntilPlayed = "until_played", Run = "run" }

    /// Where a card must lie for its hook to hear of other things than itself.
    Scope { Hand = "hand", Anywhere = "anywhere" }

    /// What a hook can answer.
    Moment {
        CombatStart = "combat_start",
        FirstTurn = "first_turn",
        BeforeDraw = "before_draw",
        TurnStart = "turn_start",
        TurnEnd = "turn_end",
        RoundEnd = "round_end",
        CombatEnd = "combat_end",
        BeforePlay = "before_play",
        CardPlayed = "card_played",
        AttackPlayed = "attack_played",
        CardDrawn = "card_drawn",
        CardDiscarded = "card_discarded",
        CardExhausted = "card_exhausted",
        Shuffle = "shuffle",
        Attacked = "attacked",
        DamageDealt = "damage_dealt",
        HpLost = "hp_lost",
        Healed = "healed",
        BlockGained = "block_gained",
        StatusGained = "status_gained",
        Death = "death",
        EnemyDied = "enemy_died",
        Pickup = "pickup",
        RoomEntered = "room_entered",
        Rested = "rested",
        CardGained = "card_gained",
        Bought = "bought",
    }

    /// What a modifier can change.
    Quantity {
        HitDealt = "hit_dealt",
        HitTaken = "hit_taken",
        /// What is left of a hit that block did not stop.
        HitUnblocked = "hit_unblocked",
        HpLost = "hp_lost",
        Healing = "healing",
        BlockGained = "block_gained",
        BlockKept = "block_kept",
        StatusGiven = "status_given",
        StatusReceived = "status_received",
        Energy = "energy",
        HandSize = "hand_size",
        CardsDrawn = "cards_drawn",
        CardCost = "card_cost",
        CardPlayable = "card_playable",
        EnemyHp = "enemy_hp",
        CardsGained = "cards_gained",
        Price = "price",
    }

    /// In the order in which they apply.
    How { Add = "add", Percent = "percent", Set = "set", AtLeast = "at_least", AtMost = "at_most" }

    /// What an event came from.
    Origin { Card = "card", Relic = "relic", Status = "status", Enemy = "enemy" }

    WareKind { Card = "card", Relic = "relic", Removal = "remove" }

    /// The words of an intent that conditions can ask for.
    Purpose { Attack = "attack", Defend = "defend", Buff = "buff", Debuff = "debuff" }

    CardType { Attack = "attack", Skill = "skill", Power = "power", Status = "status", Curse = "curse" }

    /// A card's `target`.
    Aim { Enemy = "enemy", Player = "self", All = "all", Nothing = "none" }

    Rarity {
        Common = "common",
        Uncommon = "uncommon",
        Rare = "rare",
        Starter = "starter",
        Basic = "basic",
        Special = "special",
    }

    Pattern { Random = "random", Cycle = "cycle", First = "first" }

    /// When a relic fires.
    Trigger {
        CombatStart = "combat_start",
        FirstTurn = "first_turn",
        TurnStart = "turn_start",
        CombatEnd = "combat_end",
        AttackPlayed = "attack_played",
        Pickup = "pickup",
    }

    Pool { Easy = "easy", Normal = "normal", Elite = "elite", Boss = "boss" }

    RoomKind {
        Fight = "fight",
        Elite = "elite",
        Rest = "rest",
        Shop = "shop",
        Treasure = "treasure",
        Boss = "boss",
    }
}

/// The labels that the editor suggests for a move; any other will do as well.
pub const INTENTS: &[&str] = &[
    "attack",
    "defend",
    "buff",
    "debuff",
    "attack_defend",
    "attack_buff",
    "attack_debuff",
    "defend_buff",
    "defend_debuff",
];

impl Op {
    /// Whether it happens to a fighter, where the others always concern the player or the doer.
    pub fn has_target(self) -> bool {
        use Op::*;
        matches!(self, Damage | Block | Apply | Heal | LoseHp | MaxHp | SetVar | AddVar | Flee | SetMove)
    }

    pub fn has_amount(self) -> bool {
        !matches!(
            self,
            Self::MoveCards
                | Self::Upgrade
                | Self::Retain
                | Self::Play
                | Self::Repeat
                | Self::Flee
                | Self::SetMove
        )
    }

    pub fn selects_cards(self) -> bool {
        matches!(
            self,
            Self::MoveCards
                | Self::CopyCards
                | Self::Upgrade
                | Self::SetCost
                | Self::Retain
                | Self::Play
                | Self::Repeat
        )
    }

    pub fn works_outside_fights(self) -> bool {
        use Op::*;
        matches!(
            self,
            Heal | LoseHp
                | Gold
                | MaxHp
                | AddCard
                | CopyCards
                | MoveCards
                | Upgrade
                | SetCost
                | SetVar
                | AddVar
        )
    }
}

impl Moment {
    pub fn is_about_a_card(self) -> bool {
        use Moment::*;
        matches!(
            self,
            BeforePlay | CardPlayed | AttackPlayed | CardDrawn | CardDiscarded | CardExhausted | CardGained
        )
    }

    pub fn is_outside_fights(self) -> bool {
        matches!(self, Self::Pickup | Self::RoomEntered | Self::Rested | Self::CardGained | Self::Bought)
    }
}

impl From<Trigger> for Moment {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::CombatStart => Self::CombatStart,
            Trigger::FirstTurn => Self::FirstTurn,
            Trigger::TurnStart => Self::TurnStart,
            Trigger::CombatEnd => Self::CombatEnd,
            Trigger::AttackPlayed => Self::AttackPlayed,
            Trigger::Pickup => Self::Pickup,
        }
    }
}

/// What the editor suggests for a status. Any other of Lucide's icons will do as well.
pub const ICONS: &[&str] = &[
    "anchor",
    "anvil",
    "asterisk",
    "battery-charging",
    "biceps-flexed",
    "bomb",
    "clock",
    "cloud-fog",
    "crosshair",
    "droplet",
    "eye",
    "feather",
    "flame",
    "flask-conical",
    "footprints",
    "ghost",
    "heart",
    "heart-crack",
    "hourglass",
    "leaf",
    "link",
    "lock",
    "moon",
    "music",
    "repeat",
    "shield",
    "shield-off",
    "skull",
    "snowflake",
    "sparkles",
    "star",
    "sun",
    "swords",
    "trending-down",
    "wind",
    "zap",
];

impl Rarity {
    /// The rarities that rewards and shops offer. Tables of weights and prices are in this order.
    pub const OFFERED: [Self; 3] = [Self::Common, Self::Uncommon, Self::Rare];

    pub fn tier(self) -> Option<usize> {
        Self::OFFERED.iter().position(|offered| *offered == self)
    }
}
