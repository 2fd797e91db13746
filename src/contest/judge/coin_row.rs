//! Judging `coin-row`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;
use sprague_core::Meter;
use sprague_core::wording::{counted, joined};
use sprague_kernels::coin_row;

use crate::contest::Answer;
use crate::contest::formats::read_coins;
use crate::input::Numbers;
use crate::report::columns::Columns;
use crate::report::json::{self, Totals};
use crate::{Result, Score};

/// The most coins of one turn that people are shown.
const COINS_SHOWN: usize = 8;

pub(super) fn answer(input: &mut Numbers, meter: &Meter) -> Result<Answer> {
    let score = coin_row::score(&read_coins(input)?, meter)?;
    Ok(Answer::CoinRow(score.first()))
}

/// A row of coins, with a line of best play.
pub(super) struct Working {
    coins: Vec<i64>,
    score: Score,
    turns: Vec<Turn>,
}

#[derive(Serialize)]
struct Turn {
    player: &'static str,
    /// The first coin taken, counted from 0.
    start: usize,
    take: usize,
    gain: i64,
}

impl Working {
    pub(super) fn read(input: &mut Numbers, meter: &Meter) -> Result<Self> {
        let coins = read_coins(input)?;
        let (score, takes) = coin_row::best_play(&coins, meter)?;
        let mut turns = Vec::new();
        let mut start = 0;
        for (take, player) in takes.into_iter().zip(["first", "second"].into_iter().cycle()) {
            turns.push(Turn { player, start, take, gain: coins[start..][..take].iter().sum() });
            start += take;
        }
        Ok(Self { coins, score, turns })
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let object = json!({
            "problem": "coin-row",
            "answer": self.score.first(),
            "score": Totals::from(self.score),
            "turns": self.turns,
            "coins": self.coins,
        });
        json::write(&object, out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (first, second) = (self.score.first(), self.score.second());
        let row = counted(self.coins.len(), "coin");
        writeln!(out, "Of {row}, the first player collects {first} and the second {second}.")?;
        if self.turns.is_empty() {
            return Ok(());
        }
        writeln!(out, "\nA line of best play, with each player's total so far:\n")?;
        let mut table =
            Columns::new(["turn", "player", "may take", "takes", "coins", "first", "second"]);
        let mut totals = [0, 0];
        let mut limit = 2;
        for (i, turn) in self.turns.iter().enumerate() {
            let taken = &self.coins[turn.start..][..turn.take];
            let more = if taken.len() > COINS_SHOWN { " …" } else { "" };
            let shown = joined(taken.iter().take(COINS_SHOWN), " ") + more;
            totals[i % 2] += turn.gain;
            let most = limit.min(self.coins.len() - turn.start);
            table.row([&(i + 1), &turn.player, &most, &turn.take, &shown, &totals[0], &totals[1]]);
            limit = 2 * turn.take;
        }
        write!(out, "{table}")
    }
}
