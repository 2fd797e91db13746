//! The theorems on the periods of games whose moves may leave three heaps or more.

use sprague_core::take_and_break::TakeAndBreak;

/// `G(n + period) = G(n) + saltus` for every `n` from `preperiod` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArithmeticPeriod {
    /// The first heap at which it holds.
    pub preperiod: usize,
    /// The length of a cycle.
    pub period: usize,
    /// How much the values grow in a cycle.
    pub saltus: u32,
}

impl ArithmeticPeriod {
    /// Whether there are at least `length` values, and they follow the period.
    fn holds_for(self, values: &[u32], length: usize) -> bool {
        let follows = |heap: usize| values[heap] == values[heap - self.period] + self.saltus;
        self.period > 0
            && values.len() >= length
            && (self.preperiod + self.period..length).all(follows)
    }
}

/// Guy and Smith's theorem, for moves that leave at most `k` heaps. It is for a period with no saltus.
///
/// If `k` heaps have `k` times the preperiod and the period in all, then the largest is in the periodic part,
/// and can grow or shrink by a period without becoming empty. That pairs the moves from two heaps a period apart.
pub(crate) fn guy_and_smith(code: &TakeAndBreak, values: &[u32], found: ArithmeticPeriod) -> bool {
    let Some((most_taken, most_heaps)) = code.bounds() else { return false };
    let length = most_heaps.max(2) * (found.preperiod.max(1) + found.period) + most_taken;
    found.saltus == 0 && found.holds_for(values, length)
}

/// Austin's theorem, for a hexadecimal game whose saltus is a power of two. It is Theorem 6.8 of his thesis
/// (Calgary, 1976). The result is the multiple of the period that meets its conditions.
pub(crate) fn austin(
    code: &TakeAndBreak,
    values: &[u32],
    found: ArithmeticPeriod,
) -> Option<ArithmeticPeriod> {
    let (most_taken, 3) = code.bounds()? else { return None };
    let every_move_takes = code.taking[0].0.is_empty();
    if !every_move_takes || !found.saltus.is_power_of_two() || found.period == 0 {
        return None;
    }
    // The theorem counts from the last heap before the period, which is at least heap 0.
    let mut cycle = ArithmeticPeriod { preperiod: found.preperiod.max(1), ..found };
    loop {
        let length = cycle.preperiod + 8 * cycle.period + most_taken - 1;
        if !cycle.holds_for(values, length) {
            return None;
        }
        if cycle.period >= most_taken + 2 && has_austins_start(code, &values[..length], cycle) {
            return Some(cycle);
        }
        (cycle.period, cycle.saltus) = (2 * cycle.period, 2 * cycle.saltus);
    }
}

/// The conditions of Austin's theorem on the first values. They let three heaps have any value that is not
/// too large, since two of them can be equal and the third can have either parity.
fn has_austins_start(code: &TakeAndBreak, values: &[u32], cycle: ArithmeticPeriod) -> bool {
    let ArithmeticPeriod { preperiod, period, saltus } = cycle;
    let starts_low = values[..preperiod].iter().all(|&value| value < saltus)
        && values[..preperiod + period].iter().all(|&value| value < 2 * saltus);
    if !starts_low || 2 * saltus as usize > values.len() {
        return false;
    }
    // For each value below twice the saltus: whether an even heap has it, and whether an odd one does.
    let mut parities = vec![[false; 2]; 2 * saltus as usize];
    for (heap, &value) in values.iter().enumerate().skip(1) {
        if let Some(seen) = parities.get_mut(value as usize) {
            seen[heap % 2] = true;
        }
    }
    let leaves_three = |parity: usize| {
        let mut amounts = code.amounts(code.taking.len());
        amounts.any(|(amount, digit)| amount % 2 == parity && digit.allows(3))
    };
    if leaves_three(0) && leaves_three(1) {
        parities.iter().all(|&[even, odd]| even || odd)
    } else {
        parities.iter().all(|&[even, odd]| even && odd)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use sprague_core::Meter;
    use sprague_kernels::take_and_break::Kernel;
    use sprague_rules::Game;

    use super::*;

    fn table(code: &str, length: usize) -> (Arc<TakeAndBreak>, Vec<u32>) {
        let code = Game::from_code(code).unwrap().code.unwrap();
        let mut kernel = Kernel::new(&code, Vec::new(), &Meter::default());
        kernel.extend(length, None).unwrap();
        (code, kernel.values().to_vec())
    }

    fn proves(code: &TakeAndBreak, values: &[u32], found: ArithmeticPeriod) -> bool {
        guy_and_smith(code, values, found) || austin(code, values, found).is_some()
    }

    #[test]
    fn each_theorem_needs_just_the_heaps_that_it_says() {
        let cases = [
            ("0.8", 1, 3, 1, 24),
            ("0.28", 1, 53, 16, 425),
            ("0.AC", 1, 4, 2, 33),
            ("0.77A", 53, 34, 0, 263),
        ];
        for (name, preperiod, period, saltus, last_heap) in cases {
            let (code, values) = table(name, last_heap + 1);
            let found = ArithmeticPeriod { preperiod, period, saltus };
            assert!(proves(&code, &values, found), "{name}");
            assert!(!proves(&code, &values[..last_heap], found), "{name}");
        }
    }

    /// Every short pattern is put to the theorems, however soon it breaks.
    #[test]
    fn whatever_the_theorems_accept_goes_on() {
        let mut random = fastrand::Rng::with_seed(1976);
        let longer = (0..400).map(|_| format!("0.{:04X}", random.u16(..)));
        let two_digits = (0..256)
            .flat_map(|digits| ["0", "4", "8"].map(|start| format!("{start}.{digits:02X}")));
        let mut accepted = 0;
        for name in two_digits.chain(longer).chain(["0.G", "0.3G", "0.1V"].map(String::from)) {
            let (code, values) = table(&name, 700);
            for (preperiod, period) in (0..24).flat_map(|start| (1..24).map(move |p| (start, p))) {
                let saltus = values[preperiod + period].saturating_sub(values[preperiod]);
                let found = ArithmeticPeriod { preperiod, period, saltus };
                if proves(&code, &values[..300], found) {
                    assert!(found.holds_for(&values, values.len()), "{name} {found:?}");
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 10_000, "{accepted}");
    }

    #[test]
    fn the_false_period_of_f6_is_refused() {
        let (code, values) = table("0.F6", 2000);
        let found = ArithmeticPeriod { preperiod: 604, period: 43, saltus: 32 };
        assert!(found.holds_for(&values, 1929) && !found.holds_for(&values, 2000));
        assert!(!proves(&code, &values[..1929], found));
    }
}
