//! Tables, as arrays that the page can draw.

use serde::{Deserialize, Serialize};
use sprague::report::{TableFormat, TableStyle};
use sprague::{Game, Position, Ranges, Value};
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::{Session, Setup};
use crate::solve::{Solution, SolveQuestion, solve};
use crate::terms::{Evidence, Quantity, cut, filled, shown};

/// A page can hold and draw this many cells without a pause.
const MOST_CELLS: u64 = 2_000_000;
/// A table that is no plane of numbers needs a label for each cell, so it has fewer.
const MOST_LABELLED_CELLS: u64 = 50_000;
const LONGEST_LABEL: usize = 200;

#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct TableQuestion {
    setup: Setup,
    /// Each is spelt as on the command line, such as `n=0..100`.
    ranges: Vec<String>,
    parts: String,
    condition: String,
    of: Option<Quantity>,
}

/// The cells are numbered with the last range running fastest.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    quantity: Quantity,
    /// One or two ranges of numbers. Any other table has no axes, and has labels.
    axes: Vec<Axis>,
    labels: Vec<String>,
    /// In a table of genera, that of each cell. Those are too long for a plane, so it has labels.
    genera: Vec<String>,
    /// A byte a cell: 0 if it is empty, and 1, 2 or 3 for a loss, a win or a draw.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    outcomes: Vec<u8>,
    /// The least Grundy value, or the least total of the player to move.
    lowest: String,
    /// How far each cell's value is above `lowest`, as 64 bits with the low byte first. Outcomes have none.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    levels: Vec<u8>,
    /// In a table of scores, the other player's total at each cell, likewise but signed.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    other_totals: Vec<u8>,
    wins: String,
    losses: String,
    draws: String,
    method: String,
    evidence: Evidence,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Axis {
    name: String,
    first: String,
    length: u64,
}

#[derive(Deserialize, Tsify)]
pub struct CellQuestion {
    table: TableQuestion,
    cell: u64,
}

#[derive(Serialize, Tsify)]
pub struct SolvedCell {
    /// The params that are replaced at this cell, with those that have a range.
    params: Vec<(String, String)>,
    position: String,
    solution: Solution,
}

#[derive(Serialize, Tsify)]
pub struct Csv {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
}

pub struct KeptTable {
    question: TableQuestion,
    table: sprague::Table,
}

pub fn table(session: &mut Session, question: &TableQuestion) -> Result<Table, Failure> {
    let table = computed(session, question)?;
    let ranges = table.ranges();
    let values = || cells(table).map(|offsets| table.get(&offsets));
    let lowest = values().flatten().filter_map(|value| number_of(&value)).min();

    let (mut outcomes, mut levels, mut other_totals) = (Vec::new(), Vec::new(), Vec::new());
    for value in values() {
        outcomes.push(outcome_byte(value.as_ref()));
        if let Some(lowest) = lowest {
            let number = value.as_ref().and_then(number_of).unwrap_or(lowest);
            levels.extend((number.abs_diff(lowest) as u64).to_le_bytes());
        }
        if table.quantity() == sprague::Quantity::Score {
            let score = value.and_then(|value| value.score()).unwrap_or_default();
            other_totals.extend(score.second().to_le_bytes());
        }
    }

    let has_genera = table.quantity() == sprague::Quantity::Genus;
    let genus =
        |value: Option<Value>| value.as_ref().and_then(Value::genus).map(shown).unwrap_or_default();
    let genera = if has_genera { values().map(genus).collect() } else { Vec::new() };
    let axes = if has_genera { Vec::new() } else { axes(&ranges, table.lengths()) };
    let labels = if axes.is_empty() { labels(table) } else { Vec::new() };
    let summary = table.summary();
    Ok(Table {
        quantity: table.quantity().into(),
        axes,
        labels,
        genera,
        outcomes,
        lowest: shown(lowest.unwrap_or(0)),
        levels,
        other_totals,
        wins: shown(summary.wins()),
        losses: shown(summary.losses()),
        draws: shown(summary.draws()),
        method: shown(table.method()),
        evidence: table.evidence().into(),
        warnings: ranges.warnings().iter().chain(table.warnings()).map(shown).collect(),
    })
}

pub fn solve_cell(session: &mut Session, question: &CellQuestion) -> Result<SolvedCell, Failure> {
    let mut setup = question.table.setup.clone();
    let own_variables = session.analysis(&setup)?.game().variables().count();
    let table = computed(session, &question.table)?;
    let is_inside = question.cell < table.ranges().cell_count();
    let parts = is_inside.then(|| table.parts_at(&offsets(question.cell, table.lengths())));
    let parts = parts.flatten().ok_or_else(|| Failure::input("that cell holds no position"))?;

    // The params that have a range come first among the variables, and are the same in every part.
    let param_count = table.game().variables().count() - own_variables;
    for (place, name) in table.game().variables().enumerate().take(param_count) {
        setup.params.retain(|(other, _)| other != name);
        setup.params.extend(parts[0].integer(place).map(|value| (name.into(), value.to_string())));
    }
    let without_params = |part: &Position| {
        part.to_string().splitn(param_count + 1, ',').last().unwrap_or_default().to_owned()
    };
    let position = parts.iter().map(without_params).collect::<Vec<_>>().join(" ");
    let of = Some(table.quantity().into())
        .filter(|of| matches!(of, Quantity::Outcome | Quantity::Genus));

    let question = SolveQuestion { setup, position, of };
    let solution = solve(session, &question)?;
    Ok(SolvedCell { params: question.setup.params, position: question.position, solution })
}

pub fn csv(session: &mut Session, question: &TableQuestion) -> Result<Csv, Failure> {
    let mut bytes = Vec::new();
    computed(session, question)?.write(TableStyle::new(TableFormat::Csv), &mut bytes)?;
    Ok(Csv { bytes })
}

/// The table, which is made unless it is the last one that was asked for.
fn computed<'a>(
    session: &'a mut Session,
    question: &TableQuestion,
) -> Result<&'a sprague::Table, Failure> {
    let kept = match session.table.take().filter(|kept| kept.question == *question) {
        Some(kept) => kept,
        None => {
            let analysis = session.analysis(&question.setup)?;
            let ranges = read_ranges(analysis.game(), question)?;
            let table = analysis.table(&ranges, question.of.map(Into::into))?;
            KeptTable { question: question.clone(), table }
        }
    };
    Ok(&session.table.insert(kept).table)
}

fn read_ranges(game: &Game, question: &TableQuestion) -> Result<Ranges, Failure> {
    let mut ranges = Ranges::parse(game, &question.ranges)?;
    if let Some(counts) = filled(&question.parts) {
        ranges = ranges.with_unordered_parts(counts)?;
    }
    if let Some(condition) = filled(&question.condition) {
        ranges = ranges.with_condition(condition)?;
    }
    let most = if is_plane(&ranges) && question.of != Some(Quantity::Genus) {
        MOST_CELLS
    } else {
        MOST_LABELLED_CELLS
    };
    if ranges.cell_count() > most {
        return Err(Failure::input(format!(
            "this page shows at most {MOST_CELLS} positions of one or two ranges of numbers, and \
             {MOST_LABELLED_CELLS} of any other ranges; narrow them, or use the command line"
        )));
    }
    Ok(ranges)
}

/// The offsets of each cell, in order.
fn cells(table: &sprague::Table) -> impl Iterator<Item = Vec<u64>> {
    (0..table.lengths().iter().product()).map(|cell| offsets(cell, table.lengths()))
}

fn offsets(mut cell: u64, lengths: &[u64]) -> Vec<u64> {
    let mut offsets = vec![0; lengths.len()];
    for (offset, length) in offsets.iter_mut().zip(lengths).rev() {
        *offset = cell % length;
        cell /= length;
    }
    offsets
}

fn outcome_byte(value: Option<&Value>) -> u8 {
    match value.map(Value::outcome) {
        None => 0,
        Some(sprague::Outcome::Loss) => 1,
        Some(sprague::Outcome::Win) => 2,
        Some(sprague::Outcome::Draw) => 3,
    }
}

/// The Grundy value, or the total of the player to move.
fn number_of(value: &Value) -> Option<i128> {
    match value.score() {
        Some(score) => Some(score.first().into()),
        None => value.grundy().map(|nimber| nimber.get().into()),
    }
}

/// Whether all that varies is one or two numbers.
fn is_plane(ranges: &Ranges) -> bool {
    ranges.is_of_numbers() && (1..=2).contains(&ranges.bounds().count())
}

fn axes(ranges: &Ranges, lengths: &[u64]) -> Vec<Axis> {
    if !is_plane(ranges) {
        return Vec::new();
    }
    let names: Vec<&str> = ranges.game().variables().collect();
    let axis = |((variable, first, _), &length): ((usize, sprague::Integer, _), _)| Axis {
        name: names[variable].into(),
        first: first.to_string(),
        length,
    };
    ranges.bounds().zip(lengths).map(axis).collect()
}

fn labels(table: &sprague::Table) -> Vec<String> {
    let label = |offsets: Vec<u64>| {
        let parts = table.parts_at(&offsets).unwrap_or_default();
        let text = parts.iter().map(Position::to_string).collect::<Vec<_>>().join(" ");
        cut(text, LONGEST_LABEL)
    };
    cells(table).map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(game: &str, ranges: &[&str]) -> TableQuestion {
        let rules = sprague::catalogue::rules(game).unwrap().into();
        let ranges = ranges.iter().map(|range| range.to_string()).collect();
        TableQuestion { setup: Setup { rules, ..Setup::default() }, ranges, ..Default::default() }
    }

    #[test]
    fn a_cell_sets_the_params_that_have_a_range() {
        let table = question("bash", &["m=1..5", "n=0..9"]);
        let cell = solve_cell(&mut Session::default(), &CellQuestion { table, cell: 17 }).unwrap();
        assert_eq!((cell.params, &*cell.position), (vec![("m".into(), "2".into())], "7"));
    }

    #[test]
    fn values_past_53_bits_are_exact() {
        let table = table(&mut Session::default(), &question("nim", &["10^18..10^18+2"])).unwrap();
        assert_eq!(table.lowest, "1000000000000000000");
        assert_eq!(table.levels, [0u64, 1, 2].map(u64::to_le_bytes).concat());
    }

    #[test]
    fn only_a_plane_of_numbers_has_axes() {
        let session = &mut Session::default();
        let sums = TableQuestion { parts: "2".into(), ..question("nim", &["1..2"]) };
        assert_eq!(table(session, &sums).unwrap().labels, ["1 1", "1 2", "2 2"]);
        assert_eq!(
            table(session, &question("moore", &["0..2", "1", "0..3"])).unwrap().axes.len(),
            2
        );
        assert!(table(session, &question("moore", &["0..99", "0..99", "0..99"])).is_err());
    }
}
