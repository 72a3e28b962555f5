use super::cast;
use crate::board::content::CardId;
use crate::board::vocabulary::{CardType, Op, Rank};
use crate::board::{BoardGame, wording};
use crate::engine::{Keyword, Seed};
use crate::game::preview::PreviewInputs;
use crate::game::{Previews, Setup};
use crate::rule_sets::kit::Tables;
use crate::table::{Column, Value};

#[test]
fn mistakes_are_found_where_they_are() {
    for (line, problem) in [
        (
            "alignments cog: parents=cog",
            "alignment-loop at alignments › cog › parents[0]",
        ),
        (
            "cards hound: attack=-1",
            "out-of-range at cards › hound › attack",
        ),
        (
            "cards hound: attack_range=0",
            "no-effect at cards › hound › attack_range",
        ),
        (
            "cards hound: alignments=wlid",
            "missing-reference at cards › hound › alignments[0]",
        ),
        (
            "cards spark: target=none",
            "no-effect at cards › spark › effects[0]",
        ),
        (
            "cards spark: effects=cast hound",
            "wrong-kind at cards › spark › effects[0].card",
        ),
        (
            "cards spark: effects=create levy",
            "wrong-kind at cards › spark › effects[0].card",
        ),
        (
            "cards spark: effects=damage (3 + lfie)",
            "bad-formula at cards › spark › effects[0].amount",
        ),
        (
            "cards spark: move=2",
            "ignored-field at cards › spark › move",
        ),
        (
            "cards hound: triggers=moved: reflect",
            "no-effect at cards › hound › triggers[0].on",
        ),
        (
            "gods yewen: avatar=spark",
            "wrong-kind at gods › yewen › avatar",
        ),
        (
            "gods yewen: rank=major",
            "odd-pantheon at gods › yewen › rank",
        ),
        (
            "decks pack: cards=hound x41",
            "out-of-range at decks › pack › cards",
        ),
        (
            "tournaments hill: prizes=",
            "missing-value at tournaments › hill › prizes",
        ),
    ] {
        assert_eq!(
            Tables::of("board").with(line).problems(),
            [problem],
            "{line}"
        );
    }
    assert_eq!(
        Tables::empty::<BoardGame>().problems(),
        ["no-deck at decks"]
    );
    let looped = Tables::of("board")
        .with("alignments wild: parents=steam")
        .problems();
    assert_eq!(
        looped
            .iter()
            .filter(|problem| problem.starts_with("alignment-loop"))
            .count(),
        3
    );
}

#[test]
fn a_duel_needs_only_its_own_rows_to_be_sound() {
    let tables = cast().with("cards bolt: effects=damage x");
    assert!(tables.game::<BoardGame>(&Setup::default()).is_ok());
    assert!(
        tables
            .with("decks one: cards=bolt")
            .game::<BoardGame>(&Setup::default())
            .is_err()
    );
}

#[test]
fn a_pairing_is_two_decks_and_a_batch_goes_through_all_in_both_colours() {
    let tables = Tables::of("board");
    let asked = |pairing: &str| {
        tables.game::<BoardGame>(&Setup {
            encounter: Some(pairing.into()),
            ..Setup::default()
        })
    };
    assert!(
        asked("pack")
            .err()
            .unwrap()
            .to_string()
            .contains("white:black")
    );
    assert!(
        asked("pack:tempst")
            .err()
            .unwrap()
            .to_string()
            .contains("did you mean `tempest`")
    );
    let game: BoardGame = tables.game(&Setup::default()).unwrap();
    let met: std::collections::BTreeSet<_> = (0..12)
        .map(|index| game.pairing_for(Seed::given_or_fresh(77).of_game(index)))
        .collect();
    assert!(met.len() == 12 && met.iter().all(|[white, black]| white != black));
}

#[test]
fn a_card_writes_its_own_text() {
    let tables = Tables::of("board");
    let game: BoardGame = tables.game(&Setup::default()).unwrap();
    let cards = tables.0.id_of("cards");
    let text = |card: CardId| {
        format!(
            "{}: {}\n",
            game.content[card].label.id,
            wording::rules(&game.content, &game.content[card])
        )
    };
    insta::assert_snapshot!(
        game.content
            .card_ids()
            .map(text)
            .filter(|line| !line.ends_with(": \n"))
            .collect::<String>()
    );
    let preview = BoardGame::preview(
        &tables.0,
        cards,
        tables.0[cards].find("kestrel").unwrap(),
        &PreviewInputs::default(),
    );
    assert_eq!(preview.cards[0].power.as_deref(), Some("3/1"));
}

#[test]
fn every_line_of_the_template_reads_back_the_same() {
    let document = Tables::of("board").0;
    for (table, column) in [
        ("cards", "effects"),
        ("cards", "triggers"),
        ("decks", "cards"),
    ] {
        let table = document.named(table);
        let column = Column::named(column);
        for row in table.rows() {
            let line = column.text(row);
            let mut again = Value::clone(row.value());
            column.write(table.schema, &mut again, "");
            column.write(table.schema, &mut again, &line);
            let tidy = |value| crate::table::canonical::record(table.schema.record(value));
            assert!(
                !line.starts_with('[') && tidy(&again) == tidy(row.value()),
                "{line}"
            );
        }
    }
}

#[test]
fn the_template_uses_every_type_op_and_rank() {
    let game: BoardGame = Tables::of("board").game(&Setup::default()).unwrap();
    let cards = &game.content.cards;
    let gods = &game.content.gods;
    let effects = || {
        cards.iter().flat_map(|card| {
            card.triggers
                .iter()
                .flat_map(|trigger| &trigger.effects)
                .chain(&card.effects)
        })
    };
    assert!(cards.len() >= 42 && game.content.decks.len() == 4);
    assert!(
        CardType::ALL
            .iter()
            .all(|kind| cards.iter().any(|card| card.kind == *kind))
    );
    assert!(
        Op::ALL
            .iter()
            .all(|op| effects().any(|effect| effect.op == *op))
    );
    assert!(
        Rank::ALL
            .iter()
            .all(|rank| gods.iter().any(|god| god.rank == *rank))
    );
}
