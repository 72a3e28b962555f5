//! A table whose file cannot be read, shown as text at the place of the fault.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};
use egui::{Frame, Id, Ui};

use crate::table::store::atomic;
use crate::table::store::table_file::read_bytes;
use crate::table::{Digest, Edit, Severity, Table, TableId, Unreadable};
use crate::ui::context::UiContext;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

/// How many bytes either side of the fault can be edited at a time; a text field cannot take
/// megabytes.
const REACH: usize = 6000;

pub struct RepairEditor {
    table: TableId,
    /// Whether the text has been typed in since it was last read.
    touched: bool,
    /// The fault that the file has on disk.
    origin: Arc<Unreadable>,
    /// The one that the text has now.
    fault: Unreadable,
    whole: String,
    shown: Range<usize>,
    /// Stands in for `whole[shown]`.
    excerpt: String,
    /// The fault's line in `excerpt`, until the user types.
    marked: Option<Range<usize>>,
    place_cursor: Option<usize>,
    /// The text is no edit until it can be read, so this file keeps what has been typed until then.
    draft: PathBuf,
    has_draft: bool,
}

impl RepairEditor {
    /// Goes on from where the user left off, if they have worked on this very text before.
    fn open(context: &UiContext, table: TableId, origin: &Arc<Unreadable>, drafts: &Path) -> Self {
        let schema = context.workspace.document()[table].schema;
        let broken = origin.text.as_deref().unwrap_or_default();
        let digest = Digest::of(broken.as_bytes());
        let draft = drafts.join(format!("{}-{}.txt", schema.name, digest.short()));
        let typed = read_bytes(&draft).unwrap_or_else(|error| {
            log::warn!("{error}");
            None
        });
        let Some(typed) = typed else {
            let whole = broken.replace("\r\n", "\n");
            return Self::new(table, origin.clone(), (**origin).clone(), whole, draft);
        };
        let whole = String::from_utf8_lossy(&typed).into_owned();
        let fault = Table::from_text(schema, &origin.file, &whole).err();
        let fault = fault.unwrap_or_else(|| (**origin).clone());
        Self {
            touched: true,
            ..Self::new(table, origin.clone(), fault, whole, draft)
        }
    }

    fn new(
        table: TableId,
        origin: Arc<Unreadable>,
        fault: Unreadable,
        whole: String,
        draft: PathBuf,
    ) -> Self {
        let (line, column) = fault.position.unwrap_or((1, 1));
        let line_start: usize = whole
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum();
        let at = whole[line_start..]
            .char_indices()
            .nth(column - 1)
            .map_or(whole.len(), |(offset, _)| line_start + offset);
        let mut from = whole.floor_char_boundary(at.saturating_sub(REACH));
        let mut to = whole.floor_char_boundary(at + REACH);
        from += whole[from..at]
            .find('\n')
            .filter(|_| from > 0)
            .map_or(0, |end| end + 1);
        to = whole[at..to]
            .rfind('\n')
            .filter(|_| to < whole.len())
            .map_or(to, |end| at + end);
        let line_end = whole[at..to].find('\n').map_or(to, |end| at + end);
        Self {
            excerpt: whole[from..to].into(),
            marked: fault
                .position
                .map(|_| line_start.max(from) - from..line_end - from),
            place_cursor: Some(whole[from..at].chars().count()),
            shown: from..to,
            table,
            touched: false,
            origin,
            fault,
            whole,
            has_draft: draft.exists(),
            draft,
        }
    }

    fn text(&self) -> String {
        [
            &self.whole[..self.shown.start],
            &self.excerpt,
            &self.whole[self.shown.end..],
        ]
        .concat()
    }

    fn keep_the_draft(&mut self, context: &mut UiContext) {
        match atomic::write(&self.draft, self.text().as_bytes()) {
            Ok(()) => self.has_draft = true,
            Err(error) => {
                context.refuse(format!("This text would not outlive the window: {error}"))
            }
        }
    }

    /// Takes the text for the table if it can be read now, and else moves on to its next fault.
    fn read_again(&mut self, context: &mut UiContext) -> bool {
        let whole = self.text();
        match Table::from_text(
            context.workspace.document()[self.table].schema,
            &self.origin.file,
            &whole,
        ) {
            Ok(mended) => {
                context
                    .workspace
                    .apply_as_it_is("Mend the file", Edit::replace_table(self.table, mended));
                self.touched = false;
                self.has_draft = false;
                atomic::remove_if_there(&self.draft);
                true
            }
            Err(next) => {
                *self = Self::new(
                    self.table,
                    self.origin.clone(),
                    next,
                    whole,
                    self.draft.clone(),
                );
                false
            }
        }
    }

    /// Call this before a save, so that what was typed is in it.
    pub fn settle(&mut self, context: &mut UiContext) {
        let still_broken =
            context.workspace.document()[self.table].unreadable.as_ref() == Some(&self.origin);
        if self.touched && still_broken && !self.read_again(context) {
            context.refuse(format!("Not mended yet: {}", self.fault));
        }
    }
}

pub fn show(
    ui: &mut Ui,
    context: &mut UiContext,
    state: &mut Option<RepairEditor>,
    table: TableId,
    fault: &Arc<Unreadable>,
    drafts: &Path,
) {
    if fault.text.is_none() {
        let advice = format!("{fault}. The file is left alone, and the other tables work.");
        return widgets::empty_state(
            ui,
            Icon::FileX,
            "This table cannot be read",
            &advice,
            |_| {},
        );
    }
    state.take_if(|mending| !Arc::ptr_eq(&mending.origin, fault));
    let mending = state.get_or_insert_with(|| RepairEditor::open(context, table, fault, drafts));
    Frame::new().inner_margin(14).show(ui, |ui| {
        ui.heading("This table cannot be read");
        super::problems::message(ui, Severity::Error, &mending.fault.to_string(), |_| {});
        ui.horizontal(|ui| {
            if widgets::primary(ui, Some(Icon::Check), "Read it again").clicked() {
                mending.read_again(context);
            }
            if mending.has_draft && ui.button("Start again from the file").clicked() {
                atomic::remove_if_there(&mending.draft);
                *mending = RepairEditor::open(context, table, fault, drafts);
            }
            ui.weak("Mend the text below. The file changes only when you save.");
        });
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| excerpt(ui, context, mending));
    });
}

pub(super) fn field() -> Id {
    Id::unique("mending")
}

fn excerpt(ui: &mut Ui, context: &mut UiContext, mending: &mut RepairEditor) {
    let palette = Palette::of(ui);
    let marked = mending.marked.clone();
    let id = field();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let text = text.as_str();
        let plain =
            TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), palette.text);
        let marked = marked
            .clone()
            .filter(|range| text.get(range.clone()).is_some())
            .unwrap_or(0..0);
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        job.append(&text[..marked.start], 0.0, plain.clone());
        job.append(
            &text[marked.clone()],
            0.0,
            TextFormat {
                background: palette.error.gamma_multiply(0.3),
                ..plain.clone()
            },
        );
        job.append(&text[marked.end..], 0.0, plain);
        ui.painter().layout_job(job)
    };
    let field = egui::TextEdit::multiline(&mut mending.excerpt)
        .id(id)
        .code_editor()
        .desired_width(f32::INFINITY);
    let mut output = field.margin(8).layouter(&mut layouter).show(ui);
    let response = output.response.response.accessible_name("The file's text");
    if response.changed() {
        mending.marked = None;
        mending.touched = true;
        mending.keep_the_draft(context);
    }
    if let Some(at) = mending.place_cursor.take().map(CCursor::new) {
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::one(at)));
        output.state.store(ui.ctx(), id);
        response.request_focus();
        ui.scroll_to_rect(
            output
                .galley
                .pos_from_cursor(at)
                .translate(output.galley_pos.to_vec2()),
            Some(egui::Align::Center),
        );
    }
}
