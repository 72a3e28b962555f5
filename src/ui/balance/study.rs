//! What every page has: a job that is started, followed and stopped, under a heading.

use egui::{Align, Layout, Ui};

use crate::game::Measure;
use crate::game::study::RowLabel;
use crate::lab::{Batch, Example, Failure, Lab, Version};
use crate::table::Path;
use crate::ui::context::{Location, Request, UiContext};
use crate::ui::job::Job;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

/// What a page is lent for one frame.
pub struct StudyContext<'a> {
    pub context: &'a mut UiContext,
    pub batch: &'a Batch,
    /// The game to open in the playtest.
    pub watch: Option<Example>,
}

impl StudyContext<'_> {
    pub fn usual_measure(&self) -> Measure {
        Measure::usual(self.context.workspace.document(), &self.batch.setup)
    }

    pub fn reveal(&mut self, table: &str, id: &str) {
        let document = self.context.workspace.document();
        match document
            .schema
            .id_of(table)
            .and_then(|table| Some((table, document[table].find(id)?.key())))
        {
            Some((table, row)) => self.context.requests.push(Request::Reveal(Location {
                table,
                row: Some(row),
                path: Path::default(),
            })),
            None => self
                .context
                .refuse(format!("There is no row {id} in {table}")),
        }
    }

    pub fn row_links<'r>(&mut self, ui: &mut Ui, rows: impl IntoIterator<Item = &'r RowLabel>) {
        for row in rows.into_iter().take(300) {
            let name = if row.name.is_empty() {
                &row.id
            } else {
                &row.name
            };
            let link = egui::Button::new(
                egui::RichText::new(format!("{name:.40}")).color(Palette::of(ui).accent),
            )
            .wrap_mode(egui::TextWrapMode::Extend);
            if ui
                .add(link)
                .on_hover_text(format!("Go to {} › {}", row.table, row.id))
                .clicked()
            {
                self.reveal(row.table, &row.id);
            }
        }
    }
}

/// `Q` is whatever its result depends on beside the tables and the batch.
pub struct Study<T, Q = ()> {
    job: Option<Job<T>>,
    asked: Option<(u64, Batch, Q)>,
    /// It starts when it is next shown, without its button.
    pub is_due: bool,
}

pub struct Heading<'a> {
    pub title: &'a str,
    pub about: &'a str,
    /// The name of the button that starts it. With none it starts by itself, whenever something has
    /// changed.
    pub start: Option<&'a str>,
}

impl<T, Q> Default for Study<T, Q> {
    fn default() -> Self {
        Self {
            job: None,
            asked: None,
            is_due: false,
        }
    }
}

/// A study, whatever it finds.
pub trait RunningStudy {
    fn is_running(&self) -> bool;

    /// Whether it runs, and has nothing to show yet.
    fn is_awaited(&self) -> bool;

    /// Games on older tables, or of another batch, would only keep the cores from newer ones.
    fn stop_unless_of(&self, revision: u64, batch: &Batch);
}

impl<T: Send + 'static, Q> RunningStudy for Study<T, Q> {
    fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    fn is_awaited(&self) -> bool {
        (self.job.as_ref()).is_some_and(|job| job.is_running() && job.result.is_none())
    }

    fn stop_unless_of(&self, revision: u64, batch: &Batch) {
        if self
            .asked
            .as_ref()
            .is_some_and(|(then, played, _)| (*then, played) != (revision, batch))
        {
            self.stop();
        }
    }
}

impl<T, Q> Study<T, Q> {
    fn stop(&self) {
        if let Some(job) = &self.job {
            job.progress.stop();
        }
    }
}

impl<T: Send + 'static, Q: PartialEq> Study<T, Q> {
    pub fn result(&self) -> Option<&T> {
        self.job.as_ref()?.result.as_ref()
    }

    pub fn result_mut(&mut self) -> Option<&mut T> {
        self.job.as_mut()?.result.as_mut()
    }

    /// Whether its result is all there is to come.
    pub fn is_complete(&self) -> bool {
        self.job
            .as_ref()
            .is_some_and(|job| !job.is_running() && job.failure.is_none())
    }

    /// Draws the heading, and starts `work` if it is time to.
    pub fn show<W>(
        &mut self,
        ui: &mut Ui,
        bench: &mut StudyContext,
        heading: Heading,
        question: Q,
        work: impl FnOnce(&Q) -> W,
    ) where
        W: FnOnce(Lab, &Version, &mut dyn FnMut(T)) -> Result<T, Failure> + Send + 'static,
    {
        let asked = (
            bench.context.workspace.rules_revision(),
            bench.batch.clone(),
            question,
        );
        let is_stale = self.asked.as_ref() != Some(&asked);
        if is_stale {
            self.stop();
        }
        if let Some(job) = &mut self.job {
            job.poll(ui.ctx());
        }
        let controls = |ui: &mut Ui| {
            ui.heading(heading.title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.controls(ui, &heading, is_stale)
            })
            .inner
        };
        let is_started = ui.horizontal(controls).inner;
        if is_started || std::mem::take(&mut self.is_due) || is_stale && heading.start.is_none() {
            let work = work(&asked.2);
            let batch = bench.batch.clone();
            let version = bench.context.workspace.version();
            self.job = Some(Job::start(ui.ctx(), move |progress, show| {
                work(
                    Lab {
                        batch: &batch,
                        progress,
                    },
                    &version,
                    show,
                )
            }));
            self.asked = Some(asked);
        }
        ui.add(egui::Label::new(egui::RichText::new(heading.about).weak()).wrap());
        if let Some(Failure::Setup(error)) = self.job.as_ref().and_then(|job| job.failure.as_ref())
        {
            crate::ui::failure::show(ui, bench.context, error);
        }
        ui.add_space(4.0);
    }

    /// From the right. Returns whether to start.
    fn controls(&self, ui: &mut Ui, heading: &Heading, is_stale: bool) -> bool {
        let palette = Palette::of(ui);
        if let Some(job) = self
            .job
            .as_ref()
            .filter(|job| job.is_running() && !is_stale)
        {
            if widgets::button(ui, Icon::Square, "Stop").clicked() {
                job.progress.stop();
            }
            let (done, words) = job.progress.in_words();
            let bar = egui::ProgressBar::new(done)
                .desired_width(150.0)
                .desired_height(6.0);
            ui.visuals_mut().extreme_bg_color = palette.line;
            ui.add(bar.fill(palette.accent)).accessible_name("Progress");
            ui.label(widgets::caption(words));
            return false;
        }
        let was_stopped = self
            .job
            .as_ref()
            .is_some_and(|job| job.failure == Some(Failure::Stopped));
        let start = heading.start.or(was_stopped.then_some("Start again"));
        let starts =
            start.is_some_and(|name| widgets::primary(ui, Some(Icon::Play), name).clicked());
        if is_stale && self.result().is_some() {
            widgets::fact(
                ui,
                Icon::History,
                "Things have changed since this result",
                palette.warning,
            );
        } else if was_stopped {
            widgets::fact(ui, Icon::Pause, "Stopped before the end", palette.warning);
        }
        starts
    }
}
