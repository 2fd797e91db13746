//! A match against the perfect opponent. The page holds its moves, and they are replayed here if need be.

mod picture;
mod replay;

use serde::{Deserialize, Serialize};
use sprague::play::{self, Match};
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::{Session, Setup};
use crate::terms::{Evidence, Outcome, shown};
use picture::{Part, picture, picture_in};
pub use replay::KeptMatch;
use replay::replay;

/// The most moves that the page offers to click. The others can be typed.
const MOVES_LISTED: usize = 400;

/// How a match begins.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Start {
    setup: Setup,
    position: String,
    first: Player,
}

#[derive(Deserialize, Tsify)]
pub struct MatchQuestion {
    start: Start,
    /// The `text` of each move so far, by both players.
    moves: Vec<String>,
    help: Option<Help>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Help {
    Hint,
    Why,
}

#[derive(Deserialize, Tsify)]
pub struct TypedMove {
    start: Start,
    moves: Vec<String>,
    line: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Player {
    User,
    Computer,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    parts: Vec<Part>,
    mover: Player,
    /// In a scoring game, what the user and the computer have gained.
    totals: Option<(String, String)>,
    record: Vec<Turn>,
    ending: Option<Ending>,
    /// The user's moves, or the first few hundred of them.
    moves: Vec<LegalMove>,
    has_more_moves: bool,
    /// A best move, if it is the computer's turn or a hint was asked for.
    best: Option<Hint>,
    why: Option<String>,
    evidence: Evidence,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Turn {
    player: Player,
    made: LegalMove,
}

#[derive(Serialize, Tsify)]
pub struct Ending {
    /// A draw has none.
    winner: Option<Player>,
    reason: String,
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    outcome: Outcome,
    made: LegalMove,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LegalMove {
    /// The move as the library reads it back.
    text: String,
    part: usize,
    /// Whether the board had other parts.
    is_in_sum: bool,
    from: String,
    to: Vec<Part>,
    gain: Option<String>,
}

pub fn board(session: &mut Session, question: &MatchQuestion) -> Result<Board, Failure> {
    let KeptMatch { play, record, .. } = replay(session, &question.start, &question.moves)?;
    let game = play.analysis().game().clone();
    let ending = play
        .result()?
        .map(|over| Ending { winner: over.winner().map(Player::from), reason: shown(&over) });
    let mover = Player::from(play.mover());
    let (mut moves, mut has_more_moves, mut best, mut why) = (Vec::new(), false, None, None);
    if ending.is_none() {
        if record.is_empty() {
            // A game that cannot be played well is refused before it starts.
            play.outcome()?;
        }
        if mover == Player::Computer || question.help == Some(Help::Hint) {
            let hint = play.hint()?;
            let made = describe(play, hint.best_move());
            best = Some(Hint { outcome: hint.outcome().into(), made });
        }
        if mover == Player::User {
            let listed = play.first_moves(MOVES_LISTED)?;
            moves = listed.moves().iter().map(|each| describe(play, each)).collect();
            has_more_moves = !listed.is_complete();
            if question.help == Some(Help::Why) {
                why = Some(shown(play.why()?.to_text()));
            }
        }
    }
    let total = |player| shown(play.total(player));
    Ok(Board {
        parts: play.mixed_parts().iter().map(|part| picture_in(play, part)).collect(),
        mover,
        totals: game
            .is_scoring()
            .then(|| (total(play::Player::User), total(play::Player::Computer))),
        record: record.clone(),
        ending,
        moves,
        has_more_moves,
        best,
        why,
        evidence: play.evidence().into(),
        warnings: play.warnings().iter().map(shown).collect(),
    })
}

pub fn read_move(session: &mut Session, typed: &TypedMove) -> Result<LegalMove, Failure> {
    let play = &mut replay(session, &typed.start, &typed.moves)?.play;
    // The page shows no numbers beside its moves, so a bare number is what the move leaves.
    let line = typed.line.trim();
    let line = if line.chars().all(char::is_numeric) { &format!("to {line}") } else { line };
    let made = play.read_move(line)?;
    Ok(describe(play, &made))
}

/// Describes a move from the board that the match is at.
fn describe(play: &Match, made: &play::LegalMove) -> LegalMove {
    let game = made.game();
    LegalMove {
        text: made.to_string(),
        part: made.part(),
        is_in_sum: play.parts().len() > 1,
        from: shown(made.from()),
        to: made.to().iter().map(|part| picture(game, part)).collect(),
        gain: game.is_scoring().then(|| shown(made.gain())),
    }
}

impl From<play::Player> for Player {
    fn from(player: play::Player) -> Self {
        match player {
            play::Player::User => Self::User,
            play::Player::Computer => Self::Computer,
        }
    }
}

impl From<Player> for play::Player {
    fn from(player: Player) -> Self {
        match player {
            Player::User => Self::User,
            Player::Computer => Self::Computer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(rules: &str, position: &str) -> MatchQuestion {
        let rules = sprague::catalogue::rules(rules).unwrap_or(rules).into();
        let setup = Setup { rules, ..Setup::default() };
        let start = Start { setup, position: position.into(), first: Player::User };
        MatchQuestion { start, moves: Vec::new(), help: Some(Help::Hint) }
    }

    #[test]
    fn a_new_session_and_an_old_one_agree_after_each_move_and_each_undo() {
        let texts = "position s: text; move s[1..] if len(s) > 0; move s[..<-1] if len(s) > 0";
        for (rules, position) in [
            ("kayles", "9 10^2"),
            ("nim", "10^30 7"),
            ("coin-row", ""),
            ("chomp", "[3,3]"),
            ("put-or-take", "11"),
            (texts, r#""move: a, with to""#),
        ] {
            let (mut old, mut question) = (Session::default(), question(rules, position));
            let mut check = |question: &MatchQuestion| {
                let kept = board(&mut old, question).unwrap();
                let replayed = board(&mut Session::default(), question).unwrap();
                let facts =
                    |board: &Board| serde_json::json!([board.parts, board.mover, board.totals]);
                assert_eq!(facts(&kept), facts(&replayed), "{:?}", question.moves);
                kept.best
            };
            while let Some(hint) = check(&question).filter(|_| question.moves.len() < 12) {
                question.moves.push(hint.made.text);
            }
            assert!(question.moves.len() >= 3, "{rules}");
            while question.moves.pop().is_some() {
                check(&question);
            }
        }
    }

    #[test]
    fn a_bare_number_is_what_the_move_leaves() {
        let start = question("nim", "5").start;
        let typed = TypedMove { start, moves: Vec::new(), line: "1".into() };
        assert_eq!(read_move(&mut Session::default(), &typed).unwrap().text, "5 → 1");
    }
}
