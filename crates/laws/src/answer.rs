//! Answers, from a law where there is one.

use std::collections::HashMap;
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
use sprague_core::{Error, ErrorKind, Meter, Nimber, Outcome, Result};
use sprague_engine::{
    self as engine, Axis, Move, Of, Query, Region, Solution, Summary, Table, Verdict, kind_of_table,
};
use sprague_kernels::threshold;
use sprague_rules::{Game, Play, Position};

use crate::beyond::naturals;
use crate::conjecture::Survey;
use crate::heaps::{FAR, Heaps};
use crate::prover::Relation;
use crate::search::discover;
use crate::shape::{Family, Shape};
use crate::{Pattern, winning};

/// A kernel's value takes 16 bits and the engine's outcome 2, so past this the engine makes the table.
const MOST_OUTCOMES: u64 = 1 << 26;
/// A conjecture is not used for heaps that are this easy to compute.
const ALWAYS_COMPUTED: u64 = 2048;

/// A box of positions with this many bits is searched without a look for a law. A larger one is searched
/// briefly, in case play visits little of it, and then a law is sought for a while.
const SMALL_BITS: u64 = 22;
const SHORT_SEARCH: Duration = Duration::from_millis(300);
const LAW_TIME: Duration = Duration::from_secs(3);

pub(crate) fn outcome_number(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Loss => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    }
}

fn verdict(value: u64, grundy: bool) -> Verdict {
    match value {
        _ if grundy => Verdict::Grundy(Nimber::new(value)),
        0 => Verdict::Outcome(Outcome::Loss),
        1 => Verdict::Outcome(Outcome::Win),
        _ => Verdict::Outcome(Outcome::Draw),
    }
}

/// A proved automaton for `of`, or failing that for outcomes if those are `enough`.
fn proved_law(game: &Game, of: Of, enough: bool, meter: &Meter) -> Option<Relation> {
    let attempt = |of| {
        let meter = &meter.share(0.3).within(LAW_TIME);
        let found = discover(game, of, meter).ok()?;
        // A long period is easier to see than to learn.
        let proof = if found.proof.is_none() && game.variables.len() == 1 {
            found.into_law(game, of, meter).certificate
        } else {
            found.proof
        };
        proof.map(|proof| proof.relation)
    };
    match of {
        Of::Grundy => attempt(Of::Grundy)
            .or_else(|| attempt(Some(Of::Outcome).filter(|_| enough && !game.splits())?)),
        Of::Outcome if game.splits() => {
            attempt(Some(Of::Grundy).filter(|_| game.has_grundy_values())?)
        }
        Of::Outcome => attempt(of),
        _ => None,
    }
}

/// Solves from a proved automaton a position that a short search does not settle.
fn by_automaton(
    game: &Game,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Option<Result<Solution<Position>>> {
    let numbers = parts.iter().map(naturals).collect::<Option<Vec<_>>>()?;
    numbers
        .iter()
        .any(|part| part.iter().map(|number| number.bits()).sum::<u64>() > SMALL_BITS)
        .then_some(())?;
    let single = parts.len() == 1;
    let of = kind_of_table(game, (query.outcome_only && single).then_some(Of::Outcome))
        .ok()
        .filter(|&of| single || of == Of::Grundy)?;
    match engine::solve(game, parts, query, &meter.share(0.1).within(SHORT_SEARCH)) {
        Err(error) if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Interrupted) => {}
        Ok(solution) if solution.move_count.is_none() => {}
        settled => return Some(settled),
    }
    // A table that is within reach gives a Grundy value, which a law of the outcomes would not.
    let is_huge = numbers
        .iter()
        .any(|part| part.iter().map(|number| number.bits()).sum::<u64>() > SMALL_BITS + 6);
    Some(proved_law(game, of, single && is_huge, meter)?.solve(game, &numbers, query.listed, meter))
}

/// Solves the sum of `parts`. If `trusting`, a conjectured period may answer for large heaps.
pub fn solve(
    game: &Game,
    parts: &[Position],
    query: Query,
    trusting: bool,
    meter: &Meter,
) -> Result<Solution<Position>> {
    let sizes: Option<Vec<&BigInt>> =
        parts.iter().map(|part| part.0[0].number().filter(|_| part.0.len() == 1)).collect();
    let single = parts.len() == 1 && !game.splits();
    let Some(sizes) =
        sizes.filter(|sizes| !sizes.is_empty() && (single || game.has_grundy_values()))
    else {
        return by_automaton(game, parts, query, meter)
            .unwrap_or_else(|| engine::solve(game, parts, query, meter));
    };
    let Some(shape) = Shape::of(game, meter) else {
        if let Some(solved) = by_automaton(game, parts, query, meter) {
            return solved;
        }
        let of = kind_of_table(game, (query.outcome_only && single).then_some(Of::Outcome))?;
        let largest = sizes.iter().copied().max().cloned().unwrap_or_default();
        return match Guess::trusted(game, of, &largest, trusting, meter)? {
            Some(guess) if guess.survey.of == Of::Grundy || single => Ok(guess.solve(&sizes)),
            _ => engine::solve(game, parts, query, meter),
        };
    };
    if !matches!(shape.family, Family::Subtraction(_)) || !single || game.play == Play::Misere {
        return by_kernel(game, &shape, &sizes, Query { outcome_only: false, ..query }, meter);
    }
    // The outcomes may repeat long before the values do.
    let with_values = (!query.outcome_only).then(|| {
        by_kernel(
            game,
            &shape,
            &sizes,
            query,
            &meter.share(if sizes[0].bits() > 34 { 0.1 } else { 0.8 }),
        )
    });
    match with_values {
        Some(Err(error)) if error.kind() == ErrorKind::Interrupted => Err(error),
        Some(Ok(solution)) => Ok(solution),
        _ => by_bit_window(game, &shape, sizes[0], query, meter).unwrap_or_else(|| {
            by_kernel(game, &shape, &sizes, Query { outcome_only: true, ..query }, meter)
        }),
    }
}

fn solution(verdict: Verdict, values: Vec<BigUint>, method: String) -> Solution<Position> {
    Solution { verdict, values, length: None, moves: Vec::new(), move_count: Some(0), method }
}

fn a_move(part: usize, heaps: impl IntoIterator<Item = BigInt>) -> Move<Position> {
    Move {
        part,
        to: heaps.into_iter().map(|heap| Position::of_numbers([heap])).collect(),
        gain: 0,
        length: None,
    }
}

fn by_kernel(
    game: &Game,
    shape: &Shape,
    sizes: &[&BigInt],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    let mut heaps = Heaps::new(game, shape, query.outcome_only, meter);
    heaps
        .reach(sizes.iter().max().unwrap_or(&&BigInt::ZERO), u64::MAX)
        .map_err(|error| heaps.so_far(&error))?;
    let values: Vec<u64> = sizes.iter().map(|size| heaps.value(heaps.reduced(size))).collect();
    let total = values.iter().fold(0, |xor, value| xor ^ value);
    let shown = values.iter().filter(|_| heaps.grundy).map(|&value| value.into()).collect();
    let mut solution = solution(verdict(total, heaps.grundy), shown, heaps.method());
    let mut known = HashMap::new();
    for (part, (&size, value)) in sizes.iter().zip(values).enumerate().filter(|_| total != 0) {
        let room = query.listed - solution.moves.len();
        if !known.contains_key(size) {
            // Once the count is out of reach, only moves that will be listed are worth finding.
            if room == 0 && solution.move_count.is_none() {
                break;
            }
            known.insert(
                size,
                winning::moves(&shape.cases, &heaps, size, value ^ total, room, meter)?,
            );
        }
        let (moves, count) = &known[size];
        solution.moves.extend(moves.iter().take(room).map(|to| a_move(part, to.clone())));
        solution.move_count = solution.move_count.zip(*count).map(|(a, b)| a + b);
    }
    Ok(solution)
}

/// The contest kernel, which keeps no table and decides 64 heaps in a step; `None` past its limits.
fn by_bit_window(
    game: &Game,
    shape: &Shape,
    size: &BigInt,
    query: Query,
    meter: &Meter,
) -> Option<Result<Solution<Position>>> {
    let (Family::Subtraction(rules), Play::Normal) = (&shape.family, game.play) else {
        return None;
    };
    let stones = size.to_u64()?;
    let mut amounts = match threshold::winning_amounts(stones, rules, meter) {
        Ok(amounts) => amounts,
        Err(error) => return (error.kind() != ErrorKind::Input).then_some(Err(error)),
    };
    amounts.sort_by_cached_key(|&amount| {
        rules.iter().position(|&(from, other)| other == amount && from <= stones)
    });
    Some(Ok(Solution {
        moves: amounts.iter().take(query.listed).map(|amount| a_move(0, [size - amount])).collect(),
        move_count: Some(amounts.len() as u64),
        ..solution(
            verdict(u64::from(!amounts.is_empty()), false),
            Vec::new(),
            "the bit window of the outcomes, with its cycles jumped".into(),
        )
    }))
}

/// A conjectured period that the user has chosen to trust.
struct Guess {
    survey: Survey,
    pattern: Pattern,
}

impl Guess {
    /// One that is needed to reach `heap`.
    fn trusted(
        game: &Game,
        of: Of,
        heap: &BigInt,
        trusting: bool,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        if !trusting
            || of == Of::Score
            || game.variables[0].signed
            || *heap <= ALWAYS_COMPUTED.into()
        {
            return Ok(None);
        }
        let survey = Survey::take(game, of, &meter.share(0.1).within(Duration::from_secs(10)))?;
        let beyond = *heap >= (survey.first + survey.values.len() as u64).into();
        Ok(survey.pattern().filter(|_| beyond).map(|pattern| Self { survey, pattern }))
    }

    fn value(&self, heap: &BigInt) -> Option<BigUint> {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let cycles = (heap - preperiod).max(BigInt::ZERO) / period;
        let index = (heap - &cycles * period - self.survey.first).to_usize()?;
        (cycles * saltus + self.survey.values[index]).to_biguint()
    }

    fn method(&self) -> String {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let checked = self.survey.values.len();
        format!(
            "a conjecture, not a proof: period {period} and saltus {saltus} from heap {preperiod} on, checked for {checked} heaps"
        )
    }

    fn solve(&self, sizes: &[&BigInt]) -> Solution<Position> {
        let grundy = self.survey.of == Of::Grundy;
        let values: Vec<BigUint> =
            sizes.iter().map(|size| self.value(size).unwrap_or_default()).collect();
        let total = values.iter().fold(BigUint::ZERO, |xor, value| xor ^ value);
        let verdict =
            total.to_u64().map_or(Verdict::Outcome(Outcome::Win), |total| verdict(total, grundy));
        let values = if grundy { values } else { Vec::new() };
        Solution {
            move_count: total.is_zero().then_some(0),
            ..solution(verdict, values, self.method())
        }
    }
}

/// The heaps of a region that has one range, from the first that is a position.
fn heap_range(game: &Game, region: &Region) -> Option<(BigInt, BigInt)> {
    match &region.0[..] {
        [Axis::Range(first, last)] if game.is_numeric() && *last >= 1.into() => {
            Some((first.clone(), last.clone()))
        }
        [Axis::Fixed(field)] => field
            .number()
            .filter(|&heap| *heap >= 1.into())
            .map(|heap| (heap.clone(), heap.clone())),
        _ => None,
    }
}

/// A recognised game's values as far as `last`, with its least heap.
fn reached(game: &Game, last: &BigInt, of: Of, meter: &Meter) -> Result<Option<(Heaps, u64)>> {
    let Some(shape) = Shape::of(game, meter) else { return Ok(None) };
    let mut heaps = Heaps::new(game, &shape, of == Of::Outcome, meter);
    let most = if of == Of::Outcome && last.bits() < 38 { MOST_OUTCOMES } else { u64::MAX };
    let known = heaps.reach(last, most).map_err(|error| heaps.so_far(&error))?;
    Ok(known.then_some((heaps, shape.floor)))
}

/// The bits of the box that reaches from zero to the far corner of a region.
fn extent(region: &Region) -> u64 {
    let bits = |axis: &Axis| match axis {
        Axis::Range(_, last) => last.bits(),
        Axis::Fixed(field) => field.number().map_or(0, BigInt::bits),
        Axis::Default => 0,
    };
    region.0.iter().map(bits).sum()
}

/// A small table far from zero, a position at a time from a proved automaton.
fn far_table(game: &Game, region: &Region, of: Of, meter: &Meter) -> Option<Result<Table>> {
    (game.is_numeric()
        && extent(region) > 32
        && region.lengths().ok()?.iter().product::<u64>() <= 1 << 20)
        .then_some(())?;
    let (law, evaluator) =
        (proved_law(game, of, false, meter)?, &mut sprague_rules::Evaluator::new(game, meter));
    Some(Table::blank(region, of, law.method(), meter).and_then(|mut table| {
        for place in table.places() {
            let position = region.position(&place, game, evaluator)?;
            let (None, Some(numbers)) =
                (game.objection(&position, evaluator)?, naturals(&position))
            else {
                continue;
            };
            let value = law.value(&numbers, meter)?;
            (of == Of::Outcome || value.bits() < 64).then_some(()).ok_or_else(too_large)?;
            table.set(&place, law.verdict(&value))?;
        }
        Ok(table)
    }))
}

fn too_large() -> Error {
    Error::new(
        ErrorKind::OutOfReach,
        "a table holds values of at most 63 bits; `solve` gives larger ones",
    )
}

/// Computes a table. If `trusting`, a conjectured period may answer for large heaps.
pub fn tabulate(
    game: &Game,
    region: &Region,
    wanted: Option<Of>,
    trusting: bool,
    meter: &Meter,
) -> Result<Table> {
    let (of, lengths) = (kind_of_table(game, wanted)?, region.lengths()?);
    let Some((first, last)) = heap_range(game, region) else {
        return far_table(game, region, of, meter)
            .unwrap_or_else(|| engine::tabulate(game, region, wanted, meter));
    };
    let fill = |of, method, verdict: &dyn Fn(u64) -> Result<Option<Verdict>>| {
        let (mut table, len) = (Table::blank(region, of, method, meter)?, lengths.iter().product());
        for offset in 0..len {
            if offset % (1 << 16) == 0 {
                meter.progress(offset, Some(len), "heaps")?;
            }
            verdict(offset)?.map_or(Ok(()), |verdict| table.set(&[offset], verdict))?;
        }
        Ok(table)
    };
    if let Some((heaps, floor)) = reached(game, &last, of, meter)? {
        let skipped = (floor - &first).max(BigInt::ZERO);
        let (start, skipped) =
            (heaps.reduced(&(first + &skipped)), skipped.to_u64().unwrap_or(u64::MAX));
        return fill(of, heaps.method(), &|offset| {
            Ok(offset
                .checked_sub(skipped)
                .map(|offset| verdict(heaps.value(start + offset), heaps.grundy)))
        });
    }
    if let Some(table) = far_table(game, region, of, meter) {
        return table;
    }
    let Some(guess) = Guess::trusted(game, of, &last, trusting, meter)? else {
        return engine::tabulate(game, region, wanted, meter);
    };
    let mut table = fill(guess.survey.of, guess.method(), &|offset| {
        let value = guess
            .value(&(&first + offset))
            .map(|value| value.to_u64().filter(|&value| value < FAR).ok_or_else(too_large));
        Ok(value.transpose()?.map(|value| verdict(value, guess.survey.of == Of::Grundy)))
    })?;
    table.conjectured = true;
    Ok(table)
}

/// A table's summary, with what it is of and how it was computed.
#[derive(Debug)]
pub struct Totals {
    /// The counts.
    pub summary: Summary,
    /// What kind of verdicts were counted.
    pub of: Of,
    /// How they were computed.
    pub method: String,
}

impl From<&Table> for Totals {
    fn from(table: &Table) -> Self {
        Self { summary: table.summary(), of: table.of, method: table.method.clone() }
    }
}

/// Sums a table up. A proved law needs no table for that, so its ranges may have any length.
pub fn summarise(
    game: &Game,
    region: &Region,
    wanted: Option<Of>,
    trusting: bool,
    meter: &Meter,
) -> Result<Totals> {
    let of = kind_of_table(game, wanted)?;
    let range = heap_range(game, region);
    let known =
        range.as_ref().map(|(_, last)| reached(game, last, of, meter)).transpose()?.flatten();
    let Some(((first, last), (heaps, floor))) = range.zip(known) else {
        let huge = game.is_numeric()
            && extent(region) > SMALL_BITS + 8
            && !region.0.contains(&Axis::Default);
        if let Some(law) = huge.then(|| proved_law(game, of, wanted.is_none(), meter)).flatten() {
            let of = if law.coding == crate::Coding::Loses { Of::Outcome } else { of };
            if let Some(summary) = law.summary(game, region, of, meter)? {
                return Ok(Totals { summary, of, method: law.method() });
            }
        }
        return Ok((&tabulate(game, region, wanted, trusting, meter)?).into());
    };
    let (first, sequence) = (first.max(floor.into()), heaps.sequence());
    let (count, start) = (&last - &first + 1u8, heaps.reduced(&first));
    // Whole cycles are cut from the far end, so that what is left has 64 bits.
    let period = sequence.proved().map_or(1, |proved| proved.period);
    let cut = (&count + start - FAR - 3 * period).max(BigInt::ZERO) / period;
    let end = (&count + start - 1u8 - &cut * period).to_u64().unwrap_or(FAR);
    let (zeros, largest) = sequence.census(start, end);
    let losses = if cut.is_zero() {
        zeros.into()
    } else {
        cut * sequence.census(FAR, FAR + period - 1).0 + zeros
    };
    let last = verdict(heaps.value(end), heaps.grundy);
    let last = Some(if of == Of::Outcome { Verdict::Outcome(last.outcome()) } else { last });
    let summary = Summary {
        wins: count - &losses,
        losses,
        draws: BigInt::ZERO,
        largest: (of == Of::Grundy).then(|| largest.into()),
        last,
    };
    Ok(Totals { summary, of, method: heaps.method() })
}
