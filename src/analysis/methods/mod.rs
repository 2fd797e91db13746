//! The methods that give the values of positions. Every question about positions goes through [`find`].

mod code;
mod compute;
mod formula;
mod inquiry;
mod kernel;
mod law;
mod misere;
mod show;
mod sieve;
mod slices;
mod window;

use sprague_core::wording::escaped_lines;
use sprague_core::{Error, ErrorKind, Result, Step};

use super::planner::plan;
pub(super) use inquiry::{Asked, Found, Inquiry};
pub(super) use kernel::valuation as kernel_valuation;
pub(super) use misere::or_inapplicable;
pub(super) use sieve::FixedSet;

/// Finds the answer, or a valuation that it can be read from.
pub(super) fn find<T>(mut inquiry: Inquiry<T>) -> Result<Found<T>> {
    try_every_method(&mut inquiry).map_err(|mut error| {
        if error.kind() != ErrorKind::Input
            && let Some(note) = inquiry.note_on_quotient()
        {
            error = error.with_note(&note);
        }
        with_note_of(inquiry.conjecture, error)
    })
}

/// Adds to the error of an undecided question that a conjecture would answer it, if one would.
pub(super) fn with_note_of(conjecture: Option<String>, error: Error) -> Error {
    match conjecture {
        Some(conjecture) if error.kind() != ErrorKind::Input => {
            let notes = format!(
                "\n= note: there is {conjecture}\
                 \n= help: --trust-conjecture answers from it"
            );
            Error::new(error.kind(), error.to_string() + &escaped_lines(&notes))
        }
        _ => error,
    }
}

fn try_every_method<T>(inquiry: &mut Inquiry<T>) -> Result<Found<T>> {
    let meter = inquiry.meter.clone();
    inquiry.plan_sieve()?;
    let step = plan(
        inquiry,
        &[
            &kernel::BriefKernel,
            &formula::LawInParams,
            &kernel::Kernel,
            &slices::KernelOfEachSlice,
            &law::KnownLaw,
            &code::CodeKernel,
            &compute::KeptTable,
            &compute::ShortSearch,
            &misere::TameByProof,
            &misere::MisereQuotient,
            &misere::TameByTable,
            &compute::PlanTable,
            &sieve::Sieve,
            &window::RepeatedWindow,
            &slices::LawOfEachSlice,
            &law::NewLaw,
            &formula::FittedFormula,
            &compute::Table,
            &compute::Search,
            &show::ConjectureToShow,
        ],
        &meter,
    )?;
    let cannot_compute = match (step, &inquiry.job) {
        (Step::Done(found), _) => return Ok(found),
        (Step::GaveUp(reason), _) => reason,
        (_, Err(reason)) => reason.clone(),
        _ => Error::out_of_reach("no method can answer this"),
    };
    match inquiry.why_no_law.take() {
        // Only a law could have answered, so what stopped that is the true cause.
        Some(cause) if cannot_compute.kind() == ErrorKind::OutOfReach => {
            let kind = if cause.stops_one_method() { cause.kind() } else { ErrorKind::OutOfReach };
            let message = cannot_compute.to_string();
            let shows_rules = message.contains('\n');
            let note = if shows_rules {
                format!("\n= note: no law was proved: {cause}")
            } else {
                format!(" ({cause})")
            };
            Err(Error::new(kind, message + &note))
        }
        _ => Err(cannot_compute),
    }
}
