//! What is special to XLSX workbooks: sheets, formulas and dates.

use super::*;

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
fn a_guard_that_was_saved_into_a_workbook_does_not_join_the_text() {
    let document = fixture::with(json!({ "pets": [{ "id": "ace", "name": "+1 Bone" }] }));
    let sheet = Sheet::new(
        [["id", "name"], ["ace", "'+1 Bone"]].map(|cells| cells.map(String::from).into()),
    );
    let pets = document.named("pets");
    assert!(Import::plan(&sheet, pets, &Choices::new()).unwrap().rows == pets.rows());
}
