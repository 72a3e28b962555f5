//! The form that sets up a fight or a run.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Align, DragValue, Id, Layout, Ui};

use crate::deck::setup::DeckDetails;
use crate::deck::start::Start;
use crate::deck::{DeckGame, loadouts};
use crate::engine::Seed;
use crate::game::{FromTables, Setup};
use crate::table::check::DocumentIndex;
use crate::table::words::counted;
use crate::table::{Document, QUANTITY_LIMIT};
use crate::ui::context::{Request, UiContext};
use crate::ui::job::Job;
use crate::ui::playtest::parts::{row_or, section, section_title};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice, Icon, Picker};

pub fn form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, seed: u64) {
    let document = &context.workspace.document().clone();
    let lookup = DocumentIndex::of(document);
    section(ui, |ui| {
        ui.horizontal(|ui| {
            what_to_play(ui, document, setup);
            progress(ui, document, setup);
        });
        ui.horizontal(|ui| {
            character(ui, document, setup);
            health(ui, &lookup, setup);
        });
    });
    section(ui, |ui| {
        ui.horizontal(|ui| {
            arrival(ui, context, &lookup, setup, seed);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                loadout(ui, context, &lookup, setup)
            });
        });
    });
    let start = Start::for_setup(&lookup, setup);
    ui.columns_const(|[left, right]| {
        section(left, |ui| {
            kit(
                ui,
                "Deck",
                "card",
                &mut setup.deck,
                start.deck(),
                |ui, names| deck(ui, document, names),
            )
        });
        section(right, |ui| {
            kit(
                ui,
                "Relics",
                "relic",
                &mut setup.relics,
                start.relics(),
                |ui, ids| rows(ui, document.named("relics"), ids),
            )
        });
        if !document.named("potions").rows().is_empty() {
            section(right, |ui| {
                kit(
                    ui,
                    "Potions",
                    "potion",
                    &mut setup.potions,
                    Vec::new(),
                    |ui, ids| rows(ui, document.named("potions"), ids),
                )
            });
        }
    });
}

pub fn line(ui: &mut Ui, document: &Document, setup: &mut Setup) {
    ui.weak("Play");
    row_or(
        ui,
        "Encounter",
        "whole runs",
        document.named("encounters"),
        &mut setup.encounter,
        140.0,
    );
    for (name, blank, table, chosen) in [
        (
            "Character",
            "the first character",
            "characters",
            &mut setup.character,
        ),
        ("Loadout", "no loadout", "loadouts", &mut setup.loadout),
    ] {
        if chosen.is_some() || !document.named(table).rows().is_empty() {
            row_or(ui, name, blank, document.named(table), chosen, 140.0);
        }
    }
    let help = "The greedy bot plays up to this floor, anew for each game, so that a fight meets \
        the decks that really arrive there.";
    ui.weak("from floor").on_hover_text(help);
    let floor = widgets::committed_number(ui, "Floor", setup.floor.unwrap_or(1) as i32);
    if let Some(floor) = floor {
        setup.floor = (floor > 1).then_some(floor as u32);
    }
    progress(ui, document, setup);
}

/// The level and the unlocks, in a project that has any.
fn progress(ui: &mut Ui, document: &Document, setup: &mut Setup) {
    let count = |table| document.named(table).live().count() as u32;
    for (name, chosen, most, usual) in [
        ("Level", &mut setup.level, count("levels"), 0),
        (
            "Unlocks",
            &mut setup.unlocks,
            count("unlocks"),
            count("unlocks"),
        ),
    ] {
        let mut number = chosen.unwrap_or(usual).min(most);
        if most > 0 {
            ui.add_space(4.0);
            ui.weak(name);
            ui.spacing_mut().interact_size.x = 32.0;
            ui.add(DragValue::new(&mut number).range(0..=most).speed(0.05))
                .accessible_name(name);
        }
        *chosen = Some(number).filter(|number| *number != usual);
    }
}

fn what_to_play(ui: &mut Ui, document: &Document, setup: &mut Setup) {
    let encounters = document.named("encounters");
    if ui.radio(setup.encounter.is_none(), "A whole run").clicked() {
        setup.encounter = None;
    }
    if ui.radio(setup.encounter.is_some(), "One fight").clicked() && setup.encounter.is_none() {
        setup.encounter = Some(
            encounters
                .rows()
                .first()
                .map(|row| row.id().to_string())
                .unwrap_or_default(),
        );
    }
    if let Some(floor) = setup
        .deck_details()
        .from_floor
        .filter(|_| setup.encounter.is_none())
        && widgets::button(ui, Icon::X, &format!("From floor {floor}"))
            .on_hover_text("Start at the bottom instead")
            .clicked()
    {
        setup.set_details(&DeckDetails {
            from_floor: None,
            gold: None,
            ..setup.deck_details()
        });
    }
    if let Some(encounter) = &mut setup.encounter {
        let (_, chosen) = Picker::new(Id::unique("encounter"), "Encounter", encounter, 240.0)
            .show(ui, || Choice::rows(encounters));
        if let Some(id) = chosen {
            *encounter = id;
        }
    }
}

/// Another character brings its own deck, relics and HP.
fn character(ui: &mut Ui, document: &Document, setup: &mut Setup) {
    let characters = document.named("characters");
    setup.character.take_if(|id| characters.find(id).is_none());
    let Some(first) = characters.live().next() else {
        return;
    };
    ui.label("As");
    let picker = Picker::new(
        Id::unique("character"),
        "Character",
        setup.character.as_deref().unwrap_or(first.id()),
        130.0,
    );
    if let (_, Some(id)) = picker.show(ui, || Choice::rows(characters)) {
        *setup = Setup {
            character: Some(id),
            encounter: setup.encounter.take(),
            level: setup.level,
            unlocks: setup.unlocks,
            stacked: setup.stacked,
            ..Setup::default()
        };
    }
    ui.add_space(8.0);
}

fn health(ui: &mut Ui, lookup: &DocumentIndex, setup: &mut Setup) {
    let usual = Start::for_setup(lookup, setup).max_hp();
    let mut most = setup.max_hp.unwrap_or(usual);
    let mut hp = setup.hp.unwrap_or(most);
    ui.spacing_mut().interact_size.x = 48.0;
    ui.label("HP");
    let hp_changed = ui
        .add(DragValue::new(&mut hp).range(1..=most))
        .accessible_name("HP")
        .changed();
    ui.label("of");
    if ui
        .add(DragValue::new(&mut most).range(1..=QUANTITY_LIMIT))
        .accessible_name("Most HP")
        .changed()
        || hp_changed
    {
        setup.max_hp = Some(most).filter(|most| *most != usual);
        setup.hp = Some(hp).filter(|hp| *hp < most && (hp_changed || setup.hp.is_some()));
    }
    ui.add_space(16.0);
    ui.checkbox(&mut setup.stacked, "Stacked");
    ui.label(widgets::caption(
        "Nothing is shuffled: the deck is drawn in the order below.",
    ));
}

type ClimbJob = Arc<Mutex<Option<Job<Setup>>>>;

/// Fills the form with what the bot has when it gets to a floor.
fn arrival(
    ui: &mut Ui,
    context: &mut UiContext,
    lookup: &DocumentIndex,
    setup: &mut Setup,
    seed: u64,
) {
    let id = Id::unique("arrival");
    let floors = DeckGame::floors(lookup) as u32;
    let mut floor = ui.data(|data| data.get_temp(id)).unwrap_or(floors / 2);
    ui.spacing_mut().interact_size.x = 36.0;
    let help = "The greedy bot plays up to that floor, and hands over its deck, its relics and its \
        HP. With no seed, each click is another climb.";
    let clicked = widgets::button(ui, Icon::Footprints, "Arrive at floor")
        .on_hover_text(help)
        .clicked();
    ui.add(DragValue::new(&mut floor).range(1..=floors).speed(0.1))
        .accessible_name("Floor");
    ui.data_mut(|data| data.insert_temp(id, floor));

    let climbing = ui.data_mut(|data| data.get_temp_mut_or_default::<ClimbJob>(id).clone());
    let mut climbing = climbing.lock().unwrap_or_else(PoisonError::into_inner);
    if clicked {
        let version = context.workspace.version();
        let climb = Setup {
            floor: Some(floor),
            ..setup.whole_run()
        };
        *climbing = Some(Job::start(ui.ctx(), move |_, _| {
            Ok(
                DeckGame::prepare(&version.document, &version.problems, &climb)?
                    .spelt_out(&climb, Seed::given_or_fresh(seed)),
            )
        }));
    }
    if let Some(job) = climbing.as_mut() {
        job.poll(ui.ctx());
    }
    if let Some(mut job) = climbing.take_if(|job| !job.is_running()) {
        if let Some(error) = &job.failure {
            context.refuse(format!(
                "The bot did not set out: {:.300}",
                error.to_string()
            ));
        }
        if let Some(arrived) = job.result.take() {
            *setup = Setup {
                encounter: setup.encounter.take(),
                stacked: setup.stacked,
                ..arrived
            };
        }
    }
    ui.label(widgets::caption(if climbing.is_some() {
        "The bot is climbing…"
    } else {
        "with a deck that the bot has built"
    }));
}

/// From the right: keeping what the form has, and filling it from a loadout.
fn loadout(ui: &mut Ui, context: &mut UiContext, lookup: &DocumentIndex, setup: &mut Setup) {
    let document = lookup.document;
    let table = lookup.document.id_of("loadouts");
    if widgets::button(ui, Icon::Backpack, "Keep as a loadout").clicked() {
        let start = Start::for_setup(lookup, setup);
        let deck = setup.deck.clone().or(Some(start.deck()));
        let relics = setup.relics.clone().or(Some(start.relics()));
        context.requests.push(Request::KeepRow(
            table,
            loadouts::write(
                document,
                &Setup {
                    deck,
                    relics,
                    ..setup.clone()
                },
            ),
        ));
    }
    let picker = Picker {
        blank: "Use a loadout…",
        ..Picker::new(Id::unique("loadout"), "Loadout", "", 150.0)
    };
    let (_, chosen) = ui
        .add_enabled_ui(!document[table].rows().is_empty(), |ui| {
            picker.show(ui, || Choice::rows(&document[table]))
        })
        .inner;
    if let Some(row) = chosen.and_then(|id| document[table].find(&id)) {
        *setup = Setup {
            encounter: setup.encounter.take(),
            level: setup.level,
            unlocks: setup.unlocks,
            stacked: setup.stacked,
            ..loadouts::read(row.record())
        };
    }
}

/// A list that follows the settings until it is changed.
fn kit(
    ui: &mut Ui,
    title: &str,
    noun: &str,
    chosen: &mut Option<Vec<String>>,
    usual: Vec<String>,
    edit: impl FnOnce(&mut Ui, &mut Vec<String>),
) {
    let mut list = chosen.clone().unwrap_or_else(|| usual.clone());
    ui.horizontal(|ui| {
        section_title(ui, title);
        ui.weak(counted(list.len(), noun));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if chosen.is_some() && widgets::button(ui, Icon::RotateCcw, "As a run starts").clicked()
            {
                list = usual.clone();
            }
        });
    });
    edit(ui, &mut list);
    *chosen = Some(list).filter(|list| *list != usual);
}

fn deck(ui: &mut Ui, document: &Document, names: &mut Vec<String>) {
    let cards = document.named("cards");
    let mut groups: Vec<_> = names
        .chunk_by(|a, b| a == b)
        .map(|copies| (copies[0].clone(), copies.len()))
        .collect();
    let mut raised = None;
    for (at, (name, count)) in groups.iter_mut().enumerate().take(100) {
        let id = loadouts::upgraded_in(name, cards)
            .unwrap_or(name)
            .to_owned();
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.x = 36.0;
            ui.add(
                DragValue::new(count)
                    .range(1..=999)
                    .clamp_existing_to_range(false)
                    .speed(0.1),
            )
            .accessible_name(format!("Copies of {name}"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                    *count = 0;
                }
                if ui
                    .add_enabled_ui(at > 0, |ui| {
                        widgets::icon_button(ui, Icon::ChevronUp, &format!("Draw {name} earlier"))
                    })
                    .inner
                    .clicked()
                {
                    raised = Some(at);
                }
                let mut upgraded = *name != id;
                if ui
                    .checkbox(&mut upgraded, widgets::caption("upgraded"))
                    .accessible_name(format!("Upgrade {id}"))
                    .changed()
                {
                    *name = if upgraded {
                        format!("{id}+")
                    } else {
                        id.clone()
                    };
                }
                row_name(ui, cards, &id);
            });
        });
    }
    if let Some(at) = raised {
        groups.swap(at - 1, at);
    }
    *names = groups
        .into_iter()
        .flat_map(|(name, count)| std::iter::repeat_n(name, count))
        .collect();
    names.extend(adder(ui, "Add a card", cards));
}

fn rows(ui: &mut Ui, table: &crate::table::Table, ids: &mut Vec<String>) {
    ids.retain(|id| {
        let line = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let removed = widgets::icon_button(ui, Icon::X, &format!("Remove {id}")).clicked();
                row_name(ui, table, id);
                removed
            })
        });
        !line.inner.inner
    });
    ids.extend(adder(
        ui,
        &format!("Add a {}", table.schema.shape.noun),
        table,
    ));
}

fn row_name(ui: &mut Ui, table: &crate::table::Table, id: &str) {
    let text = match table.find(id) {
        Some(row) => egui::RichText::new(row.record().title()),
        None => egui::RichText::new(format!("{id} (missing)")).color(Palette::of(ui).error),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(text).truncate())
    });
}

fn adder(ui: &mut Ui, name: &str, table: &crate::table::Table) -> Option<String> {
    let picker = Picker {
        blank: &format!("{name}…"),
        ..Picker::new(Id::unique(name), name, "", ui.available_width())
    };
    picker.show(ui, || Choice::rows(table)).1
}
