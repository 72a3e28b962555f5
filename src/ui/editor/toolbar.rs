//! The strip over the grid: search, filters, and the commands on rows.

use std::collections::BTreeSet;

use egui::{Align, Button, Frame, Layout, Popup, PopupCloseBehavior, Ui};

use super::view::Query;
use crate::table::{Edit, Kind, Path, Row, Table, translations};
use crate::ui::commands::Command;
use crate::ui::context::{Location, Request, UiContext};
use crate::view::widgets::{self, Choice, Icon, Picker};

pub fn show(ui: &mut Ui, context: &mut UiContext, query: &mut Query, table: &Table) {
    Frame::new()
        .inner_margin(egui::vec2(10.0, 7.0))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    row_buttons(ui, context, table);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let field = widgets::text_field(&mut query.search)
                            .id(super::search_field())
                            .prefix(widgets::icon(Icon::Search).weak());
                        let width = (ui.available_width() - 140.0).clamp(80.0, 260.0);
                        ui.add(field.hint_text("Search").desired_width(width))
                            .accessible_name("Search");
                        filter_menu(ui, query, table);
                        if query.narrows()
                            && widgets::icon_button(ui, Icon::X, "Show every row").clicked()
                        {
                            *query = Query {
                                sort: query.sort.take(),
                                ..Query::default()
                            };
                        }
                    });
                });
            });
        });
    ui.add_space(-ui.spacing().item_spacing.y);
}

fn row_buttons(ui: &mut Ui, context: &mut UiContext, table: &Table) {
    if table.schema.name == translations::TABLE {
        for (command, text) in [
            (Command::AddLanguage, "Add a language"),
            (Command::CollectTexts, "Collect"),
        ] {
            if widgets::button(ui, command.icon(), text)
                .on_hover_text(command.hint(ui.ctx()))
                .clicked()
            {
                context.run(command);
            }
        }
        return;
    }
    let add = widgets::button(ui, Icon::Plus, &format!("Add {}", table.schema.shape.noun));
    if add.on_hover_text(Command::AddRow.hint(ui.ctx())).clicked() {
        context.run(Command::AddRow);
    }
    if !table.schema.built_in.is_empty() {
        built_in(ui, context, table);
    }
    // They are in the menus too, and give way to the search.
    if ui.available_width() < 300.0 {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in [
            Command::DeleteRows,
            Command::DuplicateRows,
            Command::MoveRowsDown,
            Command::MoveRowsUp,
        ] {
            if widgets::icon_button(ui, command.icon(), &command.hint(ui.ctx())).clicked() {
                context.run(command);
            }
        }
    });
}

/// Copies a built-in row into the table, where it can be changed, or goes to the copy that is
/// there.
fn built_in(ui: &mut Ui, context: &mut UiContext, table: &Table) {
    let picker = Picker {
        blank: "Built-in…",
        ..Picker::new(
            egui::Id::unique("built in"),
            "Change a built-in row",
            "",
            92.0,
        )
    };
    let (response, chosen) = picker.show(ui, || {
        table.schema.built_in_ids().map(Choice::plain).collect()
    });
    response.on_hover_text(
        "Every project has these without writing them. Choose one to see it and change it.",
    );
    let Some((id, value)) = table
        .schema
        .built_in_ids()
        .zip(&table.schema.built_in)
        .find(|(id, _)| Some(*id) == chosen.as_deref())
    else {
        return;
    };
    let place = context.workspace.document().id_of(table.schema.name);
    let row = Row::new(table.schema, value.clone());
    let key = table.find(id).unwrap_or(&row).key();
    if key == row.key() {
        context.workspace.apply(
            &format!("Change {id}"),
            Edit::insert(place, table.rows().len(), vec![row]),
            None,
        );
    }
    context.requests.push(Request::Reveal(Location {
        table: place,
        row: Some(key),
        path: Path::field("id"),
    }));
}

fn filter_menu(ui: &mut Ui, query: &mut Query, table: &Table) {
    let active =
        query.filters.len() + usize::from(query.only_problems) + usize::from(query.only_changed);
    let text = if active == 0 {
        "Filter".into()
    } else {
        format!("Filter ({active})")
    };
    let button = ui
        .add(Button::new((widgets::icon(Icon::Funnel), text)).selected(active > 0))
        .accessible_name("Filter");
    Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(3.0)
        .show(|ui| {
            Frame::new().inner_margin(6).show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(20.0, 0.0);
                ui.horizontal_top(|ui| {
                    let mut flags = Vec::new();
                    for field in &table.schema.shape.fields {
                        match field.kind {
                            Kind::Keyword(options, _) if options.len() <= 12 => {
                                ui.vertical(|ui| {
                                    ui.label(widgets::strong(field.label()));
                                    for option in options.iter() {
                                        filter_box(ui, query, field.name, option, option);
                                    }
                                });
                            }
                            Kind::Flag => flags.push(field.name),
                            _ => {}
                        }
                    }
                    ui.vertical(|ui| {
                        ui.label(widgets::strong("Only"));
                        for flag in flags {
                            filter_box(ui, query, flag, "true", flag);
                        }
                        ui.checkbox(&mut query.only_problems, "with problems");
                        ui.checkbox(&mut query.only_changed, "changed since saved");
                    });
                });
            });
        });
}

fn filter_box(ui: &mut Ui, query: &mut Query, column: &str, word: &str, text: &str) {
    let mut allowed: BTreeSet<_> = query.filters.remove(column).unwrap_or_default();
    let mut on = allowed.remove(word);
    ui.checkbox(&mut on, text);
    allowed.extend(on.then(|| word.into()));
    if !allowed.is_empty() {
        query.filters.insert(column.into(), allowed);
    }
}
