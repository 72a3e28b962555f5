//! The balance tab: the lab's studies, a page each.

mod bots;
mod compare;
mod crosstable;
mod decks;
mod estimate;
mod figure;
mod grid;
mod levels;
mod loops;
mod page;
mod parts;
mod power;
mod report;
mod scenarios;
mod study;
mod testers;
mod tournaments;
mod tune;

use egui::{CentralPanel, Frame, Id, Panel, Ui};
pub use estimate::LiveEstimate;
pub use page::BalancePage;
use study::{RunningStudy, StudyContext};

use super::context::{Request, UiContext};
use super::job::Job;
use super::playtest::Playtested;
use super::renames::Renames;
use crate::engine::{Keyword, Seed};
use crate::game::profiles::{
    bots, {self},
};
use crate::game::replay::Replay;
use crate::game::study::{RowLabel, Studied};
use crate::game::{BOTS, FromTables, Setup, Style};
use crate::lab::Batch;
use crate::language::profile;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::{Document, Row, TableId};
use crate::view::theme::Palette;
use crate::view::widgets::{
    Choice, Picker, {self},
};

const PAGE_WIDTH: f32 = 1240.0;

const USUAL_GAMES: u64 = 2000;

pub struct Balance {
    pub page: BalancePage,
    pub batch: Batch,
    pub estimate: LiveEstimate,
    renames: Renames,
    /// A game that is being played again, with the action to show it from.
    fetching: Option<(Job<Replay>, usize)>,
    report: report::Page,
    compare: compare::Page,
    bots: bots::Page,
    power: power::Page,
    decks: decks::Page,
    levels: levels::Page,
    tune: tune::Page,
    loops: loops::Page,
    scenarios: scenarios::Page,
    testers: testers::Page,
    crosstable: crosstable::Page,
    pub tournaments: tournaments::Page,
}

/// Whether a game can start with one more of such a row.
pub fn can_measure(document: &Document, table: TableId) -> bool {
    with_game!(RuleSet::of(document), G => G::EXTRAS.contains(&document[table].schema.name))
}

impl Balance {
    pub fn new(document: &Document) -> Self {
        Self {
            page: BalancePage::Report,
            batch: Batch {
                setup: Setup::default(),
                bot: BOTS[0].into(),
                games: USUAL_GAMES,
                seed: Seed::FIXED,
            },
            estimate: LiveEstimate::default(),
            renames: Renames::from_now_on(document),
            fetching: None,
            report: Default::default(),
            compare: Default::default(),
            bots: Default::default(),
            power: Default::default(),
            decks: Default::default(),
            levels: Default::default(),
            tune: Default::default(),
            loops: Default::default(),
            scenarios: Default::default(),
            testers: Default::default(),
            crosstable: Default::default(),
            tournaments: Default::default(),
        }
    }

    pub fn measure_row(&mut self, table: &'static str, row: &Row) {
        self.power.measure_one(RowLabel {
            table,
            id: row.id().clone(),
            name: row.record().title().into(),
        });
        self.page = BalancePage::Power;
    }

    pub fn tune_row(&mut self, table: TableId, row: &Row) {
        self.tune.choose_row(table, row);
    }

    /// Turns to the page that tries such a row, if there is one.
    pub fn try_row(&mut self, table: &str, row: &Row) -> bool {
        if table == tournaments::TABLE {
            self.tournaments.choose(row.id());
            self.page = BalancePage::Tournaments;
        }
        table == tournaments::TABLE
    }

    pub fn compare_with_saved(&mut self) {
        self.compare.against_pinned = false;
    }

    pub fn compare_with(&mut self, name: String, document: Document) {
        self.compare.pin(name, document);
    }

    fn studies(&self) -> [(BalancePage, &dyn RunningStudy); 11] {
        [
            (BalancePage::Report, &self.report.study),
            (BalancePage::Compare, &self.compare.study),
            (BalancePage::Bots, &self.bots.study),
            (BalancePage::Power, &self.power.study),
            (BalancePage::BestDecks, &self.decks.study),
            (BalancePage::Levels, &self.levels.study),
            (BalancePage::Tune, &self.tune.study),
            (BalancePage::Loops, &self.loops.study),
            (BalancePage::Scenarios, &self.scenarios.study),
            (BalancePage::Testers, &self.testers.study),
            (BalancePage::Crosstable, &self.crosstable.study),
        ]
    }

    /// Each frame, whichever tab is open.
    pub fn keep_up(&mut self, ctx: &egui::Context, context: &mut UiContext) {
        let names_rows = self.batch.setup != Setup::default()
            || !BOTS.contains(&self.batch.bot.as_str())
            || self.tournaments.is_open();
        for renaming in self.renames.take(&context.workspace, names_rows) {
            let rule_set = RuleSet::of(context.workspace.document());
            with_game!(rule_set, G => G::follow(&mut self.batch.setup, &renaming));
            profiles::follow(&mut self.batch.bot, &renaming);
            self.tournaments.follow(context, &renaming);
        }
        let document = context.workspace.document();
        let revision = context.workspace.rules_revision();
        for (_, study) in self.studies() {
            study.stop_unless_of(revision, &self.batch);
        }
        // It has to be quick, so it leaves the slower bots and the larger batches to the pages.
        let is_profile = document
            .named(profile::TABLE)
            .find(&self.batch.bot)
            .is_some();
        let mut quick = Batch {
            bot: if is_profile {
                self.batch.bot.clone()
            } else {
                BOTS[0].into()
            },
            games: self.batch.games.min(USUAL_GAMES),
            ..self.batch.clone()
        };
        quick
            .setup
            .opponent
            .take_if(|bot| bot == Style::Search.name());
        self.estimate.follow(ctx, context, quick);
        self.tournaments.keep_up(ctx, context);
        if let Some((job, _)) = &mut self.fetching {
            job.poll(ctx);
        }
        if let Some((mut job, action)) = self.fetching.take_if(|(job, _)| !job.is_running()) {
            if let Some(failure) = &job.failure {
                context.refuse(failure);
            }
            context.requests.extend(
                job.result
                    .take()
                    .map(|replay| Request::Watch(Box::new(replay), action)),
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let palette = Palette::of(ui);
        let strip = Frame::new()
            .fill(palette.panel)
            .inner_margin(egui::vec2(10.0, 5.0));
        Panel::left("studies")
            .resizable(false)
            .exact_size(152.0)
            .frame(strip)
            .show(ui, |ui| self.pages(ui, context.workspace.document()));
        if !matches!(self.page, BalancePage::Scenarios | BalancePage::Tournaments) {
            // A panel would have the height of its last frame, and this line may wrap.
            ui.spacing_mut().item_spacing.y = 0.0;
            let line = strip.show(ui, |ui| {
                ui.spacing_mut().item_spacing = ui.global_style().spacing.item_spacing;
                ui.take_available_width();
                ui.horizontal_wrapped(|ui| self.batch_line(ui, context))
            });
            let line = line.response.rect;
            ui.painter()
                .hline(line.x_range(), line.bottom() - 0.5, (1.0, palette.line));
            ui.reset_style();
        }
        let is_awaited =
            (self.studies().iter()).any(|(page, study)| *page == self.page && study.is_awaited());
        let mut bench = StudyContext {
            context,
            batch: &self.batch,
            watch: None,
        };
        CentralPanel::no_frame()
            .frame(Frame::new().fill(palette.canvas))
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .id_salt(self.page.name())
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        widgets::centred_page(ui, PAGE_WIDTH, |ui| {
                            match self.page {
                                BalancePage::Compare => self.compare.show(ui, &mut bench),
                                BalancePage::Bots => self.bots.show(ui, &mut bench),
                                BalancePage::Power => self.power.show(ui, &mut bench),
                                BalancePage::BestDecks => self.decks.show(ui, &mut bench),
                                BalancePage::Levels => self.levels.show(ui, &mut bench),
                                BalancePage::Tune => self.tune.show(ui, &mut bench),
                                BalancePage::Loops => self.loops.show(ui, &mut bench),
                                BalancePage::Crosstable => self.crosstable.show(ui, &mut bench),
                                BalancePage::Tournaments => {
                                    let watched = self.tournaments.show(ui, bench.context);
                                    self.fetching =
                                        watched.map(|job| (job, 0)).or(self.fetching.take());
                                }
                                BalancePage::Scenarios => self.scenarios.show(ui, &mut bench),
                                BalancePage::Testers => self.testers.show(ui, &mut bench),
                                BalancePage::Report => self.report.show(ui, &mut bench),
                            }
                            if is_awaited {
                                let advice = "The figures show here as the games come in.";
                                let icon = self.page.command().icon();
                                widgets::empty_state(
                                    ui,
                                    icon,
                                    "The bot is at work",
                                    advice,
                                    |_| {},
                                );
                            }
                        });
                    });
            });
        if let Some(example) = bench.watch {
            let action = example.action;
            self.fetching = Some((
                Job::start(ui.ctx(), move |_, _| Ok(example.replay())),
                action,
            ));
        }
    }

    fn pages(&mut self, ui: &mut Ui, document: &Document) {
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for page in BalancePage::ALL
            .into_iter()
            .filter(|page| page.applies_to(document))
        {
            let name = page.name();
            let button = egui::Button::selectable(
                self.page == page,
                (
                    widgets::icon(page.command().icon()),
                    name,
                    egui::Atom::grow(),
                ),
            );
            if ui
                .add(
                    button
                        .gap(8.0)
                        .min_size(egui::vec2(ui.available_width(), 30.0)),
                )
                .accessible_name(format!("{name} page"))
                .clicked()
            {
                self.page = page;
            }
        }
    }

    fn batch_line(&mut self, ui: &mut Ui, context: &UiContext) {
        let document = context.workspace.document();
        let batch = &mut self.batch;
        ui.spacing_mut().item_spacing.x = 6.0;
        // Beside testers, the bot starts as they did.
        if self.page != BalancePage::Testers {
            with_game!(RuleSet::of(document), G => G::batch_form(ui, document, &mut batch.setup));
            ui.add_space(8.0);
        }
        ui.weak("Bot");
        if let Some(bot) = bot_picker(ui, document, "lab bot", "Bot", &batch.bot) {
            batch.bot = bot;
        }
        if RuleSet::of(document).is_two_sided() {
            ui.weak("against");
            let current = batch.setup.opponent.as_deref().unwrap_or(BOTS[0]);
            if let Some(bot) = bot_picker(ui, document, "lab opponent", "Opponent", current) {
                batch.setup.opponent = Some(bot);
            }
        }
        // In a narrow window, no label is parted from its field.
        if ui.available_size_before_wrap().x < 230.0 {
            ui.end_row();
            ui.set_row_height(ui.spacing().interact_size.y);
        }
        ui.weak("Games");
        if let Some(games) = widgets::committed_number(ui, "Games", batch.games as i32) {
            batch.games = games.max(1) as u64;
        }
        ui.weak("Seed");
        if let Some(seed) = widgets::committed_number(ui, "Seed", batch.seed.get() as i32) {
            batch.seed = Seed::given_or_fresh(seed.max(0) as u64);
        }
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let is_running = self
            .studies()
            .iter()
            .any(|(page, study)| *page == self.page && study.is_running());
        self.tournaments.is_running()
            || is_running
            || self.fetching.is_some()
            || !self.estimate.is_settled()
    }
}

/// Returns the bot that was just chosen.
fn bot_picker(
    ui: &mut Ui,
    document: &Document,
    id: &str,
    label: &str,
    current: &str,
) -> Option<String> {
    let picker = Picker::new(Id::unique(id), label, current, 110.0);
    let (_, chosen) = picker.show(ui, || {
        bots(document)
            .iter()
            .map(|name| Choice::plain(name))
            .collect()
    });
    chosen
}
