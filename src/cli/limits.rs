//! The limits that bound every command, and the watch that is kept on long work.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use sprague_core::{Budget, Error, ErrorKind, Meter, Progress, Slip};

use super::failure::{Failure, warn};

/// Work that is quicker than this shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long work has after its time limit to stop by itself, and say how far it got.
const GRACE: Duration = Duration::from_secs(1);

static BAR: OnceLock<ProgressBar> = OnceLock::new();
/// `play` keeps a watch for each move, and must not repeat a warning at each.
static TOLD: Mutex<Vec<Slip>> = Mutex::new(Vec::new());

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Give up after this long [default: 10 for law and prove, 60 for judge and solve, none elsewhere]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up rather than use more memory, such as 512M or 4G [default: half of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    /// Starts the clock. `default_seconds` applies unless the user set a time limit.
    pub(crate) fn start(&self, default_seconds: Option<u64>) -> Watch {
        let started = Instant::now();
        let interrupt = Arc::new(AtomicBool::new(false));
        let mut budget =
            Budget::default().with_interrupt(interrupt.clone()).with_progress(move |progress| {
                if started.elapsed() >= PATIENCE {
                    show(progress, started.elapsed());
                }
            });
        if let Some(bytes) = self.memory_limit {
            budget = budget.with_memory_limit(bytes);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads);
        }
        let time = self.time_limit.or(default_seconds.map(Duration::from_secs));
        if let Some(time) = time {
            budget = budget.with_time_limit(time);
        }
        // A thread costs a contest-sized job a third of its time, so only a stated limit gets one.
        Watch { meter: Meter::start(&budget), interrupt, _watchdog: self.time_limit.map(watchdog) }
    }
}

/// Work in progress. Drop it before a long answer is printed: a slow reader is not slow work.
pub(crate) struct Watch {
    pub(crate) meter: Meter,
    interrupt: Arc<AtomicBool>,
    _watchdog: Option<mpsc::Sender<()>>,
}

impl Watch {
    /// Lets Ctrl-C stop the work and keep what is known. A second one, or one after the work, ends
    /// the program as usual; so does the first, if no handler can be set.
    pub(crate) fn catch_interrupt(&self) {
        self.catch(SIGINT);
    }

    /// The same for every signal that asks the program to end, for work that has processes to end first.
    pub(crate) fn catch_termination(&self) {
        self.catch(SIGINT);
        self.catch(SIGTERM);
        #[cfg(unix)]
        self.catch(signal_hook::consts::SIGHUP);
    }

    fn catch(&self, signal: std::ffi::c_int) {
        let _ = signal_hook::flag::register_conditional_default(signal, self.interrupt.clone())
            .and_then(|_| signal_hook::flag::register(signal, self.interrupt.clone()));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.interrupt.store(true, Ordering::Relaxed);
        clear_bar();
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        for (slip, warning) in self.meter.warnings() {
            if !told.contains(&slip) {
                told.push(slip);
                warn(&warning);
            }
        }
    }
}

/// Ends the program if work overruns where it cannot look at the clock, as on a silent pipe.
/// Dropping the sender calls it off.
fn watchdog(limit: Duration) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    // If no thread can be had, the work's own checks remain.
    let _ = thread::Builder::new().spawn(move || {
        if receiver.recv_timeout(limit.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout) {
            clear_bar();
            let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
            process::exit(Failure::from(Error::new(ErrorKind::TimeLimit, message)).report().into());
        }
    });
    sender
}

/// Draws on standard error, and only if that is a terminal.
fn show(progress: Progress, elapsed: Duration) {
    let bar = BAR.get_or_init(ProgressBar::no_length);
    if bar.is_finished() {
        bar.reset();
    }
    let template =
        if progress.total.is_some() { "[{bar:24}] {wide_msg}" } else { "{spinner} {wide_msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.update(|state| {
        state.set_len(progress.total.unwrap_or(u64::MAX));
        state.set_pos(progress.done);
    });
    let speed = progress.done as f64 / elapsed.as_secs_f64();
    bar.set_message(format!("{progress}, {} s, {speed:.0} a second", elapsed.as_secs()));
}

fn clear_bar() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above zero, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<u64, &'static str> {
    let lower = text.to_ascii_lowercase();
    let text = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let mut units = ['k', 'm', 'g', 't'].into_iter().zip(1..);
    let split = units.find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power)));
    let (amount, power) = split.unwrap_or((text, 0));
    let bytes = amount.trim().parse().ok().map(|amount: f64| amount * 1024f64.powi(power));
    let bytes = bytes.filter(|&bytes| bytes >= 1.0).ok_or("expected a size such as 512M or 4G")?;
    Ok(bytes as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_1024() {
        for (text, bytes) in [("100", 100), ("512M", 512 << 20), ("4gb", 4 << 30), ("1.5KiB", 1536)]
        {
            assert_eq!(size(text), Ok(bytes));
        }
        for text in ["", "G", "0", "-1G", "nan", "4X"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
