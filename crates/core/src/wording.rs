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

/// The known name that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (name, length) = (name.to_lowercase(), name.chars().count());
    let plausible = known.filter(|other| length < 100 && other.len() < 400);
    let (distance, near) =
        plausible.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other)).min()?;
    (distance < length && distance <= length.div_ceil(3)).then_some(near)
}

/// Suggests the nearest of the `known` names, or gives `otherwise` as the advice.
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(name, known).map_or(otherwise.into(), |near| format!("did you mean `{near}`?"))
}

/// The ASCII character that a full-width or typographic one stands for.
pub fn ascii_form(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '−' | '–' => '-',
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}
