//! Reads a typed move, or says why it is none.

use std::collections::HashSet;

use num_bigint::BigUint;
use sprague_core::wording::{ascii_form, joined, quoted};
use sprague_core::{Error, ErrorKind, Meter, Result, numeral};
use sprague_engine::Move;
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Position};

use super::board::Umpire;
use crate::cli::parts::words;
use crate::cli::solve::describe_move;

const ARROWS: [&str; 3] = ["→", "->", "to"];
const NO_PASS: &str = "that changes nothing, and the rules allow no pass here";
/// How many of a part's moves are looked through, for one that is typed in part or nearly right.
const LOOKED_THROUGH: usize = 200;

pub(super) struct Entry<'a> {
    pub(super) umpire: &'a Umpire<'a>,
    pub(super) parts: &'a [Position],
    /// The moves that were shown with numbers.
    pub(super) listed: &'a [Move<Position>],
    pub(super) meter: &'a Meter,
}

/// A part, and what it is said to become.
type Reading = (usize, Vec<Position>);

impl Entry<'_> {
    /// Reads a move's number, or a move as `HELP` has them, or one as it is listed or hinted.
    pub(super) fn read(&self, line: &str) -> Result<Move<Position>> {
        let number = line.chars().map(ascii_form).collect::<String>().parse::<usize>().ok();
        if let Some(chosen) = number.and_then(|number| self.listed.get(number.checked_sub(1)?)) {
            return Ok(chosen.clone());
        }
        let (line, gain) = without_notes(line);
        match (self.typed(line), self.listed.len()) {
            (Err(error), count @ 1..) if number.is_some() && error.kind() == ErrorKind::Input => {
                Err(Error::input(format!("the list ends at {count}. As a result: {error}")))
            }
            (Ok(read), _) => gain.map_or(Ok(read.clone()), |gain| self.with_gain(read, gain)),
            (failed, _) => failed,
        }
    }

    fn typed(&self, line: &str) -> Result<Move<Position>> {
        let line = self.spaced(line);
        let words: Vec<&str> = words(&line).collect();
        let (mut movable, rest) = self.named_part(&words)?;
        let result = match rest {
            ["take", amount] => return self.taken(&movable, amount),
            [arrow, result @ ..] if ARROWS.contains(arrow) => result,
            [from, arrow, result @ ..] if ARROWS.contains(arrow) => {
                let from = self.position(from)?;
                let wrong = match movable[..] {
                    [part] => format!("that part is {}, not {from}", self.parts[part]),
                    _ => format!("there is no such part as {from}"),
                };
                movable.retain(|&part| self.parts[part] == from);
                movable.first().map(|_| result).ok_or_else(|| Error::input(wrong))?
            }
            _ if rest.iter().any(|word| ARROWS.contains(word)) => {
                return Err(Error::input(
                    "a move changes one part, so one stands before the arrow",
                ));
            }
            _ => rest,
        };
        if let Some(completed) = self.completed(&movable, result)? {
            return Ok(completed);
        }
        let to = match result {
            [] => return Err(Error::input("say what the move leaves, or `nothing`")),
            ["nothing"] => Vec::new(),
            _ => {
                let parts = result.iter().filter(|&&word| word != "plus");
                parts.map(|word| self.position(word)).collect::<Result<_>>()?
            }
        };
        let readings = movable.iter().map(|&part| (part, to.clone()));
        // Parts with nothing else are the whole position. Just one may also be what a part becomes.
        let is_bare = to.len() == words.len() && self.parts.len() > 1;
        match self.as_whole(&to).filter(|_| is_bare) {
            _ if is_bare && to == self.parts => Err(Error::input(NO_PASS)),
            None if is_bare && to.len() > 1 => Err(Error::input("a move changes just one part")),
            Some(whole) if to.len() > 1 => self.only_legal(vec![whole]),
            whole => self.only_legal(readings.chain(whole).collect()),
        }
    }

    /// Sets the signs of a move apart from its numbers. A text may hold any of those signs, so there the
    /// user must leave the spaces.
    fn spaced(&self, line: &str) -> String {
        let game = self.umpire.game;
        if game.variables.iter().any(|variable| variable.shape == Shape::Text) {
            return line.to_owned();
        }
        let mut plain: String = line.chars().map(ascii_form).collect();
        // `3+2` is two heaps, where a heap can become two, but `10^9+7` is one.
        if game.splits() && !plain.contains(['^', '*', 'e']) {
            plain = plain.replace('+', " plus ");
        }
        let plain = plain.replace(" + ", " plus ").replace("->", "→");
        plain.replace('→', " → ").replace(" :", ":").replace(':', ": ")
    }

    fn taken(&self, movable: &[usize], amount: &str) -> Result<Move<Position>> {
        let amount = numeral::parse(amount)?;
        let left = |&part: &usize| match &self.parts[part].0[..] {
            [Field::Number(heap)] => Ok((part, vec![Position::of_numbers([heap - &amount])])),
            _ => Err(Error::input("`take` is for heaps of one number; say what the move leaves")),
        };
        self.only_legal(movable.iter().map(left).collect::<Result<_>>()?)
    }

    /// Two moves may differ in nothing but their gain.
    fn with_gain(&self, read: Move<Position>, gain: &str) -> Result<Move<Position>> {
        let wrong = Error::input(format!("that move gains {}", read.gain));
        let (others, _) = self.moves_of(read.part)?;
        let same = others.into_iter().filter(|other| other.to == read.to);
        same.chain([read.clone()]).find(|each| each.gain.to_string() == gain).ok_or(wrong)
    }

    /// The parts that a move may be in, which is all unless it starts with one's number, and the rest of it.
    fn named_part<'w>(&self, words: &'w [&'w str]) -> Result<(Vec<usize>, &'w [&'w str])> {
        if let ["part", label, rest @ ..] | [label, rest @ ..] = words
            && let Some(Ok(part)) = label.strip_suffix(':').map(str::parse::<usize>)
        {
            let count = self.parts.len();
            let missing =
                || Error::input(format!("there is no part {part}; the position has {count}"));
            return (1..=count).contains(&part).then(|| (vec![part - 1], rest)).ok_or_else(missing);
        }
        Ok(((0..self.parts.len()).collect(), words))
    }

    fn position(&self, word: &str) -> Result<Position> {
        self.umpire.game.position(Some(word), self.meter).map_err(|error| {
            if word.chars().all(char::is_alphabetic) && self.umpire.game.is_numeric() {
                Error::input(format!(
                    "{} means nothing here; `help` lists what to type",
                    quoted(word)
                ))
            } else {
                error
            }
        })
    }

    /// The one move whose result starts as typed, if variables such as a limit or a turn are left out.
    fn completed(&self, movable: &[usize], result: &[&str]) -> Result<Option<Move<Position>>> {
        let (game, &[part], &[word]) = (self.umpire.game, movable, result) else { return Ok(None) };
        let is_short = |typed: &Vec<Field>| {
            game.variables.get(typed.len()).is_some_and(|next| next.default.is_some())
        };
        let Some(typed) = game.fields(word).ok().filter(is_short) else { return Ok(None) };
        let (mut moves, whole) = self.moves_of(part)?;
        moves.retain(|each| matches!(&each.to[..], [to] if to.0.starts_with(&typed)));
        if moves.is_empty() && !whole && self.legal(&(part, vec![self.position(word)?]))?.is_none()
        {
            return Err(Error::input(format!(
                "among so many moves, give all of `{}`",
                game.names(",")
            )));
        }
        Ok(moves.pop().filter(|_| moves.is_empty()))
    }

    /// The move, if `typed` is all the parts with one of them changed.
    fn as_whole(&self, typed: &[Position]) -> Option<Reading> {
        let (mut left, mut gone) = (typed.to_vec(), Vec::new());
        // Of equal parts, the one that moved is the one whose place shows it.
        let mut order: Vec<usize> = (0..self.parts.len()).collect();
        order.sort_by_key(|&part| typed.get(part) != Some(&self.parts[part]));
        for part in order {
            match left.iter().position(|other| *other == self.parts[part]) {
                Some(place) => drop(left.remove(place)),
                None => gone.push(part),
            }
        }
        if let [part] = gone[..] { Some((part, left)) } else { None }
    }

    fn only_legal(&self, mut readings: Vec<Reading>) -> Result<Move<Position>> {
        let mut seen = HashSet::new();
        readings.retain(|(part, to)| seen.insert((&self.parts[*part], to.clone())));
        let legal = readings.iter().filter_map(|reading| self.legal(reading).transpose());
        let mut legal = legal.take(2).collect::<Result<Vec<_>>>()?;
        match &legal[..] {
            [] => Err(Error::input(self.objection(&readings)?)),
            [a, b] => Err(Error::input(format!(
                "that may be `{}` or `{}`; say which",
                self.describe(a),
                self.describe(b)
            ))),
            _ => Ok(legal.remove(0)),
        }
    }

    /// The move, with as many blank parts as the rules leave.
    fn legal(&self, (part, typed): &Reading) -> Result<Option<Move<Position>>> {
        let (blank, splits) = (self.umpire.blank.iter(), self.umpire.game.splits());
        let solid =
            typed.iter().filter(|&part| !splits || Some(part) != self.umpire.blank.as_ref());
        let padded = (0..=2)
            .map(|count| blank.clone().cycle().take(count).chain(solid.clone()).cloned().collect());
        for to in [typed.clone()].into_iter().chain(padded.filter(|to: &Vec<_>| to != typed)) {
            if let Some(gain) = self.umpire.referee.gain(&self.parts[*part], &to, self.meter)? {
                return Ok(Some(Move { part: *part, to, gain, length: None }));
            }
        }
        Ok(None)
    }

    fn objection(&self, readings: &[Reading]) -> Result<String> {
        let (game, (part, to)) = (self.umpire.game, &readings[0]);
        let from = &self.parts[*part];
        if readings.len() > 1 {
            return Ok("no part can make that move".into());
        }
        if to == std::slice::from_ref(from) {
            return Ok(NO_PASS.into());
        }
        let (moves, whole) = self.moves_of(*part)?;
        let advice = match moves.iter().min_by_key(|each| distance(&each.to, to)) {
            Some(near) if whole => format!("the nearest is `{}`", self.describe(near)),
            Some(near) => format!("one is `{}`", self.describe(near)),
            None => "that part has no move".into(),
        };
        let named = |part| {
            if game.variables.len() > 1 {
                format!("({})", game.describe(part))
            } else {
                part.to_string()
            }
        };
        let result =
            if to.is_empty() { "nothing".into() } else { joined(to.iter().map(named), " plus ") };
        Ok(format!("no move leads from {} to {result}; {advice}", named(from)))
    }

    fn moves_of(&self, part: usize) -> Result<(Vec<Move<Position>>, bool)> {
        let (moves, whole) =
            self.umpire.moves(&self.parts[part..=part], LOOKED_THROUGH, self.meter)?;
        Ok((moves.into_iter().map(|each| Move { part, ..each }).collect(), whole))
    }

    fn describe(&self, each: &Move<Position>) -> String {
        describe_move(self.umpire.game, self.parts, each)
    }
}

/// Drops what stands round a move in a list or a hint, but for its gain.
fn without_notes(line: &str) -> (&str, Option<&str>) {
    let numbered = line.split_once(") ").filter(|(number, _)| number.parse::<usize>().is_ok());
    let hinted = ["move: ", "try: "].iter().find_map(|words| line.split_once(words));
    let line = numbered.or(hinted).map_or(line, |(_, line)| line);
    let line = line.rsplit_once(", with ").map_or(line, |(line, _)| line);
    line.rsplit_once(", gaining ").map_or((line, None), |(line, gain)| (line, Some(gain)))
}

/// How unlike two results are: first in their numbers of parts, and then in their variables.
fn distance(a: &[Position], b: &[Position]) -> (usize, BigUint) {
    let fields = a.iter().zip(b).flat_map(|(a, b)| a.0.iter().zip(&b.0));
    let apart = fields.map(|pair| match pair {
        (Field::Number(a), Field::Number(b)) => (a - b).into_parts().1,
        (a, b) => {
            let (a, b) = (a.to_string(), b.to_string());
            (a.len().abs_diff(b.len()) + a.chars().zip(b.chars()).filter(|(a, b)| a != b).count())
                .into()
        }
    });
    (a.len().abs_diff(b.len()), apart.sum())
}
