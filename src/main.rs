//! The `sprague` command.

mod cli;
mod contest;
mod dice;

fn main() -> std::process::ExitCode {
    cli::main()
}
