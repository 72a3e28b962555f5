//! Draws whatever preview a game gives for a row.

use egui::{Align2, Sense, Ui, vec2};

use crate::game::Previews;
use crate::game::preview::{
    Figure, OutlineLine, Preview, PreviewInput, PreviewInputs, PreviewTable,
};
use crate::language::profile;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::{Row, RowKey, TableId};
use crate::ui::context::UiContext;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::{self, Icon, card};

const INPUTS_WIDTH: f32 = 104.0;

#[derive(Default)]
pub struct Previewer {
    inputs: PreviewInputs,
    made_for: Option<(u64, RowKey, PreviewInputs)>,
    preview: Preview,
}

impl Previewer {
    /// `height` is what it may take.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut UiContext,
        table: TableId,
        row: &Row,
        height: f32,
    ) {
        self.inputs.language = context.workspace.language().map(String::from);
        let wanted = Some((
            context.workspace.history().revision(),
            row.key(),
            self.inputs.clone(),
        ));
        if self.made_for != wanted {
            let document = context.workspace.document();
            let row = document[table].row(row.key()).unwrap_or(row);
            self.preview = match document[table].schema.name {
                profile::TABLE => Preview {
                    sentences: profile::sentences(row.record()),
                    ..Preview::default()
                },
                _ => {
                    with_game!(RuleSet::of(document), G => G::preview(document, table, row, &self.inputs))
                }
            };
            self.made_for = wanted;
        }
        let Preview {
            cards,
            missing,
            figures,
            inputs,
            table,
            sentences,
            outline,
            map,
        } = &self.preview;
        if let Some(map) = map {
            widgets::map::sample(ui, map, height - 50.0);
        }
        if !outline.is_empty() {
            egui::ScrollArea::vertical()
                .id_salt("outline")
                .max_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| tree(ui, outline));
        }
        if !cards.is_empty() {
            ui.horizontal_top(|ui| {
                let width = ((ui.available_width() - INPUTS_WIDTH - 16.0) / 2.0)
                    .min(height / 1.4)
                    .clamp(100.0, 190.0)
                    .floor();
                for face in cards.iter() {
                    card::show(ui, &mut context.gallery, face, width, Sense::hover());
                }
                for words in missing.iter() {
                    blank_card(ui, width, words);
                }
                ui.vertical(|ui| match table {
                    Some(table) if inputs.is_empty() => numbers(ui, table),
                    _ => dials(ui, inputs, &mut self.inputs),
                });
            });
        }
        match (
            figures.as_slice(),
            table
                .as_ref()
                .filter(|_| cards.is_empty() || !inputs.is_empty()),
        ) {
            ([only], None) => {
                ui.horizontal(|ui| {
                    portrait(ui, context, only, 72.0);
                    ui.vertical(|ui| {
                        ui.label(widgets::strong(&only.name));
                        ui.label(&only.caption);
                    });
                });
            }
            ([only], Some(table)) => {
                ui.horizontal_top(|ui| {
                    captioned(ui, context, only, 92.0);
                    ui.vertical(|ui| numbers(ui, table));
                });
            }
            (_, table) => {
                let side =
                    (ui.available_width() / figures.len().clamp(1, 6) as f32 - 14.0).min(76.0);
                if !figures.is_empty() {
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 14.0;
                        for figure in figures.iter() {
                            captioned(ui, context, figure, side);
                        }
                    });
                }
                if let Some(table) = &table {
                    numbers(ui, table);
                }
            }
        }
        for sentence in sentences.iter() {
            ui.label(egui::RichText::new(sentence).size(SMALL + 1.0).weak());
        }
    }
}

/// Pages, their options, and those options' outcomes, each further in.
fn tree(ui: &mut Ui, outline: &[OutlineLine]) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
    ui.spacing_mut().interact_size.y = 16.0;
    for OutlineLine {
        depth,
        title,
        detail,
    } in outline
    {
        let (symbol, colour) = match depth {
            0 => (Icon::BookOpen, palette.power),
            1 => (Icon::CornerDownRight, palette.accent),
            _ => (Icon::Dices, palette.gold),
        };
        ui.horizontal_top(|ui| {
            ui.add_space(16.0 * f32::from(*depth));
            ui.label(widgets::icon(symbol).color(colour));
            let mut words = egui::text::LayoutJob::default();
            words.append(
                &format!("{title:.120}"),
                0.0,
                egui::TextFormat::simple(theme::bold(SMALL + 1.0), palette.text),
            );
            words.append(
                &format!("  {detail:.400}"),
                0.0,
                egui::TextFormat::simple(theme::regular(SMALL + 1.0), palette.muted),
            );
            ui.add(egui::Label::new(words).wrap());
        });
    }
}

fn blank_card(ui: &mut Ui, width: f32, words: &str) {
    let palette = Palette::of(ui);
    let (_, rect) = ui.allocate_space(card::size(width));
    ui.painter()
        .rect_stroke(rect, 8, (1.0, palette.line), egui::StrokeKind::Inside);
    widgets::paint_line(
        ui.painter(),
        rect,
        Align2::CENTER_CENTER,
        words,
        theme::regular(SMALL),
        palette.muted,
    );
}

fn dials(ui: &mut Ui, inputs: &[PreviewInput], values: &mut PreviewInputs) {
    ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
    ui.spacing_mut().interact_size = vec2(30.0, 22.0);
    ui.spacing_mut().button_padding = vec2(4.0, 1.0);
    if !inputs.is_empty() {
        ui.label(widgets::caption("Seen with"));
    }
    for input in inputs {
        let value = values.dials.entry(input.name.clone()).or_default();
        let name = egui::RichText::new(&input.name).size(SMALL + 1.0);
        if input.switch {
            let mut on = *value != 0;
            ui.checkbox(&mut on, name);
            *value = on.into();
        } else {
            ui.horizontal(|ui| {
                ui.add(egui::DragValue::new(value).range(-99..=99).speed(0.1))
                    .accessible_name(&input.name);
                ui.label(name);
            });
        }
    }
}

fn portrait(ui: &mut Ui, context: &mut UiContext, figure: &Figure, side: f32) {
    let (_, rect) = ui.allocate_space(vec2(side, side));
    context.gallery.paint(ui.painter(), rect, 8, &figure.art);
}

fn captioned(ui: &mut Ui, context: &mut UiContext, figure: &Figure, side: f32) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + 32.0), Sense::hover());
    let (picture, words) = rect.split_top_bottom_at_y(rect.top() + side);
    context.gallery.paint(ui.painter(), picture, 8, &figure.art);
    let (name, caption) = words
        .with_min_y(words.top() + 3.0)
        .expand2(vec2(6.0, 0.0))
        .split_top_bottom_at_fraction(0.5);
    widgets::paint_line(
        ui.painter(),
        name,
        Align2::CENTER_CENTER,
        &figure.name,
        theme::bold(SMALL),
        palette.text,
    );
    widgets::paint_line(
        ui.painter(),
        caption,
        Align2::CENTER_CENTER,
        &figure.caption,
        theme::regular(SMALL),
        palette.muted,
    );
    let spoken = format!("{}, {}", figure.name, figure.caption);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &spoken));
    response.on_hover_text(spoken);
}

/// Columns of numbers are narrow and right-aligned; the others share what is left.
fn numbers(ui: &mut Ui, table: &PreviewTable) {
    let palette = Palette::of(ui);
    let numeric: Vec<_> = (0..table.headings.len())
        .map(|column| {
            table
                .rows
                .iter()
                .all(|row| row[column].parse::<i64>().is_ok())
        })
        .collect();
    let narrow = |column: usize| (table.headings[column].len() as f32 * 7.0 + 14.0).max(34.0);
    let taken: f32 = (0..numeric.len())
        .filter(|column| numeric[*column])
        .map(narrow)
        .sum();
    let wide = (ui.available_width() - taken)
        / numeric.iter().filter(|numeric| !**numeric).count().max(1) as f32;
    let headings: Vec<_> = table.headings.iter().map(ToString::to_string).collect();
    let (_, area) = ui.allocate_space(vec2(
        ui.available_width(),
        18.0 * (table.rows.len() + 1) as f32,
    ));
    for (line, cells) in [&headings].into_iter().chain(&table.rows).enumerate() {
        let mut corner = area.min + vec2(0.0, 18.0 * line as f32);
        let mut cut = false;
        let whole_line = egui::Rect::from_min_size(corner, vec2(area.width(), 18.0));
        for (column, text) in cells.iter().enumerate() {
            let (width, align, inset) = if numeric[column] {
                (narrow(column), Align2::RIGHT_CENTER, 0.0)
            } else {
                (wide, Align2::LEFT_CENTER, 10.0)
            };
            let rect =
                egui::Rect::from_min_size(corner + vec2(inset, 0.0), vec2(width - inset, 18.0));
            let (size, colour) = if line == 0 {
                (SMALL, palette.muted)
            } else {
                (SMALL + 1.0, palette.text)
            };
            cut |= widgets::paint_line(
                ui.painter(),
                rect,
                align,
                text,
                theme::regular(size),
                colour,
            );
            corner.x += width;
        }
        let response = ui.interact(
            whole_line,
            ui.scope_id().with(("turn", line)),
            Sense::hover(),
        );
        let spoken = cells.join("  ·  ");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken));
        if cut {
            response.on_hover_text(spoken);
        }
    }
}
