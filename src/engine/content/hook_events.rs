//! The events that a hook can answer. Each is one entry here, and one call where it happens.

use super::Stage;
use crate::engine::keywords::described_keyword;
use crate::engine::words::{singular, with_article};

pub struct HookEventDef {
    pub hearers: HookListeners,
    pub about: About,
    /// When it happens, as the player is told and as it is said of an enemy. `{card}` and
    /// `{attack}` stand for the card that it is about.
    pub words: [&'static str; 2],
    /// What follows "the number of".
    pub counted: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum HookListeners {
    /// Whatever any fighter has, in a fight.
    Fighters,
    /// Whatever the player has, as a fight is won.
    Winner,
    /// Relics, potions, levels and cards, between fights.
    Belongings,
    /// The relic that it is about, between fights.
    Relic,
    /// The status that it is about.
    Status,
}

#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Nothing,
    /// That card hears of it first, wherever it lies.
    Card,
    /// The other fighter, such as the other end of a hit, is the hook's opponent.
    Hit,
}

const fn event(
    hearers: HookListeners,
    about: About,
    counted: &'static str,
    words: [&'static str; 2],
) -> HookEventDef {
    HookEventDef {
        hearers,
        about,
        words,
        counted,
    }
}

use About::{Card, Hit, Nothing};
use HookListeners::{Belongings, Fighters, Relic, Status, Winner};

described_keyword! {
    HookEvent: HookEventDef {
        CombatStart = "combat_start" =>
            event(Fighters, Nothing, "starts of a fight", ["as each fight starts"; 2]),
        FirstTurn = "first_turn" =>
            event(Fighters, Nothing, "first turns", ["on the first turn of each fight"; 2]),
        BeforeDraw = "before_draw" => event(Fighters, Nothing, "new hands",
            ["before you draw each turn", "at the start of its turn"]),
        TurnStart = "turn_start" => event(Fighters, Nothing, "turns started",
            ["at the start of each turn", "at the start of its turn"]),
        TurnEnd = "turn_end" => event(Fighters, Nothing, "turns ended",
            ["at the end of your turn", "at the end of its turn"]),
        RoundEnd = "round_end" =>
            event(Fighters, Nothing, "rounds ended", ["at the end of each round"; 2]),
        CombatEnd = "combat_end" =>
            event(Winner, Nothing, "fights won", ["when you win a fight"; 2]),
        BeforePlay = "before_play" =>
            event(Fighters, Card, "cards begun", ["as you play {card}"; 2]),
        CardPlayed = "card_played" =>
            event(Fighters, Card, "cards played", ["after you play {card}"; 2]),
        AttackPlayed = "attack_played" =>
            event(Fighters, Card, "attacks played", ["after you play {attack}"; 2]),
        CardDrawn = "card_drawn" =>
            event(Fighters, Card, "cards drawn", ["when you draw {card}"; 2]),
        CardDiscarded = "card_discarded" =>
            event(Fighters, Card, "cards discarded", ["when you discard {card}"; 2]),
        CardExhausted = "card_exhausted" =>
            event(Fighters, Card, "cards exhausted", ["when {card} is exhausted"; 2]),
        Shuffle = "shuffle" => event(Fighters, Nothing, "shuffles", ["when you shuffle"; 2]),
        Attacked = "attacked" =>
            event(Fighters, Hit, "hits taken", ["when you are hit", "when it is hit"]),
        DamageDealt = "damage_dealt" =>
            event(Fighters, Hit, "hits dealt", ["when you land a hit", "when it lands a hit"]),
        HpLost = "hp_lost" => event(Fighters, Nothing, "times that you lost HP",
            ["when you lose HP", "when it loses HP"]),
        Healed = "healed" =>
            event(Fighters, Nothing, "times that you healed", ["when you heal", "when it heals"]),
        BlockGained = "block_gained" => event(Fighters, Nothing, "times that you gained block",
            ["when you gain block", "when it gains block"]),
        StatusGained = "status_gained" => event(Fighters, Nothing, "statuses gained",
            ["when you gain a status", "when it gains a status"]),
        Death = "death" => event(Fighters, Nothing, "deaths", ["when you die", "when it dies"]),
        EnemyDied = "enemy_died" => event(Fighters, Nothing, "enemies killed",
            ["when an enemy dies", "when an ally dies"]),
        Pickup = "pickup" => event(Relic, Nothing, "pickups", ["when you gain this"; 2]),
        RoomEntered = "room_entered" =>
            event(Belongings, Nothing, "rooms entered", ["when you enter a room"; 2]),
        Rested = "rested" => event(Belongings, Nothing, "rests", ["when you rest"; 2]),
        CardGained = "card_gained" =>
            event(Belongings, Card, "cards gained", ["when {card} joins your deck"; 2]),
        Bought = "bought" =>
            event(Belongings, Nothing, "purchases", ["when you buy something"; 2]),
        CardRemoved = "card_removed" =>
            event(Belongings, Card, "cards removed", ["when {card} leaves your deck"; 2]),
        ActEntered = "act_entered" =>
            event(Belongings, Nothing, "acts entered", ["when an act begins"; 2]),
        GoldGained = "gold_gained" =>
            event(Fighters, Nothing, "gains of gold", ["when you gain gold"; 2]),
        PotionUsed = "potion_used" =>
            event(Fighters, Nothing, "potions used", ["when you use a potion"; 2]),
        CardRetained = "card_retained" =>
            event(Fighters, Card, "cards retained", ["when {card} is retained"; 2]),
        Scried = "scried" =>
            event(Fighters, Nothing, "times that you scried", ["when you scry"; 2]),
        StatusGiven = "status_given" =>
            event(Fighters, Hit, "statuses given",
                ["when you give another a status", "when it gives another a status"]),
        BlockBroken = "block_broken" =>
            event(Fighters, Hit, "times that you broke block",
                ["when you break an enemy's block", "when it breaks your block"]),
        EnemyEntered = "enemy_entered" =>
            event(Fighters, Hit, "enemies met", ["when an enemy enters", "when an ally enters"]),
        AllyDied = "ally_died" =>
            event(Fighters, Nothing, "allies lost",
                ["when an ally dies", "when one of your allies dies"]),
        Signal = "signal" =>
            event(Fighters, Nothing, "signals", ["when a signal is sent"; 2]),
        GroupChanged = "group_changed" =>
            event(Fighters, Nothing, "changes within a group",
                ["when your status in a group changes", "when its status in a group changes"]),
        Started = "started" =>
            event(Status, Nothing, "starts", ["when this starts"; 2]),
        Ended = "ended" =>
            event(Status, Nothing, "ends", ["when this ends"; 2]),
        Released = "released" =>
            event(Status, Nothing, "releases", ["when this is released"; 2]),
    }
}

impl HookEvent {
    /// Such as `you've discarded a card`. `None` if it is nothing that the player does.
    pub fn as_a_deed(self) -> Option<String> {
        let counted = self.def().counted;
        if let Some(deed) = counted.strip_prefix("times that you ") {
            return Some(format!("you've {}", deed.replace("broke", "broken")));
        }
        let (things, done) = counted
            .split_once(' ')
            .filter(|(_, done)| !done.contains(' '))?;
        (things != "first" && things != "new")
            .then(|| format!("you've {done} {}", with_article(&singular(things))))
    }

    pub fn is_about_a_card(self) -> bool {
        self.def().about == About::Card
    }

    pub fn stage(self) -> Stage {
        match self.def().hearers {
            Fighters | Status => Stage::Fighting,
            Winner => Stage::Won,
            Belongings | Relic => Stage::BetweenFights,
        }
    }
}
