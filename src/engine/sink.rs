//! Where a game's events go.

pub trait Sink<Event> {
    /// The event is only made if someone is listening, so a batch pays nothing for it.
    fn emit(&mut self, event: impl FnOnce() -> Event);

    /// Whether it is worth working out what only an event would tell.
    fn is_listening(&self) -> bool {
        true
    }
}

pub struct Silent;

impl<Event> Sink<Event> for Silent {
    fn emit(&mut self, _: impl FnOnce() -> Event) {}

    fn is_listening(&self) -> bool {
        false
    }
}

impl<Event> Sink<Event> for Vec<Event> {
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
