//! `sprague law`: a game's pattern, and whether it is proved.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use sprague::{Analysis, Budget, ErrorKind, Language, Law, Status};

use super::failure::Failure;
use super::limits::Limits;
use super::output::{self, Output};
use super::rules::Rules;
use super::values::QuantityName;

const DEFAULT_SECONDS: u64 = 10;

const EXAMPLES: &str = "\
Examples:
  sprague law split-pairs
  sprague law wythoff --of outcome --emit cpp
  sprague law 0.376 --time-limit 60
  sprague law sub:2,3,7 --of outcome --json
  sprague law threshold --set 'rules=[(1,2),(1000,7)]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct FindLaw {
    #[command(flatten)]
    rules: Rules,
    /// Look for one law only [default: both]
    #[arg(long)]
    of: Option<QuantityName>,
    /// Print the law as a function, in place of the report
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    emit: Option<Emit>,
    /// Draw the law's automaton in a Graphviz file
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Write the proof as a file that MONA can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Cpp,
    Python,
    Rust,
}

impl From<Emit> for Language {
    fn from(emit: Emit) -> Self {
        match emit {
            Emit::Cpp => Self::Cpp,
            Emit::Python => Self::Python,
            Emit::Rust => Self::Rust,
        }
    }
}

impl FindLaw {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let budget = watch.budget().clone();
        let game = self.rules.load(&budget)?;
        watch.catch_interrupt();
        let laws = watch.run(&mut Analysis::new(&game), |analysis| {
            let laws = analysis.laws(self.of.map(Into::into))?;
            self.save_files(laws.best(), &budget)?;
            Ok::<_, Failure>(laws)
        })?;
        let best = laws.best();
        match self.emit {
            Some(language) if best.status() != Status::None => {
                write!(out, "{}", best.emit(language.into())?)?
            }
            _ if self.json => writeln!(out, "{}", best.to_json())?,
            _ => {
                self.rules.restate(&game, out)?;
                write!(out, "{}", laws.to_text())?;
            }
        }
        out.flush()?;
        fail_unless_proved(best)
    }

    fn save_files(&self, law: &Law, budget: &Budget) -> Result<(), Failure> {
        if let Some(path) = &self.certificate
            && law.status() == Status::Proved
        {
            output::save(path, law.certificate(budget)?)?;
        }
        if let Some(path) = &self.dot
            && law.status() != Status::None
        {
            output::save(path, law.to_dot(budget)?)?;
        }
        Ok(())
    }
}

fn fail_unless_proved(law: &Law) -> Result<(), Failure> {
    let shortfall = match law.status() {
        Status::Proved => return Ok(()),
        Status::Conjectured => "the law is only conjectured",
        _ => "no law was found",
    };
    Err(match law.stop_reason() {
        Some(reason) => Failure::not_decided(reason.kind(), format!("{shortfall}: {reason}")),
        None => Failure::not_decided(ErrorKind::OutOfReach, shortfall),
    })
}
