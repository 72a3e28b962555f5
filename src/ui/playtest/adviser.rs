//! A profile that looks on at a game, so that it can take over at any point and tell why it does
//! what it does.

use crate::engine::Silent;
use crate::game::replay::Playback;
use crate::game::script::Scripted;
use crate::game::timeline::{RoomActions, Timeline};
use crate::game::{Bot, Line, Side, Tone};

pub struct Adviser<G: Scripted>(G::Bot, Side);

impl<G: Scripted> Adviser<G> {
    /// `None` unless `name` is a profile that can be played, and has learnt the tables. Also gives
    /// the lines for each action of this room that it would have chosen too, by the number of
    /// actions before it.
    pub fn after(
        game: &G,
        name: &str,
        side: Side,
        timeline: &Timeline,
    ) -> Option<(Self, Vec<(usize, Line)>)> {
        // A profile with errors gives no advice. They are shown when it is asked to play.
        let Ok(bot) = game.bot(name) else { return None };
        bot.profile().filter(|_| bot.has_learnt(0))?;
        let mut adviser = Self(bot, side);
        adviser.0.begin(timeline.seed().of_learner(0, 0));
        let RoomActions {
            offset,
            start,
            commands,
        } = timeline.stretch();
        let mut state = Playback::from(game, timeline.seed(), start, &[])
            .ok()?
            .state;
        let mut lines = Vec::new();
        for (before, command) in (offset..).zip(commands) {
            let followed = game.read_action(&state, command).and_then(|action| {
                lines.extend(
                    adviser
                        .witness(game, &state, &action)
                        .into_iter()
                        .map(|line| (before, line)),
                );
                game.act(&mut state, &action, &mut Silent)
            });
            if let Err(refusal) = followed {
                log::warn!(
                    "The profile {name} cannot follow action {}: {}",
                    before + 1,
                    refusal.0
                );
                return None;
            }
        }
        Some((adviser, lines))
    }

    /// Returns its reasons, if it would have done the same.
    pub fn witness(&mut self, game: &G, state: &G::State, action: &G::Action) -> Vec<Line> {
        if G::side_to_act(state) != self.1 {
            return Vec::new();
        }
        let mut twin = self.bot();
        self.0.witness(game, state, action);
        let reasons = twin
            .decide(game, state)
            .filter(|own| own == action)
            .and_then(|_| twin.reasons(game, state));
        let text = reasons
            .map(|reasons| reasons.lines.join("\n"))
            .filter(|text| !text.is_empty());
        Vec::from_iter(text.map(|text| Line {
            text,
            tone: Tone::Reason,
            lead: None,
        }))
    }

    pub fn bot(&self) -> G::Bot {
        self.0.clone()
    }
}
