//! The playtest tab. Its toolbar, log and bot serve every game; each game draws its own table.

mod adviser;
mod banner;
mod board;
mod deck;
mod kept_run;
mod learning;
mod line;
mod parts;
mod seats;
mod session;
mod setup_page;
mod timeline;
mod toolbar;

use egui::{CentralPanel, Frame, Ui};
use kept_run::RunKeeper;
use seats::Seat;
use session::PlaytestSession;

use super::commands::Command;
use super::context::UiContext;
use super::renames::Renames;
use crate::engine::Seed;
use crate::game::replay::Replay;
use crate::game::scenario::{self, Play, Scenario};
use crate::game::study::Studied;
use crate::game::{BOTS, Previews, Setup, SetupError, profiles};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::words::counted;
use crate::table::{Document, Row, TableId, Value};
use crate::view::theme::Palette;
use crate::view::{RowName, View};

/// What the playtest needs of a game beyond its view.
pub trait Playtested: View + Studied + Previews {
    /// `seed` is the one that the user has asked for, or 0.
    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, seed: u64);

    /// The part of a set-up that a batch of games is likely to want, as one line.
    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup);

    /// One line of controls.
    fn cheats(
        &self,
        ui: &mut Ui,
        screen: &mut Self::Screen,
        state: &Self::State,
    ) -> Option<Self::Action>;

    /// The rows that the player has before them, by table and id.
    fn rows_in_play(&self, state: &Self::State) -> Vec<RowName>;

    /// What the player has now, as the table and the fields of a row to start later games from.
    fn loadout(&self, _document: &Document, _state: &Self::State) -> Option<(TableId, Value)> {
        None
    }
}

/// A [`Playtester`] of whichever game.
pub trait Playtest {
    /// The run in progress is kept in this file, which may hold one already.
    fn keep_run_in(&mut self, file: std::path::PathBuf);
    fn show(&mut self, ui: &mut Ui, context: &mut UiContext, keyboard: bool);
    fn run(&mut self, context: &mut UiContext, command: Command);
    fn try_row(&mut self, context: &mut UiContext, table: TableId, row: &Row);
    fn play(&mut self, context: &UiContext, setup: Setup);
    /// Stops after `actions`, with the rest of it still ahead.
    fn open_replay(
        &mut self,
        context: &UiContext,
        replay: Replay,
        actions: usize,
    ) -> Result<(), SetupError>;
    /// The game up to where it stands.
    fn replay(&self) -> Option<Replay>;
    fn seed_on_show(&self) -> Option<Seed>;
    /// The seed of the game at the table, once that is over.
    fn finished(&self) -> Option<Seed>;
    /// Tells whether a command that needs a game can run now.
    fn can_run(&self, command: Command) -> bool;

    #[cfg(test)]
    fn is_learning(&self) -> bool;
    fn is_on(&self, command: Command) -> Option<bool>;
}

pub fn for_document(document: &Document) -> Box<dyn Playtest> {
    with_game!(RuleSet::of(document), G => Box::new(Playtester::<G>::new(document)))
}

struct Playtester<G: Playtested> {
    /// This is the set-up as the form has it.
    setup: Setup,
    /// 0 for a new one each time.
    seed: u64,
    setting_up: bool,
    cheating: bool,
    failure: Option<SetupError>,
    session: Option<PlaytestSession<G>>,
    keeper: RunKeeper,
    seats: [Seat; 2],
    renames: Renames,
    /// When the bot acts next, while it plays on.
    bot_due: Option<f64>,
    /// When a bot that has a side of its own does.
    seat_due: Option<f64>,
    learning: Option<learning::Learning>,
    /// **Step** was pressed before the bot had learnt.
    owes_a_step: bool,
}

impl<G: Playtested> Playtester<G> {
    fn new(document: &Document) -> Self {
        Self {
            renames: Renames::from_now_on(document),
            setup: Setup::default(),
            seed: 0,
            setting_up: true,
            cheating: false,
            failure: None,
            session: None,
            keeper: RunKeeper::default(),
            seats: [false, G::is_two_sided()].map(|is_bot| Seat {
                bot: BOTS[0].into(),
                is_bot,
            }),
            seat_due: None,
            learning: None,
            owes_a_step: false,
            bot_due: None,
        }
    }

    fn start(&mut self, context: &UiContext, setup: Setup, seed: u64) {
        match PlaytestSession::start(&context.workspace, setup, Seed::given_or_fresh(seed)) {
            Ok(session) => self.put_on_the_table(session),
            Err(failure) => self.fail(failure),
        }
    }

    fn fail(&mut self, failure: SetupError) {
        self.failure = Some(failure);
        self.setting_up = true;
        self.bot_due = None;
    }

    /// The last game's set-up, on the tables as they are now.
    fn start_again(&mut self, context: &UiContext, seed: u64) {
        if let Some(setup) = self.session.as_ref().map(|session| session.setup.clone()) {
            self.start(context, setup, seed);
        }
    }

    fn follow_renames(&mut self, context: &UiContext) {
        for renaming in self.renames.take(&context.workspace, true) {
            G::follow(&mut self.setup, &renaming);
            self.keeper.follow::<G>(&renaming);
            for seat in self.seats.iter_mut() {
                profiles::follow(&mut seat.bot, &renaming);
            }
        }
    }

    fn keep_up(&mut self, context: &UiContext) {
        self.follow_renames(context);
        if let Some(session) = &mut self.session {
            session.follow_edits(&context.workspace);
            session.seat(&self.seats);
        }
    }

    fn let_the_bot_play(&mut self, ui: &Ui, context: &mut UiContext) {
        let now = ui.input(|input| input.time);
        let (Some(due), Some(session)) = (
            self.bot_due,
            self.session.as_mut().filter(|session| !session.is_busy()),
        ) else {
            return;
        };
        if now >= due {
            let pace = f64::from(context.preferences.pace);
            let mut wait = None;
            if session.is_over() {
                self.start_again(context, 0);
            } else {
                // At once means at once, whatever a profile says.
                match session.bot_step((pace > 0.0).then_some(now)) {
                    Ok(left) => wait = left,
                    Err(error) => {
                        self.bot_due = None;
                        context.refuse(error);
                    }
                }
            }
            let ended = self.session.as_ref().is_some_and(PlaytestSession::is_over);
            self.bot_due = self
                .bot_due
                .map(|_| now + wait.unwrap_or(if ended { 1.0 + 5.0 * pace } else { 1.5 * pace }));
        }
        let wait = self.bot_due.map_or(0.0, |due| (due - now).max(0.0));
        ui.ctx().request_repaint_after_secs(wait as f32);
    }
}

impl<G: Playtested> Playtest for Playtester<G> {
    fn keep_run_in(&mut self, file: std::path::PathBuf) {
        self.keeper = RunKeeper::in_file(file);
    }

    fn show(&mut self, ui: &mut Ui, context: &mut UiContext, keyboard: bool) {
        self.follow_renames(context);
        if !self.setting_up {
            self.keep_up(context);
            if !self.let_the_bot_learn(ui, context) {
                self.take_the_owed_step(context);
                self.let_the_bot_play(ui, context);
                self.let_a_seated_bot_move(ui, context);
            }
            self.toolbar(ui, context);
            self.learning_strip(ui);
        }
        CentralPanel::no_frame()
            .frame(Frame::new().fill(Palette::of(ui).canvas))
            .show(ui, |ui| {
                match self.session.as_mut().filter(|_| !self.setting_up) {
                    Some(session) => {
                        if session.show(ui, context, keyboard, self.cheating) {
                            self.bot_due = None;
                        }
                    }
                    None => self.setup_page(ui, context, keyboard),
                }
            });
        // A bot that plays on acts too often for each action to be written down.
        if self.bot_due.is_none() {
            self.keep_the_run();
        }
    }

    #[cfg(test)]
    fn is_learning(&self) -> bool {
        self.learning.is_some()
    }

    fn run(&mut self, context: &mut UiContext, command: Command) {
        self.setting_up = command == Command::SetUp;
        self.keep_up(context);
        match (command, &mut self.session) {
            (Command::NewRun, _) if G::is_two_sided() => {
                self.start(context, self.setup.clone(), self.seed)
            }
            (Command::NewRun, _) => self.start(context, self.setup.whole_run(), self.seed),
            (Command::PlayAgain, Some(session)) => {
                let seed = session.seed().get();
                self.start_again(context, seed);
            }
            (Command::PlayAnew, _) => self.start_again(context, 0),
            (Command::BotStep, Some(_)) => {
                self.bot_due = None;
                self.owes_a_step = true;
                self.take_the_owed_step(context);
            }
            (Command::Rewind | Command::Advance, Some(session)) => {
                self.bot_due = None;
                let to = if command == Command::Rewind {
                    session.taken().checked_sub(1)
                } else {
                    session.timeline.next()
                };
                if let Some(Err(refusal)) = to.map(|actions| session.go_to(actions)) {
                    context.refuse(refusal);
                }
            }
            (Command::Cheats, _) => self.cheating ^= true,
            (Command::KeepLoadout, Some(session)) => {
                let loadout = session
                    .game
                    .loadout(context.workspace.document(), &session.state);
                context.requests.extend(
                    loadout.map(|(table, fields)| super::context::Request::KeepRow(table, fields)),
                );
            }
            (Command::KeepScenario, Some(session)) => {
                let document = context.workspace.document();
                let replay = session.replay();
                if replay.start.is_some() {
                    return context.refuse(
                        "A scenario is played from its start, and this game would go otherwise on \
                         the tables as they are now.",
                    );
                }
                let fields = Scenario::of_playtest(&session.game, replay, &session.state)
                    .write::<G>(document);
                let name = format!(
                    "{} in {}",
                    counted(session.taken(), "action"),
                    G::subject(&session.setup)
                );
                context.keep_row(document.id_of(scenario::TABLE), &name, &fields);
            }
            (Command::BotPlay, _) => self.bot_due = self.bot_due.xor(Some(0.0)),
            _ => {
                self.failure = None;
                self.bot_due = None;
            }
        }
    }

    fn play(&mut self, context: &UiContext, setup: Setup) {
        self.start(context, setup, 0);
    }

    fn try_row(&mut self, context: &mut UiContext, table: TableId, row: &Row) {
        self.follow_renames(context);
        if context.workspace.document()[table].schema.name == scenario::TABLE {
            let Scenario {
                setup, seed, play, ..
            } = Scenario::read::<G>(row.record());
            let mut replay = Replay::begin::<G>(context.workspace.document(), setup, seed);
            if let Play::Actions(commands) = play {
                replay.actions = commands;
            }
            self.open_replay(context, replay, usize::MAX)
                .unwrap_or_else(|failure| self.fail(failure));
        } else if context.workspace.document()[table].schema.name == crate::language::profile::TABLE
        {
            self.seats[0].bot = row.id().to_string();
            self.start(context, self.setup.clone(), self.seed);
            self.bot_due = self
                .session
                .as_ref()
                .filter(|_| !self.setting_up)
                .map(|_| 0.0);
        } else if let Some(setup) = G::trial(context.workspace.document(), table, row, &self.setup)
        {
            self.bot_due = None;
            self.start(context, setup, self.seed);
        }
    }

    fn open_replay(
        &mut self,
        context: &UiContext,
        replay: Replay,
        actions: usize,
    ) -> Result<(), SetupError> {
        let is_here =
            |bot: &String| profiles::bots(context.workspace.document()).contains(&bot.as_str());
        for (seat, bot) in self
            .seats
            .iter_mut()
            .zip([&replay.bot, &replay.setup.opponent])
        {
            if let Some(bot) = bot.clone().filter(is_here) {
                seat.bot = bot;
            }
        }
        // A game that is yet to be played has a person wherever it names no bot.
        if G::is_two_sided()
            && replay.actions.is_empty()
            && replay.bot.is_some() != replay.setup.opponent.is_some()
        {
            self.seats[0].is_bot = replay.bot.is_some();
            self.seats[1].is_bot = replay.bot.is_none();
        }
        self.put_on_the_table(PlaytestSession::of_replay(
            &context.workspace,
            replay,
            actions,
        )?);
        self.bot_due = None;
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        self.session.as_ref().map(PlaytestSession::replay)
    }

    fn seed_on_show(&self) -> Option<Seed> {
        self.session
            .as_ref()
            .filter(|_| !self.setting_up)
            .map(PlaytestSession::seed)
    }

    fn finished(&self) -> Option<Seed> {
        self.session
            .as_ref()
            .filter(|session| session.is_over())
            .map(PlaytestSession::seed)
    }

    fn can_run(&self, command: Command) -> bool {
        self.session.as_ref().is_some_and(|session| match command {
            Command::Rewind => session.taken() > 0,
            Command::KeepLoadout => !G::is_two_sided(),
            Command::Advance => session.timeline.next().is_some(),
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
