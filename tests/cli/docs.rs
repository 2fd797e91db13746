/// `TRYCMD=overwrite cargo test docs` rewrites the outputs that have changed.
#[test]
fn the_examples_in_the_docs_run_as_shown() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("sprague", std::path::Path::new(env!("CARGO_BIN_EXE_sprague")));
    cases.case("README*.md").case("examples/README.md").case("docs/**/*.md");
}
