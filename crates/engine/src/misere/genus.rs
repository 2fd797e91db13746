//! The genus of any position from which play ends.
//!
//! A genus follows from those of the options, but the genus of a sum does not follow from those of its parts
//! unless they are tame. So every sum that play can reach is visited. Three facts make those sums far fewer.
//!
//! - Positions with the same options are the same.
//! - A position whose options are Nim heaps is the Nim heap of their mex, if one of them has size 0 or 1.
//! - A Nim heap of odd size is one of even size and one of size 1, and two of size 1 cancel.

use foldhash::HashMap;
use sprague_core::{Genus, MemoryClaim, Meter, Nimber, Result};
use sprague_rules::{Game, Options};

use super::tame::{Tame, mex};
use super::walk::{MovesById, Visitor, Walk, store};
use crate::graph::{Graph, Moves};
use crate::search::Id;

/// The memory of a list, apart from its items.
const BYTES_A_LIST: usize = 48;

/// A part of a sum in its simplest form. A Nim heap is minus its size, which is 1 or even. Any other part is
/// its place among the [`Forms`].
type Part = i64;
const NIM_HEAP_OF_ONE: Part = -1;

/// Computes one genus after another, and remembers what it has met.
pub struct Genera<'g> {
    positions: Walk,
    forms: Forms<'g>,
    sums: Walk,
    genera: Vec<Option<Genus>>,
    claim: MemoryClaim,
    genera_claim: MemoryClaim,
}

/// The positions of a game in their simplest forms.
struct Forms<'g> {
    moves: Moves<'g>,
    /// The parts that each position comes to.
    of_positions: Vec<Vec<Part>>,
    /// For each part that is no Nim heap: its options, and its value if it is tame.
    others: Vec<(Vec<Vec<Part>>, Option<Tame>)>,
    by_options: HashMap<Vec<Vec<Part>>, Part>,
    bytes: usize,
    claim: MemoryClaim,
    options_claim: MemoryClaim,
}

impl<'g> Genera<'g> {
    /// Starts on a game with no ending conditions, whose sides have the same moves.
    pub fn new(game: &'g Game, meter: &Meter) -> Self {
        let claim = || meter.claim("the search for a genus");
        let forms = Forms {
            moves: Moves::new(game, meter),
            of_positions: Vec::new(),
            others: Vec::new(),
            by_options: HashMap::default(),
            bytes: 0,
            claim: claim(),
            options_claim: claim(),
        };
        let (positions, sums) = (Walk::new(meter), Walk::new(meter));
        Self { positions, forms, sums, genera: Vec::new(), claim: claim(), genera_claim: claim() }
    }

    /// The genus of the sum of the positions that have these keys.
    pub fn of(&mut self, keys: &[Vec<i64>]) -> Result<Genus> {
        let ids = keys.iter().map(|key| self.positions.finish(key, &mut self.forms));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        let mut visitor = SumGenera {
            forms: &self.forms,
            genera: &mut self.genera,
            claim: &mut self.claim,
            genera_claim: &mut self.genera_claim,
        };
        let id = self.sums.finish(&self.forms.of_sum(&ids), &mut visitor)?;
        Ok(self.genera[id as usize].clone().expect("the sum is finished"))
    }
}

/// The parts in order, with no more than one Nim heap of size 1. That one comes after the other Nim heaps.
fn simplified(mut parts: Vec<Part>) -> Vec<Part> {
    let count = parts.len();
    parts.retain(|&part| part != NIM_HEAP_OF_ONE);
    if (count - parts.len()) % 2 == 1 {
        parts.push(NIM_HEAP_OF_ONE);
    }
    parts.sort_unstable();
    parts
}

fn nim_heap(size: u64) -> Vec<Part> {
    [size & !1, size & 1].into_iter().filter(|&size| size > 0).map(|size| -(size as Part)).collect()
}

/// The size of the Nim heap that the parts come to, if they do.
fn nim_size(parts: &[Part]) -> Option<u64> {
    match *parts {
        [] => Some(0),
        [heap @ ..0] => Some(heap.unsigned_abs()),
        [even, NIM_HEAP_OF_ONE] => Some(even.unsigned_abs() + 1),
        _ => None,
    }
}

impl Forms<'_> {
    fn of_sum(&self, positions: &[Id]) -> Vec<Part> {
        simplified(
            positions.iter().flat_map(|&id| &self.of_positions[id as usize]).copied().collect(),
        )
    }

    /// The value of a sum, if all its parts are tame.
    fn tame(&self, parts: &[Part]) -> Option<Tame> {
        let of_part = |&part: &Part| match usize::try_from(part) {
            Ok(place) => self.others[place].1,
            Err(_) => Some(Tame::nim_heap(part.unsigned_abs() as u32)),
        };
        parts.iter().map(of_part).sum()
    }

    fn options(&self, part: Part) -> Vec<Vec<Part>> {
        match usize::try_from(part) {
            Ok(place) => self.others[place].0.clone(),
            Err(_) => (0..part.unsigned_abs()).map(nim_heap).collect(),
        }
    }

    fn with_options(&mut self, options: Vec<Vec<Part>>) -> Result<Vec<Part>> {
        let sizes: Option<Vec<u64>> = options.iter().map(|option| nim_size(option)).collect();
        if let Some(sizes) = sizes
            && (sizes.is_empty() || sizes.iter().any(|&size| size <= 1))
        {
            return Ok(nim_heap(mex(sizes.into_iter())));
        }
        if let Some(&part) = self.by_options.get(&options) {
            return Ok(vec![part]);
        }
        self.bytes +=
            options.iter().map(|parts| 2 * (BYTES_A_LIST + size_of_val(&parts[..]))).sum::<usize>();
        self.options_claim.resize(self.bytes as u64)?;
        let values: Option<Vec<Tame>> = options.iter().map(|option| self.tame(option)).collect();
        let part = self.others.len() as Part;
        self.by_options.insert(options.clone(), part);
        self.others.push((options, values.and_then(|values| Tame::with_options(&values))));
        Ok(vec![part])
    }
}

impl Visitor for Forms<'_> {
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()> {
        self.moves.expand(key, options)
    }

    fn finish(&mut self, id: Id, _: &[i64], moves: MovesById) -> Result<()> {
        let mut options: Vec<Vec<Part>> = moves.iter().map(|parts| self.of_sum(parts)).collect();
        options.sort_unstable();
        options.dedup();
        let parts = self.with_options(options)?;
        store(&mut self.of_positions, id, parts, &mut self.claim)
    }
}

/// Finds the genus of each sum, whose key is its parts.
struct SumGenera<'a> {
    forms: &'a Forms<'a>,
    genera: &'a mut Vec<Option<Genus>>,
    claim: &'a mut MemoryClaim,
    genera_claim: &'a mut MemoryClaim,
}

impl Visitor for SumGenera<'_> {
    fn expand(&mut self, sum: &[Part], options: &mut Options) -> Result<()> {
        options.clear();
        if self.forms.tame(sum).is_some() {
            return Ok(());
        }
        for place in (0..sum.len()).filter(|&place| place == 0 || sum[place - 1] != sum[place]) {
            for option in self.forms.options(sum[place]) {
                let after = simplified([&sum[..place], &option, &sum[place + 1..]].concat());
                options.push(0, &[&[after.len() as i64], &after[..]].concat())?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, id: Id, sum: &[Part], moves: MovesById) -> Result<()> {
        let genus = match self.forms.tame(sum) {
            Some(tame) => tame.genus(),
            None => {
                let options =
                    moves.iter().filter_map(|after| self.genera[after[0] as usize].as_ref());
                with_options(&options.collect::<Vec<_>>())
            }
        };
        self.genera_claim.resize((self.genera.len() * BYTES_A_LIST) as u64)?;
        store(self.genera, id, Some(genus), self.claim)
    }
}

/// The genus of a position that has these options, and at least one.
fn with_options(options: &[&Genus]) -> Genus {
    let longest = options.iter().map(|option| option.exponents().len()).max().unwrap_or(0);
    let mut exponents: Vec<u64> = Vec::new();
    loop {
        // A move in a heap of 2 leaves one heap fewer, and perhaps a heap of 1, which flips the lowest bit.
        let in_a_heap = exponents.last().into_iter().flat_map(|&last| [last, last ^ 1]);
        let in_the_position = options.iter().map(|option| option.exponent(exponents.len()));
        exponents.push(mex(in_the_position.chain(in_a_heap)));
        // Once the options' exponents alternate, each of these follows from the one before.
        if let [.., before, _, last] = exponents[..]
            && before == last
            && exponents.len() > longest
        {
            let grundy = mex(options.iter().map(|option| option.grundy().get()));
            return Genus::new(Nimber::new(grundy), exponents);
        }
    }
}
