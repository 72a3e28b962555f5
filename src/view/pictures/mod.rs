//! Cards as picture files, drawn by the code that draws them in the window.

mod overflow;
mod raster;
mod tabletop;

use std::path::Path;

use egui::{Rect, Vec2};
use image::{DynamicImage, RgbaImage};
pub use overflow::TranslationsFit;
use raster::Canvas;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::theme::{self, DARK};
use super::widgets::art::{self, Gallery};
use super::widgets::card::{self, Overflow};
use crate::game::preview::CardFace;
use crate::game::print::Stack;
use crate::table::check::pictures::file_inside;
use crate::table::export::Bundle;
use crate::table::store::FileNames;

const DOTS_PER_INCH: f32 = 300.0;
/// A poker card is 2.5 by 3.5 inches.
const CARD_PIXELS: [u32; 2] = [750, 1050];
const PIXELS_PER_POINT: f32 = CARD_PIXELS[0] as f32 / card::WIDTH;
const MILLIMETRES_PER_INCH: f32 = 25.4;

pub struct PictureExport<'a> {
    pub stacks: &'a [Stack],
    pub art_root: Option<&'a Path>,
    /// In millimetres, on each side.
    pub bleed: f32,
    pub title: &'a str,
    /// Where the files will lie, which Tabletop Simulator has to be told.
    pub folder: &'a Path,
}

struct Drawn {
    png: Vec<u8>,
    for_the_table: RgbaImage,
    warnings: Vec<String>,
}

impl PictureExport<'_> {
    pub fn bundle(&self) -> Bundle {
        let stacks: Vec<_> = self
            .stacks
            .iter()
            .filter(|stack| !stack.cards.is_empty())
            .collect();
        let mut seen = FxHashSet::default();
        let mut names = FileNames::default();
        let mut faces = Vec::new();
        for stack in &stacks {
            let Some(folder) = stack.pictures_folder else {
                continue;
            };
            for face in stack
                .cards
                .iter()
                .filter(|face| seen.insert(identity(stack, face)))
            {
                let stem = format!("{}{}", face.art.id, if face.upgraded { "+" } else { "" });
                faces.push((
                    identity(stack, face),
                    names.take(folder, &stem, "png"),
                    face,
                ));
            }
        }

        let mut bundle = Bundle {
            replaces_all_in: Some(""),
            ..Bundle::default()
        };
        let mut sheets = tabletop::Sheets::default();
        for batch in faces.chunks(tabletop::CARDS_ON_A_SHEET) {
            let share = batch.len().div_ceil(rayon::current_num_threads());
            let draw_share = |share: &[(_, _, &CardFace)]| {
                let mut canvas = Canvas::new(PIXELS_PER_POINT);
                share
                    .iter()
                    .map(|(.., face)| self.draw(&mut canvas, face))
                    .collect::<Vec<_>>()
            };
            let drawn: Vec<_> = batch.par_chunks(share).flat_map_iter(draw_share).collect();
            let small = batch
                .iter()
                .zip(&drawn)
                .map(|((identity, ..), drawn)| (*identity, &drawn.for_the_table));
            bundle.files.push(sheets.add(small.collect()));
            for ((_, file, _), drawn) in batch.iter().zip(drawn) {
                bundle.warnings.extend(
                    drawn
                        .warnings
                        .iter()
                        .map(|warning| format!("{file}: {warning}")),
                );
                bundle.files.push((file.clone(), drawn.png));
            }
        }
        bundle
            .files
            .extend(sheets.finish(&stacks, self.title, self.folder));
        bundle
    }

    fn draw(&self, canvas: &mut Canvas, face: &CardFace) -> Drawn {
        let mut warnings = Vec::new();
        let file = self
            .art_root
            .and_then(|root| file_inside(root, &face.art.path));
        let mut gallery = match file.map(|file| art::decode(&art::read(&file)?, CARD_PIXELS[1])) {
            Some(Ok(picture)) => Gallery::holding(&canvas.ctx, &face.art.path, &picture),
            Some(Err(error)) => {
                warnings.push(format!("its picture cannot be read: {error}"));
                Gallery::default()
            }
            None => Gallery::default(),
        };
        let bleed = (self.bleed / MILLIMETRES_PER_INCH * DOTS_PER_INCH).round() as u32;
        let mut overflow = Overflow::default();
        let mut has_letters = true;
        let picture = canvas.draw(CARD_PIXELS.map(|side| side + 2 * bleed), &mut |painter| {
            let corner = Vec2::splat(bleed as f32 / PIXELS_PER_POINT).to_pos2();
            let rect = Rect::from_min_size(corner, card::size(card::WIDTH));
            // The border goes on into the bleed, so that a cut which is a little off does not show.
            if bleed > 0 {
                painter.rect_filled(
                    painter.clip_rect().expand(2.0),
                    0,
                    card::border_colour(&DARK, face),
                );
            }
            overflow = card::paint(painter, &DARK, &mut gallery, rect, face, false);
            let letters = card::spoken(face).replace(char::is_control, "");
            has_letters =
                painter.fonts_mut(|fonts| fonts.has_glyphs(&theme::regular(theme::BODY), &letters));
        });
        let faults = [
            (overflow.name, "its name does not fit"),
            (overflow.text, "its text does not fit"),
            (
                !has_letters,
                "no font on this computer has all of its letters",
            ),
        ];
        warnings.extend(
            faults
                .into_iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, fault)| fault.to_owned()),
        );
        let png = png_of(&picture);
        let trimmed =
            DynamicImage::from(picture).crop_imm(bleed, bleed, CARD_PIXELS[0], CARD_PIXELS[1]);
        Drawn {
            png,
            for_the_table: tabletop::shrunk(&trimmed),
            warnings,
        }
    }
}

/// What tells one card from another, where several stacks have it.
type Identity<'a> = (Option<&'static str>, &'a str, &'a str);

fn identity<'a>(stack: &Stack, face: &'a CardFace) -> Identity<'a> {
    (
        stack.pictures_folder,
        &face.art.id,
        if face.upgraded { "+" } else { face.art.kind },
    )
}

fn png_of(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    let per_metre = (DOTS_PER_INCH / MILLIMETRES_PER_INCH * 1000.0).round() as u32;
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(picture));
    written.expect("a picture that has pixels can be written to memory");
    bytes
}
