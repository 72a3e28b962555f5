//! The checks of a designer's own kinds.

use super::behaviour;
use crate::deck::reading::colour;
use crate::deck::vocabulary::UsualResource;
use crate::engine::{Keyword, Lasts, Origin};
use crate::table::check::codes::{NO_EFFECT, WRONG_TYPE};
use crate::table::words::quoted;
use crate::table::{Finding, Path, Record};

pub fn coloured(row: Record, found: &mut Vec<Finding>) {
    behaviour::check_for_strays(row, found);
    let text = row.text("colour");
    if !text.trim().is_empty() && colour(text).is_none() {
        found.push(WRONG_TYPE.at(
            Path::field("colour"),
            format!("expected a colour such as `#c05030`, not {}", quoted(text)),
        ));
    }
}

pub fn keyword(keyword: Record, found: &mut Vec<Finding>) {
    behaviour::check(keyword, Origin::Card, found);
}

pub fn resource(resource: Record, found: &mut Vec<Finding>) {
    coloured(resource, found);
    let usual = UsualResource::named(&resource.id("id"));
    let lasts = resource.keyword::<Lasts>("lasts");
    let reason = match usual {
        Some(UsualResource::Energy) if lasts == Some(Lasts::Run) => {
            "energy lasts no longer than a fight"
        }
        Some(UsualResource::Gold | UsualResource::Hp | UsualResource::MaxHp)
            if lasts != Some(Lasts::Run) =>
        {
            "this always lasts for the run"
        }
        _ => return,
    };
    found.push(NO_EFFECT.at(Path::field("lasts"), reason));
}
