//! Sweeping one number, and finding the value that meets a target.

use std::ops::RangeInclusive;

use egui::{Id, Ui};

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid};
use super::parts::{measure_picker, panel};
use super::study::{Heading, Study, StudyContext};
use crate::game::Measure;
use crate::lab::tune::{
    Point, Request, TunedParameter, Tuning, USUAL_POINTS, {self},
};
use crate::table::{Document, Path, Row, RowKey, TableId};
use crate::view::theme::Palette;
use crate::view::widgets::{
    Choice, Icon, Picker, {self},
};

#[derive(Default)]
pub struct Page {
    pub study: Study<(Tuning, TunedParameter), Option<Request>>,
    /// A row is known by its key, or by its id if it is a setting without a row.
    chosen: Option<(TableId, RowKey, String)>,
    path: Option<Path>,
    range: Option<RangeInclusive<i32>>,
    measure: Option<Measure>,
    /// As people read it.
    target: Option<f64>,
}

impl Page {
    pub fn choose_row(&mut self, table: TableId, row: &Row) {
        // Another row's answer would pass for this one's.
        if self
            .study
            .result()
            .is_none_or(|(_, parameter)| (parameter.table, &parameter.row) != (table, row.id()))
        {
            self.study = Study::default();
        }
        self.chosen = Some((table, row.key(), row.id().to_string()));
        self.path = None;
        self.range = None;
    }

    fn row(&self, document: &Document) -> Option<(TableId, Row)> {
        let (table, key, id) = self.chosen.clone().or_else(|| {
            Some((
                TableId(0),
                document[TableId(0)].live().next()?.key(),
                String::new(),
            ))
        })?;
        let by_id = || {
            tune::rows(document, table)
                .into_iter()
                .find(|row| *row.id() == id)
        };
        Some((
            table,
            document[table]
                .row(key)
                .filter(|row| !row.is_draft())
                .cloned()
                .or_else(by_id)?,
        ))
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let document = &bench.context.workspace.document().clone();
        let row = self.row(document);
        let parameters = row
            .as_ref()
            .map(|(table, row)| TunedParameter::all(document, *table, row))
            .unwrap_or_default();
        let likeliest = parameters
            .iter()
            .find(|parameter| parameter.partner.is_some())
            .or(parameters
                .iter()
                .find(|parameter| !parameter.about.is_empty()))
            .or(parameters.first());
        let parameter = parameters
            .iter()
            .find(|parameter| Some(&parameter.path) == self.path.as_ref())
            .or(likeliest);
        let measure = self.measure.unwrap_or(bench.usual_measure());
        let target = self.target.map(|target| target / measure.scale());
        let request = parameter.map(|parameter| Request {
            parameter: parameter.clone(),
            range: self.range.clone(),
            points: USUAL_POINTS,
            measure,
            target,
        });

        let about = "Each value plays the same seeds. An answer is played again on fresh ones, \
            since the best of several tries flatters itself.";
        let start = Some(if target.is_some() {
            "Find the value"
        } else {
            "Sweep"
        });
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Tune",
                about,
                start,
            },
            request,
            |request| {
                let request = request.clone().ok_or_else(|| {
                    crate::game::SetupError::Request("that row has no number to tune".into())
                });
                move |lab, version, show| {
                    let request = request?;
                    let tuning = lab.tune(version, &request, &mut |so_far| {
                        show((so_far, request.parameter.clone()))
                    })?;
                    Ok((tuning, request.parameter))
                }
            },
        );
        panel(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.cell_line(ui, document, row.as_ref(), &parameters, parameter)
            });
            if let Some(parameter) = parameter {
                ui.horizontal_wrapped(|ui| self.question_line(ui, parameter, measure));
            }
        });
        if let Some((tuning, parameter)) = self.study.result() {
            result(ui, bench, tuning, parameter);
        }
    }

    fn cell_line(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        row: Option<&(TableId, Row)>,
        parameters: &[TunedParameter],
        parameter: Option<&TunedParameter>,
    ) {
        let table = row.map_or(TableId(0), |(table, _)| *table);
        let first_with_numbers = |table| {
            tune::rows(document, table)
                .into_iter()
                .find(|row| !TunedParameter::all(document, table, row).is_empty())
        };
        let tables = || {
            let tunable = document.tables().filter(|(id, table)| {
                !table.schema.for_testing && first_with_numbers(*id).is_some()
            });
            tunable
                .map(|(_, table)| Choice::plain(table.schema.name))
                .collect()
        };
        ui.label("Turn");
        let (_, chosen) = Picker::new(
            Id::unique("tuned table"),
            "Table",
            document[table].schema.name,
            110.0,
        )
        .show(ui, tables);
        if let Some((table, row)) = chosen
            .and_then(|name| document.schema.id_of(&name))
            .and_then(|table| Some((table, first_with_numbers(table)?)))
        {
            self.choose_row(table, &row);
        }
        let rows = || {
            tune::rows(document, table)
                .iter()
                .map(|row| Choice {
                    value: row.id().to_string(),
                    detail: row.record().title().into(),
                })
                .collect()
        };
        let (_, chosen) = Picker::new(
            Id::unique("tuned row"),
            "Row",
            row.map_or("", |(_, row)| row.id()),
            170.0,
        )
        .show(ui, rows);
        if let Some(row) = chosen.and_then(|id| {
            tune::rows(document, table)
                .into_iter()
                .find(|row| *row.id() == id)
        }) {
            self.choose_row(table, &row);
        }
        let label = parameter.map_or("", |parameter| &parameter.label);
        let numbers = || {
            parameters
                .iter()
                .map(|parameter| Choice {
                    value: parameter.label.clone(),
                    detail: format!("{}: {}", parameter.about, parameter.value)
                        .trim_start_matches(": ")
                        .into(),
                })
                .collect()
        };
        if let (_, Some(label)) = (Picker {
            blank: "no number",
            ..Picker::new(Id::unique("tuned path"), "Number", label, 330.0)
        })
        .show(ui, numbers)
        {
            let chosen = parameters.iter().find(|parameter| parameter.label == label);
            self.path = chosen.map(|parameter| parameter.path.clone());
            self.range = None;
        }
        if let Some(parameter) = parameter {
            let mut note = format!("{} now {}", parameter.about, parameter.value);
            if let Some(partner) = &parameter.partner {
                note += &format!(", with {} following", partner.label);
            }
            ui.weak(note.trim_start());
        }
    }

    fn question_line(&mut self, ui: &mut Ui, parameter: &TunedParameter, measure: Measure) {
        let (least, most) = self
            .range
            .clone()
            .unwrap_or_else(|| parameter.usual_range())
            .into_inner();
        let allowed = |value: i32| value.clamp(*parameter.limits.start(), *parameter.limits.end());
        ui.label("From");
        if let Some(least) = widgets::committed_number(ui, "From", least).map(allowed) {
            self.range = Some(least..=most.max(least));
        }
        ui.label("to");
        if let Some(most) = widgets::committed_number(ui, "To", most).map(allowed) {
            self.range = Some(least.min(most)..=most);
        }
        ui.label("and measure");
        if let Some(measure) = measure_picker(ui, measure) {
            self.measure = Some(measure);
            self.target = None;
        }
        ui.add_space(8.0);
        let mut aims = self.target.is_some();
        let is_rate = measure == Measure::WinRate;
        ui.checkbox(&mut aims, "Aim for");
        let usual = if is_rate { 50.0 } else { 10.0 };
        let target = self.target.unwrap_or(usual);
        let typed = widgets::committed_number(ui, "Target", target as i32)
            .map(|typed| f64::from(typed.clamp(0, if is_rate { 100 } else { i32::MAX })));
        self.target = typed.or(aims.then_some(target));
        // A goal keeps its measure, whatever is then played.
        self.measure = self.measure.or(self.target.map(|_| measure));
        if is_rate {
            ui.label("%");
        }
    }
}

fn apply(bench: &mut StudyContext, parameter: &TunedParameter, value: i32) {
    let workspace = &mut bench.context.workspace;
    let document = workspace.document();
    // The row may have changed since, and its partner must keep the distance that it has now.
    match TunedParameter::named(
        document,
        document[parameter.table].schema.name,
        &parameter.row,
        Some(&parameter.path.to_string()),
    ) {
        Ok(parameter) => {
            let edit = parameter.turn(document, value);
            let place = parameter.title(document);
            workspace.apply(&format!("Tune {}", parameter.row), edit, None);
            bench.context.tell(format!("{place} is now {value}"));
        }
        Err(error) => bench.context.refuse(error),
    }
}

/// The playtest plays the tables as they are, so they must have that value.
fn watch(bench: &mut StudyContext, parameter: &TunedParameter, point: &Point) {
    apply(bench, parameter, point.value);
    bench.watch = Some(point.example.clone());
}

fn result(ui: &mut Ui, bench: &mut StudyContext, tuning: &Tuning, parameter: &TunedParameter) {
    let palette = Palette::of(ui);
    let measure = tuning.measure;
    let answer = tuning.answer.as_ref();
    if let Some((answer, conclusion)) = answer.zip(tuning.conclusion()) {
        panel(ui, |ui| {
            ui.horizontal(|ui| {
                let apply_it = format!("Apply {}", answer.value);
                if answer.is_worth_applying()
                    && widgets::primary(ui, Some(Icon::Check), &apply_it).clicked()
                {
                    apply(bench, parameter, answer.value);
                }
                ui.add(
                    egui::Label::new(egui::RichText::new(conclusion).color(
                        if answer.meets_target {
                            palette.good
                        } else {
                            palette.warning
                        },
                    ))
                    .wrap(),
                );
            })
        });
    }
    let (Some(first), Some(last)) = (tuning.points.first(), tuning.points.last()) else {
        return refusals(ui, tuning);
    };
    let room = (last.value - first.value) / 24;
    let mut last_named = i32::MIN / 2;
    let marks = tuning.points.iter().map(|point| {
        let estimate = tuning.estimate(point);
        let has_room = point.value - last_named > room;
        last_named = if has_room { point.value } else { last_named };
        ChartMark {
            place: point.value.into(),
            value: estimate.value * measure.scale(),
            interval: Some(estimate.ci.map(|end| end * measure.scale())),
            name: if has_room {
                point.value.to_string()
            } else {
                String::new()
            },
            hint: format!(
                "{}: {} ({})\nClick to apply it, and watch such a game",
                point.value,
                measure.level(estimate.value),
                measure.interval(estimate)
            ),
            colour: if answer.is_some_and(|answer| answer.value == point.value) {
                palette.gold
            } else {
                palette.accent
            },
        }
    });
    let tuned = parameter.title(bench.context.workspace.document());
    let title = format!("{} by {tuned}", measure.title());
    let figure = Figure {
        target: tuning.target.map(|target| target * measure.scale()),
        present: Some(tuning.current)
            .filter(|now| (first.value..=last.value).contains(now))
            .map(f64::from),
        height: 240.0,
        ..Figure::new(
            &title,
            Form::Line,
            if measure == Measure::WinRate { "%" } else { "" },
            marks.collect(),
        )
    };
    if let Some(Click::Left(at)) = panel(ui, |ui| figure.show(ui)) {
        watch(bench, parameter, &tuning.points[at]);
    }
    ui.label(widgets::caption(format!(
        "{}, for each value",
        first.summary.provenance()
    )));
    let headers = ["Value", &measure.title(), "95% interval", "Game", "Edit"]
        .map(|title| (title.into(), ""))
        .into();
    let clicked = Grid {
        headers,
        rows: tuning.points.len(),
        sorted: None,
    }
    .show(ui, |row, column| {
        let value = tuning.points[row].value;
        let estimate = tuning.estimate(&tuning.points[row]);
        match column {
            0 => Entry::plain(format!(
                "{value}{}",
                if value == tuning.current {
                    "  (as it was)"
                } else {
                    ""
                }
            )),
            1 => Entry::plain(measure.level(estimate.value)),
            2 => Entry::plain(measure.interval(estimate)).coloured(palette.muted),
            3 => Entry::linked(
                "Apply and watch",
                "Put this value in the table, and watch its first game",
            )
            .coloured(palette.accent),
            _ => Entry::linked("Apply", "Put this value in the table").coloured(palette.accent),
        }
    });
    match clicked {
        Some((row, 3)) => watch(bench, parameter, &tuning.points[row]),
        Some((row, _)) => apply(bench, parameter, tuning.points[row].value),
        None => {}
    }
    refusals(ui, tuning);
}

fn refusals(ui: &mut Ui, tuning: &Tuning) {
    for refused in &tuning.refused {
        ui.add(
            egui::Label::new(widgets::caption(format!(
                "{} cannot be played: {}",
                refused.value, refused.reason
            )))
            .wrap(),
        );
    }
}
