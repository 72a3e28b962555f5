//! How the text of a cell becomes a value.

use super::*;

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
