//! A game and what is expected of it, on one line:
//! `deck bash strike; play bash; ? e0.hp 92, e0.vulnerable 2`.
//!
//! | Step | Does |
//! |---|---|
//! | `deck a b+`, `vs a b`, `encounter a`, `relics a`, `hp 50`, `seed 7`, `shuffled`, `run` | The set-up, before any other step. By default a stacked fight against `dummy`, which has 100 HP and does nothing, with 80 HP and no relics |
//! | `potions a b`, `gold 50`, `level 2`, `character a`, `event a` | More of the set-up. With `event` it is a run that opens at that event |
//! | `play a b@1 end` | Plays cards, at an enemy's index if given, and ends turns |
//! | `select a none 0` | Answers choices with a card, an id, `first`, or the index of a fighter or an option |
//! | `option a`, `use a@1` | Takes an option by its id or index, and uses a potion |
//! | `win` | Ends the fight as won, by cheats |
//! | `do {"cmd":…}`, `deny {"cmd":…}` | Sends any command of `play`, and expects it to be taken or refused |
//! | `refuse a` | Expects that the card cannot be played |
//! | `give weak 2`, `give e0.weak 2`, `give hp 5`, `give e1.hp 5`, `give energy 9` | Sets a number, by a cheat |
//! | `card a`, `relic a`, `jump rest`, `rest`, `leave`, `buy` | Adds by a cheat, goes to the first room of a kind, and acts there |
//! | `? name value, …` | Expects each of [`Playing::fact`] to be so. A number may be a range, as in `3..7` |

use serde_json::{Value as Json, json};

use super::kit::{Playing, Tables, words};
use crate::deck::setup::DeckDetails;
use crate::engine::{Action, Card, CardId, Cheat, FighterId, Keyword, Phase, RelicId, StatusId};
use crate::game::Setup;
use crate::game::script::{Command, Scripted};

type Outcome<T = ()> = Result<T, String>;

/// Returns how many facts it checked.
pub fn run(tables: &Tables, scenario: &str) -> Outcome<usize> {
    let mut steps = scenario
        .split(';')
        .map(|step| step.trim().split_once(' ').unwrap_or((step.trim(), "")))
        .peekable();
    let mut setup = Setup {
        relics: Some(Vec::new()),
        max_hp: Some(80),
        stacked: true,
        for_cheats: true,
        ..Setup::default()
    }
    .against(words("dummy"));
    let mut seed = 1;
    while let Some((verb, rest)) = steps.peek().copied() {
        match verb {
            "deck" => setup.deck = Some(words(rest)),
            "vs" => setup = setup.against(words(rest)),
            "encounter" => {
                setup = Setup {
                    encounter: Some(rest.into()),
                    ..setup.against(Vec::new())
                }
            }
            "relics" => setup.relics = Some(words(rest)),
            "hp" => setup.hp = Some(number(rest)?),
            "seed" => seed = number(rest)? as u64,
            "shuffled" => setup.stacked = false,
            "character" => setup.character = Some(rest.into()),
            "potions" => setup.potions = Some(words(rest)),
            "level" => setup.level = Some(number(rest)? as u32),
            "gold" => setup.set_details(&DeckDetails {
                gold: Some(number(rest)?),
                ..setup.deck_details()
            }),
            "event" => setup.set_details(&DeckDetails {
                event: Some(rest.into()),
                enemies: Vec::new(),
                ..setup.deck_details()
            }),
            "run" => setup = setup.against(Vec::new()),
            _ => break,
        }
        steps.next();
    }
    let mut game = tables
        .try_start(&setup, seed)
        .map_err(|error| error.to_string())?;
    steps
        .map(|(verb, rest)| {
            game.step(verb, rest)
                .map_err(|why| format!("at `{verb} {rest}`: {why}"))
        })
        .sum()
}

fn number(text: &str) -> Outcome<i32> {
    text.parse().map_err(|_| format!("`{text}` is no number"))
}

/// Several values have spaces between them, and none is `-`.
fn at_path(json: &Json, path: &str) -> Outcome<String> {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (step, json) {
        (_, Json::Null) => Ok("-".into()),
        ("", Json::String(text)) => Ok(text.clone()),
        ("", _) => Ok(json.to_string()),
        ("#", Json::Array(items)) => Ok(items.len().to_string()),
        ("*", Json::Array(items)) if items.is_empty() => Ok("-".into()),
        ("*", Json::Array(items)) => Ok(items
            .iter()
            .map(|item| at_path(item, rest))
            .collect::<Outcome<Vec<_>>>()?
            .join(" ")),
        _ => {
            let inner = step
                .parse::<usize>()
                .map_or(json.get(step), |index| json.get(index));
            at_path(
                inner.ok_or(format!("the state has no `{step}` there"))?,
                rest,
            )
        }
    }
}

/// `e1.hp` as the second enemy and `hp`.
fn whose(name: &str) -> (Option<u32>, &str) {
    let enemy = name
        .strip_prefix('e')
        .and_then(|rest| rest.split_once('.'))
        .and_then(|(index, what)| Some((Some(index.parse().ok()?), what)));
    enemy.unwrap_or((None, name))
}

impl Playing {
    fn step(&mut self, verb: &str, rest: &str) -> Outcome<usize> {
        match verb {
            "?" => {
                return rest
                    .split(',')
                    .map(|expected| self.expect(expected.trim()).map(|()| 1))
                    .sum();
            }
            "refuse" => {
                return self
                    .attempt(&self.play_of(rest)?)
                    .err()
                    .map(|_| 1)
                    .ok_or("it was played".into());
            }
            "do" => self.send(rest)?,
            "deny" => {
                return self
                    .send(rest)
                    .err()
                    .map(|_| 1)
                    .ok_or("it was taken".into());
            }
            "win" => self.win()?,
            "play" | "select" => rest
                .split_whitespace()
                .try_for_each(|word| self.take(verb, word))?,
            _ => self.take(verb, rest)?,
        }
        Ok(0)
    }

    fn send(&mut self, command: &str) -> Outcome {
        let command =
            Command::of(serde_json::from_str(command).map_err(|error| error.to_string())?);
        let action = self
            .game
            .read_action(&self.run, &command)
            .map_err(|refusal| refusal.0)?;
        self.attempt(&action).map_err(|refusal| refusal.0)
    }

    /// Poison kills each enemy as its turn starts.
    fn win(&mut self) -> Outcome {
        while let Some(fight) = self.run.combat().filter(|_| self.run.choice().is_none()) {
            let living: Vec<_> = fight
                .living_enemies()
                .filter_map(|who| fight.enemy_index(who))
                .collect();
            for index in living {
                self.take("give", &format!("e{index}.poison 1000000"))?;
            }
            self.take("play", "end")?;
        }
        Ok(())
    }

    /// The command for an option or a potion, by its id or its number.
    fn listed(&mut self, mut command: Json, field: &str, name: &str) -> Outcome {
        match if name == "first" { Ok(0) } else { number(name) } {
            Ok(index) => command[field] = index.into(),
            Err(_) => command["id"] = name.into(),
        }
        self.send(&command.to_string())
    }

    fn take(&mut self, verb: &str, rest: &str) -> Outcome {
        let content = self.game.content();
        let place = |found: Option<usize>| {
            found
                .map(|at| at as u32)
                .ok_or(format!("there is no `{rest}`"))
        };
        let action = match (verb, rest) {
            ("play", "end") => Action::EndTurn,
            ("play", _) => self.play_of(rest)?,
            ("select", "none") => Action::Select { answer: None },
            ("select", _)
                if let Some(choice) =
                    self.run.choice().filter(|choice| choice.cards().is_empty()) =>
            {
                let field = if choice.side().is_some() {
                    "target"
                } else {
                    "option"
                };
                return self.listed(json!({ "cmd": "select" }), field, rest);
            }
            ("option", _) => return self.listed(json!({ "cmd": "option" }), "index", rest),
            ("use", _) => {
                let (potion, target) = rest.split_once('@').unwrap_or((rest, "-1"));
                return self.listed(
                    json!({ "cmd": "potion", "target": number(target)? }),
                    "slot",
                    potion,
                );
            }
            ("select", _) => Action::Select {
                answer: Some(
                    self.among(&self.run.choice().ok_or("nothing is asked")?.cards(), rest)?
                        .uid,
                ),
            },
            ("give", _) => Action::Cheat(self.cheat(rest)?),
            ("card", _) => Action::Cheat(Cheat::AddCard(CardId(place(
                content.cards.iter().position(|card| card.spelt() == rest),
            )?))),
            ("relic", _) => Action::Cheat(Cheat::AddRelic(RelicId(place(
                content
                    .relics
                    .iter()
                    .position(|relic| relic.label.id == rest),
            )?))),
            ("jump", _) => Action::Cheat(Cheat::Jump {
                node: place(
                    self.run
                        .map
                        .iter()
                        .position(|room| room.kind.name() == rest),
                )?,
            }),
            ("rest", _) => Action::Rest,
            ("leave", _) => Action::Leave,
            ("buy", _) => Action::BuyCard { index: 0 },
            _ => return Err("no such step".into()),
        };
        self.attempt(&action).map_err(|refusal| refusal.0)
    }

    fn among(&self, cards: &[Card], name: &str) -> Outcome<Card> {
        let found = cards
            .iter()
            .find(|card| name == "first" || self.game.content()[card.def].spelt() == name);
        found
            .copied()
            .ok_or_else(|| format!("no {name} among: {}", self.names(cards)))
    }

    fn play_of(&self, word: &str) -> Outcome<Action> {
        let (name, target) = word
            .split_once('@')
            .map_or((word, None), |(name, target)| (name, target.parse().ok()));
        Ok(Action::Play {
            uid: self
                .among(self.run.combat().ok_or("there is no fight")?.hand(), name)?
                .uid,
            target,
        })
    }

    fn status(&self, id: &str) -> Outcome<StatusId> {
        self.game
            .content()
            .known_statuses()
            .find(|(_, status)| status.label.id == id)
            .map(|(id, _)| id)
            .ok_or(format!("there is no `{id}`"))
    }

    fn cheat(&self, rest: &str) -> Outcome<Cheat> {
        let (name, amount) = rest.split_once(' ').ok_or("expected a name and a number")?;
        let (target, what) = whose(name);
        let amount = number(amount)?;
        Ok(match what {
            "hp" => Cheat::Hp { target, amount },
            "energy" => Cheat::Energy(amount),
            _ => Cheat::Status {
                target,
                status: self.status(what)?,
                amount,
            },
        })
    }

    fn names(&self, cards: &[Card]) -> String {
        let names: Vec<_> = cards
            .iter()
            .map(|card| self.game.content()[card.def].spelt())
            .collect();
        if names.is_empty() {
            "-".into()
        } else {
            names.join(" ")
        }
    }

    fn expect(&self, expectation: &str) -> Outcome {
        let (name, expected) = expectation
            .split_once(' ')
            .ok_or("expected a name and a value")?;
        let found = self.fact(name)?;
        let holds = match expected.split_once("..") {
            Some((least, most)) => (number(least)?..=number(most)?).contains(&number(&found)?),
            None => found == expected,
        };
        if holds {
            Ok(())
        } else {
            Err(format!("{name} is {found}, not {expected}"))
        }
    }

    /// `phase`, `gold`, `max_hp`, `energy`, `incoming`, `enemies` and `remove_price`; `hp`, `block`
    /// or a status, and after `e0.` those and `id`, `move`, `damage` and `hits`; `cost.` and a card
    /// in the hand; and a pile's cards (`-` for none), or with `#` how many: `hand`, `draw`,
    /// `discard`, `exhaust`, `aside`, `deck`, `choice`. After `state.` comes any path into the
    /// state of `play`, where `#` is a list's length and `*` every item: `state.relics.*.id`.
    fn fact(&self, name: &str) -> Outcome<String> {
        let content = self.game.content();
        if let Some(path) = name.strip_prefix("state.") {
            return at_path(&self.game.state_json(&self.run), path);
        }
        let hero = &self.run.hero;
        let (enemy, what) = whose(name);
        let fight = || self.run.fight.as_ref().ok_or("there is no fight");
        let pile = match name.trim_start_matches('#') {
            "hand" => Some(fight()?.hand().to_vec()),
            "draw" => Some(fight()?.draw_order()),
            "discard" => Some(fight()?.discard_pile().to_vec()),
            "exhaust" => Some(fight()?.exhaust_pile().to_vec()),
            "aside" => Some(fight()?.set_aside().to_vec()),
            "deck" => Some(hero.deck.clone()),
            "choice" => Some(
                self.run
                    .choice()
                    .map(|choice| choice.cards())
                    .unwrap_or_default(),
            ),
            _ => None,
        };
        if let Some(cards) = pile {
            return Ok(if name.starts_with('#') {
                cards.len().to_string()
            } else {
                self.names(&cards)
            });
        }
        let who = match enemy {
            Some(index) => fight()?
                .enemy(index as usize)
                .ok_or("there is no such enemy")?,
            None => FighterId::PLAYER,
        };
        let intent = enemy
            .map(|index| {
                fight()?
                    .intents(content)
                    .get(index as usize)
                    .cloned()
                    .ok_or("there is no such enemy")
            })
            .transpose()?;
        Ok(match (what, intent) {
            ("phase", None) => self.phase().into(),
            ("gold", None) => hero.gold.to_string(),
            ("hp", None) => hero.hp.to_string(),
            ("max_hp", None) => hero.max_hp.to_string(),
            ("remove_price", None) if let Phase::Shop(shop) = &self.run.phase => {
                shop.removal.price.to_string()
            }
            ("energy", None) => fight()?.counters.energy.to_string(),
            ("enemies", None) => fight()?.living_enemies().count().to_string(),
            ("incoming", None) => fight()?
                .intents(content)
                .iter()
                .map(|intent| intent.incoming())
                .sum::<i64>()
                .to_string(),
            ("hp", _) => fight()?[who].hp.to_string(),
            ("block", _) => fight()?[who].block.to_string(),
            ("id", Some(_)) => content[fight()?[who].def].label.id.to_string(),
            ("move", Some(_)) => fight()?.next_move(content, who).name.to_string(),
            ("damage", Some(intent)) => intent.amount_and_times().0.to_string(),
            ("hits", Some(intent)) => intent.amount_and_times().1.to_string(),
            _ if let Some(card) = what.strip_prefix("cost.") => fight()?
                .cost_of(content, self.among(fight()?.hand(), card)?)
                .ok_or("its cost has no answer")?
                .to_string(),
            _ => fight()?.stacks(who, self.status(what)?).to_string(),
        })
    }
}
