//! The flags that say how a game starts, shared by every subcommand that plays.

use crate::Setup;

#[derive(clap::Args)]
#[command(next_help_heading = "Set-up")]
pub struct SetupFlags {
    /// Decides all chance; 0 picks one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Play this one fight instead of a run; or this battle, or a pairing of decks as WHITE:BLACK
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// In a game of two sides, the bot or profile that plays the second [default: greedy]
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Play as this character [default: the first]
    #[arg(long, value_name = "ID")]
    character: Option<String>,
    /// The deck, as in strike,strike,bash+
    #[arg(long, value_name = "CARDS")]
    deck: Option<String>,
    /// The relics, as in a,b; "" for none
    #[arg(long, value_name = "RELICS")]
    relics: Option<String>,
    /// The potions, as in a,b
    #[arg(long, value_name = "POTIONS")]
    potions: Option<String>,
    /// The level of difficulty [default: 0]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// How many unlocks have been earned [default: all]
    #[arg(long, value_name = "N")]
    unlocks: Option<u32>,
    /// HP at the start
    #[arg(long, value_name = "N")]
    hp: Option<i32>,
    /// The most HP
    #[arg(long, value_name = "N")]
    max_hp: Option<i32>,
    /// Take the deck, the relics and the HP that are left out from this loadout
    #[arg(long, value_name = "ID")]
    loadout: Option<String>,
    /// Take them from a bot that has played up to this floor; a run goes on from there
    #[arg(long, value_name = "N")]
    floor: Option<u32>,
    /// Shuffle nothing: draw the deck in the order given
    #[arg(long)]
    stacked: bool,
}

impl SetupFlags {
    pub fn setup(&self) -> Setup {
        let ids = |list: &String| {
            list.split(',')
                .map(str::trim)
                .filter(|id| !id.is_empty())
                .map(String::from)
                .collect()
        };
        Setup {
            encounter: self.encounter.clone(),
            opponent: self.opponent.clone(),
            character: self.character.clone(),
            deck: self.deck.as_ref().map(ids),
            relics: self.relics.as_ref().map(ids),
            potions: self.potions.as_ref().map(ids),
            level: self.level.filter(|level| *level > 0),
            unlocks: self.unlocks,
            hp: self.hp,
            max_hp: self.max_hp,
            stacked: self.stacked,
            loadout: self.loadout.clone(),
            floor: self.floor,
            ..Setup::default()
        }
    }
}
