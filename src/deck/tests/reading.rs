//! Rules text, read into effects and checked against them.

use super::kit::Tables;
use crate::deck::DeckGame;
use crate::game::Previews;
use crate::table::readiness::UnreadShape;
use crate::table::rules_text::EditSource;
use crate::table::{Column, Edit, Fix, references};

pub fn cell(tables: &Tables, table: &str, id: &str, column: &str) -> String {
    Column::named(column).text(tables.0.named(table).find(id).unwrap())
}

/// The same as `Tables::row`, with text read as it is in the window.
pub fn typed(before: Tables, table: &str, id: &str, cells: &[(&str, &str)]) -> Tables {
    let after = before.clone().row(table, id, cells);
    let mut document = before.0.clone();
    Edit::between(&before.0, &after.0)
        .with_text_read(&before.0, &EditSource::default())
        .apply(&mut document);
    Tables(document)
}

pub fn game() -> Tables {
    Tables::blank().with(
        "cards shiv: name=Shiv | effects=damage 4
         statuses burn: name=Burn | debuff=true
         statuses spark: name=Spark | zone=orbs
         statuses calm: name=Calm | group=stance
         zones orbs: name=Orbs
         resources steam: name=Steam
         keywords echo: name=Echo | effects=draw 1
         potions tonic: name=Tonic | effects=heal 5
         relics anchor: name=Anchor | energy=1
         menus fork: options=Left: draw 1|Right: block 1
         cards fireball: name=Fireball | tags=fire | effects=add_var heat 1
         enemies rat: name=Rat",
    )
}

fn read(text: &str) -> Tables {
    typed(game(), "cards", "it", &[("text", text)])
}

fn problems(tables: &Tables) -> Vec<String> {
    let report = tables.report();
    let of_it = report
        .problems()
        .iter()
        .filter(|problem| problem.location().starts_with("cards › it"));
    of_it
        .filter(|problem| problem.finding.code.name != "no-effect")
        .map(|problem| problem.finding.message.to_string())
        .collect()
}

#[test]
fn ordinary_wordings_are_read() {
    for (text, effects) in [
        ("deal six DAMAGE twice", "damage 6 x2"),
        (
            "Deal 4 damage and apply 1 Vulnerable to ALL enemies.",
            "damage 4 @all; apply vulnerable 1 @all",
        ),
        (
            "Apply 4 Poison and 2 Burn to each enemy.",
            "apply poison 4 @all; apply burn 2 @all",
        ),
        (
            "All enemies lose 2 Strength and 1 Ritual.",
            "apply strength -2 @all; apply ritual -1 @all",
        ),
        (
            "Lose 3 HP and 1 Strength, then gain [E] [E].",
            "lose_hp 3; apply strength -1; energy 2",
        ),
        (
            "Gain <b>5</b> <color=blue>Armor</color>.\nDraw a card",
            "block 5; draw 1",
        ),
        (
            "Deal 3 damage\nto a random enemy 3 times.",
            "damage 3 x3 @random",
        ),
        (
            "Enemy loses 2 [Strength]. Gain 2 Weak.",
            "apply strength -2 @opponent; apply weak 2 @self",
        ),
        ("Deal damage equal to your Block.", "damage self.block"),
        (
            "Add 2 Shivs to your hand. Gain 1 Steam.",
            "add_card shiv 2 >hand; gain steam 1",
        ),
        (
            "Discard a random card.",
            "move_cards [hand random 1] >discard",
        ),
        (
            "Exhaust your hand. Deal 7 damage for each card Exhausted.",
            "move_cards [hand] >exhaust; damage 7 x(last.count)",
        ),
        (
            "If the enemy is Weak, gain 1 Energy and draw 1 card.",
            "energy 1 if target.weak > 0; draw 1 if target.weak > 0",
        ),
        (
            "Draw 2 cards if you have no Attacks in your hand.",
            "draw 2 if cards(pile: hand, type: attack) is 0",
        ),
        (
            "If you have not played an attack this turn, heal 2.",
            "heal 2 if not this_turn(attack_played) > 0",
        ),
    ] {
        let tables = read(text);
        assert_eq!(cell(&tables, "cards", "it", "effects"), effects, "{text}");
        assert_eq!(problems(&tables), [""; 0], "{text}");
    }
}

#[test]
fn a_sentence_that_could_mean_something_else_gives_no_effect_and_is_named() {
    for text in [
        "If the moon is full, deal 9 damage.",
        "Deal 9 damage next fight.",
        "Do not draw 2 cards.",
        "Deal 9 damage unless you have Block.",
        "Deal 9 damage and gain 3 Block if you have no Block.",
        "Deal 9 damage to a random enemy and apply 1 Weak.",
        "Deal 50% damage.",
        "Deal 1.5 damage.",
        "Deal X damage.",
        "Gain 2 Strength this turn.",
        "It costs 0 this turn.",
        "Add a Shiv to your deck.",
        "At the start of your turn, deal 3 damage.",
        "Choose one:\nDeal 9 damage.\nGain 9 Block.",
        "When the bell rings\nDraw 2 cards",
        "If you have no Block, Exhaust.",
    ] {
        let tables = read(text);
        assert_eq!(
            ["effects", "exhaust", "text"].map(|column| cell(&tables, "cards", "it", column)),
            ["", "false", text]
        );
        assert!(problems(&tables)[0].contains(&text[..10]), "{text}");
    }
}

#[test]
fn numbers_become_placeholders_and_pairs_become_the_upgrade() {
    let tables =
        read("Deal 7 (10) damage 2 times. Apply 1\u{a0}(2) Weak. Draw 1 card. Echo. Exhaust.");
    assert_eq!(
        [
            "text",
            "effects",
            "plus_effects",
            "keywords",
            "exhaust",
            "type",
            "target"
        ]
        .map(|column| cell(&tables, "cards", "it", column)),
        [
            "Deal {d} damage {x} times. Apply {m} Weak. Draw {3} card. Echo. Exhaust.",
            "damage 7 x2; apply weak 1; draw 1",
            "damage 10 x2; apply weak 2; draw 1",
            "echo",
            "true",
            "attack",
            "enemy"
        ]
    );
    let tuned = tables.row(
        "cards",
        "it",
        &[("effects", "damage 8; apply weak 1; draw 2")],
    );
    assert_eq!(
        tuned.fight("it", "dummy").text("it", None),
        "Deal 8 damage 1 time. Apply 1 Weak. Draw 2 cards. Echo. Exhaust."
    );
}

#[test]
fn a_pair_that_follows_no_effect_shows_the_number_of_each_face() {
    let tables = read("Summon 2 (3) Rats. If you have 9/5 or more Block, draw 1 card.");
    assert_eq!(
        cell(&tables, "cards", "it", "text"),
        "Summon {2/3} Rats. If you have {9/5} or more Block, draw {2} card."
    );
    assert_eq!(problems(&tables), [""; 0]);
    assert_eq!(
        ["it", "it+"].map(|card| tables.clone().fight(card, "dummy").text("it", None)),
        [
            "Summon 2 Rats. If you have 9 or more Block, draw 1 card.",
            "Summon 3 Rats. If you have 5 or more Block, draw 1 card."
        ]
    );
    let edited = typed(tables, "cards", "it", &[("text", "Summon {2/4} Rats.")]);
    assert_eq!(
        cell(&edited, "cards", "it", "plus_effects"),
        "summon rat x4"
    );

    let power = read("At the start of your turn, gain 1 (2) Block and draw 1 card.");
    assert_eq!(
        cell(&power, "statuses", "it_2", "text"),
        "At the start of your turn, gain 2 Block and draw 1 card."
    );
}

#[test]
fn what_was_read_still_follows_its_text_after_a_rename() {
    let tables = read("Deal 4 damage. Apply 1 Burn.");
    let text = [(
        "text",
        "At the start of your turn, apply 1 Burn to ALL enemies.",
    )];
    let mut tables = typed(tables, "cards", "stove", &text);
    let statuses = tables.0.id_of("statuses");
    let ids =
        |tables: &Tables| Vec::from_iter(tables.0[statuses].live().map(|row| row.id().clone()));
    let at = ids(&tables).iter().position(|id| id == "burn").unwrap();
    let mut expected = ids(&tables);
    expected[at] = "blaze".into();
    references::rename(&tables.0, statuses, at, "blaze")
        .unwrap()
        .with_text_read(&tables.0, &EditSource::default())
        .apply(&mut tables.0);
    assert_eq!(ids(&tables), expected);
    let tables = typed(
        tables,
        "cards",
        "it",
        &[("text", "Deal 9 damage. Apply 1 Burn.")],
    );
    assert_eq!(
        cell(&tables, "cards", "it", "effects"),
        "damage 9; apply blaze 1"
    );
}

#[test]
fn a_sentence_that_lacks_only_a_row_offers_to_create_it() {
    for (text, offered) in [
        ("Gain 2 Honey.", "statuses honey, resources honey"),
        ("Summon 2 Wax Moths.", "enemies wax_moth"),
        ("Summon a Drone.", "enemies drone"),
        ("Add 2 Berries to your hand.", "cards berry"),
        ("Apply 1 Deep Chill To ALL Enemies.", "statuses deep_chill"),
        ("Gain 2 Honey under a full moon.", ""),
        ("Choose one: Gain 2 Steam.", ""),
    ] {
        let report = read(text).report();
        let fixes = report
            .problems()
            .iter()
            .flat_map(|problem| &problem.finding.fixes);
        let created = fixes.filter_map(|fix| match fix {
            Fix::Create { table, row, .. } => {
                Some(format!("{table} {}", row.get("id")?.as_text()?))
            }
            _ => None,
        });
        assert_eq!(created.collect::<Vec<_>>().join(", "), offered, "{text}");
    }
}

#[test]
fn a_condition_is_asked_once_for_its_whole_sentence() {
    let mut game =
        read("If you have no Block, gain 5 Block and gain 2 Energy.").fight("it it", "dummy");
    game.play("it it");
    assert_eq!((game.block()[0], game.fight().counters.energy), (5, 3));
}

#[test]
fn a_trigger_becomes_a_status_that_stacks_and_goes_with_its_text() {
    let tables = read("Whenever you play a card, gain 2 (3) Block.");
    assert_eq!(
        ["type", "effects", "plus_effects"].map(|column| cell(&tables, "cards", "it", column)),
        ["power", "apply it 2", "apply it 3"]
    );
    assert_eq!(
        tables
            .clone()
            .fight("it it shiv", "dummy")
            .play("it it shiv")
            .block()[0],
        2 + 4
    );
    let rewritten = typed(tables, "cards", "it", &[("text", "Gain 1 Block.")]);
    assert!(rewritten.0.named("statuses").find("it").is_none());

    let mut game = read("Deal 1 damage. Next turn, gain 2 Energy.").fight("it", "dummy");
    assert_eq!(game.play("it end").fight().counters.energy, 5);
    assert_eq!(game.play("end").fight().counters.energy, 3);
}

#[test]
fn a_relic_and_a_curse_get_hooks_of_their_own() {
    let relic = typed(
        game(),
        "relics",
        "it",
        &[("text", "At the start of each combat, gain 10 Block.")],
    );
    assert_eq!(
        ["trigger", "effects"].map(|column| cell(&relic, "relics", "it", column)),
        ["combat_start", "block 10"]
    );
    let curse = read("Unplayable. At the end of your turn, take 2 damage.");
    assert_eq!(
        cell(&curse, "cards", "it", "hooks"),
        "turn_end: damage 2 @self raw"
    );
}

#[test]
fn read_effects_follow_their_text_until_someone_types_them() {
    let longer = typed(
        read("Deal 6 damage. Exhaust."),
        "cards",
        "it",
        &[("text", "Deal {d} damage. Draw 1 card.")],
    );
    assert_eq!(
        ["effects", "exhaust"].map(|column| cell(&longer, "cards", "it", column)),
        ["damage 6; draw 1", "false"]
    );
    let tuned = longer.row("cards", "it", &[("effects", "damage 7; draw 1")]);
    let retyped = typed(
        tuned,
        "cards",
        "it",
        &[("text", "Deal 1 damage. Draw 1 card.")],
    );
    assert_eq!(cell(&retyped, "cards", "it", "effects"), "damage 7; draw 1");
    assert_eq!(
        problems(&retyped),
        ["the text says 1, but the effect has 7"]
    );
}

#[test]
fn one_phrase_mends_every_sentence_of_its_shape() {
    let tables = game().import(
        "cards",
        "id\ttext\nit\tDeal 2 damage. Foresee 3 (5).\nb\tforesee 1\nc\t造成4点伤害。\n",
    );
    let shapes = |tables: &Tables| {
        let shapes = UnreadShape::among(tables.report().problems());
        shapes
            .iter()
            .map(|shape| format!("{}: {}", shape.shape, shape.count(&tables.0)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        shapes(&tables),
        ["Foresee N: 2 cards", "造成N点伤害: 1 card"]
    );
    let tables = typed(
        tables,
        "phrases",
        "p",
        &[("text", "Foresee N"), ("effects", "scry N")],
    );
    let tables = typed(
        tables,
        "phrases",
        "q",
        &[
            ("text", "造成N点伤害"),
            ("effects", "damage N"),
            ("keywords", "exhaust"),
        ],
    );
    assert_eq!(shapes(&tables), [""; 0]);
    assert_eq!(
        [
            ("it", "plus_effects"),
            ("b", "effects"),
            ("c", "text"),
            ("c", "exhaust")
        ]
        .map(|(id, column)| cell(&tables, "cards", id, column)),
        ["damage 2; scry 5", "scry 1", "造成{d}点伤害。", "true"]
    );
}

#[test]
fn a_status_that_is_added_later_is_read_then() {
    let tables = read("Apply 2 Chill.");
    let report = tables.report();
    let mut fixes = report
        .problems()
        .iter()
        .flat_map(|problem| &problem.finding.fixes);
    assert!(fixes.any(|fix| matches!(fix, Fix::Create { table: "statuses", row, .. } if row.get("debuff") == Some(&true.into()))));
    let tables = typed(tables, "statuses", "chill", &[("debuff", "true")]);
    assert_eq!(cell(&tables, "cards", "it", "effects"), "apply chill 2");
}

#[test]
fn a_contradiction_is_named_and_mended_in_either_direction() {
    for (text, effects, message) in [
        (
            "Apply 2 Weak.",
            "apply vulnerable 2",
            "`apply weak 2`, but the effect is `apply vulnerable 2`",
        ),
        (
            "Deal 6 damage. Draw 1 card.",
            "damage 6",
            "`draw 1`, but no effect does that",
        ),
        (
            "Deal {d} damage.",
            "damage 6; apply weak 2",
            "does not tell of the effect `apply weak 2`",
        ),
        (
            "Deal 6 damage to ALL enemies.",
            "damage 6",
            "all enemies, but the effect reaches the target",
        ),
        (
            "Deal 6 damage twice.",
            "damage 6 x3",
            "2 times, but the effect has 3",
        ),
        (
            "Gain 9 Block. Exhaust.",
            "block 9",
            "`exhaust`, but the card lacks",
        ),
        (
            "If you have no Block, draw 1 card.",
            "draw 1",
            "`draw 1` always happens",
        ),
        (
            "Deal 6 (9) damage.",
            "damage 6",
            "says 9, but the effect has 6",
        ),
    ] {
        let tables = game().row("cards", "it", &[("text", text), ("effects", effects)]);
        assert!(
            matches!(&problems(&tables)[..], [only] if only.contains(message)),
            "{:?}",
            problems(&tables)
        );
        let cards = tables.0.id_of("cards");
        let at = tables.0[cards].rows().len() - 1;
        let row = &tables.0[cards].rows()[at];
        let finding = tables.report().of_row(row.key())[0].finding.clone();
        let mut mended = tables.clone();
        Edit::update(&tables.0, cards, at, |row| {
            finding.fixes[0].apply(&finding.path, row)
        })
        .apply(&mut mended.0);
        let texts = DeckGame::compose(&tables.0, cards, row);
        let rewritten = tables.clone().row("cards", "it", &[("text", &texts[0].1)]);
        assert_eq!(
            [problems(&mended), problems(&rewritten)],
            [[""; 0]; 2],
            "{text}"
        );
    }
    let paired = game().row(
        "cards",
        "it",
        &[
            ("text", "Deal 6 (9) damage twice."),
            ("effects", "damage 6; damage 6"),
            ("plus_effects", "damage 9 x2"),
        ],
    );
    assert_eq!(problems(&paired), [""; 0]);
}

#[test]
fn markup_shows_as_bold_keywords_and_icons_and_statuses_explain_themselves() {
    use crate::game::preview::Emphasis::{Keyword, Number, Plain};
    let tables = game().card(
        "it",
        "apply weak 1",
        &[("text", "**Hot** [Burn] [x] :energy:")],
    );
    let cards = tables.0.id_of("cards");
    let face = DeckGame::preview(
        &tables.0,
        cards,
        tables.0[cards].find("it").unwrap(),
        &Default::default(),
    )
    .cards
    .remove(0);
    let spans: Vec<_> = face
        .text
        .iter()
        .filter(|span| span.text != " ")
        .map(|span| (span.text.as_str(), span.emphasis))
        .collect();
    assert_eq!(
        spans,
        [
            ("Hot", Number),
            ("Burn", Keyword),
            ("[x]", Plain),
            ("⚡", Keyword)
        ]
    );
    assert!(
        face.explanations
            .iter()
            .map(|(word, _)| word)
            .eq(["Weak", "Burn"])
    );
    assert!(
        tables
            .print_page()
            .contains(r#"<b>Hot</b> <b class="keyword">Burn</b>"#)
    );
}

#[test]
fn formulas_take_the_words_on_the_screen_and_those_that_older_tables_have() {
    for formula in [
        "self.block + self.strength + self.energy + self.max_hp - self.hp",
        "self.shield + self.state(strength) + self.ap + self.max_life - self.life",
    ] {
        let effects = format!("lose_hp 10; block 4; apply strength 2; damage ({formula}) raw");
        assert_eq!(
            game()
                .card("it", &effects, &[])
                .fight("it", "dummy")
                .play("it")
                .hp()[1],
            100 - 19
        );
    }
    let mut tables = game().card("it", "damage target.burn", &[]);
    assert_eq!(
        problems(&tables.clone().card("it", "damage self.blok", &[])),
        ["no status `blok`; did you mean `block`?"]
    );
    for (id, line) in [
        ("char", "damage target.char"),
        ("hp", "damage target.state(hp)"),
    ] {
        crate::table::references::rename(&tables.0, tables.0.id_of("statuses"), 0, id)
            .unwrap()
            .apply(&mut tables.0);
        assert_eq!(cell(&tables, "cards", "it", "effects"), line);
    }
}

#[test]
fn a_sentence_that_goes_on_past_what_is_read_does_nothing() {
    let text = format!(
        "Gain 2 Block. Draw 1 card{}if you win.",
        " ".repeat(200_000)
    );
    let tables = typed(Tables::blank(), "cards", "long", &[("text", &text)]);
    assert_eq!(cell(&tables, "cards", "long", "effects"), "block 2");
}
