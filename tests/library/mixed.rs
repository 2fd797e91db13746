//! Sums of different games, against a search of one game that holds them all.

use sprague::custom::{Moves, Play, Rules};
use sprague::play::{Match, Player};
use sprague::{Analysis, Game, MixedAnalysis, Outcome, Part, Query, Solver};

/// A position is the place of its game, and its text.
struct Union {
    games: Vec<Game>,
    play: Play,
}

impl Rules for Union {
    type Position = (usize, String);

    fn moves(&self, (place, text): &Self::Position, moves: &mut Moves<Self::Position>) {
        let game = &self.games[*place];
        let play =
            Match::new(Analysis::new(game), &[game.position(text).unwrap()], Player::User).unwrap();
        for legal in play.first_moves(usize::MAX).unwrap().moves() {
            moves.add_sum(legal.to().iter().map(|part| (*place, part.to_string())), legal.gain());
        }
    }

    fn play(&self) -> Play {
        self.play
    }
}

#[test]
fn sums_have_the_outcomes_and_the_moves_that_a_search_finds() {
    let cycle = "position n; move n - 1; move n + 2 if n == 1";
    let names = ["nim", "kayles", "wythoff", "0.8F", "bash", "chomp", "lasker", cycle];
    for seed in 0..120 {
        let mut random = fastrand::Rng::with_seed(seed);
        let play = if random.bool() { Play::Misere } else { Play::Normal };
        let load = |name: &str| {
            let game = Game::load(name).unwrap();
            if play == Play::Misere { game.misere().unwrap() } else { game }
        };
        let union = Union { games: names.map(load).into(), play };
        let position = |_| {
            let (place, [a, b]) = (random.usize(..names.len()), [random.u8(1..7), random.u8(1..3)]);
            let text = match names[place] {
                "wythoff" => format!("{a},{b}"),
                "chomp" => format!("[{},{b}]", b + 1),
                _ => a.to_string(),
            };
            (place, text)
        };
        let sum: Vec<_> = (0..3).map(position).collect();
        let part = |(place, text): &(usize, String)| {
            Part::new(&union.games[*place], union.games[*place].position(text).unwrap())
        };
        let parts: Vec<Part> = sum.iter().map(part).collect();

        let ours = MixedAnalysis::new().solve(&parts, Query::default()).unwrap();
        let theirs = Solver::new().solve_custom(&union, &sum).unwrap();
        assert_eq!(
            (ours.value(), ours.move_count()),
            (theirs.value(), theirs.move_count()),
            "{sum:?}"
        );
        for (ours, theirs) in ours.moves().iter().zip(theirs.moves()) {
            assert!(
                ours.to()
                    .iter()
                    .map(Part::to_string)
                    .eq(theirs.to().iter().map(|part| part.1.clone()))
            );
            assert_eq!(ours.part(), theirs.part(), "{sum:?}");
        }

        // Best play ends as the solution says, even where it could go round in a cycle.
        let mut played = Match::of_mixed(MixedAnalysis::new(), &parts, Player::User).unwrap();
        let winner = match ours.value().outcome() {
            Outcome::Win => Player::User,
            Outcome::Loss => Player::Computer,
            Outcome::Draw => continue,
        };
        for _ in 0..100 {
            let Ok(hint) = played.hint() else { break };
            played.make_move(hint.best_move()).unwrap();
        }
        assert_eq!(played.result().unwrap().unwrap().winner(), Some(winner), "{sum:?}");
    }
}

#[test]
fn tame_games_add_as_misere_nim_does() {
    let [nim, bash] = ["nim", "bash"].map(|name| Game::named(name).unwrap().misere().unwrap());
    let (mut mixed, mut alone) = (MixedAnalysis::new(), Analysis::new(&nim));
    for (heap, value) in (0..4).flat_map(|heap| (0..4).map(move |value| (heap, value))) {
        let [heap, value_as_heap] =
            [heap, value].map(|size| nim.position(&size.to_string()).unwrap());
        let far = Part::new(&bash, bash.position(&format!("10^30+{value}")).unwrap());
        let ours = mixed.solve(&[Part::new(&nim, heap.clone()), far], Query::default()).unwrap();
        assert_eq!(
            ours.value(),
            alone.solve(&[heap, value_as_heap], Query::default()).unwrap().value()
        );
    }
}
