//! Formulas that are fitted to examples, against positions that a search solves afresh.

use std::sync::Arc;

use sprague_core::{Meter, Outcome, Quantity, Work};
use sprague_engine::Explorer;
use sprague_rules::Game;

use super::random::random_list_game;
use crate::examples::{Drawer, Size};
use crate::fit::{Effort, Fitter, Operations, Target, Vocabulary};
use crate::survey::Survey;
use crate::{Domain, FormulaSearch, Law, Status};

const WORK_A_POSITION: Work = 1 << 22;

/// What the quick stages of a search find.
fn quick_law(game: &Arc<Game>, quantity: Quantity, meter: &Meter) -> Law {
    let mut domains = FormulaSearch::domains(game, &Domain::default(), &[], meter).unwrap();
    domains.truncate(1);
    let mut search = FormulaSearch::new(game, quantity, domains, meter);
    while !search.is_on_last_stage() {
        search.advance(meter).unwrap();
    }
    search.widen(meter).unwrap();
    search.law(None)
}

#[test]
fn a_conjecture_about_random_lists_holds_at_fresh_positions_of_its_domain() {
    let (meter, mut found) = (&Meter::default(), 0);
    for seed in 0..24 {
        let (rules, game) = random_list_game(seed);
        let law = quick_law(&game, Quantity::Outcome, meter);
        let Some(form) = law.forms().first() else { continue };
        assert_eq!(law.status(), Status::Conjectured);
        let survey = Survey::of(&game);
        let mut drawer = Drawer::new(&game, &survey, &law.domain, 1 << 40, meter);
        let mut explorer = Explorer::new(&game, Quantity::Outcome, meter);
        for length in (1..=6).cycle().take(200) {
            let Some((_, key)) =
                drawer.position(Size { length, item: 7, number: 0, param: 0 }).unwrap()
            else {
                continue;
            };
            let Some(truth) = explorer.verdict(&key, WORK_A_POSITION).unwrap() else { continue };
            let at = game.position_of(&key);
            let claimed = form.verdict(&at, Quantity::Outcome, meter).unwrap();
            assert_eq!(
                claimed.outcome() == Outcome::Loss,
                truth.outcome() == Outcome::Loss,
                "{rules}{} at {at}",
                form.name()
            );
        }
        found += 1;
    }
    assert!(found >= 8, "{found}");
}

/// The formula that is fitted to a condition on the numbers `a` and `b`.
fn fitted(holds: impl Fn(i64, i64) -> bool) -> Option<String> {
    let (game, meter) = (&Game::parse("rules", "position a, b").unwrap(), &Meter::default());
    let vocabulary =
        &Vocabulary::new(game, &Survey::of(game), &[], Operations::All, meter).unwrap();
    let mut keys: Vec<[i64; 2]> = (0..40).flat_map(|a| (0..40).map(move |b| [a, b])).collect();
    keys.sort_by_key(|&[a, b]| a + b);
    let examples: Vec<_> =
        keys.iter().map(|key| (&key[..], holds(key[0], key[1]).into())).collect();
    let (target, effort) = (Target::Truth, Effort::QUICK);
    let fitter = Fitter {
        game,
        vocabulary,
        target,
        effort,
        most_cost: 48,
        largest_exception: Some(8),
        meter,
    };
    fitter.fit(&examples).unwrap().map(|found| found.phrase.text)
}

#[test]
fn a_formula_is_the_one_that_a_person_would_write() {
    assert_eq!(fitted(|a, _| a % 2 == 0).unwrap(), "a % 2 == 0");
    assert_eq!(fitted(|a, _| a <= 1).unwrap(), "a <= 1");
    assert_eq!(fitted(|a, _| a.count_ones() % 2 == 1).unwrap(), "popcount(a) % 2 == 1");
    assert_eq!(fitted(|a, b| a % 2 == 0 && b % 2 == 0).unwrap(), "a % 2 == 0 and b % 2 == 0");
    assert_eq!(fitted(|a, b| a.min(b) % 2 == 1).unwrap(), "min(a, b) % 2 == 1");
}

#[test]
fn noise_is_given_no_formula() {
    let is_heads = |a, b| fastrand::Rng::with_seed((a * 40 + b) as u64).bool();
    assert_eq!(fitted(is_heads), None);
}
