//! A row's name and picture, in a table and in content.

use super::preview::Art;
use super::study::RowLabel;
use crate::engine::Label;
use crate::table::{Field, Kind, Record, Value};

impl Label {
    pub fn of(row: Record) -> Self {
        let art = row
            .value
            .get("art")
            .and_then(Value::as_text)
            .unwrap_or_default();
        Self {
            id: row.id("id"),
            name: row.title().into(),
            art: art.into(),
        }
    }

    pub fn art(&self, kind: &'static str) -> Art {
        Art {
            path: self.art.to_string(),
            id: self.id.to_string(),
            kind,
            icon: String::new(),
        }
    }

    pub fn in_table(&self, table: &'static str) -> RowLabel {
        RowLabel {
            table,
            id: self.id.clone(),
            name: self.name.clone(),
        }
    }
}

pub fn name_field(sample: &str) -> Field {
    Field::new("name", Kind::Text, "What the player sees it called.")
        .also_called(&["title", "display name"])
        .sample(sample)
}

pub fn art_field() -> Field {
    Field::new(
        "art",
        Kind::Picture,
        "A PNG, JPEG or WebP, by its path from the project's folder.",
    )
    .also_called(&["image", "picture", "artwork", "sprite", "icon"])
}
