//! Menus and events, which are pages of options.

use std::sync::LazyLock;

use super::built_in;
use super::language::{condition, costs, effects, number};
use super::notation::{ADDED_OPTIONS, EVENT_OPTIONS, MENU_OPTIONS, PagesLine};
use crate::deck::checks;
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{Field, Kind, Shape, TableSchema};

pub static EVENT_OPTION: LazyLock<Shape> = LazyLock::new(|| option(page(), &[fight(), next()]));
pub static MENU_OPTION: LazyLock<Shape> = LazyLock::new(|| option(page(), &[next()]));
pub static ADDED_OPTION: LazyLock<Shape> = LazyLock::new(|| {
    let menu = Field::new(
        "menu",
        Kind::Reference("menus"),
        "The menu that it is added to.",
    )
    .default("rest");
    option(menu, &[])
});

pub static PAGE: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new("id", Kind::Text, "What options call it.")
            .coins("page")
            .sample("later")
            .required(),
        Field::new("text", Kind::Prose, "What the player reads."),
        effects("effects", "What happens as it opens."),
    ];
    Shape::new("page", fields)
});

fn page() -> Field {
    Field::new(
        "page",
        Kind::Text,
        "The page that it stands on. Left empty, the first, which is called `start`.",
    )
    .names_a("page")
}

fn next() -> Field {
    Field::new(
        "next",
        Kind::Text,
        "The page that it leads to. Left empty, that is the end.",
    )
    .names_a("page")
    .optional()
}

fn fight() -> Field {
    Field::new(
        "fight",
        Kind::Reference("encounters"),
        "A fight that starts, before any next page. Its reward is its `on_win` and that page.",
    )
    .optional()
}

/// `place` says where it stands, and `onward` where it and its outcomes can lead.
fn option(place: Field, onward: &[Field]) -> Shape {
    let mut outcome = vec![
        Field::new("text", Kind::Prose, "What the player is told has happened.")
            .sample("It works."),
        number("weight", Kind::at_least(0), "Its share of the outcomes.").default(1),
        condition("when", "It can follow only if this holds.").optional(),
        effects("effects", "What it does, in order."),
    ];
    outcome.extend_from_slice(onward);
    let mut fields = vec![
        Field::new(
            "id",
            Kind::Text,
            "What `event.option` and your game's code call it.",
        )
        .coins("option")
        .optional(),
        Field::new("text", Kind::Text, "What the player reads on it.").sample("Take it"),
        condition("when", "It is shown only if this holds.").optional(),
        costs(
            "cost",
            "What taking it costs. It is greyed out if that cannot be paid.",
        )
        .invited_by("Cost"),
        effects("effects", "What it does, in order."),
        Field::new(
            "outcomes",
            Kind::list_of(Kind::Record(Shape::new("outcome", outcome))),
            "One of these follows, by chance.",
        )
        .invited_by("Outcomes"),
    ];
    fields.push(place.optional());
    fields.extend_from_slice(onward);
    Shape::new("option", fields)
}

fn options(shape: &Shape, help: &'static str) -> Field {
    Field::new("options", Kind::list_of(Kind::Record(shape.clone())), help)
        .also_called(&["choices"])
}

pub fn added_options() -> Field {
    options(
        &ADDED_OPTION,
        "The options that it adds to a rest site, a reward or another menu.",
    )
    .notation(&ADDED_OPTIONS)
}

fn first_page(sample: &str) -> [Field; 2] {
    [
        name(sample),
        Field::new(
            "text",
            Kind::Prose,
            "What the player reads on the first page.",
        )
        .also_called(&["description", "desc"]),
    ]
}

fn pages() -> Field {
    Field::new(
        "pages",
        Kind::list_of(Kind::Record(PAGE.clone())),
        "The further pages that options lead to.",
    )
    .notation(&PagesLine)
}

pub fn events() -> TableSchema {
    let mut fields = Vec::from(first_page("New Event"));
    fields.extend([
        options(&EVENT_OPTION, "What the player can do, on all its pages.")
            .notation(&EVENT_OPTIONS),
        pages(),
        effects("effects", "What happens as the first page opens.").optional(),
        condition("when", "It comes up only if this holds.").optional(),
        Field::new("weight", Kind::at_least(0), "Its share of the event rooms.")
            .default(1)
            .optional(),
        Field::new(
            "repeats",
            Kind::Flag,
            "It can come up more than once in a run.",
        )
        .optional(),
        art(),
    ]);
    TableSchema::new(
        "events",
        "Event",
        Shape::new("event", fields).checked_by(checks::event),
    )
    .in_section("The run")
    .led_by(&["id", "name", "options"])
    .about("A room with a story and a choice. With one row here, maps get event rooms.")
}

pub fn menus() -> TableSchema {
    let mut fields = Vec::from(first_page("New Menu"));
    fields.extend([
        options(&MENU_OPTION, "What the player can do, on all its pages.").notation(&MENU_OPTIONS),
        pages().optional(),
        effects("effects", "What happens as the first page opens.").optional(),
    ]);
    TableSchema::new(
        "menus",
        "Menu",
        Shape::new("menu", fields).checked_by(checks::menu),
    )
    .in_section("The run")
    .led_by(&["id", "name", "options"])
    .with_built_in(built_in(include_str!("../../../data/built-in/menus.data")))
    .about(
        "A choice that a `menu` effect opens, for a “choose one” card or a bonus at the start. \
         Rest sites and rewards have built-in ones.",
    )
}
