//! A settings table as a page: every setting, whether it has a row or is at its default.

use egui::{Align, Align2, Layout, Ui, vec2};

use super::form::{Form, FormState};
use super::problems;
use crate::table::words::label;
use crate::table::{Kind, Path, Row, Setting, Table, TableId, cell, rows};
use crate::ui::context::UiContext;
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette};
use crate::view::widgets::{self, Icon};

const PAGE_WIDTH: f32 = 880.0;
const NAME_WIDTH: f32 = 160.0;

pub fn show(ui: &mut Ui, context: &mut UiContext, form: &mut FormState, id: TableId) {
    let table = context.workspace.document()[id].clone();
    let row_of = |setting: &Setting| table.live().find(|row| row.id() == setting.id);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            widgets::centred_page(ui, PAGE_WIDTH, |ui| {
                ui.weak(if context.workspace.surroundings().for_jengine {
                    "A jengine game reads none of these, and always plays the defaults."
                } else {
                    "Only the settings that you change are saved."
                });
                let strays: Vec<_> = table
                    .rows()
                    .iter()
                    .filter(|row| {
                        table
                            .schema
                            .setting(row.id())
                            .and_then(row_of)
                            .is_none_or(|used| !used.is(row))
                    })
                    .collect();
                if !strays.is_empty() {
                    group(ui, "Rows that are not in use", |ui| {
                        for row in strays.iter().take(100) {
                            stray(ui, context, id, row);
                        }
                    });
                }
                for settings in table.schema.settings.chunk_by(|a, b| a.group == b.group) {
                    group(ui, settings[0].group, |ui| {
                        for setting in settings.iter() {
                            ui.push_id(setting.id, |ui| {
                                line(ui, context, form, id, &table, setting, row_of(setting))
                            });
                        }
                    });
                }
            });
        });
    form.scroll_to = None;
}

fn group(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(6.0);
    widgets::boxed(ui, |ui| {
        ui.label(egui::RichText::new(title).font(theme::bold(15.0)));
        contents(ui);
    });
}

fn line(
    ui: &mut Ui,
    context: &mut UiContext,
    form: &mut FormState,
    id: TableId,
    table: &Table,
    setting: &Setting,
    written: Option<&Row>,
) {
    let field = setting.field();
    let path = Path::field(Setting::VALUE);
    let row = written
        .cloned()
        .unwrap_or_else(|| Row::new(table.schema, setting.default_row()));
    let is_list = matches!(field.kind, Kind::List(_));
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(NAME_WIDTH, CONTROL_HEIGHT));
        let font = if written.is_some() {
            theme::bold(BODY)
        } else {
            theme::regular(BODY)
        };
        widgets::paint_line(
            ui.painter(),
            rect,
            Align2::LEFT_CENTER,
            &label(setting.id),
            font,
            Palette::of(ui).text,
        );
        if !is_list {
            Form::new(context, form, id, &row).control(ui, row.record(), field, &path, 160.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let default = if is_list {
                "the default".into()
            } else {
                cell::print_value(field, &field.default)
            };
            if written.is_some()
                && widgets::button(ui, Icon::RotateCcw, &format!("Back to {default}")).clicked()
            {
                delete(context, id, &row);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(egui::RichText::new(field.help).weak()).wrap())
            });
        });
    });
    if let Some(table) = setting
        .superseded_by
        .filter(|_| !context.workspace.document().heeds(setting))
    {
        ui.horizontal(|ui| {
            ui.add_space(NAME_WIDTH + 8.0);
            ui.label(widgets::caption(format!(
                "Not in use, since each of the {table} has its own."
            )));
        });
        return;
    }
    if !is_list && context.workspace.report().of_row(row.key()).is_empty() {
        return;
    }
    ui.horizontal_top(|ui| {
        ui.add_space(NAME_WIDTH + 8.0);
        ui.vertical(|ui| {
            ui.set_max_width(440.0);
            let mut form = Form::new(context, form, id, &row);
            if is_list {
                form.list(ui, row.record(), field, &path);
            }
            form.problems_where(ui, |at| !(is_list && at.starts_with(&path)));
        });
    });
}

fn stray(ui: &mut Ui, context: &mut UiContext, table: TableId, row: &Row) {
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, Icon::Trash2, &format!("Delete the row {}", row.id())).clicked()
        {
            delete(context, table, row);
        }
        ui.add(
            egui::Label::new(egui::RichText::new(row.value().to_string()).monospace()).truncate(),
        );
    });
    let report = context.workspace.report().clone();
    for problem in report.of_row(row.key()).iter() {
        problems::inline(ui, context, problem);
    }
}

fn delete(context: &mut UiContext, table: TableId, row: &Row) {
    let edit = rows::delete(
        context.workspace.document(),
        table,
        &[row.key()].into_iter().collect(),
    );
    context
        .workspace
        .apply(&format!("Reset {}", row.id()), edit, None);
}
