//! What one more of a row causes.

use super::*;

#[test]
fn power_ranks_a_planted_marvel_first_and_a_planted_blight_last() {
    let tables = Tables::of("deck")
        .card(
            "marvel",
            "damage 60",
            &[("target", "all"), ("rarity", "special")],
        )
        .card(
            "blight",
            "",
            &[
                ("unplayable", "true"),
                ("type", "status"),
                ("hooks", "card_drawn: lose_hp 9"),
            ],
        );
    let only = words("marvel blight strike defend bash ember_heart");
    let power = study(&runs(160), |lab| {
        lab.power(&version(&tables), &only, Measure::WinRate, &mut |_| {})
    });
    let ends = [&power.ranking[0], &power.ranking[5]]
        .map(|effect| (effect.row.id.as_str(), effect.verdict(Measure::WinRate)));
    assert_eq!(ends, [("marvel", "helps"), ("blight", "harms")]);
    let log = log_of(&tables, power.ranking[0].contrast.better.as_ref().unwrap());
    assert!(
        log.iter().any(|(_, line)| line.contains("You play marvel")),
        "{log:?}"
    );
}

#[test]
fn power_picks_a_relic_up_wherever_the_game_starts() {
    let tables = Tables::blank()
        .with("relics anvil: hooks=pickup: max_hp 50; upgrade [deck choose 1]")
        .enemy("doom", 99, "End: damage 999", &[]);
    let from_a_floor = Batch {
        setup: Setup {
            floor: Some(2),
            ..Setup::default()
        },
        ..runs(3)
    };
    for batch in [
        fights("strike defend", "doom", "greedy", 3),
        fights("strike defend", "doom", "random", 3),
        from_a_floor,
    ] {
        let power = study(&batch, |lab| {
            lab.power(
                &version(&tables),
                &words("anvil"),
                Measure::HpLost,
                &mut |_| {},
            )
        });
        let contrast = &power.ranking[0].contrast;
        let log = log_of(
            &tables,
            contrast
                .worse
                .as_ref()
                .or(contrast.better.as_ref())
                .unwrap(),
        );
        assert!(
            log.iter()
                .any(|(action, line)| *action <= 1 && line.contains("50")),
            "{log:?}"
        );
    }
}

#[test]
fn power_does_not_judge_a_card_that_was_never_played_and_flags_one_far_from_its_peers() {
    let common = [("cost", "1"), ("rarity", "common"), ("type", "attack")];
    let mut tables = Tables::blank().enemy("ogre", 50, "Hit: damage 9", &[]);
    for damage in [5, 6, 7, 8, 9, 60] {
        tables = tables.card(
            &format!("cut{damage}"),
            &format!("damage {damage}"),
            &common,
        );
    }
    let tables = tables
        .card("dear", "damage 99", &[("cost", "9"), ("rarity", "common")])
        .card("dud", "", &[("unplayable", "true")]);
    let only = words("cut5 cut6 cut7 cut8 cut9 cut60 dear dud");
    let power = study(
        &fights(
            "strike strike strike defend defend defend",
            "ogre",
            "random",
            300,
        ),
        |lab| lab.power(&version(&tables), &only, Measure::HpLost, &mut |_| {}),
    );
    let first = &power.ranking[0];
    assert_eq!(
        [
            first.row.id.as_str(),
            &first.kind.cost,
            &first.kind.rarity,
            &first.kind.r#type
        ],
        ["cut60", "1", "common", "attack"]
    );
    let with = |verdict: &str| {
        let effects = power
            .ranking
            .iter()
            .filter(|effect| effect.verdict(Measure::HpLost).contains(verdict));
        Vec::from_iter(effects.map(|effect| effect.row.id.as_str()))
    };
    assert_eq!([with("peers"), with("not judged")], [["cut60"], ["dear"]]);
    assert_eq!(power.ranking[7].row.id, "dear");
}
