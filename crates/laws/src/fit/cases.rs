//! Formulas with cases: a decision tree of conditions, with a short answer at each leaf.
//!
//! Every split into two leaves is tried. Failing those, the most promising splits are followed, and
//! the best of them settle one side with a leaf.

use foldhash::HashSet;
use sprague_core::{Meter, Result, Work};

use super::conditions::{Condition, Test};
use super::phrase::{Binding, Cost, Phrase};
use super::row_set::{RowSet, WORDS};
use super::terms::{Bank, Term};
use super::{Fitted, PLAINLY_CHEAP, Target};

/// What a split adds to the cost of its condition and its sides. An `and` or an `or` adds the least.
const SPLIT_COST: Cost = 1;
const IF_COST: Cost = 3;
/// This many splits are followed at the root, and at each depth below it. Deeper down, one is.
const SPLITS_FOLLOWED: [usize; 2] = [4, 2];
/// However dear a condition is, its sides are tried with this many of the cheapest leaves.
const FEWEST_LEAVES_TRIED: usize = 16;
/// The work of splitting the rows by one condition, and that of passing over this many leaves.
const SPLIT_WORK: Work = 60;
const LEAVES_A_UNIT: usize = 2;
/// This many leaves are tested at once on one word.
const LEAVES_A_BLOCK: usize = 8;

/// What a case gives.
#[derive(Clone, Copy)]
enum Answer {
    Always(bool),
    When(Test),
    Value(Term),
}

/// An answer, with the rows at which it is right.
struct Leaf {
    answer: Answer,
    cost: Cost,
    is_right: RowSet,
}

#[derive(Clone)]
enum Tree {
    Leaf(Answer),
    /// A test, the tree for where it holds, and the tree for where it fails.
    Split(Test, Box<[Tree; 2]>),
}

/// A split that needs more than one leaf on some side.
struct Opening<'a> {
    condition: &'a Condition,
    leaves: [Option<&'a Leaf>; 2],
    /// What it explains for its cost.
    promise: f64,
}

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The condition of rank r is tried with this many leaves, divided by r.
    pub(super) pairs: usize,
    /// How many sets of rows may be split.
    pub(super) splits: usize,
}

struct Search<'a> {
    conditions: &'a [Condition],
    /// These are in order of cost.
    leaves: &'a [Leaf],
    /// For each word of a set of rows, that word of each leaf. Most leaves fail on any one word.
    leaf_words: Vec<Vec<u64>>,
    /// The rows at which the formula must be true, if it is a condition.
    true_rows: Option<RowSet>,
    reach: Reach,
    meter: &'a Meter,
}

/// The cheapest tree that is found for the `wanted` values, if it costs at most `most_cost`.
pub(super) fn find(
    bank: &Bank,
    conditions: &[Condition],
    (target, wanted): (Target, &[i64]),
    reach: Reach,
    most_cost: Cost,
    meter: &Meter,
) -> Result<Option<Fitted>> {
    let all = RowSet::of(wanted.iter().map(|_| true));
    let true_rows =
        (target == Target::Truth).then(|| RowSet::of(wanted.iter().map(|&value| value != 0)));
    let mut memory = meter.claim("the search for a formula");
    memory.resize((4 * conditions.len().max(bank.len()) * size_of::<Leaf>()) as u64)?;
    let leaves = match true_rows {
        Some(true_rows) => truth_leaves(conditions, true_rows, all - true_rows),
        None => value_leaves(bank, wanted),
    };
    meter.spend(SPLIT_WORK * leaves.len() as Work)?;
    let word_of_each = |word| {
        let mut words: Vec<u64> = leaves.iter().map(|leaf| leaf.is_right.0[word]).collect();
        words.resize(leaves.len().next_multiple_of(LEAVES_A_BLOCK), 0);
        words
    };
    let leaf_words = (0..WORDS).map(word_of_each).collect();
    let mut search = Search { conditions, leaves: &leaves, leaf_words, true_rows, reach, meter };
    let found = search.tree(all, most_cost, 0)?;
    Ok(found.map(|(tree, cost)| Fitted { phrase: tree.phrase(bank), cost }))
}

fn truth_leaves(conditions: &[Condition], true_rows: RowSet, false_rows: RowSet) -> Vec<Leaf> {
    let mut leaves = vec![
        Leaf { answer: Answer::Always(true), cost: 0, is_right: true_rows },
        Leaf { answer: Answer::Always(false), cost: 0, is_right: false_rows },
    ];
    for each in conditions.iter().flat_map(|condition| [*condition, condition.negated()]) {
        let is_right = each.holds & true_rows | each.fails & false_rows;
        leaves.push(Leaf { answer: Answer::When(each.test), cost: each.cost, is_right });
    }
    leaves
}

fn value_leaves(bank: &Bank, wanted: &[i64]) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    for &(number, cost) in &bank.vocabulary.bounds {
        let is_right = RowSet::of(wanted.iter().map(|&value| value == number));
        leaves.push(Leaf { answer: Answer::Value(Term::Number(number)), cost, is_right });
    }
    for id in bank.ids() {
        let is_right = RowSet::of(bank.values(id).iter().zip(wanted).map(|(a, b)| a == b));
        leaves.push(Leaf { answer: Answer::Value(bank.term(id)), cost: bank.cost(id), is_right });
    }
    leaves.sort_by_key(|leaf| leaf.cost);
    let mut seen = HashSet::default();
    leaves.retain(|leaf| !leaf.is_right.is_empty() && seen.insert(leaf.is_right));
    leaves
}

/// The cost of a split, with the leaves that it has so far.
fn split_cost(condition: &Condition, leaves: [Option<&Leaf>; 2]) -> Cost {
    let is_connective =
        leaves.iter().flatten().any(|leaf| matches!(leaf.answer, Answer::Always(_)));
    let leaf_costs: Cost = leaves.iter().flatten().map(|leaf| leaf.cost).sum();
    condition.cost + leaf_costs + if is_connective { SPLIT_COST } else { IF_COST }
}

impl<'a> Search<'a> {
    fn tree(
        &mut self,
        rows: RowSet,
        most_cost: Cost,
        depth: usize,
    ) -> Result<Option<(Tree, Cost)>> {
        let leaf = self.leaf(rows, most_cost, self.leaves.len())?;
        let mut best = leaf.map(|leaf| (Tree::Leaf(leaf.answer), leaf.cost));
        if self.reach.splits == 0 {
            return Ok(best);
        }
        self.reach.splits -= 1;
        let mut openings = self.try_every_split(rows, most_cost, &mut best)?;
        if best.as_ref().is_some_and(|&(_, cost)| cost <= PLAINLY_CHEAP) {
            return Ok(best);
        }
        openings.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        for opening in openings.iter().take(SPLITS_FOLLOWED.get(depth).copied().unwrap_or(1)) {
            let most_cost = best.as_ref().map_or(most_cost, |(_, cost)| cost - 1);
            best = self.follow(opening, rows, most_cost, depth)?.or(best);
        }
        Ok(best)
    }

    /// Improves `best` by any split into two leaves, and returns the other splits that explain something.
    fn try_every_split(
        &self,
        rows: RowSet,
        most_cost: Cost,
        best: &mut Option<(Tree, Cost)>,
    ) -> Result<Vec<Opening<'a>>> {
        let mut openings = Vec::new();
        let mut seen = HashSet::default();
        let whole = self.disorder(rows);
        for condition in self.conditions {
            let most_cost = best.as_ref().map_or(most_cost, |(_, cost)| cost.saturating_sub(1));
            let Some(spare) = most_cost.checked_sub(condition.cost + SPLIT_COST) else { break };
            self.meter.spend(SPLIT_WORK)?;
            let sides = [rows & condition.holds, rows & condition.fails];
            let is_split = sides.iter().all(|side| !side.is_empty()) && sides[0] | sides[1] == rows;
            if !is_split || !seen.insert(sides[0]) {
                continue;
            }
            let tried = (self.reach.pairs / seen.len()).max(FEWEST_LEAVES_TRIED);
            let leaves = [self.leaf(sides[0], spare, tried)?, self.leaf(sides[1], spare, tried)?];
            let cost = split_cost(condition, leaves);
            if let [Some(yes), Some(no)] = leaves {
                if cost <= most_cost {
                    let sides = [Tree::Leaf(yes.answer), Tree::Leaf(no.answer)];
                    *best = Some((Tree::Split(condition.test, sides.into()), cost));
                }
                continue;
            }
            let open_sides = sides.iter().zip(leaves).filter(|(_, leaf)| leaf.is_none());
            let explained = whole - open_sides.map(|(&side, _)| self.disorder(side)).sum::<f64>();
            if explained > 0.0 {
                openings.push(Opening { condition, leaves, promise: explained / f64::from(cost) });
            }
        }
        Ok(openings)
    }

    /// Finds a tree for each side of a split that has no leaf.
    fn follow(
        &mut self,
        Opening { condition, leaves, .. }: &Opening,
        rows: RowSet,
        most_cost: Cost,
        depth: usize,
    ) -> Result<Option<(Tree, Cost)>> {
        let mut cost = split_cost(condition, *leaves);
        let mut trees = Vec::new();
        for (leaf, side) in leaves.iter().zip([condition.holds, condition.fails]) {
            let Some(spare) = most_cost.checked_sub(cost) else { return Ok(None) };
            if let Some(leaf) = leaf {
                trees.push(Tree::Leaf(leaf.answer));
                continue;
            }
            let Some((tree, own_cost)) = self.tree(rows & side, spare, depth + 1)? else {
                return Ok(None);
            };
            trees.push(tree);
            cost += own_cost;
        }
        let sides = trees.try_into().ok();
        Ok(sides.map(|sides| (Tree::Split(condition.test, sides), cost)))
    }

    /// Of the first `tried` leaves, the cheapest that is right at all of `rows`.
    fn leaf(&self, rows: RowSet, most_cost: Cost, tried: usize) -> Result<Option<&'a Leaf>> {
        let leaves = &self.leaves[..tried.min(self.leaves.len())];
        let leaves = &leaves[..leaves.partition_point(|leaf| leaf.cost <= most_cost)];
        self.meter.spend((leaves.len() / LEAVES_A_UNIT) as Work)?;
        let word = (0..WORDS).max_by_key(|&word| rows.0[word].count_ones()).unwrap_or(0);
        let needed = rows.0[word];
        let passes = |own: &u64| needed & !own == 0;
        let (blocks, _) = self.leaf_words[word].as_chunks::<LEAVES_A_BLOCK>();
        for (leaves, words) in leaves.chunks(LEAVES_A_BLOCK).zip(blocks) {
            // This test has no branch inside, and passes over most blocks whole.
            if words.iter().fold(false, |any, own| any | passes(own)) {
                let mut likely = leaves.iter().zip(words).filter(|(_, own)| passes(own));
                if let Some((leaf, _)) = likely.find(|(leaf, _)| rows.is_subset(&leaf.is_right)) {
                    return Ok(Some(leaf));
                }
            }
        }
        Ok(None)
    }

    /// How much there is to explain in these rows: the Gini impurity of truths, or the count of values.
    fn disorder(&self, rows: RowSet) -> f64 {
        let count = rows.len() as f64;
        let Some(true_rows) = self.true_rows else { return count };
        let trues = (rows & true_rows).len() as f64;
        trues * (count - trues) / count
    }
}

impl Tree {
    fn phrase(&self, bank: &Bank) -> Phrase {
        use Answer::Always;
        let (test, sides) = match self {
            Self::Leaf(Always(truth)) => return Phrase::plain(truth.to_string(), Binding::Whole),
            Self::Leaf(Answer::When(test)) => return test.phrase(bank),
            Self::Leaf(Answer::Value(term)) => return bank.phrase(*term),
            Self::Split(test, sides) => (test, &**sides),
        };
        let (holds, fails) = (test.phrase(bank), test.negated().phrase(bank));
        match sides {
            [Self::Leaf(Always(true)), no] => holds.or(&no.phrase(bank)),
            [Self::Leaf(Always(false)), no] => fails.and(&no.phrase(bank)),
            [yes, Self::Leaf(Always(true))] => fails.or(&yes.phrase(bank)),
            [yes, Self::Leaf(Always(false))] => holds.and(&yes.phrase(bank)),
            // A chain of cases reads best with each short one first.
            [yes @ Self::Split(..), no @ Self::Leaf(_)] => chain(fails, no, yes, bank),
            [yes, no @ Self::Leaf(_)] if holds.text.starts_with("not ") => {
                chain(fails, no, yes, bank)
            }
            [yes, no] => chain(holds, yes, no, bank),
        }
    }
}

/// Gives `then` where the condition holds. If the first case of `otherwise` gives the same, it joins that.
fn chain(condition: Phrase, then: &Tree, otherwise: &Tree, bank: &Bank) -> Phrase {
    let answer = then.phrase(bank);
    if let Tree::Split(test, sides) = otherwise {
        for (test, [same, other]) in [(*test, [0, 1]), (test.negated(), [1, 0])] {
            if sides[same].phrase(bank).text == answer.text {
                return chain(condition.or(&test.phrase(bank)), then, &sides[other], bank);
            }
        }
    }
    condition.choose(&answer, &otherwise.phrase(bank))
}
