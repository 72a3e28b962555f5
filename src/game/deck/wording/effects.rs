//! Effects, and the cards that they select.

use super::Voice;
use super::subjects::{lying_in, with_article};
use crate::game::Keyword;
use crate::game::deck::content::{Amount, CardOp, Does, Effect, Selector};
use crate::game::deck::text::Placeholder;
use crate::game::deck::vocabulary::{Lasts, Moment, Pick, Pile, Place, Target};

pub fn pile_name(pile: Pile) -> &'static str {
    match pile {
        Pile::Discard => "your discard pile",
        Pile::Draw => "your draw pile",
        Pile::Hand => "your hand",
        Pile::Top => "the top of your draw pile",
        Pile::Exhaust => "your exhaust pile",
        Pile::Aside => "the cards set aside",
        Pile::Gone => "nowhere",
    }
}

fn lasting(lasts: Lasts) -> &'static str {
    match lasts {
        Lasts::Fight => "",
        Lasts::Turn => " this turn",
        Lasts::UntilPlayed => " until played",
        Lasts::Run => " for good",
    }
}

/// `None` unless the sign is that of the whole amount.
pub(super) fn without_minus(words: &str) -> Option<&str> {
    words
        .strip_prefix('-')
        .or(words.strip_prefix("minus "))
        .filter(|rest| !rest.contains(" plus ") && !rest.contains(" minus "))
}

/// How much of something, without its sign.
struct Size {
    words: String,
    /// It can stand before its noun, as `3` and `X` can.
    is_short: bool,
    is_one: bool,
    is_negative: bool,
}

impl Size {
    /// `3 block`, or `block equal to your HP`.
    fn of(&self, noun: &str) -> String {
        if self.is_short {
            format!("{} {noun}", self.words)
        } else {
            format!("{noun} equal to {}", self.words)
        }
    }

    fn count(&self, one: &str, many: &str) -> String {
        if self.is_one { with_article(one) } else { self.of(many) }
    }
}

impl Voice<'_> {
    fn size(self, amount: Amount, placeholder: Option<Placeholder>) -> Size {
        let words = self.amount(amount);
        let unsigned = without_minus(&words);
        let (is_negative, words) = (unsigned.is_some(), unsigned.unwrap_or(&words).to_owned());
        let placeholder = placeholder.filter(|_| amount.fixed().is_some());
        Size {
            is_short: !words.contains(' '),
            is_one: words == "1",
            is_negative,
            words: placeholder.map_or(words, |placeholder| placeholder.to_string()),
        }
    }

    /// `None` for the doer, and empty for an opponent who needs no naming.
    fn whom(self, target: Target) -> Option<&'static str> {
        Some(match (target, self.as_player) {
            (Target::Doer, _) | (Target::Player, true) => return None,
            (Target::Ally, _) => "a random ally",
            (Target::Allies, _) => "all allies",
            (Target::Attacker, _) => "the attacker",
            (_, false) => "you",
            (Target::Opponent, _) if self.aimed => "",
            (Target::Opponent, _) if self.moment == Some(Moment::Attacked) => "the attacker",
            (Target::Opponent, _) if self.moment == Some(Moment::DamageDealt) => "the target",
            (Target::Random, _) => "a random enemy",
            _ => "all enemies",
        })
    }

    /// A phrase such as `deal 6 damage to all enemies 2 times`. The placeholders stand for its amount and its
    /// times.
    pub(super) fn effect(self, effect: &Effect, [amount, times]: [Option<Placeholder>; 2]) -> String {
        let mut size = self.size(effect.amount, amount);
        // Only some deeds have another verb for a loss.
        if size.is_negative
            && !matches!(effect.does, Does::Apply(_) | Does::MaxHp | Does::Energy | Does::Gold | Does::Var(_))
        {
            size = Size { words: self.amount(effect.amount), is_one: false, ..size };
        }
        let (deed, times) = (self.deed(effect, &size), self.size(effect.times, times));
        let repeated = match times.words.strip_prefix("the number of ") {
            _ if times.is_one => deed,
            _ if times.is_short => format!("{deed} {} times", times.words),
            Some(things) => format!(
                "{deed} for each of {}{things}",
                if things.starts_with("those") { "" } else { "the " }
            ),
            None => format!("{deed} as many times as {}", times.words),
        };
        self.provided(effect.when, repeated)
    }

    fn deed(self, effect: &Effect, size: &Size) -> String {
        let (content, whom) = (self.content, self.whom(effect.target));
        let joined = |preposition: &str| {
            whom.filter(|whom| !whom.is_empty())
                .map(|whom| format!(" {preposition} {whom}"))
                .unwrap_or_default()
        };
        let them = whom.map(|whom| if whom.is_empty() { "the target" } else { whom });
        let making = |whom: Option<&str>, deed: String| {
            whom.map_or(deed.clone(), |whom| format!("make {whom} {deed}"))
        };
        let change =
            |noun: &str| format!("{} {}", if size.is_negative { "lose" } else { "gain" }, size.of(noun));
        let the_player = (!self.as_player).then_some("you");
        match effect.does {
            Does::Hit | Does::RawDamage if whom.is_none() => format!("take {}", size.of("damage")),
            Does::Hit | Does::RawDamage => format!("deal {}{}", size.of("damage"), joined("to")),
            Does::Block | Does::RawBlock => making(them, format!("gain {}", size.of("block"))),
            Does::Apply(status) if whom.is_some() && !size.is_negative => {
                format!("apply {}{}", size.of(&content.status_name(status)), joined("to"))
            }
            Does::Apply(status) => making(them, change(&content.status_name(status))),
            Does::Heal => making(them, format!("heal {}", size.of("HP"))),
            Does::LoseHp => making(them, format!("lose {}", size.of("HP"))),
            Does::MaxHp => making(them, change("maximum HP")),
            Does::Draw => {
                making(the_player, format!("draw {}", size.of(if size.is_one { "card" } else { "cards" })))
            }
            Does::Energy => making(the_player, change("energy")),
            Does::Gold => making(the_player, change("gold")),
            Does::AddCard(card, pile) => {
                let name = &content[card].label.name;
                format!(
                    "add {} to {}",
                    size.count(name, &format!("copies of {name}")),
                    self.destination(pile)
                )
            }
            Does::ToCards(cards, op) => self.to_cards(&content[cards], op, size),
            Does::Var(var) => {
                let counter = format!(
                    "{} {} counter",
                    them.map_or("its".into(), |them| format!("{them}'s").replace("you's", "your")),
                    content[var.var]
                );
                let verb = [("set", "to"), ("raise", "by"), ("lower", "by")]
                    [usize::from(var.adds) + usize::from(var.adds && size.is_negative)];
                format!(
                    "{} {counter} {} {}{}",
                    verb.0,
                    verb.1,
                    if var.adds { size.words.clone() } else { self.amount(effect.amount) },
                    lasting(var.lasts)
                )
            }
            Does::Summon(enemy) if effect.amount == Amount::Fixed(0) => {
                format!("summon {}", with_article(&content[enemy].label.name))
            }
            Does::Summon(enemy) => {
                format!("summon {} with {}", with_article(&content[enemy].label.name), size.of("HP"))
            }
            Does::Flee => making(them, "flee".into()),
            Does::SetMove(name) => making(them, format!("switch to {}", content[name])),
        }
    }

    fn destination(self, pile: Pile) -> &'static str {
        if self.moment.is_some_and(Moment::is_outside_fights) { "your deck" } else { pile_name(pile) }
    }

    fn to_cards(self, selector: &Selector, op: CardOp, size: &Size) -> String {
        let cards = self
            .selection(selector, if matches!(op, CardOp::Move(_) | CardOp::Play) { "from" } else { "in" });
        match op {
            CardOp::Move(Pile::Discard) if cards == "all cards from your hand" => "discard your hand".into(),
            CardOp::Move(Pile::Discard) => format!("discard {}", cards.replace(" from your hand", "")),
            CardOp::Move(Pile::Exhaust) => format!("exhaust {cards}"),
            CardOp::Move(Pile::Aside) => format!("set aside {cards}"),
            CardOp::Move(Pile::Gone) => format!("remove {cards}"),
            CardOp::Move(Pile::Top) => format!("put {cards} on top of your draw pile"),
            CardOp::Move(pile) => format!("put {cards} into {}", pile_name(pile)),
            CardOp::Copy { pile, upgraded } => {
                let adjective = if upgraded { "upgraded " } else { "" };
                format!(
                    "add {} of {cards} to {}",
                    size.count(&format!("{adjective}copy"), &format!("{adjective}copies")),
                    self.destination(pile)
                )
            }
            CardOp::Upgrade(lasts) => format!("upgrade {cards}{}", lasting(lasts)),
            CardOp::SetCost(lasts) => format!("make {cards} cost {}{}", size.words, lasting(lasts)),
            CardOp::Retain => format!("retain {cards}"),
            CardOp::Play => format!("play {cards}"),
            CardOp::Repeat => format!("repeat {cards}"),
        }
    }

    fn selection(self, selector: &Selector, preposition: &str) -> String {
        let (filter, count) = (selector.filter, self.size(selector.count, None));
        let names = [filter.tag, filter.family]
            .into_iter()
            .flatten()
            .map(|name| self.content[name].replace('_', " "));
        let adjectives: String = filter
            .rarity
            .map(|rarity| rarity.name().to_owned())
            .into_iter()
            .chain(names)
            .map(|word| word + " ")
            .collect();
        let noun = format!("{adjectives}{}", filter.kind.map_or("card", Keyword::name));
        let plural = format!("{noun}{}", if noun.ends_with('s') { "es" } else { "s" });
        let counted = if count.is_one { noun.clone() } else { count.of(&plural) };
        let which = match (selector.place, selector.pick) {
            (Place::This | Place::Event, _) => {
                let tests = [
                    (noun != "card").then(|| format!("it is {}", with_article(&noun))),
                    selector.when.map(|when| self.condition(when)),
                ];
                let tests = tests.into_iter().flatten().collect::<Vec<_>>().join(" and ");
                let which = if selector.place == Place::This { "this" } else { "that" };
                return format!(
                    "{which} card{}",
                    if tests.is_empty() { tests } else { format!(" (if {tests})") }
                );
            }
            (Place::Last, Pick::All) if noun == "card" && selector.when.is_none() => return "it".into(),
            (_, Pick::All) => format!("all {plural}"),
            (_, Pick::Random) => count.count(&format!("random {noun}"), &format!("random {plural}")),
            (_, Pick::Top) => format!("the top {counted}"),
            (_, Pick::Choose) => count.count(&noun, &plural),
            (_, Pick::UpTo) => format!("up to {}{counted}", if count.is_one { "1 " } else { "" }),
        };
        let among = if selector.among > 0 { format!(" out of {}", selector.among) } else { String::new() };
        let when = selector.when.map(|when| format!(" where {}", self.condition(when))).unwrap_or_default();
        format!("{which}{among}{}{when}", lying_in(selector.place, preposition))
    }
}
