//! `deckbench import`

use std::fs;

use serde_json::json;

use crate::shell::{Shell, card};

#[test]
fn import_says_what_changes_and_keeps_nonsense_as_a_problem() {
    let shell = Shell::new();
    fs::write(
        shell.path("sheet.csv"),
        "My cards\nTitle;Price;Mood\nStrike;2;grim\nTwin Fang;lots;\n",
    )
    .unwrap();
    let before = fs::read(shell.path("game/cards.data")).unwrap();
    let said = shell
        .run("import game cards sheet.csv --map Price=cost --dry-run", 1)
        .out;
    for line in [
        "Skipped row 1: a title",
        "cards › strike › cost: 1 → 2",
        "cards › twin_fang: added",
        "error[bad-formula] cards › twin_fang › cost",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert_eq!(fs::read(shell.path("game/cards.data")).unwrap(), before);
    shell.run("import game cards sheet.csv --map Price=cost", 1);
    assert_eq!(
        shell.run("check game --json", 1).json()["problems"][0]["row"],
        "twin_fang"
    );
    shell.run("export game --out sheets --format xlsx", 0);
    assert!(
        shell
            .run("import game cards sheets/tables.xlsx", 0)
            .out
            .contains("no changes")
    );
    assert!(
        shell
            .run("import game crads sheet.csv", 2)
            .err
            .contains("did you mean `cards`")
    );
}

#[test]
fn an_imported_row_with_a_plus_is_the_upgrade_of_its_base() {
    let shell = Shell::new();
    let sheet = "name,cost,effects,exhaust,Power\nStrike+,0,damage 11,,\nZap+,1,block 4,,5\nZap,1,block 2,x,3\n\
                 Lone+,1,block 1,,\n";
    fs::write(shell.path("sheet.csv"), sheet).unwrap();
    assert!(
        shell
            .run("import game cards sheet.csv", 0)
            .out
            .contains("Row 2 and 1 other: read as the upgrade")
    );
    let strike = card(&shell, "strike");
    assert_eq!(
        json!([
            strike["name"],
            strike["cost"],
            strike["effects"][0]["amount"]
        ]),
        json!(["Strike", 1, 6])
    );
    assert_eq!(
        json!([strike["plus_cost"], strike["plus_effects"][0]["amount"]]),
        json!([0, 11])
    );
    let zap = card(&shell, "zap");
    assert_eq!(
        json!([
            zap["exhaust"],
            zap["plus"],
            zap["plus_cost"],
            zap["Power"],
            zap["Power+"]
        ]),
        json!([true, { "exhaust": false }, -1, 3, 5])
    );
    assert_eq!(card(&shell, "lone_plus")["name"], "Lone+");
    assert!(
        shell
            .run("import game cards sheet.csv", 0)
            .out
            .contains("no changes")
    );

    for (sheet, cost) in [
        ("id,cost\nstrike+,2\n", 2),
        ("id,name,cost\nstrike,Strike+,3\n", 3),
    ] {
        fs::write(shell.path("sheet.csv"), sheet).unwrap();
        shell.run("import game cards sheet.csv", 0);
        let strike = card(&shell, "strike");
        assert_eq!(
            json!([strike["name"], strike["cost"], strike["plus_cost"]]),
            json!(["Strike", 1, cost])
        );
    }
}

#[test]
fn an_imported_pair_or_range_is_not_worked_out_as_a_formula() {
    let shell = Shell::new();
    fs::write(
        shell.path("sheet.csv"),
        "id,cost,effects\nstrike,3/2,damage 6\nbash,1,damage (6-10)\n",
    )
    .unwrap();
    let said = shell.run("import game cards sheet.csv", 1).out;
    assert!(
        said.contains("strike › cost: `3/2` could be a pair"),
        "{said}"
    );
    assert!(said.contains("amount: `6-10` could be a pair"), "{said}");
}

#[test]
fn import_says_the_encoding_and_takes_another() {
    let shell = Shell::new();
    fs::write(shell.path("sheet.csv"), b"id,name\nstrike,Me\xe8\n").unwrap();
    assert!(
        shell
            .run("import game cards sheet.csv --encoding cp1250", 0)
            .err
            .contains("as windows-1250")
    );
    assert_eq!(card(&shell, "strike")["name"], "Meč");
    assert!(
        shell
            .run("import game cards sheet.csv --encoding utf-8", 1)
            .err
            .contains("line 2 is not text")
    );
    assert!(
        shell
            .run("import game cards sheet.csv --encoding czech", 2)
            .err
            .contains("windows-1250")
    );
}

#[test]
fn a_workbook_imports_in_one_step_and_says_what_is_left() {
    let shell = Shell::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in [
        (
            "Starter cards",
            [["Name", "Text"], ["Singe", "Apply 2 Burn. Foresee 1."]],
        ),
        ("Statuses", [["Name", "Debuff"], ["Burn", "yes"]]),
        ("Ideas", [["Name", "Text"], ["Later", "Maybe"]]),
    ] {
        workbook
            .add_worksheet()
            .set_name(name)
            .unwrap()
            .write_row_matrix(0, 0, rows)
            .unwrap();
    }
    workbook.save(shell.path("all.xlsx")).unwrap();
    let said = shell.run("import game all.xlsx", 0).out;
    for part in [
        "Skipped the sheet `Ideas`",
        "Foresee N: 1 card",
        "Playable: 1 of 1 card, 1 of them only in part",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(card(&shell, "singe")["effects"][0]["status"], "burn");
}

#[test]
fn an_upgrade_that_gives_only_its_changes_keeps_its_ticks() {
    let shell = Shell::new();
    let sheet = "name,cost,effects,exhaust\nZap,1,block 2,x\nZap+,,block 4,\n";
    fs::write(shell.path("sheet.csv"), sheet).unwrap();
    shell.run("import game cards sheet.csv", 0);
    let zap = card(&shell, "zap");
    assert_eq!(zap["plus_effects"][0]["amount"], 4);
    assert!(zap["exhaust"] == true && zap["plus"]["exhaust"].is_null());
}
