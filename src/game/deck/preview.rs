//! What the editor shows of each kind of row, and how a row is tried in a fight.

use super::compile::Compiler;
use super::content::{CardId, Content, Does, Effect, EnemyDef, EnemyId, Label, Moment, RelicId};
use super::fight::{Fight, NUMBER_LIMIT, Who};
use super::loadouts;
use super::log::effect_in_words;
use super::statuses::Status;
use super::vocabulary::{Pattern, Pool};
use crate::game::preview::{Art, CardFace, Figure, Knob, Knobs, Preview, PreviewTable};
use crate::game::{Keyword, Setup, Silent};
use crate::table::check::Survey;
use crate::table::words::counted;
use crate::table::{Document, Row, TableId};

const TURNS_SHOWN: usize = 6;

/// The statuses that a card can be seen under, and whether each is the target's and not the player's.
const KNOBS: [(Status, bool); 5] = [
    (Status::Strength, false),
    (Status::Dexterity, false),
    (Status::Weak, false),
    (Status::Frail, false),
    (Status::Vulnerable, true),
];

pub fn of(document: &Document, table: TableId, row: &Row, knobs: &Knobs) -> Preview {
    let survey = Survey::of(document);
    let mut compiler = Compiler::new(&survey);
    match document[table].schema.name {
        "cards" => {
            let id = compiler.card(row);
            card(&compiler.finish(), id, knobs)
        }
        "enemies" => {
            let id = compiler.enemy(row);
            enemy(&compiler.finish(), id)
        }
        "relics" => {
            let id = compiler.relic(row);
            relic(&compiler.finish(), id)
        }
        "encounters" => {
            let id = compiler.encounter(row);
            let content = compiler.finish();
            line_up(&content, &content[id].enemies)
        }
        "loadouts" => loadout(&survey, row),
        _ => Preview::default(),
    }
}

pub fn printed_face(content: &Content, card: CardId) -> CardFace {
    let (def, fight) = (&content[card], Fight::sandbox(content, &[EnemyId::DUMMY], 1));
    def.face(&fight.landing(content, def, None))
}

impl Label {
    pub fn art(&self, kind: &'static str) -> Art {
        Art { path: self.art.to_string(), id: self.id.to_string(), kind }
    }
}

fn card(content: &Content, id: CardId, knobs: &Knobs) -> Preview {
    let mut fight = Fight::sandbox(content, &[EnemyId::DUMMY], 1);
    for (status, on_target) in KNOBS {
        let stacks = knobs.get(status.name()).copied().unwrap_or_default();
        fight.give(content, if on_target { Who::enemy(0) } else { Who::PLAYER }, status.id(), stacks);
    }
    let face = |id: CardId| content[id].face(&fight.landing(content, &content[id], None));
    Preview {
        cards: [Some(id), content[id].upgrade].into_iter().flatten().map(face).collect(),
        knobs: KNOBS
            .map(|(status, _)| Knob { name: status.name().into(), switch: status.is_debuff() })
            .to_vec(),
        ..Preview::default()
    }
}

pub fn hp_range(least: i64, most: i64) -> String {
    if least >= most { format!("{least} HP") } else { format!("{least}–{most} HP") }
}

fn figure(content: &Content, id: EnemyId) -> Figure {
    let enemy = &content[id];
    let caption = hp_range(enemy.hp_min.into(), enemy.hp_max.into());
    Figure { name: enemy.label.name.to_string(), art: enemy.label.art("enemy"), caption }
}

/// The enemies' first turns against a player who does nothing. `describe` says what is about to happen.
fn first_turns(content: &Content, enemies: &[EnemyId], describe: impl Fn(&Fight) -> String) -> PreviewTable {
    let mut fight = Fight::sandbox(content, enemies, NUMBER_LIMIT);
    let mut rows = Vec::new();
    while rows.len() < TURNS_SHOWN && fight.counters.ending.is_none() {
        let (plan, before) = (describe(&fight), fight.counters.hp_lost);
        fight.end_turn(content, &mut Silent);
        let lost = fight.counters.hp_lost;
        rows.push(vec![(rows.len() + 1).to_string(), plan, (lost - before).to_string(), lost.to_string()]);
    }
    PreviewTable { headings: vec!["Turn", "Intent", "Damage", "Total"], rows }
}

fn intent_of(content: &Content, fight: &Fight, who: Who) -> String {
    let next = fight.next_move(content, who);
    let name =
        [&next.name, &next.intent].into_iter().find(|name| !name.is_empty()).map_or("Move", |name| name);
    match &fight.intents(content)[who.enemy_index().unwrap_or_default()] {
        intent if intent.times == 0 => name.into(),
        intent if intent.times == 1 => format!("{name} {}", intent.amount),
        intent => format!("{name} {}×{}", intent.amount, intent.times),
    }
}

fn chance_note(content: &Content, enemies: &[EnemyId]) -> String {
    let by_chance =
        enemies.iter().any(|id| content[*id].pattern == Pattern::Random && content[*id].moves.len() > 1);
    format!(
        "{} against a player who does nothing.",
        if by_chance { "One way that it can go," } else { "How it goes" }
    )
}

fn enemy(content: &Content, id: EnemyId) -> Preview {
    Preview {
        figures: vec![figure(content, id)],
        table: Some(first_turns(content, &[id], |fight| intent_of(content, fight, Who::enemy(0)))),
        sentences: vec![chance_note(content, &[id])],
        ..Preview::default()
    }
}

fn line_up(content: &Content, enemies: &[EnemyId]) -> Preview {
    if enemies.is_empty() {
        return Preview { sentences: vec!["Add an enemy to see the line-up.".into()], ..Preview::default() };
    }
    let total = |hp: fn(&EnemyDef) -> i32| enemies.iter().map(|id| i64::from(hp(&content[*id]))).sum();
    let plans = |fight: &Fight| {
        fight.living_enemies().map(|who| intent_of(content, fight, who)).collect::<Vec<_>>().join(", ")
    };
    let hp = hp_range(total(|enemy| enemy.hp_min), total(|enemy| enemy.hp_max));
    Preview {
        figures: enemies.iter().map(|id| figure(content, *id)).collect(),
        table: Some(first_turns(content, enemies, plans)),
        sentences: vec![format!("{hp} in all. {}", chance_note(content, enemies))],
        ..Preview::default()
    }
}

pub fn relic_in_words(content: &Content, id: RelicId) -> Vec<String> {
    let relic = &content[id];
    let mut sentences = Vec::new();
    for hook in relic.hooks.iter().filter(|hook| !hook.effects.is_empty()) {
        let words = |effect: &Effect| match effect.does {
            Does::AddCard(card, _) if hook.on == Moment::Pickup => {
                format!("add {} {} to your deck", effect.amount.with(0), content[card].label.name)
            }
            _ => effect_in_words(content, effect, effect.amount.with(0), true),
        };
        sentences.push(format!(
            "{}, {}.",
            when(hook.on),
            hook.effects.iter().map(words).collect::<Vec<_>>().join(", then ")
        ));
    }
    if relic.energy != 0 {
        sentences.push(format!(
            "Every turn, have {} {} energy.",
            relic.energy.abs(),
            if relic.energy > 0 { "more" } else { "less" }
        ));
    }
    sentences
}

pub fn relic_text(content: &Content, id: RelicId) -> String {
    let text = &content[id].text;
    if text.is_empty() { relic_in_words(content, id).join(" ") } else { text.to_string() }
}

fn relic(content: &Content, id: RelicId) -> Preview {
    let relic = &content[id];
    let figure = Figure {
        name: relic.label.name.to_string(),
        art: relic.label.art("relic"),
        caption: relic.text.to_string(),
    };
    Preview { figures: vec![figure], sentences: relic_in_words(content, id), ..Preview::default() }
}

fn loadout(survey: &Survey, row: &Row) -> Preview {
    let Setup { deck, relics, .. } = loadouts::read(row.record());
    let (deck, relics) = (deck.unwrap_or_default(), relics.unwrap_or_default());
    let figure = |relic: &Row| Figure {
        name: relic.record().title().into(),
        art: super::compile::label(relic).art("relic"),
        caption: String::new(),
    };
    let copies = |names: &[String]| {
        let id = names[0]
            .strip_suffix('+')
            .filter(|_| survey.find("cards", &names[0]).is_none())
            .unwrap_or(&names[0]);
        let title = survey.find("cards", id).map_or(id, |card| card.record().title());
        vec![names.len().to_string(), format!("{title}{}", &names[0][id.len()..])]
    };
    let upgraded =
        deck.iter().filter(|name| survey.find("cards", name).is_none() && name.ends_with('+')).count();
    Preview {
        figures: relics.iter().filter_map(|id| survey.find("relics", id)).take(12).map(figure).collect(),
        sentences: vec![format!(
            "{}, {upgraded} of them upgraded, and {}.",
            counted(deck.len(), "card"),
            counted(relics.len(), "relic")
        )],
        table: Some(PreviewTable {
            headings: vec!["Copies", "Card"],
            rows: deck.chunk_by(|a, b| a == b).take(60).map(copies).collect(),
        }),
        ..Preview::default()
    }
}

fn when(moment: Moment) -> &'static str {
    match moment {
        Moment::CombatStart => "As each fight starts",
        Moment::FirstTurn => "On the first turn of each fight",
        Moment::Upkeep => "Before you draw each turn",
        Moment::TurnStart => "At the start of each turn",
        Moment::TurnEnd => "At the end of each turn",
        Moment::AttackPlayed => "After you play an attack",
        Moment::Attacked => "When you are hit",
        Moment::CombatEnd => "When you win a fight",
        Moment::Pickup => "When you gain this",
    }
}

pub fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
    let (id, survey) = (row.id().to_string(), Survey::of(document));
    let mut setup = Setup { enemies: Vec::new(), on_top: Vec::new(), ..base.clone() };
    match document[table].schema.name {
        "cards" => setup.on_top.push(id),
        "enemies" => setup.enemies.push(id),
        "encounters" => setup.encounter = Some(id),
        "loadouts" => {
            setup = Setup {
                loadout: Some(id),
                encounter: setup.encounter,
                stacked: setup.stacked,
                ..Setup::default()
            }
        }
        "relics" => {
            let relics = setup.relics.get_or_insert_with(|| super::plan::starting_relics(&survey));
            relics.extend((!relics.contains(&id)).then_some(id));
        }
        _ => return None,
    }
    if setup.encounter.as_ref().is_none_or(|id| survey.find("encounters", id).is_none()) {
        let gentlest = document
            .named("encounters")
            .live()
            .min_by_key(|row| Pool::read(row.record(), "pool").map_or(u8::MAX, |pool| pool as u8));
        setup.encounter = Some(gentlest.map(|row| row.id().to_string()).unwrap_or_default());
    }
    Some(setup)
}
