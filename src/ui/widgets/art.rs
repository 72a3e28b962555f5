//! Rows' pictures, decoded off the window's thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::SystemTime;

use egui::epaint::RectShape;
use egui::{ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use rustc_hash::FxHashMap;

use super::emblem;
use crate::game::preview::Art;
use crate::table::check::pictures::{is_picture, stays_inside};
use crate::ui::theme::UNTINTED;

/// No picture is shown larger, so none is kept larger.
const LONGEST_SIDE: u32 = 512;
const MOST_KEPT: usize = 96;

pub struct Gallery {
    root: Option<PathBuf>,
    pictures: FxHashMap<PathBuf, Picture>,
    decoded: (Sender<Decoded>, Receiver<Decoded>),
}

type Decoded = (PathBuf, Option<ColorImage>);

struct Picture {
    modified: Option<SystemTime>,
    /// `None` until it is decoded, and if it cannot be.
    texture: Option<TextureHandle>,
    last_shown: u64,
}

impl Default for Gallery {
    fn default() -> Self {
        Self { root: None, pictures: FxHashMap::default(), decoded: channel() }
    }
}

impl Gallery {
    /// Once a frame. `root` is where picture paths start.
    pub fn update(&mut self, ctx: &egui::Context, root: Option<&Path>) {
        self.root = root.map(PathBuf::from);
        for (file, image) in self.decoded.1.try_iter() {
            if let Some(picture) = self.pictures.get_mut(&file) {
                picture.texture = image
                    .map(|image| ctx.load_texture(file.to_string_lossy(), image, TextureOptions::LINEAR));
            }
        }
        if self.pictures.len() > MOST_KEPT {
            self.pictures.retain(|_, picture| picture.last_shown + 2 >= ctx.cumulative_frame_nr());
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.pictures.keys().filter_map(|file| file.parent())
    }

    /// Lets go of the pictures whose files have changed, so that they are read again.
    pub fn refresh(&mut self) {
        self.pictures.retain(|file, picture| picture.modified == modified(file));
    }

    /// Fills `rect` with the picture, cropped, or else with the row's emblem.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, radius: u8, art: &Art) {
        let Some(texture) = self.texture(painter.ctx(), &art.path) else {
            return emblem::paint(painter, rect, radius, art);
        };
        let covered = rect.size() / texture.resolution_vec2();
        let part = Rect::from_center_size(pos2(0.5, 0.5), covered / covered.max_elem());
        painter.add(RectShape::filled(rect, radius, UNTINTED).with_texture(texture.id(), part));
    }

    fn texture(&mut self, ctx: &egui::Context, path: &str) -> Option<&TextureHandle> {
        let file = self.root.as_ref().filter(|_| stays_inside(path) && is_picture(path))?.join(path);
        let picture = self.pictures.entry(file).or_insert_with_key(|file| {
            let (wanted, done, ctx) = (file.clone(), self.decoded.0.clone(), ctx.clone());
            rayon::spawn(move || {
                let image = decode(&wanted);
                if done.send((wanted, image)).is_ok() {
                    ctx.request_repaint();
                }
            });
            Picture { modified: modified(file), texture: None, last_shown: 0 }
        });
        picture.last_shown = ctx.cumulative_frame_nr();
        picture.texture.as_ref()
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn decode(file: &Path) -> Option<ColorImage> {
    let bytes = crate::table::store::table_file::read_bytes(file).ok()??;
    let mut image = image::load_from_memory(&bytes).ok()?;
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    let size = [image.width() as usize, image.height() as usize];
    Some(ColorImage::from_rgba_unmultiplied(size, image.into_rgba8().as_raw()))
}
