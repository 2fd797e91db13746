//! Known families of losing positions, by which a proved automaton can be put in words.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Result, Work};
use sprague_prover::{Coding, Model, Theorem};

/// The Beatty pairs are compared with the law where both numbers are below this.
const BEATTY_SIDE: u64 = 1000;
/// The work of running an automaton on one of them.
const PAIR_WORK: Work = 2000;

/// Sentences that describe a theorem. Each says how far it is known to be true: it is proved if its own
/// automaton accepts the same positions as the theorem's.
pub(crate) fn describe(theorem: &Theorem, meter: &Meter) -> Result<Vec<String>> {
    let Some(law) = theorem.relation().filter(|law| law.coding == Coding::Loses) else {
        return Ok(Vec::new());
    };
    let domain = Model::new(theorem.game(), law.dfa.numeration, meter)?.domain;
    let losses = Losses { dfa: &law.dfa, numeration: law.dfa.numeration, domain, meter };
    match &theorem.game().variables[..] {
        [heap] => losses.of_one_heap(&heap.name),
        [x, y] if !losses.numeration.is_positional() => losses.of_two_heaps(&x.name, &y.name),
        _ => Ok(Vec::new()),
    }
}

struct Losses<'a> {
    dfa: &'a Dfa,
    numeration: Numeration,
    domain: Formula,
    meter: &'a Meter,
}

impl Losses<'_> {
    /// Whether they are exactly the positions at which a formula holds.
    fn are(&self, formula: Formula) -> Result<bool> {
        let inside = Formula::All(vec![formula, self.domain.clone()]);
        Ok(inside.automaton(self.numeration, self.meter)? == *self.dfa)
    }

    fn of_one_heap(&self, name: &str) -> Result<Vec<String>> {
        for (is_odd, parity) in [(false, "even"), (true, "odd")] {
            let ends_so = self.ends_in_zeros(0, is_odd)?;
            let or_is_zero = Formula::Any(vec![ends_so.clone(), Formula::Zero(Linear::var(0))]);
            for (formula, verb) in [(ends_so, "ends"), (or_is_zero, "is 0, or ends")] {
                if self.are(formula)? {
                    return Ok(vec![format!(
                        "a position loses when {name} {verb} in an {parity} count of {} zeros (proved)",
                        self.numeration
                    )]);
                }
            }
        }
        Ok(Vec::new())
    }

    fn of_two_heaps(&self, x: &str, y: &str) -> Result<Vec<String>> {
        let mut sentences = Vec::new();
        if self.are(Formula::Any(vec![self.shifted_pair(0, 1)?, self.shifted_pair(1, 0)?]))? {
            sentences.push(format!(
                "a position loses when the smaller number ends in an even count of {} zeros, \
                 and the larger is it with one more zero (proved)",
                self.numeration
            ));
        }
        if let &[gap, 1] = self.numeration.coefficients()
            && self.are_beatty_pairs(gap.into())?
        {
            let rule = match i32::from(gap) {
                1 => format!("min({x}, {y}) is |{x} - {y}| times the golden ratio, rounded down"),
                gap => format!(
                    "|{x} - {y}| is {gap}n for some n, and min({x}, {y}) is n times {}, rounded down",
                    beatty_slope(gap)
                ),
            };
            sentences.push(format!(
                "a position loses when {rule} (checked below {BEATTY_SIDE}, not proved)"
            ));
        }
        if self.numeration != Numeration::ZECKENDORF {
            return Ok(sentences);
        }
        for ((heap, heap_name), (limit, limit_name)) in [((0, x), (1, y)), ((1, y), (0, x))] {
            if self.are(self.fibonacci_nim_loss(heap, limit)?)? {
                sentences.push(format!(
                    "a position loses when {heap_name} is 0, or the smallest Fibonacci number in the \
                     Zeckendorf sum for {heap_name} is above {limit_name} (proved)"
                ));
            }
        }
        Ok(sentences)
    }

    /// Says that a number is not 0, and ends in an odd count of zeros or in an even one.
    fn ends_in_zeros(&self, var: Var, is_odd: bool) -> Result<Formula> {
        // The state is whether the zeros are odd in count, and whether they have ended.
        let step = |&(has_odd, has_ended): &(bool, bool), _, digits: &[u8]| {
            let has_ended = has_ended || digits[0] != 0;
            Ok((if has_ended { has_odd } else { !has_odd }, has_ended))
        };
        let accepts = |&state: &(bool, bool)| state == (is_odd, true);
        let dfa = Dfa::build(self.numeration, vec![0], (false, false), step, accepts, self.meter)?;
        Ok(Formula::Accepts(Arc::new(dfa.well_formed(false, self.meter)?), vec![var]))
    }

    /// Says that one number is 0 or ends in an even count of zeros, and the other is it with one more zero.
    fn shifted_pair(&self, smaller: Var, larger: Var) -> Result<Formula> {
        // The state is the last digit of the smaller number, which must be the next of the larger.
        let step = |&owed: &Option<u8>, _, digits: &[u8]| {
            Ok((owed == Some(digits[1])).then_some(digits[0]))
        };
        let accepts = |&owed: &Option<u8>| owed == Some(0);
        let dfa = Dfa::build(self.numeration, vec![0, 1], Some(0), step, accepts, self.meter)?;
        let dfa = Arc::new(dfa.well_formed(false, self.meter)?);
        Ok(Formula::All(vec![
            Formula::Accepts(dfa, vec![smaller, larger]),
            !self.ends_in_zeros(smaller, true)?,
        ]))
    }

    /// Whether the small losses are `⌊nα⌋` and `⌊nα⌋ + gap × n`, where `α = (2 - gap + √(gap² + 4)) / 2`.
    fn are_beatty_pairs(&self, gap: u64) -> Result<bool> {
        let mut count = 0u64;
        for n in 0.. {
            let smaller = (2 * n + (n * n * (gap * gap + 4)).isqrt() - gap * n) / 2;
            let larger = smaller + gap * n;
            if larger >= BEATTY_SIDE {
                break;
            }
            self.meter.spend(2 * PAIR_WORK)?;
            let pairs = [[smaller, larger], [larger, smaller]];
            if !pairs.iter().all(|pair| self.dfa.accepts(&pair.map(BigUint::from))) {
                return Ok(false);
            }
            count += if n == 0 { 1 } else { 2 };
        }
        let last = BigUint::from(BEATTY_SIDE - 1);
        Ok(self.dfa.count_up_to(&[last.clone(), last], self.meter)? == count.into())
    }

    /// Says that the heap is empty, or that its smallest Fibonacci number is above the limit.
    fn fibonacci_nim_loss(&self, heap: Var, limit: Var) -> Result<Formula> {
        let smallest: Var = 2;
        let lowest_place = Dfa::lowest_place(self.numeration, self.meter)?;
        let is_smallest = Formula::Accepts(lowest_place.into(), vec![heap, smallest]);
        let is_above =
            Formula::Natural(Linear { terms: [(smallest, 1), (limit, -1)].into(), constant: -1 });
        let cannot_take_it = Formula::Exists(vec![smallest], vec![is_smallest, is_above]);
        Ok(Formula::Any(vec![Formula::Zero(Linear::var(heap)), cannot_take_it]))
    }
}

/// The number `(2 - gap + √(gap² + 4)) / 2` in its lowest terms, for a gap of at least 2.
fn beatty_slope(gap: i32) -> String {
    match gap {
        2 => "√2".into(),
        _ if gap % 2 == 0 => format!("(√{} - {})", gap * gap / 4 + 1, gap / 2 - 1),
        _ => format!("(√{} - {})/2", gap * gap + 4, gap - 2),
    }
}
