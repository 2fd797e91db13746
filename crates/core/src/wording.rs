//! Phrases that messages share.

use std::fmt::Display;

/// A size in the largest unit that it fills: `1.5 GiB`.
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = count.max(1).ilog(1024);
    let amount = count as f64 / 1024f64.powi(power as i32);
    format!("{} {}", (amount * 10.0).round() / 10.0, UNITS[power as usize])
}

/// A count with its noun: `1 heap`, `3 heaps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A user's text in backquotes, cut short and with control characters made visible.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut shown = String::from("`");
    for c in text.chars().take(LONGEST) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "…`" } else { "`" }
}
