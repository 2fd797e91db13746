//! The `sprague` command.

mod cli;
mod contest;

fn main() -> std::process::ExitCode {
    cli::main()
}
