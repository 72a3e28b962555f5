//! Where a game's events go.

pub trait Sink<Event> {
    /// The event is only made if someone is listening, so a batch pays nothing for it.
    fn emit(&mut self, event: impl FnOnce() -> Event);
}

pub struct Silent;

impl<Event> Sink<Event> for Silent {
    #[inline(always)]
    fn emit(&mut self, _: impl FnOnce() -> Event) {}
}

impl<Event> Sink<Event> for Vec<Event> {
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
