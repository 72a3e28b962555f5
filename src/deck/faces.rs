//! Cards as they are shown, with their numbers filled in.

use super::text::{Part, Placeholder, Template};
use crate::deck::vocabulary::CardType;
use crate::engine::{
    Card, CardDef, CardId, Content, EnemyId, Fight, FighterId, Forecast, Hero, Keyword, Role,
    StateOwner,
};
use crate::game::preview::{CardFace, Emphasis, Span};
use crate::table::words::capitalised;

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
            .insert(0, format!("Costs {}", content.bill_in_words(&bill)));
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
    let template = &content.card_template(id);
    let span = |part: &Part| match part {
        Part::Words(text) | Part::Unknown(text) => Span {
            text: text.to_string(),
            emphasis: Emphasis::Plain,
        },
        Part::Number(placeholder) => number(card, *placeholder, forecasts),
    };
    let keywords = card.keywords.iter().map(|keyword| &content[*keyword]);
    let text: Vec<_> = Template::parse(template).0.iter().map(span).collect();
    // Many designers write these words into the text themselves.
    let is_said = |keyword: &str| {
        let mut sentences = text
            .iter()
            .flat_map(|span| span.text.split(['.', ',', '\n']));
        sentences.any(|sentence| sentence.trim().eq_ignore_ascii_case(keyword))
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
        explanations: keywords
            .map(|keyword| (keyword.label.name.to_string(), keyword.text.to_string()))
            .collect(),
        type_name: Some(card.looks.kind.name.to_string()),
        type_colour: card.looks.kind.colour,
        rarity_colour: card.looks.rarity.colour,
        text,
        upgraded: card.upgraded,
        ..CardFace::default()
    }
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
        let printed = if placeholder == Placeholder::Hits {
            effect.times
        } else {
            effect.amount
        };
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
