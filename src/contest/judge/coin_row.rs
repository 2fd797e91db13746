//! `judge coin-row`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;
use sprague_core::Score;
use sprague_core::wording::{counted, joined};
use sprague_kernels::coin_row;

use super::Style;
use crate::cli::Failure;
use crate::cli::columns::Columns;
use crate::cli::output::{self, Output};
use crate::cli::watch::Watch;
use crate::contest::{Numbers, read_coins};

const COINS_SHOWN: usize = 8;

#[derive(Serialize)]
struct Turn {
    player: &'static str,
    /// The first coin taken, counted from 0.
    start: usize,
    take: usize,
    gain: i64,
}

pub(super) fn run(
    input: &mut Numbers,
    style: Style,
    watch: Watch,
    out: &mut Output,
) -> Result<(), Failure> {
    let coins = read_coins(input)?;
    if style == Style::Answer {
        return Ok(writeln!(out, "{}", coin_row::score(&coins, &watch.meter)?.first())?);
    }
    let (score, line) = coin_row::best_play(&coins, &watch.meter)?;
    drop(watch);
    let (mut turns, mut start) = (Vec::new(), 0);
    for (take, player) in line.into_iter().zip(["first", "second"].into_iter().cycle()) {
        turns.push(Turn { player, start, take, gain: coins[start..][..take].iter().sum() });
        start += take;
    }
    if style == Style::Explain {
        return Ok(explain(&coins, score, &turns, out)?);
    }
    let facts = json!({
        "problem": "coin-row",
        "answer": score.first(),
        "score": output::score(score),
        "turns": turns,
    });
    Ok(output::json(out, &facts)?)
}

fn explain(coins: &[i64], score: Score, turns: &[Turn], out: &mut Output) -> io::Result<()> {
    let (first, second) = (score.first(), score.second());
    let row = counted(coins.len(), "coin");
    writeln!(out, "Of {row}, the first player collects {first} and the second {second}.")?;
    if turns.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nA line of best play, with each player's total so far:\n")?;
    let mut table =
        Columns::new(["turn", "player", "may take", "takes", "coins", "first", "second"]);
    let (mut totals, mut limit) = ([0, 0], 2);
    for (i, turn) in turns.iter().enumerate() {
        let taken = &coins[turn.start..][..turn.take];
        let more = if taken.len() > COINS_SHOWN { " …" } else { "" };
        let shown = joined(taken.iter().take(COINS_SHOWN), " ") + more;
        totals[i % 2] += turn.gain;
        let most = limit.min(coins.len() - turn.start);
        table.row([&(i + 1), &turn.player, &most, &turn.take, &shown, &totals[0], &totals[1]]);
        limit = 2 * turn.take;
    }
    table.write(out)
}
