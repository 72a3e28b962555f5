//! A finger cannot point without pressing. So a first tap shows what pointing at a thing would, and
//! only a second tap chooses it.

use egui::{Context, Event, Id, Response, Ui, vec2};

use super::{Icon, paint_icon};
use crate::view::theme::Palette;

/// The thing that was last tapped, with the frame of that.
#[derive(Clone, Copy)]
struct Inspected(Id, u64);

fn is_a_tap(ctx: &Context) -> bool {
    let is_a_finger = |event: &Event| matches!(event, Event::Touch { .. });
    ctx.input(|input| input.pointer.any_click() && input.events.iter().any(is_a_finger))
}

/// The frame since which a tap has had it on show.
fn inspected_since(response: &Response) -> Option<u64> {
    let ctx = &response.ctx;
    let key = Id::unique("inspected");
    let is_pressed = ctx.input(|input| input.pointer.any_click());
    let is_tapped = is_a_tap(ctx) && response.contains_pointer();
    let now = ctx.cumulative_frame_nr();
    ctx.data_mut(|data| {
        let known = data
            .get_temp(key)
            .filter(|Inspected(id, _)| *id == response.id);
        match known {
            Some(Inspected(_, since)) if is_tapped || !is_pressed => Some(since),
            Some(_) => {
                data.remove::<Inspected>(key);
                None
            }
            None if is_tapped => {
                data.insert_temp(key, Inspected(response.id, now));
                Some(now)
            }
            None => None,
        }
    })
}

/// Whether a tap has put it on show.
pub fn is_inspected(response: &Response) -> bool {
    inspected_since(response).is_some()
}

pub fn is_pointed_at(response: &Response) -> bool {
    is_inspected(response) || response.hovered()
}

/// Whether it was clicked, or tapped a second time.
pub fn is_chosen(response: &Response) -> bool {
    let was_on_show =
        inspected_since(response).is_some_and(|since| since < response.ctx.cumulative_frame_nr());
    let is_chosen = response.clicked() && (was_on_show || !is_a_tap(&response.ctx));
    if is_chosen {
        response
            .ctx
            .data_mut(|data| data.remove::<Inspected>(Id::unique("inspected")));
    }
    if was_on_show && !is_chosen {
        invite_a_tap(response);
    }
    is_chosen
}

fn invite_a_tap(response: &Response) {
    let palette = Palette::in_context(&response.ctx);
    let painter = response
        .ctx
        .layer_painter(response.layer_id)
        .with_clip_rect(response.interact_rect);
    let centre = response.rect.center() - vec2(0.0, 0.14 * response.rect.height());
    painter.circle_filled(centre, 20.0, palette.accent);
    paint_icon(&painter, centre, Icon::Pointer, 22.0, palette.on_accent);
}

/// Shows a tooltip, to a pointer or to a finger.
pub fn explain(response: &Response, contents: impl FnOnce(&mut Ui)) {
    if is_inspected(response) {
        response.show_tooltip_ui(contents);
    } else {
        response.clone().on_hover_ui(contents);
    }
}
