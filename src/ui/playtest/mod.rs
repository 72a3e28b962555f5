//! The playtest tab. Its toolbar, log and bot serve every game; each game draws its own table.

mod adviser;
mod banner;
mod board;
mod deck;
mod line;
mod log;
mod parts;
mod seats;
mod setup_page;
mod sitting;
mod timeline;
mod toolbar;

use egui::{CentralPanel, Frame, Ui};
use seats::{Control, Seat};
use sitting::Sitting;
use smol_str::SmolStr;

use super::commands::Command;
use super::desk::Desk;
use super::renames::Renames;
use super::theme::Palette;
use super::widgets::art::Gallery;
use crate::game::replay::Replay;
use crate::game::scenario::{self, Play, Scenario};
use crate::game::study::Studied;
use crate::game::{BOTS, Game, RuleSet, Seed, Setup, SetupError, Side, profiles, with_game};
use crate::table::words::counted;
use crate::table::{Document, Row, TableId, Value};

/// How one game looks and is played by hand.
pub trait View: Studied {
    /// What is on the screen beyond the game's state: the card picked up, the numbers floating away.
    type Screen: Default;

    /// `seed` is the one that the user has asked for, or 0.
    fn setup_form(ui: &mut Ui, desk: &mut Desk, setup: &mut Setup, seed: u64);

    /// The part of a set-up that a batch of games is likely to want, as one line.
    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup);

    /// One line of controls.
    fn cheats(&self, ui: &mut Ui, screen: &mut Self::Screen, state: &Self::State) -> Option<Self::Action>;

    /// The rows that the player has before them, by table and id.
    fn rows_in_play(&self, state: &Self::State) -> Vec<RowName>;

    /// What the player has now, as the table and the fields of a row to start later games from.
    fn loadout(&self, _document: &Document, _state: &Self::State) -> Option<(TableId, Value)> {
        None
    }

    /// Told of an action before it is taken. Returns whether its events are to play out one by one.
    fn anticipate(&self, screen: &mut Self::Screen, state: &Self::State, action: &Self::Action) -> bool;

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
    Run(Command),
    Edit(RowName),
}

/// A table's name, and an id in it.
pub type RowName = (&'static str, SmolStr);

/// What a view is lent for one frame.
pub struct Stage<'a> {
    pub gallery: &'a mut Gallery,
    /// Draws the log wherever the view has room for it.
    pub log: &'a mut dyn FnMut(&mut Ui),
    pub keyboard: bool,
    /// The events of the last action are still playing out.
    pub busy: bool,
    /// Who decides for the side that is to act.
    pub control: Control,
    /// The side of the person, if there is just one.
    pub person: Option<Side>,
}

/// A [`Playtester`] of whichever game.
pub trait Playtest {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool);
    fn run(&mut self, desk: &mut Desk, command: Command);
    fn try_row(&mut self, desk: &mut Desk, table: TableId, row: &Row);
    /// Stops after `actions`, with the rest of it still ahead.
    fn open_replay(&mut self, desk: &Desk, replay: Replay, actions: usize) -> Result<(), SetupError>;
    /// The game up to where it stands.
    fn replay(&self) -> Option<Replay>;
    fn seed_on_show(&self) -> Option<Seed>;
    /// The seed of the game at the table, once that is over.
    fn finished(&self) -> Option<Seed>;
    /// For the commands that need a game.
    fn can_run(&self, command: Command) -> bool;
    fn is_on(&self, command: Command) -> Option<bool>;
}

pub fn for_document(document: &Document) -> Box<dyn Playtest> {
    with_game!(RuleSet::of(document), G => Box::new(Playtester::<G>::new(document)))
}

struct Playtester<G: View> {
    /// As the form has it.
    setup: Setup,
    /// 0 for a new one each time.
    seed: u64,
    setting_up: bool,
    cheating: bool,
    failure: Option<SetupError>,
    sitting: Option<Sitting<G>>,
    seats: [Seat; 2],
    renames: Renames,
    /// When the bot acts next, while it plays on.
    bot_due: Option<f64>,
    /// When a bot that has a side of its own does.
    seat_due: Option<f64>,
}

impl<G: View> Playtester<G> {
    fn new(document: &Document) -> Self {
        Self {
            renames: Renames::from_now_on(document),
            setup: Setup::default(),
            seed: 0,
            setting_up: true,
            cheating: false,
            failure: None,
            sitting: None,
            seats: [false, G::is_two_sided()].map(|is_bot| Seat { bot: BOTS[0].into(), is_bot }),
            seat_due: None,
            bot_due: None,
        }
    }

    fn start(&mut self, desk: &Desk, setup: Setup, seed: u64) {
        match Sitting::start(&desk.workspace, setup, Seed::given_or_fresh(seed)) {
            Ok(mut sitting) => {
                // Or its first frame would show a bot's hand.
                sitting.seat(&self.seats);
                (self.sitting, self.failure, self.setting_up) = (Some(sitting), None, false);
            }
            Err(failure) => (self.failure, self.setting_up, self.bot_due) = (Some(failure), true, None),
        }
    }

    /// The last game's set-up, on the tables as they are now.
    fn start_again(&mut self, desk: &Desk, seed: u64) {
        if let Some(setup) = self.sitting.as_ref().map(|sitting| sitting.setup.clone()) {
            self.start(desk, setup, seed);
        }
    }

    fn follow_renames(&mut self, desk: &Desk) {
        for renaming in self.renames.take(&desk.workspace, true) {
            self.setup.follow(&renaming);
            self.seats.iter_mut().for_each(|seat| profiles::follow(&mut seat.bot, &renaming));
        }
    }

    fn keep_up(&mut self, desk: &Desk) {
        self.follow_renames(desk);
        if let Some(sitting) = &mut self.sitting {
            sitting.follow_edits(&desk.workspace);
            sitting.seat(&self.seats);
        }
    }

    fn let_the_bot_play(&mut self, ui: &Ui, desk: &mut Desk) {
        let now = ui.input(|input| input.time);
        let (Some(due), Some(sitting)) =
            (self.bot_due, self.sitting.as_mut().filter(|sitting| !sitting.is_busy()))
        else {
            return;
        };
        if now >= due {
            let pace = f64::from(desk.preferences.pace);
            let mut wait = None;
            if sitting.is_over() {
                self.start_again(desk, 0);
            } else {
                // At once means at once, whatever a profile says.
                match sitting.bot_step((pace > 0.0).then_some(now)) {
                    Ok(left) => wait = left,
                    Err(error) => {
                        self.bot_due = None;
                        desk.refuse(error);
                    }
                }
            }
            let ended = self.sitting.as_ref().is_some_and(Sitting::is_over);
            self.bot_due =
                self.bot_due.map(|_| now + wait.unwrap_or(if ended { 1.0 + 5.0 * pace } else { 1.5 * pace }));
        }
        ui.ctx().request_repaint_after_secs(self.bot_due.map_or(0.0, |due| (due - now).max(0.0)) as f32);
    }
}

impl<G: View> Playtest for Playtester<G> {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool) {
        self.follow_renames(desk);
        if !self.setting_up {
            self.keep_up(desk);
            self.let_the_bot_play(ui, desk);
            self.let_a_seated_bot_move(ui, desk);
            self.toolbar(ui, desk);
        }
        CentralPanel::no_frame().frame(Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
            match self.sitting.as_mut().filter(|_| !self.setting_up) {
                Some(sitting) => {
                    if sitting.show(ui, desk, keyboard, self.cheating) {
                        self.bot_due = None;
                    }
                }
                None => self.setup_page(ui, desk),
            }
        });
    }

    fn run(&mut self, desk: &mut Desk, command: Command) {
        self.setting_up = command == Command::SetUp;
        self.keep_up(desk);
        match (command, &mut self.sitting) {
            (Command::NewRun, _) if G::is_two_sided() => self.start(desk, self.setup.clone(), self.seed),
            (Command::NewRun, _) => self.start(desk, self.setup.whole_run(), self.seed),
            (Command::PlayAgain, Some(sitting)) => {
                let seed = sitting.seed().get();
                self.start_again(desk, seed);
            }
            (Command::PlayAnew, _) => self.start_again(desk, 0),
            (Command::BotStep, Some(sitting)) => {
                self.bot_due = None;
                sitting.bot_step(None).err().into_iter().for_each(|error| desk.refuse(error));
            }
            (Command::Rewind | Command::Advance, Some(sitting)) => {
                self.bot_due = None;
                sitting.go_to(sitting.taken().saturating_add_signed(if command == Command::Rewind {
                    -1
                } else {
                    1
                }));
            }
            (Command::Cheats, _) => self.cheating ^= true,
            (Command::KeepLoadout, Some(sitting)) => {
                let loadout = sitting.game.loadout(desk.workspace.document(), &sitting.state);
                desk.requests
                    .extend(loadout.map(|(table, fields)| super::desk::Request::KeepRow(table, fields)));
            }
            (Command::KeepScenario, Some(sitting)) => {
                let document = desk.workspace.document();
                let fields = Scenario::of_playtest(&sitting.game, sitting.replay(), &sitting.state)
                    .write::<G>(document);
                let name = format!(
                    "{} in {}",
                    counted(sitting.taken(), "action"),
                    sitting.setup.subject(RuleSet::of(document))
                );
                desk.keep_row(document.id_of(scenario::TABLE), &name, &fields);
            }
            (Command::BotPlay, _) => self.bot_due = self.bot_due.xor(Some(0.0)),
            _ => (self.failure, self.bot_due) = (None, None),
        }
    }

    fn try_row(&mut self, desk: &mut Desk, table: TableId, row: &Row) {
        self.follow_renames(desk);
        if desk.workspace.document()[table].schema.name == scenario::TABLE {
            let Scenario { setup, seed, play, .. } = Scenario::read::<G>(row.record());
            let mut replay = Replay::begin(desk.workspace.document(), setup, seed);
            if let Play::Actions(commands) = play {
                replay.actions = commands;
            }
            self.open_replay(desk, replay, usize::MAX)
                .unwrap_or_else(|failure| (self.failure, self.setting_up) = (Some(failure), true));
        } else if desk.workspace.document()[table].schema.name == crate::rules::profile::TABLE {
            self.seats[0].bot = row.id().to_string();
            self.start(desk, self.setup.clone(), self.seed);
            self.bot_due = self.sitting.as_ref().filter(|_| !self.setting_up).map(|_| 0.0);
        } else if let Some(setup) = G::trial(desk.workspace.document(), table, row, &self.setup) {
            self.bot_due = None;
            self.start(desk, setup, self.seed);
        }
    }

    fn open_replay(&mut self, desk: &Desk, replay: Replay, actions: usize) -> Result<(), SetupError> {
        let is_here = |bot: &String| profiles::bots(desk.workspace.document()).contains(&bot.as_str());
        for (seat, bot) in self.seats.iter_mut().zip([&replay.bot, &replay.setup.opponent]) {
            bot.clone().filter(is_here).into_iter().for_each(|bot| seat.bot = bot);
        }
        // A game that is yet to be played has a person wherever it names no bot.
        if G::is_two_sided()
            && replay.actions.is_empty()
            && replay.bot.is_some() != replay.setup.opponent.is_some()
        {
            (self.seats[0].is_bot, self.seats[1].is_bot) = (replay.bot.is_some(), replay.bot.is_none());
        }
        self.sitting = Some(Sitting::of_replay(&desk.workspace, replay, actions)?);
        (self.failure, self.setting_up, self.bot_due) = (None, false, None);
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        self.sitting.as_ref().map(Sitting::replay)
    }

    fn seed_on_show(&self) -> Option<Seed> {
        self.sitting.as_ref().filter(|_| !self.setting_up).map(Sitting::seed)
    }

    fn finished(&self) -> Option<Seed> {
        self.sitting.as_ref().filter(|sitting| sitting.is_over()).map(Sitting::seed)
    }

    fn can_run(&self, command: Command) -> bool {
        self.sitting.as_ref().is_some_and(|sitting| match command {
            Command::Rewind => sitting.taken() > 0,
            Command::KeepLoadout => !G::is_two_sided(),
            Command::Advance => sitting.taken() < sitting.timeline.captions.len(),
            _ => true,
        })
    }

    fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::BotPlay => Some(self.bot_due.is_some()),
            Command::Cheats => Some(self.cheating),
            _ => None,
        }
    }
}
