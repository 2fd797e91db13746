use sprague_core::wording::{is_blank, quoted};
use sprague_engine::{Axis, Domain, PartCounts, Places, Selection};
use sprague_rules::{Field, Formula, closing_quotes};

use crate::{Error, Game, Integer, Result};

/// The positions of a [`Game`] that a table or a check covers.
///
/// ```
/// use sprague::{Analysis, Game, Ranges};
///
/// let game = Game::named("nim")?.misere()?;
/// let ranges = Ranges::parse(&game, &["1..5"])?.with_unordered_parts("3")?.with_condition("n != 4")?;
/// assert_eq!(Analysis::new(&game).summary(&ranges, None)?.losses(), 2.into());
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ranges {
    pub(crate) game: Game,
    /// The game before any of its params were made variables.
    pub(crate) original: Game,
    pub(crate) selection: Selection,
    warnings: Vec<String>,
}

impl Ranges {
    /// Reads a range or a value for each variable that has no default. Names may be left out.
    ///
    /// | Form | Meaning |
    /// |---|---|
    /// | `n=0..100`, `0..<8` | Those numbers. |
    /// | `y=5`, `a=[1,2]`, `s=ab` | One value. |
    /// | `a=[0..5]*1..4` | Every list or bag of 1 to 4 items, each from 0 to 5. `*3` is exactly three. |
    /// | `s="RB"*1..8` | Every text of 1 to 8 of those letters. |
    /// | `k=1..10`, `k=5`, for a `param` | The param becomes a variable of [the ranges' game](Self::game). |
    ///
    /// # Errors
    ///
    /// If one is malformed or missing.
    pub fn parse(game: &Game, ranges: &[impl AsRef<str>]) -> Result<Self> {
        let ranges: Vec<&str> =
            ranges.iter().map(|range| range.as_ref().trim_matches(is_blank)).collect();
        if let Some(range) = ranges.iter().find(|range| has_quoted_name(game, range)) {
            let advice = "a variable's name goes before any quotes, as in `s=\"ab\"`";
            return Err(Error::input(format!("range {}: {advice}", quoted(range))));
        }
        let original = game.clone();
        let game = game.with_free_params(&Selection::named_params(&game.0, &ranges))?;
        let selection = Selection::parse(&game.0, &ranges)?;
        let warnings = lost_quotes(&game, &selection, &ranges);
        Ok(Self { game, original, selection, warnings })
    }

    /// The sums of `3` or of `1..4` parts, each from these ranges. All the parts of a sum have the same
    /// params.
    ///
    /// # Errors
    ///
    /// If the counts are malformed, or the game has a `turn` variable and so no sums.
    pub fn with_parts(self, counts: &str) -> Result<Self> {
        self.with_sums(counts, false)
    }

    /// The same as [`with_parts`](Self::with_parts), but each multiset of parts comes once.
    ///
    /// # Errors
    ///
    /// As for `with_parts`.
    pub fn with_unordered_parts(self, counts: &str) -> Result<Self> {
        self.with_sums(counts, true)
    }

    fn with_sums(mut self, counts: &str, is_unordered: bool) -> Result<Self> {
        let parts = PartCounts::parse(counts, is_unordered);
        self.selection.parts = Some(parts.map_err(|error| error.within("--parts"))?);
        self.selection.check_fits(&self.game.0)?;
        Ok(self)
    }

    /// Only the positions that meet a condition in the rule language, in place of any earlier one. Play
    /// may still pass through the others.
    ///
    /// If these ranges already have parts, a condition such as `n % 2 == 1` must hold in each. One that
    /// makes no sense for one part, such as `sum(n) <= 10`, is about the whole sum: a variable then stands
    /// for the list of its values in the parts.
    ///
    /// # Errors
    ///
    /// If the condition is malformed.
    pub fn with_condition(mut self, condition: &str) -> Result<Self> {
        self.selection.condition = Some(condition.trim().to_owned());
        self.selection.checked_condition(&self.game.0)?;
        Ok(self)
    }

    /// The game that the positions belong to. It is the one that the ranges were read for, except that
    /// each param that they name is a variable which no move changes. Those come first.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Each number that has a range: its place among the variables, its first value and its last.
    pub fn bounds(&self) -> impl Iterator<Item = (usize, Integer, Integer)> {
        self.selection.number_ranges().map(|(variable, first, last)| {
            (variable, Integer(first.clone()), Integer(last.clone()))
        })
    }

    /// Whether numbers are all that varies: no list or text has a range, and there are no parts.
    pub fn is_of_numbers(&self) -> bool {
        self.selection.as_box().is_some()
    }

    /// How many cells a table of them has, or `u64::MAX` if it has at least that many. A cell is empty
    /// where its position is outside the game, or fails the condition.
    pub fn cell_count(&self) -> u64 {
        Places::of(&self.selection).count()
    }

    /// What in the ranges is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same ranges in `game`, whose params are freed as they were in the game that these were read for.
    pub(crate) fn in_game(&self, game: &Game) -> Result<Self> {
        let params: Vec<&str> = self.game.variables().take(self.selection.params).collect();
        let original = game.clone();
        let game = game.with_free_params(&params)?;
        self.selection.check_fits(&game.0)?;
        if !game.variables().take(params.len()).eq(params) {
            return Err(Error::input("the ranges are for another game, with other params"));
        }
        Ok(Self { game, original, ..self.clone() })
    }

    /// Checks an expression about one of these positions, which may be a sum.
    pub(crate) fn formula(&self, text: &str) -> Result<Formula> {
        if self.selection.parts.is_some() {
            Formula::of_sum(&self.game.0, text)
        } else {
            Formula::of_part(&self.game.0, text)
        }
    }

    /// One of these positions, with its variables named.
    pub(crate) fn describe(&self, parts: &[sprague_rules::Position]) -> String {
        match parts {
            [part] if self.selection.parts.is_none() => self.game.0.describe(part),
            _ => self.game.0.describe_sum(parts),
        }
    }
}

/// What a message adds when an expression about sums is wrong.
pub(crate) const LISTS_OF_PARTS: &str =
    "\n= note: with --parts, a variable stands for the list of its values in the parts";

/// A warning for each bare text like `RB*3`, which is what a shell leaves of `s="RB"*3`.
fn lost_quotes(game: &Game, selection: &Selection, typed: &[&str]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (name, domain) in game.variables().zip(&selection.domains) {
        if let Domain::Axis(Axis::Fixed(Field::Text(text))) = domain
            && let Some((letters, length)) = text.split_once('*')
            && !letters.is_empty()
            && length.parse::<u32>().is_ok()
            && typed.iter().any(|range| range.ends_with(text))
        {
            warnings.push(format!(
                "`{name}` is the one text {}; a range needs quotes that the shell keeps, as in \
                 `'{name}=\"ab\"*3'`",
                quoted(text)
            ));
        }
    }
    warnings
}

/// Whether a range is like `“s=ab”`, whose quotes no shell has removed. It would be read as one text.
fn has_quoted_name(game: &Game, range: &str) -> bool {
    let inside = range.strip_prefix(|c| closing_quotes(c).is_some());
    let Some((name, _)) = inside.and_then(|inside| inside.split_once('=')) else { return false };
    game.variables().any(|variable| variable == name.trim())
}
