//! What an import would do, worked out before it is done.

use super::mapping::with_samples;
use crate::deck::first_fight;
use crate::game::Setup;
use crate::table::check::{CheckContext, Checker};
use crate::table::readiness::{Readiness, UnreadShape};
use crate::table::sheet::{Choices, Destination, Headers, ProjectImport, Sheet, SheetError};
use crate::table::{Document, Row, TableId, diff};
use crate::ui::dialogs::changes::Changes;

/// One sheet, and where it goes.
pub struct Source {
    pub name: String,
    pub table: TableId,
    pub sheet: Result<Sheet, SheetError>,
    pub choices: Choices,
}

pub struct Plan {
    /// For each sheet, its columns with one value of each.
    pub columns: Vec<Vec<(Destination, String)>>,
    pub outcome: Result<Outcome, SheetError>,
}

pub struct Outcome {
    pub document: Document,
    pub changes: Changes,
    /// How many of the sheets' rows are data.
    pub rows_read: usize,
    pub remarks: Vec<String>,
    pub cards: Vec<Row>,
    pub readiness: Readiness,
    pub unread: Vec<UnreadShape>,
    /// For a new project, this is the fight that it starts with.
    pub first_fight: Option<Setup>,
}

impl Plan {
    /// With `is_new`, `project` is the template that a new project starts from.
    pub fn of(
        sources: &[Source],
        project: &Document,
        surroundings: CheckContext,
        is_new: bool,
    ) -> Self {
        let columns = |source: &Source| match &source.sheet {
            Ok(sheet) => with_samples(
                sheet,
                &Headers::find(sheet, &project[source.table], &source.choices),
            ),
            Err(_) => Vec::new(),
        };
        Self {
            columns: sources.iter().map(columns).collect(),
            outcome: Outcome::of(sources, project, surroundings, is_new),
        }
    }
}

impl Outcome {
    fn of(
        sources: &[Source],
        project: &Document,
        surroundings: CheckContext,
        is_new: bool,
    ) -> Result<Self, SheetError> {
        let before = if is_new {
            first_fight::without_cards(project)
        } else {
            project.clone()
        };
        let mut import = ProjectImport::into(&before, surroundings.for_jengine);
        let mut rows_read = 0;
        let mut remarks = Vec::new();
        let mut notes = Vec::new();
        for Source {
            name,
            table,
            sheet,
            choices,
        } in sources
        {
            let place = if sources.len() > 1 {
                format!("{name}: ")
            } else {
                String::new()
            };
            let added = import
                .add(*table, sheet.as_ref().map_err(Clone::clone)?, choices)
                .map_err(|cause| SheetError(format!("{place}{cause}")))?;
            rows_read += added.read;
            remarks.extend(
                added
                    .remarks
                    .iter()
                    .map(|remark| format!("{place}{remark}")),
            );
            notes.extend(
                added
                    .skipped
                    .iter()
                    .map(|skipped| format!("{place}Skipped {skipped}")),
            );
        }
        let mut document = import.finish();
        let differences = diff::between(&before, &document);
        let first_fight = is_new.then(|| first_fight::complete(project, &mut document));
        let report = Checker::new(surroundings).check(&document);
        let problems: Vec<_> = diff::problems_in(&differences, &report)
            .into_iter()
            .cloned()
            .collect();
        let cards: Vec<_> = diff::rows_in(&differences, "cards").cloned().collect();
        Ok(Self {
            readiness: Readiness::of(cards.iter(), &report),
            unread: UnreadShape::among(&problems),
            changes: Changes {
                problems,
                differences,
                notes,
            },
            document,
            rows_read,
            remarks,
            cards,
            first_fight,
        })
    }
}
