//! One analysis behind every question: what it keeps, what stops it, and that no clock decides its answers.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use sprague::{
    Analysis, Budget, Claim, ClaimStatus, ErrorKind, Evidence, Game, Law, LawKind, Quantity, Query,
    Ranges, Solver, Status,
};

/// The answers to one question of each kind, among them some that several methods race for.
fn transcript(budget: &Budget) -> Vec<String> {
    let analysis =
        |game: &str| Analysis::new(&Game::load(game).unwrap()).with_budget(budget.clone());
    let mut answers = Vec::new();
    for game in ["lasker", "split-pairs", "0.56"] {
        answers.extend(analysis(game).laws(None).unwrap().iter().map(Law::to_json));
    }
    for (game, position) in
        [("powers-of-two", "10^7"), ("split-pairs", "3000,2000"), ("0.6", "40000")]
    {
        let mut analysis = analysis(game);
        let part = analysis.game().position(position).unwrap();
        answers.push(analysis.solve(&[part], Query::default()).unwrap().to_json());
    }
    let mut bash = analysis("position n; move n - k for k in 1..min(n, 1000)");
    answers.push(bash.prove(&Claim::loses("n % 1001 == 0")).unwrap().to_json());
    answers
}

#[test]
fn neither_the_machines_speed_nor_its_threads_change_an_answer() {
    let threads = |count| Budget::default().with_threads(NonZeroUsize::new(count).unwrap());
    let quick = transcript(&threads(1).with_time_limit(Duration::from_secs(3600)));
    // Each report stalls the work for nearly as long as the wait between reports, as on a machine that is
    // many times slower.
    let stalls = Arc::new(AtomicU32::new(0));
    let counter = stalls.clone();
    let slow = threads(4).with_progress(move |_| {
        counter.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(75));
    });
    assert_eq!(transcript(&slow), quick);
    assert!(stalls.load(Relaxed) > 0);
}

#[test]
fn every_question_reaches_a_period_of_one_slice() {
    let game = Game::parse("position n, k; move (n - d, k) for d in [1, 2, k]").unwrap();
    let ranges = |ranges: &[&str]| Ranges::parse(&game, ranges).unwrap();
    let solution = Analysis::new(&game)
        .solve(&[game.position("10^18+1,9").unwrap()], Query::default())
        .unwrap();
    let table = Analysis::new(&game).table(&ranges(&["10^18+1", "9"]), None).unwrap();
    let summary = Analysis::new(&game).summary(&ranges(&["0..<10^18", "9"]), None).unwrap();
    assert_eq!(table.get(&[]).as_ref(), Some(solution.value()));
    // The losses are the heaps that end in 0, 3 or 6.
    assert_eq!(summary.losses(), "3e17".parse().unwrap());
    assert_eq!([solution.evidence(), table.evidence(), summary.evidence()], [Evidence::Proved; 3]);
}

#[test]
fn a_grundy_value_that_a_table_can_give_is_not_dropped_for_a_law_of_outcomes() {
    let game = Game::named("half").unwrap();
    let parts = [game.position("3000000").unwrap()];
    let solution = Analysis::new(&game).solve(&parts, Query::default()).unwrap();
    assert_eq!(solution.grundy(), Some(1_500_000.into()));
}

#[test]
fn a_conjecture_answers_only_on_trust_and_says_so() {
    let game = Game::parse(
        "position x, y; move (x - k, y) for k in 1..x if x * y >= 0; move (x, y - k) for k in 1..y",
    )
    .unwrap();
    let parts = [game.position("10^30,10^30").unwrap()];
    let mut analysis = Analysis::new(&game);
    let refusal = analysis.solve(&parts, Query::default()).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::OutOfReach && refusal.to_string().contains("`x * y`"),
        "{refusal}"
    );

    let solution = analysis.with_conjectures_trusted(true).solve(&parts, Query::default()).unwrap();
    assert_eq!((solution.grundy(), solution.evidence()), (Some(0.into()), Evidence::Conjectured));
}

#[test]
fn a_search_names_a_limit_only_if_raising_it_could_help() {
    let law = |game: &str, seconds| {
        let budget = Budget::default().with_time_limit(Duration::from_secs_f64(seconds));
        Solver::new().with_budget(budget).law(&Game::load(game).unwrap()).unwrap()
    };
    let kind = |law: &Law| (law.status(), law.stop_reason().map(|reason| reason.kind()));
    assert_eq!(kind(&law("0.6", 0.2)), (Status::None, Some(ErrorKind::TimeLimit)));
    let unprovable = law("position n; move n - 1 if n * n > 0", 3600.0);
    assert_eq!(kind(&unprovable), (Status::Conjectured, Some(ErrorKind::OutOfReach)));
    assert_eq!(unprovable.kind(), Some(LawKind::PERIODIC));
}

#[test]
fn a_listener_can_cancel_any_question_and_the_analysis_goes_on_afterwards() {
    let cancelling = || {
        let flag = Arc::new(AtomicBool::new(false));
        Budget::default()
            .with_interrupt(flag.clone())
            .with_progress(move |_| flag.store(true, Relaxed))
    };
    for (game, position) in
        [("0.6", "10^12"), ("squares", "10^9"), ("chomp", "[40,40,40,40,40,40,40,40,40]")]
    {
        let game = Game::load(game).unwrap();
        let mut analysis = Analysis::new(&game).with_budget(cancelling());
        let error =
            analysis.solve(&[game.position(position).unwrap()], Query::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted, "{position}");
    }
    let mut analysis = Analysis::new(&Game::named("squares").unwrap()).with_budget(cancelling());
    let laws = analysis.laws(None).unwrap();
    assert_eq!(laws.best().stop_reason().unwrap().kind(), ErrorKind::Interrupted);

    let at_once = Budget::default().with_interrupt(Arc::new(AtomicBool::new(true)));
    let mut analysis = Analysis::new(&Game::named("half").unwrap()).with_budget(at_once);
    let claim = Claim::loses("n & (n + 1) == 0");
    assert_eq!(
        analysis.prove(&claim).unwrap().stop_reason().unwrap().kind(),
        ErrorKind::Interrupted
    );
    analysis.set_budget(Budget::default());
    assert_eq!(analysis.prove(&claim).unwrap().status(), ClaimStatus::Proved);
    assert_eq!(analysis.laws(Some(Quantity::Outcome)).unwrap().best().status(), Status::Proved);
}

#[test]
fn what_was_read_for_another_game_is_refused() {
    let (wythoff, chomp) = (Game::named("wythoff").unwrap(), Game::named("chomp").unwrap());
    let mut nim = Analysis::new(&Game::named("nim").unwrap());
    for part in [wythoff.position("1,2").unwrap(), chomp.position("[1]").unwrap()] {
        assert_eq!(nim.solve(&[part], Query::default()).unwrap_err().kind(), ErrorKind::Input);
    }
    let ranges = Ranges::parse(&wythoff, &["0..3", "0..3"]).unwrap();
    assert_eq!(nim.table(&ranges, None).unwrap_err().kind(), ErrorKind::Input);
    let outside = wythoff.position("0,0").unwrap();
    let error = Analysis::new(&Game::named("split-pairs").unwrap())
        .solve(&[outside], Query::default())
        .unwrap_err();
    assert!(error.to_string().contains("not a position of this game"));
}

#[test]
fn results_can_cross_threads() {
    fn shared<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>(value: T) -> T {
        value
    }
    let mut analysis = Analysis::new(&Game::named("kayles").unwrap());
    let law =
        std::thread::spawn(move || analysis.laws(None).unwrap().best().clone()).join().unwrap();
    assert_eq!(shared(law).status(), Status::Proved);
}

#[test]
fn slices_past_64_bits_are_not_counted_twice() {
    let game = Game::parse("position n, j, k; move (n - d, j, k) for d in [1, 2, j]").unwrap();
    let ranges = Ranges::parse(&game, &["0..3", "3", "2^63-2..2^63+1"]).unwrap();
    match Analysis::new(&game).summary(&ranges, None) {
        Ok(summary) => assert_eq!([summary.wins(), summary.losses()], [12.into(), 4.into()]),
        Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfReach),
    }
}
