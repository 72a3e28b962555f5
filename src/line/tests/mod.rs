use crate::game::Narrated;
mod bots;
mod odds;
mod rules;
mod tables;

use serde_json::Value as Json;

use super::LineGame;
use super::action::{Action, Event};
use super::battle::{Battle, CardId};
use super::dice::DiceRoller;
use crate::engine::Seed;
use crate::game::script::{Command, Scripted};
use crate::game::{Game, Setup};
use crate::rule_sets::kit::Tables;

/// Everyone needs 10 to hit everyone, and deals 3.
fn cast() -> Tables {
    Tables::empty::<LineGame>().with(
        "classes fighter: cost=2
         classes magic_user: cost=4
         spells bolt: damage=5
         spells blast: damage=6 | save=breath | half=true | area=true
         spells dart: damage=2 | unerring=true
         spells sleep: save=spells | condition=asleep | disables=true | rounds=2 | max_level=4
         spells cure: target=friend | heal=4
         spells ward: target=friend | on_caster=true | condition=warded | armour=3 | to_hit=1 | to_damage=2
         units fighter: class=fighter | hp=10 | melee=3 | shield=true
         units knight: class=fighter | hp=10 | melee=3 | shield=true
         units mage: class=magic_user | hp=4 | melee=3 | spells=bolt, blast, dart, sleep, ward
         units priest: hp=10 | melee=3 | spells=cure, cure
         units archer: hp=10 | melee=3 | missile=3
         units orc: hp=10 | melee=3
         units troll: hp=30 | melee=3 | level=6 | attacks=2
         units goblins: hp=2 | count=4 | melee=3 | morale=7",
    )
}

fn meeting(tables: Tables, party: &str, foes: &str) -> Tables {
    tables.row(
        "battles",
        "test",
        &[
            ("party", party),
            ("foes", foes),
            ("distance", "10"),
            ("surprised", "neither"),
        ],
    )
}

struct Playing {
    game: LineGame,
    battle: Battle,
    /// These are the events of the last commands.
    events: Vec<Event>,
}

/// Opens a battle with the first dice fixed.
fn open(tables: &Tables, faces: &[i32]) -> Playing {
    let game: LineGame = tables.game(&Setup::default()).unwrap();
    let mut events = Vec::new();
    let mut cup = DiceRoller::new(Seed::FIXED);
    cup.fix(faces);
    Playing {
        battle: Battle::open(&game.content, game.lineups[0], &[], cup, &mut events),
        game,
        events,
    }
}

/// The first round with this row. Foes have a `*`.
fn row_in(tables: Tables, row: &str) -> Playing {
    let side = |is_foe| {
        row.split(' ')
            .filter(|name| name.starts_with('*') == is_foe)
            .collect::<Vec<_>>()
            .join(",")
            .replace('*', "")
    };
    let mut playing = open(&meeting(tables, &side(false), &side(true)), &[]);
    for name in row.split(' ') {
        let side = crate::game::Side::BOTH[usize::from(name.starts_with('*'))];
        playing.battle.step = super::battle::Step::Laying(side, super::battle::Lead::InTurn);
        playing.play(&format!("lay {}", name.trim_start_matches('*')));
    }
    playing
}

fn row(row: &str) -> Playing {
    row_in(cast(), row)
}

impl Playing {
    /// `lay orc`, `attack orc`, `cast bolt orc`, `fix 20 6`, or a bare command.
    fn attempt(&mut self, line: &str) -> Result<(), String> {
        let command = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["fix", ref faces @ ..] => serde_json::json!({ "cmd": "fix", "dice": faces.join(" ") }),
            ["hurt", unit, hp] => serde_json::json!({ "cmd": "set_hp", "unit": unit, "hp": hp }),
            [cmd, spell, unit] => serde_json::json!({ "cmd": cmd, "spell": spell, "unit": unit }),
            [cmd, unit] => serde_json::json!({ "cmd": cmd, "unit": unit }),
            _ => serde_json::json!({ "cmd": line.trim() }),
        };
        let action = self.game.read_action(&self.battle, &Command::of(command));
        action
            .and_then(|action| self.game.act(&mut self.battle, &action, &mut self.events))
            .map_err(|refusal| refusal.0)
    }

    #[track_caller]
    fn play(&mut self, lines: &str) -> &mut Self {
        self.events.clear();
        for line in lines.split(';') {
            assert_eq!(self.attempt(line), Ok(()), "{line}");
        }
        self
    }

    fn id(&self, card: CardId) -> &str {
        &self.game.content[self.battle[card].unit].label.id
    }

    fn state(&self) -> Json {
        self.game.state_json(&self.battle)
    }

    /// `melee: orc`, or `laying: first`
    fn now(&self) -> String {
        let state = self.state();
        let who = self
            .battle
            .actor()
            .map_or(state["side"].as_str().unwrap_or("over"), |card| {
                self.id(card)
            });
        format!("{}: {who}", state["phase"].as_str().unwrap())
    }

    /// Along the row.
    fn hp(&self) -> Vec<i32> {
        self.battle
            .row
            .iter()
            .map(|card| self.battle.health(&self.game.content, *card).hp)
            .collect()
    }

    /// `orc 55, troll 45`: each target of the weapon, or of `spell`, with its chance.
    fn chances(&self, spell: Option<&str>) -> String {
        let state = self.state();
        let card_actions = state["legal"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["chance"].is_number() && each["spell"].as_str() == spell);
        let each = |card_action: &Json| {
            format!(
                "{} {:.0}",
                card_action["unit"].as_str().unwrap(),
                100.0 * card_action["chance"].as_f64().unwrap()
            )
        };
        card_actions.map(each).collect::<Vec<_>>().join(", ")
    }

    fn log(&self) -> String {
        self.events
            .iter()
            .filter_map(|event| self.game.describe(&self.battle, event))
            .map(|line| line.text + "\n")
            .collect()
    }

    /// Lays and waits through to the start of `round`.
    fn idle_until(&mut self, round: u32) -> &mut Self {
        while self.battle.round < round
            && let Some(action) = self.battle.actions(&self.game.content).pop()
        {
            self.game
                .act(&mut self.battle, &action, &mut self.events)
                .unwrap();
        }
        self
    }

    fn caption(&self, action: &Action) -> String {
        self.game.caption(&self.battle, action)
    }
}
