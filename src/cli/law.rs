//! `sprague law`: a game's pattern, and whether it is proved.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use sprague::{Analysis, Budget, ErrorKind, Language, Law, Status};

use super::checkpoint::CheckpointArgument;
use super::failure::Failure;
use super::files::Destination;
use super::limits::Limits;
use super::messages::{warn, warn_all};
use super::output::{Output, unwritable};
use super::proof_files::ProofFiles;
use super::rules::Rules;
use super::scope::ScopeArguments;
use super::values::QuantityName;

const DEFAULT_SECONDS: u64 = 10;

const EXAMPLES: &str = "\
Examples:
  sprague law split-pairs
  sprague law wythoff --of outcome --emit cpp
  sprague law split-pairs --emit cpp --program
  sprague law bash --any m
  sprague law nim --misere --parts 1..4
  sprague law 0.77 --misere
  sprague law 0.376 --time-limit 60 --checkpoint 0.376.sprague
  sprague law sub:2,3,7 --of outcome --json
  sprague law threshold --set 'rules=[(1,2),(1000,7)]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct FindLaw {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    scope: ScopeArguments,
    /// Look for one law only [default: both]
    #[arg(long)]
    of: Option<QuantityName>,
    /// Print the law as a function, in place of the report
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    emit: Option<Emit>,
    /// Print a whole program to submit, for rules that have `read` and `print`
    #[arg(long, requires = "emit", conflicts_with_all = ["of", "dot", "certificate", "checkpoint", "ScopeArguments"])]
    program: bool,
    /// Draw the law's automaton in a Graphviz file
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Write the proof as a file that MONA can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    checkpoint: CheckpointArgument,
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
        if let (true, Some(language)) = (self.program, self.emit) {
            return self.write_program(language.into(), limits, out);
        }
        let outputs = self.outputs()?;
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let budget = watch.budget().clone();
        let game = self.rules.load(&budget)?;
        let files = outputs.dot.iter().chain(&outputs.certificate);
        let mut analysis =
            self.checkpoint.open(Analysis::new(&game), &self.rules, files, &watch)?;
        let (laws, contents) = watch.run(&mut analysis, |analysis| {
            let laws = analysis.laws_in(&self.scope.read(), self.of.map(Into::into))?;
            let contents = outputs.contents(laws.best(), &budget)?;
            Ok::<_, Failure>((laws, contents))
        })?;
        let best = laws.best();
        let code = match self.emit {
            Some(language) if best.status() != Status::None => Some(best.emit(language.into())?),
            _ => None,
        };
        contents.save()?;
        match code {
            Some(code) => write!(out, "{code}")?,
            _ if self.json => writeln!(out, "{}", best.to_json())?,
            _ => {
                self.rules.restate(&game, out)?;
                write!(out, "{}", laws.to_text())?;
            }
        }
        out.flush()?;
        fail_unless_proved(best)
    }

    fn write_program(
        &self,
        language: Language,
        limits: &Limits,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let statement = self.rules.load_statement(watch.budget(), "")?;
        watch.catch_interrupt();
        let submission = statement.submission(language)?;
        watch.finish();
        warn_all(submission.warnings());
        write!(out, "{}", submission.code().unwrap_or_default())?;
        out.flush()?;
        fail_unless_proved(submission.law())
    }

    fn outputs(&self) -> Result<Outputs, Failure> {
        let dot = self.rules.destination(self.dot.as_deref())?;
        let certificate = self.rules.destination(self.certificate.as_deref())?;
        if let (Some(dot), Some(certificate)) = (&dot, &certificate)
            && dot.is_same_file(certificate)
        {
            return Err(unwritable(dot.path(), "--dot and --certificate name the same file"));
        }
        Ok(Outputs { dot, certificate })
    }
}

/// The files that were asked for.
struct Outputs {
    dot: Option<Destination>,
    certificate: Option<Destination>,
}

impl Outputs {
    /// Makes the contents of all the files, or of none if the law cannot give them all.
    fn contents(&self, law: &Law, budget: &Budget) -> Result<ProofFiles<'_>, Failure> {
        let mut contents = ProofFiles::default();
        if law.status() == Status::None {
            return Ok(contents);
        }
        if let Some(certificate) = &self.certificate {
            if law.status() != Status::Proved {
                if self.dot.is_some() {
                    warn("a conjecture has no certificate, so neither file is written");
                }
                return Ok(contents);
            }
            contents.certificate = Some((certificate, law.certificate(budget)?));
        }
        if let Some(dot) = &self.dot {
            contents.dot = Some((dot, law.to_dot(budget)?));
        }
        Ok(contents)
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
