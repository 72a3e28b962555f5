//! Sheets of cards, a back and a saved object, as Tabletop Simulator takes them.

use std::path::Path;

use egui::{Align2, Rect, StrokeKind, vec2};
use image::{DynamicImage, RgbaImage, imageops};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::raster::Canvas;
use super::{CARD_PIXELS, Identity, PIXELS_PER_POINT, identity, png_of};
use crate::game::print::Stack;
use crate::table::json;
use crate::view::theme::{self, BEHIND_ART, DARK, ON_ART};
use crate::view::widgets::{self, Icon};

/// A sheet can have 10 by 7 cards, and should be no larger than 4,096 pixels either way.
const ACROSS: u32 = 10;
pub const CARDS_ON_A_SHEET: usize = 70;
const SMALL_CARD: [u32; 2] = [400, 560];
const BACK: &str = "tabletop/back.png";

pub fn shrunk(card: &DynamicImage) -> RgbaImage {
    card.thumbnail_exact(SMALL_CARD[0], SMALL_CARD[1])
        .into_rgba8()
}

#[derive(Default)]
pub struct Sheets<'a> {
    /// Each sheet's columns and rows.
    grids: Vec<[u32; 2]>,
    /// Each card's sheet, counted from 1, and its place there.
    places: FxHashMap<Identity<'a>, (usize, u32)>,
}

fn sheet_file(number: usize) -> String {
    format!("tabletop/sheet-{number}.png")
}

impl<'a> Sheets<'a> {
    /// Returns the sheet's file.
    pub fn add(&mut self, cards: Vec<(Identity<'a>, &RgbaImage)>) -> (String, Vec<u8>) {
        // A sheet has at least two columns and two rows.
        let columns = (cards.len() as u32).clamp(2, ACROSS);
        let rows = (cards.len() as u32).div_ceil(columns).max(2);
        self.grids.push([columns, rows]);
        let [width, height] = SMALL_CARD;
        let mut sheet =
            RgbaImage::from_pixel(columns * width, rows * height, BEHIND_ART.to_array().into());
        for (place, (identity, card)) in (0..).zip(cards) {
            let [left, top] = [place % columns * width, place / columns * height];
            imageops::overlay(&mut sheet, card, left.into(), top.into());
            self.places.insert(identity, (self.grids.len(), place));
        }
        (sheet_file(self.grids.len()), png_of(&sheet))
    }

    /// The back, and a saved object that has a deck for each stack.
    pub fn finish(
        self,
        stacks: &[&'a Stack],
        title: &str,
        folder: &Path,
    ) -> [(String, Vec<u8>); 2] {
        let stacks = stacks
            .iter()
            .filter(|stack| stack.pictures_folder.is_some());
        let decks: Vec<_> = (0..)
            .zip(stacks)
            .map(|(at, stack)| self.deck(stack, at, folder))
            .collect();
        let object = json!({ "SaveName": title, "ObjectStates": decks });
        [
            (BACK.into(), png_of(&back(title))),
            (
                "tabletop/decks.json".into(),
                json::pretty(&object).into_bytes(),
            ),
        ]
    }

    fn deck(&self, stack: &'a Stack, at: u32, folder: &Path) -> Json {
        let address = |file: &str| {
            let path = folder.join(file).to_string_lossy().replace('\\', "/");
            format!("file:///{}", path.trim_start_matches('/'))
        };
        let transform = json!({
            "posX": 3 * at, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180,
            "scaleX": 1, "scaleY": 1, "scaleZ": 1,
        });
        let mut sheets = serde_json::Map::new();
        let mut cards = Vec::new();
        for face in &stack.cards {
            let (sheet, place) = self.places[&identity(stack, face)];
            let [columns, rows] = self.grids[sheet - 1];
            let custom = json!({
                "FaceURL": address(&sheet_file(sheet)), "BackURL": address(BACK),
                "NumWidth": columns, "NumHeight": rows, "BackIsHidden": true, "UniqueBack": false,
            });
            cards.push(json!({
                "Name": "Card", "Nickname": face.name, "Transform": transform,
                "CardID": 100 * sheet as u32 + place, "CustomDeck": { sheet.to_string(): custom },
            }));
            sheets.insert(sheet.to_string(), custom);
        }
        // A deck has at least two cards.
        if let [only] = &cards[..] {
            return only.clone();
        }
        json!({
            "Name": "DeckCustom", "Nickname": stack.title, "Transform": transform,
            "DeckIDs": cards.iter().map(|card| card["CardID"].clone()).collect::<Json>(),
            "CustomDeck": sheets, "ContainedObjects": cards,
        })
    }
}

fn back(title: &str) -> RgbaImage {
    Canvas::new(PIXELS_PER_POINT).draw(CARD_PIXELS, &mut |painter| {
        let whole = painter.clip_rect();
        let inner = whole.shrink(9.0);
        painter.rect_filled(whole.expand(2.0), 0, BEHIND_ART);
        let fill = BEHIND_ART.lerp_to_gamma(DARK.accent, 0.25);
        painter.rect(inner, 8, fill, (1.5, DARK.gold), StrokeKind::Inside);
        widgets::paint_icon(
            painter,
            inner.center() - vec2(0.0, 24.0),
            Icon::Layers,
            52.0,
            DARK.gold,
        );
        let name = widgets::fitted(
            painter,
            title,
            theme::bold(15.0),
            ON_ART,
            inner.width() - 16.0,
            3,
        );
        let room = Rect::from_center_size(inner.center() + vec2(0.0, 42.0), name.size());
        painter.galley(
            Align2::CENTER_CENTER
                .align_size_within_rect(name.size(), room)
                .min,
            name,
            ON_ART,
        );
    })
}
