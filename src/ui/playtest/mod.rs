//! The playtest tab. Its toolbar, log and bot serve every game; each game draws its own table.

mod deck;
mod log;
mod sitting;
mod toolbar;

use egui::{CentralPanel, Frame, Ui};
use sitting::Sitting;

use super::commands::Command;
use super::desk::Desk;
use super::theme::Palette;
use super::widgets::art::Gallery;
use super::widgets::{self, Icon};
use crate::game::{Game, RuleSet, Seed, Setup, SetupError, with_game};
use crate::table::words::counted;
use crate::table::{Document, Row, TableId};

/// How one game looks and is played by hand.
pub trait View: Game {
    /// What is on the screen beyond the game's state: the card picked up, the numbers floating away.
    type Screen: Default;

    fn setup_form(ui: &mut Ui, document: &Document, setup: &mut Setup);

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
}

/// What a view is lent for one frame.
pub struct Stage<'a> {
    pub gallery: &'a mut Gallery,
    /// Draws the log wherever the view has room for it.
    pub log: &'a mut dyn FnMut(&mut Ui),
    pub keyboard: bool,
    /// The events of the last action are still playing out.
    pub busy: bool,
}

/// A [`Playtester`] of whichever game.
pub trait Playtest {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool);
    fn run(&mut self, desk: &mut Desk, command: Command);
    fn try_row(&mut self, desk: &mut Desk, table: TableId, row: &Row);
    fn has_game(&self) -> bool;
    fn is_bot_playing(&self) -> bool;
}

pub fn for_document(document: &Document) -> Box<dyn Playtest> {
    with_game!(RuleSet::of(document), G => Box::new(Playtester::<G>::new()))
}

struct Playtester<G: View> {
    /// As the form has it.
    setup: Setup,
    /// 0 for a new one each time.
    seed: u64,
    setting_up: bool,
    failure: Option<SetupError>,
    sitting: Option<Sitting<G>>,
    bot: &'static str,
    /// When the bot acts next, while it plays on.
    bot_due: Option<f64>,
}

impl<G: View> Playtester<G> {
    fn new() -> Self {
        Self {
            setup: Setup::default(),
            seed: 0,
            setting_up: true,
            failure: None,
            sitting: None,
            bot: G::BOTS[0],
            bot_due: None,
        }
    }

    fn start(&mut self, desk: &Desk, setup: Setup, seed: u64) {
        match Sitting::start(&desk.workspace, setup, Seed::given_or_fresh(seed)) {
            Ok(sitting) => (self.sitting, self.failure, self.setting_up) = (Some(sitting), None, false),
            Err(failure) => (self.failure, self.setting_up, self.bot_due) = (Some(failure), true, None),
        }
    }

    /// The last game's set-up, on the tables as they are now.
    fn start_again(&mut self, desk: &Desk, seed: u64) {
        if let Some(setup) = self.sitting.as_ref().map(|sitting| sitting.setup.clone()) {
            self.start(desk, setup, seed);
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
            if sitting.is_over() {
                self.start_again(desk, 0);
            } else {
                sitting.bot_step(self.bot);
            }
            let ended = self.sitting.as_ref().is_some_and(Sitting::is_over);
            self.bot_due = self.bot_due.map(|_| now + if ended { 1.0 + 5.0 * pace } else { 1.5 * pace });
        }
        ui.ctx().request_repaint_after_secs(self.bot_due.map_or(0.0, |due| (due - now).max(0.0)) as f32);
    }

    fn setup_page(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let margin = ((ui.available_width() - 820.0) / 2.0).max(16.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.scope_builder(egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(egui::vec2(margin, 0.0))), |ui| {
                ui.add_space(18.0);
                ui.horizontal(|ui| self.setup_heading(ui, desk));
                ui.weak("It plays the tables as they are now, saved or not. “Try it” on a row skips this page.");
                if let Some(failure) = &self.failure {
                    show_failure(ui, desk, failure);
                }
                ui.add_space(6.0);
                G::setup_form(ui, desk.workspace.document(), &mut self.setup);
                ui.add_space(18.0);
            });
        });
    }

    fn setup_heading(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.heading("Set up a game");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let name = if self.setup.is_single_fight() { "Start the fight" } else { "Start the run" };
            if widgets::primary(ui, Some(Icon::Play), name).clicked() {
                self.start(desk, self.setup.clone(), self.seed);
            }
            if self.sitting.is_some() && ui.button("Back to the game").clicked() {
                self.setting_up = false;
            }
            let mut text = if self.seed == 0 { String::new() } else { self.seed.to_string() };
            ui.add(widgets::text_field(&mut text).hint_text("a new one").desired_width(150.0))
                .accessible_name("Seed");
            self.seed = if text.trim().is_empty() { 0 } else { text.trim().parse().unwrap_or(self.seed) };
            ui.weak("Seed");
        });
    }
}

fn show_failure(ui: &mut Ui, desk: &mut Desk, failure: &SetupError) {
    let palette = Palette::of(ui);
    Frame::new()
        .fill(palette.error.gamma_multiply(0.1))
        .stroke((1.0, palette.error))
        .corner_radius(8)
        .inner_margin(12)
        .show(ui, |ui| {
            ui.take_available_width();
            match failure {
                SetupError::Request(reason) => drop(widgets::fact(
                    ui,
                    Icon::OctagonX,
                    &format!("The game did not start: {reason}."),
                    palette.error,
                )),
                SetupError::Content(errors) => {
                    widgets::fact(
                        ui,
                        Icon::OctagonX,
                        &format!("The game did not start, because of {}:", counted(errors.len(), "error")),
                        palette.error,
                    );
                    errors
                        .iter()
                        .take(6)
                        .filter(|error| ui.link(error.to_string()).clicked())
                        .for_each(|error| desk.reveal(error));
                }
            }
        });
}

impl<G: View> Playtest for Playtester<G> {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool) {
        if !self.setting_up {
            self.let_the_bot_play(ui, desk);
            self.toolbar(ui, desk);
        }
        CentralPanel::no_frame().frame(Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
            match self.sitting.as_mut().filter(|_| !self.setting_up) {
                Some(sitting) => {
                    if sitting.show(ui, desk, keyboard) {
                        self.bot_due = None;
                    }
                }
                None => self.setup_page(ui, desk),
            }
        });
    }

    fn run(&mut self, desk: &mut Desk, command: Command) {
        self.setting_up = command == Command::SetUp;
        match (command, &mut self.sitting) {
            (Command::NewRun, _) => self.start(desk, Setup::default(), self.seed),
            (Command::PlayAgain, Some(sitting)) => {
                let seed = sitting.seed.get();
                self.start_again(desk, seed);
            }
            (Command::PlayAnew, _) => self.start_again(desk, 0),
            (Command::BotStep, Some(sitting)) => {
                self.bot_due = None;
                sitting.bot_step(self.bot);
            }
            (Command::BotPlay, _) => self.bot_due = self.bot_due.xor(Some(0.0)),
            _ => (self.failure, self.bot_due) = (None, None),
        }
    }

    fn try_row(&mut self, desk: &mut Desk, table: TableId, row: &Row) {
        if let Some(setup) = G::trial(desk.workspace.document(), table, row, &self.setup) {
            self.bot_due = None;
            self.start(desk, setup, self.seed);
        }
    }

    fn has_game(&self) -> bool {
        self.sitting.is_some()
    }

    fn is_bot_playing(&self) -> bool {
        self.bot_due.is_some()
    }
}
