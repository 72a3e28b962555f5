use serde_json::json;

use super::*;
use crate::table::{Document, diff, fixture};

fn plan(document: &Document, bytes: &[u8], choices: &[(&str, Option<&str>)]) -> Result<Import, SheetError> {
    let choices = choices.iter().map(|(header, field)| ((*header).into(), field.map(String::from))).collect();
    let (mut workbook, pets) = (Workbook::from_bytes(bytes.to_vec())?, document.named("pets"));
    let name = workbook.usual_sheet(pets).to_owned();
    Import::plan(&workbook.sheet(&name)?, pets, &choices)
}

fn changes(bytes: impl AsRef<[u8]>, choices: &[(&str, Option<&str>)]) -> Vec<String> {
    let document = fixture::document();
    let import = plan(&document, bytes.as_ref(), choices).unwrap();
    let differences = diff::of_rows("pets", document.named("pets").rows(), &import.rows);
    differences.iter().map(|difference| difference.to_string().replace("pets › ", "")).collect()
}

fn refusal(text: &str) -> String {
    plan(&fixture::document(), text.as_bytes(), &[]).err().unwrap().0
}

#[test]
fn a_sheet_as_people_save_it_reads_like_a_clean_one() {
    let utf16 =
        "\u{feff}id\tname\tage\r\nrex\tRéx\t1,200\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        "id,name,age\nrex,Réx,1200".into(),
        "\u{feff}ID;Name;Age;\r\nrex;Réx;1.200;\r\n;;;\r\n".into(),
        " Pet Id , Pet_Name,AGE\n rex , Réx ,1200.0\n\n".into(),
        "Pets, draft 3\n\n,id,name,age\n,string,string,int\n,Dogs,,\n,id,name,age\n,rex,Réx,1200\n,rex,Réx,1200\n,,,".into(),
        b"id,name,age\nrex,R\xe9x,1200".to_vec(),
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
        import.skipped.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "row 1: a title, `Zoo`",
            "row 2: an empty row",
            "row 4: a row of type names, `text`",
            "row 5: a section heading, `Dogs`",
            "row 7: the headers again, `name`",
            "row 8: no id or name, `3`",
            "row 9: a row of totals, `Total`"
        ]
    );
    assert_eq!(
        (import.read, import.rows[2].id().as_str(), import.rows[2].record().flag("tame")),
        (1, "fido", true)
    );
}

#[test]
fn a_blank_is_the_default_and_nonsense_is_kept_as_typed() {
    assert_eq!(changes("id,species\ntom,", &[]), ["tom › species: cat → dog"]);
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
            &[("tier", Some("name")), ("Jahre", Some("Age")), ("Egal", None)]
        ),
        ["rex › age: 1 → 4", "rex › Age: (blank) → 9"]
    );
    assert!(
        plan(&fixture::document(), b"id,Jahre\nrex,1", &[("Jahr", Some("age"))])
            .err()
            .unwrap()
            .0
            .contains("did you mean `Jahre`")
    );
}

#[test]
fn an_ambiguous_sheet_is_refused_with_the_cause() {
    for (text, cause) in [
        ("Mein Zoo\nTier,Jahre\nRex,4", "the headers are `Tier`, `Jahre`"),
        ("id,Age,age\nrex,1,2", "`Age` (B) and `age` (C) could both be `age`"),
        ("name,age\nOld Blue,1\n\nOld-Blue,2", "rows 2 and 4 are both `old_blue`"),
        ("id,name,age\nrex,Rex,1\ntom,Tom, the Cat,2", "row 3 has more cells"),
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
    for bytes in
        [delimited::write(&Sheet::of(pets)), xlsx::write(document.tables().map(|(_, table)| table)).unwrap()]
    {
        let import = plan(&document, &bytes, &[]).unwrap();
        assert!(import.rows == pets.rows() && import.skipped.is_empty());
    }
}

#[test]
fn a_workbook_gives_values_and_the_sheet_named_after_the_table() {
    use rust_xlsxwriter::{Format, Formula};
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().set_name("Read me").unwrap().write(1_000_000, 9_000, "stray").unwrap();
    let page = workbook.add_worksheet().set_name("Pet").unwrap();
    page.write_row(2, 1, ["Name", "Age", "Tame", "Species"])
        .unwrap()
        .write_column(3, 1, ["Rex", "Fido"])
        .unwrap();
    page.write(3, 2, Formula::new("=0.1*60").set_result("6.000000000000001"))
        .unwrap()
        .write(3, 3, true)
        .unwrap();
    page.merge_range(3, 4, 4, 4, "Cat", &Format::new()).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(
        changes(&bytes, &[]),
        ["rex › age: 1 → 6", "rex › tame: false → true", "rex › species: dog → cat", "fido: added"]
    );
    let mut workbook = Workbook::from_bytes(bytes).unwrap();
    assert_eq!(workbook.sheet("pet").unwrap().cell(4, 4), "Cat");
    assert!(workbook.sheet("Read me").unwrap_err().0.contains("1000001"));
    assert!(workbook.sheet("Cards").unwrap_err().0.contains("only `Read me`, `Pet`"));
}

#[test]
fn a_name_finds_its_own_row_among_names_that_give_one_id() {
    let document = fixture::with(json!({ "pets": [{ "id": "rex_plus", "name": "Rex+" }] }));
    let import = plan(&document, b"name,age\nRex+,9", &[]).unwrap();
    assert_eq!(Vec::from_iter(import.rows.iter().map(|row| row.record().int("age"))), [1, 1, 9]);
}

#[test]
fn a_row_far_from_the_headers_may_be_called_like_a_type() {
    assert_eq!(changes("id,name\nkey,string\nfido,Fido\nflag,Flag", &[]), ["fido: added", "flag: added"]);
}

#[test]
fn an_item_given_by_its_index_stays_that_item() {
    let pet = json!({ "id": "ace", "tricks": [{ "name": "sit" }, { "name": "beg" }], "best_trick": 1 });
    let sheet = "id\ttricks\nace\t[{\"name\":\"beg\"},{\"name\":\"sit\"}]";
    let import = plan(&fixture::with(json!({ "pets": [pet] })), sheet.as_bytes(), &[]).unwrap();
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
    assert!(changes(&bytes, &[]).is_empty(), "a formula that gives no text is a blank");

    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let mut untyped = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for at in 0..archive.len() {
        let mut part = archive.by_index(at).unwrap();
        untyped.start_file(part.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        let text = std::io::read_to_string(&mut part).unwrap().replace(r#" t="str""#, "");
        std::io::Write::write_all(&mut untyped, text.as_bytes()).unwrap();
    }
    assert_eq!(changes(untyped.finish().unwrap().into_inner(), &[]), ["rex › age: 1 → =1+2"]);
}

#[test]
fn a_cell_too_deep_for_its_file_stays_text() {
    let deep = "[".repeat(63) + &"]".repeat(63);
    let import = plan(&fixture::document(), format!("id,own\nrex,{deep}").as_bytes(), &[]).unwrap();
    assert_eq!(import.rows[0].value().get("own"), Some(&deep.as_str().into()));
}

#[test]
fn a_failed_formula_is_known_by_its_shape() {
    for text in ["#N/A", "#DIV/0!", "#NAME?", "#FIELD!", "#BEZUG!", "#ССЫЛКА!"] {
        assert!(super::is_failed_formula(text), "{text}");
    }
    for text in ["#FF0000", "#1!", "#!", "#Winning!", "REF!", "#REF! again", ""] {
        assert!(!super::is_failed_formula(text), "{text}");
    }
}
