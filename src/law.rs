use std::cmp::Reverse;

use num_bigint::BigUint;
use sprague_core::Meter;
use sprague_laws as laws;
use sprague_laws::valuation::misere::{Classes, QuotientClasses};
use sprague_prover::Coding;

use crate::{
    Budget, Error, Game, Integer, Language, LawKind, Outcome, Pattern, Position, Quantity,
    Quotient, Result, Score, Status,
};

/// What is known of a game's pattern.
///
/// ```
/// use sprague::{Analysis, Game, Language, Status};
///
/// let laws = Analysis::new(&Game::from_code("0.77")?).laws(None)?;
/// let law = laws.best();
/// assert_eq!(law.status(), Status::Proved);
/// assert_eq!(law.pattern().map(|pattern| (pattern.preperiod, pattern.period)), Some((71, 12)));
/// assert!(law.emit(Language::Python)?.contains("def grundy("));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Law(pub(crate) laws::Law);

impl Law {
    /// How sure it is.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// What it is about: the Grundy values or the outcomes.
    pub fn quantity(&self) -> Quantity {
        self.0.quantity
    }

    /// Whether it is a law of the Grundy values, and not only of the outcomes.
    pub fn is_of_grundy_values(&self) -> bool {
        self.0.quantity == Quantity::Grundy
    }

    /// The simplest way in which it is stated, if a law was found.
    pub fn kind(&self) -> Option<LawKind> {
        self.0.forms().first().map(|form| form.kind())
    }

    /// The preperiod, the period and the saltus, if the law is periodic.
    pub fn pattern(&self) -> Option<Pattern> {
        self.0.pattern()
    }

    /// The law in the rule language, if it has a short form: the value, or the condition for a loss.
    pub fn formula(&self) -> Option<&str> {
        self.0.formula()
    }

    /// The condition in the rule language under which it holds. `None` if it is about every position.
    pub fn domain(&self) -> Option<&str> {
        self.0.domain.text()
    }

    /// For a conjecture, a condition in the rule language under which it is proved, such as `len(a) <= 4`.
    pub fn proved_where(&self) -> Option<&str> {
        self.0.proved_where.as_deref()
    }

    /// Other ways to put it, for people. Each says how sure it is.
    pub fn words(&self) -> &[String] {
        &self.0.words
    }

    /// What proves it, for people. The wording may change.
    pub fn proof(&self) -> Option<&str> {
        self.0.theorem().map(|theorem| theorem.argument())
    }

    /// How many positions were computed.
    pub fn checked(&self) -> u64 {
        self.0.checked
    }

    /// For a game of one heap, the largest Grundy value that was computed, and then its first heap.
    pub fn largest(&self) -> Option<(u64, u64)> {
        self.0.largest_value
    }

    /// For an octal game with no pattern, the mask under which the fewest heaps are rare, and those heaps.
    pub fn rare_heaps(&self) -> Option<(u16, &[usize])> {
        self.0.rare_heaps.as_ref().map(|(mask, heaps)| (*mask, &heaps[..]))
    }

    /// For a heap game under misère play, its quotient as far as that is known. That is for every heap if the
    /// law's [`kind`](Self::kind) is [`LawKind::QUOTIENT`].
    pub fn quotient(&self) -> Option<Quotient> {
        self.0.quotient.clone().map(Quotient)
    }

    /// Why the search ended with no proof. `None` if there is a proof, or if it simply ran out of guesses.
    ///
    /// The error's [`kind`](Error::kind) names a limit of the budget only if raising that could help.
    pub fn stop_reason(&self) -> Option<&Error> {
        self.0.stop_reason.as_ref()
    }

    /// The game that it is a law of. A param that is unknown is one of its variables.
    pub fn game(&self) -> Game {
        Game(self.0.game.clone())
    }

    /// What it says of a position of [its game](Self::game), or of a sum of several. Nothing is searched,
    /// so this takes microseconds. The value is only as sure as the law's [`status`](Self::status).
    ///
    /// ```
    /// use sprague::{Analysis, Game, LawValue};
    ///
    /// let game = Game::named("kayles")?;
    /// let laws = Analysis::new(&game).laws(None)?;
    /// assert_eq!(laws.best().value(&[game.position("10^30")?])?, LawValue::Grundy(1.into()));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no law was found, or a part is outside the game or the law's domain. A sum needs a law of the
    /// Grundy values, or a quotient.
    pub fn value(&self, parts: &[Position]) -> Result<LawValue> {
        let meter = &Meter::default();
        for part in parts {
            self.0.game.check_positions(std::slice::from_ref(&part.0), meter)?;
        }
        if self.is_of_grundy_values() {
            let mut total = BigUint::ZERO;
            for part in parts {
                total ^= self.0.value(&part.0, meter)?;
            }
            return Ok(LawValue::Grundy(Integer(total.into())));
        }
        if let Some(named) = self.0.quotient.as_ref().filter(|_| parts.len() != 1) {
            let classes = QuotientClasses { quotient: named.quotient().clone(), shape: None };
            let parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
            return Ok(LawValue::Outcome(classes.outcome(&classes.class_of_sum(&parts, meter)?)));
        }
        let [part] = parts else {
            return Err(Error::out_of_reach("a sum needs a law of the Grundy values"));
        };
        let verdict = self.0.verdict(&part.0, meter)?;
        Ok(verdict.score().map_or(LawValue::Outcome(verdict.outcome()), LawValue::Score))
    }

    /// A function, `grundy`, `loses` or `totals`, under a comment with the law's status and range. Whatever
    /// it needs comes before it.
    ///
    /// # Errors
    ///
    /// If there is no law, or it is too long to write out.
    pub fn emit(&self, language: Language) -> Result<String> {
        self.0.emit(language)
    }

    /// The proof as a file for MONA, an independent checker. A period is first proved again by automata.
    ///
    /// # Errors
    ///
    /// If the law is not proved, automata cannot prove it, or the budget runs out.
    pub fn certificate(&self, budget: &Budget) -> Result<String> {
        let meter = Meter::start(budget);
        self.0.proof_by_induction(&meter)?.certificate(&meter)
    }

    /// The law's automaton as a file for Graphviz. A period is first proved again by automata.
    ///
    /// # Errors
    ///
    /// If the law has no automaton and none can be proved, or the budget runs out.
    pub fn to_dot(&self, budget: &Budget) -> Result<String> {
        let relation = match self.0.relation() {
            Some(relation) => relation.clone(),
            None => self.0.proof_by_induction(&Meter::start(budget))?.into_relation()?,
        };
        let meaning = match relation.coding {
            Coding::Loses => "; accepts the losses",
            Coding::Value => " and the value",
            Coding::Power => " and 2^value",
        };
        let (status, numeration, names) =
            (self.status(), relation.dfa.numeration, self.0.game.names(", "));
        Ok(relation
            .dfa
            .dot(&format!("{status}: {numeration} digits, lowest first, of {names}{meaning}")))
    }
}

/// What a [`Law`] says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LawValue {
    /// The Grundy value, of any size.
    Grundy(Integer),
    /// Who wins.
    Outcome(Outcome),
    /// The totals of a scoring game.
    Score(Score),
}

/// The laws that were sought for a game: one, or those of the Grundy values and of the outcomes.
#[derive(Clone, Debug)]
pub struct Laws(pub(crate) Vec<Law>);

impl Laws {
    /// Each law, with that of the Grundy values first.
    pub fn iter(&self) -> impl Iterator<Item = &Law> {
        self.0.iter()
    }

    /// The law of the Grundy values, unless that of the outcomes is surer, or as sure with fewer assumptions.
    pub fn best(&self) -> &Law {
        let merit = |law: &Law| (law.status(), Reverse(law.0.domain.narrowness()));
        self.iter().fold(&self.0[0], |best, law| if merit(law) > merit(best) { law } else { best })
    }
}
