use std::sync::Arc;

use num_traits::ToPrimitive;
use sprague_laws::quotient::NamedQuotient;

use crate::Integer;

/// The misère quotient of a heap game, or of its first heaps (Plambeck and Siegel).
///
/// Two sums of heaps are in one *class* if adding any third gives them the same outcome. Adding sums multiplies
/// their classes, so the classes are a commutative monoid. Each is named as a product of generators, such as
/// `ab^2`, and `1` is the class of no heaps. It is verified for every sum of the heaps that it has.
///
/// ```
/// use sprague::{Analysis, Game};
///
/// let laws = Analysis::new(&Game::from_code("0.33")?.misere()?).laws(None)?;
/// let quotient = laws.best().quotient().unwrap();
/// assert_eq!((quotient.order(), quotient.last_heap()), (6, None));
/// assert_eq!(quotient.relations().collect::<Vec<_>>(), [("a^2", "1"), ("b^3", "b")]);
/// assert_eq!(quotient.losing().collect::<Vec<_>>(), ["a", "b^2"]);
/// assert_eq!(quotient.class_of_heap(&"10^30".parse()?), Some("a"));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quotient(pub(crate) Arc<NamedQuotient>);

impl Quotient {
    /// How many classes there are.
    pub fn order(&self) -> usize {
        self.0.classes().len()
    }

    /// The last heap that it has. `None` if it is proved for every heap, and the [law](crate::Law::pattern)
    /// then has the period of their classes.
    pub fn last_heap(&self) -> Option<u64> {
        let quotient = self.0.quotient();
        quotient.period().is_none().then(|| quotient.classes().end().saturating_sub(1))
    }

    /// The generators, each of which is the class of some heap.
    pub fn generators(&self) -> impl Iterator<Item = &str> {
        self.0.generators().iter().map(String::as_str)
    }

    /// The two sides of each relation. Rewriting left sides as right sides, in any order, turns a product of
    /// generators into the name of its class.
    pub fn relations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.relations().iter().map(|(left, right)| (left.as_str(), right.as_str()))
    }

    /// The classes that the player to move loses, with the shortest names first.
    pub fn losing(&self) -> impl Iterator<Item = &str> {
        let monoid = self.0.quotient().monoid();
        self.0
            .classes()
            .iter()
            .filter(|&&class| monoid.is_loss(class))
            .map(|&class| self.0.name(class))
    }

    /// The class of each heap from 0 on, up to the last heap or to the end of the first cycle.
    pub fn classes_of_heaps(&self) -> impl Iterator<Item = &str> {
        let quotient = self.0.quotient();
        let count = quotient.period().map_or(u64::MAX, |found| found.preperiod + found.period);
        (0..count).zip(quotient.classes().start()).map(|(_, &class)| self.0.name(class))
    }

    /// The class of a heap of any size, if it has that heap.
    pub fn class_of_heap(&self, heap: &Integer) -> Option<&str> {
        let (quotient, mut heap) = (self.0.quotient(), heap.0.to_biguint()?);
        if let Some(found) = quotient.period().filter(|found| heap >= found.preperiod.into()) {
            heap = (heap - found.preperiod) % found.period + found.preperiod;
        }
        Some(self.0.name(quotient.classes().get(heap.to_u64()?)?))
    }
}
