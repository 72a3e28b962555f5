//! What the word that is being typed could become, in a cell or in the form.

use egui::{Id, Pos2, Rect, Ui};

use crate::table::{Completions, Document, Field, Kind, Names, Record, Strictness};
use crate::view::widgets::Choice;

const MOST_SHOWN: usize = 8;

#[derive(Clone, Default)]
pub struct Suggestions {
    /// The byte at which the word starts.
    pub start: usize,
    pub choices: Vec<Choice>,
    /// Nothing but one of the choices can be meant.
    pub closed: bool,
}

pub fn choices_among(document: &Document, names: Names) -> Vec<Choice> {
    document
        .spell_out(names)
        .into_iter()
        .map(|(value, detail)| Choice {
            value: value.into(),
            detail: detail.into(),
        })
        .collect()
}

impl Suggestions {
    /// `typed` is the text of `record`'s field up to the cursor. Until it is `touched`, it narrows
    /// nothing.
    pub fn of_field(
        document: &Document,
        record: Record,
        field: &Field,
        typed: &str,
        touched: bool,
    ) -> Self {
        if let Some(notation) = field.notation {
            return if touched {
                Self::of(document, notation.complete(typed), typed)
            } else {
                Self::default()
            };
        }
        let (start, kind) = match &field.kind {
            Kind::List(item) => (
                typed.len()
                    - typed
                        .rsplit([',', ';'])
                        .next()
                        .unwrap_or(typed)
                        .trim_start()
                        .len(),
                &**item,
            ),
            kind => (0, kind),
        };
        let choices = match (kind, field.coinage) {
            (Kind::Keyword(_, Strictness::OrRow(table)) | Kind::Reference(table), _) if touched => {
                choices_among(document, Names::Rows(table))
            }
            (Kind::Keyword(options, _), _) => choices_among(document, Names::Words(options)),
            (Kind::ItemOf(list), _) => record
                .records(list)
                .map(|item| Choice::plain(item.text("name")))
                .collect(),
            (_, Some(coinage)) if touched && field.name != "name" => {
                choices_among(document, Names::Coined(coinage.noun))
            }
            _ => Vec::new(),
        };
        let closed = field.coinage.is_none() && !matches!(kind, Kind::Keyword(_, Strictness::Free));
        Self {
            start,
            choices,
            closed,
        }
        .narrowed(touched.then(|| &typed[start..]))
    }

    pub fn of(
        document: &Document,
        Completions {
            start,
            words,
            names,
        }: Completions,
        typed: &str,
    ) -> Self {
        let word = &typed[start..];
        // Numbers are typed far more often than subjects, and an empty word has every subject to
        // offer.
        if word.starts_with(|c: char| c.is_ascii_digit())
            || word.is_empty() && names.is_none() && !typed.ends_with('(')
        {
            return Self::default();
        }
        let words = words
            .into_iter()
            .map(|(value, detail)| Choice { value, detail });
        let choices = words
            .chain(
                names
                    .into_iter()
                    .flat_map(|names| choices_among(document, names)),
            )
            .collect();
        Self {
            start,
            choices,
            closed: false,
        }
        .narrowed(Some(word))
    }

    /// The only choice that `word` can mean: the one there is, or else the one that starts with it.
    pub fn sole(&self, word: &str) -> Option<usize> {
        let word = word.trim().to_lowercase();
        let fits = |at: &usize| {
            self.choices.len() == 1 || self.choices[*at].value.to_lowercase().starts_with(&word)
        };
        let mut fitting = (0..self.choices.len()).filter(fits);
        fitting
            .next()
            .filter(|_| self.closed && fitting.next().is_none())
    }

    fn narrowed(mut self, word: Option<&str>) -> Self {
        if let Some(word) = word.map(|word| word.trim().to_lowercase()) {
            let is_done = self
                .choices
                .iter()
                .any(|choice| choice.value.to_lowercase() == word);
            self.choices.retain(|choice| {
                if is_done {
                    choice.value.starts_with(&word)
                } else {
                    choice.matches(&word)
                }
            });
            self.choices.sort_by_cached_key(|choice| {
                (
                    !choice.value.to_lowercase().starts_with(&word),
                    !choice.value.contains(&word),
                )
            });
            if is_done && self.choices.len() <= 1 {
                self.choices.clear();
            }
        }
        self.choices.truncate(MOST_SHOWN);
        self
    }

    /// Returns the list's place on the screen, and the choice that is being pressed. It acts on the
    /// press, since the field has lost the focus by the time of a click.
    pub fn show(
        &self,
        ui: &Ui,
        id: Id,
        under: Pos2,
        highlighted: Option<usize>,
    ) -> (Rect, Option<usize>) {
        if self.choices.is_empty() {
            return (Rect::NOTHING, None);
        }
        let area = egui::Area::new(id.with("suggestions"))
            .order(egui::Order::Foreground)
            .fixed_pos(under + egui::vec2(0.0, 2.0));
        let shown = area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style())
                .inner_margin(4)
                .show(ui, |ui| {
                    ui.set_width(
                        if self.choices.iter().any(|choice| !choice.detail.is_empty()) {
                            320.0
                        } else {
                            160.0
                        },
                    );
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let is_pressed = |response: egui::Response| {
                        response.clicked() || response.is_pointer_button_down_on()
                    };
                    (0..self.choices.len())
                        .filter(|at| {
                            is_pressed(self.choices[*at].show(ui, "", highlighted == Some(*at)))
                        })
                        .last()
                })
        });
        (shown.response.rect, shown.inner.inner)
    }
}
