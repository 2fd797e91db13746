//! The ways to share out stones among heaps.

use std::ops::ControlFlow;

/// Visits each way to write `total` as `count` positive numbers, each at least `gap` above the one before.
/// They come in dictionary order.
pub fn each_partition<B>(
    total: u64,
    count: usize,
    gap: u64,
    visit: &mut impl FnMut(&[u64]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if count == 0 {
        return if total == 0 { visit(&[]) } else { ControlFlow::Continue(()) };
    }
    // This is the most that the part at `place` may be, if it and the later ones share `rest`.
    let most_at = |place: usize, rest: u64| {
        let sharers = (count - place) as u64;
        rest.saturating_sub(gap * sharers * (sharers - 1) / 2) / sharers
    };
    if count as u64 > total || most_at(0, total) == 0 {
        return ControlFlow::Continue(());
    }
    let last = count - 1;
    let mut parts = vec![0; count];
    let (mut place, mut part, mut rest) = (0, 1, total);
    loop {
        while place < last {
            parts[place] = part;
            (place, part, rest) = (place + 1, part + gap, rest - part);
        }
        parts[last] = rest;
        visit(&parts)?;
        // The last part that has room to grow does so, and those after it start again.
        loop {
            if place == 0 {
                return ControlFlow::Continue(());
            }
            place -= 1;
            rest += parts[place];
            if parts[place] < most_at(place, rest) {
                break;
            }
        }
        part = parts[place] + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naive(total: u64, count: usize, least: u64, gap: u64) -> Vec<Vec<u64>> {
        if count == 0 {
            return if total == 0 { vec![Vec::new()] } else { Vec::new() };
        }
        let starting_with = |first: u64| {
            let rests = naive(total - first, count - 1, first + gap, gap);
            rests.into_iter().map(move |rest| [vec![first], rest].concat())
        };
        (least..=total).flat_map(starting_with).collect()
    }

    #[test]
    fn partitions_come_as_recursion_gives_them() {
        for (total, gap) in (0..=22).flat_map(|total| [(total, 0), (total, 1)]) {
            for count in 0..=24 {
                let mut found = Vec::new();
                let _: ControlFlow<()> = each_partition(total, count, gap, &mut |parts| {
                    found.push(parts.to_vec());
                    ControlFlow::Continue(())
                });
                assert_eq!(found, naive(total, count, 1, gap), "{total} {count} {gap}");
            }
        }
    }
}
