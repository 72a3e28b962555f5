//! A tournament: starting it, playing its rounds, and keeping its standings.

mod results;
mod seat;

use std::path::{Path, PathBuf};

use egui::{Align, Frame, Id, Layout, Panel, Ui};

pub use crate::board::tournament::TABLE;
use crate::board::tournament::{
    ENDING, Entrant, Format, Match, PLAYER_ENDING, Standings, Tournament,
};
use crate::engine::Seed;
use crate::game::SetupError;
use crate::game::replay::Replay;
use crate::table::diff::Renaming;
use crate::table::store::table_file::file_name;
use crate::table::words::counted;
use crate::ui::context::{Request, UiContext};
use crate::ui::dialogs::{PathRequest, Wanted};
use crate::ui::failure;
use crate::ui::job::Job;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Choice, Icon, Picker, {self},
};

#[derive(Default)]
pub struct Page {
    /// The row that a new one is started from. `None` for the first.
    chosen: Option<String>,
    standings: Option<Standings>,
    /// Once they have one, they are saved after every change.
    file: Option<PathBuf>,
    is_saved: bool,
    job: Option<Job<Standings>>,
    /// The finished game that did not count, so that it is said only once.
    refused: Option<Replay>,
    /// As of this revision of the tables, and for this id.
    compiled: Option<(u64, Option<String>, Result<Tournament, SetupError>)>,
}

impl Page {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.standings.is_some()
    }

    pub fn is_unsaved(&self) -> bool {
        !self.is_saved
            && self
                .standings
                .as_ref()
                .is_some_and(|standings| !standings.matches.is_empty())
    }

    pub fn follow(&mut self, context: &mut UiContext, renaming: &Renaming) {
        // Rounds that are under way would bring the old name back.
        if self.job.take().is_some() {
            self.save(context);
            context
                .tell("The tournament has stopped for the new name. Its rounds so far are kept.");
        }
        if let Some(standings) = &mut self.standings {
            standings.follow(renaming);
        }
        self.is_saved = false;
    }

    pub fn choose(&mut self, id: &str) {
        self.chosen = Some(id.into());
    }

    /// That of the standings, or else the chosen one.
    fn tournament(&mut self, context: &UiContext) -> Result<Tournament, SetupError> {
        let workspace = &context.workspace;
        let id = self
            .standings
            .as_ref()
            .map(|standings| standings.tournament.clone())
            .or(self.chosen.clone());
        let revision = workspace.history().revision();
        self.compiled
            .take_if(|(then, of, _)| (*then, &*of) != (revision, &id));
        let compile = || {
            (
                revision,
                id.clone(),
                Tournament::named(workspace.document(), workspace.report(), id.as_deref()),
            )
        };
        self.compiled.get_or_insert_with(compile).2.clone()
    }

    /// Changes the standings, or says why it cannot.
    fn change<T>(
        &mut self,
        context: &mut UiContext,
        change: impl FnOnce(&Tournament, &mut Standings) -> Result<T, SetupError>,
    ) -> Option<T> {
        self.try_change(context, change).unwrap_or_else(|error| {
            context.refuse(error);
            None
        })
    }

    /// `None` if no tournament is open.
    fn try_change<T>(
        &mut self,
        context: &mut UiContext,
        change: impl FnOnce(&Tournament, &mut Standings) -> Result<T, SetupError>,
    ) -> Result<Option<T>, SetupError> {
        let Some(mut standings) = self.standings.clone() else {
            return Ok(None);
        };
        let outcome = change(&self.tournament(context)?, &mut standings)?;
        self.standings = Some(standings);
        self.save(context);
        Ok(Some(outcome))
    }

    fn save(&mut self, context: &mut UiContext) {
        let written = self
            .file
            .as_ref()
            .zip(self.standings.as_ref())
            .map(|(file, standings)| standings.write(file));
        self.is_saved = matches!(written, Some(Ok(())));
        if let Some(Err(error)) = written {
            context.refuse(format!("The standings were not saved: {error}"));
        }
    }

    /// Each frame, whichever tab is open.
    pub fn keep_up(&mut self, ctx: &egui::Context, context: &mut UiContext) {
        let Some(job) = &mut self.job else { return };
        job.poll(ctx);
        self.standings = job.result.take().or(self.standings.take());
        if let Some(job) = self.job.take_if(|job| !job.is_running()) {
            if let Some(failure) = &job.failure {
                context.refuse(failure);
            }
            self.save(context);
        }
    }

    /// The seed of the game that a person has to play.
    pub fn awaited(&self) -> Option<Seed> {
        self.standings
            .as_ref()
            .filter(|_| !self.is_running())?
            .awaited()
            .map(|game| game.seed)
    }

    /// Over the playtest, if the game with that seed is the one that is awaited.
    pub fn mark_the_table(&self, ui: &mut Ui, seed: Seed) {
        let Some(call) = self
            .standings
            .as_ref()
            .filter(|_| self.awaited() == Some(seed))
            .and_then(seat::call)
        else {
            return;
        };
        let palette = Palette::of(ui);
        let frame = Frame::new()
            .fill(palette.canvas.lerp_to_gamma(palette.gold, 0.13))
            .inner_margin(egui::vec2(12.0, 3.0));
        Panel::top("tournament").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(widgets::icon(Icon::Trophy).color(palette.gold));
                ui.add(
                    egui::Label::new(format!(
                        "{call} The result goes into the standings, unless a cheat is used."
                    ))
                    .truncate(),
                );
            })
        });
    }

    /// Puts a finished game into the standings. Returns how it went or why it does not count, but
    /// only once.
    pub fn record(
        &mut self,
        ctx: &egui::Context,
        context: &mut UiContext,
        replay: Replay,
    ) -> Result<Option<String>, SetupError> {
        if self.refused.as_ref() == Some(&replay) {
            return Ok(None);
        }
        let recorded = self.try_change(context, |tournament, standings| {
            let awaited = standings.awaited().cloned();
            let verdict = Some(tournament.record(standings, &replay)?);
            Ok(awaited.map(|game| {
                format!(
                    "Round {}: {}.",
                    game.round,
                    standings.account(&Match { verdict, ..game })
                )
            }))
        });
        let account = recorded.inspect_err(|_| self.refused = Some(replay))?;
        self.play(ctx, context, 2);
        Ok(account.flatten())
    }

    /// Puts the game that is awaited on the playtest's table, at its start.
    pub fn begin_awaited_game(&mut self, context: &mut UiContext) {
        self.refused = None;
        let tournament = self.tournament(context);
        let Some(standings) = &self.standings else {
            return;
        };
        let Some(game) = standings.awaited() else {
            return;
        };
        match tournament.and_then(|tournament| tournament.replay(standings, game)) {
            Ok(replay) => context.requests.push(Request::Watch(Box::new(replay), 0)),
            Err(error) => context.refuse(error),
        }
    }

    fn play(&mut self, ctx: &egui::Context, context: &mut UiContext, rounds: u32) {
        let Some(mut standings) = self.standings.clone() else {
            return;
        };
        let tournament = match self.tournament(context) {
            Ok(tournament) => tournament,
            Err(error) => return context.refuse(error),
        };
        self.is_saved = false;
        self.job = Some(Job::start(ctx, move |progress, show| {
            tournament.play_rounds(&mut standings, rounds, |so_far| {
                show(so_far.clone());
                !progress.is_stopped()
            })?;
            Ok(standings)
        }));
    }

    /// Returns the game that is to be watched, which is being played again.
    pub fn show(&mut self, ui: &mut Ui, context: &mut UiContext) -> Option<Job<Replay>> {
        let tournament = self.tournament(context);
        ui.horizontal(|ui| {
            ui.heading("Tournaments");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.controls(ui, context, tournament.as_ref().ok())
            });
        });
        let tournament = match tournament {
            Ok(tournament) => tournament,
            Err(error) => {
                failure::show(ui, context, &error);
                return None;
            }
        };
        ui.weak(tournament.format.summary());
        if self.standings.is_none() {
            widgets::empty_state(
                ui,
                Icon::Trophy,
                "Which decks rise?",
                "Start a tournament among bots. You can take a seat in it yourself.",
                |_| {},
            );
        }
        ui.add_enabled_ui(!self.is_running(), |ui| self.seat(ui, context, &tournament));
        let standings = self.standings.as_ref()?;
        let game = results::show(ui, context, &tournament, standings)?.clone();
        let standings = standings.clone();
        Some(Job::start(ui.ctx(), move |_, _| {
            Ok(tournament.replay(&standings, &game)?)
        }))
    }

    /// From the right.
    fn controls(&mut self, ui: &mut Ui, context: &mut UiContext, tournament: Option<&Tournament>) {
        if let Some(job) = &self.job {
            if widgets::button(ui, Icon::Square, "Stop").clicked() {
                job.progress.stop();
            }
            return;
        }
        let Some(standings) = &self.standings else {
            return self.starters(ui, context, tournament);
        };
        if let Some(tournament) = tournament
            .filter(|tournament| !tournament.is_over(standings) && standings.awaited().is_none())
        {
            let all = match tournament.format {
                Format::Ladder | Format::Deck => {
                    format!("Play {}", counted(tournament.rounds as usize, "round"))
                }
                _ => "Play to the end".into(),
            };
            let asked = [
                widgets::primary(ui, Some(Icon::Play), &all),
                widgets::button(ui, Icon::StepForward, "One round"),
            ];
            if let Some((_, rounds)) = asked
                .into_iter()
                .zip([tournament.rounds, 1])
                .find(|(button, _)| button.clicked())
            {
                self.play(ui.ctx(), context, rounds);
            }
        }
        let name = self
            .file
            .as_deref()
            .filter(|_| self.is_saved)
            .map_or("Save…".into(), |file| {
                format!("Saved in {:.24}", file_name(file))
            });
        if widgets::button(ui, Icon::Save, &name).clicked() {
            ask(
                context,
                "Save the standings",
                Wanted::NewFile("Standings", ENDING),
                |page, _, file| {
                    page.standings
                        .iter()
                        .try_for_each(|standings| standings.write(file))?;
                    page.file = Some(file.into());
                    page.is_saved = true;
                    Ok(())
                },
            );
        }
        let leave = widgets::button(ui, Icon::X, "Leave");
        let is_unsaved = self.is_unsaved();
        let is_sure = |ui: &mut Ui| ui.button("Leave, and lose these standings").clicked();
        let leaves = if is_unsaved {
            egui::Popup::menu(&leave)
                .show(is_sure)
                .is_some_and(|asked| asked.inner)
        } else {
            leave.clicked()
        };
        if leaves {
            self.standings = None;
            self.file = None;
        }
    }

    fn starters(&mut self, ui: &mut Ui, context: &mut UiContext, tournament: Option<&Tournament>) {
        if let Some(tournament) =
            tournament.filter(|_| widgets::primary(ui, Some(Icon::Play), "Start").clicked())
        {
            match tournament.open(Seed::given_or_fresh(0)) {
                Ok(standings) => self.standings = Some(standings),
                Err(error) => context.refuse(error),
            }
        }
        let rows = context.workspace.document().named(TABLE);
        let current = self
            .chosen
            .as_deref()
            .or(rows.live().next().map(|row| row.id().as_str()))
            .unwrap_or_default();
        let (_, chosen) = Picker::new(Id::unique("tournament"), "Tournament", current, 190.0)
            .show(ui, || Choice::rows(rows));
        self.chosen = chosen.or(self.chosen.take());
        if widgets::button(ui, Icon::FolderOpen, "Resume…").clicked() {
            ask(
                context,
                "Resume a tournament",
                Wanted::File("Standings", &[ENDING]),
                |page, _, file| {
                    page.standings = Some(Standings::read(file)?);
                    page.file = Some(file.into());
                    page.is_saved = true;
                    Ok(())
                },
            );
        }
    }
}

/// Asks for a file. A new one that is given no ending gets the one that is wanted.
fn ask(
    context: &mut UiContext,
    title: &'static str,
    wanted: Wanted,
    then: impl Fn(&mut Page, &mut UiContext, &Path) -> anyhow::Result<()> + 'static,
) {
    let request = PathRequest::new(title, wanted, move |app, file| {
        then(
            &mut app.balance.tournaments,
            &mut app.context,
            &wanted.completed(file),
        )
    });
    context.requests.push(Request::Ask(request));
}

fn bring_a_player(context: &mut UiContext) {
    ask(
        context,
        "Bring a player",
        Wanted::File("Players", &[PLAYER_ENDING]),
        |page, context, file| {
            let entrant = Entrant::read(file)?;
            page.change(context, |tournament, standings| {
                tournament.admit(standings, entrant)
            });
            Ok(())
        },
    );
}
