//! Trying the values of one number.

use super::*;

#[test]
fn tune_finds_a_planted_answer_beyond_its_first_range_and_confirms_it_on_other_seeds() {
    let tables = gamble(10).row("enemies", "doom", &[("hp_max", "50")]);
    let parameter =
        TunedParameter::named(&tables.0, "cards", "blow", Some("effects[0].amount")).unwrap();
    let request = Request {
        parameter,
        range: None,
        points: USUAL_POINTS,
        measure: Measure::WinRate,
        target: Some(0.9),
    };
    let tuning = study(&fights("blow", "doom", "random", 2500), |lab| {
        lab.tune(&version(&tables), &request, &mut |_| {})
    });
    let answer = tuning.answer.as_ref().unwrap();
    assert!(
        answer.value == 45 && answer.in_reach && answer.meets_target && answer.confirmed.seed != 1,
        "{:?}",
        tuning.conclusion()
    );

    let narrow = Request {
        range: Some(0..=20),
        ..request
    };
    let tuning = study(&fights("blow", "doom", "random", 100), |lab| {
        lab.tune(&version(&tables), &narrow, &mut |_| {})
    });
    assert!(
        tuning
            .conclusion()
            .unwrap()
            .starts_with("No value that was tried reaches 90.0%. The nearest, 20 gives")
    );
}

#[test]
fn tune_breaks_no_row_outside_its_fight_and_leaves_a_number_that_changes_nothing() {
    let tables = gamble(5).with("enemies rat: hp_min=20 | hp_max=22");
    let parameter = TunedParameter::named(&tables.0, "enemies", "rat", Some("hp_max")).unwrap();
    let request = Request {
        parameter,
        range: Some(1..=4),
        points: 4,
        measure: Measure::WinRate,
        target: Some(0.5),
    };
    let tuning = study(&fights("blow", "doom", "greedy", 20), |lab| {
        lab.tune(&version(&tables), &request, &mut |_| {})
    });
    assert_eq!(
        Vec::from_iter(tuning.refused.iter().map(|refused| refused.value)),
        [1, 2]
    );
    assert!(
        tuning
            .conclusion()
            .unwrap()
            .starts_with("No value that was tried changes these games, and 22 gives")
    );
}

#[test]
fn a_sweep_from_a_later_floor_plays_every_value() {
    let tables = Tables::blank();
    let parameter = TunedParameter::named(&tables.0, "enemies", "rat", Some("hp_min")).unwrap();
    let present = parameter.value;
    let request = Request {
        parameter,
        range: Some(present..=present + 1),
        points: 2,
        measure: Measure::HpLost,
        target: None,
    };
    let mut batch = fights("strike strike defend", "rat", "random", 8);
    batch.setup.floor = Some(2);
    let tuning = study(&batch, |lab| {
        lab.tune(&version(&tables), &request, &mut |_| {})
    });
    assert!(tuning.points.len() == 2 && tuning.refused.is_empty());
}

#[test]
fn a_number_is_named_in_the_words_of_the_form() {
    let tables = Tables::blank();
    let path = Some("moves[0].effects[0].amount");
    let parameter = TunedParameter::named(&tables.0, "enemies", "rat", path).unwrap();
    assert_eq!(
        parameter.title(&tables.0),
        "Rat › Moves 1 › Effects 1 › Amount"
    );
}
