//! A game's positions, endings and moves as formulas.

use std::mem;

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Outcome, Result};
use sprague_rules::ir::{Comparison, Expr, Kind, Leaves};
use sprague_rules::{Game, Play};

use super::results::{OptionalPart, optional_parts};
use super::terms::{Impossibility, add_multiple, compare, rule_out};
use super::translator::Translator;

/// A game as formulas about the variables 0, 1, ….
#[derive(Clone, Debug)]
pub struct Model {
    /// The digits that its automata read.
    pub numeration: Numeration,
    /// The position's variables.
    pub position: Vec<Var>,
    /// Says that they are a position of the game.
    pub domain: Formula,
    /// For each ending condition, a formula that says that it is the first to hold, and its result.
    pub endings: Vec<(Formula, Outcome)>,
    /// The moves in the order of the rules, with loops over lists written out.
    pub moves: Vec<MoveFormula>,
    /// Says that they are a position at which no ending condition holds.
    pub(crate) goes_on: Formula,
    pub(crate) failures: Vec<Impossibility>,
    pub(crate) is_misere: bool,
}

/// There is a move to `parts` wherever some values of `fresh` meet all of `conditions`.
#[derive(Clone, Debug)]
pub struct MoveFormula {
    /// The variables that the move adds to the position's.
    pub fresh: Vec<Var>,
    /// What must hold of them.
    pub conditions: Vec<Formula>,
    /// The fresh variables that rise as the move's loops go on, outermost first.
    pub counters: Vec<Var>,
    /// The variables of each part that the move leaves.
    pub parts: Vec<Vec<Var>>,
    /// If it leaves a range of heaps, the first of them and the number after the last. `parts` then has
    /// just one, which stands for any of them.
    pub range: Option<[Var; 2]>,
}

fn inexpressible(what: &str) -> Error {
    Error::out_of_reach(format!("the prover cannot express {what}"))
}

impl Model {
    /// Translates the rules. The formulas are true to them only once failures are
    /// [ruled out](Self::rule_out_failures).
    pub fn new(game: &Game, numeration: Numeration, meter: &Meter) -> Result<Self> {
        if !game.is_natural() {
            return Err(inexpressible("a position that is not made of natural numbers"));
        }
        if game.play == Play::Scoring
            || game.endings.iter().any(|ending| ending.outcome == Outcome::Draw)
        {
            return Err(inexpressible("scores or draws"));
        }
        let translate = |writes_out_ranges| {
            let mut translator = Translator::new(game, numeration, meter);
            translator.writes_out_ranges = writes_out_ranges;
            Self::translate(translator)
        };
        // A loop's variable may be a factor or a divisor only once its loop is written out.
        match translate(false) {
            Err(error) if error.stops_one_method() => match translate(true) {
                Err(second) if second.stops_one_method() => Err(error),
                written_out => written_out,
            },
            model => model,
        }
    }

    fn translate(mut translator: Translator) -> Result<Self> {
        let (game, numeration) = (translator.game, translator.numeration);
        let domain = translator.domain()?;
        translator.assume(domain.clone());
        let mut endings = Vec::new();
        for ending in &game.endings {
            let holds = translator.condition(&ending.condition)?;
            let is_first = Formula::All([translator.context.clone(), vec![holds.clone()]].concat());
            endings.push((is_first, ending.outcome));
            translator.assume(!holds);
        }
        let goes_on = Formula::All(translator.context.clone());
        let mut moves = Vec::new();
        for rule in &game.moves {
            translator.isolated(|this| {
                this.each_way(&rule.clauses, &[], &mut |this, counters| {
                    this.leave(&rule.leaves, counters, &mut moves)
                })
            })?;
        }
        Ok(Self {
            numeration,
            position: (0..game.variables.len() as Var).collect(),
            domain,
            endings,
            moves,
            goes_on,
            failures: translator.into_failures(),
            is_misere: game.play == Play::Misere,
        })
    }

    /// Shows that no operation in the rules fails at any position.
    pub fn rule_out_failures(&self, meter: &Meter) -> Result<()> {
        rule_out(&self.failures, self.numeration, meter)
    }

    /// Says that an ending condition makes the position a loss.
    pub(crate) fn ends_lost(&self) -> Formula {
        let lost = self.endings.iter().filter(|(_, outcome)| *outcome == Outcome::Loss);
        Formula::Any(lost.map(|(holds, _)| holds.clone()).collect())
    }

    /// Says that there is a move from the position.
    pub(crate) fn has_move(&self) -> Formula {
        let is_possible =
            |each: &MoveFormula| Formula::Exists(each.fresh.clone(), each.conditions.clone());
        Formula::Any(self.moves.iter().map(is_possible).collect())
    }
}

impl Translator<'_> {
    /// Adds to `moves` the formulas for what a rule leaves, at the end of one way through its clauses.
    fn leave(
        &mut self,
        leaves: &Leaves,
        counters: &[Var],
        moves: &mut Vec<MoveFormula>,
    ) -> Result<()> {
        if let Leaves::Each(Expr { kind: Kind::Range(range), .. }) = leaves
            && range[2].literal() == Some(1)
        {
            return self.leave_range(range, counters, moves);
        }
        let results = optional_parts(leaves)
            .ok_or_else(|| inexpressible("a move that leaves any number of parts"))?;
        self.choose_parts(&results, &[], counters, moves)
    }

    fn move_formula(&self, counters: &[Var], parts: Vec<Vec<Var>>) -> MoveFormula {
        let (fresh, conditions) = (self.fresh.clone(), self.context.clone());
        MoveFormula { fresh, conditions, counters: counters.to_vec(), parts, range: None }
    }

    /// Adds one move for when a range of heaps is empty, and one for when it is not.
    fn leave_range(
        &mut self,
        [first, last, _]: &[Expr; 3],
        counters: &[Var],
        moves: &mut Vec<MoveFormula>,
    ) -> Result<()> {
        let first = self.number(first)?;
        let end = add_multiple(&self.number(last)?, 1, &Linear::of(1))?;
        self.isolated(|this| {
            this.assume(compare(Comparison::AtMost, &end, &first)?);
            moves.push(this.move_formula(counters, Vec::new()));
            Ok(())
        })?;
        let any_heap = |this: &mut Self| -> Result<Var> {
            let heap = this.fresh_natural();
            this.assume(compare(Comparison::AtMost, &first, &Linear::var(heap))?);
            this.assume(compare(Comparison::Less, &Linear::var(heap), &end)?);
            Ok(heap)
        };
        let range = [self.variable_for(&first)?, self.variable_for(&end)?];
        let leaves_the_game = self.closed(|this| {
            let heap = any_heap(this)?;
            Ok(!this.is_position(&[heap])?)
        })?;
        self.assume(!leaves_the_game);
        let parts = vec![vec![any_heap(self)?]];
        moves.push(MoveFormula { range: Some(range), ..self.move_formula(counters, parts) });
        Ok(())
    }

    /// Adds to `moves` a formula for each choice among the `optional` parts, beside those that are `kept`.
    fn choose_parts(
        &mut self,
        optional: &[OptionalPart],
        kept: &[&Expr],
        counters: &[Var],
        moves: &mut Vec<MoveFormula>,
    ) -> Result<()> {
        let Some((first, later)) = optional.split_first() else {
            let parts = self.parts(kept)?;
            moves.push(self.move_formula(counters, parts));
            return Ok(());
        };
        let with_first = [kept, &[&first.result]].concat();
        let Some(condition) = &first.condition else {
            return self.choose_parts(later, &with_first, counters, moves);
        };
        let is_kept = self.condition(condition)?.shared();
        for (guard, kept) in [(is_kept.clone(), &with_first[..]), (!is_kept, kept)] {
            self.isolated(|this| {
                this.assume(guard);
                this.choose_parts(later, kept, counters, moves)
            })?;
        }
        Ok(())
    }

    /// Gives each part its variables, and adds to the context that each is a position.
    fn parts(&mut self, results: &[&Expr]) -> Result<Vec<Vec<Var>>> {
        // The evaluator computes every result before it drops any, so a failure in one is never excused
        // by another that is no position.
        let count = self.variables.len();
        let mut forms = Vec::new();
        for &result in results {
            if count == 1 {
                forms.push(self.number(result)?);
            } else {
                forms.extend(self.numbers(result)?);
            }
        }
        let mut parts = Vec::new();
        for part in forms.chunks(count) {
            let vars =
                part.iter().map(|form| self.variable_for(form)).collect::<Result<Vec<_>>>()?;
            let is_inside = self.is_position(&vars)?;
            self.assume(is_inside);
            parts.push(vars);
        }
        Ok(parts)
    }

    /// Says that these variables pass the `where`.
    fn is_position(&mut self, vars: &[Var]) -> Result<Formula> {
        let forms = vars.iter().copied().map(Linear::var).collect();
        let position = mem::replace(&mut self.variables, forms);
        let is_inside = self.domain();
        self.variables = position;
        is_inside
    }
}
