use crate::{Error, Meter, Result, Work};

/// What came of giving a method some work.
#[derive(Debug)]
pub enum Step<T> {
    /// It has the answer.
    Done(T),
    /// It needs more work.
    Unfinished,
    /// It has nothing more to offer: it does not suit this question, or it has done its small part.
    Inapplicable,
    /// No amount of work would help it, for this reason.
    GaveUp(Error),
}

impl<T> Step<T> {
    /// Converts the answer, if there is one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Done(answer) => Step::Done(convert(answer)),
            Self::Unfinished => Step::Unfinished,
            Self::Inapplicable => Step::Inapplicable,
            Self::GaveUp(reason) => Step::GaveUp(reason),
        }
    }
}

impl Meter {
    /// Runs a method with an allowance of work. The errors that stop only this method become values,
    /// so those that are left end the whole question: bad input, the time limit and an interrupt.
    pub fn step<T>(
        &self,
        allowance: Work,
        method: impl FnOnce() -> Result<Step<T>>,
    ) -> Result<Step<T>> {
        match self.attempt(allowance, method) {
            Ok(Some(step)) => Ok(step),
            Ok(None) => Ok(Step::Unfinished),
            Err(error) if error.stops_one_method() => Ok(Step::GaveUp(error)),
            Err(error) => Err(error),
        }
    }
}
