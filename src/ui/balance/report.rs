//! The report: how the games came out, and what happened to each row.

use egui::{Align, Layout, Ui};

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid, Sorting};
use super::parts::{panel, tile};
use super::study::{Heading, Study, StudyContext};
use crate::engine::Keyword;
use crate::game::study::{Chart, Neglect, Unused};
use crate::game::{FromTables, Measure, scenario};
use crate::lab::{Listing, Report, scenarios};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::export::Overwrite;
use crate::table::words::{counted, label};
use crate::ui::commands::Command;
use crate::ui::context::Request;
use crate::ui::dialogs::{PathRequest, Wanted};
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

const NOT_JUDGED: &str = "not_judged";
const PAGE: Wanted = Wanted::NewFile("Web pages", "html");
const WATCH: &str = "Watch a game in which it happened";

#[derive(Default)]
pub struct Page {
    pub study: Study<Report>,
    section: &'static str,
    sorting: Sorting,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let about = "A click on a bar or a figure opens a game behind it, and a click on a name \
            opens its row.";
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Report",
                about,
                start: None,
            },
            (),
            |()| |lab, version, show| lab.report(version, show),
        );
        let Some(report) = self.study.result() else {
            return;
        };
        if let Some(warning) = report.warning() {
            panel(ui, |ui| {
                ui.add(
                    egui::Label::new(egui::RichText::new(warning).color(Palette::of(ui).warning))
                        .wrap(),
                )
            });
        }
        headline(ui, bench, report);
        ui.add_space(4.0);
        let names = || {
            report
                .listings
                .iter()
                .map(|listing| listing.name)
                .chain([NOT_JUDGED])
        };
        let shown = names()
            .find(|name| *name == self.section)
            .or(names().next())
            .unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for name in names() {
                let count = if name == NOT_JUDGED {
                    format!(
                        " ({})",
                        report.not_judged.len()
                            + report.never_seen.len()
                            + report.never_fired.len()
                    )
                } else {
                    String::new()
                };
                if ui
                    .selectable_label(name == shown, format!("{}{count}", label(name)))
                    .clicked()
                {
                    self.section = name;
                    self.sorting = Sorting::default();
                }
            }
        });
        match report.listings.iter().find(|listing| listing.name == shown) {
            Some(listing) => {
                charts(ui, bench, listing);
                table(ui, bench, listing, &report.not_judged, &mut self.sorting);
            }
            None => not_judged(ui, bench, report),
        }
    }
}

fn headline(ui: &mut Ui, bench: &mut StudyContext, report: &Report) {
    let summary = &report.summary;
    ui.columns(Measure::ALL.len(), |columns| {
        for (ui, measure) in columns.iter_mut().zip(Measure::ALL) {
            let estimate = summary.estimate(*measure);
            let note = widgets::caption(format!("95% interval {}", measure.interval(estimate)));
            panel(ui, |ui| {
                tile(ui, &measure.title(), &measure.level(estimate.value), note)
            });
        }
    });
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            keeping(ui, bench, report);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(widgets::caption(summary.provenance())).truncate())
            });
        });
    });
    if let Some(first) = report.findings.first() {
        let more = Some(report.findings.len() - 1)
            .filter(|more| *more > 0)
            .map(|more| format!(" And {}.", counted(more, "other finding")));
        let text = egui::RichText::new(format!(
            "{:.200}{}",
            first.oddity.summary,
            more.unwrap_or_default()
        ))
        .color(Palette::of(ui).warning);
        if ui
            .add(
                egui::Button::new((
                    widgets::icon(Icon::TriangleAlert).color(Palette::of(ui).warning),
                    text,
                ))
                .truncate(),
            )
            .clicked()
        {
            bench.context.run(Command::Loops);
        }
    }
}

/// From the right.
fn keeping(ui: &mut Ui, bench: &mut StudyContext, report: &Report) {
    let workspace = &bench.context.workspace;
    let requests = &mut bench.context.requests;
    if widgets::quiet(ui, Icon::Sheet, "Save as CSV…").clicked() {
        let report = report.clone();
        requests.push(Request::Ask(PathRequest::new(
            "Save the report's tables in a folder",
            Wanted::Folder,
            move |app, folder| {
                report.write_sheets(folder, &app.home, Overwrite::Refuse)?;
                app.context.tell(format!("Saved in {}", folder.display()));
                Ok(())
            },
        )));
    }
    if widgets::quiet(ui, Icon::FileChartColumn, "Save as a page…").clicked() {
        let report = report.clone();
        let name = workspace.name();
        requests.push(Request::Ask(PathRequest::new(
            "Save the report",
            PAGE,
            move |app, file| {
                let file = PAGE.completed(file);
                report.write_page(&file, &name, &app.home, Overwrite::Refuse)?;
                app.context.tell(format!("Saved {}", file.display()));
                Ok(())
            },
        )));
    }
    let keep = widgets::quiet(ui, Command::KeepScenario.icon(), "Keep as a scenario");
    if keep
        .on_hover_text("Adds a test that these games keep coming out about like this.")
        .clicked()
    {
        let fields = scenarios::band_around(workspace.document(), bench.batch, &report.summary);
        let name = format!(
            "{} of {}",
            bench.usual_measure().title(),
            with_game!(RuleSet::of(workspace.document()), G => G::subject(&bench.batch.setup))
        );
        bench.context.keep_row(
            bench.context.workspace.document().id_of(scenario::TABLE),
            &name,
            &fields,
        );
    }
}

/// Whether its entries are the rows of a table, which a click can lead to.
fn lists_rows(bench: &StudyContext, listing: &Listing) -> bool {
    let document = bench.context.workspace.document();
    document.table(listing.name).is_some()
}

fn charts(ui: &mut Ui, bench: &mut StudyContext, listing: &Listing) {
    let charts: Vec<_> = listing.charts().collect();
    if charts.is_empty() {
        return;
    }
    let has_rows = lists_rows(bench, listing);
    ui.columns(charts.len(), |columns| {
        for (ui, (chart, column, points)) in columns.iter_mut().zip(charts) {
            let statistic = &listing.statistics[column];
            let form = match chart {
                Chart::Columns(_) => Form::Columns,
                Chart::Line(_) => Form::Line,
                Chart::Ranking(_) => Form::Ranking,
            };
            let marks = points
                .iter()
                .zip(0..)
                .map(|((entry, value), place)| ChartMark {
                    place: f64::from(place),
                    value: value * statistic.scale(),
                    interval: None,
                    name: if form == Form::Ranking {
                        &entry.name
                    } else {
                        &entry.id
                    }
                    .to_string(),
                    hint: format!(
                        "{}: {}\nClick to watch such a game{}",
                        entry.name,
                        statistic.text(Some(*value)),
                        if has_rows {
                            ", or right-click for the row"
                        } else {
                            ""
                        }
                    ),
                    colour: Palette::of(ui).accent,
                });
            let figure = Figure::new(
                chart.title(),
                form,
                if statistic.scale() > 1.0 { "%" } else { "" },
                marks.collect(),
            );
            match panel(ui, |ui| figure.show(ui)) {
                Some(Click::Left(at)) => bench.watch = points[at].0.cells[column].example.clone(),
                Some(Click::Right(at)) if has_rows => bench.reveal(listing.name, &points[at].0.id),
                _ => {}
            }
        }
    });
}

fn table(
    ui: &mut Ui,
    bench: &mut StudyContext,
    listing: &Listing,
    not_judged: &[Unused],
    sorting: &mut Sorting,
) {
    let palette = Palette::of(ui);
    let has_rows = lists_rows(bench, listing);
    for statistic in listing
        .statistics
        .iter()
        .filter(|statistic| statistic.may_mislead())
    {
        ui.add(
            egui::Label::new(widgets::caption(format!(
                "{}: {}",
                label(statistic.name),
                statistic.help
            )))
            .wrap(),
        );
    }
    let mut entries: Vec<_> = listing.entries.iter().collect();
    match sorting.column {
        Some(0) if has_rows => entries.sort_by_key(|entry| &entry.name),
        Some(column @ 1..) if column <= listing.statistics.len() => entries.sort_by(|a, b| {
            let [a, b] = [a, b].map(|entry| entry.cells[column - 1].value.unwrap_or(f64::MIN));
            b.total_cmp(&a)
        }),
        _ => {}
    }
    if sorting.reversed {
        entries.reverse();
    }
    let statistics = listing
        .statistics
        .iter()
        .map(|statistic| (label(statistic.name), statistic.help));
    let grid = Grid {
        headers: [(label(listing.noun), "")]
            .into_iter()
            .chain(statistics)
            .collect(),
        rows: entries.len(),
        sorted: Some(sorting),
    };
    let clicked = grid.show(ui, |row, column| match column.checked_sub(1) {
        None if not_judged
            .iter()
            .any(|unused| unused.row.table == listing.name && unused.row.id == entries[row].id) =>
        {
            Entry::linked(
                format!("{} (not judged)", entries[row].name),
                "Go to its row",
            )
            .coloured(palette.muted)
        }
        None => Entry::linked(
            entries[row].name.as_str(),
            has_rows.then_some("Go to its row"),
        ),
        Some(at) => {
            let cell = &entries[row].cells[at];
            let entry = Entry::linked(
                listing.statistics[at].text(cell.value),
                cell.example.as_ref().map(|_| WATCH),
            );
            if cell.example.is_some() {
                entry
            } else {
                entry.coloured(palette.muted)
            }
        }
    });
    match clicked {
        Some((row, 0)) => bench.reveal(listing.name, &entries[row].id),
        Some((row, column)) => bench.watch = entries[row].cells[column - 1].example.clone(),
        None => {}
    }
}

fn not_judged(ui: &mut Ui, bench: &mut StudyContext, report: &Report) {
    if !report.never_fired.is_empty() {
        panel(ui, |ui| {
            ui.label(widgets::strong("Rules that never fired"));
            for rule in report.never_fired.iter().take(100) {
                ui.label(rule);
            }
        });
    }
    for reason in [Neglect::NeverTaken, Neglect::NeverPlayed] {
        let rows = report
            .not_judged
            .iter()
            .filter(|unused| unused.reason == reason)
            .map(|unused| &unused.row);
        if rows.clone().next().is_some() {
            panel(ui, |ui| {
                ui.label(widgets::strong(format!(
                    "Cards that were {}",
                    reason.in_words()
                )));
                ui.weak(
                    "They may be weak, or the bot may have missed their use. These games cannot \
                     tell.",
                );
                ui.horizontal_wrapped(|ui| bench.row_links(ui, rows));
            });
        }
    }
    if report.never_seen.is_empty() {
        ui.weak("Every row that these games could come upon turned up in one of them.");
    }
    for rows in report.never_seen.chunk_by(|a, b| a.table == b.table) {
        panel(ui, |ui| {
            ui.label(widgets::strong(format!(
                "{} that no game came upon",
                label(rows[0].table)
            )));
            ui.horizontal_wrapped(|ui| bench.row_links(ui, rows));
        });
    }
}
