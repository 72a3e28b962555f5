//! The figure in the top bar, which follows every edit.

use std::sync::Arc;

use egui::{Context, RichText, Ui};

use super::parts::colour_of;
use crate::game::{Measure, SetupError};
use crate::lab::{BaselineGames, Batch, Comparison, Estimate, Failure, Lab, Summary, Version};
use crate::table::Document;
use crate::table::diff::{self, What};
use crate::ui::commands::Command;
use crate::ui::context::UiContext;
use crate::ui::job::Job;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

/// The seconds that typing must rest before games are played on it.
const LULL: f64 = 0.12;

#[derive(Default)]
pub struct LiveEstimate {
    /// What is to be played: the revision of the tables, how they were saved, and the batch.
    wanted: Option<(u64, Document, Batch)>,
    /// Of the saved tables.
    recall: Option<Arc<BaselineGames>>,
    due: Option<f64>,
    job: Option<Job<Reading>>,
    shown: Option<Reading>,
    is_current: bool,
}

#[derive(Clone)]
struct Reading {
    summary: Summary,
    measure: Measure,
    /// Since the last save, if there is a change and the saved tables can be played.
    shift: Option<Estimate>,
}

impl LiveEstimate {
    pub fn follow(&mut self, ctx: &Context, context: &UiContext, batch: Batch) {
        if !context.preferences.live_estimate {
            return *self = Self::default();
        }
        let workspace = &context.workspace;
        let now = ctx.input(|input| input.time);
        let wanted = Some((
            workspace.rules_revision(),
            workspace.saved().clone(),
            batch.clone(),
        ));
        if self.wanted != wanted {
            let is_same_baseline = self
                .wanted
                .as_ref()
                .is_some_and(|(_, saved, played)| saved == workspace.saved() && *played == batch);
            self.recall.take_if(|_| !is_same_baseline);
            self.wanted = wanted;
            self.due = Some(now + LULL);
            self.is_current = false;
            if let Some(job) = &self.job {
                job.progress.stop();
            }
        }
        if let Some(job) = &mut self.job {
            job.poll(ctx);
            if let Some(reading) = job.result.take().filter(|_| self.due.is_none()) {
                self.shown = Some(reading);
                self.is_current = true;
            }
        }
        // One at a time: compiling a large project cannot be stopped, and must not pile up.
        match self
            .due
            .filter(|_| self.job.as_ref().is_none_or(|job| !job.is_running()))
        {
            Some(due) if now < due => ctx.request_repaint_after_secs((due - now) as f32),
            Some(_) => {
                self.job = Some(self.start(ctx, context, batch));
                self.due = None;
            }
            None => {}
        }
    }

    fn start(&mut self, ctx: &Context, context: &UiContext, batch: Batch) -> Job<Reading> {
        let recall = self
            .recall
            .get_or_insert_with(|| Arc::new(BaselineGames::of(&batch)))
            .clone();
        let workspace = &context.workspace;
        let measure = Measure::usual(context.workspace.document(), &batch.setup);
        let now = workspace.version();
        let saved = workspace.is_modified().then(|| workspace.saved().clone());
        Job::start(ctx, move |progress, show| {
            let lab = Lab {
                batch: &batch,
                progress,
            };
            let changed = |both: Comparison| Reading {
                shift: Some(both.contrast.shift(measure)),
                summary: both.after,
                measure,
            };
            let alone = |summary| Reading {
                summary,
                measure,
                shift: None,
            };
            if (saved.as_ref()).is_some_and(|saved| is_another_game(saved, &now.document)) {
                return lab
                    .summary(&now, &mut |summary| show(alone(summary)))
                    .map(alone);
            }
            let Some(saved) = saved.map(Version::checked) else {
                return lab
                    .baseline(&now, &recall, &mut |summary| show(alone(summary)))
                    .map(alone);
            };
            match lab
                .compare_without_learning(&saved, &recall, &now, &mut |both| show(changed(both)))
            {
                Err(Failure::Setup(_)) => lab
                    .summary(&now, &mut |summary| show(alone(summary)))
                    .map(alone),
                Ok(first) if first.has_learnt => {
                    // That figure stands while the bot finds out whether the edit calls for other
                    // play.
                    show(changed(first));
                    lab.compare(&saved, &now, &mut |_| {}).map(changed)
                }
                outcome => outcome.map(changed),
            }
        })
    }

    /// Whether the figure on show is of the tables as they are.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    pub fn is_settled(&self) -> bool {
        self.due.is_none() && self.job.as_ref().is_none_or(|job| !job.is_running())
    }

    /// From the right. Returns whether the change since the last save is to be shown.
    pub fn show(&self, ui: &mut Ui, context: &mut UiContext) -> bool {
        let palette = Palette::of(ui);
        let failure = self
            .job
            .as_ref()
            .and_then(|job| job.failure.as_ref())
            .filter(|_| self.due.is_none());
        let learning = self
            .job
            .as_ref()
            .filter(|job| job.is_running())
            .and_then(|job| job.progress.learning());
        let (words, change, mut hint) = match (failure, &self.shown) {
            (Some(Failure::Setup(SetupError::Content(_))), _) => (
                "No estimate".into(),
                None,
                "The errors must be mended first.".into(),
            ),
            (Some(failure), _) => (
                "No estimate".into(),
                None,
                format!("The games did not start: {failure}."),
            ),
            (None, Some(reading)) => reading.in_words(palette),
            (None, None) => match learning {
                Some(done) => (
                    format!("Learning {:.0}%", 100.0 * done),
                    None,
                    String::new(),
                ),
                None => return false,
            },
        };
        if learning.is_some() {
            hint = format!("The bot is learning the tables as they are now.\n{hint}")
                .trim_end()
                .into();
        }
        let ink = if self.is_settled() && failure.is_none() {
            palette.text
        } else {
            palette.muted
        };
        // The change that an earlier edit made would pass for that of the last one.
        let (change, colour) = change
            .filter(|_| self.is_current)
            .unwrap_or((String::new(), ink));
        let name = format!("{words} {change}");
        let button = egui::Button::new((
            widgets::icon(Icon::Gauge).color(palette.accent),
            widgets::strong(words).color(ink),
            RichText::new(&change).color(colour),
        ));
        let clicked = ui
            .add(button.frame_when_inactive(false))
            .accessible_name(name.trim_end())
            .on_hover_text(hint)
            .clicked();
        if clicked {
            context.run(if change.is_empty() {
                Command::Report
            } else {
                Command::Compare
            });
        }
        clicked && !change.is_empty()
    }
}

/// After a large import, what the bot learnt of the saved tables would give a first figure that is
/// far out, and the change since then would mean nothing.
fn is_another_game(saved: &Document, now: &Document) -> bool {
    const FEW: usize = 10;
    let rows: usize = saved.tables().map(|(_, table)| table.rows().len()).sum();
    let differences = diff::between(saved, now).into_iter();
    let added = differences.filter(|difference| difference.what == What::Added);
    added.count() > FEW.max(rows / 4)
}

impl Reading {
    /// The figure, its change, and all that there is to say of both.
    fn in_words(&self, palette: &Palette) -> (String, Option<(String, egui::Color32)>, String) {
        let measure = self.measure;
        let estimate = self.summary.estimate(self.measure);
        let words = format!("{} {}", measure.title(), measure.level(estimate.value));
        let mut hint = format!(
            "95% interval {}\n{}",
            measure.interval(estimate),
            self.summary.provenance()
        );
        let change = self.shift.map(|shift| {
            hint += &format!(
                "\nSince the last save: {} ({})",
                measure.verdict(shift),
                measure.shift_interval(shift)
            );
            (
                if shift.is_detectable() {
                    measure.shift(shift.value)
                } else {
                    measure.verdict(shift)
                },
                colour_of(palette, measure, shift),
            )
        });
        (words, change, hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::tests::kit::Tables;

    #[test]
    fn many_new_rows_make_another_game_and_a_few_do_not() {
        let with_cards = |count| {
            let add = |tables: Tables, number| tables.card(&format!("c{number}"), "block 1", &[]);
            let saved = Tables::blank();
            is_another_game(&saved.0, &(0..count).fold(saved.clone(), add).0)
        };
        assert_eq!([3, 20].map(with_cards), [false, true]);
    }
}
