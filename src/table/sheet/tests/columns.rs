//! Which field each column of a sheet goes to.

use super::*;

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
