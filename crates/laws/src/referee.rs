//! Which moves are legal, from a position of any size.
//!
//! The evaluator says, where it can go through the moves in a moment. Past that the rules are read as
//! linear forms or as automata, and failing both the evaluator takes as long as it needs.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::time::Duration;

use sprague_automata::Numeration;
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::{Evaluator, Game, Narrowed, Parts, Play, Position};

use crate::beyond::naturals;
use crate::move_automata::MoveAutomata;
use crate::shape::{Case, Shape};

const QUICK_STEPS: u64 = 2_000_000;
const TIME_FOR_AUTOMATA: Duration = Duration::from_secs(5);

/// The first moves from a part, in the order of the rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Choices {
    /// Each one's gain, and the parts that it leaves.
    pub moves: Vec<(i64, Vec<Position>)>,
    /// Whether there are no others.
    pub whole: bool,
}

/// Knows the rules of one game. Only [`ending`](Self::ending) looks at the ending conditions.
pub struct Referee {
    game: std::sync::Arc<Game>,
    symbolic: OnceCell<Option<Symbolic>>,
}

enum Symbolic {
    Forms(Vec<Case>),
    Automata(Box<MoveAutomata>),
}

/// The parts that a move leaves, as they are compared: in no order of their own.
pub(crate) fn sorted<T: Clone + Ord>(parts: &[T]) -> Vec<T> {
    let mut parts = parts.to_vec();
    parts.sort_unstable();
    parts
}

impl Referee {
    /// A referee for `game`.
    pub fn new(game: std::sync::Arc<Game>) -> Self {
        Self { game, symbolic: OnceCell::new() }
    }

    /// The first ending condition that holds at `part`, by its place in the rules.
    pub fn ending(&self, part: &Position, meter: &Meter) -> Result<Option<usize>> {
        if self.game.endings.is_empty() {
            return Ok(None);
        }
        if let Some((narrowed, part)) = self.narrowed(part) {
            return Referee::new(narrowed.game.clone().into()).ending(&part, meter);
        }
        let plain = |_| {
            let ending = Evaluator::new(&self.game, meter).ending_at(&part.key()?);
            ending.map_err(|fault| fault.at(&self.game.source, &self.game.describe(part)))
        };
        self.decide(meter, plain, |symbolic| {
            let Symbolic::Automata(automata) = symbolic else { return Ok(None) };
            automata.ending(&naturals(part).unwrap_or_default(), meter)
        })
    }

    /// At most `most` of the moves from `part`.
    pub fn choices(&self, part: &Position, most: usize, meter: &Meter) -> Result<Choices> {
        if let Some((narrowed, part)) = self.narrowed(part) {
            let Choices { moves, whole } =
                Referee::new(narrowed.game.clone().into()).choices(&part, most, meter)?;
            let widen =
                |to: Vec<Position>| to.into_iter().map(|part| narrowed.widen(part)).collect();
            return Ok(Choices {
                moves: moves.into_iter().map(|(gain, to)| (gain, widen(to))).collect(),
                whole,
            });
        }
        let plain = |steps| {
            let mut list = List::new(most);
            self.each_move(part, steps, meter, |gain, parts| {
                list.add(gain, parts.map(|key| self.game.position_of(key)).collect())
            })?;
            Ok(list.choices)
        };
        self.decide(meter, plain, |symbolic| symbolic.choices(part, most, meter))
    }

    /// The most that is gained by a move from `part` that leaves `to`; `None` if there is no such move.
    pub fn gain(&self, part: &Position, to: &[Position], meter: &Meter) -> Result<Option<i64>> {
        if let Some((narrowed, part)) = self.narrowed(part) {
            let to: Option<Vec<_>> = to.iter().map(|part| narrowed.narrow(part)).collect();
            return to.map_or(Ok(None), |to| {
                Referee::new(narrowed.game.clone().into()).gain(&part, &to, meter)
            });
        }
        let plain = |steps| {
            let (keys, mut best) = (to.iter().map(Position::key).collect::<Result<Vec<_>>>(), None);
            let (keys, mut left) = (keys.map(|keys| sorted(&keys)).ok(), Vec::new());
            self.each_move(part, steps, meter, |gain, parts| {
                left.clear();
                left.extend(parts.map(<[i64]>::to_vec));
                left.sort_unstable();
                best = best.max((keys.as_ref() == Some(&left)).then_some(gain));
                best.is_none() || self.game.play == Play::Scoring
            })?;
            Ok(best)
        };
        self.decide(meter, plain, |symbolic| Ok(symbolic.leads(part, to, meter)?.then_some(0)))
    }

    /// The rules may be linear only once the variables that never change are constants.
    fn narrowed(&self, part: &Position) -> Option<(Narrowed, Position)> {
        let narrowed = (part.bits() > QUICK_STEPS.ilog2().into())
            .then(|| Narrowed::of(&self.game, part))??;
        narrowed.narrow(part).map(|part| (narrowed, part))
    }

    fn decide<T>(
        &self,
        meter: &Meter,
        plain: impl Fn(Option<u64>) -> Result<T>,
        symbolic: impl FnOnce(&Symbolic) -> Result<T>,
    ) -> Result<T> {
        match plain(Some(QUICK_STEPS)) {
            Err(error) if error.kind() == ErrorKind::OutOfReach => {}
            decided => return decided,
        }
        let found = self.symbolic.get_or_init(|| Symbolic::of(&self.game, meter));
        found.as_ref().map_or_else(|| plain(None), symbolic)
    }

    /// Hands the moves to `take`, until that returns false.
    fn each_move(
        &self,
        part: &Position,
        steps: Option<u64>,
        meter: &Meter,
        mut take: impl FnMut(i64, Parts) -> bool,
    ) -> Result<()> {
        let (game, key, mut stopped) = (&*self.game, part.key()?, false);
        let mut evaluator = Evaluator::new(game, meter);
        evaluator.allow(steps);
        let walked = evaluator.each_move(&key, &mut |gain, parts| {
            stopped = !take(gain, parts);
            if stopped { Err(Error::new(ErrorKind::Interrupted, "")) } else { Ok(()) }
        });
        walked.or_else(|fault| {
            if stopped { Ok(()) } else { Err(fault.at(&game.source, &game.describe(part))) }
        })
    }
}

impl Symbolic {
    fn of(game: &Game, meter: &Meter) -> Option<Self> {
        let automata = |numeration| {
            MoveAutomata::new(game, numeration, None, &meter.share(0.5).within(TIME_FOR_AUTOMATA))
                .ok()
        };
        let forms = Shape::of(game, meter).map(|shape| Self::Forms(shape.cases));
        forms.or_else(|| {
            Some(Self::Automata(Numeration::ALL.into_iter().find_map(automata)?.into()))
        })
    }

    fn choices(&self, part: &Position, most: usize, meter: &Meter) -> Result<Choices> {
        let (numbers, mut list) = (naturals(part).unwrap_or_default(), List::new(most));
        let whole = match self {
            Self::Forms(cases) => {
                let heap = numbers[0].clone().into();
                let part = |heap| Position::of_numbers([heap]);
                let mut moves = cases.iter().flat_map(|case| case.moves(&heap));
                moves.all(|to| list.add(0, to.into_iter().map(part).collect()))
            }
            Self::Automata(automata) => {
                let (moves, whole) = automata.list(&numbers, 2 * most + 1, meter)?;
                moves.into_iter().all(|to| list.add(0, to)) && whole
            }
        };
        Ok(Choices { whole, ..list.choices })
    }

    fn leads(&self, part: &Position, to: &[Position], meter: &Meter) -> Result<bool> {
        let Some((from, to)) =
            naturals(part).zip(to.iter().map(naturals).collect::<Option<Vec<_>>>())
        else {
            return Ok(false);
        };
        match self {
            Self::Forms(cases) => {
                let (heap, to) = (from[0].clone().into(), to.into_iter().flatten().map(Into::into));
                let to: Vec<_> = to.collect();
                Ok(cases.iter().any(|case| case.leads(&heap, &to)))
            }
            Self::Automata(automata) => automata.leads(&from, &to, meter),
        }
    }
}

/// Collects different moves, up to a number.
struct List {
    choices: Choices,
    seen: HashSet<(i64, Vec<Position>)>,
    most: usize,
}

impl List {
    fn new(most: usize) -> Self {
        Self { choices: Choices { moves: Vec::new(), whole: true }, seen: HashSet::new(), most }
    }

    /// Returns false once there is one too many.
    fn add(&mut self, gain: i64, to: Vec<Position>) -> bool {
        if self.seen.insert((gain, sorted(&to))) {
            self.choices.whole = self.seen.len() <= self.most;
            self.choices.moves.extend(self.choices.whole.then_some((gain, to)));
        }
        self.choices.whole
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::soundness::{brief, random_game};
    use crate::tests::random_rules;

    /// Returns how many results were legal.
    fn compare(game: &Game, symbolic: &Symbolic, random: &mut Rng, rules: &str) -> Result<u32> {
        let (meter, referee) = (&Meter::default(), Referee::new(game.clone().into()));
        let mut draw = || Position::of_numbers(game.variables.iter().map(|_| random.u32(..14)));
        let part = game.position(Some(&draw().to_string()), meter)?;
        let ending = referee.ending(&part, meter)?;
        if let Symbolic::Automata(automata) = symbolic {
            assert_eq!(
                automata.ending(&naturals(&part).unwrap(), meter)?,
                ending,
                "{part} in\n{rules}"
            );
        }
        let expected = referee.choices(&part, 999, meter)?;
        if ending.is_some() {
            return Ok(0);
        }
        let found = symbolic.choices(&part, 999, meter)?;
        let set = |choices: &Choices| {
            choices.moves.iter().map(|(_, to)| sorted(to)).collect::<HashSet<_>>()
        };
        assert_eq!((set(&found), found.whole), (set(&expected), true), "{part} in\n{rules}");
        assert!(expected.moves.len() <= 2 || !symbolic.choices(&part, 2, meter)?.whole);

        let legal = expected.moves.iter().map(|(_, to)| to.iter().rev().cloned().collect());
        let guesses = (0..30).map(|i| (0..i % 3).map(|_| draw()).collect::<Vec<_>>());
        for to in legal.chain(guesses) {
            let is_legal = set(&expected).contains(&sorted(&to));
            assert_eq!(referee.gain(&part, &to, meter)?.is_some(), is_legal);
            assert_eq!(
                symbolic.leads(&part, &to, meter)?,
                is_legal,
                "{part} to {to:?} in\n{rules}"
            );
        }
        Ok(expected.moves.len() as u32)
    }

    #[test]
    fn forms_and_automata_allow_what_the_evaluator_does() {
        let mut legal = [0, 0];
        for seed in 0..600 {
            let (mut random, (mut rules, mut game)) = (Rng::with_seed(seed), random_game(seed));
            if seed % 4 != 0 {
                rules = random_rules(&mut random);
                game = Game::parse("rules", &rules).unwrap();
            }
            let Some(symbolic) = Symbolic::of(&game, &brief().share(0.3)) else { continue };
            let count = compare(&game, &symbolic, &mut random, &rules).unwrap_or(0);
            legal[usize::from(matches!(symbolic, Symbolic::Forms(_)))] += count;
        }
        assert!(legal.iter().all(|&count| count > 200), "{legal:?}");
    }
}
