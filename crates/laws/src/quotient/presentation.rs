//! A monoid as generators and relations.

use foldhash::{HashSet, HashSetExt};
use sprague_prover::misere::{Class, IDENTITY, Monoid};

/// The names of the first generators. Later ones have a number after the letter.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// A product of generators, as their places in rising order.
type Word = Vec<usize>;

#[derive(Debug)]
pub(super) struct Presentation {
    /// The name of each generator.
    pub(super) generators: Vec<String>,
    /// Rewriting the left sides as the right sides, in any order, turns a product into the name of its class.
    pub(super) relations: Vec<(String, String)>,
    /// The name of each class, which is its shortest product.
    pub(super) names: Vec<String>,
    /// The classes, in the order of their names.
    pub(super) in_order: Vec<Class>,
}

impl Presentation {
    /// The generators are classes of heaps, in the order of their first heaps, and none can be left out.
    pub(super) fn of(monoid: &Monoid, classes_of_heaps: &[Class]) -> Self {
        let generators = needed_generators(monoid, classes_of_heaps);
        let mut names = vec![None; monoid.order()];
        names[usize::from(IDENTITY)] = Some(spelt(&[]));
        let (mut shortest, mut relations) = (vec![(IDENTITY, Word::new())], Vec::new());
        let mut is_shortest: HashSet<Word> = HashSet::new();
        is_shortest.insert(Word::new());
        // Words are tried by length, and then in dictionary order.
        let mut place = 0;
        while let Some((class, word)) = shortest.get(place).cloned() {
            for (last, &generator) in
                generators.iter().enumerate().skip(word.last().map_or(0, |&last| last))
            {
                let longer = [&word[..], &[last]].concat();
                let without = |place: usize| [&longer[..place], &longer[place + 1..]].concat();
                if !(0..longer.len()).all(|place| is_shortest.contains(&without(place))) {
                    // An earlier relation rewrites it.
                    continue;
                }
                let product = monoid.times(class, generator);
                match &mut names[usize::from(product)] {
                    Some(name) => relations.push((spelt(&longer), name.clone())),
                    unnamed => {
                        *unnamed = Some(spelt(&longer));
                        is_shortest.insert(longer.clone());
                        shortest.push((product, longer));
                    }
                }
            }
            place += 1;
        }
        Self {
            generators: (0..generators.len()).map(|place| spelt(&[place])).collect(),
            relations,
            names: names
                .into_iter()
                .map(|name| name.expect("the heaps make every class"))
                .collect(),
            in_order: shortest.into_iter().map(|(class, _)| class).collect(),
        }
    }
}

fn needed_generators(monoid: &Monoid, classes_of_heaps: &[Class]) -> Vec<Class> {
    let (mut generators, mut is_made) = (Vec::new(), products_of(monoid, &[]));
    for &class in classes_of_heaps {
        if !is_made[usize::from(class)] {
            generators.push(class);
            is_made = products_of(monoid, &generators);
        }
    }
    // Later heaps may make the class of an earlier one.
    for place in (0..generators.len()).rev() {
        let class = generators.remove(place);
        if !products_of(monoid, &generators)[usize::from(class)] {
            generators.insert(place, class);
        }
    }
    generators
}

/// For each class, whether it is a product of the generators.
fn products_of(monoid: &Monoid, generators: &[Class]) -> Vec<bool> {
    let (mut is_made, mut pending) = (vec![false; monoid.order()], vec![IDENTITY]);
    while let Some(class) = pending.pop() {
        if !std::mem::replace(&mut is_made[usize::from(class)], true) {
            pending.extend(generators.iter().map(|&generator| monoid.times(class, generator)));
        }
    }
    is_made
}

/// Spells a word as in `ab^2`. The empty word is `1`.
fn spelt(word: &[usize]) -> String {
    let mut text = String::new();
    for run in word.chunk_by(PartialEq::eq) {
        let (round, letter) = (run[0] / LETTERS.len(), run[0] % LETTERS.len());
        text.push(LETTERS[letter].into());
        if round > 0 {
            text += &round.to_string();
        }
        if run.len() > 1 {
            text += &format!("^{}", run.len());
        }
    }
    if word.is_empty() { "1".into() } else { text }
}
