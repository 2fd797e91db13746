//! Bringing a match to the moves that the page holds.

use sprague::play::{LegalMove, Match};

use super::{MOVES_LISTED, Player, Start, Turn, describe};
use crate::failure::Failure;
use crate::session::{Session, read_mixed_sum};

/// A larger board could not be read on a page, and each of its moves would be as long.
const MOST_PARTS: usize = 100;
const LONGEST_PART: usize = 2000;

pub struct KeptMatch {
    start: Start,
    pub(super) play: Match,
    pub(super) record: Vec<Turn>,
}

/// The match after these moves. The last match is used again if it can be, since it has learnt the game.
pub(super) fn replay<'a>(
    session: &'a mut Session,
    start: &Start,
    moves: &[String],
) -> Result<&'a mut KeptMatch, Failure> {
    session.forget_analysis();
    let mut kept = session.played.take().filter(|kept| kept.start == *start);
    if kept.as_mut().is_some_and(|kept| !kept.undo_until_within(moves)) {
        kept = None;
    }
    let kept = match kept {
        Some(kept) => kept,
        None => KeptMatch::new(session, start)?,
    };
    let kept = session.played.insert(kept);
    kept.play.set_budget(session.budget.clone());
    for text in &moves[kept.record.len()..] {
        let made = kept.find_move(text)?;
        let mut turn = Turn { player: kept.play.mover().into(), made: describe(&kept.play, &made) };
        // The text is kept as it was given, so that the same moves are known again.
        turn.made.text.clone_from(text);
        kept.play.make_move(&made)?;
        kept.record.push(turn);
    }
    Ok(kept)
}

impl KeptMatch {
    fn new(session: &Session, start: &Start) -> Result<Self, Failure> {
        let analysis = start.setup.analysis()?.with_budget(session.budget.clone());
        let parts =
            read_mixed_sum(analysis.game(), &start.setup, &start.position, &session.budget)?;
        if parts.len() > MOST_PARTS
            || parts.iter().any(|part| part.to_string().len() > LONGEST_PART)
        {
            return Err(Failure::input(format!(
                "this page plays at most {MOST_PARTS} parts, of {LONGEST_PART} characters each"
            )));
        }
        let play = Match::of_mixed(analysis.into(), &parts, start.first.into())?;
        Ok(Self { start: start.clone(), play, record: Vec::new() })
    }

    /// Takes back moves until `moves` begins with those that are left. Returns false if it never does.
    fn undo_until_within(&mut self, moves: &[String]) -> bool {
        let is_within = |record: &[Turn]| {
            record.len() <= moves.len()
                && record.iter().zip(moves).all(|(turn, text)| turn.made.text == *text)
        };
        while !is_within(&self.record) {
            let Some(last) = self.record.iter().rposition(|turn| turn.player == Player::User)
            else {
                return false;
            };
            self.play.undo();
            self.record.truncate(last);
        }
        true
    }

    fn find_move(&mut self, text: &str) -> Result<LegalMove, Failure> {
        // A position that is a text may hold the words of a move, so a listed move is not read but matched.
        let listed = self.play.first_moves(MOVES_LISTED)?;
        match listed.moves().iter().find(|each| each.to_string() == text) {
            Some(made) => Ok(made.clone()),
            None => Ok(self.play.read_move(text)?),
        }
    }
}
