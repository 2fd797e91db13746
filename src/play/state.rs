//! The state machine.

use std::sync::Arc;

use sprague_core::{Meter, Work};

use super::board::{Board, GameOver, Player};
use super::moves::{Hint, LegalMove, MoveList};
use super::opponent::{Opponent, best_move};
use super::rulebook::{Move, Rulebook};
use super::rulebooks::Rulebooks;
use super::why::Explanation;
use super::{drawing, move_reader};
use crate::{
    Analysis, Budget, Error, Evidence, Game, MixedAnalysis, Outcome, Part, Position, Result,
};

/// The most moves that are listed, which fill about a screen.
const MOST_LISTED_MOVES: usize = 40;
/// `why` knows the outcome already, so it gives the Grundy values only about fifteen seconds.
const VALUES_WORK: Work = 15_000_000_000;

/// A game in progress, between a person and a perfect opponent. See the [module](super) for an example.
///
/// Each call has the whole budget of the analysis, so the user's thinking is never counted. A call
/// that fails leaves the board as it was.
#[derive(Debug)]
pub struct Match {
    rulebooks: Rulebooks,
    opponent: Opponent,
    /// The games' params, as they are shown above the board.
    params: Vec<String>,
    board: Board,
    /// The boards before this one, from the first on.
    history: Vec<Board>,
    /// The moves from this board, once they have been asked for.
    listed: Option<MoveList>,
}

impl Match {
    /// Starts a match at the sum of `parts`, with `first` to move.
    ///
    /// # Errors
    ///
    /// If a part is not a position of the game. Nothing is solved yet, so ask for the
    /// [`outcome`](Self::outcome) to learn whether the game can be played well.
    pub fn new(analysis: Analysis, parts: &[Position], first: Player) -> Result<Self> {
        let game = analysis.game().clone();
        let parts: Vec<Part> = parts.iter().map(|part| Part::new(&game, part.clone())).collect();
        Self::start(analysis.into(), &parts, vec![0; parts.len()], first)
    }

    /// The same, for a sum of different games.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and if the parts cannot be [one sum](MixedAnalysis::solve).
    pub fn of_mixed(mut analysis: MixedAnalysis, parts: &[Part], first: Player) -> Result<Self> {
        let games = analysis.admit(parts)?;
        Self::start(analysis, parts, games, first)
    }

    fn start(
        analysis: MixedAnalysis,
        given: &[Part],
        games: Vec<usize>,
        first: Player,
    ) -> Result<Self> {
        let meter = analysis.begin();
        // A position may have been made by another game, so each is read again.
        let parts =
            given.iter().map(|part| part.game().0.position(Some(&part.to_string()), &meter));
        let parts: Arc<[_]> = parts.collect::<Result<_>>()?;
        let rulebooks =
            Rulebooks(analysis.analyses().iter().map(|each| Rulebook::new(each.game())).collect());
        let mut params = Vec::new();
        for (place, Rulebook { game, .. }) in rulebooks.0.iter().enumerate() {
            let Some(part) = games.iter().position(|&own| own == place) else { continue };
            let owner = if rulebooks.0.len() > 1 {
                format!("{}: ", game.0.source.name())
            } else {
                String::new()
            };
            params.extend(
                drawing::params(&game.0, &parts[part], &meter)
                    .iter()
                    .map(|param| format!("{owner}{param}")),
            );
        }
        let board =
            Board { parts, games: games.into(), mover: first, mover_total: 0, other_total: 0 };
        let opponent = Opponent::new(analysis);
        Ok(Self { rulebooks, opponent, params, board, history: Vec::new(), listed: None })
    }

    /// The analysis behind the match, which has its game. In a sum of different games it is that of the first.
    pub fn analysis(&self) -> &Analysis {
        &self.opponent.analysis.analyses()[0]
    }

    /// Each game of the match, once.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.rulebooks.0.iter().map(|rulebook| &rulebook.game)
    }

    /// What in the rules of its games is legal but probably a mistake.
    pub fn warnings(&self) -> Vec<String> {
        self.opponent.analysis.warnings()
    }

    /// Replaces the budget for later calls.
    pub fn set_budget(&mut self, budget: Budget) {
        self.opponent.analysis.set_budget(budget);
    }

    /// The evidence of the least sure answer so far.
    pub fn evidence(&self) -> Evidence {
        self.opponent.evidence
    }

    /// The parts that are on the board.
    pub fn parts(&self) -> Vec<Position> {
        self.board.parts.iter().cloned().map(Position).collect()
    }

    /// The same, each with its game.
    pub fn mixed_parts(&self) -> Vec<Part> {
        let parts = self.parts().into_iter().enumerate();
        parts
            .map(|(place, part)| Part::new(&self.rulebooks.of(&self.board, place).game, part))
            .collect()
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.board.mover
    }

    /// What a player has gained so far, in a scoring game.
    pub fn total(&self, player: Player) -> i128 {
        self.board.total(player)
    }

    /// The board for people, with small heaps drawn as stones.
    pub fn board_text(&self) -> String {
        drawing::board(&self.rulebooks, &self.params, &self.board)
    }

    /// How the match has ended, or `None` while it goes on.
    ///
    /// # Errors
    ///
    /// If the rules fail at this board, or the budget runs out.
    pub fn result(&self) -> Result<Option<GameOver>> {
        self.rulebooks.result(&self.board, &self.opponent.analysis.begin())
    }

    /// The result of best play for the player to move. In a scoring game, it counts the totals so far.
    ///
    /// # Errors
    ///
    /// If the rules fail somewhere in play, or the budget runs out.
    pub fn outcome(&mut self) -> Result<Outcome> {
        self.opponent.analysis.begin();
        let solution = self.opponent.solve(&self.board)?;
        Ok(self.board.outcome(solution.verdict))
    }

    /// The legal moves, or the first 40 of them. There are none once the match has ended.
    ///
    /// # Errors
    ///
    /// If the rules fail at this board, or the budget runs out.
    pub fn moves(&mut self) -> Result<MoveList> {
        let meter = self.opponent.analysis.begin();
        self.list_moves(&meter)
    }

    /// The legal moves, or the first `limit` of them, for a screen that has room for more than
    /// [`moves`](Self::moves) gives. [`read_move`](Self::read_move) does not take their numbers.
    ///
    /// # Errors
    ///
    /// If the rules fail at this board, or the budget runs out.
    pub fn first_moves(&self, limit: usize) -> Result<MoveList> {
        self.find_moves(limit, &self.opponent.analysis.begin())
    }

    /// Reads a move in any of the forms in [`HELP`](super::HELP), or as a list or a hint shows it.
    ///
    /// # Errors
    ///
    /// If that is not just one legal move, or the budget runs out before that is known.
    /// [`explain_refusal`](super::explain_refusal) words either for the user.
    pub fn read_move(&mut self, line: &str) -> Result<LegalMove> {
        let meter = &self.opponent.analysis.begin();
        let listed = self.list_moves(meter)?;
        if listed.is_complete && listed.moves.is_empty() {
            return Err(game_is_over());
        }
        let made =
            move_reader::read(line.trim(), listed.numbered(), &self.rulebooks, &self.board, meter)?;
        Ok(self.legal(made))
    }

    /// Finds a best move for the player to move. The computer plays by making this move.
    ///
    /// # Errors
    ///
    /// If the match has ended, the rules fail somewhere in play, or the budget runs out.
    pub fn hint(&mut self) -> Result<Hint> {
        let meter = self.opponent.analysis.begin();
        if self.rulebooks.result(&self.board, &meter)?.is_some() {
            return Err(game_is_over());
        }
        let solution = self.opponent.solve(&self.board)?;
        let outcome = self.board.outcome(solution.verdict);
        let made = best_move(&self.rulebooks, &self.board, solution, &meter)?;
        Ok(Hint { outcome, best_move: self.legal(made) })
    }

    /// Says what decides this board: the Grundy values if they are within reach, and otherwise the
    /// outcome or the totals. Its text takes the player to move for the user.
    ///
    /// # Errors
    ///
    /// If the rules fail somewhere in play, or the budget runs out before the outcome is known.
    pub fn why(&mut self) -> Result<Explanation> {
        let meter = self.opponent.analysis.begin();
        let outcome_only = self.opponent.solve(&self.board)?;
        let solution = match meter.attempt(VALUES_WORK, || self.opponent.solve_values(&self.board))
        {
            Ok(Some(with_values)) => with_values,
            // Whatever stopped the search for the values, the outcome stands.
            Ok(None) | Err(_) => outcome_only,
        };
        Ok(Explanation::new(&self.rulebooks, &self.board, solution))
    }

    /// Makes a move for the player to move.
    ///
    /// # Errors
    ///
    /// If the move was found for another board or another game.
    pub fn make_move(&mut self, chosen: &LegalMove) -> Result<()> {
        if chosen.parts != self.board.parts
            || !Arc::ptr_eq(
                &chosen.game.0,
                &self.rulebooks.of(&self.board, chosen.made.part).game.0,
            )
        {
            return Err(Error::input("that move is from another position"));
        }
        let next = self.rulebooks.after(&self.board, &chosen.made);
        self.history.push(std::mem::replace(&mut self.board, next));
        self.listed = None;
        if self.history.iter().any(|earlier| earlier.has_parts_of(&self.board)) {
            self.opponent.note_cycle();
        }
        Ok(())
    }

    /// Takes back the user's last move, and any reply to it. Returns false if the user has made none.
    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.history.iter().rposition(|board| board.mover == Player::User) else {
            return false;
        };
        self.board = self.history[turn].clone();
        self.history.truncate(turn);
        self.listed = None;
        true
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<MoveList> {
        if let Some(listed) = &self.listed {
            return Ok(listed.clone());
        }
        let listed = self.find_moves(MOST_LISTED_MOVES, meter)?;
        Ok(self.listed.insert(listed).clone())
    }

    fn find_moves(&self, limit: usize, meter: &Meter) -> Result<MoveList> {
        if self.rulebooks.ending(&self.board, meter)?.is_some() {
            return Ok(MoveList { moves: Vec::new(), is_complete: true });
        }
        let first = self.rulebooks.moves(&self.board, limit, meter)?;
        let moves = first.moves.into_iter().map(|made| self.legal(made)).collect();
        Ok(MoveList { moves, is_complete: first.is_complete })
    }

    fn legal(&self, made: Move) -> LegalMove {
        let game = self.rulebooks.of(&self.board, made.part).game.clone();
        LegalMove { game, parts: self.board.parts.clone(), made }
    }
}

fn game_is_over() -> Error {
    Error::input("the game is over")
}
