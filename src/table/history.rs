//! A document with its undo and redo.

use super::{Document, Edit, TableId};

/// Marks edits that belong to one intention, such as the keys typed into one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

pub struct History {
    document: Document,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that the last step is still open to.
    open: Option<Gesture>,
    revision: u64,
}

struct Step {
    label: String,
    edit: Edit,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            undo: Vec::new(),
            redo: Vec::new(),
            open: None,
            revision: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Goes up with every change, undo and redo included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Applies `edit` as a step of its own, or as more of the last step when that has the same
    /// `gesture`.
    pub fn apply(&mut self, label: &str, edit: Edit, gesture: Option<Gesture>) {
        if edit.is_empty() {
            return;
        }
        let undo = edit.apply(&mut self.document);
        self.revision += 1;
        self.redo.clear();
        match self.undo.last_mut() {
            Some(step) if gesture.is_some() && gesture == self.open => {
                if !undo.overwrites(&step.edit) {
                    step.edit = undo.then(std::mem::take(&mut step.edit));
                }
            }
            _ => self.undo.push(Step {
                label: label.into(),
                edit: undo,
            }),
        }
        self.open = gesture;
    }

    /// Ends the open gesture, so that whatever follows is a new step.
    pub fn seal(&mut self) {
        self.open = None;
    }

    /// Takes back all that `gesture` did, leaving nothing to redo.
    pub fn cancel(&mut self, gesture: Gesture) {
        if self.open == Some(gesture) {
            self.undo();
            self.redo.clear();
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    /// Returns where the change was.
    pub fn undo(&mut self) -> Option<(TableId, usize)> {
        let step = self.undo.pop()?;
        let site = step.edit.site();
        let reverse = self.reverse(step);
        self.redo.push(reverse);
        site
    }

    pub fn redo(&mut self) -> Option<(TableId, usize)> {
        let step = self.redo.pop()?;
        let reverse = self.reverse(step);
        let site = reverse.edit.site();
        self.undo.push(reverse);
        site
    }

    /// Brings in a change from outside as if it had always been there, so that no undo takes it
    /// back. `merged` is given the document as it is at each step.
    pub fn rebase(&mut self, merged: impl Fn(&Document) -> Document) {
        /// Each step costs a pass over every row, so a huge project keeps only its latest steps.
        const ROWS_PASSED: usize = 2_000_000;
        let most = ROWS_PASSED
            / self
                .document
                .tables()
                .map(|(_, table)| table.rows().len())
                .sum::<usize>()
                .max(1);
        let now = merged(&self.document);
        for steps in [&mut self.undo, &mut self.redo] {
            let mut old = self.document.clone();
            let mut new = now.clone();
            for Step { label, edit } in std::mem::take(steps).into_iter().rev().take(most) {
                edit.apply(&mut old);
                let beyond = merged(&old);
                steps.push(Step {
                    label,
                    edit: Edit::between(&new, &beyond),
                });
                new = beyond;
            }
            steps.retain(|step| !step.edit.is_empty());
            steps.reverse();
        }
        self.document = now;
        self.open = None;
        self.revision += 1;
    }

    /// Makes the last two steps one, under the name of the first.
    pub fn join_last_two(&mut self) {
        if self.undo.len() > 1
            && let Some(last) = self.undo.pop()
            && let Some(step) = self.undo.last_mut()
        {
            step.edit = last.edit.then(std::mem::take(&mut step.edit));
        }
    }

    /// Lets no undo go as far back as a document that is not `wanted`.
    pub fn forget_unless(&mut self, wanted: impl Fn(&Document) -> bool) {
        let mut past = self.document.clone();
        let too_far = self.undo.iter().rposition(|step| {
            step.edit.clone().apply(&mut past);
            !wanted(&past)
        });
        self.undo.drain(..too_far.map_or(0, |at| at + 1));
    }

    fn reverse(&mut self, step: Step) -> Step {
        self.open = None;
        self.revision += 1;
        Step {
            label: step.label,
            edit: step.edit.apply(&mut self.document),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Path, fixture};

    const PETS: TableId = TableId(0);

    fn type_name(history: &mut History, at: usize, name: &str, gesture: u64) {
        let edit = Edit::set(
            history.document(),
            PETS,
            at,
            &Path::field("name"),
            name.into(),
        );
        history.apply("Edit name", edit, Some(Gesture(gesture)));
    }

    fn names(history: &History) -> Vec<&str> {
        history.document()[PETS]
            .rows()
            .iter()
            .map(|row| row.record().text("name"))
            .collect()
    }

    #[test]
    fn a_gesture_is_one_step() {
        let mut history = History::new(fixture::document());
        for typed in ["F", "Fi", "Fig"] {
            type_name(&mut history, 0, typed, 1);
        }
        type_name(&mut history, 1, "Yam", 2);
        history.undo();
        assert_eq!(names(&history), ["Fig", "Tom"]);
        history.undo();
        assert_eq!(names(&history), ["Rex", "Tom"]);
        assert_eq!(history.undo(), None);
        history.redo();
        assert_eq!(names(&history), ["Fig", "Tom"]);
    }

    #[test]
    fn a_cancelled_gesture_leaves_no_trace() {
        let mut history = History::new(fixture::document());
        type_name(&mut history, 0, "Fig", 1);
        history.cancel(Gesture(2));
        assert_eq!(names(&history), ["Fig", "Tom"]);
        history.cancel(Gesture(1));
        assert_eq!(names(&history), ["Rex", "Tom"]);
        assert_eq!((history.undo_label(), history.redo_label()), (None, None));
    }

    #[test]
    fn writing_the_same_value_is_no_step() {
        let mut history = History::new(fixture::document());
        type_name(&mut history, 0, "Rex", 1);
        assert_eq!((history.revision(), history.undo_label()), (0, None));
    }
}
