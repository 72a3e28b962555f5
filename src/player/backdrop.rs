//! An evening sky with hills, which stands behind every screen.

use egui::{Color32, Mesh, Painter, Rect, lerp, pos2};

use crate::engine::mix;
use crate::view::theme::{BEHIND_ART, DARK, ON_ART};

const TINTS: [Color32; 4] = [DARK.accent, DARK.good, DARK.power, DARK.error];
const STARS: u64 = 70;
const RIDGES: u32 = 3;
/// The straight pieces that a ridge is made of.
const PIECES: u32 = 96;

/// Each `scenery` has a colour and hills of its own.
pub fn paint(painter: &Painter, rect: Rect, scenery: u32) {
    let tint = TINTS[scenery as usize % TINTS.len()];
    let shade = |share: f32| BEHIND_ART.lerp_to_gamma(tint, share);
    let at = |x: f32, y: f32| pos2(lerp(rect.x_range(), x), lerp(rect.y_range(), y));
    let chance =
        |of: u64| (mix(of + 1000 * u64::from(scenery) + 1) >> 40) as f32 / (1 << 24) as f32;
    let band = |top: &dyn Fn(f32) -> f32, bottom: f32, [upper, lower]: [Color32; 2]| {
        let mut mesh = Mesh::default();
        for piece in 0..=PIECES {
            let x = piece as f32 / PIECES as f32;
            mesh.colored_vertex(at(x, top(x)), upper);
            mesh.colored_vertex(at(x, bottom), lower);
            if let Some(first) = (2 * piece).checked_sub(2) {
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first + 1, first + 2, first + 3);
            }
        }
        painter.add(mesh);
    };

    band(&|_| 0.0, 1.0, [shade(0.02), shade(0.36)]);
    for star in 0..STARS {
        let [x, y, brightness] = [0, 1, 2].map(|part| chance(3 * star + part));
        painter.circle_filled(
            at(x, 0.45 * y),
            0.9,
            ON_ART.gamma_multiply(0.05 + 0.2 * brightness),
        );
    }
    let waves = rect.aspect_ratio() * 3.0;
    for ridge in 0..RIDGES {
        let near = ridge as f32;
        let [long, short] = [0, 1].map(|part| 9.0 * chance(900 + 2 * u64::from(ridge) + part));
        let height = |x: f32| {
            let swell = (x * waves * (1.2 - 0.25 * near) + long).sin()
                + 0.4 * (x * waves * 2.9 + short).sin();
            0.44 + 0.075 * near + (0.04 - 0.011 * near) * swell
        };
        let colour = shade(0.14 - 0.04 * near);
        band(&height, 1.0, [colour, shade(0.02)]);
        // A mesh has hard edges, which a line of its own colour softens.
        let crest = (0..=PIECES)
            .map(|piece| piece as f32 / PIECES as f32)
            .map(|x| at(x, height(x)));
        painter.line(crest.collect(), (1.2, colour));
    }
}
