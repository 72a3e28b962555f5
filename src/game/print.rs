//! Cards as one HTML page to print, cut and play. It holds its own pictures, and no script.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::SetupError;
use super::preview::{CardFace, Emphasis};
use crate::table::check::pictures::file_inside;
use crate::table::rules_text::GeneratedText;
use crate::table::store::table_file::read_bytes;
use crate::table::words::{counted, label};
use crate::table::{Document, Value};

/// Three by three poker cards fit both A4 and Letter. All lengths are in millimetres.
const ACROSS: usize = 3;
const CARD_WIDTH: f32 = 63.0;
const CARD_HEIGHT: f32 = 88.0;
/// A4 is the narrower paper, and Letter the shorter.
const PAPER_WIDTH: f32 = 210.0;
const PAPER_HEIGHT: f32 = 279.4;
/// Printers leave up to 6 mm blank at the paper's edge.
const UNPRINTABLE: f32 = 6.5;
/// How far a cut mark reaches from the corner of a card.
const MARK_ARM: f32 = 4.0;

/// What leaves the workbench in words.
pub trait Printable {
    /// Everything that a test at a real table needs.
    fn printable(document: &Document, language: Option<&str>) -> Result<Vec<Stack>, SetupError>;

    /// The rows of jengine's string table.
    fn string_table(_document: &Document) -> Vec<Value> {
        Vec::new()
    }

    /// What players are shown where a designer has left a text blank.
    fn generated_text(_document: &Document) -> Vec<GeneratedText> {
        Vec::new()
    }
}

/// Cards that belong together. Each stack starts a sheet of its own, and can be left out of the
/// printing.
pub struct Stack {
    pub title: &'static str,
    /// Where an export of pictures puts them. Those that are only pages of reference get none.
    pub pictures_folder: Option<&'static str>,
    pub cards: Vec<CardFace>,
}

/// `art_root` is where picture paths start.
pub fn page(stacks: &[Stack], art_root: Option<&Path>) -> String {
    let pictures = Pictures::of(stacks, art_root);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { "Print and play" }
                style { (PreEscaped(include_str!("../../assets/print.css"))) (PreEscaped(&pictures.styles)) }
            }
            body {
                header {
                    h1 { "Print and play" }
                    p {
                        "Print at 100% on A4 or Letter, and cut from cross to cross. Each card is 63 × 88 mm. "
                        "Untick what you do not need."
                    }
                }
                @for stack in stacks.iter().filter(|stack| !stack.cards.is_empty()) {
                    section {
                        label {
                            input type="checkbox" checked;
                            " " (stack.title) " " small { (counted(stack.cards.len(), "card")) }
                        }
                        @for cards in stack.cards.chunks(ACROSS * ACROSS) { (sheet(cards, &pictures)) }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn sheet(cards: &[CardFace], pictures: &Pictures) -> Markup {
    html! {
        div.sheet {
            div.cards {
                @for [left, top, right, bottom] in cut_marks() {
                    @let width = right - left;
                    @let height = bottom - top;
                    i style=(format!("left:{left:.1}mm;top:{top:.1}mm;width:{width:.1}mm;height:{height:.1}mm")) {}
                }
                @for face in cards { (card(face, pictures)) }
            }
        }
    }
}

/// A cross at every corner of every card, as lines measured from the top left of the first card.
/// The outer arms stop short of where printers do not print.
fn cut_marks() -> Vec<[f32; 4]> {
    let width = CARD_WIDTH * ACROSS as f32;
    let height = CARD_HEIGHT * ACROSS as f32;
    let room_beside = (PAPER_WIDTH - width) / 2.0 - UNPRINTABLE;
    let room_above = (PAPER_HEIGHT - height) / 2.0 - UNPRINTABLE;
    let mut lines = Vec::new();
    for column in 0..=ACROSS {
        for row in 0..=ACROSS {
            let x = CARD_WIDTH * column as f32;
            let y = CARD_HEIGHT * row as f32;
            lines.push([
                (x - MARK_ARM).max(-room_beside),
                y,
                (x + MARK_ARM).min(width + room_beside),
                y,
            ]);
            lines.push([
                x,
                (y - MARK_ARM).max(-room_above),
                x,
                (y + MARK_ARM).min(height + room_above),
            ]);
        }
    }
    lines
}

fn card(face: &CardFace, pictures: &Pictures) -> Markup {
    // Paper cannot scroll, so long text takes the picture's room and then shrinks.
    let plain = face.plain_text();
    let fit = match plain.chars().count() + 20 * (plain.matches('\n').count() + face.keywords.len())
    {
        0..=130 => "",
        131..=420 => " long",
        _ => " longer",
    };
    let shown = |cost: &Option<String>| cost.clone().filter(|cost| !cost.is_empty());
    html! {
        article class={ (face.art.kind) (fit) } {
            h2 {
                @if let Some(cost) = shown(&face.cost) { span.cost { (cost) } }
                @if let Some(cost) = shown(&face.second_cost) { span.cost.second { (cost) } }
                (face.name)
                @if let Some(power) = &face.power { span class="power-of" { (power) } }
            }
            div class={ "art" @if let Some(name) = pictures.classes.get(&face.art.path) { " " (name) } } {}
            h3 { span { (face.type_label()) } span { (label(&face.rarity)) } }
            p {
                span {
                    @for part in &face.text {
                        @match part.emphasis {
                            Emphasis::Plain => { (part.text) }
                            Emphasis::Keyword => { b.keyword { (part.text) } }
                            _ => { b { (part.text) } }
                        }
                    }
                    @for keyword in &face.keywords { em { (keyword) "." } }
                }
            }
        }
    }
}

/// Each picture is embedded once, as a class, however many cards show it.
#[derive(Default)]
struct Pictures {
    /// They are keyed by the picture's path.
    classes: BTreeMap<String, String>,
    /// It holds nothing that a user typed.
    styles: String,
}

impl Pictures {
    fn of(stacks: &[Stack], root: Option<&Path>) -> Self {
        let mut pictures = Self::default();
        for path in stacks
            .iter()
            .flat_map(|stack| &stack.cards)
            .map(|face| &face.art.path)
        {
            if !pictures.classes.contains_key(path)
                && let Some(file) = root.and_then(|root| file_inside(root, path))
            {
                match read_bytes(&file) {
                    Ok(bytes) => pictures.embed(path, &bytes.unwrap_or_default()),
                    Err(fault) => log::warn!("a card is printed without its picture: {fault}"),
                }
            }
        }
        pictures
    }

    fn embed(&mut self, path: &str, bytes: &[u8]) {
        let class = format!("picture{}", self.classes.len());
        let kind = match bytes.first_chunk() {
            Some(b"\x89PNG") => "png",
            Some(b"RIFF") => "webp",
            _ => "jpeg",
        };
        let data = base64::engine::general_purpose::STANDARD.encode(bytes);
        self.styles += &format!(
            "article .art.{class} {{ background: url(data:image/{kind};base64,{data}) center / cover; }}\n"
        );
        self.classes.insert(path.into(), class);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_marks_lie_where_printers_print() {
        // The style sheet puts the first card 10.5 mm from the left of A4 and 7.7 mm from the top.
        for [left, top, right, bottom] in cut_marks() {
            assert!(10.5 + left > 6.0 && 10.5 + right < 210.0 - 6.0);
            assert!(7.7 + top > 6.0 && 7.7 + bottom < 279.4 - 6.0);
            assert!(right - left + bottom - top > 5.0);
        }
    }
}
