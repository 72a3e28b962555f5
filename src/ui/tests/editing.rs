use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::NodeT;

use super::driver::{CTRL, Driver};

fn replacing(file: &'static str, from: &'static str, to: &'static str) -> Driver {
    Driver::blank_with(|folder| {
        let text = std::fs::read_to_string(folder.join(file)).unwrap();
        assert!(text.contains(from));
        std::fs::write(folder.join(file), text.replacen(from, to, 1)).unwrap();
    })
}

fn shown_ids(driver: &Driver) -> Vec<String> {
    driver
        .texts()
        .iter()
        .filter_map(|text| text.strip_suffix(" id"))
        .filter(|id| *id != "Sort by")
        .map(String::from)
        .collect()
}

#[test]
fn text_typed_a_key_a_frame_all_arrives_and_the_focus_stays() {
    let mut driver = Driver::blank();
    driver
        .fill("text", "Hit for {d")
        .expect("is no placeholder")
        .write("} damage.");
    assert!(driver.get("text").is_focused() && driver.sees("No problems"));
    driver.click("defend text").write("Get {b} block.");
    assert!(driver.get("Cell").is_focused());
    assert_eq!(
        [
            driver.cell("cards", "strike", "text"),
            driver.cell("cards", "defend", "text")
        ],
        ["Hit for {d} damage.", "Get {b} block."]
    );
}

#[test]
fn an_edit_is_committed_once_to_its_own_row_however_it_ends() {
    let mut driver = Driver::sample();
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -900.0),
        phase: egui::TouchPhase::Move,
        modifiers: Modifiers::NONE,
        source: egui::MouseWheelSource::Wheel,
    };
    driver.click("strike cost").write("12").click("defend name");
    driver.write("Parry").chord(CTRL, Key::S).give_path("game");
    assert!(driver.read("game/cards.data").contains("Parry"));
    driver
        .click("bash id")
        .write("smash")
        .event(wheel)
        .settle()
        .settle();
    assert!(driver.ids("cards").starts_with("strike defend smash "));
    for expected in [("12", "Parry"), ("12", "Defend"), ("1", "Defend")] {
        driver.chord(CTRL, Key::Z);
        assert_eq!(
            (
                driver.cell("cards", "strike", "cost").as_str(),
                driver.cell("cards", "defend", "name").as_str()
            ),
            expected
        );
    }
    assert_eq!(driver.app().context.workspace.history().undo_label(), None);
}

#[test]
fn a_sorted_row_does_not_jump_away_while_it_is_edited() {
    let mut driver = replacing("cards.data", "\"cost\": 1", "\"cost\": 10");
    driver.click("Sort by cost");
    assert_eq!(shown_ids(&driver), ["defend", "bash", "strike"]);
    driver.click("defend cost").write("99");
    assert_eq!(shown_ids(&driver), ["defend", "bash", "strike"]);
    driver.press(Key::Enter);
    assert_eq!(
        (shown_ids(&driver), driver.cell("cards", "defend", "cost")),
        (
            vec!["bash".into(), "strike".into(), "defend".into()],
            "99".into()
        )
    );
    assert_eq!(driver.ids("cards"), "strike defend bash");
}

#[test]
fn undo_in_one_cards_text_never_brings_in_anothers() {
    let mut driver = Driver::blank();
    driver
        .fill("text", "First")
        .click("defend name")
        .click("text")
        .chord(CTRL, Key::Z);
    assert_eq!(
        [
            driver.cell("cards", "strike", "text"),
            driver.cell("cards", "defend", "text")
        ],
        ["Deal {d} damage.", "Gain {b} block."]
    );
    driver.chord(CTRL.plus(Modifiers::SHIFT), Key::Z);
    assert_eq!(driver.get("text").value().unwrap(), "First");
}

#[test]
fn looking_at_odd_values_rewrites_nothing() {
    for (from, to, field, shown) in [
        ("\"cost\": 1", "\"cost\": 999", "cost", "999"),
        ("\"damage\"", "\"explode\"", "effects[0].op", "explode"),
        ("\"amount\": 6", "\"amount\": 1e30", "effects[0].amount", ""),
    ] {
        let mut driver = replacing("cards.data", from, to);
        driver
            .click(field)
            .press(Key::Escape)
            .click("strike cost")
            .press(Key::F2)
            .press(Key::Enter)
            .click("strike effects")
            .press(Key::F2)
            .press(Key::Tab);
        assert!(
            driver
                .get(field)
                .accesskit_node()
                .value()
                .unwrap()
                .contains(shown)
        );
        assert!(!driver.is_modified(), "{to}");
    }
}

#[test]
fn an_empty_or_taken_id_is_refused_with_the_reason() {
    let mut driver = Driver::blank();
    driver
        .click("strike id")
        .write("bash")
        .press(Key::Enter)
        .expect("already has the id `bash`")
        .press(Key::Escape);
    driver
        .fill("id", "")
        .expect("cannot be empty")
        .click("defend name")
        .expect("Not renamed");
    assert!(!driver.is_modified());
}

#[test]
fn a_rename_follows_everywhere_in_one_step() {
    let mut driver = Driver::blank();
    driver
        .click("Enemies tab")
        .expect("encounters › rat_pair")
        .fill("id", "mouse")
        .press(Key::Enter);
    assert_eq!(
        driver.cell("encounters", "rat_pair", "enemies"),
        "mouse, mouse"
    );
    assert!(!driver.chord(CTRL, Key::Z).is_modified());
}

#[test]
fn escape_takes_back_what_was_typed() {
    let mut driver = Driver::blank();
    driver
        .click("bash effects")
        .write("draw")
        .expect("needs a number")
        .press(Key::Escape);
    assert!(!driver.is_modified() && driver.sees("No problems"));
}

#[test]
fn the_keyboard_alone_moves_edits_ticks_and_clears() {
    let mut driver = Driver::blank();
    driver
        .press(Key::ArrowDown)
        .press(Key::Tab)
        .write("Wall")
        .press(Key::Tab)
        .press(Key::Tab)
        .press(Key::Tab)
        .press(Key::Tab)
        .write("po")
        .press(Key::ArrowDown)
        .press(Key::Enter);
    assert_eq!(
        [
            driver.cell("cards", "defend", "name"),
            driver.cell("cards", "defend", "type")
        ],
        ["Wall", "power"]
    );
    driver
        .press(Key::End)
        .chord(CTRL.plus(Modifiers::SHIFT), Key::ArrowUp)
        .write(" ");
    assert_eq!(driver.document().named("cards").live().count(), 0);
    driver
        .press(Key::Delete)
        .press(Key::Home)
        .press(Key::ArrowRight)
        .press(Key::Delete);
    assert_eq!(
        (
            driver.document().named("cards").live().count(),
            driver.cell("cards", "strike", "name")
        ),
        (3, String::new())
    );
}

#[test]
fn rows_are_added_duplicated_moved_and_deleted() {
    let mut driver = Driver::blank();
    driver
        .click("Add card")
        .expect("New Card: Deal 6 damage.")
        .expect("No problems")
        .click("Duplicate rows*")
        .click("Move rows down*");
    assert_eq!(
        driver.ids("cards"),
        "strike new_card defend new_card_2 bash"
    );
    driver
        .drag("Row 5", "Sort by id")
        .click("new_card name")
        .click("Delete rows*");
    assert_eq!(driver.ids("cards"), "bash strike defend new_card_2");
    driver
        .click("strike id")
        .click("Delete rows*")
        .expect("settings › starting_deck")
        .click("Delete anyway")
        .expect("a game starts with the card `strike`");
}

#[test]
fn search_and_filters_narrow_the_grid() {
    let mut driver = Driver::blank();
    driver.chord(CTRL, Key::F).write("VULN");
    assert_eq!(shown_ids(&driver), ["bash"]);
    driver
        .write("x")
        .expect("No row matches")
        .click("Show every row")
        .click("Filter")
        .click("skill")
        .press(Key::Escape);
    assert_eq!(shown_ids(&driver), ["defend"]);
}

#[test]
fn the_form_builds_nested_moves_with_no_json() {
    let mut driver = Driver::blank();
    driver
        .click("Enemies tab")
        .click("Add to moves")
        .fill("moves[1].name", "Hex")
        .click("moves[1].effects[0].op")
        .click("apply");
    driver
        .click("moves[1].effects[0].status")
        .click("weak")
        .click("Move moves[1] up")
        .click("Remove moves[1]");
    assert_eq!(
        driver.cell("enemies", "rat", "moves"),
        "Hex (attack): apply weak 6"
    );
    driver
        .click("moves[0].effects[0].op")
        .click("add_card")
        .click("moves[0].effects[0].card")
        .click("bash");
    assert_eq!(
        driver.cell("enemies", "rat", "moves"),
        "Hex (attack): add_card bash 6"
    );
    driver
        .expect("No problems")
        .click("Go to bash")
        .expect("Bash: Deal 8 damage");
}

#[test]
fn a_setting_gets_a_row_only_while_it_is_changed() {
    let mut driver = Driver::blank();
    driver
        .click("Settings tab")
        .fill("max_hp", "55")
        .fill("starting_deck[0].count", "2");
    assert_eq!(
        (
            driver.cell("settings", "max_hp", "value"),
            driver.cell("settings", "starting_deck", "value")
        ),
        ("55".into(), "strike x2, defend x4, bash".into())
    );
    assert_eq!(driver.click("Back to 70").ids("settings"), "starting_deck");
}

#[test]
fn a_problem_in_the_list_leads_to_its_cell() {
    let mut driver = replacing("relics.data", "combat_end", "combat_edn");
    driver
        .click("relics › ember_heart › trigger*")
        .expect("Add relic")
        .write("pickup")
        .press(Key::Enter)
        .expect("No problems");
}

#[test]
fn broken_json_is_mended_in_the_window() {
    let mut driver = replacing("enemies.data", "\"hp_min\"", "//\"hp_min\"");
    driver
        .expect("Strike: Deal 6")
        .click("Enemies tab*")
        .expect("line 8, column 7: a comment")
        .press(Key::Delete)
        .click("Read it again");
    driver
        .expect("This table cannot be read")
        .press(Key::Delete)
        .click("Read it again")
        .expect("No problems")
        .chord(CTRL, Key::S);
    assert!(
        driver
            .read("game/enemies.data")
            .contains("      \"hp_min\"")
    );
}

#[test]
fn a_new_row_is_named_at_once_and_the_start_of_a_word_will_do() {
    let mut driver = Driver::blank();
    driver
        .click("Add card")
        .write("Twin Fang")
        .press(Key::Enter)
        .click("twin_fang rarity")
        .write("com")
        .press(Key::Enter);
    assert_eq!(driver.cell("cards", "twin_fang", "rarity"), "common");
}

#[test]
fn a_card_with_effects_and_no_text_says_so() {
    let mut driver = Driver::blank();
    assert!(!driver.sees("It has no text"));
    driver
        .click("strike text")
        .press(Key::Delete)
        .expect("It has no text");
}
