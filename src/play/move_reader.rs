//! Finds the legal move that a typed line means, or says why there is none.

use std::collections::{BTreeSet, HashSet};

use sprague_core::wording::{ascii_form, joined, quoted};
use sprague_core::{Meter, numeral};
use sprague_rules::{Field, Game, Position};

use super::board::Board;
use super::illegal::{NO_PASS, why_illegal};
use super::move_syntax::{Phrase, space_out, split_part_number, strip_notes};
use super::moves::LegalMove;
use super::rulebook::{FirstMoves, Move, Rulebook};
use super::rulebooks::Rulebooks;
use crate::input::words;
use crate::{Error, ErrorKind, Result};

/// A split may leave an empty part on each side, and the user need type neither.
const MOST_EMPTY_PARTS: usize = 2;

/// Reads the number of one of the `numbered` moves, or else a move in words.
pub(super) fn read(
    line: &str,
    numbered: &[LegalMove],
    rulebooks: &Rulebooks,
    board: &Board,
    meter: &Meter,
) -> Result<Move> {
    let number = line.chars().map(ascii_form).collect::<String>().parse::<usize>().ok();
    if let Some(number) = number
        && (1..=numbered.len()).contains(&number)
    {
        return Ok(numbered[number - 1].made.clone());
    }
    let is_past_the_list = number.is_some() && !numbered.is_empty();
    let (line, gain) = strip_notes(line);
    let reader = |game: usize| MoveReader {
        rulebook: &rulebooks.0[game],
        parts: &board.parts,
        own_parts: (0..board.parts.len()).filter(|&part| board.games[part] == game).collect(),
        meter,
    };
    let readers: Vec<MoveReader> =
        BTreeSet::from_iter(board.games.iter().copied()).into_iter().map(reader).collect();
    let made = read_in_any_game(line, &readers).map_err(|error| {
        if is_past_the_list && error.kind() == ErrorKind::Input {
            Error::input(format!("the list ends at {}. As a result: {error}", numbered.len()))
        } else {
            error
        }
    })?;
    match gain {
        Some(gain) => reader(board.games[made.part]).with_gain(made, gain),
        None => Ok(made),
    }
}

/// Each game spells its positions in its own way, so each reads the line. Just one may find a move in it.
fn read_in_any_game(line: &str, readers: &[MoveReader]) -> Result<Move> {
    let (mut moves, mut refusals) = (Vec::new(), Vec::new());
    for reader in readers {
        match reader.read_words(line) {
            Ok(made) => moves.extend(made),
            Err(error) if error.kind() == ErrorKind::Input => refusals.push((reader, error)),
            Err(error) => return Err(error),
        }
    }
    if let [first, second, ..] = &moves[..] {
        return Err(readers[0].ambiguity(first, second));
    }
    if let Some(made) = moves.pop() {
        return Ok(made);
    }
    if let Some((_, first)) = refusals.first()
        && refusals.iter().all(|(_, error)| error == first)
    {
        return Err(first.clone());
    }
    let reasons = refusals
        .iter()
        .map(|(reader, error)| format!("in {}, {error}", reader.game().source.name()));
    Err(Error::input(joined(reasons, "; and ")))
}

/// Reads the moves of one game.
struct MoveReader<'a> {
    rulebook: &'a Rulebook,
    parts: &'a [Position],
    /// The places of the parts that are of this game.
    own_parts: Vec<usize>,
    meter: &'a Meter,
}

/// One thing that a line may mean: a part, and what it becomes.
struct Candidate {
    part: usize,
    to: Vec<Position>,
}

impl MoveReader<'_> {
    fn game(&self) -> &Game {
        &self.rulebook.game.0
    }

    /// `None` if the line names a part of another game.
    fn read_words(&self, line: &str) -> Result<Option<Move>> {
        let line = space_out(line, self.game());
        let words: Vec<&str> = words(&line, self.game()).collect();
        let count = self.parts.len();
        // The move is in one of the `movable` parts.
        let (movable, rest): (Vec<usize>, _) = match split_part_number(&words) {
            Some((number, rest)) if (1..=count).contains(&number) => {
                if !self.own_parts.contains(&(number - 1)) {
                    return Ok(None);
                }
                (vec![number - 1], rest)
            }
            Some((number, _)) => {
                let message = format!("there is no part {number}; the position has {count}");
                return Err(Error::input(message));
            }
            None => (self.own_parts.clone(), &words[..]),
        };
        self.read_phrase(movable, rest, rest.len() == words.len()).map(Some)
    }

    /// Reads a move in one of the `movable` parts. `is_whole_line` says that no part's number came before it.
    fn read_phrase(
        &self,
        mut movable: Vec<usize>,
        rest: &[&str],
        is_whole_line: bool,
    ) -> Result<Move> {
        let (from, result) = match Phrase::parse(rest)? {
            Phrase::Take { amount } => return self.read_take(&movable, amount),
            Phrase::Leave { from, result } => (from, result),
        };
        if let Some(from) = from {
            movable = self.parts_equal_to(&self.position(from)?, &movable)?;
        }
        if let (&[part], &[word]) = (&movable[..], result)
            && let Some(completed) = self.complete(part, word)?
        {
            return Ok(completed);
        }

        let to = self.read_result(result)?;
        let mut candidates: Vec<_> =
            movable.iter().map(|&part| Candidate { part, to: to.clone() }).collect();
        // Parts with no other word are the whole sum, if that is of one game. Just one may also be what a part
        // becomes.
        let count = self.parts.len();
        if is_whole_line && to.len() == rest.len() && count > 1 && self.own_parts.len() == count {
            if to == self.parts {
                return Err(Error::input(NO_PASS));
            }
            if to.len() > 1 {
                candidates.clear();
            }
            candidates.extend(self.as_whole_sum(&to));
            if candidates.is_empty() {
                return Err(Error::input("a move changes just one part"));
            }
        }
        self.only_legal(candidates)
    }

    fn parts_equal_to(&self, from: &Position, movable: &[usize]) -> Result<Vec<usize>> {
        let equal: Vec<usize> =
            movable.iter().copied().filter(|&part| self.parts[part] == *from).collect();
        if !equal.is_empty() {
            return Ok(equal);
        }
        Err(Error::input(match *movable {
            [part] => format!("that part is {}, not {from}", self.parts[part]),
            _ => format!("there is no such part as {from}"),
        }))
    }

    fn read_result(&self, words: &[&str]) -> Result<Vec<Position>> {
        match words {
            [] => Err(Error::input("say what the move leaves, or `nothing`")),
            ["nothing"] => Ok(Vec::new()),
            _ => words
                .iter()
                .filter(|&&word| word != "plus")
                .map(|word| self.position(word))
                .collect(),
        }
    }

    fn read_take(&self, movable: &[usize], amount: &str) -> Result<Move> {
        let amount = numeral::parse(amount)?;
        let candidate = |&part: &usize| match &self.parts[part].0[..] {
            [Field::Number(heap)] => {
                Ok(Candidate { part, to: vec![Position::of_numbers([heap - &amount])] })
            }
            _ => Err(Error::input("`take` is for heaps of one number; say what the move leaves")),
        };
        self.only_legal(movable.iter().map(candidate).collect::<Result<_>>()?)
    }

    /// Finds the move that leaves what `made` does and gains `gain`. Two moves may differ only in that.
    fn with_gain(&self, made: Move, gain: &str) -> Result<Move> {
        if made.gain.to_string() == gain {
            return Ok(made);
        }
        let mut others =
            self.rulebook.moves_of(self.parts, made.part, self.meter)?.moves.into_iter();
        others
            .find(|other| other.to == made.to && other.gain.to_string() == gain)
            .ok_or_else(|| Error::input(format!("that move gains {}", made.gain)))
    }

    fn position(&self, word: &str) -> Result<Position> {
        self.game().position(Some(word), self.meter).map_err(|error| {
            if word.chars().all(char::is_alphabetic) && self.game().is_numeric() {
                let word = quoted(word);
                Error::input(format!("{word} means nothing here; `help` lists what to type"))
            } else {
                error
            }
        })
    }

    /// If `word` leaves out variables such as a limit or a turn, finds the one move whose result starts so.
    fn complete(&self, part: usize, word: &str) -> Result<Option<Move>> {
        let game = self.game();
        let Ok(typed) = game.fields(word) else { return Ok(None) };
        if game.variables.get(typed.len()).is_none_or(|next| next.default.is_none()) {
            return Ok(None);
        }
        let FirstMoves { mut moves, is_complete } =
            self.rulebook.moves_of(self.parts, part, self.meter)?;
        moves.retain(|each| matches!(&each.to[..], [to] if to.0.starts_with(&typed)));
        if moves.is_empty() && !is_complete {
            let with_defaults = Candidate { part, to: vec![self.position(word)?] };
            if self.as_legal(&with_defaults)?.is_none() {
                let names = game.names(",");
                return Err(Error::input(format!("among so many moves, give all of `{names}`")));
            }
        }
        Ok(if moves.len() == 1 { moves.pop() } else { None })
    }

    /// Reads `typed` as all the parts with one of them changed, if it can be.
    fn as_whole_sum(&self, typed: &[Position]) -> Option<Candidate> {
        // Of equal parts, the one that moved is the one whose place shows it. So the parts that stand
        // unchanged in their places are matched first.
        let mut order: Vec<usize> = (0..self.parts.len()).collect();
        order.sort_by_key(|&part| typed.get(part) != Some(&self.parts[part]));
        let mut unmatched = typed.to_vec();
        let mut changed = Vec::new();
        for part in order {
            match unmatched.iter().position(|other| *other == self.parts[part]) {
                Some(place) => drop(unmatched.remove(place)),
                None => changed.push(part),
            }
        }
        if let [part] = changed[..] { Some(Candidate { part, to: unmatched }) } else { None }
    }

    /// Returns the move, if exactly one of the candidates is legal. Equal parts count as one.
    fn only_legal(&self, mut candidates: Vec<Candidate>) -> Result<Move> {
        let mut seen = HashSet::new();
        candidates.retain(|each| seen.insert((&self.parts[each.part], each.to.clone())));
        let mut legal = candidates.iter().filter_map(|each| self.as_legal(each).transpose());
        let Some(first) = legal.next().transpose()? else {
            return Err(Error::input(match &candidates[..] {
                [only] => why_illegal(self.rulebook, self.parts, only.part, &only.to, self.meter)?,
                _ => "no part can make that move".into(),
            }));
        };
        if let Some(second) = legal.next().transpose()? {
            return Err(self.ambiguity(&first, &second));
        }
        Ok(first)
    }

    /// Returns the candidate as a move if it is legal, with as many empty parts as the rules leave.
    fn as_legal(&self, candidate: &Candidate) -> Result<Option<Move>> {
        let part = candidate.part;
        let typed = &candidate.to;
        let mut results = vec![typed.clone()];
        if let Some(empty) = &self.rulebook.empty_part {
            for count in 0..=MOST_EMPTY_PARTS {
                let mut padded = vec![empty.clone(); count];
                padded
                    .extend(typed.iter().filter(|part| !self.rulebook.is_leftover(part)).cloned());
                if padded != *typed {
                    results.push(padded);
                }
            }
        }
        for to in results {
            if let Some(gain) = self.rulebook.referee.gain(&self.parts[part], &to, self.meter)? {
                return Ok(Some(Move { part, to, gain, length: None }));
            }
        }
        Ok(None)
    }

    fn ambiguity(&self, first: &Move, second: &Move) -> Error {
        let [first, second] = [first, second].map(|made| self.rulebook.describe(self.parts, made));
        Error::input(format!("that may be `{first}` or `{second}`; say which"))
    }
}
