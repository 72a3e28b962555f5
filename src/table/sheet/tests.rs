use serde_json::json;

use super::*;
use crate::table::{Document, Edit, TableId, diff, fixture};

fn plan(
    document: &Document,
    bytes: &[u8],
    choices: &[(&str, Option<&str>)],
) -> Result<Import, SheetError> {
    let choices = choices
        .iter()
        .map(|(header, field)| ((*header).into(), field.map(String::from)))
        .collect();
    let mut workbook = Workbook::from_bytes(bytes.to_vec())?;
    let pets = document.named("pets");
    let name = workbook.sheet_for(pets, document, &choices)?;
    Import::plan(&workbook.sheet(&name)?, pets, &choices)
}

fn changes(bytes: impl AsRef<[u8]>, choices: &[(&str, Option<&str>)]) -> Vec<String> {
    let document = fixture::document();
    let import = plan(&document, bytes.as_ref(), choices).unwrap();
    let differences = diff::of_rows("pets", document.named("pets").rows(), &import.rows);
    differences
        .iter()
        .map(|difference| difference.to_string().replace("pets › ", ""))
        .collect()
}

fn refusal(text: &str) -> String {
    plan(&fixture::document(), text.as_bytes(), &[])
        .err()
        .unwrap()
        .0
}

#[test]
fn a_sheet_as_people_save_it_reads_like_a_clean_one() {
    let utf16: Vec<u8> = "\u{feff}id\tname\tage\r\nrex\tRéx\t1,200\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        "id,name,age\nrex,Réx,1200".into(),
        "\u{feff}ID;Name;Age;\r\nrex;Réx;1.200;\r\n;;;\r\n".into(),
        " Pet Id , Pet_Name,AGE\n rex , Réx ,1200.0\n\n".into(),
        "Pets, draft 3\n\n,id,name,age\n,string,string,int\n,Dogs,,\n,id,name,age\n,rex,Réx,1200\n,rex,Réx,1200\n,,,".into(),
        utf16,
    ] {
        assert_eq!(changes(&bytes, &[]), ["rex › name: Rex → Réx", "rex › age: 1 → 1200"], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn rows_that_are_not_data_are_listed_by_their_numbers() {
    let text = "Zoo,,\n\nName,Age,Tame\ntext,int,bool\nDogs,,\nFido,3,x\nname,age,tame\n,3,x\nTotal,6,\n,,\n";
    let import = plan(&fixture::document(), text.as_bytes(), &[]).unwrap();
    assert_eq!(
        import
            .skipped
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [
            "row 1: a title, `Zoo`",
            "row 4: a row of type names, `text`",
            "row 5: a section heading, `Dogs`",
            "row 7: the headers again, `name`",
            "row 8: no id or name, `3`",
            "row 9: a row of totals, `Total`"
        ]
    );
    assert_eq!(
        (
            import.read,
            import.rows[2].id().as_str(),
            import.rows[2].record().flag("tame")
        ),
        (1, "fido", true)
    );
}

#[test]
fn a_blank_is_the_default_and_nonsense_is_kept_as_typed() {
    assert_eq!(
        changes("id,species\ntom,", &[]),
        ["tom › species: cat → dog"]
    );
    assert_eq!(
        changes("name,age,Favourite Toy,\nREX,old,ball,7", &[]),
        [
            "rex › name: Rex → REX",
            "rex › age: 1 → old",
            "rex › Favourite Toy: (blank) → ball",
            "rex › column D: (blank) → 7"
        ]
    );
}

#[test]
fn a_name_finds_the_one_row_that_has_it() {
    let document = fixture::with(json!({ "pets": [{ "id": "new_pet", "name": "Old Blue" }] }));
    let rows = plan(&document, b"name,age\nold blue,9", &[]).unwrap().rows;
    assert_eq!((rows.len(), rows[2].record().int("age")), (3, 9));
}

#[test]
fn the_user_maps_what_is_not_recognised() {
    assert_eq!(
        changes(
            "Tier,Jahre,Age,Egal\nRex,4,9,x",
            &[
                ("tier", Some("name")),
                ("Jahre", Some("Age")),
                ("Egal", None)
            ]
        ),
        ["rex › age: 1 → 4", "rex › Age: (blank) → 9"]
    );
    assert!(
        plan(
            &fixture::document(),
            b"id,Jahre\nrex,1",
            &[("Jahr", Some("age"))]
        )
        .err()
        .unwrap()
        .0
        .contains("did you mean `Jahre`")
    );
}

#[test]
fn an_ambiguous_sheet_is_refused_with_the_cause() {
    for (text, cause) in [
        (
            "Mein Zoo\nTier,Jahre\nRex,4",
            "the headers are `Tier`, `Jahre`",
        ),
        (
            "id,Age,age\nrex,1,2",
            "`Age` (B) and `age` (C) could both be `age`",
        ),
        (
            "name,age\nOld Blue,1\n\nOld-Blue,2",
            "rows 2 and 4 are both `old_blue`",
        ),
        (
            "id,name,age\nrex,Rex,1\ntom,Tom, the Cat,2",
            "row 3 has more cells",
        ),
        (",,\n", "empty"),
        ("PK\u{3}\u{4}", "XLSX"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert!(refusal(&"id\n".repeat(LINE_LIMIT + 1)).contains("100,000 rows"));
}

#[test]
fn an_export_imports_without_change_whatever_is_wrong_in_it() {
    let document = fixture::with(json!({ "pets": [
        { "id": "rex", "name": "=1+1", "age": "old", "Age": 3, "notes": "a, \"b\"\r\nc ", "mine": { "a": [1] } },
        { "name": 7, "tame": "maybe", "tricks": [{ "name": "sit" }], "best_trick": 0, "mine": "007" },
        { "id": 12, "species": " CAT", "draft": true, "mine": 1.5 }, "oops",
    ] }));
    let pets = document.named("pets");
    for bytes in [
        delimited::write(&Sheet::of(pets)),
        xlsx::write(document.tables().map(|(_, table)| table)).unwrap(),
    ] {
        let import = plan(&document, &bytes, &[]).unwrap();
        assert!(import.rows == pets.rows() && import.skipped.is_empty());
    }
}

#[test]
fn a_workbook_gives_values_and_the_sheet_named_after_the_table() {
    use rust_xlsxwriter::{Format, Formula};
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Read me")
        .unwrap()
        .write(1_000_000, 9_000, "stray")
        .unwrap();
    let page = workbook.add_worksheet().set_name("Pet").unwrap();
    page.write_row(2, 1, ["Name", "Age", "Tame", "Species"])
        .unwrap()
        .write_column(3, 1, ["Rex", "Fido"])
        .unwrap();
    page.write(
        3,
        2,
        Formula::new("=0.1*60").set_result("6.000000000000001"),
    )
    .unwrap()
    .write(3, 3, true)
    .unwrap();
    page.merge_range(3, 4, 4, 4, "Cat", &Format::new()).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(
        changes(&bytes, &[]),
        [
            "rex › age: 1 → 6",
            "rex › tame: false → true",
            "rex › species: dog → cat",
            "fido: added"
        ]
    );
    let mut workbook = Workbook::from_bytes(bytes).unwrap();
    assert_eq!(workbook.sheet("pet").unwrap().cell(2, 4), "Cat");
    assert_eq!(workbook.sheet("Read me").unwrap().rows[0].number, 1_000_001);
    assert!(
        workbook
            .sheet("Cards")
            .unwrap_err()
            .0
            .contains("only `Read me`, `Pet`")
    );
}

#[test]
fn a_name_finds_its_own_row_among_names_that_give_one_id() {
    let document = fixture::with(json!({ "pets": [{ "id": "rex_plus", "name": "Rex+" }] }));
    let import = plan(&document, b"name,age\nRex+,9", &[]).unwrap();
    assert_eq!(
        Vec::from_iter(import.rows.iter().map(|row| row.record().int("age"))),
        [1, 1, 9]
    );
}

#[test]
fn a_row_far_from_the_headers_may_be_called_like_a_type() {
    assert_eq!(
        changes("id,name\nkey,string\nfido,Fido\nflag,Flag", &[]),
        ["fido: added", "flag: added"]
    );
}

#[test]
fn an_item_given_by_its_index_stays_that_item() {
    let pet =
        json!({ "id": "ace", "tricks": [{ "name": "sit" }, { "name": "beg" }], "best_trick": 1 });
    let sheet = "id\ttricks\nace\t[{\"name\":\"beg\"},{\"name\":\"sit\"}]";
    let import = plan(
        &fixture::with(json!({ "pets": [pet] })),
        sheet.as_bytes(),
        &[],
    )
    .unwrap();
    assert_eq!(import.rows[2].value().get("best_trick"), Some(&0.into()));
}

#[test]
fn a_formula_with_no_saved_value_is_not_taken_for_a_blank() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let page = workbook.add_worksheet().set_formula_result_default("");
    page.write_row(0, 0, ["id", "age"])
        .unwrap()
        .write(1, 0, "rex")
        .unwrap()
        .write_formula(1, 1, "=1+2")
        .unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert!(
        changes(&bytes, &[]).is_empty(),
        "a formula that gives no text is a blank"
    );

    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let mut untyped = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for at in 0..archive.len() {
        let mut part = archive.by_index(at).unwrap();
        untyped
            .start_file(
                part.name().unwrap(),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
        let text = std::io::read_to_string(&mut part)
            .unwrap()
            .replace(r#" t="str""#, "");
        std::io::Write::write_all(&mut untyped, text.as_bytes()).unwrap();
    }
    assert_eq!(
        changes(untyped.finish().unwrap().into_inner(), &[]),
        ["rex › age: 1 → #UNCALCULATED! =1+2"]
    );
}

#[test]
fn a_cell_too_deep_for_its_file_stays_text() {
    let deep = "[".repeat(63) + &"]".repeat(63);
    let import = plan(
        &fixture::document(),
        format!("id,own\nrex,{deep}").as_bytes(),
        &[],
    )
    .unwrap();
    assert_eq!(
        import.rows[0].value().get("own"),
        Some(&deep.as_str().into())
    );
}

#[test]
fn a_failed_formula_is_known_by_its_shape() {
    for text in [
        "#N/A",
        "#DIV/0!",
        "#NAME?",
        "#FIELD!",
        "#BEZUG!",
        "#ССЫЛКА!",
        "#UNCALCULATED! =A1",
    ] {
        assert!(super::is_failed_formula(text), "{text}");
    }
    for text in [
        "#FF0000",
        "#1!",
        "#!",
        "#Winning!",
        "REF!",
        "#REF! again",
        "",
    ] {
        assert!(!super::is_failed_formula(text), "{text}");
    }
}

fn ids_after(document: &Document, text: &str) -> Vec<String> {
    plan(document, text.as_bytes(), &[])
        .unwrap()
        .rows
        .iter()
        .map(|row| row.id().to_string())
        .collect()
}

fn after_import(document: &Document, bytes: &[u8]) -> Document {
    let mut after = document.clone();
    Edit::rearrange(
        document,
        TableId(0),
        plan(document, bytes, &[]).unwrap().rows,
    )
    .apply(&mut after);
    after
}

/// Each sheet has a row of headers, and one row that says `1` under each.
fn workbook_of(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, headers) in sheets {
        let page = workbook.add_worksheet().set_name(*name).unwrap();
        page.write_row(0, 0, headers.split(' ')).unwrap();
        page.write_row(1, 0, headers.split(' ').map(|_| "1"))
            .unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_name_that_differs_in_its_signs_is_another_row() {
    let sheet = "name,age\nRex+,2\nRex!,3\nRex?,4\n+1 Bone,5\n-1 Bone,6\n1 Bone,7";
    let document = after_import(&fixture::document(), sheet.as_bytes());
    let ids = [
        "rex",
        "tom",
        "rex_plus",
        "rex_2",
        "rex_3",
        "plus_1_bone",
        "1_bone",
        "1_bone_2",
    ];
    assert_eq!(ids_after(&fixture::document(), sheet), ids);
    assert!(document.named("pets").rows()[0] == fixture::document().named("pets").rows()[0]);
    assert!(
        after_import(&document, sheet.as_bytes()) == document,
        "a second import finds the same rows"
    );
}

#[test]
fn a_name_is_not_taken_for_another_rows_id_or_guessed_among_namesakes() {
    let document = fixture::with(json!({ "pets": [
        { "id": "blue", "name": "Azure" }, { "id": "a", "name": "Blue" },
        { "id": "b", "name": "Spot" }, { "id": "c", "name": "Spot" },
    ] }));
    let rows = plan(&document, b"name,age\nBlue,9", &[]).unwrap().rows;
    assert_eq!(
        (rows[2].record().text("name"), rows[3].record().int("age")),
        ("Azure", 9)
    );
    assert!(
        plan(&document, b"name,age\nSpot,9", &[])
            .err()
            .unwrap()
            .0
            .starts_with("row 2: several rows")
    );
}

#[test]
fn an_id_in_another_case_or_spacing_makes_no_twin() {
    assert_eq!(changes("id,age\nREX,2", &[]), ["rex › age: 1 → 2"]);
    let document =
        fixture::with(json!({ "pets": [{ "id": "old_blue" }, { "id": "Fido" }, { "id": "Rex" }] }));
    let ids = ["rex", "tom", "old_blue", "Fido", "Rex"];
    assert_eq!(
        ids_after(
            &document,
            "id,name,age\nOld Blue,,2\n,fido,3\nRex,,4\nrex,,5"
        ),
        ids
    );
    assert!(refusal("id,age\nAce,2\nace,3").contains("rows 2 and 3 are both `Ace`"));

    let settings = document.named("settings");
    let rows = Import::plan(
        &delimited::read("id,value\nWalks,3").unwrap(),
        settings,
        &Choices::new(),
    )
    .unwrap()
    .rows;
    assert_eq!(
        (rows[0].id().as_str(), rows[0].record().int("value")),
        ("walks", 3)
    );
}

#[test]
fn a_short_line_leaves_the_last_columns_and_a_blank_cell_clears_its_own() {
    let document =
        fixture::with(json!({ "pets": [{ "id": "ace", "species": "cat", "toy": "ball" }] }));
    let import = plan(&document, b"id,age,species,toy\nace,5", &[]).unwrap();
    assert_eq!(
        *import.rows[2].value(),
        json!({ "id": "ace", "species": "cat", "toy": "ball", "age": 5 }).into()
    );
    assert!(import.remarks[0].starts_with("Row 2: fewer cells"));
    let import = plan(&document, b"id,age,species,toy\nace,5,,", &[]).unwrap();
    assert_eq!(
        *import.rows[2].value(),
        json!({ "id": "ace", "species": "dog", "age": 5 }).into()
    );
}

#[test]
fn lines_that_could_be_one_broken_row_are_refused() {
    for text in [
        "id\tnotes\tage\nowl\tFlies.\nSees far.\t4\nfox\tSly.\t1",
        "name,notes,age,toy\nOwl,Flies.\nHoots.\n\nSees.,4,mouse",
        "id\tname\tage\nowl\tBarn\nOwl\t4",
        "id\tage\tnotes\nowl\t4\tFlies.\nSees far\nfox\t1\tSly.",
        "id,age,notes\nowl,4,Flies.\nSees far.",
    ] {
        assert!(
            refusal(text).starts_with("rows 2 to "),
            "{text}: {}",
            refusal(text)
        );
    }
    for text in [
        "name,age,notes\nOwl,4\nFox,1",
        "id,name,age\nowl,Owl\nfox,Fox",
        "name,notes,toy\nOwl,Flies.\nRex,Barks.\nFox,Sly.,",
        "name,notes\nOwl,Flies.\nMammals\nFox,Sly.",
        "name\tage\nOwl\t4\nMammals\nFox\t1",
    ] {
        assert_eq!(
            ids_after(&fixture::document(), text),
            ["rex", "tom", "owl", "fox"],
            "{text}"
        );
    }
}

#[test]
fn a_workbook_gives_only_a_sheet_that_is_meant_for_the_table() {
    let document = fixture::document();
    let chosen = |table: &str, sheets: &[(&str, &str)]| {
        let mut workbook = Workbook::from_bytes(workbook_of(sheets)).unwrap();
        workbook
            .sheet_for(document.named(table), &document, &Choices::new())
            .unwrap_or_else(|error| error.0)
    };
    assert_eq!(chosen("pets", &[("Sheet1", "Tier Jahre")]), "Sheet1");
    assert_eq!(
        chosen(
            "pets",
            &[
                ("Homes", "id pets"),
                ("Read me", "Hello all"),
                ("Zoo", "name age")
            ]
        ),
        "Zoo"
    );
    assert_eq!(
        chosen("pets", &[("Homes", "id pets")]),
        "none of its sheets is for `pets`; it has `Homes`"
    );
    assert!(chosen("homes", &[("Sheet1", "id age species")]).starts_with("none of its sheets"));
    assert!(
        chosen("pets", &[("Old", "id age"), ("New", "id age")])
            .starts_with("any of the sheets `Old`, `New`")
    );
}

#[test]
fn a_column_goes_exactly_where_it_is_mapped() {
    // As a header, `note` is another name for `notes`.
    assert_eq!(
        changes("id,Notes\nrex,a", &[("Notes", Some("note"))]),
        ["rex › note: (blank) → a"]
    );
    assert_eq!(
        changes("id,Notes\nrex,a", &[("Notes", Some("Pet Age"))]),
        ["rex › Pet Age: (blank) → a"]
    );
}

#[test]
fn a_number_that_could_mean_two_things_is_kept_as_a_problem_on_its_cell() {
    for text in [
        "id\tage\nrex\t2.000",
        "id,age\nrex,2.000",
        "id;age\nrex;2,000",
    ] {
        let document = after_import(&fixture::document(), text.as_bytes());
        let typed = &text[text.len() - 5..];
        assert_eq!(
            Column::named("age").text(&document.named("pets").rows()[0]),
            typed
        );
        let problems = Vec::from_iter(fixture::check(&document).errors().map(ToString::to_string));
        assert!(
            problems.len() == 1 && problems[0].contains("could be thousands"),
            "{problems:?}"
        );
    }
}

#[test]
fn a_date_or_a_time_is_read_as_one_and_never_as_a_count_of_days() {
    let cells = [
        (46_054.0, "d-mmm"),
        (0.0625, "h:mm"),
        (1.25, "[h]:mm:ss"),
        (46_054.5, "m/d/yy h:mm"),
    ];
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let page = workbook.add_worksheet();
    for (column, (days, format)) in (0..).zip(cells) {
        page.write_with_format(
            0,
            column,
            days,
            &rust_xlsxwriter::Format::new().set_num_format(format),
        )
        .unwrap();
    }
    let sheet = Workbook::from_bytes(workbook.save_to_buffer().unwrap())
        .unwrap()
        .sheet("Sheet1")
        .unwrap();
    assert_eq!(
        Vec::from_iter(sheet.rows[0].texts()),
        ["2026-02-01", "1:30", "30:00", "2026-02-01 12:00"]
    );
    assert!(
        sheet.rows[0]
            .texts()
            .all(|text| numbers::doubt_about(text).is_some())
    );
}

#[test]
fn every_column_of_the_users_own_is_exported_and_comes_back() {
    let mut pet = json!({ "id": "ace" });
    for number in 0..1_200 {
        pet[format!("own {number}")] = number.into();
    }
    let document = fixture::with(json!({ "pets": [pet] }));
    let pets = document.named("pets");
    for bytes in [
        delimited::write(&Sheet::of(pets)),
        xlsx::write([pets].into_iter()).unwrap(),
    ] {
        let rows = plan(&fixture::document(), &bytes, &[]).unwrap().rows;
        let own = |row: &crate::table::Row| {
            Vec::from_iter(
                row.value()
                    .pairs()
                    .iter()
                    .filter(|(key, _)| key.starts_with("own"))
                    .cloned(),
            )
        };
        assert_eq!(own(&rows[2]), own(&pets.rows()[2]));
    }
}

#[test]
fn a_guard_that_was_saved_into_a_workbook_does_not_join_the_text() {
    let document = fixture::with(json!({ "pets": [{ "id": "ace", "name": "+1 Bone" }] }));
    let sheet = Sheet::new(
        [["id", "name"], ["ace", "'+1 Bone"]].map(|cells| cells.map(String::from).into()),
    );
    let pets = document.named("pets");
    assert!(Import::plan(&sheet, pets, &Choices::new()).unwrap().rows == pets.rows());
}
