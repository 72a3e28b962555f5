//! Words that rise from whoever something has happened to, and fade.

use egui::{Align2, Rect, Ui, vec2};

use crate::view::theme;

const LIFETIME: f64 = 1.1;
/// The seconds between two over the same one, so that both can be read.
const SPACING: f64 = 0.3;
const MOST_WAITING: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum FloaterKind {
    Hurt,
    Shielded,
    Healed,
    Changed,
}

/// `K` is who they are over.
pub struct Floaters<K>(Vec<Floater<K>>);

struct Floater<K> {
    over: K,
    text: String,
    mood: FloaterKind,
    since: f64,
}

impl<K> Default for Floaters<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq + Copy> Floaters<K> {
    pub fn add(&mut self, over: K, text: String, mood: FloaterKind, now: f64) {
        self.0.retain(|floater| now - floater.since < LIFETIME);
        let earlier = self.0.iter().filter(|floater| floater.over == over);
        if earlier.clone().count() < MOST_WAITING {
            let since = earlier
                .map(|floater| floater.since + SPACING)
                .fold(now, f64::max);
            self.0.push(Floater {
                over,
                text,
                mood,
                since,
            });
        }
    }

    pub fn paint(&self, ui: &Ui, over: K, portrait: Rect) {
        let now = ui.input(|input| input.time);
        for floater in self
            .0
            .iter()
            .filter(|floater| floater.over == over && now - floater.since < LIFETIME)
        {
            ui.ctx().request_repaint();
            let age = ((now - floater.since) / LIFETIME) as f32;
            let (colour, size) = match floater.mood {
                FloaterKind::Hurt => (theme::DARK.error, 22.0),
                FloaterKind::Shielded => (theme::DARK.block, 14.0),
                FloaterKind::Healed => (theme::DARK.good, 14.0),
                FloaterKind::Changed => (theme::DARK.warning, 13.0),
            };
            let mut painter = ui.painter().clone();
            painter.set_opacity(if age < 0.0 {
                0.0
            } else {
                (4.0 * (1.0 - age)).min(1.0)
            });
            let text = painter.layout_no_wrap(floater.text.clone(), theme::bold(size), colour);
            let rect = Align2::CENTER_BOTTOM.anchor_size(
                portrait.center_bottom() - vec2(0.0, 4.0 + age * 76.0),
                text.size(),
            );
            painter.rect_filled(
                rect.expand2(vec2(6.0, 1.0)),
                8,
                theme::BEHIND_ART.gamma_multiply(0.9),
            );
            painter.galley(rect.min, text, colour);
        }
    }
}
