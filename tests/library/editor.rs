//! What an editor learns of rules.

use sprague::editor::{self, VariableKind};
use sprague::{Game, catalogue};

fn underlined(text: &str) -> Vec<&str> {
    editor::diagnostics(text).iter().map(|found| &text[found.range()]).collect()
}

#[test]
fn a_place_is_in_the_text_as_it_was_typed() {
    for line_end in ["\n", "\r\n", "\r"] {
        for start in ["", "\u{FEFF}"] {
            let text =
                start.to_owned() + &["# 石子", "position n", "move n - 堆", ""].join(line_end);
            assert_eq!(underlined(&text), ["堆"], "{text:?}");
        }
    }
}

#[test]
fn warnings_and_errors_of_the_format_have_places_too() {
    let warned = editor::diagnostics("position n; move n - (n ^ 2)");
    assert!(matches!(&warned[..], [only] if !only.is_error() && only.help().is_some()));
    assert_eq!(underlined("position n; move n - 1; read n in 1..9; print winz"), ["winz"]);
    assert!(editor::diagnostics(&" ".repeat(5 << 20))[0].message().contains("4 MiB"));
}

#[test]
fn diagnostics_say_what_parsing_does() {
    let mut random = fastrand::Rng::with_seed(14);
    for name in catalogue::names() {
        for _ in 0..40 {
            let mut letters: Vec<char> = catalogue::rules(name).unwrap().chars().collect();
            let place = random.usize(..letters.len());
            letters[place] = random.choice(['(', '^', 'q', '\r', '"', '石', ' ']).unwrap();
            let text: String = letters.into_iter().collect();
            let messages = match Game::parse(&text) {
                Ok(game) => game.warnings().to_vec(),
                Err(error) => vec![error.to_string()],
            };
            let found = editor::diagnostics(&text);
            assert_eq!(found.len(), messages.len(), "{text}");
            for (found, message) in found.iter().zip(messages) {
                assert!(message.starts_with(found.message()), "{text}");
                assert!(text.get(found.range()).is_some(), "{text}");
            }
        }
    }
}

#[test]
fn the_words_are_those_of_the_language() {
    let is_name =
        |word: &str| Game::parse(&format!("position n; let {word} = 1; move n - 1")).is_ok();
    assert!(!editor::reserved_words().any(is_name));
    assert!(editor::unreserved_words().all(is_name));
    for (name, arguments) in editor::functions() {
        let names =
            "let base = 2; let k = 2; let a = 1; let b = 1; let v = 1; let i = 0; let j = 0";
        let rules =
            format!("position n, xs: list, ys: list; {names}; let it = {name}({arguments})");
        assert!(Game::parse(&format!("{rules}; move (n - 1, xs, ys)")).is_ok(), "{rules}");
    }
}

#[test]
fn a_game_lists_its_declarations() {
    let rules = "param m = 10**3 # many\nparam s = [1,\n  m]\nposition n, a: bag, limit = m";
    let game = Game::parse(&format!("{rules}\nmove (n - 1, a, limit)")).unwrap();
    let params = editor::params(&game.with_param("m", "5").unwrap());
    assert_eq!(params[1].kind(), &editor::ParamKind::List(Box::new(editor::ParamKind::Number)));
    let params: Vec<_> =
        params.iter().map(|it| (it.name(), it.written(), it.is_number())).collect();
    assert_eq!(params, [("m", "10**3", true), ("s", "[1, m]", false)]);

    let variables = editor::variables(&game);
    let variables =
        variables.iter().map(|it| (it.name(), it.kind(), it.has_default(), it.is_heap()));
    assert_eq!(
        variables.collect::<Vec<_>>(),
        [
            ("n", VariableKind::Number, false, true),
            ("a", VariableKind::List, false, false),
            ("limit", VariableKind::Number, true, false)
        ]
    );
}
