//! A match, driven with no terminal.

use std::time::Duration;

use sprague::play::{Command, Match, Player, explain_refusal};
use sprague::{Analysis, Budget, ErrorKind, Game, Integer, Outcome};

use crate::parts;

fn start(game: &str, texts: &[&str], first: Player) -> Match {
    let game = Game::load(game).unwrap();
    Match::new(Analysis::new(&game), &parts(&game, texts), first).unwrap()
}

fn play_best(play: &mut Match) {
    let hint = play.hint().unwrap();
    play.make_move(hint.best_move()).unwrap();
}

#[test]
fn best_play_reaches_the_promised_totals() {
    let mut play = start("coin-row", &[], Player::Computer);
    while play.result().unwrap().is_none() {
        let expected = if play.mover() == Player::Computer { Outcome::Win } else { Outcome::Loss };
        assert_eq!(play.outcome(), Ok(expected));
        play_best(&mut play);
    }
    assert_eq!([play.total(Player::Computer), play.total(Player::User)], [9, 5]);
    assert_eq!(play.result().unwrap().unwrap().to_string(), "No move is left. You lose.");
}

#[test]
fn a_move_is_good_only_for_its_own_board() {
    let mut play = start("nim", &["3", "4"], Player::User);
    let listed = play.moves().unwrap();
    assert!(listed.is_complete() && listed.moves().len() == 7);
    let foreign = start("kayles", &["3", "4"], Player::User).hint().unwrap();
    assert!(play.make_move(foreign.best_move()).is_err());
    play.make_move(&listed.moves()[0]).unwrap();
    assert!(play.make_move(&listed.moves()[1]).is_err());
}

#[test]
fn undo_goes_back_to_the_users_last_turn() {
    let mut play = start("nim", &["5", "6", "7"], Player::Computer);
    play_best(&mut play);
    assert!(!play.undo());
    let before = play.parts();
    for moves in [1, 2] {
        (0..moves).for_each(|_| play_best(&mut play));
        assert!(play.undo());
        assert_eq!((play.parts(), play.mover()), (before.clone(), Player::User));
    }
}

#[test]
fn a_match_that_has_ended_has_no_moves() {
    let mut play = start("position n; lose if n == 3; move n - 1", &["3"], Player::User);
    assert_eq!(play.result().unwrap().unwrap().winner(), Some(Player::Computer));
    assert!(play.moves().unwrap().moves().is_empty());
    assert!(play.read_move("to 2").is_err() && play.hint().is_err());
}

#[test]
fn typed_lines_are_commands_moves_or_refused() {
    let mut play = start("nim", &["3", "4"], Player::User);
    assert_eq!(Command::parse(" WHY "), Some(Command::Why));
    assert_eq!(play.why().unwrap().part_values(), [3, 4].map(Integer::from));
    let typed = play.read_move("4 -> 3").unwrap();
    assert_eq!((typed.part(), typed.to()[0].number(0)), (1, Some(3)));
    let error = play.read_move("hnit").unwrap_err();
    assert!(explain_refusal("hnit", &error).contains("did you mean `hint`?"));
}

#[test]
fn a_step_that_runs_out_of_time_can_be_tried_again() {
    let mut play = start("squares", &["200000"], Player::User);
    play.set_budget(Budget::default().with_time_limit(Duration::ZERO));
    assert_eq!(play.hint().unwrap_err().kind(), ErrorKind::TimeLimit);
    play.set_budget(Budget::default());
    play_best(&mut play);
}

#[test]
fn a_position_of_another_game_is_refused() {
    let pair = parts(&Game::named("wythoff").unwrap(), &["1,2"]);
    assert!(Match::new(Analysis::new(&Game::named("nim").unwrap()), &pair, Player::User).is_err());
}

#[test]
fn more_moves_can_be_listed_than_fit_in_a_terminal() {
    let mut play = start("nim", &["30", "25"], Player::User);
    assert!(!play.moves().unwrap().is_complete() && !play.first_moves(54).unwrap().is_complete());
    let all = play.first_moves(55).unwrap();
    assert!(all.is_complete());
    assert_eq!(all.moves()[54].from().to_string(), "25");
    play.make_move(&all.moves()[54]).unwrap();
    assert_eq!(play.parts()[1].to_string(), "0");
}
