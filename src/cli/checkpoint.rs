//! `--checkpoint FILE`.

use std::path::PathBuf;

use clap::Args;
use sprague::Analysis;

use super::failure::Failure;
use super::files::Destination;
use super::output::unwritable;
use super::rules::Rules;
use super::watch::Watch;

#[derive(Args)]
pub(crate) struct CheckpointArgument {
    /// Save the work on a heap game in FILE as it goes on, and take it up from there if FILE exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgument {
    /// Gives the analysis its checkpoint, if one is named, and lets signals stop the work. The file must be none
    /// of the command's other `outputs`.
    pub(crate) fn open<'d>(
        &self,
        analysis: Analysis,
        rules: &Rules,
        outputs: impl IntoIterator<Item = &'d Destination>,
        watch: &Watch,
    ) -> Result<Analysis, Failure> {
        let Some(file) = rules.destination(self.checkpoint.as_deref())? else {
            watch.catch_interrupt();
            return Ok(analysis);
        };
        if outputs.into_iter().any(|output| output.is_same_file(&file)) {
            return Err(unwritable(
                file.path(),
                "--checkpoint and another option name the same file",
            ));
        }
        // A cluster or a closed terminal ends a job with other signals than Ctrl-C.
        watch.catch_termination();
        Ok(analysis.with_budget(watch.budget().clone()).with_checkpoint(file.path())?)
    }
}
