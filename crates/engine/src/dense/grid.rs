//! A box of positions, and the order in which to fill it.

use std::cmp::Reverse;

use sprague_rules::Game;

/// No memory holds this many cells.
pub(crate) const MOST_CELLS: u64 = 1 << 48;

/// The values of one variable in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Side {
    pub(crate) fn len(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    #[inline]
    pub(crate) fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) sides: Vec<Side>,
    /// How far apart the cells of neighbouring values are, for each variable.
    pub(crate) strides: Vec<u64>,
    /// The variables from the slowest to the fastest.
    pub(crate) order: Vec<usize>,
    /// For each variable, 1 if it is filled upwards and -1 if downwards.
    pub(crate) directions: Vec<i64>,
    pub(crate) len: u64,
}

impl Grid {
    /// Orders the box so that as many as possible of the sample `steps` lead to cells filled earlier.
    /// `None` if it has more cells than any memory.
    pub(crate) fn new(sides: Vec<Side>, steps: &[Vec<i64>]) -> Option<Self> {
        let (mut order, mut directions) = (Vec::new(), vec![1; sides.len()]);
        let mut steps: Vec<&Vec<i64>> = steps.iter().collect();
        let count = |steps: &[&Vec<i64>], variable: usize, sign| {
            steps.iter().filter(|step| step[variable].signum() == sign).count()
        };
        while let Some((variable, direction)) = (0..sides.len())
            .filter(|variable| !order.contains(variable))
            .flat_map(|variable| [(variable, 1), (variable, -1)])
            .min_by_key(|&(variable, direction)| {
                let always_moves = count(&steps, variable, 0) == 0;
                (
                    count(&steps, variable, direction),
                    Reverse(sides[variable].len() == 1),
                    Reverse(always_moves),
                )
            })
        {
            order.push(variable);
            directions[variable] = direction;
            steps.retain(|step| step[variable] == 0);
        }
        let (mut strides, mut len) = (vec![0; sides.len()], 1u64);
        for &variable in order.iter().rev() {
            strides[variable] = len;
            len = len.checked_mul(sides[variable].len()).filter(|&len| len < MOST_CELLS)?;
        }
        Some(Self { sides, strides, order, directions, len })
    }

    #[inline]
    pub(crate) fn cell(&self, key: &[i64]) -> Option<u64> {
        let mut cell = 0;
        for ((&value, side), stride) in key.iter().zip(&self.sides).zip(&self.strides) {
            cell += side.contains(value).then(|| value.abs_diff(side.low))? * stride;
        }
        Some(cell)
    }

    /// Whether another box lies inside this one.
    pub(crate) fn covers(&self, sides: &[Side]) -> bool {
        self.sides
            .iter()
            .zip(sides)
            .all(|(own, other)| own.contains(other.low) && own.contains(other.high))
    }

    pub(crate) fn key(&self, cell: u64, key: &mut [i64]) {
        for ((value, side), stride) in key.iter_mut().zip(&self.sides).zip(&self.strides) {
            *value = side.low + (cell / stride % side.len()) as i64;
        }
    }

    /// Moves `key` to the first cell of the row that the sweep takes after its own.
    pub(crate) fn start_next_row(&self, key: &mut [i64]) {
        let Some((&fastest, slower)) = self.order.split_last() else { return };
        key[fastest] = self.first(fastest);
        for &variable in slower.iter().rev() {
            key[variable] = key[variable].wrapping_add(self.directions[variable]);
            if self.sides[variable].contains(key[variable]) {
                return;
            }
            key[variable] = self.first(variable);
        }
    }

    /// The value with which the sweep starts a variable.
    #[inline]
    pub(crate) fn first(&self, variable: usize) -> i64 {
        if self.directions[variable] > 0 {
            self.sides[variable].low
        } else {
            self.sides[variable].high
        }
    }
}

/// The cell that a sweep has come to, in a row along its fastest variable.
pub(crate) struct Cursor {
    pub(crate) key: Vec<i64>,
    pub(crate) cell: u64,
    pub(crate) variable: usize,
    pub(crate) direction: i64,
}

impl Cursor {
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.key[self.variable] = self.key[self.variable].wrapping_add(self.direction);
        self.cell = self.cell.wrapping_add_signed(self.direction);
    }
}

/// The middle of a box and some of its corners, the highest first.
pub(crate) fn probes(sides: &[Side]) -> Vec<Vec<i64>> {
    let corner = |lows: usize| {
        sides
            .iter()
            .enumerate()
            .map(|(i, side)| if lows >> (i % 2) & 1 == 1 { side.low } else { side.high })
            .collect()
    };
    let mut probes: Vec<Vec<i64>> = Vec::new();
    for probe in
        (0..4).map(corner).chain([sides.iter().map(|side| side.low.midpoint(side.high)).collect()])
    {
        if !probes.contains(&probe) {
            probes.push(probe);
        }
    }
    probes
}

/// Grows the box to take in `key`, and by enough that growing again and again stays cheap.
pub(crate) fn enlarge(sides: &mut [Side], key: &[i64], game: &Game) {
    for ((side, &value), variable) in sides.iter_mut().zip(key).zip(&game.variables) {
        if value > side.high {
            side.high = value.max(side.high.saturating_add_unsigned(side.len()));
        } else if value < side.low {
            side.low = if variable.signed {
                value.min(side.low.saturating_sub_unsigned(side.len()))
            } else {
                0
            };
        }
    }
}
