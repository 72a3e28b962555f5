//! One field that reaches every command, table, row and recent project.

use egui::{Align2, Key, Modifiers, Sense, Ui, vec2};

use super::{Dialog, DialogOutcome, focus_if_free};
use crate::table::words::label;
use crate::table::{Path, Step, TableId};
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::context::{Location, Request};
use crate::view::theme::{self, BODY, SMALL};
use crate::view::widgets::{self, Icon};

const LINES_SHOWN: usize = 11;
const LINE_HEIGHT: f32 = 28.0;
const MOST_FOUND: usize = 200;

#[derive(Default)]
pub struct Palette {
    /// Set if it is to reach the fields of that table's current row, and nothing else.
    fields_of: Option<TableId>,
    typed: String,
    /// `None` until it has been searched for what is typed now.
    found: Option<Vec<Entry>>,
    highlighted: usize,
}

impl Palette {
    pub fn of_fields(table: TableId) -> Self {
        Self {
            fields_of: Some(table),
            ..Self::default()
        }
    }
}

struct Entry {
    symbol: Icon,
    title: String,
    detail: String,
    request: Request,
}

fn entries<'a>(app: &'a App, ctx: &'a egui::Context) -> impl Iterator<Item = Entry> + 'a {
    let document = app.context.workspace.document();
    let commands = Command::all()
        .filter(|command| *command != Command::Palette && app.can_run(*command))
        .map(|command| Entry {
            symbol: command.icon(),
            title: command.label().into(),
            detail: command
                .shortcut()
                .map(|keys| ctx.format_shortcut(&keys))
                .unwrap_or_default(),
            request: Request::Run(command),
        });
    let reveal = |table, row| {
        Request::Reveal(Location {
            table,
            row,
            path: Path::field("id"),
        })
    };
    let tables = document.tables().map(move |(id, table)| Entry {
        symbol: Icon::Table,
        title: label(table.schema.name),
        detail: "table".into(),
        request: reveal(id, None),
    });
    let recent = app.context.preferences.recent.iter().map(|folder| Entry {
        symbol: Icon::FolderClock,
        title: folder.display().to_string(),
        detail: "recent project".into(),
        request: Request::Open(folder.clone()),
    });
    let rows = document.tables().flat_map(move |(id, table)| {
        table.rows().iter().map(move |row| Entry {
            symbol: Icon::Rows3,
            title: row.record().title().into(),
            detail: format!("{} › {}", table.schema.name, row.id()),
            request: reveal(id, Some(row.key())),
        })
    });
    commands.chain(tables).chain(recent).chain(rows)
}

/// The current row's fields, and then the items of its lists, as in `Move 5 › Effect 3`.
fn fields(app: &App, table: TableId) -> Vec<Entry> {
    let Some(row) = app
        .editor
        .current_row(app.context.workspace.document(), table)
    else {
        return Vec::new();
    };
    let entry = |title, detail, path| Entry {
        symbol: Icon::TextCursorInput,
        title,
        detail,
        request: Request::Focus(Location {
            table,
            row: Some(row.key()),
            path,
        }),
    };
    let record = row.record();
    let shown = record.shape.fields.iter().filter(|field| {
        field.presence.is_shown() && (!field.optional || record.value.get(field.name).is_some())
    });
    let mut found: Vec<_> = shown
        .map(|field| entry(field.label(), String::new(), Path::field(field.name)))
        .collect();
    let mut outer: Vec<(Path, String)> = Vec::new();
    record.visit(&Path::default(), &mut |item, path| {
        outer.retain(|(around, _)| path.starts_with(around));
        let upgraded = if path
            .column()
            .is_some_and(|column| column.starts_with("plus_"))
        {
            "upgraded "
        } else {
            ""
        };
        let number = match path.steps().last() {
            Some(Step::Index(at)) => format!(" {}", at + 1),
            _ => String::new(),
        };
        outer.push((
            path.clone(),
            label(&format!("{upgraded}{}{number}", item.shape.noun)),
        ));
        let title: Vec<_> = outer.iter().map(|(_, name)| name.as_str()).collect();
        let detail = ["name", "op", "on", "text"]
            .into_iter()
            .find_map(|key| item.written(key)?.as_text());
        found.push(entry(
            title.join(" › "),
            detail.unwrap_or_default().into(),
            path.clone(),
        ));
    });
    found
}

/// Those that have every word. A title that is what was typed, or starts with it, comes first.
fn search(all: impl Iterator<Item = Entry>, typed: &str) -> Vec<Entry> {
    let typed = typed.trim().to_lowercase();
    let has_every_word = |entry: &Entry| {
        let text = format!("{} {}", entry.title, entry.detail).to_lowercase();
        typed.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<_> = all.filter(has_every_word).collect();
    found.sort_by_cached_key(|entry| {
        let title = entry.title.to_lowercase().replace(" ›", "");
        (
            title != typed || typed.is_empty(),
            !title.starts_with(&typed),
            !title.contains(&typed),
        )
    });
    found.truncate(MOST_FOUND);
    found
}

impl Entry {
    fn show(&self, ui: &mut Ui, highlighted: bool) -> egui::Response {
        let palette = theme::Palette::of(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::CLICK);
        if highlighted || response.hovered() {
            widgets::paint_highlight(ui, rect, highlighted);
        }
        widgets::paint_icon(
            ui.painter(),
            rect.left_center() + vec2(16.0, 0.0),
            self.symbol,
            15.0,
            palette.muted,
        );
        let (title, detail) = rect
            .shrink2(vec2(8.0, 0.0))
            .with_min_x(rect.left() + 32.0)
            .split_left_right_at_fraction(0.62);
        widgets::paint_line(
            ui.painter(),
            title,
            Align2::LEFT_CENTER,
            &self.title,
            theme::regular(BODY),
            palette.text,
        );
        widgets::paint_line(
            ui.painter(),
            detail,
            Align2::RIGHT_CENTER,
            &self.detail,
            theme::regular(SMALL),
            palette.muted,
        );
        widgets::named(response, &self.title)
    }
}

impl Dialog for Palette {
    fn title(&self) -> String {
        if self.fields_of.is_some() {
            "Go to a field"
        } else {
            "Go to anything"
        }
        .into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let field = widgets::text_field(&mut self.typed)
            .hint_text(if self.fields_of.is_some() {
                "Such as: move 5 effect 3"
            } else {
                "A command, a row, a table or a recent project"
            })
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Go to");
        focus_if_free(ui, &field);
        if field.changed() {
            self.found = None;
            self.highlighted = 0;
        }
        let found = self.found.get_or_insert_with(|| match self.fields_of {
            Some(table) => search(fields(app, table).into_iter(), &self.typed),
            None => search(entries(app, ui.ctx()), &self.typed),
        });
        self.highlighted = (self.highlighted + down)
            .saturating_sub(up)
            .min(found.len().saturating_sub(1));

        let height = LINES_SHOWN as f32 * LINE_HEIGHT;
        let mut chosen = (enter > 0 && !found.is_empty()).then_some(self.highlighted);
        let mut scroll = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if down + up > 0 || field.changed() {
            scroll = scroll.vertical_scroll_offset(
                self.highlighted.saturating_sub(LINES_SHOWN - 2) as f32 * LINE_HEIGHT,
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll.show_rows(ui, LINE_HEIGHT, found.len(), |ui, shown| {
            if found.is_empty() {
                ui.weak("Nothing has all of those words.");
            }
            chosen = shown
                .filter(|at| found[*at].show(ui, *at == self.highlighted).clicked())
                .last()
                .or(chosen);
        });
        app.context
            .requests
            .extend(chosen.map(|at| found.swap_remove(at).request));
        if chosen.is_some() {
            DialogOutcome::Close
        } else {
            DialogOutcome::Stay
        }
    }
}
