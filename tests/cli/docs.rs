/// `TRYCMD=overwrite cargo test docs` rewrites the outputs that have changed.
#[test]
fn the_examples_in_the_docs_run_as_shown() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("sprague", std::path::Path::new(env!("CARGO_BIN_EXE_sprague")));
    cases.case("README*.md").case("examples/README.md").case("docs/**/*.md");
}

/// The runner of the examples would turn the backslash in this program into a slash.
#[test]
fn the_program_in_the_tutorial_is_the_one_that_is_emitted() {
    let program = crate::sprague("law examples/two-for-one.game --emit cpp --program").answer();
    assert!(
        include_str!("../../docs/tutorial.md").contains(&format!("```cpp\n{program}```")),
        "{program}"
    );
}
