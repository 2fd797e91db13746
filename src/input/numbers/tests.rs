use std::io;

use super::*;

/// Gives a byte at a time, so that the fast path never has enough to look at.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(1);
        self.0.read(&mut buffer[..room])
    }
}

/// Each number with its line, and the error that ends the input.
fn read_all(source: impl Read) -> (Vec<(i128, u64)>, Error) {
    let mut input = Numbers::new(source, "input", &Meter::default()).unwrap();
    let mut numbers = Vec::new();
    loop {
        match input.read(-9999..=i128::from(u64::MAX), || "a number".into()) {
            Ok(number) => numbers.push((number, input.line())),
            Err(error) => return (numbers, error),
        }
    }
}

#[test]
fn the_fast_path_reads_what_the_plain_one_does() {
    let mut random = fastrand::Rng::with_seed(7);
    let gaps = [" ", " ", " ", "\n", "\r\n", "\r", "\t", "  \n\n", ",", "; ", "\u{A0}", "\u{C}"];
    let odd = ["-12", "+7", "007", "４2", "1.5", "9:", "/", "1é", "18446744073709551616"];
    let mut total = 0;
    for round in 0..2000 {
        let mut text = String::new();
        for _ in 0..if round % 500 == 0 { 8000 } else { 40 } {
            match random.u32(..100) {
                0 if round % 500 != 0 => text += random.choice(odd).unwrap(),
                1 => text += &u64::MAX.to_string(),
                _ => text += &(random.u64(..) >> random.u32(..64)).to_string(),
            }
            text += random.choice(gaps).unwrap();
        }
        let fast = read_all(text.as_bytes());
        assert_eq!(fast, read_all(Trickle(text.as_bytes())), "{text:?}");
        if round % 500 == 0 {
            let lines = text.replace("\r\n", "\n").replace('\r', "\n");
            assert_eq!(fast.0.last().unwrap().1, lines.trim_end().lines().count() as u64);
        }
        total += fast.0.len();
    }
    assert!(total > 80_000, "most inputs should be read to their end");
}
