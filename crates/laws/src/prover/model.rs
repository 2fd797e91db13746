//! A game's positions, endings and moves as formulas. This is trusted, and tested against the evaluator.

use std::mem;

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::{Error, ErrorKind, Meter, Outcome, Result};
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Leaves, Move, Pattern};
use sprague_rules::{Game, Play};

use super::expression::field;
use super::translate::{LONGEST_LIST, Translator, compare, scaled};

/// A game about the variables 0, 1, ….
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) numeration: Numeration,
    pub(crate) position: Vec<Var>,
    /// That they are a position.
    pub(crate) domain: Formula,
    /// That each ending condition is the first to hold, with its result; and that none holds.
    pub(crate) endings: Vec<(Formula, Outcome)>,
    pub(crate) goes_on: Formula,
    /// The moves in the order of the rules, with constant lists written out.
    pub(crate) moves: Vec<Case>,
    /// Each way for the rules to fail, in words and as a formula.
    pub(crate) failures: Vec<(String, Formula)>,
    pub(crate) misere: bool,
}

/// There is a move to `parts` wherever some values of `fresh` make all of `context` hold.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) fresh: Vec<Var>,
    pub(crate) context: Vec<Formula>,
    /// The fresh variables that rise as the move's loops go on, outermost first.
    pub(crate) loops: Vec<Var>,
    pub(crate) parts: Vec<Vec<Var>>,
}

fn out_of_reach(why: &str) -> Error {
    Error::new(ErrorKind::OutOfReach, format!("the prover cannot express {why}"))
}

impl Model {
    pub(crate) fn new(game: &Game, numeration: Numeration, meter: &Meter) -> Result<Self> {
        if !game.is_numeric() || game.variables.iter().any(|variable| variable.signed) {
            return Err(out_of_reach("a position that is not made of natural numbers"));
        }
        if game.play == Play::Scoring
            || game.endings.iter().any(|ending| ending.outcome == Outcome::Draw)
        {
            return Err(out_of_reach("scores or draws"));
        }
        let mut translator = Translator::new(game, numeration, meter);
        let domain = translator.domain()?;
        translator.context.push(domain.clone());
        let mut endings = Vec::new();
        for ending in &game.endings {
            let holds = translator.condition(&ending.condition)?;
            let is_first = Formula::All([translator.context.clone(), vec![holds.clone()]].concat());
            endings.push((is_first, ending.outcome));
            translator.context.push(!holds);
        }
        let (goes_on, mut moves) = (Formula::All(translator.context.clone()), Vec::new());
        for rule in &game.moves {
            translator.apart(|this| this.clauses(rule, &rule.clauses, &[], &mut moves))?;
        }
        Ok(Self {
            numeration,
            position: (0..game.variables.len() as Var).collect(),
            domain,
            endings,
            goes_on,
            moves,
            failures: translator.failures,
            misere: game.play == Play::Misere,
        })
    }

    /// That an ending condition makes the position a loss.
    pub(crate) fn ends_lost(&self) -> Formula {
        let lost = self.endings.iter().filter(|(_, outcome)| *outcome == Outcome::Loss);
        Formula::Any(lost.map(|(holds, _)| holds.clone()).collect())
    }
}

impl Translator<'_> {
    pub(super) fn domain(&mut self) -> Result<Formula> {
        self.game
            .condition
            .as_ref()
            .map_or(Ok(Formula::All(Vec::new())), |condition| self.condition(condition))
    }

    fn clauses(
        &mut self,
        rule: &Move,
        clauses: &[Clause],
        loops: &[Var],
        cases: &mut Vec<Case>,
    ) -> Result<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            let parts = self.parts(rule)?;
            cases.push(Case {
                fresh: self.fresh.clone(),
                context: self.context.clone(),
                loops: loops.to_vec(),
                parts,
            });
            return Ok(());
        };
        match clause {
            Clause::If(condition) => {
                self.condition(condition).map(|holds| self.context.push(holds))?
            }
            Clause::With(pattern, value) => self.name(pattern, value)?,
            Clause::For(pattern, list) => {
                if let Pattern::Slot(slot) = pattern
                    && let Some((counter, item)) = self.member(list)?
                {
                    self.scope.bind_symbol(*slot, item);
                    return self.clauses(rule, inner, &[loops, &[counter]].concat(), cases);
                }
                // Inside another loop, writing a list out would change the order of the moves, but not the game.
                if let Kind::Items(items) = &list.kind {
                    return items.iter().try_for_each(|item| {
                        let named = |this: &mut Self| {
                            this.name(pattern, item)
                                .and_then(|()| this.clauses(rule, inner, loops, cases))
                        };
                        self.apart(named).map(drop)
                    });
                }
                let known = self
                    .constant(list)?
                    .filter(|known| known.items().len() <= LONGEST_LIST)
                    .ok_or_else(|| self.beyond(list))?;
                return known.items().iter().try_for_each(|item| {
                    self.scope.bind(pattern, item.clone());
                    self.apart(|this| this.clauses(rule, inner, loops, cases)).map(drop)
                });
            }
        }
        self.clauses(rule, inner, loops, cases)
    }

    /// A fresh counter, and the item of a range, of `powers` or of `fibonacci` that it stands for.
    fn member(&mut self, list: &Expr) -> Result<Option<(Var, Linear)>> {
        let (first, step, last) = match (&list.kind, self.numeration) {
            (Kind::Range(range), _) => (
                self.number(&range[0])?,
                range[2].literal().filter(|&step| step >= 1).ok_or_else(|| self.beyond(list))?,
                &range[1],
            ),
            (Kind::Call(Function::Fibonacci, one), Numeration::Zeckendorf) => {
                (Linear::default(), 1, &one[0])
            }
            (Kind::Call(Function::Powers, two), Numeration::Binary | Numeration::Ternary)
                if two[0].literal() == Some(self.numeration.base() as i64) =>
            {
                (Linear::default(), 1, &two[1])
            }
            _ => return Ok(None),
        };
        // `k ≤ min(a, b)` is two bounds, which is cheaper than naming the least.
        let (mut pending, mut bounds) = (vec![last], Vec::new());
        while let Some(bound) = pending.pop() {
            match &bound.kind {
                Kind::Arithmetic(sprague_rules::Arithmetic::Min, two) => pending.extend(two),
                _ => bounds.push(self.number(bound)?),
            }
        }
        let counter = self.fresh();
        let item = scaled(&first, step.into(), &Linear::var(counter))?;
        for bound in bounds {
            self.context.push(compare(Comparison::AtMost, &item, &bound)?);
        }
        if matches!(list.kind, Kind::Call(..)) {
            self.context.push(self.is_weight(counter)?);
        }
        Ok(Some((counter, item)))
    }

    /// Names the variables of each part, and adds to the context that each is a position.
    fn parts(&mut self, rule: &Move) -> Result<Vec<Vec<Var>>> {
        let Leaves::Parts(results) = &rule.leaves else {
            return Err(out_of_reach("a move that leaves any number of parts"));
        };
        let count = self.variables.len();
        let mut forms = Vec::new();
        for (result, index) in
            results.iter().flat_map(|result| (0..count).map(move |index| (result, index)))
        {
            let own = if count == 1 { Some(result.clone()) } else { field(result, index) };
            forms.push(self.number(&own.ok_or_else(|| self.beyond(result))?)?);
        }
        let mut parts = Vec::new();
        for part in forms.chunks(count) {
            let vars = part.iter().map(|form| self.named(form)).collect::<Result<Vec<_>>>()?;
            let here =
                mem::replace(&mut self.variables, vars.iter().copied().map(Linear::var).collect());
            let inside = self.domain()?;
            self.variables = here;
            self.context.push(inside);
            parts.push(vars);
        }
        Ok(parts)
    }
}
