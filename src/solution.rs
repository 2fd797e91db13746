use sprague_engine::{self as engine, Verdict};
use sprague_rules::Play;

use crate::{Evidence, Game, Genus, Integer, Nimber, Outcome, Position, Score};

/// What is known of a position, for the player about to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    verdict: Verdict,
    genus: Option<Genus>,
}

impl Value {
    pub(crate) fn of(verdict: Verdict) -> Self {
        Self { verdict, genus: None }
    }

    pub(crate) fn with_genus(self, genus: Option<Genus>) -> Self {
        Self { genus, ..self }
    }

    /// Conway's genus, if [that](crate::Quantity::Genus) was asked for.
    pub fn genus(&self) -> Option<&Genus> {
        self.genus.as_ref()
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.verdict.outcome()
    }

    /// The Grundy value, if the game has them and this one was computed and fits in 64 bits.
    pub fn grundy(&self) -> Option<Nimber> {
        self.verdict.grundy()
    }

    /// Both players' totals, in a scoring game.
    pub fn score(&self) -> Option<Score> {
        self.verdict.score()
    }
}

/// What was asked. A solution keeps it, so that it can be reported alone.
#[derive(Clone, Debug)]
pub(crate) struct Question<P> {
    /// This is `None` for a game that is given as code.
    pub(crate) game: Option<Game>,
    pub(crate) play: Play,
    pub(crate) parts: Vec<P>,
    pub(crate) query: engine::Query,
}

impl Question<Position> {
    pub(crate) fn about(game: &Game, parts: Vec<Position>, query: engine::Query) -> Self {
        Self { game: Some(game.clone()), play: game.0.play, parts, query }
    }
}

/// Who wins a sum of parts, and how.
///
/// ```
/// use sprague::{Analysis, Game, Query};
///
/// let game = Game::named("nim")?;
/// let parts = [game.position("2^70")?, game.position("1")?];
/// let solution = Analysis::new(&game).solve(&parts, Query::default())?;
/// assert_eq!(solution.grundy(), Some("2^70+1".parse()?));
/// assert!(solution.to_json().starts_with(r#"{"outcome":"win","grundy":1180591620717411303425,"#));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution<P = Position> {
    pub(crate) question: Question<P>,
    value: Value,
    grundy: Option<Integer>,
    part_values: Vec<Integer>,
    length: Option<u64>,
    moves: Vec<Move<P>>,
    move_count: Option<u64>,
    method: String,
    evidence: Evidence,
    warnings: Vec<String>,
}

impl<P> Solution<P> {
    pub(crate) fn new(
        question: Question<P>,
        solution: engine::Solution<P>,
        evidence: Evidence,
        warnings: Vec<String>,
    ) -> Self {
        Self {
            question,
            value: Value::of(solution.verdict),
            grundy: solution.grundy().map(|value| Integer(value.into())),
            part_values: solution.values.into_iter().map(|value| Integer(value.into())).collect(),
            length: solution.length,
            moves: solution.moves.into_iter().map(Move).collect(),
            move_count: solution.move_count,
            method: solution.method,
            evidence,
            warnings,
        }
    }

    pub(crate) fn with_genus(self, genus: Genus) -> Self {
        Self { value: self.value.with_genus(Some(genus)), ..self }
    }

    /// The parts of the sum that was solved.
    pub fn parts(&self) -> &[P] {
        &self.question.parts
    }

    /// The Grundy value of the whole sum, of any size, if the game has them and it was computed.
    pub fn grundy(&self) -> Option<Integer> {
        self.grundy.clone()
    }

    /// The Grundy value of each part. The list is empty if they were not computed.
    pub fn part_values(&self) -> &[Integer] {
        &self.part_values
    }

    /// The value of the whole sum.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// In a game with cycles, the moves left when the winner hurries and the loser stalls.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// The first winning moves, in the order of the rules: the drawing ones in a draw, and the best
    /// ones in a scoring game.
    pub fn moves(&self) -> &[Move<P>] {
        &self.moves
    }

    /// How many such moves there are in all, unless counting them was out of reach.
    pub fn move_count(&self) -> Option<u64> {
        self.move_count
    }

    /// How this was decided, for people. The wording may change.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// How sure the answer is.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// A move in a sum: one part is replaced by any number of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P = Position>(pub(crate) engine::Move<P>);

impl<P> Move<P> {
    /// Which part is replaced, counted from 0.
    pub fn part(&self) -> usize {
        self.0.part
    }

    /// What it is replaced by.
    pub fn to(&self) -> &[P] {
        &self.0.to
    }

    /// What the mover collects, in a scoring game.
    pub fn gain(&self) -> i64 {
        self.0.gain
    }

    /// In a game with cycles, the moves left after this one, unless it leads to a draw.
    pub fn length(&self) -> Option<u64> {
        self.0.length
    }
}
