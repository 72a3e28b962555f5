//! Damaged input for every reader, on every template. A case is made from its number alone.
//!
//! `cargo test` plays the first few, and `FUZZ=1000..200000 cargo test fuzz -- --nocapture` any
//! others.

mod damage;
mod shipped;
mod targets;
mod words;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use targets::Sample;

use crate::engine::Seed;
use crate::rule_sets::kit::Tables;
use crate::rule_sets::templates::TEMPLATES;
use crate::rule_sets::{RuleSet, with_game};

const USUAL: Range<u64> = 0..300;

fn asked_for() -> Option<Range<u64>> {
    let range = std::env::var("FUZZ").ok()?;
    let (first, end) = range
        .split_once("..")
        .expect("FUZZ is a range such as 0..1000");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

#[test]
fn damaged_input_is_read_or_refused() {
    let samples: Vec<_> = TEMPLATES
        .iter()
        .map(|template| Sample::of(template.document()))
        .collect();
    let fails = |case: &u64| {
        let mut luck = Seed::given_or_fresh(case + 1).stream(0, 0);
        let mut input = String::new();
        let began = Instant::now();
        let sample = &samples[luck.index(samples.len())];
        let attempt = || with_game!(RuleSet::of(&sample.document), G => sample.attempt::<G>(&mut luck, &mut input));
        let has_failed = catch_unwind(AssertUnwindSafe(attempt)).is_err();
        if has_failed || began.elapsed().as_secs() >= 2 {
            println!("case {case}, after {:.1?}: {input:.600}", began.elapsed());
        }
        has_failed
    };
    assert_eq!(
        asked_for()
            .unwrap_or(USUAL)
            .filter(fails)
            .collect::<Vec<_>>(),
        [0; 0]
    );
}

/// Among the cases above, too few fall to these readers to reach their corners.
#[test]
fn damaged_words_are_read_or_refused() {
    let sample = Sample::of(Tables::of("blank").0);
    for case in asked_for().unwrap_or(USUAL) {
        let mut luck = Seed::given_or_fresh(case + 1).stream(0, 0);
        let mut input = String::new();
        let attempt = || match case % 2 {
            0 => sample.rules_text(&mut luck, &mut input),
            _ => sample.sheet_of_words(&mut luck, &mut input),
        };
        let outcome = catch_unwind(AssertUnwindSafe(attempt));
        assert!(outcome.is_ok(), "case {case}: {input:.600}");
    }
}
