//! A hook's condition, in the form that is quickest to fail.

use super::{Calculation, LineId, StatusId, Subject};
use crate::engine::formula::{Condition, Expression, Span};

/// Most conditions of hooks begin by asking which status the event is about, or how much. Those
/// parts take a comparison each, and only the rest is worked out.
#[derive(Clone)]
pub struct HookTest {
    amount: Span,
    status: Option<StatusId>,
    pub rest: Option<Box<Calculation>>,
}

impl HookTest {
    pub const NONE: Self = Self {
        amount: Span::ANYTHING,
        status: None,
        rest: None,
    };

    pub fn new(line: LineId, condition: &Condition<Subject>) -> Self {
        let mut test = Self::NONE;
        let parts = match condition {
            Condition::All(parts) => parts,
            only => std::slice::from_ref(only),
        };
        // Later parts stay in their order, since one before them may roll or have a fault.
        let taken = parts.iter().take_while(|part| test.take(part)).count();
        if taken < parts.len() {
            let rest = Condition::All(parts[taken..].to_vec());
            let rest = Calculation::new(line, |known| rest.compile_knowing(known));
            test.rest = Some(Box::new(rest));
        }
        test
    }

    /// Returns whether `part` is one of those that take a comparison.
    fn take(&mut self, part: &Condition<Subject>) -> bool {
        let Expression::Has(subject, span, true) = part.compile() else {
            return false;
        };
        match subject.def().name {
            "event.amount" if self.amount == Span::ANYTHING => self.amount = span,
            "event.status" if self.status.is_none() && span.contains(1) && !span.contains(0) => {
                self.status = Some(subject.status);
            }
            _ => return false,
        }
        true
    }

    /// Whether an event passes all but [`Self::rest`].
    #[inline(always)]
    pub fn admits(&self, amount: i32, status: Option<StatusId>) -> bool {
        self.amount.contains(amount) && (self.status.is_none() || self.status == status)
    }
}
