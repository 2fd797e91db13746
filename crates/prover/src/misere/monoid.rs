//! A finite commutative monoid, some of whose elements are losses.

use sprague_core::{MemoryClaim, Meter, Result, Work};

/// An element of a monoid, which stands for some sums of heaps. Adding sums multiplies their classes.
pub type Class = u16;

/// The class of the sum of no heaps.
pub const IDENTITY: Class = 0;

/// A set of classes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClassSet(Box<[u64]>);

impl ClassSet {
    /// The set of the classes, from the first on, whose item is true.
    pub(super) fn of(items: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = vec![0; items.len().div_ceil(64)];
        for (class, is_member) in items.enumerate() {
            words[class / 64] |= u64::from(is_member) << (class % 64);
        }
        Self(words.into())
    }

    /// Whether a class is in the set.
    #[inline]
    pub fn contains(&self, class: Class) -> bool {
        self.0[usize::from(class / 64)] >> (class % 64) & 1 == 1
    }

    /// Whether some class is in both sets.
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// A monoid with its losses. Anyone can make one, so it says nothing of a game until it is verified.
#[derive(Debug)]
pub struct Monoid {
    /// The products of each class with every class.
    products: Vec<Vec<Class>>,
    /// For each class, those whose product with it is a loss.
    losing_beside: Vec<ClassSet>,
    _memory: MemoryClaim,
}

impl Monoid {
    /// The monoid with a class for each item of `is_loss`, in which each of the `generators` is given by
    /// its product with every class. `None` if there is no such commutative monoid.
    pub fn generated_by(
        generators: &[Vec<Class>],
        is_loss: &[bool],
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let order = is_loss.len();
        meter.spend((order * (2 * order + generators.len().pow(2))) as Work)?;
        let is_map = |map: &Vec<Class>| {
            map.len() == order && map.iter().all(|&class| usize::from(class) < order)
        };
        let commutes = |first: &Vec<Class>| {
            generators.iter().all(|second| after(first, second) == after(second, first))
        };
        let has_room = (1..=Class::MAX.into()).contains(&order);
        if !has_room || !generators.iter().all(is_map) || !generators.iter().all(commutes) {
            return Ok(None);
        }
        let mut memory = meter.claim("the misère quotient");
        memory.resize(3 * (order * order) as u64)?;

        // Maps that commute, and that agree on the identity, agree on all that the generators reach from it.
        // So it does not matter by which generators a class is reached.
        let mut products = vec![None; order];
        products[usize::from(IDENTITY)] = Some((0..order as Class).collect::<Vec<_>>());
        let mut pending = vec![usize::from(IDENTITY)];
        while let Some(class) = pending.pop() {
            for generator in generators {
                let product = usize::from(generator[class]);
                if products[product].is_none() {
                    products[product] = products[class].as_ref().map(|row| after(generator, row));
                    pending.push(product);
                }
            }
        }
        let Some(products) = products.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let losing_beside = products
            .iter()
            .map(|row| ClassSet::of(row.iter().map(|&product| is_loss[usize::from(product)])))
            .collect();
        Ok(Some(Self { products, losing_beside, _memory: memory }))
    }

    /// How many classes there are.
    pub fn order(&self) -> usize {
        self.products.len()
    }

    /// Every class.
    pub fn classes(&self) -> std::ops::Range<Class> {
        0..self.order() as Class
    }

    /// The product of a class with every class.
    #[inline]
    pub fn products(&self, class: Class) -> &[Class] {
        &self.products[usize::from(class)]
    }

    /// The class of the sum of two sums.
    #[inline]
    pub fn times(&self, first: Class, second: Class) -> Class {
        self.products(first)[usize::from(second)]
    }

    /// Whether the player to move loses the sums of a class.
    #[inline]
    pub fn is_loss(&self, class: Class) -> bool {
        self.losing_beside(class).contains(IDENTITY)
    }

    /// The classes whose product with `class` is a loss.
    pub fn losing_beside(&self, class: Class) -> &ClassSet {
        &self.losing_beside[usize::from(class)]
    }

    pub(super) fn no_classes(&self) -> ClassSet {
        ClassSet::of(self.classes().map(|_| false))
    }
}

/// The map that applies `second` and then `first`.
fn after(first: &[Class], second: &[Class]) -> Vec<Class> {
    second.iter().map(|&class| first[usize::from(class)]).collect()
}
