//! Cards as one HTML page to print, cut and play. It holds its own pictures, and no script.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;

use super::preview::{CardFace, Emphasis};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::Document;
use crate::table::check::pictures::{is_picture, stays_inside};
use crate::table::store::table_file::read_bytes;
use crate::table::words::{counted, escaped, label};

/// Three by three poker cards fit both A4 and Letter.
const ACROSS: usize = 3;
const CARD_MILLIMETRES: [f32; 2] = [63.0, 88.0];

/// Cards that belong together. Each stack starts a sheet of its own, and can be left out of the printing.
pub trait Printable {
    /// Everything that a test at a real table needs.
    fn printable(document: &Document) -> Vec<Stack>;
}

pub struct Stack {
    pub title: &'static str,
    pub cards: Vec<CardFace>,
}

/// `art_root` is where picture paths start.
pub fn page(document: &Document, art_root: Option<&Path>) -> String {
    let stacks = with_game!(RuleSet::of(document), G => G::printable(document));
    let mut pictures = Pictures { root: art_root, classes: BTreeMap::new(), styles: String::new() };
    let mut body = String::new();
    for stack in stacks.iter().filter(|stack| !stack.cards.is_empty()) {
        let sheets: String =
            stack.cards.chunks(ACROSS * ACROSS).map(|cards| sheet(cards, &mut pictures)).collect();
        let (title, count) = (stack.title, counted(stack.cards.len(), "card"));
        body += &format!(
            "<section><label><input type=\"checkbox\" checked> {title} \
             <small>{count}</small></label>\n{sheets}</section>\n"
        );
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>Print and \
         play</title>\n<style>\n{}{}</style></head><body>\n<header><h1>Print and play</h1><p>Print at 100% \
         on A4 or Letter, and cut between the marks. Each card is 63 × 88 mm. Untick what you do not \
         need.</p></header>\n{body}</body></html>\n",
        include_str!("../../assets/print.css"),
        pictures.styles,
    )
}

fn sheet(cards: &[CardFace], pictures: &mut Pictures) -> String {
    let [width, height] = CARD_MILLIMETRES;
    let marks = (0..=ACROSS).map(|cut| {
        let (x, y) = (width * cut as f32, height * cut as f32);
        format!("<i class=\"down\" style=\"left:{x}mm\"></i><i class=\"across\" style=\"top:{y}mm\"></i>")
    });
    let cards: String = cards.iter().map(|face| card(face, pictures)).collect();
    format!("<div class=\"sheet\"><div class=\"cards\">{}\n{cards}</div></div>\n", marks.collect::<String>())
}

fn card(face: &CardFace, pictures: &mut Pictures) -> String {
    let spans = face.text.iter().map(|span| match span.emphasis {
        Emphasis::Plain => escaped(&span.text),
        _ => format!("<b>{}</b>", escaped(&span.text)),
    });
    let text: String =
        spans.chain(face.keywords.iter().map(|keyword| format!("<em>{keyword}.</em>"))).collect();
    // Paper cannot scroll, so long text takes the picture's room and then shrinks.
    let plain = face.plain_text();
    let fit = match plain.chars().count() + 20 * (plain.matches('\n').count() + face.keywords.len()) {
        0..=130 => "",
        131..=420 => " long",
        _ => " longer",
    };
    let gems = [(&face.cost, "cost"), (&face.second_cost, "cost second")]
        .into_iter()
        .filter_map(|(cost, class)| Some((cost.as_ref().filter(|cost| !cost.is_empty())?, class)));
    let cost: String =
        gems.map(|(cost, class)| format!("<span class=\"{class}\">{}</span>", escaped(cost))).collect();
    let power = face
        .power
        .as_ref()
        .map(|power| format!("<span class=\"power-of\">{}</span>", escaped(power)))
        .unwrap_or_default();
    format!(
        "<article class=\"{kind}{fit}\"><h2>{cost}{name}{power}</h2><div \
         class=\"art{picture}\"></div><h3><span>{kind_label}</span><span>{rarity}</span></\
         h3><p><span>{text}</span></p><footer>{id}</footer></article>\n",
        kind = face.art.kind,
        kind_label = label(face.art.kind),
        name = escaped(&face.name),
        picture = pictures.class(&face.art.path),
        rarity = escaped(&label(&face.rarity)),
        id = escaped(&face.art.id),
    )
}

/// Each picture is embedded once, as a class, however many cards show it.
struct Pictures<'a> {
    root: Option<&'a Path>,
    classes: BTreeMap<String, String>,
    styles: String,
}

impl Pictures<'_> {
    /// With a space before it; empty if there is no such picture.
    fn class(&mut self, path: &str) -> &str {
        let class = format!("picture{}", self.classes.len());
        self.classes.entry(path.into()).or_insert_with(|| {
            let file =
                self.root.filter(|_| stays_inside(path) && is_picture(path)).map(|root| root.join(path));
            let Some(bytes) = file.and_then(|file| read_bytes(&file).ok().flatten()) else {
                return String::new();
            };
            let kind = if bytes.starts_with(b"\x89PNG") { "png" } else { "jpeg" };
            let data = base64::engine::general_purpose::STANDARD.encode(bytes);
            self.styles += &format!(
                "article .art.{class} {{ background: url(data:image/{kind};base64,{data}) center / cover; \
                 }}\n"
            );
            format!(" {class}")
        })
    }
}
