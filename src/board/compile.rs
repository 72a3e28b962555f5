//! Turns rows into content. Whatever is wrong in a row is left out, so that a preview can show the
//! rest.

use smol_str::SmolStr;

use super::content::*;
use super::schema::NEUTRAL;
use super::vocabulary::{
    Aim, CONDITIONS, CardType, Op, Rank, Reach, Subject, Trait, TriggerEvent, VOCABULARY, Watch,
};
use crate::engine::{Keyword, Label};
use crate::game::catalogue::Catalogue;
use crate::language::{Formula, Term};
use crate::table::{Names, Notation, Record, Value};

struct Compiler<'a> {
    rows: &'a Catalogue<'a>,
    alignments: Vec<Alignment>,
    evaders: Vec<SmolStr>,
}

pub fn compile(rows: &Catalogue) -> Content {
    let document = rows.lookup.document;
    let evaders = document
        .spell_out(Names::Coined("evader"))
        .into_iter()
        .take(EVADER_LIMIT)
        .map(|(name, _)| name.into());
    let mut compiler = Compiler {
        rows,
        alignments: Vec::new(),
        evaders: evaders.collect(),
    };
    compiler.place_alignments();
    let mut cards = rows.compile("cards", |card| compiler.card(card));
    for name in ["Seat of Power", "Box"] {
        let stand_in = Value::object([("name", name.into()), ("type", "artifact".into())]);
        cards.push(compiler.card(document.named("cards").schema.record(&stand_in)));
    }
    let pair = |energy, mana| Resources {
        energy: rows.amount(energy),
        mana: rows.amount(mana),
    };
    Content {
        gods: compiler.gods(),
        decks: rows.compile("decks", |deck| Deck {
            label: Label::of(deck),
            cards: holdings(rows, deck, "cards"),
            profile: deck.id("profile"),
        }),
        cards,
        alignments: compiler.alignments,
        evaders: compiler.evaders,
        rules: Rules {
            life: rows.amount("life"),
            start: pair("starting_energy", "starting_mana"),
            black_bonus: rows.amount("black_bonus"),
            income: pair("seat_energy", "seat_mana"),
            box_cost: rows.amount("box_cost"),
            box_width: rows.amount("box_width"),
            leak: rows.amount("leak"),
            turn_limit: rows.amount("turn_limit") as u32,
            deck_limit: rows.amount("deck_limit") as u32,
        },
    }
}

fn holdings(rows: &Catalogue, deck: Record, list: &str) -> Vec<Holding> {
    let entry = |entry: Record| {
        Some((
            CardId(rows.number("cards", &entry.id("card"))?),
            entry.int("count") as u32,
        ))
    };
    Holding::gather(deck.records(list).filter_map(entry).take(1000))
}

impl Compiler<'_> {
    fn card_named(&self, id: &str) -> Option<CardId> {
        self.rows.number("cards", id).map(CardId)
    }

    fn alignment_named(&self, id: &str) -> Option<AlignmentId> {
        let place = || {
            self.rows
                .number("alignments", id)
                .filter(|place| (*place as usize) < ALIGNMENT_LIMIT)
        };
        if id == NEUTRAL {
            Some(AlignmentId(0))
        } else {
            place().map(|place| AlignmentId(place as u8 + 1))
        }
    }

    fn alignments_in(&self, record: Record, field: &str) -> Vec<AlignmentId> {
        record
            .ids(field)
            .filter_map(|id| self.alignment_named(&id))
            .collect()
    }

    fn place_alignments(&mut self) {
        let neutral = (
            Label {
                id: NEUTRAL.into(),
                name: "Neutral".into(),
                ..Label::default()
            },
            Vec::new(),
        );
        let rows = self
            .rows
            .lookup
            .document
            .named("alignments")
            .rows()
            .iter()
            .take(ALIGNMENT_LIMIT);
        let own = rows.map(|row| {
            (
                Label::of(row.record()),
                self.alignments_in(row.record(), "parents"),
            )
        });
        let alignment = |(at, (label, parents)): (usize, _)| Alignment {
            label,
            parents,
            ancestry: Alignments(1 << at | 1),
        };
        let mut all: Vec<_> = [neutral]
            .into_iter()
            .chain(own)
            .enumerate()
            .map(alignment)
            .collect();
        // A line of parents is no longer than there are alignments, loop or none.
        for at in (0..all.len()).cycle().take(all.len().pow(2)) {
            all[at].ancestry.0 = all[at]
                .parents
                .iter()
                .fold(all[at].ancestry.0, |bits, parent| {
                    bits | all[usize::from(parent.0)].ancestry.0
                });
        }
        self.alignments = all;
    }

    fn card(&self, card: Record) -> Card {
        let kind = card
            .keyword::<CardType>("type")
            .unwrap_or(CardType::Creature);
        // What a type ignores is not left to count after all.
        let applies = |field: &str| {
            card.shape
                .field(field)
                .is_some_and(|field| field.applies_to(card))
        };
        let int = |field| if applies(field) { card.int(field) } else { 0 };
        let list = |field| card.records(field).filter(move |_| applies(field));
        let own_alignments = self.alignments_in(card, "alignments");
        let aim = card
            .keyword::<Aim>("target")
            .filter(|_| applies("target"))
            .unwrap_or(Aim::None);
        let evaders = card
            .ids("evaders")
            .filter_map(|name| self.evaders.iter().position(|known| *known == name));
        let stats = Stats {
            attack: int("attack"),
            defence: int("defence"),
            movement: int("move"),
            attack_range: int("attack_range"),
            defence_range: int("defence_range"),
            evaders: evaders.fold(0, |bits, at| bits | 1 << at),
            indestructible: card.flag("indestructible"),
            unblockable: card.flag("unblockable"),
            unbounded: card.flag("unbounded"),
        };
        let fails_against = self
            .alignments_in(card, "fails_against")
            .into_iter()
            .filter(|_| applies("fails_against"));
        Card {
            label: Label::of(card),
            kind,
            cost: Resources {
                energy: int("energy"),
                mana: int("mana"),
            },
            upkeep: Resources {
                energy: int("upkeep_energy"),
                mana: int("upkeep_mana"),
            },
            stats: if kind.is_piece() {
                stats.within_bounds()
            } else {
                stats
            },
            attack_delay: int("attack_delay") as u32,
            alignments: Alignments(own_alignments.iter().fold(1, |bits, own| {
                bits | self.alignments[usize::from(own.0)].ancestry.0
            })),
            own_alignments,
            fails_against: Alignments(
                fails_against.fold(0, |bits, alignment| bits | 1 << alignment.0),
            ),
            aim: if kind.attaches() && matches!(aim, Aim::None | Aim::Square) {
                Aim::OwnPiece
            } else {
                aim
            },
            effects: list("effects")
                .filter_map(|effect| self.effect(effect))
                .collect(),
            triggers: list("triggers")
                .filter_map(|trigger| self.trigger(trigger))
                .take(TRIGGER_LIMIT)
                .collect(),
            duration: int("duration") as u32,
            god: self
                .rows
                .number("gods", &card.id("god"))
                .filter(|_| applies("god"))
                .map(GodId),
            level: int("level") as u32,
            set: card.text("set").trim().into(),
            text: card.text("text").into(),
        }
    }

    fn trigger(&self, trigger: Record) -> Option<Trigger> {
        Some(Trigger {
            on: trigger.keyword::<TriggerEvent>("on")?,
            watch: trigger.keyword::<Watch>("watch")?,
            cost: Resources {
                energy: trigger.int("energy"),
                mana: trigger.int("mana"),
            },
            aim: trigger.keyword::<Aim>("target")?,
            range: trigger.int("range"),
            limit: trigger.int("limit") as u8,
            open: trigger.flag("open"),
            when: self.condition(trigger),
            effects: trigger
                .records("do")
                .filter_map(|effect| self.effect(effect))
                .collect(),
        })
    }

    fn effect(&self, effect: Record) -> Option<Effect> {
        let op = effect.keyword::<Op>("op")?;
        let worded = effect
            .formula("amount")
            .map_or(Some(Formula::Number(effect.int("amount"))), |line| {
                VOCABULARY.formula(line).ok()
            })?;
        Some(Effect {
            op,
            amount: Phrase {
                resolved: worded.resolve(&mut |term| self.subject(term))?.compile(),
                worded,
            },
            card: if op.has_card() {
                self.card_named(&effect.id("card"))?
            } else {
                CardId::default()
            },
            reach: effect
                .keyword::<Reach>("target")
                .filter(|_| !matches!(op, Op::Reflect | Op::Expire))
                .or(op.usual_reach()),
            within: effect.int("within"),
            when: self.condition(effect),
        })
    }

    fn condition(&self, owner: Record) -> Option<When> {
        let worded = VOCABULARY
            .condition(&CONDITIONS.print(owner.written("when")?)?)
            .ok()?;
        Some(Phrase {
            resolved: worded.resolve(&mut |term| self.subject(term))?.compile(),
            worded,
        })
    }

    fn subject(&self, term: &Term<Subject>) -> Option<Subject> {
        let name = term.name();
        Some(match term.word.meaning {
            Subject::Of(whose, Trait::Alignment(_)) => {
                Subject::Of(whose, Trait::Alignment(self.alignment_named(name)?))
            }
            Subject::Of(whose, Trait::Card(_)) => {
                Subject::Of(whose, Trait::Card(self.card_named(name)?))
            }
            Subject::Of(whose, Trait::State(_)) => {
                Subject::Of(whose, Trait::State(self.card_named(name)?))
            }
            Subject::Of(whose, Trait::Type(_)) => {
                Subject::Of(whose, Trait::Type(CardType::named(name)?))
            }
            Subject::Pieces { are_own, .. } => Subject::Pieces {
                are_own,
                kind: term.filter("type").and_then(CardType::named),
                alignment: term
                    .filter("alignment")
                    .and_then(|id| self.alignment_named(id)),
            },
            plain => plain,
        })
    }

    fn gods(&self) -> Vec<God> {
        let rows = self.rows;
        let document = self.rows.lookup.document;
        let rank = |god: Record| god.keyword::<Rank>("rank").unwrap_or(Rank::Minor);
        let mut gods = rows.compile("gods", |god| God {
            label: Label::of(god),
            rank: rank(god),
            offers: Vec::new(),
            temple: None,
            lesser: Vec::new(),
        });
        for card in document
            .named("cards")
            .live()
            .filter(|card| card.record().keyword::<CardType>("type") == Some(CardType::Temple))
        {
            if let Some(god) = rows.number("gods", &card.record().id("god")) {
                gods[god as usize]
                    .temple
                    .get_or_insert(CardId(rows.place(card)));
            }
        }
        let mut of_alignment = vec![None; self.alignments.len()];
        for row in document.named("gods").live() {
            let id = GodId(rows.place(row));
            let god = row.record();
            let (home, alignment, spells) = match rank(god) {
                Rank::Half => (rows.number("gods", &god.id("serves")), None, 0),
                Rank::Root => (Some(id.0), Some(AlignmentId(0)), usize::MAX),
                _ => (
                    Some(id.0),
                    self.alignment_named(&god.id("alignment")),
                    usize::MAX,
                ),
            };
            let offers = [god.id("avatar")]
                .into_iter()
                .chain(god.ids("interferences").take(spells))
                .filter_map(|card| self.card_named(&card));
            if let Some(home) = home {
                gods[home as usize]
                    .offers
                    .extend(offers.map(|card| (card, id)));
            }
            alignment
                .into_iter()
                .for_each(|alignment| _ = of_alignment[usize::from(alignment.0)].get_or_insert(id));
        }
        for (alignment, god) in self.alignments.iter().zip(&of_alignment).skip(1) {
            let parents = if alignment.parents.is_empty() {
                &[AlignmentId(0)][..]
            } else {
                &alignment.parents
            };
            for (greater, god) in parents
                .iter()
                .filter_map(|parent| of_alignment[usize::from(parent.0)].zip(*god))
            {
                let lesser = &mut gods[greater.0 as usize].lesser;
                lesser.extend((!lesser.contains(&god)).then_some(god));
            }
        }
        gods
    }
}
