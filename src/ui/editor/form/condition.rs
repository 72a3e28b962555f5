//! A condition as tests and groups of them, put together with pickers.

use egui::{Align, Frame, Id, Layout, Ui, vec2};

use super::fields::{Form, ICON_WIDTH};
use super::input::Input;
use super::parts::wrapping_row;
use crate::language::{Clause, Comparison};
use crate::table::scan::spell;
use crate::table::{Document, Field, Names, Notation, Path, Record};
use crate::ui::editor::suggest::{Suggestions, choices_among};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice, Icon, Picker};

/// A larger one is edited as a line.
const LONGEST_BUILT: usize = 600;

struct Builder<'a> {
    document: &'a Document,
    notation: &'a dyn Notation,
    /// What a new test starts as.
    sample: Clause,
    /// The text field that made the change, so that its keys are one undo step.
    typed_in: Option<Id>,
}

impl Form<'_> {
    pub(super) fn condition(
        &mut self,
        ui: &mut Ui,
        record: Record,
        field: &Field,
        path: &Path,
        notation: &dyn Notation,
    ) {
        let id = self.id(path);
        let document = self.document.clone();
        let is_a_line =
            self.state.as_text.contains(&id) || ui.memory(|memory| memory.has_focus(id));
        let written = Clause::from_json(record.get(field.name))
            .filter(|clause| !is_a_line && clause.to_string().len() <= LONGEST_BUILT);
        let sample = field
            .sample
            .as_ref()
            .and_then(Clause::from_json)
            .unwrap_or(Clause::All(Vec::new()));
        let mut builder = Builder {
            document: &document,
            notation,
            sample,
            typed_in: None,
        };
        let before = written.map(|clause| {
            if matches!(clause, Clause::All(_) | Clause::Any(_)) {
                clause
            } else {
                Clause::All(vec![clause])
            }
        });
        let mut root = before.clone();
        let name = path.to_string();
        self.block_heading(ui, field, path, |form, ui| {
            let (symbol, label) = if is_a_line {
                (Icon::ListChecks, "Edit with pickers")
            } else {
                (Icon::TextCursorInput, "Edit as a line")
            };
            if widgets::icon_button(ui, symbol, label)
                .accessible_name(format!("{label}: {name}"))
                .clicked()
                && !form.state.as_text.remove(&id)
            {
                form.state.as_text.insert(id);
            }
            if let Some(root) = root.as_mut() {
                builder.group_controls(ui, root, id, &name);
            }
        });
        match &mut root {
            Some(Clause::All(parts) | Clause::Any(parts)) => builder.parts(ui, parts, id, &name),
            _ => self.control(ui, record, field, path, ui.available_width()),
        }
        if let Some(root) = root.filter(|root| Some(root) != before.as_ref()) {
            self.change(path, builder.typed_in, |row| match &root {
                Clause::All(parts) | Clause::Any(parts) if parts.is_empty() => path.remove(row),
                Clause::All(parts)
                    if let [only @ (Clause::Test(..) | Clause::Not(_))] = parts.as_slice() =>
                {
                    *path.slot(row) = only.to_json()
                }
                _ => *path.slot(row) = root.to_json(),
            });
        }
        self.problems_at(ui, path, false);
    }
}

impl Builder<'_> {
    /// Lays out a group's controls from the right.
    fn group_controls(&mut self, ui: &mut Ui, group: &mut Clause, id: Id, name: &str) {
        let is_all = matches!(group, Clause::All(_));
        let (Clause::All(parts) | Clause::Any(parts)) = group else {
            return;
        };
        ui.spacing_mut().button_padding.x = 4.0;
        if widgets::quiet(ui, Icon::Plus, "Group")
            .accessible_name(format!("Add a group to {name}"))
            .clicked()
        {
            parts.push(if is_all { Clause::Any } else { Clause::All }(vec![
                self.sample.clone(),
            ]));
        }
        if widgets::quiet(ui, Icon::Plus, "Test")
            .accessible_name(format!("Add a test to {name}"))
            .clicked()
        {
            parts.push(self.sample.clone());
        }
        if parts.len() > 1 || !is_all {
            let kinds = ["all of", "any of"];
            let label = format!("{name} needs");
            let (_, chosen) =
                Picker::new(id.with("kind"), &label, kinds[usize::from(!is_all)], 72.0)
                    .show(ui, || kinds.map(Choice::plain).to_vec());
            if let Some(kind) = chosen {
                *group = if kind == kinds[0] {
                    Clause::All
                } else {
                    Clause::Any
                }(std::mem::take(parts));
            }
        }
    }

    fn parts(&mut self, ui: &mut Ui, parts: &mut Vec<Clause>, id: Id, name: &str) {
        let mut at = 0;
        parts.retain_mut(|part| {
            at += 1;
            ui.push_id(at, |ui| {
                self.part(ui, part, id.with(at), &format!("{name} {at}"))
            })
            .inner
        });
    }

    /// Returns whether it is to stay.
    fn part(&mut self, ui: &mut Ui, part: &mut Clause, id: Id, name: &str) -> bool {
        let mut denied = false;
        let mut inner = part.clone();
        let mut stays = true;
        while let Clause::Not(within) = inner {
            denied = !denied;
            inner = *within;
        }
        let before = (denied, inner.clone());
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 4.0;
            let not = egui::RichText::new("not").color(if denied {
                Palette::of(ui).text
            } else {
                Palette::of(ui).muted.gamma_multiply(0.6)
            });
            denied ^= ui
                .add(egui::Button::selectable(denied, not))
                .accessible_name(format!("Not {name}"))
                .on_hover_text("Turn it round")
                .clicked();
            let room = ui.available_width() - ICON_WIDTH - 3.0;
            wrapping_row(ui, room, |ui| match &mut inner {
                Clause::Test(subject, tests) => self.test(ui, subject, tests, id, name, room),
                group => self.group(ui, group, id, name),
            });
            stays = !widgets::icon_button(ui, Icon::X, "Remove")
                .accessible_name(format!("Remove {name}"))
                .clicked();
        });
        let is_changed = before != (denied, inner.clone());
        let was_emptied = is_changed
            && matches!(&inner, Clause::All(parts) | Clause::Any(parts) if parts.is_empty());
        if is_changed {
            *part = if denied {
                Clause::Not(Box::new(inner))
            } else {
                inner
            };
        }
        stays && !was_emptied
    }

    fn group(&mut self, ui: &mut Ui, group: &mut Clause, id: Id, name: &str) {
        Frame::new()
            .stroke((1.0, Palette::of(ui).line))
            .corner_radius(7)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.horizontal(|ui| {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            self.group_controls(ui, group, id, name)
                        })
                    });
                    if let Clause::All(parts) | Clause::Any(parts) = group {
                        self.parts(ui, parts, id, name);
                    }
                });
            });
    }

    fn reads(&self, subject: &str, tests: &[(Comparison, String)]) -> bool {
        self.notation
            .mentions(&Clause::Test(subject.into(), tests.to_vec()).to_string())
            .is_ok()
    }

    /// The first that `subject` takes.
    fn usual_tests(&self, subject: &str) -> Option<Vec<(Comparison, String)>> {
        let any = (Comparison::AtLeast, "1".to_owned());
        let near = (Comparison::Cells, "1".into());
        [
            vec![(Comparison::Above, "0".into())],
            vec![any.clone()],
            vec![near, any],
        ]
        .into_iter()
        .find(|tests| self.reads(subject, tests))
    }

    /// What `subject` is about, if it is about a name.
    fn names_of(&self, subject: &str) -> Option<Names> {
        self.notation.complete(&format!("{subject} is ")).names
    }

    fn test(
        &mut self,
        ui: &mut Ui,
        subject: &mut String,
        tests: &mut Vec<(Comparison, String)>,
        id: Id,
        name: &str,
        room: f32,
    ) {
        let width = widgets::width_for(ui, subject, 28.0).min(room - 1.0);
        let subjects = || {
            let words = self
                .notation
                .complete("")
                .words
                .into_iter()
                .filter(|(word, _)| word != "if(");
            let whole = |(word, detail): (String, String)| Choice {
                value: word.trim_end_matches('(').into(),
                detail,
            };
            words
                .map(whole)
                .filter(|choice| {
                    self.names_of(&choice.value).is_some()
                        || self.usual_tests(&choice.value).is_some()
                })
                .collect()
        };
        let label = format!("{name} subject");
        if let (_, Some(chosen)) = (Picker {
            free: true,
            ..Picker::new(id.with("subject"), &label, subject, width)
        })
        .show(ui, subjects)
        {
            let first = self.names_of(&chosen).map(|names| {
                self.document
                    .spell_out(names)
                    .first()
                    .map_or("name".into(), |(name, _)| spell(name))
            });
            match first {
                Some(first) => *tests = vec![(Comparison::Is, first)],
                None if !self.reads(&chosen, tests) => {
                    *tests = self
                        .usual_tests(&chosen)
                        .unwrap_or_else(|| vec![(Comparison::Above, "0".into())])
                }
                None => {}
            }
            *subject = chosen;
        }
        let names = self.names_of(subject);
        let written = tests.clone();
        for (at, (comparison, bound)) in tests.iter_mut().enumerate() {
            let label = format!("{name} test");
            let width = widgets::width_for(ui, comparison.in_words(), 28.0);
            let known = || {
                Comparison::ALL.into_iter().filter(|known| {
                    let mut tried = written.clone();
                    tried[at].0 = *known;
                    match names {
                        Some(_) => *known == Comparison::Is,
                        None => {
                            self.reads(subject, &tried)
                                || *known != Comparison::Cells && !self.reads(subject, &written)
                        }
                    }
                })
            };
            let (_, chosen) =
                Picker::new(id.with(("test", at)), &label, comparison.in_words(), width).show(
                    ui,
                    || {
                        known()
                            .map(|known| Choice::plain(known.in_words()))
                            .collect()
                    },
                );
            *comparison = known()
                .find(|known| Some(known.in_words()) == chosen.as_deref())
                .unwrap_or(*comparison);
            self.bound(
                ui,
                bound,
                names.filter(|_| *comparison == Comparison::Is),
                id.with(("bound", at)),
                &format!("{name} value"),
                room,
            );
        }
    }

    fn bound(
        &mut self,
        ui: &mut Ui,
        bound: &mut String,
        names: Option<Names>,
        id: Id,
        name: &str,
        room: f32,
    ) {
        let width = widgets::width_for(ui, bound, 28.0)
            .max(48.0)
            .min(room - 1.0);
        let new = match names {
            Some(names) => {
                let picker = Picker {
                    free: matches!(names, Names::Coined(_)),
                    ..Picker::new(id, name, bound, width)
                };
                picker
                    .show(ui, || choices_among(self.document, names))
                    .1
                    .map(|chosen| spell(&chosen))
            }
            None => {
                let suggest = |typed: &str| {
                    Suggestions::of(self.document, self.notation.complete(typed), typed)
                };
                let typed = Input {
                    suggest: Some(&suggest),
                    ..Input::line(id, name, bound, width)
                }
                .show(ui)
                .1;
                typed.inspect(|_| self.typed_in = Some(id))
            }
        };
        if let Some(new) = new {
            *bound = new;
        }
    }
}
