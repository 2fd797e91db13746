//! The Grundy values of take-and-break games whose moves may leave three heaps or more.
//!
//! A heap of `n` has about `n²/12` ways to fall into three, and far more to fall into more. So the ways are
//! never visited. Both methods keep, for each total, the set of the values that it has when it is shared
//! out, as a row of bits. One more heap then turns a whole set into another.
//!
//! | Method | Codes | Time for `n` heaps with values below `v` |
//! |---|---|---|
//! | `hexadecimal` | Finitely many digits up to F, with no marks | About `n²` |
//! | `knapsack` | Any that adds no stones | `n² v / 64` for each count of heaps |

mod hexadecimal;
mod knapsack;
#[cfg(test)]
mod tests;
mod value_set;

use std::sync::Arc;

use sprague_core::take_and_break::TakeAndBreak;
use sprague_core::{MemoryClaim, Meter, Result};

use hexadecimal::Hexadecimal;
use knapsack::Knapsack;

/// A computation that can be stopped and taken up again.
#[derive(Debug)]
pub struct Kernel {
    values: Vec<u32>,
    method: Method,
    claim: MemoryClaim,
    meter: Meter,
}

#[derive(Debug)]
enum Method {
    Hexadecimal(Hexadecimal),
    Knapsack(Knapsack),
}

impl Kernel {
    /// Whether some move may leave three heaps or more, and none adds stones.
    pub fn suits(code: &TakeAndBreak) -> bool {
        code.adding.is_empty() && code.breaks().any(|each| each.or_more || each.heaps >= 3)
    }

    /// Stands after `values`, which are those of the first heaps. No move of the code may add stones.
    pub fn new(code: &Arc<TakeAndBreak>, values: Vec<u32>, meter: &Meter) -> Self {
        let method = match code.bounds() {
            Some((most_taken, ..=3)) => {
                Method::Hexadecimal(Hexadecimal::new(code, most_taken, meter))
            }
            _ => Method::Knapsack(Knapsack::new(code, meter)),
        };
        Self { values, method, claim: meter.claim("the table"), meter: meter.clone() }
    }

    /// The values so far.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Computes the heaps below `end`. `goal` is the count of heaps that progress is reported against.
    // Inlined into a caller that is optimised for size, its loops would not be vectorised.
    #[inline(never)]
    pub fn extend(&mut self, end: usize, goal: Option<u64>) -> Result<()> {
        while self.values.len() < end {
            self.meter.progress(self.values.len() as u64, goal, "heaps")?;
            let value = match &mut self.method {
                Method::Hexadecimal(method) => method.next_value(&self.values, &self.meter)?,
                Method::Knapsack(method) => method.next_value(&self.values, &self.meter)?,
            };
            self.claim.push(&mut self.values, value)?;
        }
        Ok(())
    }
}
