//! The limits that bound every command.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use sprague::{Budget, Integer};

use super::allocator;
use super::watch::Watch;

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
    #[arg(long, global = true, value_name = "N", value_parser = super::values::threads)]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub(crate) fn has_memory_limit(&self) -> bool {
        self.memory_limit.is_some()
    }

    /// Holds every allocation from now on to the memory limit, or to the default.
    pub(crate) fn enforce_memory_limit(&mut self) {
        let default = || Budget::default().memory_limit();
        allocator::set_limit(*self.memory_limit.get_or_insert_with(default));
    }

    /// Starts the clock. `default_seconds` applies unless the user set a time limit.
    pub(crate) fn start(&self, default_seconds: Option<u64>) -> Watch {
        let mut budget = Budget::default();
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
        Watch::start(budget, self.time_limit)
    }
}

/// Reads a decimal, or a whole number in any spelling that a position may have.
fn amount(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| text.parse::<Integer>().ok()?.to_string().parse().ok())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match amount(text.trim_end_matches('s')) {
        Some(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above zero, such as 10 or 0.5"),
    }
}

/// Reads a number of bytes, such as `512M` or `4G`.
pub(crate) fn size(text: &str) -> Result<u64, &'static str> {
    let lower = text.to_ascii_lowercase();
    let text = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let power = match text.chars().next_back() {
        Some('k') => 1,
        Some('m') => 2,
        Some('g') => 3,
        Some('t') => 4,
        _ => 0,
    };
    let digits = if power > 0 { &text[..text.len() - 1] } else { text };
    match amount(digits.trim()).map(|amount| amount * 1024f64.powi(power)) {
        Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
        _ => Err("expected a size such as 512M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_1024() {
        for (text, bytes) in [
            ("100", 100),
            ("512M", 512 << 20),
            ("4gb", 4 << 30),
            ("1.5KiB", 1536),
            ("2*10^9", 2_000_000_000),
        ] {
            assert_eq!(size(text), Ok(bytes));
        }
        for text in ["", "G", "0", "-1G", "nan", "4X"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
