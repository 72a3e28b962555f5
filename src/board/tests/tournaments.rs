use super::cast;
use crate::board::BoardGame;
use crate::board::tournament::{Entrant, League, Level, Standings, Tournament, Winner};
use crate::engine::Seed;
use crate::game::script::Command;
use crate::game::{FromTables, Seats, Setup};
use crate::lab::{Batch, Lab, Progress, Version};
use crate::rule_sets::kit::Tables;
use crate::table::{diff, references};

/// `fast` wins in its first turn, `slow` in its second, and `idle` never.
fn tables(row: &str) -> Tables {
    cast().with(&format!(
        "settings life: value=3
         settings turn_limit: value=3
         cards recruit: level=1
         cards kettle: set=deep
         cards ogre: level=9
         decks one: draft=true
         decks fast: cards=spark
         decks slow: cards=recruit
         decks idle: cards=bark
         tournaments t: {row}"
    ))
}

fn open(row: &str) -> (Tournament, Standings) {
    let tables = tables(row);
    let tournament = Tournament::named(&tables.0, &tables.report(), None).unwrap();
    let standings = tournament.open(Seed::FIXED).unwrap();
    (tournament, standings)
}

fn play(tournament: &Tournament, standings: &mut Standings, rounds: usize) -> usize {
    (0..rounds)
        .take_while(|_| tournament.play_round(standings).unwrap())
        .count()
}

fn played(row: &str, rounds: usize) -> Standings {
    let (tournament, mut standings) = open(row);
    play(&tournament, &mut standings, rounds);
    standings
}

const DUEL: &str = "decks=fast, idle | copies=1";

#[test]
fn a_win_gives_a_minor_level_and_one_at_16_the_next_major() {
    let level = |rounds| {
        played(DUEL, rounds)
            .players
            .iter()
            .map(|each| each.entrant.level.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [level(1), level(16), level(17)],
        [["0:1", "0:0"], ["0:16", "0:0"], ["1:0", "0:0"]]
    );
}

#[test]
fn a_win_gives_a_template_of_the_major_level_or_below_from_an_open_set() {
    let templates = |rounds| played(DUEL, rounds).players.remove(0).entrant.templates;
    assert_eq!(templates(3).len(), 4);
    assert!(!templates(16).contains("recruit") && templates(17).contains("recruit"));
    assert!(!templates(40).contains("ogre") && !templates(40).contains("kettle"));
}

#[test]
fn each_meets_the_nearest_level_and_the_best_deck_rises() {
    let (tournament, mut standings) = open("copies=2");
    play(&tournament, &mut standings, 12);
    let levels: Vec<_> = standings
        .players
        .iter()
        .map(|player| player.entrant.level)
        .collect();
    play(&tournament, &mut standings, 1);
    let met: Vec<_> = standings
        .matches
        .iter()
        .map(|game| game.players.map(|at| levels[at]))
        .collect();
    assert!(
        met.windows(2)
            .all(|pair| pair[0].iter().max() <= pair[1].iter().min()),
        "{met:?}"
    );
    assert_eq!(
        standings.rise_of_decks().last().unwrap(),
        &("idle", vec![0.0; 14])
    );
}

#[test]
fn the_ten_leagues_have_five_major_levels_each() {
    let league = |level: &str| Level::try_from(level.to_owned()).map(Level::league);
    assert_eq!(
        ["0:0", "4:16", "5:0", "25:0", "44:16", "45:0", "50:16"]
            .map(|level| league(level).unwrap()),
        [
            League::Hydrogen,
            League::Hydrogen,
            League::Helium,
            League::Silicium,
            League::Silver,
            League::Gold,
            League::Gold
        ]
    );
    assert!(league("0:17").is_err() && league("52:0").is_err());
}

#[test]
fn a_player_that_outgrows_its_league_moves_on_through_a_file() {
    let (tournament, mut standings) = open(&format!("{DUEL} | league=hydrogen"));
    assert_eq!(play(&tournament, &mut standings, 100), 85);
    let folder = tempfile::tempdir().unwrap();
    let graduate = standings.players[0].entrant.clone();
    graduate.write(&folder.path().join("a.player")).unwrap();
    let brought = Entrant::read(&folder.path().join("a.player")).unwrap();
    assert!(
        tournament
            .admit(&mut standings, brought.clone())
            .unwrap_err()
            .to_string()
            .contains("not in the hydrogen")
    );
    let (helium, mut next) = open("league=helium");
    helium.admit(&mut next, brought).unwrap();
    assert_eq!(next.players.last().unwrap().entrant, graduate);
}

#[test]
fn a_deck_holds_any_number_of_the_templates_owned_and_nothing_else() {
    let (tournament, standings) = open(DUEL);
    let fault = |card: &str, count| {
        let entrant = Entrant {
            cards: [(card.into(), count)].into(),
            ..standings.players[0].entrant.clone()
        };
        tournament
            .check_deck(&entrant)
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default()
    };
    assert_eq!(fault("spark", 40), "");
    assert!(
        fault("spark", 41).contains("limit is 40") && fault("pawn", 1).contains("does not own")
    );
}

#[test]
fn a_knock_out_leaves_one_even_with_byes_and_draws() {
    for (row, winner) in [
        ("decks=fast, idle | copies=3", "fast"),
        ("decks=idle | copies=5", "idle"),
    ] {
        let standings = played(&format!("format=knockout | {row}"), 99);
        let left: Vec<_> = standings
            .players
            .iter()
            .filter(|each| !each.finished)
            .map(|each| &each.entrant.deck)
            .collect();
        assert_eq!((left, standings.round), (vec![&winner.to_owned()], 3));
    }
}

#[test]
fn quests_give_no_levels_but_a_set_two_templates_a_win_or_a_prize() {
    let winner = |row: &str| {
        let standings = played(&format!("{DUEL} | rounds=4 | {row}"), 4);
        assert_eq!(standings.players[0].entrant.level, Level(0));
        (standings.round, standings.players[0].entrant.clone())
    };
    let (rounds, opener) = winner("format=extension_quest | set=deep | wins=3");
    assert!(rounds == 3 && opener.sets.contains("deep") && opener.templates.len() == 1);
    assert_eq!(winner("format=deck_quest").1.templates.len(), 9);
    let (_, champion) = winner("format=card_quest | prizes=ogre");
    assert_eq!(Vec::from_iter(&champion.templates), ["ogre", "spark"]);

    let (ladder, _) = open(DUEL);
    assert!(
        ladder.allows(&opener, "kettle")
            && !ladder.allows(&champion, "kettle")
            && ladder.allows(&champion, "ogre")
    );
}

#[test]
fn standings_that_are_saved_and_resumed_go_on_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let (tournament, _) = open("adapt=true");
    let file = folder.path().join("t.standings");
    played("adapt=true", 3).write(&file).unwrap();
    let mut resumed = Standings::read(&file).unwrap();
    play(&tournament, &mut resumed, 3);
    assert_eq!(resumed, played("adapt=true", 6));
    assert!(
        resumed
            .players
            .iter()
            .any(|player| player.entrant.cards.len() > 1)
    );

    resumed.matches[0].players[0] = 99;
    resumed.write(&file).unwrap();
    assert!(
        Standings::read(&file)
            .unwrap_err()
            .to_string()
            .contains("one of its matches")
    );
}

#[test]
fn standings_follow_a_renamed_card_and_go_on_without_one_that_is_gone() {
    let before = tables(DUEL);
    let mut standings = played(DUEL, 1);
    let mut after = before.clone();
    let cards = before.0.id_of("cards");
    let at = before.0[cards]
        .rows()
        .iter()
        .position(|row| row.id() == "spark")
        .unwrap();
    references::rename(&before.0, cards, at, "zap")
        .unwrap()
        .apply(&mut after.0);
    let tournament = Tournament::named(&after.0, &after.report(), None).unwrap();
    play(&tournament, &mut standings, 1);
    assert!(
        tournament.warning(&standings).unwrap().contains("`spark`")
            && standings.players[0].draws == 1
    );
    diff::renamings(&before.0, &after.0)
        .iter()
        .for_each(|renaming| standings.follow(renaming));
    play(&tournament, &mut standings, 1);
    assert_eq!(
        (tournament.warning(&standings), standings.players[0].wins),
        (None, 2)
    );
}

#[test]
fn a_round_waits_for_a_person_and_takes_only_the_right_replay() {
    let tables = tables("decks=idle | copies=1");
    let (tournament, mut standings) = open("decks=idle | copies=1");
    tournament
        .admit(&mut standings, tournament.newcomer("fast").unwrap())
        .unwrap();
    assert_eq!(play(&tournament, &mut standings, 5), 0);
    let awaited = standings.awaited().unwrap().clone();
    let mut replay = tournament.replay(&standings, &awaited).unwrap();
    assert!(
        tournament
            .record(&mut standings, &replay)
            .unwrap_err()
            .to_string()
            .contains("not over")
    );
    let game = BoardGame::prepare(&tables.0, &tables.report(), &replay.setup).unwrap();
    replay.play_out(
        &game,
        Seats::new(&game, "greedy", &Setup::default()).unwrap(),
    );
    assert_ne!(
        tournament.record(&mut standings, &replay).unwrap(),
        Winner::Draw
    );
    assert_eq!(
        (
            play(&tournament, &mut standings, 5),
            standings.players[1].wins
        ),
        (1, 1)
    );
    assert!(
        tournament
            .record(&mut standings, &replay)
            .unwrap_err()
            .to_string()
            .contains("not of the game")
    );
}

#[test]
fn a_game_with_a_cheat_does_not_count() {
    let row = "decks=idle | copies=1";
    let tables = tables(row);
    let (tournament, mut standings) = open(row);
    tournament
        .admit(&mut standings, tournament.newcomer("fast").unwrap())
        .unwrap();
    play(&tournament, &mut standings, 1);
    let mut fair = tournament
        .replay(&standings, standings.awaited().unwrap())
        .unwrap();
    let game = BoardGame::prepare(&tables.0, &tables.report(), &fair.setup).unwrap();
    fair.play_out(
        &game,
        Seats::new(&game, "greedy", &Setup::default()).unwrap(),
    );

    let mut cheated = fair.clone();
    let cheat = serde_json::json!({ "cmd": "cheat", "kind": "life", "side": "first", "amount": 3 });
    cheated.actions.insert(0, Command::of(cheat));
    let before = standings.clone();
    let refusal = tournament
        .record(&mut standings, &cheated)
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("action 1 is a cheat"), "{refusal}");
    assert_eq!(standings, before);
    assert!(tournament.record(&mut standings, &fair).is_ok());
}

#[test]
fn the_table_sets_each_deck_against_each() {
    let batch = Batch {
        setup: Setup::default(),
        bot: "greedy".into(),
        games: 18,
        seed: Seed::FIXED,
    };
    let lab = Lab {
        batch: &batch,
        progress: &Progress::default(),
    };
    let table = lab
        .crosstable(&Version::checked(tables("copies=1").0), &mut |_| {})
        .unwrap();
    let rates: Vec<Vec<_>> = table
        .pairings
        .iter()
        .map(|row| row.iter().map(|each| each.win_rate).collect())
        .collect();
    assert_eq!(rates, [[1.0, 1.0, 1.0], [0.0, 1.0, 1.0], [0.0, 0.0, 0.0]]);
    assert_eq!(table.overall(1), Some(0.5));
}
