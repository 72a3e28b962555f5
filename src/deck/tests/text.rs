use super::kit::Tables;
use crate::deck::DeckGame;
use crate::game::Previews;
use crate::game::preview::{Emphasis, Preview, PreviewInputs};

fn preview(tables: &Tables, table: &str, id: &str, inputs: &[(&str, i32)]) -> Preview {
    let dials = inputs
        .iter()
        .map(|(name, value)| (name.to_string(), *value))
        .collect();
    let inputs = PreviewInputs {
        dials,
        language: None,
    };
    DeckGame::preview(
        &tables.0,
        tables.0.id_of(table),
        tables.0.named(table).find(id).unwrap(),
        &inputs,
    )
}

#[test]
fn a_cards_earlier_effects_are_counted() {
    let effects = "apply strength -2 @opponent; apply strength 2; apply vulnerable 1; damage 4 x3; apply dexterity 1; block 5";
    let game = Tables::blank()
        .card("combo", effects, &[("text", "{d} x{x}, {b}, {m}")])
        .fight("combo", "dummy");
    assert_eq!(game.text("combo", None), "9 x3, 6, 2");
}

#[test]
fn text_is_measured_against_the_enemy_pointed_at_or_the_only_one() {
    let tables = Tables::blank()
        .enemy("soft", 50, "Wait:", &[("starts_with", "vulnerable 2")])
        .enemy("gnat", 1, "Wait:", &[]);
    let mut game = tables.fight("strike strike", "soft gnat");
    assert_eq!(
        [None, Some(0), Some(1)].map(|at| game.text("strike", at)),
        ["Deal 6 damage.", "Deal 9 damage.", "Deal 6 damage."]
    );
    assert_eq!(game.play("strike@1").text("strike", None), "Deal 9 damage.");
}

#[test]
fn an_intent_is_what_will_land() {
    let tables = (Tables::blank().card("dare", "apply vulnerable 1 @self; apply weak 1", &[]))
        .enemy("hexer", 50, "Hex: damage 8 x2; apply vulnerable 2", &[])
        .enemy("brute", 50, "Rage: apply strength 2; damage 8", &[]);
    let mut game = tables.fight("dare", "hexer brute");
    game.play("dare@0");
    let intents = game.fight().intents(game.game.content());
    assert_eq!(
        intents
            .iter()
            .map(|intent| intent.amount_and_times())
            .collect::<Vec<_>>(),
        [(6, 2), (15, 1)]
    );
    assert_eq!(
        i64::from(70 - game.play("end").hp()[0]),
        intents.iter().map(|intent| intent.incoming()).sum::<i64>()
    );
}

#[test]
fn a_cards_preview_shows_both_faces_under_the_inputs() {
    let tables = Tables::blank().row("cards", "bash", &[("plus_cost", "1"), ("exhaust", "yes")]);
    let cards = preview(
        &tables,
        "cards",
        "bash",
        &[("strength", 2), ("vulnerable", 1)],
    )
    .cards;
    let seen: Vec<_> = cards
        .iter()
        .map(|face| {
            (
                face.name.as_str(),
                face.cost.as_deref(),
                face.text[1].text.as_str(),
            )
        })
        .collect();
    assert_eq!(
        seen,
        [("Bash", Some("2"), "15"), ("Bash+", Some("1"), "18")]
    );
    assert_eq!(
        (cards[0].text[1].emphasis, &cards[0].keywords),
        (Emphasis::Raised, &vec!["Exhaust".to_owned()])
    );
    assert_eq!(
        preview(&tables, "cards", "defend", &[("frail", 1)]).cards[0].text[1].emphasis,
        Emphasis::Lowered
    );
}

#[test]
fn the_other_previews_come_from_the_rules() {
    let tables = Tables::blank()
        .enemy("rat", 9, "Chant: apply ritual 2 | Bite: damage 3 x2", &[])
        .relic("pin", "turn_start", "damage 2 @random; draw 1");
    assert_eq!(
        preview(&tables, "enemies", "rat", &[]).table.unwrap().rows[1],
        ["2", "Bite 5×2", "10", "10"]
    );
    assert_eq!(
        preview(&tables, "relics", "pin", &[]).sentences,
        ["At the start of each turn, deal 2 damage to a random enemy, then draw 1 card."]
    );
    let pair = preview(&tables, "encounters", "rat_pair", &[]);
    assert!(pair.figures.len() == 2 && pair.sentences[0].starts_with("18 HP in all"));
}

#[test]
fn a_broken_row_still_has_a_preview() {
    let tables = Tables::blank()
        .card(
            "odd",
            "explode 1; damage 3; add_card nothing",
            &[("text", "{d} {q"), ("cost", "cheap")],
        )
        .enemy("odd", 0, "", &[]);
    assert_eq!(
        preview(&tables, "cards", "odd", &[]).cards[0].plain_text(),
        "3 {q"
    );
    assert_eq!(preview(&tables, "enemies", "odd", &[]).figures.len(), 1);
}

#[test]
fn printed_cards_have_their_text_and_names_and_no_markup_of_the_users() {
    let tables = Tables::of("blank")
        .with("cards slash_id: name=<Slash> | effects=damage 7")
        .with("statuses rage_id: name=Fury")
        .with("enemies rat: starts_with=rage_id 2");
    let page = tables.print_page();
    for expected in [
        "&lt;Slash&gt;",
        "Deal <b>7</b> damage.",
        "Starts with 2 Fury.",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("_id"));
}

#[test]
fn paper_leaves_out_a_running_total() {
    let text = [("text", "Deal damage equal to your block ({d}).")];
    let page = Tables::blank()
        .card("slam", "damage self.block", &text)
        .print_page();
    assert!(page.contains("Deal damage equal to your block<b></b>."));
}
