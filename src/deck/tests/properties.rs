use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::generate::ContentGenerator;
use super::kit::{Tables, words};
use crate::deck::DeckGame;
use crate::deck::bot::DeckBot;
use crate::deck::statuses::Status;
use crate::deck::vocabulary::{CardType, Rarity, Trigger};
use crate::engine::{Action, Aim, Cause, Event, FighterId, Keyword, Pattern};
use crate::game::preview::PreviewInputs;
use crate::game::{Previews, Setup, Style};
use crate::rule_sets::random_play;
use crate::table::fixture::seeded;
use crate::table::{Value, canonical, cell};

/// The bots need only play legally here, which takes little practice.
fn play_at_random(game: &DeckGame, seed: u64, most_actions: usize) {
    random_play::play_with(game, seed, most_actions, |name| {
        DeckBot::practising(game, Style::named(name).unwrap(), 3)
    });
}

fn effect(amount: BoxedStrategy<i32>) -> impl Strategy<Value = String> {
    let plain = select(
        &[
            "damage", "damage", "block", "draw", "energy", "heal", "lose_hp", "gold",
        ][..],
    );
    let op = prop_oneof![
        3 => plain.prop_map(String::from),
        2 => select(Status::NAMES).prop_map(|status| format!("apply {status}")),
    ];
    let target = select(&["", "", "", "@self", "@opponent", "@all", "@random"][..]);
    let adding = (0..4, 0..3, select(&["", ">hand", ">draw"][..]))
        .prop_map(|(card, copies, pile)| format!("add_card c{card} {copies} {pile}"));
    let usual = (op, amount, 0..4, target)
        .prop_map(|(op, amount, times, target)| format!("{op} {amount} x{times} {target}"));
    prop_oneof![9 => usual, 1 => adding]
}

pub fn effects() -> impl Strategy<Value = String> {
    let amount = prop_oneof![12 => -3..12, 1 => select(&[-1_000_000, 1_000_000][..])];
    vec(effect(amount.boxed()), 0..4).prop_map(|effects| effects.join("; "))
}

fn card() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let [kind, aim, rarity] = [CardType::NAMES, Aim::NAMES, Rarity::NAMES].map(select);
    (
        effects(),
        effects(),
        0..3_u8,
        kind,
        aim,
        rarity,
        any::<bool>(),
    )
        .prop_map(|(effects, plus, cost, kind, aim, rarity, exhaust)| {
            vec![
                ("effects", effects),
                ("plus_effects", plus),
                ("cost", cost.to_string()),
                ("type", kind.into()),
                ("target", aim.into()),
                ("rarity", rarity.into()),
                ("exhaust", exhaust.to_string()),
                ("text", "{d} {x} {b} {m}".into()),
            ]
        })
}

prop_compose! {
    fn content()(
        cards in vec(card(), 4),
        moves in vec((effects(), 1..4), 1..4),
        pattern in select(Pattern::NAMES),
        relics in vec((select(Trigger::NAMES), effects()), 3),
        (draw, hand_limit, floors) in (0..8_u8, 1..12_u8, 3..9_u8),
    ) -> Vec<(&'static str, String, Vec<(&'static str, String)>)> {
        let mut rows: Vec<_> =
            (0..).zip(cards).map(|(at, cells)| ("cards", format!("c{at}"), cells)).collect();
        let moves: Vec<_> =
            moves.into_iter().map(|(effects, weight)| format!("Move ({weight}): {effects}")).collect();
        rows.push(("enemies", "rat".into(), vec![("moves", moves.join(" | ")), ("pattern", pattern.into())]));
        for (at, (trigger, effects)) in relics.into_iter().enumerate() {
            rows.push(("relics", format!("r{at}"), vec![("trigger", trigger.into()), ("effects", effects)]));
        }
        let settings = [
            ("draw", draw.to_string()),
            ("hand_limit", hand_limit.to_string()),
            ("floors", floors.to_string()),
            ("starting_deck", "c0, c1, c2 x2, c3+, strike x3".into()),
            ("starting_relics", "r0, r1".into()),
        ];
        rows.extend(settings.map(|(id, value)| ("settings", id.into(), vec![("value", value)])));
        rows
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_valid_content_plays_and_a_refusal_changes_nothing(rows in content(), seed in 1..1000_u64) {
        let tables = rows.iter().fold(Tables::blank(), |tables, (table, id, cells)| {
            tables.row(
                table,
                id,
                &cells.iter().map(|(column, text)| (*column, text.as_str())).collect::<Vec<_>>(),
            )
        });
        play_at_random(&tables.prepare(&Setup::default()).unwrap(), seed, 80);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_number_in_a_cards_text_is_the_number_that_lands(
        before in vec((select(Status::NAMES), -3..4, select(&["@self", "@opponent"][..])), 0..6),
        effects in vec(effect((-3..12).boxed()), 1..5),
    ) {
        let before: Vec<_> = before
            .iter()
            .map(|(status, amount, target)| format!("apply {status} {amount} {target}"))
            .collect();
        let tables = (0..4)
            .fold(Tables::blank(), |tables, at| tables.card(&format!("c{at}"), "", &[]))
            .card("before", &before.join("; "), &[])
            .card("card", &effects.join("; "), &[("text", "{d} {b}")])
            .enemy("giant", 9000, "Wait:", &[]);
        let mut game = tables.fight_with("before card", "giant", |setup| setup.hp = Some(9000));
        let shown = words(&game.play("before").text("card", None));
        game.act(&Action::Play { uid: game.uid("card"), target: None });
        let hit = game.events.iter().find_map(|event| match event {
            Event::Damage { from: FighterId::PLAYER, amount, blocked, cause: Cause::Card(_), .. } => {
                Some(amount + blocked)
            }
            _ => None,
        });
        let block = game
            .events
            .iter()
            .find_map(|event| if let Event::Block { amount, .. } = event { Some(*amount) } else { None });
        prop_assert_eq!(shown, [hit, block].map(|landed| landed.unwrap_or(0).to_string()));
    }
}

#[test]
fn the_reference_game_has_no_problems_and_passes_random_play() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/spire");
    let tables = Tables::in_folder(&folder);
    assert_eq!(tables.report().problems(), []);
    let game = tables.prepare(&Setup::default()).unwrap();
    (1..4).for_each(|seed| play_at_random(&game, seed, 300));
}

/// A batch takes shortcuts that a watched game does not.
#[test]
fn every_fight_of_the_reference_game_goes_alike_unwatched() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/spire");
    let tables = Tables::in_folder(&folder);
    let deck = "strike defend bash cleave twin_strike clothesline inflame demon_form disarm flex \
        pommel_strike battle_trance";
    let relics = [&[][..], &["paper_phrog", "oddly_smooth_stone", "vajra"]];
    for (encounter, relics) in tables
        .0
        .named("encounters")
        .live()
        .zip(relics.iter().cycle())
    {
        let setup = Setup {
            encounter: Some(encounter.id().to_string()),
            deck: Some(deck.split(' ').map(String::from).collect()),
            relics: Some(relics.iter().map(ToString::to_string).collect()),
            hp: Some(300),
            max_hp: Some(300),
            ..Setup::default()
        };
        let game = tables.prepare(&setup).unwrap();
        let mut bot = crate::game::HasBots::bot(&game, "random").unwrap();
        for index in 0..8 {
            let seed = crate::engine::Seed::FIXED.of_game(index);
            random_play::plays_alike_unwatched(&game, &mut bot, seed, 2000);
        }
    }
}

#[test]
fn the_templates_pass_random_play() {
    for template in ["deck", "advanced", "blank"] {
        let game = Tables::of(template).prepare(&Setup::default()).unwrap();
        (1..4).for_each(|seed| play_at_random(&game, seed, 300));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn content_from_the_whole_language_plays_reads_and_converts(seed in 1..u64::MAX) {
        let tables = ContentGenerator::new(seed).tables();
        play_at_random(&tables.prepare(&Setup::default()).unwrap(), seed, 30);
        for (id, table) in tables.0.tables() {
            for row in table.rows() {
                DeckGame::preview(&tables.0, id, row, &PreviewInputs::default());
                DeckGame::compose(&tables.0, id, row);
                for field in &row.record().shape.fields {
                    let line = cell::print(row.record(), field);
                    prop_assert!(
                        field.notation.is_none() || !line.starts_with(['[', '{']),
                        "no line for {}",
                        line
                    );
                    let again = canonical::value(&field.kind, &cell::parse(field, &line, &Value::Null));
                    prop_assert_eq!(again, canonical::field(row.record(), field));
                }
            }
        }
    }
}
