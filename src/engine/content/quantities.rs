//! The numbers that a modifier can change. Each is one entry here, and one query where it is used.

use crate::engine::keywords::described_keyword;

pub struct QuantityDef {
    pub asked_of: ModifierOwners,
    pub words: QuantityWords,
}

/// Whose modifiers count.
#[derive(Clone, Copy, PartialEq)]
pub enum ModifierOwners {
    AnyFighter,
    /// The player's statuses and relics.
    Player,
    /// Relics, potions and levels alone, since no status outlasts a fight.
    Relics,
}

pub enum QuantityWords {
    /// What it is called when it is the player's, and when it is an enemy's.
    Number([&'static str; 2]),
    /// What is so when it is above 0, and when it is not.
    Permission([&'static str; 2]),
}

const fn number(asked_of: ModifierOwners, words: [&'static str; 2]) -> QuantityDef {
    QuantityDef {
        asked_of,
        words: QuantityWords::Number(words),
    }
}

const fn permission(asked_of: ModifierOwners, words: [&'static str; 2]) -> QuantityDef {
    QuantityDef {
        asked_of,
        words: QuantityWords::Permission(words),
    }
}

use ModifierOwners::{AnyFighter, Player, Relics};

described_keyword! {
    Quantity: QuantityDef {
        HitDealt = "hit_dealt" =>
            number(AnyFighter, ["the damage of your hits", "the damage of its hits"]),
        HitTaken = "hit_taken" => number(AnyFighter,
            ["the damage that you take from a hit", "the damage that it takes from a hit"]),
        DamageTaken = "damage_taken" =>
            number(AnyFighter, ["any damage that you take", "any damage that it takes"]),
        HitUnblocked = "hit_unblocked" => number(AnyFighter,
            ["the damage of your hits past block", "the damage of its hits past block"]),
        HpLost = "hp_lost" => number(AnyFighter, ["any HP that you lose", "any HP that it loses"]),
        Healing = "healing" => number(AnyFighter, ["your healing", "its healing"]),
        BlockGained = "block_gained" =>
            number(AnyFighter, ["the block that you gain", "the block that it gains"]),
        BlockKept = "block_kept" => number(AnyFighter,
            ["the block that you keep between turns", "the block that it keeps between turns"]),
        StatusGiven = "status_given" => number(AnyFighter,
            ["the amount of a status that you give", "the amount of a status that it gives"]),
        StatusReceived = "status_received" => number(AnyFighter,
            ["the amount of a status that you receive", "the amount of a status that it receives"]),
        Energy = "energy" => number(Player, ["your energy each turn"; 2]),
        HandSize = "hand_size" => number(Player, ["the size of each new hand"; 2]),
        CardsDrawn = "cards_drawn" => number(Player, ["the number of cards that you draw"; 2]),
        CardCost = "card_cost" => number(Player, ["a card's cost"; 2]),
        CardPlayable = "card_playable" =>
            permission(Player, ["a card can be played", "a card cannot be played"]),
        EnemyHp = "enemy_hp" => number(Player, ["each enemy's HP"; 2]),
        CardsGained = "cards_gained" =>
            permission(Relics, ["a card joins your deck", "a card does not join your deck"]),
        Price = "price" => number(Relics, ["a shop's price"; 2]),
        EnergyKept = "energy_kept" =>
            number(Player, ["the energy that you keep between turns"; 2]),
        CardPlays = "card_plays" =>
            number(Player, ["the number of times that a card is played"; 2]),
        ExhaustChance = "exhaust_chance" =>
            number(Player, ["the chance in 100 that a played card is exhausted"; 2]),
        CardsScried = "cards_scried" =>
            number(Player, ["the number of cards that you scry"; 2]),
        PotionUses = "potion_uses" =>
            number(Player, ["the number of times that a potion works"; 2]),
        GoldGained = "gold_gained" => number(Player, ["the gold that you gain"; 2]),
        PotionsGained = "potions_gained" =>
            permission(Player, ["you can gain potions", "you cannot gain potions"]),
        IntentsShown = "intents_shown" =>
            permission(Player, ["you see intents", "you cannot see intents"]),
        DrawOrderShown = "draw_order_shown" =>
            permission(Player, ["you see your draw pile in order", "your draw pile is hidden"]),
        OptionAllowed = "option_allowed" =>
            permission(Player, ["an option is open", "an option is closed"]),
        RewardCards = "reward_cards" =>
            number(Relics, ["the number of cards in a reward"; 2]),
        CardRewards = "card_rewards" =>
            number(Relics, ["the number of card rewards after a fight"; 2]),
        PotionChance = "potion_chance" =>
            number(Relics, ["the chance in 100 of a potion after a fight"; 2]),
        EventFightChance = "event_fight_chance" =>
            number(Relics, ["the chance in 100 that an event room holds a fight"; 2]),
        EventShopChance = "event_shop_chance" =>
            number(Relics, ["the chance in 100 that an event room holds a shop"; 2]),
        EventTreasureChance = "event_treasure_chance" =>
            number(Relics, ["the chance in 100 that an event room holds treasure"; 2]),
        ShopRestocks = "shop_restocks" =>
            permission(Relics, ["shops restock", "shops do not restock"]),
        AnyRoom = "any_room" =>
            permission(Relics, ["you can go to any room of the next floor", "you must keep to the paths"]),
    }
}
