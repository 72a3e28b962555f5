//! Where a game's events go, and where the answers to its questions come from.

pub trait Sink<Event> {
    /// The event is only made if someone is listening, so a batch pays nothing for it.
    fn emit(&mut self, event: impl FnOnce() -> Event);

    /// Whether it is worth working out what only an event would tell.
    fn is_listening(&self) -> bool {
        true
    }

    /// The reply to a question that an action has come to, if the player has given it already.
    fn answer(&mut self) -> Option<Answer> {
        None
    }
}

/// The number of what was chosen, or `None` to decline.
pub type Answer = Option<u32>;

pub struct Silent;

impl<Event> Sink<Event> for Silent {
    #[inline(always)]
    fn emit(&mut self, _: impl FnOnce() -> Event) {}

    #[inline(always)]
    fn is_listening(&self) -> bool {
        false
    }
}

impl<Event> Sink<Event> for Vec<Event> {
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
