//! The meaning of a game, computed in the plainest way from the evaluator's moves.

use std::collections::{BTreeSet, HashMap};

use sprague_core::{Meter, Nimber, Outcome, Score};
use sprague_rules::{Evaluator, Game, Options, Play};

use crate::Verdict;

pub(super) type Key = Vec<i64>;
/// A sorted multiset of parts.
pub(super) type Sum = Vec<Key>;

/// A move: the part, the gain and what is left.
type Choice = (usize, i64, Vec<Key>);

pub(super) struct Naive<'g> {
    game: &'g Game,
    evaluator: Evaluator<'g>,
    values: HashMap<Key, u64>,
    verdicts: HashMap<Sum, Verdict>,
}

pub(super) fn replaced(sum: &[Key], part: usize, left: &[Key]) -> Sum {
    let mut after = [&sum[..part], &sum[part + 1..], left].concat();
    after.sort();
    after
}

impl<'g> Naive<'g> {
    pub(super) fn new(game: &'g Game) -> Self {
        Self {
            game,
            evaluator: Evaluator::new(game, &Meter::default()),
            values: HashMap::new(),
            verdicts: HashMap::new(),
        }
    }

    pub(super) fn is_position(&mut self, key: &[i64]) -> bool {
        self.evaluator.is_position(key).unwrap()
    }

    /// The ending of a sum, and otherwise its moves.
    pub(super) fn moves(&mut self, sum: &[Key]) -> (Option<Outcome>, Vec<Choice>) {
        let (mut options, mut endings, mut moves) =
            (Options::new(&Meter::default()), Vec::new(), Vec::new());
        for (part, key) in sum.iter().enumerate() {
            self.evaluator.expand(key, &mut options).unwrap();
            endings.extend(options.ending);
            moves.extend(
                options
                    .iter()
                    .map(|(gain, left)| (part, gain, left.map(<[i64]>::to_vec).collect())),
            );
        }
        match endings.into_iter().min() {
            Some(index) => (Some(self.game.endings[index].outcome), Vec::new()),
            None => (None, moves),
        }
    }

    fn grundy(&mut self, key: &Key) -> u64 {
        if let Some(&value) = self.values.get(key) {
            return value;
        }
        let moves = self.moves(std::slice::from_ref(key)).1;
        let reached: BTreeSet<u64> = moves
            .iter()
            .map(|(_, _, left)| left.iter().fold(0, |xor, part| xor ^ self.grundy(part)))
            .collect();
        let value = (0..).find(|value| !reached.contains(value)).unwrap();
        self.values.insert(key.clone(), value);
        value
    }

    /// For a game without cycles.
    pub(super) fn verdict(&mut self, sum: &Sum) -> Verdict {
        if self.game.has_grundy_values() {
            return Verdict::Grundy(sum.iter().map(|part| Nimber::new(self.grundy(part))).sum());
        }
        if let Some(&verdict) = self.verdicts.get(sum) {
            return verdict;
        }
        let (ending, moves) = self.moves(sum);
        let replies: Vec<_> = moves
            .iter()
            .map(|(part, gain, left)| (*gain, self.verdict(&replaced(sum, *part, left))))
            .collect();
        let verdict = if self.game.play == Play::Scoring {
            let totals = replies.iter().map(|(gain, reply)| {
                (gain + reply.score().unwrap().second(), reply.score().unwrap().first())
            });
            let (first, second) =
                totals.max_by_key(|&(first, second)| (first - second, first)).unwrap_or_default();
            Verdict::Score(Score::new(first, second))
        } else {
            let has = |outcome| replies.iter().any(|(_, reply)| reply.outcome() == outcome);
            Verdict::Outcome(match ending {
                Some(outcome) => outcome,
                None if has(Outcome::Loss)
                    || replies.is_empty() && self.game.play == Play::Misere =>
                {
                    Outcome::Win
                }
                None if has(Outcome::Draw) => Outcome::Draw,
                None => Outcome::Loss,
            })
        };
        self.verdicts.insert(sum.clone(), verdict);
        verdict
    }

    /// For any game: what can be forced within 0, 1, 2, … moves, until nothing changes.
    pub(super) fn forced(&mut self, root: &Sum) -> HashMap<Sum, (Outcome, u64)> {
        let (mut graph, mut pending) = (HashMap::new(), vec![root.clone()]);
        while let Some(sum) = pending.pop() {
            graph.entry(sum).or_insert_with_key(|sum| {
                let (ending, moves) = self.moves(sum);
                let options: Vec<Sum> =
                    moves.iter().map(|(part, _, left)| replaced(sum, *part, left)).collect();
                pending.extend(options.clone());
                (ending, options)
            });
        }
        let stuck = if self.game.play == Play::Misere { Outcome::Win } else { Outcome::Loss };
        let mut known = HashMap::new();
        for length in 0.. {
            let is = |option: &Sum, outcome| {
                known.get(option).is_some_and(|&(other, _)| other == outcome)
            };
            let decide = |(ending, options): &(Option<Outcome>, Vec<Sum>)| match ending {
                Some(_) => *ending,
                None if options.is_empty() => Some(stuck),
                None if options.iter().any(|option| is(option, Outcome::Loss)) => {
                    Some(Outcome::Win)
                }
                None => {
                    options.iter().all(|option| is(option, Outcome::Win)).then_some(Outcome::Loss)
                }
            };
            let open = graph.iter().filter(|(sum, _)| !known.contains_key(*sum));
            let new: Vec<_> = open
                .filter_map(|(sum, node)| Some((sum.clone(), (decide(node)?, length))))
                .collect();
            if new.is_empty() {
                break;
            }
            known.extend(new);
        }
        known
    }
}
