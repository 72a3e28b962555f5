//! Cards as they are shown, with their numbers filled in.

use super::markup::{self, Style};
use super::text::{Pair, Part, Placeholder, Template};
use crate::deck::vocabulary::CardType;
use crate::engine::{
    Card, CardDef, CardId, Content, EffectField, EnemyId, Fight, FighterId, Forecast, Hero,
    Keyword, KeywordDef, Label, Role, StateOwner, StatusId, say,
};
use crate::game::preview::{CardFace, Emphasis, Span};
use crate::table::words::capitalised;

/// No more than so many words are explained beside one card.
const EXPLANATIONS: usize = 16;

/// The card as it is in `fight`, with the numbers that would land.
pub fn in_fight(
    content: &Content,
    fight: &Fight,
    card: Card,
    pointed_at: Option<FighterId>,
) -> CardFace {
    let def = &content[card.def];
    let cost = match fight.cost_of(content, card) {
        Some(cost) if def.costs_x && cost == fight.counters.energy => "X".into(),
        Some(cost) => cost.to_string(),
        None => "?".into(),
    };
    let mut face = face(
        content,
        card.def,
        &fight.forecast(content, card, pointed_at),
        cost,
    );
    let bill = fight.other_costs_of(content, card);
    if !bill.is_empty() {
        face.second_cost = Some(bill[0].1.to_string());
        face.keywords
            .insert(0, say!(content, "Costs {1}", content.bill_in_words(&bill)));
    }
    let further = fight.upgrades_of(content, card);
    if further > 1 {
        face.name += &further.to_string();
    }
    let marks = content.counters(fight.states(), StateOwner::Card(card.uid));
    face.explanations.extend(
        marks
            .into_iter()
            .map(|(name, value)| (capitalised(&name.replace('_', " ")), value.to_string())),
    );
    face
}

/// A fight for a card to be looked at in, outside any hand.
pub fn showroom(content: &Content) -> Fight {
    Fight::practice(content, &Hero::new(70, 70), &[EnemyId::DUMMY])
}

pub fn printed(content: &Content, def: CardId) -> CardFace {
    in_fight(content, &showroom(content), Card { uid: 0, def }, None)
}

fn face(content: &Content, id: CardId, forecasts: &[Forecast], cost: String) -> CardFace {
    let card = &content[id];
    let text = spans(content, id, |placeholder| {
        number(card, placeholder, forecasts)
    });
    let keywords = card.keywords.iter().map(|keyword| &content[*keyword]);
    // Many designers write these words into the text themselves.
    let whole: String = text.iter().map(|span| span.text.as_str()).collect();
    let is_said = |keyword: &str| {
        whole
            .split(['.', ',', '\n'])
            .any(|sentence| sentence.trim().eq_ignore_ascii_case(keyword))
    };
    let unsaid = keywords
        .clone()
        .map(|keyword| keyword.label.name.to_string())
        .filter(|name| !is_said(name));
    // A type of the designer's own borrows the look of the usual one that it is most like.
    let like = if card.is_attack {
        CardType::Attack
    } else {
        CardType::Skill
    };
    let kind = CardType::named(&content[card.kind]).unwrap_or(like);
    CardFace {
        name: card.label.name.to_string(),
        cost: (!card.unplayable).then_some(cost),
        rarity: card.looks.rarity.name.to_string(),
        art: card.label.art(kind.name()),
        keywords: unsaid.collect(),
        explanations: explanations(content, id),
        type_name: Some(card.looks.kind.name.to_string()),
        type_colour: card.looks.kind.colour,
        rarity_colour: card.looks.rarity.colour,
        text,
        upgraded: card.upgraded,
        ..CardFace::default()
    }
}

/// What is explained beside a card: its keywords, the statuses that it gives, and whatever its text
/// names in square brackets.
fn explanations(content: &Content, id: CardId) -> Vec<(String, String)> {
    let card = &content[id];
    let keywords = card
        .keywords
        .iter()
        .map(|keyword| keyword_entry(&content[*keyword]));
    let hooked = card.behaviour.hooks.iter().flat_map(|hook| &hook.effects);
    let given = card
        .effects
        .iter()
        .chain(hooked)
        .filter(|effect| effect.op.def().has(EffectField::Status))
        .map(|effect| effect.arguments.status);
    // A status that has the card's name is what the card's own text tells of.
    let statuses = given
        .filter(|status| content[*status].label.name != card.label.name.trim_end_matches('+'))
        .map(|status| status_entry(content, status));
    let named = markup::bracketed(&card.text).filter_map(|name| entry_called(content, name));
    let mut entries = Vec::new();
    for entry in keywords.chain(statuses).chain(named).take(EXPLANATIONS) {
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries
}

fn keyword_entry(keyword: &KeywordDef) -> (String, String) {
    (keyword.label.name.to_string(), markup::plain(&keyword.text))
}

fn status_entry(content: &Content, id: StatusId) -> (String, String) {
    (
        content[id].label.name.to_string(),
        content.status_text(id, &"N"),
    )
}

fn entry_called(content: &Content, name: &str) -> Option<(String, String)> {
    let is_meant = |label: &Label| markup::calls(name, &label.id, &label.name);
    let status = content
        .statuses
        .iter()
        .position(|status| is_meant(&status.label));
    let keyword = || {
        content
            .keywords
            .iter()
            .find(|keyword| is_meant(&keyword.label))
    };
    status
        .map(|at| status_entry(content, StatusId(at as u16)))
        .or_else(|| keyword().map(keyword_entry))
}

/// A card's text with its markup worked out. `number` gives what a placeholder shows.
pub fn spans(content: &Content, id: CardId, number: impl Fn(Placeholder) -> Span) -> Vec<Span> {
    let of_this_face = |pair: Pair| Span {
        text: pair.on_face(content[id].upgraded).to_string(),
        emphasis: Emphasis::Number,
    };
    let shown = |name: &str| {
        let span = Placeholder::named(name).map(&number);
        Some(span.or_else(|| Pair::named(name).map(of_this_face))?.text)
    };
    let text = content
        .dictionary()
        .plurals
        .agree(&content.card_template(id), shown);
    let mut spans: Vec<Span> = Vec::new();
    for (bytes, style) in markup::stretches(&text) {
        let written = &text[bytes];
        let name = written.trim_matches(['[', ']']);
        let (words, emphasis) = match style {
            Style::Icon(icon) => (icon.sign, Emphasis::Keyword),
            Style::Bracketed if entry_called(content, name).is_some() => (name, Emphasis::Keyword),
            Style::Bold => (written, Emphasis::Number),
            Style::Plain | Style::Bracketed => (written, Emphasis::Plain),
        };
        let mut last_number = None;
        for part in Template::parse(words).0 {
            spans.push(match part {
                Part::Number(placeholder) => last_number.insert(number(placeholder)).clone(),
                Part::Pair(pair) => last_number.insert(of_this_face(pair)).clone(),
                Part::Words(words) | Part::Unknown(words) => Span {
                    text: agreeing(&words, last_number.take()),
                    emphasis,
                },
            });
        }
    }
    spans
}

/// A placeholder's number changes, and "card" or "time" after it has to follow.
fn agreeing(words: &str, number: Option<Span>) -> String {
    let Some(number) = number else {
        return words.into();
    };
    for (one, many) in [
        (" card", " cards"),
        (" time", " times"),
        (" copy", " copies"),
    ] {
        let rest = words
            .strip_prefix(&format!("{one}(s)"))
            .or(words.strip_prefix(many))
            .or(words.strip_prefix(one));
        if let Some(rest) = rest.filter(|rest| !rest.starts_with(char::is_alphabetic)) {
            return format!("{}{rest}", if number.text == "1" { one } else { many });
        }
    }
    words.into()
}

fn number(card: &CardDef, placeholder: Placeholder, forecasts: &[Forecast]) -> Span {
    let plain = |number: i32| Span {
        text: number.to_string(),
        emphasis: Emphasis::Number,
    };
    let Some(at) = placeholder.among(&card.effects) else {
        return plain(0);
    };
    let effect = &card.effects[at];
    // An effect that a cap kept from being reached shows what is printed.
    let Some(now) = forecasts.get(at) else {
        let printed = placeholder.amount_in(effect);
        return plain(printed.fixed().unwrap_or(0).abs());
    };
    if placeholder == Placeholder::Hits {
        return plain(now.times);
    }
    if effect.op.def().role == Role::Other {
        return plain(now.amount.abs());
    }
    let emphasis = match now
        .amount
        .cmp(&effect.amount.fixed().unwrap_or(now.amount).max(0))
    {
        std::cmp::Ordering::Less => Emphasis::Lowered,
        std::cmp::Ordering::Equal => Emphasis::Number,
        std::cmp::Ordering::Greater => Emphasis::Raised,
    };
    Span {
        text: now.amount.to_string(),
        emphasis,
    }
}
