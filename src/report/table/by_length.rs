//! Tables of lists, texts and sums for people: a section for each length, with the last item across.

use std::io::{self, Write};

use sprague_core::Meter;
use sprague_core::wording::{counted, joined};
use sprague_engine::{Domain, Items, Sequences};
use sprague_rules::{Evaluator, Field};
use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::view::View;

/// Where the labels of the columns would be wider than this, each position gets a line.
const WIDEST_LABELS: usize = 120;
/// This stands for the last item in the label of a row.
const BLANK: char = '_';

/// The side of the table along which the lengths change.
struct Side<'a> {
    /// Its place among the offsets of a place.
    index: usize,
    sequences: &'a Sequences,
    /// The list's or the text's name. Sums have none.
    name: Option<&'a str>,
}

/// The positions of one length, with one value of each other range.
struct Section<'a> {
    side: &'a Side<'a>,
    length: usize,
    /// The place of the first.
    start: Vec<u64>,
    title: String,
}

impl Section<'_> {
    fn place(&self, number: u64) -> Vec<u64> {
        let mut place = self.start.clone();
        place[self.side.index] += number;
        place
    }
}

impl View<'_> {
    pub(super) fn write_by_length(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(side) = self.side() else { return self.write_list(out) };
        let columns = self.column_labels(&side);
        let mut other_lengths = self.table.lengths().to_vec();
        other_lengths[side.index] = 1;
        let mut is_first = true;
        for number in 0..other_lengths.iter().product() {
            let mut start = sprague_engine::nth_place(number, &other_lengths);
            for length in side.sequences.lengths.clone() {
                let title = self.title(&side, &start, length);
                let section = Section { side: &side, length, start: start.clone(), title };
                let count = side.sequences.count_of_length(length);
                start[side.index] += count;
                if (0..count).all(|number| self.table.table.get(&section.place(number)).is_none()) {
                    continue;
                }
                writeln!(out, "{}{}", if is_first { "" } else { "\n" }, section.title)?;
                is_first = false;
                match &columns {
                    Some(columns) if length > 0 => self.write_grid(&section, columns, out)?,
                    _ => self.write_lines(&section, out)?,
                }
            }
        }
        Ok(())
    }

    /// The sums, or else the last list or text that has a range.
    fn side(&self) -> Option<Side<'_>> {
        let places = &self.table.places;
        if let Some(sequences) = places.sums() {
            return Some(Side { index: places.variables().count(), sequences, name: None });
        }
        let side = |(index, variable): (usize, usize)| match &places.selection().domains[variable] {
            Domain::Sequences(sequences) => {
                let name = Some(self.table.game().0.variables[variable].name.as_str());
                Some(Side { index, sequences, name })
            }
            Domain::Axis(_) => None,
        };
        places.variables().enumerate().filter_map(side).last()
    }

    /// The values of the other ranges, and the length: `k = 2, length 3:`.
    fn title(&self, side: &Side, place: &[u64], length: usize) -> String {
        let places = &self.table.places;
        let mut pieces = Vec::new();
        for (index, variable) in places.variables().enumerate() {
            if index != side.index
                && let Some(field) = places.selection().domains[variable].field(place[index])
            {
                let name = &self.table.game().0.variables[variable].name;
                pieces.push(format!("{name} = {}", self.field(&field)));
            }
        }
        pieces.push(match side.name {
            None => counted(length, "part"),
            Some(_) if pieces.is_empty() => format!("Length {length}"),
            Some(_) => format!("length {length}"),
        });
        joined(pieces, ", ") + ":"
    }

    /// A label for each item, unless they would not fit across a screen.
    fn column_labels(&self, side: &Side) -> Option<Vec<String>> {
        let last = side.sequences.items.last_offset();
        if last >= WIDEST_LABELS as u64 {
            return None;
        }
        let labels: Vec<String> = (0..=last).map(|offset| self.item(side, offset)).collect();
        let widest = labels.iter().map(|label| label.width()).max()?;
        // A label has a space on either side.
        if labels.len() * (widest + 2) <= WIDEST_LABELS { Some(labels) } else { None }
    }

    /// An item of a list, a letter, or the variables of a part that were given a range or a value.
    fn item(&self, side: &Side, offset: u64) -> String {
        if side.name.is_none() {
            let fields = self.table.places.fields_of_part(offset).flatten();
            let given = joined(fields.map(|field| self.field(&field)), ",");
            return if given.is_empty() { "default".into() } else { given };
        }
        match side.sequences.items.field([offset]) {
            Field::List(items) => self.digits(&items[0].into()),
            letter => letter.to_string(),
        }
    }

    /// All the items but the last, and a blank for that: `[0,1,_]`, `RB_` or `3 4 _`.
    fn row_label(&self, side: &Side, offsets: Vec<u64>) -> String {
        let items = offsets.iter().map(|&offset| self.item(side, offset)).chain([BLANK.into()]);
        match &side.sequences.items {
            _ if side.name.is_none() => joined(items, " "),
            Items::Numbers(..) => format!("[{}]", joined(items, ",")),
            Items::Letters(letters) => {
                let letters = offsets.iter().map(|&offset| letters[offset as usize]);
                Field::Text(letters.chain([BLANK]).collect()).to_string()
            }
        }
    }

    fn write_grid(
        &self,
        section: &Section,
        columns: &[String],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let sequences = section.side.sequences;
        let all_but_last = |row| sequences.nth_of_length(row, section.length - 1);
        let verdict = |row, column| {
            let mut offsets = all_but_last(row);
            offsets.push(column);
            self.table.table.get(&section.place(sequences.number_in_length(&offsets)?))
        };
        let grid = Grid {
            corner: section.side.name.unwrap_or_default().into(),
            columns: columns.len() as u64,
            cells: sequences.count_of_length(section.length - 1) * columns.len() as u64,
            row_label: &|row| self.row_label(section.side, all_but_last(row)),
            column_label: &|column| columns[column as usize].clone(),
            verdict: &verdict,
            has_counting_labels: false,
        };
        grid.write(self.style.has_colour, out)
    }

    fn write_lines(&self, section: &Section, out: &mut impl Write) -> io::Result<()> {
        let game = &self.table.game().0;
        let evaluator = &mut Evaluator::new(game, &Meter::default());
        let widths = self.field_widths();
        for number in 0..section.side.sequences.count_of_length(section.length) {
            let place = section.place(number);
            if let Some(verdict) = self.table.table.get(&place) {
                let parts = self.table.places.parts(&place, game, evaluator);
                self.write_line(&parts.map_err(io::Error::other)?, verdict, &widths, out)?;
            }
        }
        Ok(())
    }
}
