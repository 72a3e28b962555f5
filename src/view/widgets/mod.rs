//! Small controls that every part of the window shares. Each has an accessible name.

pub mod art;
pub mod card;
pub mod emblem;
pub mod floaters;
pub mod map;
mod marks;
mod picker;
pub mod touch;

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, FontId, Galley, Painter, Pos2, Rect, Response, RichText, Role, Sense,
    Ui, WidgetInfo, vec2,
};
pub use lucide_icons::Icon;
pub use marks::{arrowhead, badge, gem, health_bar};
pub use picker::{Choice, Picker};

use super::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};
use crate::table::Severity;

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(14.5))
}

pub fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, size: f32, colour: Color32) {
    // Whole sizes only: every size takes its own room in the font atlas.
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icons(size.round().max(1.0)),
        colour,
    );
}

pub fn severity_icon(severity: Severity) -> Icon {
    if severity == Severity::Error {
        Icon::OctagonX
    } else {
        Icon::TriangleAlert
    }
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(BODY))
}

pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).weak()
}

pub fn button(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    ui.add(Button::new((icon(symbol), text)))
        .accessible_name(text)
}

/// A button with no frame, for adding to a list.
pub fn quiet(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    let accent = Palette::of(ui).accent;
    ui.add(
        Button::new((
            icon(symbol).color(accent),
            RichText::new(text).color(accent),
        ))
        .frame_when_inactive(false),
    )
    .accessible_name(text)
}

/// The one thing that a screen or dialog mainly offers.
pub fn primary(ui: &mut Ui, symbol: Option<Icon>, text: &str) -> Response {
    let palette = Palette::of(ui);
    let label = strong(text).color(palette.on_accent);
    let button = match symbol {
        Some(symbol) => Button::new((icon(symbol).color(palette.on_accent), label)),
        None => Button::new(label),
    };
    ui.add(button.fill(palette.accent).stroke(egui::Stroke::NONE))
        .accessible_name(text)
}

pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    let response = ui.allocate_response(vec2(CONTROL_HEIGHT - 2.0, CONTROL_HEIGHT), Sense::click());
    icon_control(ui, response, symbol, name).on_hover_text(name)
}

/// Makes a place that senses clicks look like an icon button.
pub fn icon_control(ui: &Ui, response: Response, symbol: Icon, name: &str) -> Response {
    let palette = Palette::of(ui);
    let rect = response.rect;
    let lit = response.hovered() || response.has_focus();
    if lit {
        ui.painter().rect_filled(rect, theme::RADIUS, palette.hover);
    }
    paint_icon(
        ui.painter(),
        rect.center(),
        symbol,
        15.0,
        if lit { palette.text } else { palette.muted },
    );
    named(response, name)
}

/// Gives a painted control its name.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
    response
}

/// An icon with a few words beside it, both in `colour`.
pub fn fact(ui: &mut Ui, symbol: Icon, text: &str, colour: Color32) -> Response {
    let galley = ui
        .painter()
        .layout_no_wrap(text.into(), theme::regular(BODY), colour);
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 21.0, CONTROL_HEIGHT), Sense::hover());
    paint_icon(
        ui.painter(),
        rect.left_center() + vec2(8.0, 0.0),
        symbol,
        15.0,
        colour,
    );
    ui.painter().galley(
        rect.left_center() + vec2(21.0, -galley.size().y / 2.0),
        galley,
        colour,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// Text on at most `rows` lines, ending in "…" if it does not fit.
pub fn fitted(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    // Laying out more than could show would only cost time.
    let shown = text
        .chars()
        .take(300)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let mut job = LayoutJob::simple_singleline(shown, font, colour);
    job.wrap = TextWrapping {
        max_width: width.max(1.0),
        max_rows: rows,
        break_anywhere: rows == 1,
        ..Default::default()
    };
    painter.layout_job(job)
}

/// How wide a control must be to show `text`, with `margins` around it.
pub fn width_for(ui: &Ui, text: &str, margins: f32) -> f32 {
    fitted(
        ui.painter(),
        text,
        theme::regular(BODY),
        theme::CLEAR,
        f32::INFINITY,
        1,
    )
    .size()
    .x
    .ceil()
        + margins
}

/// A name cut to `width`, keeping the `+` or the number at its end, which tells it from its twin.
pub fn shortened(painter: &Painter, name: &str, font: &FontId, width: f32) -> String {
    let stem = name
        .trim_end_matches(|c: char| c == '+' || c.is_ascii_digit())
        .trim_end();
    let fits = |text: &String| !fitted(painter, text, font.clone(), theme::CLEAR, width, 1).elided;
    let cuts = stem
        .char_indices()
        .take(40)
        .map(|(at, _)| format!("{}…{}", stem[..at].trim_end(), &name[stem.len()..]));
    let whole = name.to_owned();
    if stem == name || fits(&whole) {
        whole
    } else {
        cuts.take_while(fits).last().unwrap_or(whole)
    }
}

/// One line of text placed in `rect`. Returns whether some of it was cut.
pub fn paint_line(
    painter: &Painter,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> bool {
    let galley = fitted(painter, text, font, colour, rect.width(), 1);
    let cut = galley.elided;
    painter.galley(
        align.align_size_within_rect(galley.size(), rect).min,
        galley,
        colour,
    );
    cut
}

/// What a space shows when it has nothing else: what is missing, and what to do next.
pub fn empty_state(
    ui: &mut Ui,
    symbol: Icon,
    title: &str,
    advice: &str,
    more: impl FnOnce(&mut Ui),
) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.22).min(140.0));
        ui.label(
            RichText::new(symbol.unicode())
                .font(theme::icons(34.0))
                .weak(),
        );
        ui.label(strong(title));
        let margin = egui::Frame::new().inner_margin(vec2(20.0, 0.0));
        margin.show(ui, |ui| ui.weak(advice));
        ui.add_space(6.0);
        more(ui);
    });
}

/// A page in the middle, which is no wider than `width` and has a margin all round.
pub fn centred_page(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let margin = ((ui.available_width() - width) / 2.0).max(20.0).round();
    let page = ui.available_rect_before_wrap().shrink2(vec2(margin, 0.0));
    ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
        ui.add_space(14.0);
        contents(ui);
        ui.add_space(14.0);
    });
}

/// A line of text to type in.
pub fn text_field(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text)
        .margin(vec2(7.0, 4.0))
        .min_size(vec2(0.0, CONTROL_HEIGHT))
        .align(Align2::LEFT_CENTER)
}

/// A number that changes only once the user has finished typing it. Returns the new one then.
pub fn committed_number(ui: &mut Ui, name: &str, value: i32) -> Option<i32> {
    let id = egui::Id::unique(("number", name));
    let mut text = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| value.to_string());
    let response = ui
        .add(
            text_field(&mut text)
                .id(id)
                .align(Align2::RIGHT_CENTER)
                .desired_width(50.0),
        )
        .accessible_name(name);
    if response.gained_focus() {
        place_cursor(ui.ctx(), id, &text, true);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let finished = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    text.trim()
        .parse()
        .ok()
        .filter(|typed| finished && *typed != value)
}

/// Puts the cursor of the text field `id` at the end of `text`, with all of it selected if
/// `select`.
pub fn place_cursor(ctx: &egui::Context, id: egui::Id, text: &str, select: bool) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::text_edit::TextEditState::default();
    let end = CCursor::new(text.chars().count());
    state.cursor.set_char_range(Some(CCursorRange::two(
        if select { CCursor::new(0_usize) } else { end },
        end,
    )));
    state.store(ctx, id);
}

/// Paints the background of a line in a list that is chosen or pointed at.
pub fn paint_highlight(ui: &Ui, rect: Rect, is_chosen: bool) {
    let fill = if is_chosen {
        ui.visuals().selection.bg_fill
    } else {
        Palette::of(ui).raised
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
}

/// Shows `contents` in a box that is as wide as the page.
pub fn boxed(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    egui::Frame::new()
        .fill(palette.panel)
        .stroke((1.0, palette.line))
        .corner_radius(8)
        .inner_margin(14)
        .show(ui, |ui| {
            ui.take_available_width();
            contents(ui);
        });
}
