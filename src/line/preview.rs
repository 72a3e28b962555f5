//! Rows as cards, for the editor, the table and the printer.

use super::content::{Changes, Content, Delivery, Lineup, LineupId, Spell, SpellId, Unit, UnitId};
use super::dice::Dice;
use crate::engine::Keyword;
use crate::game::catalogue::Catalogue;
use crate::game::preview::{CardFace, Figure, Preview, PreviewTable, Span};
use crate::game::print::Stack;
use crate::game::{Game, Setup};
use crate::table::words::counted;
use crate::table::{Document, Row, TableId};

/// `Fighter 2`, `3 HD`
pub fn rank(unit: &Unit) -> String {
    match (&unit.class, unit.level) {
        (Some(class), level) => format!("{} {level}", class.name),
        (None, 0) => "½ HD".into(),
        (None, level) => format!("{level} HD"),
    }
}

/// `Sleep, Mend ×2`
pub fn spell_list(content: &Content, castings: impl Iterator<Item = SpellId>) -> String {
    let mut castings: Vec<_> = castings.collect();
    castings.sort();
    let entry = |same: &[SpellId]| {
        format!(
            "{}{}",
            content[same[0]].label.name,
            if same.len() > 1 {
                format!(" ×{}", same.len())
            } else {
                String::new()
            }
        )
    };
    castings
        .chunk_by(PartialEq::eq)
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn unit_face(content: &Content, unit: &Unit) -> CardFace {
    let times = |count: i32| {
        if count > 1 {
            format!("{count} × ")
        } else {
            String::new()
        }
    };
    let lines = [
        Some(format!(
            "HP {}{}  ·  AC {}",
            times(unit.count.into()),
            unit.hp,
            unit.ac
        )),
        Some(format!(
            "THAC0 {}{}",
            unit.thac0,
            if unit.morale < 12 {
                format!("  ·  ML {}", unit.morale)
            } else {
                String::new()
            }
        )),
        unit.melee
            .map(|dice| format!("Melee {}{dice}", times(unit.attacks))),
        unit.missile.map(|dice| format!("Missile {dice}")),
        Some(spell_list(content, unit.spells.iter().copied())).filter(|list| !list.is_empty()),
    ];
    CardFace {
        name: unit.label.name.to_string(),
        cost: Some(unit.cost.to_string()),
        rarity: rank(unit),
        art: unit.label.art(unit.kind()),
        text: Span::with_bold_numbers(&lines.into_iter().flatten().collect::<Vec<_>>().join("\n")),
        keywords: Vec::from_iter(unit.shield.then(|| "Shield".into())),
        ..CardFace::default()
    }
}

/// `2 better AC, +1 to hit`
pub fn changes_in_words(
    Changes {
        disables,
        armour,
        to_hit,
        to_damage,
    }: Changes,
) -> String {
    let parts = [
        disables.then(|| "cannot act, melee always hits it".into()),
        (armour != 0).then(|| {
            format!(
                "{} {} AC",
                armour.abs(),
                if armour > 0 { "better" } else { "worse" }
            )
        }),
        (to_hit != 0).then(|| format!("{to_hit:+} to hit")),
        (to_damage != 0).then(|| format!("{to_damage:+} damage")),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(", ")
}

pub fn spell_text(spell: &Spell) -> String {
    let whom = if spell.area { " to every member" } else { "" };
    let sentences = [
        spell.amount.map(|dice| {
            if spell.is_friendly() {
                format!("Heals {dice}{whom}.")
            } else {
                format!("Deals {dice}{whom}.")
            }
        }),
        spell.condition.as_ref().map(|condition| {
            let lasting = if condition.rounds == 0 {
                String::new()
            } else {
                format!(" for {}", counted(condition.rounds as usize, "round"))
            };
            format!(
                "The card is {}{lasting}: {}.",
                condition.name,
                changes_in_words(condition.changes)
            )
        }),
        Some(match spell.delivery {
            Delivery::Attack => "Roll to hit.".into(),
            Delivery::Resisted { by, half } => {
                format!(
                    "A save against {} {}.",
                    by.name(),
                    if half { "halves it" } else { "stops it" }
                )
            }
            Delivery::Unerring => "Never misses the nearest enemy.".into(),
            Delivery::Touch { on_caster } => {
                format!(
                    "On the nearest friend{}.",
                    if on_caster { ", or the caster" } else { "" }
                )
            }
        }),
        spell.max_level.map(|level| format!("Up to level {level}.")),
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn spell_face(spell: &Spell) -> CardFace {
    CardFace {
        name: spell.label.name.to_string(),
        cost: Some(String::new()),
        rarity: if spell.is_friendly() {
            "friend"
        } else {
            "enemy"
        }
        .into(),
        art: spell.label.art("spell"),
        text: Span::with_bold_numbers(&spell_text(spell)),
        ..CardFace::default()
    }
}

fn dice_table(rolls: &[(&str, Option<Dice>)]) -> Option<PreviewTable> {
    let row = |(name, dice): &(&str, Option<Dice>)| {
        let [least, most] = (*dice)?.range();
        Some(vec![
            (*name).into(),
            if least == most {
                least.to_string()
            } else {
                format!("{least}–{most}")
            },
            format!("{:.1}", (*dice)?.mean()),
        ])
    };
    let rows: Vec<_> = rolls.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| PreviewTable {
        headings: vec!["", "Range", "Mean"],
        rows,
    })
}

fn of_lineup(content: &Content, lineup: &Lineup) -> Preview {
    let mut figures = Vec::new();
    let mut rows = Vec::new();
    for (side, units) in super::LineGame::SIDES.iter().zip(&lineup.sides) {
        let units = units.iter().map(|unit| &content[*unit]);
        figures.extend(units.clone().map(|unit| Figure {
            name: unit.label.name.to_string(),
            art: unit.label.art(unit.kind()),
            caption: (*side).into(),
        }));
        let sum = |each: &dyn Fn(&Unit) -> f64| {
            format!(
                "{:.0}",
                units
                    .clone()
                    .map(|unit| f64::from(unit.count) * each(unit))
                    .sum::<f64>()
                    .abs()
            )
        };
        let melee = |unit: &Unit| unit.melee.map_or(0.0, Dice::mean) * f64::from(unit.attacks);
        rows.push(vec![
            (*side).into(),
            sum(&|_| 1.0),
            sum(&|unit| unit.hp.mean()),
            sum(&melee),
            sum(&|unit| unit.missile.map_or(0.0, Dice::mean)),
        ]);
    }
    Preview {
        figures,
        table: Some(PreviewTable {
            headings: vec!["", "Fighters", "HP", "Melee", "Missile"],
            rows,
        }),
        sentences: vec![
            "Melee and missile are the mean damage of a round in which every attack hits.".into(),
        ],
        ..Preview::default()
    }
}

pub fn of(document: &Document, table: TableId, row: &Row) -> Preview {
    let content = Content::compile(&Catalogue::of(document));
    let Some(at) = document[table].position(row.key()) else {
        return Preview::default();
    };
    match document[table].schema.name {
        "units" => {
            let unit = &content[UnitId(at as u32)];
            let table = dice_table(&[
                ("HP", Some(unit.hp)),
                ("Melee", unit.melee),
                ("Missile", unit.missile),
            ]);
            Preview {
                cards: vec![unit_face(&content, unit)],
                table,
                ..Preview::default()
            }
        }
        "spells" => {
            let spell = &content[SpellId(at as u32)];
            let table = dice_table(&[(
                if spell.is_friendly() {
                    "Heals"
                } else {
                    "Deals"
                },
                spell.amount,
            )]);
            Preview {
                cards: vec![spell_face(spell)],
                table,
                ..Preview::default()
            }
        }
        "battles" => of_lineup(&content, &content[LineupId(at as u32)]),
        "classes" => {
            let die = content.rules.initiative_die;
            let cost = row.record().int("cost").max(1);
            let enough: i32 = (cost..die).map(|lead| die - lead).sum();
            let share = 100.0 * f64::from(enough) / f64::from(die * (die - 1));
            Preview {
                sentences: vec![format!(
                    "Its side can lay it ahead in {share:.0}% of rounds."
                )],
                ..Preview::default()
            }
        }
        _ => Preview::default(),
    }
}

pub fn stacks(document: &Document) -> Vec<Stack> {
    let content = Content::compile(&Catalogue::of(document));
    let live = |table| {
        document
            .named(table)
            .rows()
            .iter()
            .zip(0..)
            .filter(|(row, _)| !row.is_draft())
            .map(|(_, at)| at)
    };
    let unit = |at| {
        let unit = &content[UnitId(at)];
        let mut face = unit_face(&content, unit);
        let [death, wands, paralysis, breath, spells] = unit.saves;
        face.text.extend(Span::with_bold_numbers(&format!(
            "\nD{death} W{wands} P{paralysis} B{breath} S{spells}"
        )));
        face
    };
    vec![
        Stack {
            title: "Units",
            pictures_folder: Some("cards"),
            cards: live("units").map(unit).collect(),
        },
        Stack {
            title: "Spells",
            pictures_folder: Some("cards"),
            cards: live("spells")
                .map(|at| spell_face(&content[SpellId(at)]))
                .collect(),
        },
    ]
}

/// The first battle that has the row in it. A unit that is in none joins the party.
pub fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
    let name = document[table].schema.name;
    let id = row.id();
    let refers = |user: &Row, table: &str, id: &str| {
        user.analysis()
            .references
            .iter()
            .any(|to| to.table == table && to.id == id)
    };
    let unit = match name {
        "battles" => {
            return Some(Setup {
                encounter: Some(id.to_string()),
                ..base.whole_run()
            });
        }
        "units" => id,
        "spells" | "classes" => document
            .named("units")
            .rows()
            .iter()
            .find(|unit| refers(unit, name, id))?
            .id(),
        _ => return Some(base.clone()),
    };
    Some(
        match document
            .named("battles")
            .live()
            .find(|battle| refers(battle, "units", unit))
        {
            Some(battle) => Setup {
                encounter: Some(battle.id().to_string()),
                ..base.whole_run()
            },
            None => base.with_extra([unit.to_string()]),
        },
    )
}
