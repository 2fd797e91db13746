//! Ranges as they are typed: `n=0..100`, `y=5`, `a=[0..5]*1..4` and `s="RB"*1..8`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use sprague_core::wording::{ascii_form, is_blank, quoted, suggestion};
use sprague_core::{Error, Result, numeral};
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Game, Variable, read_quoted};

use super::sequences::{Items, Sequences};
use super::{Domain, PartCounts, Selection};
use crate::region::Axis;

const DEFAULT: Domain = Domain::Axis(Axis::Default);

impl Selection {
    /// The params of `game` that the arguments name, in the order of the rules. They have to be freed
    /// before the arguments are [parsed](Self::parse).
    pub fn named_params<'g>(game: &'g Game, arguments: &[impl AsRef<str>]) -> Vec<&'g str> {
        let names: Vec<&str> =
            arguments.iter().filter_map(|each| Some(split_name(each.as_ref())?.0)).collect();
        game.params().filter(|param| names.contains(param)).collect()
    }

    /// Reads an argument for each variable that has no default. Names may be left out.
    pub fn parse(game: &Game, arguments: &[impl AsRef<str>]) -> Result<Self> {
        let domains = Self::parse_some(game, arguments)?;
        let is_missing = |(domain, variable): &(&Domain, &Variable)| {
            **domain == DEFAULT && variable.default.is_none()
        };
        if let Some((_, missing)) = domains.iter().zip(&game.variables).find(is_missing) {
            return Err(needs_range(missing));
        }
        let params = game.variables.iter().filter(|variable| variable.is_param).count();
        Ok(Self { domains, params, parts: None, condition: None })
    }

    /// Reads arguments for some of the variables. Each of the others gets [`Axis::Default`].
    pub fn parse_some(game: &Game, arguments: &[impl AsRef<str>]) -> Result<Vec<Domain>> {
        let (mut domains, mut unnamed) = (vec![DEFAULT; game.variables.len()], Vec::new());
        for argument in arguments.iter().map(AsRef::as_ref) {
            let Some((name, text)) = split_name(argument) else {
                unnamed.push(argument);
                continue;
            };
            let index = variable_named(game, name)?;
            if domains[index] != DEFAULT {
                return Err(Error::input(format!("`{name}` is given twice")));
            }
            domains[index] = Domain::parse(text, &game.variables[index])?;
        }
        let mut free: Vec<usize> = (0..domains.len())
            .filter(|&i| domains[i] == DEFAULT && !game.variables[i].is_param)
            .collect();
        let required = |i: &usize| game.variables[*i].default.is_none();
        if unnamed.len() > free.len() {
            return Err(Error::input(format!(
                "too many ranges: the game's variables are `{}`",
                game.names(", ")
            )));
        }
        if unnamed.len() <= free.iter().filter(|i| required(i)).count() {
            free.retain(required);
        }
        for (&index, text) in free.iter().zip(&unnamed) {
            domains[index] = Domain::parse(text, &game.variables[index])?;
        }
        Ok(domains)
    }
}

impl PartCounts {
    /// Reads `3` or `1..4`.
    pub fn parse(text: &str, is_unordered: bool) -> Result<Self> {
        let counts = counts(text, text, "a sum has at most 10^7 parts")?;
        if *counts.start() == 0 {
            return Err(in_range(text, "a sum has at least one part"));
        }
        Ok(Self { counts, is_unordered })
    }
}

fn split_name(argument: &str) -> Option<(&str, &str)> {
    let (name, text) = argument.split_once(['=', '＝'])?;
    let name = name.trim();
    name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some((name, text))
}

fn variable_named(game: &Game, name: &str) -> Result<usize> {
    let names = || game.variables.iter().map(|variable| variable.name.as_str());
    names().position(|other| other == name).ok_or_else(|| {
        let all = format!("it has `{}`", game.names(", "));
        let advice = suggestion(name, names().chain(game.params()), &all);
        Error::input(format!("the game has no variable {}; {advice}", quoted(name)))
    })
}

fn needs_range(variable: &Variable) -> Error {
    let name = &variable.name;
    Error::input(match variable.shape {
        Shape::Number => format!("`{name}` needs a range, such as `{name}=0..100`"),
        Shape::Text => format!("`{name}` needs a value, or a range such as `'{name}=\"ab\"*1..8'`"),
        Shape::Tuples { .. } => format!("`{name}` needs a value, such as `'{name}=[(1,2),(3,4)]'`"),
        _ => format!("`{name}` needs a value, or a range such as `'{name}=[0..5]*1..4'`"),
    })
}

impl Domain {
    fn parse(text: &str, variable: &Variable) -> Result<Self> {
        let plain: String = text.chars().map(ascii_form).collect();
        let sequences = match variable.shape {
            Shape::Number => return number_axis(&plain, text, variable).map(Self::Axis),
            Shape::Text => texts(text)?,
            Shape::Tuples { .. } => None,
            shape => lists(&plain, text, shape == Shape::Bag)?,
        };
        match sequences {
            Some(sequences) => Ok(Self::Sequences(sequences)),
            None => Ok(Self::Axis(Axis::Fixed(variable.parse(text)?))),
        }
    }
}

fn number_axis(plain: &str, typed: &str, variable: &Variable) -> Result<Axis> {
    if plain.trim_start().starts_with(['[', '"']) {
        let name = &variable.name;
        return Err(in_range(
            typed,
            &format!("`{name}` is a number, as in `{name}=0..5`; for sums of several, add --parts"),
        ));
    }
    let axis = if plain.contains("..") {
        let (first, last) = bounds(plain, typed)?;
        Axis::Range(first, last)
    } else {
        Axis::Fixed(variable.parse(typed)?)
    };
    // A negative value would be passed over as outside the game, though the rules may well allow it.
    if let Axis::Range(least, _) | Axis::Fixed(Field::Number(least)) = &axis
        && variable.is_param
        && *least < BigInt::ZERO
    {
        return Err(in_range(typed, "a param that varies cannot be negative; give it with --set"));
    }
    Ok(axis)
}

/// Reads `[0..5]*1..4`. Without the `*` there is no range.
fn lists(plain: &str, typed: &str, is_unordered: bool) -> Result<Option<Sequences>> {
    let inside = plain.trim_start_matches(is_blank).strip_prefix('[');
    let Some((items, rest)) = inside.and_then(|inside| inside.split_once(']')) else {
        return Ok(None);
    };
    let Some(lengths) = lengths(rest, typed)? else { return Ok(None) };
    if items.contains(',') || items.trim().is_empty() {
        return Err(in_range(typed, "the items are one range, such as `[0..5]`"));
    }
    let (first, last) = bounds(items, typed)?;
    let (Ok(first), Ok(last)) = (first.try_into(), last.try_into()) else {
        return Err(in_range(typed, "an item of a list must fit in 64 bits"));
    };
    Ok(Some(Sequences { items: Items::Numbers(first, last), lengths, is_unordered }))
}

/// Reads `"RB"*1..8`. Without the quotes or the `*` there is no range.
fn texts(typed: &str) -> Result<Option<Sequences>> {
    let Ok(Some((letters, rest))) = read_quoted(typed.trim_start_matches(is_blank)) else {
        return Ok(None);
    };
    let Some(lengths) = lengths(rest, typed)? else { return Ok(None) };
    if letters.is_empty() {
        return Err(in_range(typed, "there are no letters between the quotes"));
    }
    let mut seen = HashSet::new();
    if let Some(repeated) = letters.chars().find(|&letter| !seen.insert(letter)) {
        let letter = quoted(&repeated.to_string());
        return Err(in_range(typed, &format!("{letter} comes twice; write out each letter once")));
    }
    let items = Items::Letters(letters.chars().collect());
    Ok(Some(Sequences { items, lengths, is_unordered: false }))
}

/// Reads the `*1..4` that follows the items, if it does.
fn lengths(rest: &str, typed: &str) -> Result<Option<RangeInclusive<usize>>> {
    let is_times = |c| matches!(ascii_form(c), '*' | '×');
    match rest.trim_start_matches(is_blank).strip_prefix(is_times) {
        Some(text) if text.trim().is_empty() => {
            Err(in_range(typed, "the lengths must follow the `*`, as in `*3` or `*1..4`"))
        }
        Some(text) => counts(text, typed, "a list or a text has at most 10^7 items").map(Some),
        None => Ok(None),
    }
}

/// Reads how many items or parts there may be. `limit` states the most for people.
fn counts(text: &str, typed: &str, limit: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = bounds(&text.chars().map(ascii_form).collect::<String>(), typed)?;
    if first < BigInt::ZERO {
        return Err(in_range(typed, "a count cannot be negative"));
    }
    match (first.try_into(), last.try_into()) {
        (Ok(first), Ok(last @ ..=Selection::MOST_ITEMS)) => Ok(first..=last),
        _ => Err(in_range(typed, limit)),
    }
}

/// Reads `0..5`, `0..=5`, `0..<6`, or one number, which is both bounds.
fn bounds(plain: &str, typed: &str) -> Result<(BigInt, BigInt)> {
    let number = |part: &str| {
        numeral::parse(part.trim_matches(is_blank))
            .map_err(|error| error.within(&format!("range {}", quoted(typed))))
    };
    let (first, last) = plain.split_once("..").unwrap_or((plain, plain));
    let (first, last) = match last.strip_prefix('<') {
        Some(end) => (number(first)?, number(end)? - 1),
        None => (number(first)?, number(last.strip_prefix('=').unwrap_or(last))?),
    };
    if last < first {
        return Err(Error::input(format!(
            "range {} is empty; the smaller number comes first",
            quoted(typed)
        )));
    }
    Ok((first, last))
}

fn in_range(typed: &str, cause: &str) -> Error {
    Error::input(format!("range {}: {cause}", quoted(typed)))
}
