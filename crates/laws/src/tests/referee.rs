//! The moves from linear forms and from automata, against those of the evaluator.

use fastrand::Rng;

use std::collections::HashSet;
use std::sync::Arc;

use sprague_core::{Meter, Result};
use sprague_rules::{Game, Position};

use super::random::{random_game, random_heap_rules};
use crate::move_automata::sorted;
use crate::referee::symbolic::Symbolic;
use crate::referee::{Choices, Referee};

/// Returns how many results were legal.
fn compare(game: &Arc<Game>, symbolic: &Symbolic, random: &mut Rng, rules: &str) -> Result<u32> {
    let (meter, referee) = (&Meter::default(), Referee::new(game.clone()));
    let mut draw = || Position::of_numbers(game.variables.iter().map(|_| random.u32(..14)));
    let part = game.position(Some(&draw().to_string()), meter)?;
    let ending = referee.ending(&part, meter)?;
    if let Symbolic::Automata(automata) = symbolic {
        assert_eq!(
            automata.ending(&part.naturals().unwrap(), meter)?,
            ending,
            "{part} in\n{rules}"
        );
    }
    let expected = referee.choices(&part, 999, meter)?;
    if ending.is_some() {
        return Ok(0);
    }
    let found = symbolic.choices(&part, 999, meter)?;
    let set =
        |choices: &Choices| choices.moves.iter().map(|(_, to)| sorted(to)).collect::<HashSet<_>>();
    assert_eq!((set(&found), found.whole), (set(&expected), true), "{part} in\n{rules}");
    assert!(expected.moves.len() <= 2 || !symbolic.choices(&part, 2, meter)?.whole);

    let legal = expected.moves.iter().map(|(_, to)| to.iter().rev().cloned().collect());
    let guesses = (0..30).map(|i| (0..i % 3).map(|_| draw()).collect::<Vec<_>>());
    for to in legal.chain(guesses) {
        let is_legal = set(&expected).contains(&sorted(&to));
        assert_eq!(referee.gain(&part, &to, meter)?.is_some(), is_legal);
        assert_eq!(symbolic.leads(&part, &to, meter)?, is_legal, "{part} to {to:?} in\n{rules}");
    }
    Ok(expected.moves.len() as u32)
}

#[test]
fn forms_and_automata_allow_what_the_evaluator_does() {
    let mut legal = [0, 0];
    for seed in 0..600 {
        let (mut random, (mut rules, mut game)) = (Rng::with_seed(seed), random_game(seed));
        if seed % 4 != 0 {
            rules = random_heap_rules(&mut random);
            game = Game::parse("rules", &rules).unwrap().into();
        }
        let meter = Meter::default();
        let Ok(Some(Some(symbolic))) = meter.attempt(1 << 24, || Symbolic::of(&game, &meter))
        else {
            continue;
        };
        let count = compare(&game, &symbolic, &mut random, &rules).unwrap_or(0);
        legal[usize::from(matches!(symbolic, Symbolic::Linear(_)))] += count;
    }
    assert!(legal.iter().all(|&count| count > 200), "{legal:?}");
}
