//! One field that reaches every command, table, row and recent project.

use egui::{Align2, Key, Modifiers, Sense, Ui, vec2};

use super::{Dialog, DialogOutcome, focus_if_free};
use crate::table::Path;
use crate::table::words::label;
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::context::{Location, Request};
use crate::ui::theme::{self, BODY, SMALL};
use crate::ui::widgets::{self, Icon};

const LINES_SHOWN: usize = 11;
const LINE_HEIGHT: f32 = 28.0;
const MOST_FOUND: usize = 200;

#[derive(Default)]
pub struct Palette {
    typed: String,
    /// `None` until it has been searched for what is typed now.
    found: Option<Vec<Entry>>,
    highlighted: usize,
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

/// Those that have every word. A title that is what was typed, or starts with it, comes first.
fn search(app: &App, ctx: &egui::Context, typed: &str) -> Vec<Entry> {
    let typed = typed.trim().to_lowercase();
    let has_every_word = |entry: &Entry| {
        let text = format!("{} {}", entry.title, entry.detail).to_lowercase();
        typed.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<_> = entries(app, ctx).filter(has_every_word).collect();
    found.sort_by_cached_key(|entry| {
        let title = entry.title.to_lowercase();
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
        "Go to anything".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let field = widgets::text_field(&mut self.typed)
            .hint_text("A command, a row, a table or a recent project")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Go to");
        focus_if_free(ui, &field);
        if field.changed() {
            self.found = None;
            self.highlighted = 0;
        }
        let found = self
            .found
            .get_or_insert_with(|| search(app, ui.ctx(), &self.typed));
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
