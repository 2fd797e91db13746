//! The public API, as a Rust caller meets it. These tests also run without the default features.

mod analysis;
mod check;
mod contest;
mod counting;
mod editor;
mod language;
mod layers;
mod mixed;
mod play;
mod ranges;
mod results;
mod statement;
mod values;

use sprague::{Budget, Game, Position};

fn parts(game: &Game, texts: &[&str]) -> Vec<Position> {
    game.parts(texts, &Budget::default()).unwrap()
}

#[test]
fn results_and_matches_can_move_to_another_thread() {
    fn assert_send<T: Send>() {}
    assert_send::<sprague::Solution>();
    assert_send::<sprague::Table>();
    assert_send::<sprague::Summary>();
    assert_send::<sprague::play::Match>();
    assert_send::<sprague::play::Hint>();
    assert_send::<sprague::play::MoveList>();
    assert_send::<sprague::play::Explanation>();
    assert_send::<sprague::contest::Explanation>();
    assert_send::<sprague::check::Report>();
}
