//! The words that the deck game's tables use.

use crate::engine::keywords::{Keyword, keywords};

keywords! {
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
        /// One of the other side, whom the player is asked for.
        Chosen = "chosen",
        /// The ends of the other side. The player stands behind any allies.
        Front = "front",
        Back = "back",
        /// Whoever has the least HP on the other side.
        Weakest = "weakest",
        FrontAlly = "front_ally",
        BackAlly = "back_ally",
        WeakestAlly = "weakest_ally",
        ChosenAlly = "chosen_ally",
    }

    /// Where a card is put.
    #[derive(Default)]
    Pile {
        #[default]
        Discard = "discard",
        Draw = "draw",
        Hand = "hand",
        /// The top of the draw pile.
        Top = "top",
        Exhaust = "exhaust",
        Aside = "aside",
        /// Out of the fight; between fights, out of the deck.
        Gone = "gone",
        /// The bottom of the draw pile.
        Bottom = "bottom",
    }

    /// Where cards are looked for.
    #[derive(Default)]
    Place {
        Hand = "hand",
        Draw = "draw",
        Discard = "discard",
        Exhaust = "exhaust",
        Aside = "aside",
        /// The hand, the draw pile, the discard pile and the card being played.
        #[default]
        Deck = "deck",
        /// Every card that rewards can offer.
        Pool = "pool",
        /// The card whose effect this is.
        This = "this",
        /// The card that the event is about.
        Event = "event",
        /// Those that the last effect on cards concerned.
        Last = "last",
        /// The last card whose play has finished in this fight.
        Previous = "previous",
        /// The deck as the run has it, whatever has become of its cards in this fight.
        Owned = "owned",
    }

    Pick { All = "all", Random = "random", Top = "top", Choose = "choose", UpTo = "up_to" }

    #[derive(Default)]
    Lasts { #[default] Fight = "fight", Turn = "turn", UntilPlayed = "until_played", Run = "run" }

    /// Where a card must lie for its hook to hear of other things than itself.
    Scope { Hand = "hand", Anywhere = "anywhere" }

    /// How a modifier changes a number, in the order in which they apply.
    How { Add = "add", Percent = "percent", Set = "set", AtLeast = "at_least", AtMost = "at_most" }

    /// The kind of row that something comes from.
    Origin {
        Card = "card",
        Relic = "relic",
        Status = "status",
        Enemy = "enemy",
        Potion = "potion",
        Level = "level",
        Menu = "menu",
        Act = "act",
    }

    WareKind { Card = "card", Relic = "relic", Removal = "remove", Potion = "potion" }

    /// The words of an intent that conditions can ask for.
    Purpose { Attack = "attack", Defend = "defend", Buff = "buff", Debuff = "debuff" }

    /// When a potion can be used.
    Usable { Fight = "fight", Anywhere = "anywhere", Never = "never" }
    /// A card's `target`.
    Aim { Enemy = "enemy", Player = "self", All = "all", Nothing = "none" }

    Pattern { Random = "random", Cycle = "cycle", First = "first" }

    EncounterPool { Easy = "easy", Normal = "normal", Elite = "elite", Boss = "boss", Event = "event" }

    RoomKind {
        Fight = "fight",
        Elite = "elite",
        Rest = "rest",
        Shop = "shop",
        Treasure = "treasure",
        Boss = "boss",
        Event = "event",
    }

    /// When effects happen. Once a fight is won, and between fights, what they change is for good.
    Stage { Fighting = "fighting", Won = "won", BetweenFights = "between_fights" }
}

impl Target {
    /// Whom it is, as the player is told.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Doer | Self::Player => "yourself",
            Self::Opponent => "the target",
            Self::All => "all enemies",
            Self::Random => "a random enemy",
            Self::Ally => "a random ally",
            Self::Allies => "all allies",
            Self::Attacker => "the attacker",
            Self::Chosen => "an enemy of your choice",
            Self::Front => "the front enemy",
            Self::Back => "the back enemy",
            Self::Weakest => "the weakest enemy",
            Self::FrontAlly => "the front ally",
            Self::BackAlly => "the back ally",
            Self::WeakestAlly => "the weakest ally",
            Self::ChosenAlly => "an ally of your choice",
        }
    }

    /// Whether it reaches others on the doer's own side.
    pub fn is_among_allies(self) -> bool {
        use Target::*;
        matches!(
            self,
            Ally | Allies | FrontAlly | BackAlly | WeakestAlly | ChosenAlly
        )
    }
}

impl Pile {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Discard => "your discard pile",
            Self::Draw => "your draw pile",
            Self::Hand => "your hand",
            Self::Top => "the top of your draw pile",
            Self::Exhaust => "your exhaust pile",
            Self::Aside => "the cards set aside",
            Self::Gone => "nowhere",
            Self::Bottom => "the bottom of your draw pile",
        }
    }
}

impl Place {
    /// What follows "cards" to say where they are.
    pub fn in_words(self, preposition: &str) -> String {
        match self {
            Self::Hand | Self::Deck => format!(" {preposition} your {}", self.name()),
            Self::Draw | Self::Discard | Self::Exhaust => {
                format!(" {preposition} your {} pile", self.name())
            }
            Self::Aside => " set aside".into(),
            Self::Last => " among those".into(),
            Self::Previous => " played last".into(),
            Self::Owned => " that you own".into(),
            Self::Pool | Self::This | Self::Event => String::new(),
        }
    }
}

impl Lasts {
    /// What ends a phrase to say for how long it holds.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Fight => "",
            Self::Turn => " this turn",
            Self::UntilPlayed => " until played",
            Self::Run => " for good",
        }
    }
}
