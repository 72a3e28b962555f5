//! The list of every problem, and a single problem shown where it is.

use egui::{Align, Align2, Frame, Layout, Panel, Sense, Ui, UiBuilder, vec2};

use crate::table::check::Tally;
use crate::table::readiness::unread_shape;
use crate::table::{Fix, Problem};
use crate::ui::commands::Command;
use crate::ui::context::UiContext;
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};
use crate::view::widgets::{self, Icon};

/// In a list narrower than this, a problem's message has a line to itself.
const NARROW: f32 = 760.0;
const MESSAGE_HEIGHT: f32 = 16.0;

pub fn show(ui: &mut Ui, context: &mut UiContext) {
    let palette = Palette::of(ui);
    let report = context.workspace.report().clone();
    let problems = report.problems();
    let (most, height) = if ui.available_width() < NARROW {
        (3, CONTROL_HEIGHT + MESSAGE_HEIGHT)
    } else {
        (5, CONTROL_HEIGHT)
    };
    let lines = if context.preferences.problems_open {
        problems.len().min(most)
    } else {
        0
    };
    let panel = Panel::bottom("problems")
        .resizable(false)
        .exact_size(lines as f32 * height + CONTROL_HEIGHT + 7.0);
    panel
        .frame(
            Frame::new()
                .fill(palette.panel)
                .inner_margin(vec2(10.0, 3.0)),
        )
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| heading(ui, context, Tally::of(problems)));
            if lines > 0 {
                egui::ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .auto_shrink(false)
                    .show_rows(ui, height, problems.len(), |ui, shown| {
                        let listed = report.errors_first().skip(shown.start);
                        for (at, problem) in shown.zip(listed) {
                            ui.push_id(at, |ui| line(ui, context, problem, height));
                        }
                    });
            }
        });
}

fn heading(ui: &mut Ui, context: &mut UiContext, tally: Tally) {
    let palette = Palette::of(ui);
    if tally == Tally::default() {
        widgets::fact(ui, Icon::CircleCheck, "No problems", palette.good);
        return;
    }
    let open = &mut context.preferences.problems_open;
    let (symbol, name) = if *open {
        (Icon::ChevronDown, "Hide the problems")
    } else {
        (Icon::ChevronUp, "Show the problems")
    };
    *open ^= widgets::icon_button(ui, symbol, name).clicked();
    ui.label(widgets::strong(tally.to_string()));
    ui.label(widgets::caption(if tally.errors > 0 {
        "Errors stop a run and an export."
    } else {
        "Warnings stop nothing."
    }));
    if context
        .workspace
        .report()
        .problems()
        .iter()
        .any(|problem| unread_shape(problem).is_some())
        && widgets::quiet(ui, Command::Teach.icon(), "Unread sentences…").clicked()
    {
        context.run(Command::Teach);
    }
}

fn line(ui: &mut Ui, context: &mut UiContext, problem: &Problem, height: f32) {
    let palette = Palette::of(ui);
    let (both_lines, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let (rect, below) = both_lines.split_top_bottom_at_y(both_lines.top() + CONTROL_HEIGHT);
    let is_narrow = height > CONTROL_HEIGHT;
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(both_lines, theme::RADIUS, palette.raised);
    }
    let mut side = ui.new_child(
        UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::right_to_left(Align::Center)),
    );
    for fix in problem.finding.fixes.iter().rev() {
        fix_button(&mut side, context, problem, fix);
    }
    let room = rect
        .with_min_x(rect.left() + 28.0)
        .with_max_x(side.available_rect_before_wrap().right());
    let severity = problem.severity();
    widgets::paint_icon(
        ui.painter(),
        rect.left_center() + vec2(12.0, 0.0),
        widgets::severity_icon(severity),
        14.0,
        palette.of_severity(severity),
    );
    let place = widgets::fitted(
        ui.painter(),
        &problem.location(),
        theme::regular(SMALL + 1.0),
        palette.muted,
        room.width() * if is_narrow { 1.0 } else { 0.45 },
        1,
    );
    let message_room = if is_narrow {
        below.with_min_x(room.left()).translate(vec2(0.0, -4.0))
    } else {
        room.with_min_x(room.left() + place.size().x + 12.0)
    };
    ui.painter().galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(place.size(), room)
            .min,
        place,
        palette.muted,
    );
    widgets::paint_line(
        ui.painter(),
        message_room,
        Align2::LEFT_CENTER,
        &problem.finding.message,
        theme::regular(BODY),
        palette.text,
    );
    let whole = problem.to_string();
    if widgets::named(response, &whole)
        .on_hover_text(format!(
            "{whole}\n\n{}: {}",
            problem.finding.code.name, problem.finding.code.meaning
        ))
        .clicked()
    {
        context.reveal(problem);
    }
}

fn fix_button(ui: &mut Ui, context: &mut UiContext, problem: &Problem, fix: &Fix) {
    let label = fix.label();
    let accent = Palette::of(ui).accent;
    let button = egui::Button::new((
        widgets::icon(Icon::Wrench).size(12.0).color(accent),
        egui::RichText::new(&label).size(SMALL + 1.0).color(accent),
    ));
    if ui
        .add(
            button
                .small()
                .frame_when_inactive(false)
                .wrap_mode(egui::TextWrapMode::Extend),
        )
        .accessible_name(label)
        .clicked()
    {
        context.fix(problem, fix);
    }
}

/// The problem's message in its colour, with its fix, to stand under a field or a cell.
pub fn inline(ui: &mut Ui, context: &mut UiContext, problem: &Problem) {
    message(ui, problem.severity(), &problem.finding.message, |ui| {
        for fix in problem.finding.fixes.iter() {
            fix_button(ui, context, problem, fix);
        }
    });
}

pub fn message(
    ui: &mut Ui,
    severity: crate::table::Severity,
    text: &str,
    after: impl FnOnce(&mut Ui),
) {
    let colour = Palette::of(ui).of_severity(severity);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing = vec2(5.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            ui.label(
                widgets::icon(widgets::severity_icon(severity))
                    .size(12.5)
                    .color(colour),
            );
            ui.label(egui::RichText::new(text).size(SMALL + 1.0).color(colour));
            after(ui);
        });
    });
}
