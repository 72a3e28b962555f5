//! egui's triangles as pixels, with no display and no graphics card.

use std::sync::{Arc, LazyLock};

use egui::epaint::{ImageData, ImageDelta, Mesh, Primitive, Vertex};
use egui::{ColorImage, Context, Painter, Pos2, RawInput, Rect, TextureId, Vec2, ViewportId};
use egui_system_font_provider::SystemFontProvider;
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::view::theme;

/// A colour whose channels have been multiplied by its alpha, each from 0 to 255.
type Colour = [f32; 4];

/// All canvases share it. Listing the fonts is slow, and doing so on several threads at once crashes
/// under Wine.
static SYSTEM_FONTS: LazyLock<Arc<SystemFontProvider>> = LazyLock::new(Arc::default);

pub struct Canvas {
    pub ctx: Context,
    pixels_per_point: f32,
    textures: FxHashMap<TextureId, ColorImage>,
}

impl Canvas {
    pub fn new(pixels_per_point: f32) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        ctx.set_theme(egui::Theme::Dark);
        ctx.add_font_provider(SYSTEM_FONTS.clone());
        let mut canvas = Self {
            ctx,
            pixels_per_point,
            textures: FxHashMap::default(),
        };
        // The fonts are there from the second pass on.
        canvas.shapes(Vec2::splat(1.0), &mut |_| {});
        canvas
    }

    /// Lays out what `paint` paints on an area of so many points.
    pub fn shapes(
        &mut self,
        size: Vec2,
        paint: &mut dyn FnMut(&Painter),
    ) -> Vec<egui::epaint::ClippedShape> {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .native_pixels_per_point = Some(self.pixels_per_point);
        let mut output = self.ctx.run_ui(input, |ui| paint(ui.painter()));
        for (id, deltas) in &output.textures_delta.set {
            for delta in deltas.iter() {
                self.update_texture(*id, delta);
            }
        }
        self.textures
            .retain(|id, _| !output.textures_delta.free.contains(id));
        output.textures_delta.clear();
        output.shapes
    }

    fn update_texture(&mut self, id: TextureId, delta: &ImageDelta) {
        let ImageData::Color(patch) = &delta.image;
        let Some(([left, top], texture)) = delta.pos.zip(self.textures.get_mut(&id)) else {
            self.textures.insert(id, ColorImage::clone(patch));
            return;
        };
        let width = texture.width();
        for (y, row) in (top..).zip(patch.pixels().chunks(patch.width().max(1))) {
            texture.pixels_mut()[y * width + left..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn draw(
        &mut self,
        [width, height]: [u32; 2],
        paint: &mut dyn FnMut(&Painter),
    ) -> RgbaImage {
        let whole = Rect::from_min_size(Pos2::ZERO, Vec2::new(width as f32, height as f32));
        let shapes = self.shapes(whole.size() / self.pixels_per_point, paint);
        let mut target = Target {
            pixels: vec![[0.0; 4]; (width * height) as usize],
            width: width as usize,
            scale: self.pixels_per_point,
        };
        for clipped in self.ctx.tessellate(shapes, self.pixels_per_point) {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && let Some(texture) = self.textures.get(&mesh.texture_id)
            {
                target.fill(
                    mesh,
                    texture,
                    (clipped.clip_rect * self.pixels_per_point).intersect(whole),
                );
            }
        }
        RgbaImage::from_fn(width, height, |x, y| {
            let [red, green, blue, alpha] = target.pixels[(y * width + x) as usize];
            let straight = |channel: f32| channel * 255.0 / alpha.max(1.0);
            image::Rgba(
                [straight(red), straight(green), straight(blue), alpha]
                    .map(|channel| channel.round() as u8),
            )
        })
    }
}

struct Target {
    pixels: Vec<Colour>,
    width: usize,
    scale: f32,
}

impl Target {
    fn fill(&mut self, mesh: &Mesh, texture: &ColorImage, clip: Rect) {
        for indices in mesh.indices.chunks_exact(3) {
            let mut corners = [0, 1, 2].map(|at| mesh.vertices[indices[at] as usize]);
            for corner in corners.iter_mut() {
                corner.pos *= self.scale;
            }
            corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
            self.triangle(corners, texture, clip);
        }
    }

    /// The corners come from the top down. A pixel belongs to the triangle that its centre is in,
    /// and on an edge to the one at its right, so that no pixel is painted twice.
    fn triangle(&mut self, corners: [Vertex; 3], texture: &ColorImage, clip: Rect) {
        let [top, middle, bottom] = corners.map(|corner| corner.pos);
        let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        let area = cross(middle - top, bottom - top);
        if area == 0.0 {
            return;
        }
        let centres = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
        let colours = corners.map(|corner| corner.color.to_array().map(f32::from));
        let is_flat = corners.iter().all(|corner| corner.uv == corners[0].uv);
        let flat_texel = is_flat.then(|| sample(texture, corners[0].uv));
        for y in centres(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
            let centre_y = y as f32 + 0.5;
            let along = |from: Pos2, to: Pos2| {
                from.x + (to.x - from.x) * (centre_y - from.y) / (to.y - from.y)
            };
            let long = along(top, bottom);
            let short = if centre_y < middle.y {
                along(top, middle)
            } else {
                along(middle, bottom)
            };
            for x in centres(
                long.min(short).max(clip.left()),
                long.max(short).min(clip.right()),
            ) {
                let offset = Pos2::new(x as f32 + 0.5, centre_y) - top;
                let of_middle = cross(offset, bottom - top) / area;
                let of_bottom = cross(middle - top, offset) / area;
                let blend = |[a, b, c]: [f32; 3]| a + (b - a) * of_middle + (c - a) * of_bottom;
                let uv = || {
                    Pos2::new(
                        blend(corners.map(|each| each.uv.x)),
                        blend(corners.map(|each| each.uv.y)),
                    )
                };
                let texel = flat_texel.unwrap_or_else(|| sample(texture, uv()));
                let paint: Colour = std::array::from_fn(|at| {
                    blend(colours.map(|colour| colour[at])) * texel[at] / 255.0
                });
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = std::array::from_fn(|at| paint[at] + pixel[at] * (1.0 - paint[3] / 255.0));
            }
        }
    }
}

/// Blends the four texels around `uv`.
fn sample(texture: &ColorImage, uv: Pos2) -> Colour {
    let [width, height] = texture.resolution();
    let x = (uv.x * width as f32 - 0.5).max(0.0);
    let y = (uv.y * height as f32 - 0.5).max(0.0);
    let texel = |right: usize, down: usize| {
        let place = (
            (x as usize + right).min(width - 1),
            (y as usize + down).min(height - 1),
        );
        texture[place].to_array().map(f32::from)
    };
    let mix = |a: Colour, b: Colour, share: f32| {
        std::array::from_fn(|at| a[at] + (b[at] - a[at]) * share)
    };
    let upper = mix(texel(0, 0), texel(1, 0), x.fract());
    let lower = mix(texel(0, 1), texel(1, 1), x.fract());
    mix(upper, lower, y.fract())
}
