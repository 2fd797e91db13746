use sprague_core::Meter;
use sprague_core::wording::is_blank;
use sprague_engine::{Axis, Domain as Range, Items, PartCounts, Selection, Sequences};
use sprague_laws::{Assumption, Domain, Purpose, assumptions_of_ranges};
use sprague_prover::game_of_sums;
use sprague_rules::{Field, Formula};

use crate::{Error, Game, Ranges, Result};

/// The positions that a law or a claim is about. By default those are all the positions of the game.
///
/// ```
/// use sprague::{Analysis, Game, Quantity, Scope};
///
/// let scope = Scope::default().with_any_param("m").with_condition("m >= 1");
/// let laws = Analysis::new(&Game::named("bash")?).laws_in(&scope, Some(Quantity::Grundy))?;
/// assert_eq!(laws.best().formula(), Some("n % (m + 1)"));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    unknowns: Vec<String>,
    ranges: Vec<String>,
    parts: Option<String>,
    conditions: Vec<String>,
}

impl Scope {
    /// Makes a number `param` an unknown, which a law or a claim may mention. In a counterexample it comes
    /// before the position's own variables.
    #[must_use]
    pub fn with_any_param(mut self, name: &str) -> Self {
        self.unknowns.push(name.trim_matches(is_blank).to_owned());
        self
    }

    /// Adds a range or a value for one variable or param, spelt as for [`Ranges::parse`].
    ///
    /// A claim is then about just the positions in range. A law is still sought for every size: it keeps
    /// to single values and lengths, and may rely on a range's least value or on its letters.
    #[must_use]
    pub fn with_range(mut self, range: &str) -> Self {
        self.ranges.push(range.trim_matches(is_blank).to_owned());
        self
    }

    /// Makes the positions sums of `3` or of `1..4` parts, each of which is one number. That variable then
    /// stands for the sorted list of the parts.
    #[must_use]
    pub fn with_parts(self, counts: &str) -> Self {
        Self { parts: Some(counts.to_owned()), ..self }
    }

    /// Keeps only the positions that also meet this condition in the rule language. Play may still pass
    /// through the others. Among sums it is read as for [`Ranges::with_condition`].
    #[must_use]
    pub fn with_condition(mut self, condition: &str) -> Self {
        self.conditions.push(condition.trim_matches(is_blank).to_owned());
        self
    }

    /// The game that the positions belong to, and which of its positions they are.
    pub(crate) fn resolve(
        &self,
        game: &Game,
        purpose: Purpose,
        meter: &Meter,
    ) -> Result<(Game, Domain)> {
        let mut params: Vec<&str> = self.unknowns.iter().map(String::as_str).collect();
        params.extend(Selection::named_params(&game.0, &self.ranges));
        let mut game = game.with_free_params(&params)?;
        let mut ranges = Selection::parse_some(&game.0, &self.ranges)?;
        let mut conditions = self.conditions.clone();
        for condition in &conditions {
            if self.parts.is_none() {
                game.0.with_formula(condition).map_err(|error| error.within("--where"))?;
            }
        }
        if let Some(counts) = &self.parts {
            let counts =
                PartCounts::parse(counts, true).map_err(|error| error.within("--parts"))?;
            let sums = game_of_sums(&game.0, meter).map_err(|error| error.within("--parts"))?;
            let heap = ranges.len() - 1;
            ranges[heap] = bags(&ranges[heap], counts)?;
            conditions = conditions.iter().map(|condition| about_a_sum(&game, condition)).collect();
            game = Game::new(sums);
        }
        let mut assumptions = assumptions_of_ranges(&game.0, &ranges, purpose);
        if purpose == Purpose::Claim && !self.ranges.is_empty() {
            // As in a table, a variable that has no range has its default.
            let has_no_range = |variable: usize| ranges[variable] == Range::Axis(Axis::Default);
            assumptions.extend(Assumption::defaults(&game.0, has_no_range));
        }
        assumptions.extend(conditions.into_iter().map(Assumption::stated));
        let domain = Domain::new(&game.0, assumptions)?;
        Ok((game, domain))
    }

    /// The same positions as a table's ranges, if every variable that needs a range has one.
    pub(crate) fn as_ranges(&self, game: &Game) -> Option<Ranges> {
        if self.ranges.is_empty() {
            return None;
        }
        let mut ranges = Ranges::parse(game, &self.ranges).ok()?;
        if !self.unknowns.iter().all(|name| ranges.game().variables().any(|own| own == name)) {
            return None;
        }
        if let Some(counts) = &self.parts {
            // A table would give the parts their default, and the scope lets them be anything.
            if ranges.selection.domains.contains(&Range::Axis(Axis::Default)) {
                return None;
            }
            ranges = ranges.with_unordered_parts(counts).ok()?;
        }
        match &self.conditions[..] {
            [] => Some(ranges),
            [condition] => ranges.with_condition(condition).ok(),
            _ => None,
        }
    }
}

/// The range of the sums whose parts are in `range`.
fn bags(range: &Range, parts: PartCounts) -> Result<Range> {
    let ends = match range {
        Range::Axis(Axis::Range(first, last)) => first.try_into().ok().zip(last.try_into().ok()),
        Range::Axis(Axis::Fixed(Field::Number(only))) => {
            only.try_into().ok().map(|only| (only, only))
        }
        _ => Some((0, i64::MAX)),
    };
    let (first, last) =
        ends.ok_or_else(|| Error::input("--parts: the parts must be numbers of 64 bits"))?;
    Ok(Range::Sequences(Sequences {
        items: Items::Numbers(first, last),
        lengths: parts.counts,
        is_unordered: true,
    }))
}

/// A condition that makes sense for one part must hold in each.
fn about_a_sum(game_of_parts: &Game, condition: &str) -> String {
    let heap = game_of_parts.variables().last().unwrap_or_default();
    match Formula::of_part(&game_of_parts.0, condition).and_then(Formula::numeric) {
        Ok(formula) if formula.uses(game_of_parts.0.variables.len() - 1) => {
            format!("all([{condition} for {heap} in {heap}])")
        }
        _ => condition.to_owned(),
    }
}
