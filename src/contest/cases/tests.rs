use super::*;

/// The statements' limits, read from the text alone.
fn assert_within_limits(problem: Problem, text: &str) {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut take =
        |least, most| numbers.next().filter(|number| (least..=most).contains(number)).expect(text);
    match problem {
        Problem::Threshold => {
            let (rules, _) = (take(1, 64), take(1, 10_000_000));
            (0..rules).for_each(|_| _ = (take(1, 10_000_000), take(1, 64)));
        }
        Problem::NimCount => (0..take(1, 200)).for_each(|_| _ = take(1, 200)),
        Problem::CoinRow => (0..take(5, 2000)).for_each(|_| _ = take(1, 100_000)),
        Problem::SplitPairs => (0..take(1, 20)).for_each(|_| {
            let heaps = take(2, 20_000);
            assert_eq!(heaps % 2, 0);
            (0..heaps).for_each(|_| _ = take(1, 2_000_000_000));
        }),
    }
    assert_eq!(numbers.next(), None);
}

#[test]
fn every_input_keeps_to_the_contests_limits() {
    for &problem in Problem::ALL {
        for input in problem.check_inputs(3, 100).chain(problem.test_inputs(4, 12)) {
            assert_within_limits(problem, &input.to_string());
        }
    }
}

#[test]
fn a_smaller_input_is_smaller_and_keeps_to_the_limits() {
    let size = |input: &Instance| input.lists.iter().flatten().sum::<u64>();
    for &problem in Problem::ALL {
        let short = |input: &Instance| input.lists.concat().len() <= 24;
        let mut count = 0;
        for input in problem.check_inputs(5, 40).filter(short) {
            for smaller in input.smaller(0) {
                assert!(size(&smaller) < size(&input), "{input}became\n{smaller}");
                assert_within_limits(problem, &smaller.to_string());
                count += 1;
            }
        }
        assert!(count > 1000);
    }
}

#[test]
fn test_data_has_as_many_wins_as_losses_at_every_size() {
    for (problem, win) in [(Problem::Threshold, "Win"), (Problem::SplitPairs, "YES")] {
        let inputs: Vec<Instance> = problem.test_inputs(6, 24).collect();
        for inputs in inputs.chunks(6) {
            let answers: String = inputs.iter().map(|input| input.answer().unwrap()).collect();
            let (wins, all) = (answers.matches(win).count(), answers.lines().count());
            assert!((2 * wins).abs_diff(all) <= 3, "{wins} of {all}");
        }
    }
}
