//! A rule's action and its settings, chosen with pickers.

use egui::Ui;

use super::fields::Form;
use crate::language::profile::{Order, Setting, Verb};
use crate::table::{Field, Notation, Path, Record, Value, cell};
use crate::ui::editor::suggest::choices_among;
use crate::view::widgets::{self, Choice, Picker};

impl Form<'_> {
    pub(super) fn order(
        &mut self,
        ui: &mut Ui,
        record: Record,
        field: &Field,
        path: &Path,
        notation: &dyn Notation,
    ) {
        let value = record.get(field.name);
        // What cannot be read stays a line until the user leaves it.
        let order = Order::read(value).filter(|_| {
            value.as_text().is_none() && !ui.memory(|memory| memory.has_focus(self.id(path)))
        });
        let Some(Order { verb, .. }) = order else {
            self.control(ui, record, field, path, ui.available_width());
            return self.problems_at(ui, path, false);
        };
        let line = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let verbs = || {
                notation
                    .complete("")
                    .words
                    .iter()
                    .map(|(word, _)| Choice::plain(word))
                    .collect()
            };
            let name = format!("{path} action");
            let width = widgets::width_for(ui, verb.name(), 28.0);
            let (_, chosen) =
                Picker::new(self.id(path).with("verb"), &name, verb.name(), width).show(ui, verbs);
            if let Some(new) = Verb::ALL
                .into_iter()
                .find(|new| *new != verb && Some(new.name()) == chosen.as_deref())
            {
                self.change(path, None, |row| *path.slot(row) = new.sample());
            }
            for setting in verb.settings() {
                let given = value
                    .get(verb.name())
                    .and_then(|settings| settings.get(setting.name()))
                    .unwrap_or(&Value::Null);
                let at = path.key(verb.name()).key(setting.name());
                match self.setting(ui, verb, *setting, given, &at, notation) {
                    Some(Value::Null) => self.change(path, None, |row| at.remove(row)),
                    Some(new) => self.change(path, None, |row| *at.slot(row) = new),
                    None => {}
                }
            }
        });
        self.offer_help(ui, line.response.rect, &field.label(), field.help);
        self.problems_at(ui, path, false);
    }

    /// Returns the new value, which is `Null` to leave it out.
    fn setting(
        &self,
        ui: &mut Ui,
        verb: Verb,
        setting: Setting,
        given: &Value,
        at: &Path,
        notation: &dyn Notation,
    ) -> Option<Value> {
        let name = at.to_string();
        if setting.words().is_empty() {
            ui.weak(setting.name());
            return widgets::committed_number(ui, &name, given.to_int().unwrap_or(0) as i32)
                .map(|number| number.max(0).into());
        }
        let current = match given.pairs() {
            [(kind, id)] => format!("{kind} {}", cell::print_plain(id)),
            _ => cell::print_plain(given),
        };
        let blank = setting.left_out();
        let choices = || {
            let offered = |lead: &str| {
                let offer =
                    notation.complete(&format!("{} {}={lead}", verb.name(), setting.name()));
                let names = offer
                    .names
                    .into_iter()
                    .flat_map(|names| choices_among(&self.document, names));
                offer
                    .words
                    .iter()
                    .map(|(word, _)| Choice::plain(word))
                    .chain(names)
                    .collect::<Vec<_>>()
            };
            let kinds = setting.kinds().iter().flat_map(|kind| {
                offered(&format!("{kind}:"))
                    .into_iter()
                    .map(move |choice| Choice {
                        value: format!("{kind} {}", choice.value),
                        ..choice
                    })
            });
            (!verb.needs(setting))
                .then(|| Choice::plain(""))
                .into_iter()
                .chain(offered(""))
                .chain(kinds)
                .collect()
        };
        let width = widgets::width_for(ui, if current.is_empty() { blank } else { &current }, 28.0)
            .min(220.0);
        let chosen = Picker {
            blank,
            ..Picker::new(self.id(at), &name, &current, width)
        }
        .show(ui, choices)
        .1?;
        Some(
            match chosen
                .split_once(' ')
                .filter(|(kind, _)| setting.kinds().contains(kind))
            {
                Some((kind, id)) => Value::object([(kind, id.into())]),
                None if chosen.is_empty() => Value::Null,
                None => chosen.as_str().into(),
            },
        )
    }
}
