//! Whether the pages of a menu or an event lead to each other.

use rustc_hash::FxHashSet;

use super::{UNREACHED, behaviour};
use crate::deck::vocabulary::FIRST_PAGE;
use crate::engine::Origin;
use crate::table::check::codes::{DUPLICATE_ID, MISSING_REFERENCE, NO_EFFECT};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Finding, Fix, Path, Record};

pub fn event(event: Record, found: &mut Vec<Finding>) {
    behaviour::check(event, Origin::Menu, found);
    pages(event, found);
}

pub fn menu(menu: Record, found: &mut Vec<Finding>) {
    event(menu, found);
    if matches!(menu.id("id").as_str(), "rest" | "reward") {
        for field in ["pages", "effects"]
            .into_iter()
            .filter(|field| menu.sets(field))
        {
            found.push(NO_EFFECT.at(
                Path::field(field),
                "a rest site and a reward show only their options; let one of those open a `menu`",
            ));
        }
    }
}

fn page_of(option: Record<'_>) -> &str {
    option
        .written("page")
        .map_or(FIRST_PAGE, |_| option.text("page"))
}

fn pages(menu: Record, found: &mut Vec<Finding>) {
    let mut ids = FxHashSet::from_iter([FIRST_PAGE]);
    for (at, page) in menu.records("pages").enumerate() {
        if !ids.insert(page.text("id")) {
            let message = format!("an earlier page has the id {}", quoted(page.text("id")));
            found.push(DUPLICATE_ID.at(Path::field("pages").index(at).key("id"), message));
        }
    }
    menu.visit(&Path::default(), &mut |part, path| {
        for field in ["page", "next"]
            .into_iter()
            .filter(|field| part.sets(field) && !ids.contains(part.text(field)))
        {
            let meant = nearest(
                part.text(field),
                menu.records("pages")
                    .map(|page| page.text("id"))
                    .chain([FIRST_PAGE]),
            );
            let message = format!(
                "{} is not one of its pages{}",
                quoted(part.text(field)),
                did_you_mean(meant)
            );
            found.push(
                MISSING_REFERENCE
                    .at(path.key(field), message)
                    .fixed_by(meant.map(|id| Fix::Set(id.into()))),
            );
        }
    });
    let reached = reachable(menu);
    for (at, _) in menu
        .records("pages")
        .enumerate()
        .filter(|(_, page)| !reached.contains(page.text("id")))
    {
        found.push(UNREACHED.at(
            Path::field("pages").index(at).key("id"),
            "no option leads to this page",
        ));
    }
    for (at, option) in menu.records("options").enumerate() {
        let mut weights = option
            .records("outcomes")
            .map(|outcome| outcome.get("weight").to_int());
        if option.sets("outcomes") && weights.all(|weight| weight == Some(0)) {
            found.push(NO_EFFECT.at(
                Path::field("options").index(at).key("outcomes"),
                "every outcome has weight 0, so none follows",
            ));
        }
    }
}

fn reachable(menu: Record<'_>) -> FxHashSet<&str> {
    let mut leads = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    for option in menu.records("options") {
        let ways = option.records("outcomes").chain([option]);
        leads
            .entry(page_of(option))
            .or_default()
            .extend(ways.map(|way| way.text("next")));
    }
    let mut reached = FxHashSet::from_iter([FIRST_PAGE]);
    let mut open = vec![FIRST_PAGE];
    while let Some(page) = open.pop() {
        open.extend(
            leads
                .remove(page)
                .into_iter()
                .flatten()
                .filter(|next| reached.insert(*next)),
        );
    }
    reached
}
