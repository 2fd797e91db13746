//! A quotient as a law.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_kernels::sequence::Period;
use sprague_prover::misere::{Class, Quotient};
use sprague_rules::Position;

use super::presentation::Presentation;
use crate::emit::Writer;
use crate::form::{Form, LawKind, Pattern};
use crate::guess::period::{Periodic, periodic_form};
use crate::law::Law;

impl LawKind {
    /// Each heap has a class in a misère quotient, and the classes repeat.
    pub const QUOTIENT: Self = Self("quotient");
}

/// A quotient whose classes have names.
#[derive(Debug)]
pub struct NamedQuotient {
    quotient: Arc<Quotient>,
    presentation: Presentation,
}

impl NamedQuotient {
    /// Names the classes.
    pub fn new(quotient: Arc<Quotient>) -> Self {
        let presentation = Presentation::of(quotient.monoid(), quotient.classes().start());
        Self { quotient, presentation }
    }

    /// The quotient.
    pub fn quotient(&self) -> &Arc<Quotient> {
        &self.quotient
    }

    /// The name of each generator.
    pub fn generators(&self) -> &[String] {
        &self.presentation.generators
    }

    /// The two sides of each relation. The right one is the name of a class.
    pub fn relations(&self) -> &[(String, String)] {
        &self.presentation.relations
    }

    /// The name of a class.
    pub fn name(&self, class: Class) -> &str {
        &self.presentation.names[usize::from(class)]
    }

    /// The classes, with the shortest names first.
    pub fn classes(&self) -> &[Class] {
        &self.presentation.in_order
    }
}

impl Law {
    /// The law that a quotient proves of the outcome of one heap. `None` unless it is that of every heap.
    pub fn of_one_heap(quotient: &Quotient) -> Option<Self> {
        let theorem = quotient.theorem()?;
        Some(Self {
            theorem: Some(theorem.clone()),
            forms: vec![Arc::new(periodic_form(theorem, Quantity::Outcome)?)],
            checked: quotient.classes().end(),
            ..Self::none(quotient.game(), Quantity::Outcome, None)
        })
    }

    /// The law that is a quotient. `None` unless it is that of every heap.
    pub fn of_quotient(quotient: &Arc<Quotient>) -> Option<Self> {
        let form = QuotientForm {
            period: quotient.period()?,
            of_one_heap: periodic_form(quotient.theorem()?, Quantity::Outcome)?,
        };
        let law = Self { forms: vec![Arc::new(form)], ..Self::of_one_heap(quotient)? };
        Some(law.with_quotient(quotient))
    }

    /// The same law, with what is known of the quotient beside it.
    #[must_use]
    pub fn with_quotient(self, quotient: &Arc<Quotient>) -> Self {
        Self { quotient: Some(Arc::new(NamedQuotient::new(quotient.clone()))), ..self }
    }

    /// The same law, with the reason that a search for the quotient ended, unless it has a proof or a reason.
    #[must_use]
    pub fn stopped_by(self, reason: Option<Error>) -> Self {
        if self.theorem.is_some() {
            self
        } else {
            Self { stop_reason: reason.or(self.stop_reason), ..self }
        }
    }
}

/// The period of the heaps' classes. A function of one position can say only what follows for one heap.
#[derive(Debug)]
struct QuotientForm {
    period: Period,
    of_one_heap: Periodic,
}

impl Form for QuotientForm {
    fn kind(&self) -> LawKind {
        LawKind::QUOTIENT
    }

    fn sentence(&self) -> String {
        format!(
            "One heap alone has {}",
            self.of_one_heap.sentence().replacen("Period", "period", 1)
        )
    }

    fn name(&self) -> String {
        "a misère quotient".into()
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        self.of_one_heap.value(position, meter)
    }

    fn expression(&self) -> Option<String> {
        self.of_one_heap.expression()
    }

    fn emit(&self, law: &Law, writer: &mut Writer) -> Result<()> {
        self.of_one_heap.emit(law, writer)
    }

    fn pattern(&self) -> Option<Pattern> {
        let Period { preperiod, period } = self.period;
        Some(Pattern { preperiod, period, saltus: 0 })
    }
}
