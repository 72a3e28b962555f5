use super::{cast, meeting};
use crate::engine::Seed;
use crate::game::preview::PreviewInputs;
use crate::game::session::{Script, Session, SessionOptions};
use crate::game::{Previews, Setup};
use crate::line::LineGame;
use crate::rule_sets::kit::Tables;

#[test]
fn mistakes_are_found_where_they_are() {
    for (line, problem) in [
        (
            "units ogre: melee=2d",
            "bad-formula at units › ogre › melee",
        ),
        ("units ogre: hp=0", "out-of-range at units › ogre › hp"),
        (
            "units wolves: melee=",
            "no-effect at units › wolves › melee",
        ),
        (
            "units ogre: class=fightr",
            "missing-reference at units › ogre › class",
        ),
        ("units imp: melee=1", "unused-row at units › imp › id"),
        ("spells mend: heal=", "no-effect at spells › mend › damage"),
        (
            "spells mend: damage=1d6",
            "ignored-field at spells › mend › damage",
        ),
        (
            "spells mend: condition=happy",
            "no-effect at spells › mend › condition",
        ),
        (
            "battles toll_bridge: party=",
            "missing-value at battles › toll_bridge › party",
        ),
        (
            "profiles p: rules=endTurn if self.state is aslep",
            "unknown-name at profiles › p › rules[0].when",
        ),
        (
            "profiles p: rules=endTurn if self.state is defending and self.mp > 0",
            "no-effect at profiles › p › rules[0].when",
        ),
    ] {
        assert_eq!(
            Tables::of("line").with(line).problems(),
            [problem],
            "{line}"
        );
    }
    assert_eq!(
        Tables::empty::<LineGame>().problems(),
        ["no-battle at battles"]
    );
}

#[test]
fn a_battle_needs_only_its_own_rows_to_be_sound() {
    let tables = meeting(cast(), "fighter", "orc").with("spells bolt: damage=x");
    assert!(tables.game::<LineGame>(&Setup::default()).is_ok());
    assert!(
        meeting(tables, "mage", "orc")
            .game::<LineGame>(&Setup::default())
            .is_err()
    );
}

#[test]
fn a_unit_previews_as_a_card_with_its_dice() {
    let tables = cast().with("units goblins: hp=1d8-1 | missile=2d4");
    let units = tables.0.id_of("units");
    let preview = LineGame::preview(
        &tables.0,
        units,
        tables.0[units].find("goblins").unwrap(),
        &PreviewInputs::default(),
    );
    assert_eq!(
        preview.cards[0].plain_text(),
        "HP 4 × 1d8-1  ·  AC 9\nTHAC0 19  ·  ML 7\nMelee 3\nMissile 2d4"
    );
    assert_eq!(
        preview.table.unwrap().rows,
        [
            ["HP", "1–7", "3.6"],
            ["Melee", "3", "3.0"],
            ["Missile", "2–8", "5.0"]
        ]
    );
}

#[test]
fn a_batch_goes_through_the_battles_in_turn() {
    let game: LineGame = Tables::of("line").game(&Setup::default()).unwrap();
    let fought: std::collections::BTreeSet<_> = (0..8)
        .map(|index| game.lineup_for(Seed::given_or_fresh(77).of_game(index)))
        .collect();
    assert_eq!(fought.len(), 8);
}

#[test]
fn a_script_plays_both_sides_unless_an_opponent_is_named() {
    let tables = Tables::of("line");
    let sides_asked = |opponent: Option<&str>| {
        let setup = Setup {
            opponent: opponent.map(String::from),
            ..Setup::default()
        };
        let mut session = Session::<LineGame>::start(
            &tables.0,
            &tables.report(),
            &setup,
            SessionOptions::with_bot("greedy"),
            Seed::given_or_fresh(3),
        )
        .unwrap();
        let mut sides = std::collections::BTreeSet::new();
        while let Some(side) = session.reply()["state"]["side"].as_str() {
            sides.insert(side.to_owned());
            session.send(&session.reply()["state"]["legal"][0].to_string());
            assert_eq!(session.reply()["state"]["error"], "");
        }
        sides.len()
    };
    assert_eq!((sides_asked(None), sides_asked(Some("random"))), (2, 1));
}
