//! Rows' pictures, decoded off the window's thread.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::SystemTime;

use anyhow::Context as _;
use egui::epaint::RectShape;
use egui::{ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};
use rustc_hash::FxHashMap;

use super::emblem;
use crate::game::preview::Art;
use crate::table::check::pictures::{is_picture, stays_inside};
use crate::table::store::table_file::read_bytes;
use crate::view::theme::UNTINTED;

/// No picture is shown larger, so none is kept larger.
pub const LONGEST_SIDE: u32 = 512;
const MOST_KEPT: usize = 96;

pub struct Gallery {
    root: Option<PathBuf>,
    pictures: FxHashMap<PathBuf, Picture>,
    decoded: (Sender<Decoded>, Receiver<Decoded>),
}

type Decoded = (PathBuf, ColorImage);

struct Picture {
    modified: Option<SystemTime>,
    /// `None` until it is decoded, and if it cannot be.
    texture: Option<TextureHandle>,
    last_shown: u64,
}

impl Default for Gallery {
    fn default() -> Self {
        Self {
            root: None,
            pictures: FxHashMap::default(),
            decoded: channel(),
        }
    }
}

impl Gallery {
    /// Once a frame. `root` is where picture paths start.
    pub fn update(&mut self, ctx: &egui::Context, root: Option<&Path>) {
        self.root = root.map(PathBuf::from);
        for (file, image) in self.decoded.1.try_iter() {
            if let Some(picture) = self.pictures.get_mut(&file) {
                picture.texture =
                    Some(ctx.load_texture(file.to_string_lossy(), image, TextureOptions::LINEAR));
            }
        }
        if self.pictures.len() > MOST_KEPT {
            self.pictures
                .retain(|_, picture| picture.last_shown + 2 >= ctx.cumulative_frame_nr());
        }
    }

    /// A gallery that has this one picture at once, for drawing with no second frame.
    pub fn holding(ctx: &egui::Context, path: &str, image: &DynamicImage) -> Self {
        let picture = Picture {
            modified: None,
            texture: Some(ctx.load_texture(path, colour_image(image), TextureOptions::LINEAR)),
            last_shown: 0,
        };
        Self {
            root: Some(PathBuf::new()),
            pictures: [(path.into(), picture)].into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.pictures.keys().filter_map(|file| file.parent())
    }

    /// Lets go of the pictures whose files have changed, so that they are read again.
    pub fn refresh(&mut self) {
        self.pictures
            .retain(|file, picture| picture.modified == modified(file));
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
        let file = self
            .root
            .as_ref()
            .filter(|_| stays_inside(path) && is_picture(path))?
            .join(path);
        let picture = self.pictures.entry(file).or_insert_with_key(|file| {
            let wanted = file.clone();
            let done = self.decoded.0.clone();
            let ctx = ctx.clone();
            read_in_the_background(file.clone(), move |bytes| {
                match bytes.and_then(|bytes| decode(&bytes, LONGEST_SIDE)) {
                    Ok(image) if done.send((wanted.clone(), colour_image(&image))).is_ok() => {
                        ctx.request_repaint()
                    }
                    Ok(_) => {}
                    Err(error) => log::warn!("{} cannot be shown: {error}", wanted.display()),
                }
            });
            Picture {
                modified: modified(file),
                texture: None,
                last_shown: 0,
            }
        });
        picture.last_shown = ctx.cumulative_frame_nr();
        picture.texture.as_ref()
    }
}

/// `None` for a file that is not there, which the checks report.
fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

#[cfg(not(target_family = "wasm"))]
fn read_in_the_background(
    file: PathBuf,
    then: impl FnOnce(anyhow::Result<Vec<u8>>) + Send + 'static,
) {
    rayon::spawn(move || then(read(&file)));
}

#[cfg(target_family = "wasm")]
fn read_in_the_background(file: PathBuf, then: impl FnOnce(anyhow::Result<Vec<u8>>) + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        then(crate::view::fetch::bytes(&file.to_string_lossy()).await)
    });
}

pub fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    read_bytes(file)?.context("there is no such file")
}

/// Upright, and no larger than is shown. egui's own loaders would keep each photo at its full size.
pub fn decode(bytes: &[u8], longest_side: u32) -> anyhow::Result<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()?;
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if image.width().max(image.height()) > longest_side {
        image = image.thumbnail(longest_side, longest_side);
    }
    Ok(image)
}

fn colour_image(image: &DynamicImage) -> ColorImage {
    let size = [image.width() as usize, image.height() as usize];
    ColorImage::from_rgba_unmultiplied(size, &image.to_rgba8())
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{ExtendedColorType, ImageEncoder};

    use super::*;

    fn decoded(file: &Path) -> anyhow::Result<ColorImage> {
        Ok(colour_image(&decode(&read(file)?, LONGEST_SIDE)?))
    }

    #[test]
    fn a_photo_is_turned_as_its_camera_says_and_then_made_small() {
        // One EXIF entry: the orientation is 6, a quarter turn clockwise.
        let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        let white_on_the_left = [[255; 512], [0; 512]].concat().repeat(16);
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut encoder = JpegEncoder::new(file.as_file());
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder
            .write_image(&white_on_the_left, 1024, 16, ExtendedColorType::L8)
            .unwrap();

        let photo = decoded(file.path()).unwrap();
        assert_eq!(photo.resolution(), [8, 512]);
        assert!(photo[(4, 10)].r() > 200 && photo[(4, 500)].r() < 50);
    }

    #[test]
    fn webp_is_read_and_a_damaged_picture_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("rat.webp");
        image::RgbImage::new(4, 2).save(&file).unwrap();
        assert_eq!(decoded(&file).unwrap().resolution(), [4, 2]);
        std::fs::write(&file, "RIFF").unwrap();
        assert!(decoded(&file).is_err());
    }
}
