//! The stand-in for a missing picture, drawn from a row's id and kind so that each row has its own.

use std::f32::consts::TAU;

use egui::ecolor::HsvaGamma;
use egui::{Painter, Rect, Shape, Stroke, Vec2};

use super::{Icon, paint_icon};
use crate::engine::mix;
use crate::game::preview::Art;
use crate::view::theme::{BEHIND_ART, CLEAR, DARK, ON_ART};

/// Words that designers use, for the icons that have other names.
const SYNONYMS: &[(&[&str], Icon)] = &[
    (
        &[
            "strike", "slash", "blade", "cut", "stab", "edge", "dagger", "knife",
        ],
        Icon::Sword,
    ),
    (
        &[
            "defend", "guard", "ward", "block", "armor", "armour", "brace", "parry",
        ],
        Icon::Shield,
    ),
    (&["grip", "fist", "punch"], Icon::HandFist),
    (&["bash", "smash", "forge", "maul"], Icon::Hammer),
    (
        &[
            "fire",
            "ember",
            "burn",
            "blaze",
            "cinder",
            "flare",
            "ash",
            "furnace",
            "firestorm",
            "salamander",
            "drake",
            "dragon",
        ],
        Icon::Flame,
    ),
    (
        &["poison", "venom", "acid", "toxin", "fume", "fumes", "vial"],
        Icon::FlaskConical,
    ),
    (&["slime", "ooze", "blood", "oil", "tar"], Icon::Droplet),
    (
        &["spark", "bolt", "shock", "volt", "thunderbolt", "storm"],
        Icon::Zap,
    ),
    (&["king", "queen", "lord", "tyrant"], Icon::Crown),
    (&["wolf", "wolves", "hound", "lapdog"], Icon::Dog),
    (
        &[
            "crow", "gull", "raven", "hawk", "owl", "kestrel", "heron", "petrel",
        ],
        Icon::Bird,
    ),
    (
        &["beetle", "mite", "spider", "moth", "tick", "wasp"],
        Icon::Bug,
    ),
    (
        &["wisp", "wraith", "spirit", "shade", "ghoul", "drowned"],
        Icon::Ghost,
    ),
    (&["golem", "automaton", "robot", "colossus"], Icon::Bot),
    (&["coin", "gold", "purse"], Icon::Coins),
    (
        &["fighter", "knight", "soldier", "veteran", "militia"],
        Icon::Swords,
    ),
    (
        &["cleric", "priest", "acolyte", "mend", "cure", "heal"],
        Icon::Cross,
    ),
    (&["dwarf"], Icon::Axe),
    (
        &["elf", "archer", "archers", "bandits", "fowler", "ballista"],
        Icon::BowArrow,
    ),
    (&["halfling"], Icon::Clover),
    (
        &["thief", "rogue", "pickpocket", "wrecker"],
        Icon::VenetianMask,
    ),
    (
        &["mage", "wizard", "witch", "magician", "magic_user", "siren"],
        Icon::WandSparkles,
    ),
    (&["skeleton", "skeletons"], Icon::Skull),
    (&["boar", "stag", "bear", "beast", "walrus"], Icon::PawPrint),
    (
        &["oak", "yew", "orchard", "hedge", "barkskin"],
        Icon::TreeDeciduous,
    ),
    (&["eel", "serpent", "kraken", "lamprey"], Icon::Fish),
    (&["crab", "pearl", "barnacle"], Icon::Shell),
    (&["tide", "undertow", "pool"], Icon::Droplets),
    (&["windmill"], Icon::Fan),
    (&["keg", "powder"], Icon::Bomb),
    (&["pike", "spear"], Icon::Sword),
    (&["rats"], Icon::Rat),
    (&["sleep", "slumber", "sleeper"], Icon::Moon),
    (&["ogre", "troll", "brute"], Icon::BicepsFlexed),
    (&["goblin", "goblins", "orc", "orcs"], Icon::Angry),
    (&["torch", "torchbearers"], Icon::FlameKindling),
    (&["slug"], Icon::Snail),
    (&["jelly"], Icon::Bubbles),
    (&["kelp", "creeper"], Icon::Sprout),
    (&["urchin", "thorn"], Icon::Asterisk),
    (&["wave"], Icon::WavesHorizontal),
    (&["fog", "fret", "mist"], Icon::CloudFog),
    (&["diver", "sailor"], Icon::Anchor),
    (&["clockwork", "engine"], Icon::Cog),
    (&["keeper", "lantern"], Icon::Lamp),
    (&["suitcase", "trunk", "hatbox", "porter"], Icon::Luggage),
];

fn icons_of(kind: &str) -> &'static [Icon] {
    use Icon::*;
    match kind {
        "attack" => &[
            Sword, Swords, Axe, Hammer, Pickaxe, Zap, Flame, Crosshair, BowArrow, HandFist, Bomb,
        ],
        "skill" => &[
            Shield, ShieldHalf, Feather, Wind, Eye, Footprints, FlaskRound, Hand, Hourglass,
            Compass, ScrollText,
        ],
        "character" => &[UserRound, Sword, Axe, Shield, BowArrow, Hammer],
        "power" | "spell" => &[Sun, Sparkles, Crown, Orbit, Atom, MoonStar, Infinity, Anvil],
        "generator" => &[Zap, Sun, Wind, Gem],
        "temple" => &[Landmark],
        "creature" => &[PawPrint, Swords, Axe, UserRound],
        "enemy" | "monster" => &[
            Skull, Ghost, Bug, Worm, Bone, ScanEye, PawPrint, Shell, Drama,
        ],
        "relic" | "artifact" | "equipment" => &[
            Gem, Key, Medal, Bell, Anchor, Trophy, Amphora, Clover, Diamond, Lamp, Scale,
        ],
        "player" => &[UserRound],
        "potion" => &[FlaskRound, FlaskConical, TestTubeDiagonal, Milk],
        "event" => &[ScrollText, BookOpen, Signpost, DoorOpen],
        "buff" | "powerup" => &[CircleArrowUp],
        "debuff" => &[CircleArrowDown],
        _ => &[CloudFog, Weight, Frown, Droplets, Ban],
    }
}

fn hash_of(art: &Art) -> u64 {
    // A hasher's result would be another in a browser, whose words are shorter.
    art.id
        .bytes()
        .fold(0, |hash, byte| mix(hash ^ u64::from(byte)))
}

pub fn icon_of(art: &Art) -> Icon {
    let by_word = |word: &str| {
        let synonym = SYNONYMS
            .iter()
            .find(|(words, _)| words.contains(&word))
            .map(|(_, icon)| *icon);
        synonym.or_else(|| Icon::try_from(word).ok().filter(|_| word.len() > 2))
    };
    let usual = icons_of(art.kind);
    let chosen = Icon::try_from(art.icon.as_str()).ok();
    chosen
        .or_else(|| {
            [art.id.as_str()]
                .into_iter()
                .chain(art.id.rsplit(['_', '-', ' ']))
                .find_map(by_word)
        })
        .unwrap_or(usual[(hash_of(art) % usual.len() as u64) as usize])
}

pub fn paint(painter: &Painter, rect: Rect, radius: u8, art: &Art) {
    let hash = hash_of(art);
    let dial = |index: u32| f32::from((hash >> (8 * index)) as u8) / 255.0;

    let usual = if art.kind == "player" {
        DARK.accent
    } else {
        DARK.muted
    };
    let mut tint = HsvaGamma::from(DARK.of_word(art.kind).unwrap_or(usual));
    // Cards keep close to their type's colour; enemies need telling apart more than grouping.
    tint.h = (tint.h
        + (dial(1) - 0.5)
            * if matches!(art.kind, "enemy" | "monster" | "character") {
                0.5
            } else {
                0.1
            })
    .rem_euclid(1.0);
    let tint = egui::Color32::from(tint);
    painter.rect_filled(
        rect,
        radius,
        BEHIND_ART.lerp_to_gamma(tint, 0.3 + 0.1 * dial(2)),
    );

    let size = rect.size().min_elem();
    if size > 36.0 {
        let painter = painter.with_clip_rect(rect.shrink(f32::from(radius) * 0.3));
        let corners = 3 + (dial(3) * 5.0) as usize;
        for ring in 0..4 {
            let reach = size * (0.44 + 0.27 * ring as f32);
            let turn = dial(4) + ring as f32 * 0.5 * dial(5) / corners as f32;
            let points = (0..corners).map(|at| {
                rect.center() + reach * Vec2::angled(TAU * (turn + at as f32 / corners as f32))
            });
            let outline = Stroke::new(1.0, tint.gamma_multiply(0.3 - 0.06 * ring as f32));
            let fill = if ring == 0 {
                tint.gamma_multiply(0.14)
            } else {
                CLEAR
            };
            painter.add(Shape::convex_polygon(points.collect(), fill, outline));
        }
    }
    let icon_size = if size > 36.0 {
        (size * 0.125).round() * 4.0
    } else {
        size * 0.62
    };
    paint_icon(
        painter,
        rect.center(),
        icon_of(art),
        icon_size,
        tint.lerp_to_gamma(ON_ART, 0.6),
    );
}
