//! The habits that designers bring from their spreadsheets.

use egui::{Event, Key, Modifiers};

use super::driver::{CTRL, Driver};

#[test]
fn a_range_is_copied_cut_and_pasted_as_a_spreadsheet_would() {
    let mut driver = Driver::blank();
    assert_eq!(
        driver
            .drag("strike name", "defend cost")
            .copied(Event::Copy),
        "Strike\t1\nDefend\t1"
    );
    driver
        .click("bash name")
        .event(Event::Paste("Smash\t3\r\nTwin Fang\t2\r\n".into()));
    assert_eq!(
        (
            driver.ids("cards"),
            driver.column("cards", "cost")[2].as_str()
        ),
        ("strike defend bash twin_fang".into(), "3")
    );
    driver
        .chord(CTRL, Key::Z)
        .drag("strike cost", "bash cost")
        .event(Event::Paste("4".into()));
    assert_eq!(driver.column("cards", "cost"), ["4", "4", "4"]);
    assert_eq!(driver.click("bash name").copied(Event::Cut), "Bash");
    assert_eq!(driver.column("cards", "name"), ["Strike", "Defend", ""]);
}

#[test]
fn a_paste_goes_to_the_rows_on_show() {
    let mut driver = Driver::blank();
    driver
        .click("Filter")
        .click("attack")
        .press(Key::Escape)
        .click("strike cost")
        .event(Event::Paste("5\n6".into()));
    assert_eq!(driver.column("cards", "cost"), ["5", "1", "6"]);
}

#[test]
fn a_line_break_in_a_pasted_cell_shifts_no_row() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .event(Event::Paste("Twin\nFang\tpower\nDuck\tskill\n".into()));
    driver.expect("Nothing was pasted: line 1 has 1 cell");
    assert_eq!(driver.column("cards", "name"), ["Strike", "Defend", "Bash"]);
    driver.click("strike name").event(Event::Paste(
        "\"Twin\nFang\"\tpower\n\"Big\" Duck\tskill\n".into(),
    ));
    assert_eq!(
        driver.column("cards", "name"),
        ["Twin\nFang", "\"Big\" Duck", "Bash"]
    );
}

#[test]
fn an_import_shows_its_encoding_and_takes_another() {
    let mut driver = Driver::blank();
    std::fs::write(driver.path("names.csv"), "id,name\nstrike,Grâce\n").unwrap();
    driver
        .chord(CTRL, Key::I)
        .give_path("names.csv")
        .expect("Strike → Grâce");
    assert_eq!(
        driver.get("Encoding of the file").value().as_deref(),
        Some("UTF-8")
    );
    driver
        .click("Encoding of the file")
        .click("windows-1252")
        .expect("Strike → GrÃ¢ce")
        .click("Import");
    assert_eq!(driver.cell("cards", "strike", "name"), "GrÃ¢ce");
}

#[test]
fn a_workbook_with_no_sheet_for_the_table_waits_for_a_choice() {
    let mut driver = Driver::blank();
    let workbook =
        crate::table::sheet::xlsx::write([driver.document().named("enemies")].into_iter());
    std::fs::write(driver.path("foes.xlsx"), workbook.unwrap()).unwrap();
    driver
        .chord(CTRL, Key::I)
        .give_path("foes.xlsx")
        .expect("none of its sheets is for `cards`");
    driver
        .click("Table")
        .click("enemies")
        .expect("The table says the same already.");
}

#[test]
fn cells_are_filled_scaled_and_reverted() {
    let mut driver = Driver::blank();
    driver
        .click("strike cost")
        .write("3")
        .press(Key::Enter)
        .drag("strike cost", "bash cost")
        .chord(CTRL, Key::D);
    assert_eq!(driver.column("cards", "cost"), ["3", "3", "3"]);
    driver
        .drag("strike effects", "bash effects")
        .chord(CTRL.plus(Modifiers::SHIFT), Key::A)
        .write("+50%")
        .click("vulnerable");
    driver
        .expect("cards › strike › effects: damage 6 → damage 9")
        .click("Apply");
    assert_eq!(
        driver.column("cards", "effects"),
        ["damage 9", "block 8", "damage 12; apply vulnerable 2"]
    );
    driver
        .click("defend id")
        .click("Row 2")
        .command("revert")
        .click("strike id")
        .click("Filter")
        .click("changed since saved")
        .press(Key::Escape);
    assert!(driver.find("defend id").is_none());
    assert!(!driver.chord(CTRL, Key::A).command("revert").is_modified());
}

#[test]
fn replacing_shows_each_change_first_and_is_one_step() {
    let mut driver = Driver::blank();
    driver
        .chord(CTRL, Key::H)
        .write("rat")
        .fill("Replace with", "bat")
        .click("Whole words")
        .expect("No cell would change");
    driver
        .click("Every table")
        .expect("enemies › bat › id: rat → bat")
        .click("Replace all")
        .expect("No problems");
    assert_eq!(driver.cell("encounters", "rat_pair", "enemies"), "bat, bat");
    assert!(!driver.chord(CTRL, Key::Z).is_modified());
    driver
        .chord(CTRL, Key::H)
        .write("(")
        .click("Regular expression")
        .expect("unclosed group");
}

#[test]
fn the_palette_reaches_rows_commands_and_recent_projects() {
    let mut driver = Driver::blank();
    driver
        .command("rat pair")
        .expect("HP in all")
        .press(Key::F12)
        .expect("Add enemy")
        .command("add row");
    assert_eq!(driver.ids("enemies"), "rat new_enemy");
    driver
        .chord(CTRL, Key::S)
        .chord(CTRL, Key::N)
        .click("Deck")
        .expect("Sample game")
        .command("recent project");
    assert_eq!(driver.ids("enemies"), "rat new_enemy");
    driver.click("Relics tab").app_mut().leave();
    driver
        .restart()
        .expect("Add relic")
        .click("File")
        .expect("Open recent");
}

#[test]
fn a_sheet_is_mapped_previewed_and_imported_in_one_step() {
    let mut driver = Driver::blank();
    std::fs::write(
        driver.path("ideas.csv"),
        "Ideas\nWhat,Mana,Mood\nStrike,2,grim\nTwin Fang,lots,\n",
    )
    .unwrap();
    driver
        .chord(CTRL, Key::I)
        .give_path("ideas.csv")
        .expect("no column is the id or the name")
        .click("Field for What")
        .click("name");
    driver
        .click("Show the changes")
        .expect("Skipped row 1: a title")
        .expect("cards › twin_fang › cost: `lots` is neither a number nor a subject")
        .expect("cards › strike › cost: 1 → 2");
    assert!(
        !driver
            .click("Field for Mood")
            .click("leave it out")
            .is_modified()
    );
    driver.click("Import");
    assert_eq!(
        (
            driver.column("cards", "cost").join(" "),
            driver.cell("cards", "strike", "Mood")
        ),
        ("2 1 2 lots".into(), String::new())
    );
    assert!(!driver.chord(CTRL, Key::Z).is_modified());
    driver
        .click("bash cost")
        .event(Event::Paste("Cost\tCard Name\n0\tDefend".into()))
        .expect("Import the pasted rows")
        .press(Key::Enter);
    assert_eq!(driver.column("cards", "cost"), ["1", "0", "2"]);
}

#[test]
fn what_is_dropped_goes_where_it_belongs() {
    let mut driver = Driver::blank();
    std::fs::create_dir_all(driver.path("art/foes")).unwrap();
    for name in [
        "one.png",
        "art/Strike.png",
        "art/foes/rat.jpg",
        "art/stray.png",
    ] {
        image::RgbImage::new(4, 2).save(driver.path(name)).unwrap();
    }
    driver
        .drop_files(&["one.png"], Some("bash name"))
        .drop_files(&["art"], None)
        .expect("stray.png matches no row")
        .click("Attach");
    assert_eq!(
        [
            driver.column("cards", "art"),
            driver.column("enemies", "art")
        ]
        .concat(),
        ["art/Strike.png", "", "art/one.png", "art/rat.jpg"]
    );
    std::fs::write(driver.path("Enemies.tsv"), "id\tMax HP\nrat\t30\n").unwrap();
    driver
        .expect("No problems")
        .drop_files(&["Enemies.tsv"], None)
        .expect("enemies › rat › hp_max")
        .press(Key::Escape);
    driver
        .drop_files(&["game/relics.data"], None)
        .expect("Save the changes to game?");
}

#[test]
fn a_row_added_at_the_end_takes_its_id_from_its_first_name() {
    let mut driver = Driver::blank();
    driver
        .click("Add a row at the end")
        .fill("name", "Twin Fang")
        .press(Key::Enter);
    assert!(
        driver.ids("cards").ends_with(" twin_fang"),
        "{}",
        driver.ids("cards")
    );
    driver
        .fill("name", "Fang")
        .press(Key::Enter)
        .click("twin_fang type")
        .write("sk")
        .press(Key::Enter);
    assert_eq!(driver.cell("cards", "twin_fang", "type"), "skill");
    driver
        .click("twin_fang type")
        .click("type")
        .write("p")
        .press(Key::Enter);
    assert_eq!(driver.cell("cards", "twin_fang", "type"), "power");
}
