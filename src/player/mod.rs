//! The player of the builds that go to testers: one game, with no editor and no cheats. It draws
//! with the playtest's own views.

mod backdrop;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dialogs;
mod memory;
mod run;
#[cfg(test)]
mod tests;
mod title;
#[cfg(target_family = "wasm")]
mod web;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run_player;
use dialogs::Dialog;
use egui::{Align, CentralPanel, Frame, Key, Layout, Panel, Ui, vec2};
use memory::{Memory, Settings};
use run::RunInProgress;
#[cfg(target_family = "wasm")]
pub use web::run_player;

use crate::engine::{Dictionary, Seed, say};
use crate::game::playable::Build;
use crate::game::preview::CardFace;
use crate::game::print::Printable;
use crate::game::replay::Replay;
use crate::game::study::Studied;
use crate::game::{Setup, SetupError};
use crate::rule_sets::exported::read_content;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::check::Report;
use crate::table::translations::{self, Language};
use crate::table::{Digest, Document};
use crate::view::View;
use crate::view::theme::{self, Palette};
use crate::view::widgets::art::Gallery;
use crate::view::widgets::{self, Icon};

/// What differs between a browser and a desktop.
trait Host {
    /// What was last stored under this name on this device, or `None` if nothing was.
    fn load(&self, name: &str) -> anyhow::Result<Option<String>>;
    fn store(&self, name: &str, text: &str) -> anyhow::Result<()>;
    /// Gives the tester a file, and returns where they will find it.
    fn save_file(&self, name: &str, text: &str) -> anyhow::Result<String>;
    fn fresh_seed(&self) -> Seed;
    /// Where picture paths start.
    fn art_root(&self) -> PathBuf;
    /// The code of the language that the tester's device is set to.
    fn language(&self) -> Option<String>;
}

trait Playable: View + Studied + Printable {}

impl<G: View + Studied + Printable> Playable for G {}

/// Draws one frame.
type Screen = Box<dyn FnMut(&mut Ui)>;

struct Window(Screen);

impl Window {
    /// A game that cannot be had becomes a screen that says why.
    fn of(ctx: &egui::Context, screen: anyhow::Result<Screen>) -> Self {
        theme::install(ctx);
        ctx.set_theme(egui::Theme::Dark);
        Self(screen.unwrap_or_else(|error| {
            Box::new(move |ui| {
                CentralPanel::default().show(ui, |ui| {
                    widgets::empty_state(
                        ui,
                        Icon::TriangleAlert,
                        "The game cannot start",
                        &format!("{error:#}"),
                        |_| {},
                    )
                });
            })
        }))
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        (self.0)(ui);
    }
}

fn read_build(bytes: &[u8]) -> anyhow::Result<Build> {
    serde_json::from_slice(bytes).map_err(|error| anyhow::anyhow!("its file is damaged: {error}"))
}

fn open(mut build: Build, host: impl Host + 'static) -> anyhow::Result<Screen> {
    let (document, report) = read_content(std::mem::take(&mut build.content))?;
    with_game!(RuleSet::of(&document), G => {
        let mut player = Player::<G>::new(build, document, report, Box::new(host))?;
        Ok(Box::new(move |ui| player.show(ui)))
    })
}

struct Player<G: Playable> {
    title: String,
    digest: Digest,
    document: Document,
    report: Arc<Report>,
    memory: Memory,
    settings: Settings,
    languages: Vec<Language>,
    dictionary: Dictionary,
    /// A few of the game's cards, for the title screen.
    showpieces: Vec<CardFace>,
    gallery: Gallery,
    run: Option<RunInProgress<G>>,
    is_at_the_table: bool,
    dialog: Option<Dialog>,
    /// What has gone wrong, until the tester dismisses it.
    failure: Option<String>,
}

impl<G: Playable> Player<G> {
    fn new(
        build: Build,
        document: Document,
        report: Arc<Report>,
        host: Box<dyn Host>,
    ) -> anyhow::Result<Self> {
        anyhow::ensure!(
            build.rules == G::RULES_REVISION,
            "it was exported by another release of Deckbench than this player's; build the player again"
        );
        let memory = Memory::of(&build.title, host);
        let languages = translations::languages(&document);
        let settings = memory.settings().unwrap_or_else(|| Settings {
            language: build
                .language
                .or_else(|| best_language(&languages, &memory.host.language()?)),
            ..Settings::default()
        });
        let mut player = Self {
            title: build.title,
            digest: build.digest,
            document,
            report,
            memory,
            settings,
            languages,
            dictionary: Dictionary::english().clone(),
            showpieces: Vec::new(),
            gallery: Gallery::default(),
            run: None,
            is_at_the_table: false,
            dialog: None,
            failure: None,
        };
        player.apply_language();
        Ok(player)
    }

    fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    fn language(&self) -> Option<&Language> {
        let code = self.settings.language.as_deref()?;
        self.languages
            .iter()
            .find(|language| language.has_code(code))
    }

    fn apply_language(&mut self) {
        let language = self.language();
        let stacks = G::printable(
            &self.document,
            language.map(|language| language.code.as_str()),
        );
        self.dictionary = language.map_or(Dictionary::english().clone(), |language| {
            language.dictionary(&self.document)
        });
        self.showpieces = title::showpieces(stacks.unwrap_or_default());
        // The run that was left is taken up again, unless the game has been replaced since.
        let left = self.run.take().map(|run| run.replay).or_else(|| {
            let left = self.memory.run_in_progress()?.replay;
            (left.content == self.digest && left.was_played_by_the_rules_of::<G>()).then_some(left)
        });
        match left.map(|replay| self.resume(replay)).transpose() {
            Ok(run) => self.run = run,
            Err(error) => self.failure = Some(error.to_string()),
        }
        self.is_at_the_table &= self.run.is_some();
    }

    fn resume(&self, replay: Replay) -> Result<RunInProgress<G>, SetupError> {
        let language = self.language().map(|language| language.code.as_str());
        RunInProgress::resume(
            G::prepare_to_show(&self.document, &self.report, &replay.setup, language)?,
            replay,
        )
    }

    fn start_a_run(&mut self) {
        let setup = Setup {
            character: self.chosen_character().map(|row| row.id().to_string()),
            level: Some(self.settings.level.min(self.level_count())).filter(|level| *level > 0),
            ..Setup::default()
        };
        let mut replay = Replay::begin::<G>(&self.document, setup, self.memory.host.fresh_seed());
        replay.content = self.digest.clone();
        match self.resume(replay) {
            Ok(run) => {
                self.run = Some(run);
                self.is_at_the_table = true;
                self.remember_the_run();
            }
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    fn remember_the_run(&mut self) {
        let Some(run) = &mut self.run else { return };
        let kept = self.memory.keep_run(run.as_it_stands());
        self.report_unkept(kept);
    }

    fn report_unkept(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.failure = Some(say!(
                self,
                "This device cannot keep your runs. Save them as a file. ({1})",
                error
            ));
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        fit_to_the_screen(ui.ctx(), G::NARROWEST);
        self.gallery
            .update(ui.ctx(), Some(&self.memory.host.art_root()));
        let settings = self.settings.clone();
        let run = self.run.as_ref().filter(|_| self.is_at_the_table);
        backdrop::paint(
            ui.painter(),
            ui.max_rect(),
            run.map_or(0, |run| G::scenery(&run.state)),
        );
        self.failure_strip(ui);
        let had_dialog = self.dialog.is_some();
        if self.is_at_the_table {
            self.table(ui);
        } else {
            self.title_screen(ui);
        }
        // The key that has just opened one is not to answer it too.
        if had_dialog {
            self.show_dialog(ui.ctx());
        } else if self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
        if self.settings != settings {
            let kept = self.memory.keep_settings(&self.settings);
            self.report_unkept(kept);
            if self.settings.language != settings.language {
                self.apply_language();
            }
        }
    }

    fn failure_strip(&mut self, ui: &mut Ui) {
        let Some(failure) = self.failure.clone() else {
            return;
        };
        let palette = Palette::of(ui);
        let frame = Frame::new()
            .fill(palette.canvas.lerp_to_gamma(palette.error, 0.25))
            .inner_margin(8);
        let dismiss = say!(self, "Dismiss");
        Panel::top("failure").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                if widgets::icon_button(ui, Icon::X, &dismiss).clicked() {
                    self.failure = None;
                }
                ui.add(egui::Label::new(format!("{failure:.400}")).wrap());
            });
        });
    }

    fn table(&mut self, ui: &mut Ui) {
        let keyboard = self.dialog.is_none()
            && !ui.ctx().text_edit_focused()
            && !egui::Popup::is_any_open(ui.ctx());
        let is_over = self.run.as_ref().is_some_and(RunInProgress::is_over);
        let frame = Frame::new()
            .fill(Palette::of(ui).field)
            .inner_margin(vec2(12.0, 3.0));
        Panel::top("game").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::button(ui, Icon::Menu, &say!(self, "Menu")).clicked() {
                        self.dialog = Some(Dialog::Menu);
                    }
                    if is_over
                        && widgets::button(ui, Icon::Download, &say!(self, "Save my runs"))
                            .clicked()
                    {
                        self.dialog = Some(Dialog::runs(&self.memory));
                    }
                    let title = widgets::strong(&self.title).color(Palette::of(ui).gold);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(title).truncate())
                    });
                });
            });
        });
        let anew = say!(self, "Play again");
        let Some(run) = &mut self.run else { return };
        match run.show(ui, &mut self.gallery, &self.settings, anew, keyboard) {
            Ok(run::FrameOutcome::None) => {}
            Ok(run::FrameOutcome::Acted) => self.remember_the_run(),
            Ok(run::FrameOutcome::WantsAnother) => {
                self.is_at_the_table = false;
                self.run = None;
            }
            Err(refusal) => run.tell(ui, refusal),
        }
        if keyboard && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.dialog = Some(Dialog::Menu);
        }
    }
}

/// `de-AT` is content with `de`.
fn best_language(languages: &[Language], wanted: &str) -> Option<String> {
    let bare = |code: &str| code.split(['-', '_']).next().map(str::to_lowercase);
    let exact = languages.iter().find(|language| language.has_code(wanted));
    let near = || {
        languages
            .iter()
            .find(|language| bare(&language.code) == bare(wanted))
    };
    Some(exact.or_else(near)?.code.to_string())
}

/// A small screen shrinks the game until it fits, and a large one makes it larger.
fn fit_to_the_screen(ctx: &egui::Context, narrowest: f32) {
    let size = ctx.content_rect().size() * ctx.zoom_factor();
    let least = match size.x < size.y {
        true => vec2(narrowest, 740.0),
        false => vec2(narrowest.max(900.0), 560.0),
    };
    let roomy = (size / vec2(1150.0, 660.0)).min_elem().max(1.0);
    let zoom = (size / least).min_elem().min(roomy).max(0.3);
    // A phone's keyboard takes half of the screen, for as long as a remark is typed.
    if (zoom - ctx.zoom_factor()).abs() > 0.01 && !ctx.text_edit_focused() {
        ctx.set_zoom_factor(zoom);
    }
}
