//! How a sheet is laid out: its encoding, its separators and the rows that hold no data.

use super::*;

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
            "id,age\nold_blue,1\n\nOld-Blue,2",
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
fn a_row_far_from_the_headers_may_be_called_like_a_type() {
    assert_eq!(
        changes("id,name\nkey,string\nfido,Fido\nflag,Flag", &[]),
        ["fido: added", "flag: added"]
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
fn a_cell_that_is_too_long_is_refused_by_its_place() {
    let text = format!("id,name\nrex,{}\n", "a".repeat(CELL_BYTE_LIMIT + 1));
    assert!(refusal(&text).contains("cell B2 is longer than the limit of 1,000,000 bytes"));
}

#[test]
fn a_small_sheet_that_makes_too_many_values_is_refused() {
    let pets = "rex x1000;".repeat(100);
    let mut text = String::from("id,pets\n");
    for home in 0..81 {
        text += &format!("home_{home},{pets}\n");
    }
    let sheet = delimited::read(&text).unwrap();
    let plan = Import::plan(&sheet, fixture::document().named("homes"), &Choices::new());
    assert!(plan.err().unwrap().0.contains("8,000,000 values"));
}
