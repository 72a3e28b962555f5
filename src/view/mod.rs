//! How games look: the theme, the widgets and each rule set's table. The playtest, the playable
//! builds and the exported pictures are all drawn with these. Nothing here knows of the editor.

pub mod board;
pub mod deck;
#[cfg(target_family = "wasm")]
pub mod fetch;
pub mod line;
pub mod log;
mod parts;
#[cfg(feature = "gui")]
pub mod pictures;
mod playout;
pub mod theme;
pub mod widgets;

use egui::Ui;
pub use parts::{DIGITS, is_narrow};
pub use playout::Playout;
use smol_str::SmolStr;
use widgets::art::Gallery;

use crate::game::script::Scripted;
use crate::game::{Game, Side};

/// How one game looks and is played by hand.
pub trait View: Scripted {
    /// What is on the screen beyond the game's state: the card picked up, the numbers floating
    /// away.
    type Screen: Default;

    /// The least width that it can be laid out in, in points.
    const NARROWEST: f32 = 820.0;

    /// Which backdrop a playable build puts behind it.
    fn scenery(_state: &Self::State) -> u32 {
        0
    }

    /// Told of an action before it is taken. Returns whether its events are to play out one by one.
    fn anticipate(
        &self,
        screen: &mut Self::Screen,
        state: &Self::State,
        action: &Self::Action,
    ) -> bool;

    /// Told of each event as it plays out. Returns whether to pause after it.
    fn witness(&self, screen: &mut Self::Screen, event: &Self::Event, now: f64) -> bool;

    fn show(
        &self,
        ui: &mut Ui,
        screen: &mut Self::Screen,
        state: &Self::State,
        stage: &mut Stage,
    ) -> Option<Move<Self>>;
}

/// What the player asks for at the table.
pub enum Move<G: Game> {
    Act(G::Action),
    BotStep,
    PlayAnew,
    Edit(RowName),
}

/// A table's name, and an id in it.
pub type RowName = (&'static str, SmolStr);

/// What a view is lent for one frame.
pub struct Stage<'a> {
    pub gallery: &'a mut Gallery,
    /// Draws the log wherever the view has room for it.
    pub log: Option<&'a mut dyn FnMut(&mut Ui)>,
    /// What the button says that starts another game.
    pub anew: String,
    pub keyboard: bool,
    /// The events of the last action are still playing out.
    pub busy: bool,
    /// Who decides for the side that is to act.
    pub control: Control,
    /// The side of the person, if there is just one.
    pub person: Option<Side>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Person,
    Bot,
    /// The game has been rewound, and a move now would replace what came after.
    PausedBot,
}
