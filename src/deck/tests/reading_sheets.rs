//! Designers' sheets as they are.

use super::kit::Tables;
use super::reading::{cell, typed};
use crate::deck::{DeckGame, first_fight};
use crate::table::sheet::{Choices, ProjectImport, delimited};

fn imported(tables: Tables, table: &str, csv: &str) -> Tables {
    let mut import = ProjectImport::into(&tables.0, false);
    import
        .add(
            tables.0.id_of(table),
            &delimited::read(csv).unwrap(),
            &Choices::new(),
        )
        .unwrap();
    Tables(import.finish())
}

/// Also sees to it that importing the sheet a second time changes nothing.
fn cards(csv: &str) -> Tables {
    let once = imported(Tables::blank(), "cards", csv);
    assert!(imported(once.clone(), "cards", csv).0 == once.0, "{csv}");
    once
}

fn cells<const N: usize>(tables: &Tables, places: [(&str, &str); N]) -> [String; N] {
    places.map(|(id, column)| cell(tables, "cards", id, column))
}

#[test]
fn columns_of_numbers_and_prose_under_effect_become_effects() {
    let numbers = cards("Name,Damage,Hits,Block,Weak,Damage+\nJab,4,2,,1,6\nDuck,0,,5 (8),,\n");
    assert_eq!(
        cells(
            &numbers,
            [
                ("jab", "effects"),
                ("jab", "plus_effects"),
                ("duck", "plus_effects"),
                ("duck", "target")
            ]
        ),
        [
            "damage 4 x2; apply weak 1",
            "damage 6 x2; apply weak 1",
            "block 8",
            "self"
        ]
    );
    assert_eq!(numbers.problems(), [""; 0]);
    let prose = cards(
        "Name,Effect,Description,Damage\nPeek,Gain 2 Block,A glance.,\nJab,Deal {Damage} damage,,3\nOmen,\"If it rains, deal 9 damage\",,9\n",
    );
    assert_eq!(
        cells(
            &prose,
            [
                ("peek", "effects"),
                ("peek", "Description"),
                ("jab", "effects"),
                ("omen", "effects")
            ]
        ),
        ["block 2", "A glance.", "damage 3", ""]
    );
}

#[test]
fn a_changed_sheet_changes_what_was_read_and_an_upgrades_row_is_read_too() {
    let first = cards("Name,Description\nZap,Deal 5 damage. Exhaust.\nZap+,Deal 8 damage.\n");
    assert_eq!(
        cells(&first, [("zap", "plus_effects"), ("zap", "plus")]),
        ["damage 8", "exhaust=false"]
    );
    let second = imported(
        first,
        "cards",
        "Name,Description\nZap,Deal 6 damage.\nZap+,Deal 9 damage.\n",
    );
    assert_eq!(
        cells(
            &second,
            [
                ("zap", "effects"),
                ("zap", "plus_effects"),
                ("zap", "plus"),
                ("zap", "plus_text")
            ]
        ),
        ["damage 6", "damage 9", "", ""]
    );
}

#[test]
fn an_upgrades_unread_sentence_is_named_though_the_base_card_is_read() {
    let tables = cards("Name,Text\nZap,Deal 5 damage.\nZap+,Deal untold damage.\n");
    assert_eq!(
        tables.problems(),
        ["unread-sentence at cards › zap › plus_text"]
    );
}

#[test]
fn another_programs_names_and_holes_are_kept_and_not_guessed_at() {
    let codes = cards("Name,Effect\nJab,multi_attack\nDuck,block\n");
    assert_eq!(
        cells(&codes, [("jab", "Effect code"), ("jab", "effects")]),
        ["multi_attack", ""]
    );
    let holes = cards("Name,Text\nJab,\"Next turn, gain !M! Block. Draw a card.\"\n");
    assert_eq!(holes.problems(), ["unread-sentence at cards › jab › text"]);
}

#[test]
fn twins_and_other_engines_conventions_are_understood() {
    let twins = cards("Name,Cost,Pierce,Pierce\nParry,1,2,3\nParry,2,,\n");
    assert_eq!(
        cells(
            &twins,
            [
                ("parry", "Pierce"),
                ("parry", "Pierce 2"),
                ("parry_2", "cost")
            ]
        ),
        ["2", "3", "2"]
    );
    let foreign = cards(
        "id,cost,target,tags,text\n字符串,数值,字符串,字符串,字符串\ngale,-1,ALL_ENEMY,,\nrubble,-2,NONE,,\nwisp,1,SELF,\"['Fire', 'Quick']\",Up.\\nDown.<br>Off.\n",
    );
    assert_eq!(foreign.0.named("cards").rows().len(), 6);
    assert_eq!(
        cells(
            &foreign,
            [
                ("gale", "cost"),
                ("gale", "target"),
                ("rubble", "unplayable"),
                ("wisp", "tags"),
                ("wisp", "text")
            ]
        ),
        ["X", "all", "true", "Fire, Quick", "Up.\nDown.\nOff."]
    );
    assert!(
        cards("Name,Type,Cost\nHex,Curse,Unplayable\nJab,Attack,1\nHit,Attack,1\n")
            .0
            .named("cards")
            .find("hex")
            .is_some()
    );
}

#[test]
fn a_sheets_own_kinds_become_rows_and_a_slip_stays_a_problem() {
    let tables = cards(
        "Name,Type,Rarity,Text\nGear,Big Gadget,Legendary,Gain 4 Block.\nOops,Atack,Rare,Deal 1 damage.\n",
    );
    assert_eq!(
        [
            cell(&tables, "card_types", "big_gadget", "name"),
            cell(&tables, "rarities", "legendary", "name")
        ],
        ["Big Gadget", "Legendary"]
    );
    assert_eq!(
        tables.problems(),
        ["unknown-keyword at cards › oops › type"]
    );
}

#[test]
fn an_enemy_is_its_hp_and_its_attack_and_an_encounter_counts_it() {
    let tables = imported(
        Tables::blank(),
        "enemies",
        "Name,HP,Attack,Block\nImp,12-16,3x2,\nOgre,40,5-8,6\n",
    );
    assert_eq!(
        [
            ("imp", "hp_min"),
            ("imp", "hp_max"),
            ("imp", "moves"),
            ("ogre", "moves")
        ]
        .map(|(id, column)| cell(&tables, "enemies", id, column)),
        [
            "12",
            "16",
            "Attack (attack): damage 3 x2",
            "Attack (attack): damage roll(5, 8) | Defend (defend): block 6"
        ]
    );
    let tables = tables.row(
        "encounters",
        "mob",
        &[("pool", "easy"), ("enemies", "imp x2, ogre")],
    );
    assert_eq!(
        cell(&tables, "encounters", "mob", "enemies"),
        "imp, imp, ogre"
    );
}

#[test]
fn a_column_of_costs_counts_once_its_resource_is_there() {
    let tables = cards(
        "Name,Honey cost,Wax cost,Text\nForage,,,Gain 2 Honey.\nSwarm,3 (2),1,Deal 9 damage.\n",
    );
    assert_eq!(
        cells(
            &tables,
            [
                ("forage", "effects"),
                ("swarm", "other_costs"),
                ("swarm", "plus")
            ]
        ),
        ["gain honey 2", "honey 3", "other_costs=(honey 2)"]
    );
    assert_eq!(tables.0.named("resources").rows().len(), 1);
    let tables = typed(tables, "resources", "wax", &[("name", "Wax")]);
    assert_eq!(
        cell(&tables, "cards", "swarm", "other_costs"),
        "honey 3, wax 1"
    );
}

#[test]
fn a_name_stands_for_its_row_where_an_id_belongs() {
    let tables = cards("Name,Text\nHoney Pot,Gain 2 Block.\n");
    let tables = imported(
        tables,
        "enemies",
        "Id,Name,HP,Attack\ne1,Wax Moth,9,3\nmite,,4,1\n",
    );
    let tables = imported(
        tables,
        "encounters",
        "Name,Enemies\nNest,\"Wax Moth x2, Mite, Wasp\"\n",
    );
    assert_eq!(
        cell(&tables, "encounters", "nest", "enemies"),
        "e1, e1, mite, Wasp"
    );
    let tables = imported(
        tables,
        "characters",
        "Name,Deck\nKeeper,\"Honey Pot x4, 2 Strike\"\n",
    );
    assert_eq!(
        cell(&tables, "characters", "keeper", "deck"),
        "honey_pot x4, strike x2"
    );
}

#[test]
fn any_sheet_leads_to_a_fight_and_a_project_without_errors() {
    let template = Tables::blank().0;
    for (table, csv, deck) in [
        (
            "cards",
            "Name,Text\nStrike,Deal 9 damage.\nOdd,The moon rises.\n",
            "strike",
        ),
        (
            "cards",
            "Name,Text\nOdd,The moon rises.\n",
            "strike defend bash odd",
        ),
        ("enemies", "Name,HP,Attack\nImp,9,3\n", "strike defend bash"),
    ] {
        let mut tables = imported(Tables(first_fight::without_cards(&template)), table, csv);
        let setup = first_fight::complete(&template, &mut tables.0);
        assert_eq!(setup.deck.clone().unwrap().join(" "), deck);
        assert_eq!(
            (
                tables.report().errors().count(),
                setup.encounter.as_deref() == Some("imp")
            ),
            (0, table == "enemies")
        );
        assert!(tables.game::<DeckGame>(&setup).is_ok());
    }
}

#[test]
fn a_new_project_has_every_starter_and_rats_only_where_the_sheets_leave_a_gap() {
    let template = Tables::blank().0;
    let project = |encounters: &str| {
        let mut tables = Tables(first_fight::without_cards(&template));
        for (table, csv) in [
            (
                "cards",
                "Name,Rarity,Text\nJab,Starter,Deal 5 damage.\nOdd,Starter,The moon rises.\n",
            ),
            ("enemies", "Name,HP,Attack\nImp,9,3\n"),
            ("encounters", encounters),
        ] {
            tables = imported(tables, table, csv);
        }
        first_fight::complete(&template, &mut tables.0);
        assert_eq!(
            cell(&tables, "settings", "starting_deck", "value"),
            "jab x5, odd x5"
        );
        let rows = ["enemies", "encounters"].map(|table| tables.0.named(table).rows());
        let ids = rows.into_iter().flatten().map(|row| row.id().as_str());
        ids.collect::<Vec<_>>().join(" ")
    };
    let three = "Name,Pool,Enemies\nA,easy,Imp\nB,normal,Imp\nC,elite,Imp\n";
    assert_eq!(project(three), "rat imp rat_swarm a b c");
    assert_eq!(project(&format!("{three}D,boss,Imp\n")), "imp a b c d");
}

#[test]
fn an_error_gives_an_example() {
    let tables = Tables::blank()
        .with("cards strike: exhaust=maybe | cost=2 + | effects=block\nenemies imp: hp_max=3");
    let report = tables.report();
    let messages: Vec<_> = report
        .errors()
        .map(|problem| &problem.finding.message)
        .collect();
    assert_eq!(messages.len(), 5);
    assert!(
        messages.iter().all(|message| message.contains("like `")),
        "{messages:#?}"
    );
}
