//! Which row of the table each row of a sheet stands for.

use super::*;

#[test]
fn a_name_finds_the_one_row_that_has_it() {
    let document = fixture::with(json!({ "pets": [{ "id": "new_pet", "name": "Old Blue" }] }));
    let rows = plan(&document, b"name,age\nold blue,9", &[]).unwrap().rows;
    assert_eq!((rows.len(), rows[2].record().int("age")), (3, 9));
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
