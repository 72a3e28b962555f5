//! A decision in words.

use super::decide::Bar;
use super::{Choice, Move, Profile, Standing, Thought};

const MOVES_LISTED: usize = 6;

impl Profile {
    /// What decided it, then each rule that held, then the moves by score.
    pub fn explain<A>(
        &self,
        thought: &Thought<A>,
        name: impl Fn(&Move<A>) -> String,
    ) -> Vec<String> {
        let mut lines = Vec::from_iter(
            thought
                .opening
                .map(|at| format!("The opening has {}.", self.opening[at].1)),
        );
        let mut idle = Vec::new();
        for ((number, rule), standing) in (1..).zip(&self.rules).zip(&thought.standings) {
            lines.push(match standing {
                Standing::DoesNotHold => {
                    idle.push(number.to_string());
                    continue;
                }
                Standing::Waiting => continue,
                Standing::Fired => format!("Rule {number} applies: {}", rule.sentence),
                Standing::TargetAbsent => {
                    format!("Rule {number} is passed over: its target is not there.")
                }
                Standing::Unplayable => {
                    format!("Rule {number} is passed over: it cannot be played now.")
                }
                Standing::Outranked => {
                    format!("Rule {number} holds, but something comes before it.")
                }
            });
        }
        lines.extend((!idle.is_empty()).then(|| format!("Not holding: rule {}.", idle.join(", "))));
        let mut moves: Vec<_> = thought.moves.iter().zip(&thought.bars).collect();
        moves.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        let scores = moves
            .iter()
            .take(MOVES_LISTED)
            .map(|(each, bar)| match bar {
                None => format!("{} {:.1}", name(each), each.score),
                Some(Bar::Avoided(rule)) => {
                    format!("{} (avoided by rule {})", name(each), rule + 1)
                }
                Some(Bar::SpellCondition) => format!("{} (its condition fails)", name(each)),
            });
        let scores = scores.collect::<Vec<_>>().join(", ");
        lines.extend(match thought.choice {
            _ if moves.is_empty() => None,
            Choice::Nothing => Some(format!("Nothing is worth doing. Scores: {scores}.")),
            _ => Some(format!("Scores: {scores}.")),
        });
        lines
    }
}
