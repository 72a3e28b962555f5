//! One page of Markdown, as blocks that can be drawn.

use egui::{Align, Frame, Key, Layout, Modifiers, RichText, Ui, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::view::theme::{self, BODY, Palette};

#[derive(Default)]
pub struct Page(Vec<Block>);

enum Block {
    Heading {
        level: u8,
        text: String,
    },
    /// `mark` is the bullet or the number of an item in a list.
    Paragraph {
        mark: String,
        words: Vec<Run>,
    },
    Code(String),
    /// Its first row is the headers.
    Table(Vec<Vec<Vec<Run>>>),
}

/// Words in one style.
#[derive(Clone, Default)]
struct Run {
    text: String,
    is_strong: bool,
    is_code: bool,
    /// Only a link to another page counts.
    link: Option<String>,
}

/// The name by which a link finds a heading.
pub fn anchor(heading: &str) -> String {
    let kept = heading
        .chars()
        .filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn text_of(words: &[Run]) -> String {
    words.iter().map(|run| run.text.as_str()).collect()
}

impl Page {
    pub fn parse(markdown: &str) -> Self {
        let mut blocks = Vec::new();
        let mut words: Vec<Run> = Vec::new();
        let mut style = Run::default();
        let mut mark = String::new();
        let mut number = None;
        let mut rows: Vec<Vec<Vec<Run>>> = Vec::new();
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(text) => words.push(Run {
                    text: text.to_string(),
                    ..style.clone()
                }),
                Event::Code(text) => words.push(Run {
                    text: text.to_string(),
                    is_code: true,
                    ..style.clone()
                }),
                Event::SoftBreak => words.push(Run {
                    text: " ".into(),
                    ..style.clone()
                }),
                Event::Start(Tag::Strong | Tag::Emphasis) => style.is_strong = true,
                Event::End(TagEnd::Strong | TagEnd::Emphasis) => style.is_strong = false,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    style.link = Some(dest_url.to_string()).filter(|link| !link.contains('/'))
                }
                Event::End(TagEnd::Link) => style.link = None,
                // The window itself is the picture.
                Event::End(TagEnd::Image) => words.clear(),
                Event::Start(Tag::List(first)) => number = first,
                Event::Start(Tag::Item) => {
                    mark = number.map_or("•".into(), |number| format!("{number}."));
                    number = number.map(|number| number + 1);
                }
                Event::End(TagEnd::Paragraph | TagEnd::Item) if !words.is_empty() => {
                    blocks.push(Block::Paragraph {
                        mark: std::mem::take(&mut mark),
                        words: std::mem::take(&mut words),
                    });
                }
                Event::End(TagEnd::Heading(level)) => blocks.push(Block::Heading {
                    level: level as u8,
                    text: text_of(&std::mem::take(&mut words)),
                }),
                Event::End(TagEnd::CodeBlock) => blocks.push(Block::Code(
                    text_of(&std::mem::take(&mut words)).trim_end().into(),
                )),
                Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
                Event::End(TagEnd::TableCell) => {
                    if let Some(row) = rows.last_mut() {
                        row.push(std::mem::take(&mut words));
                    }
                }
                Event::End(TagEnd::Table) => blocks.push(Block::Table(std::mem::take(&mut rows))),
                _ => {}
            }
        }
        Self(blocks)
    }

    /// Scrolls to the heading `wanted`. Returns the link that was clicked.
    pub fn show(&self, ui: &mut Ui, wanted: Option<&str>) -> Option<String> {
        let palette = Palette::of(ui);
        let mut clicked = None;
        if wanted.is_some() {
            ui.scroll_to_cursor(Some(Align::Min));
        }
        ui.spacing_mut().interact_size.y = 19.0;
        for block in &self.0 {
            match block {
                Block::Heading { level, text } => {
                    ui.add_space(if *level == 1 { 0.0 } else { 8.0 });
                    let heading = ui.label(
                        RichText::new(text).font(theme::bold(BODY + 9.0 / f32::from(*level))),
                    );
                    if wanted == Some(&anchor(text)) {
                        heading.scroll_to_me(Some(Align::Min));
                    }
                }
                Block::Paragraph { mark, words } => {
                    ui.horizontal_top(|ui| {
                        if !mark.is_empty() {
                            ui.weak(mark);
                        }
                        runs(ui, words, ui.available_width(), &mut clicked);
                    });
                }
                Block::Code(code) => {
                    Frame::new()
                        .fill(palette.canvas)
                        .corner_radius(6)
                        .inner_margin(8)
                        .show(ui, |ui| {
                            ui.take_available_width();
                            ui.label(RichText::new(code).monospace());
                        });
                }
                Block::Table(rows) => table(ui, rows, &mut clicked),
            }
        }
        clicked
    }

    #[cfg(test)]
    pub fn anchors(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|block| match block {
            Block::Heading { text, .. } => Some(anchor(text)),
            _ => None,
        })
    }

    #[cfg(test)]
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let runs = self.0.iter().flat_map(|block| match block {
            Block::Paragraph { words, .. } => words.iter().collect(),
            Block::Table(rows) => rows.iter().flatten().flatten().collect(),
            _ => Vec::new(),
        });
        runs.filter_map(|run| run.link.as_deref())
    }
}

pub fn scroll_by_keys(ui: &Ui, height: f32) {
    for (key, distance) in [
        (Key::ArrowDown, -40.0),
        (Key::ArrowUp, 40.0),
        (Key::PageDown, -0.9 * height),
        (Key::PageUp, 0.9 * height),
    ] {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            ui.scroll_with_delta(vec2(0.0, distance));
        }
    }
}

fn runs(ui: &mut Ui, words: &[Run], width: f32, clicked: &mut Option<String>) {
    let palette = Palette::of(ui);
    ui.allocate_ui_with_layout(
        vec2(width, 19.0),
        Layout::left_to_right(Align::Max).with_main_wrap(true),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for run in words {
                let text = match run {
                    Run { is_code: true, .. } => {
                        RichText::new(&run.text).monospace().color(palette.gold)
                    }
                    Run {
                        is_strong: true, ..
                    } => RichText::new(&run.text).font(theme::bold(BODY)),
                    _ => RichText::new(&run.text),
                };
                match &run.link {
                    Some(link) if ui.link(text.clone()).clicked() => *clicked = Some(link.clone()),
                    Some(_) => {}
                    None => {
                        ui.label(text);
                    }
                }
            }
        },
    );
}

/// A column is as wide as its texts are long, within limits.
fn table(ui: &mut Ui, rows: &[Vec<Vec<Run>>], clicked: &mut Option<String>) {
    const GAP: f32 = 12.0;
    let columns = rows.first().map_or(0, Vec::len);
    let longest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| text_of(cell).len())
            .max()
            .unwrap_or_default()
    };
    let shares: Vec<_> = (0..columns)
        .map(|column| (longest(column) as f32).clamp(9.0, 120.0).powf(0.75))
        .collect();
    let unit = (ui.available_width() - 12.0 - GAP * columns as f32) / shares.iter().sum::<f32>();
    let palette = Palette::of(ui);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
        for (at, row) in rows.iter().enumerate() {
            let fill = match at {
                0 => palette.raised,
                _ if at % 2 == 0 => palette.canvas,
                _ => theme::CLEAR,
            };
            Frame::new()
                .fill(fill)
                .inner_margin(vec2(6.0, 3.0))
                .show(ui, |ui| {
                    ui.take_available_width();
                    ui.horizontal_top(|ui| {
                        for (cell, share) in row.iter().zip(&shares) {
                            runs(ui, cell, (share * unit).floor(), clicked);
                        }
                    });
                });
        }
    });
}
