//! A guess at a quotient as a list of numbers, which a checkpoint can hold.
//!
//! The numbers are: the order; 1 for each class that loses and 0 for each other; the count of heaps; the class of
//! each heap; and then, for each class that some heap has, in rising order, its product with every class.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprague_core::{Meter, Result};
use sprague_prover::misere::{Class, Monoid};

use super::expansion::Guess;

impl Guess {
    pub(super) fn write(&self, numbers: &mut Vec<u16>) {
        let monoid = &self.monoid;
        numbers.push(monoid.order() as u16);
        numbers.extend(monoid.classes().map(|class| u16::from(monoid.is_loss(class))));
        numbers.push(self.classes.len() as u16);
        numbers.extend(&self.classes);
        for &class in BTreeSet::from_iter(&self.classes) {
            numbers.extend(monoid.products(class));
        }
    }

    /// Takes a guess from the start of `numbers`. `None` if they are no guess.
    pub(super) fn read(numbers: &mut &[u16], meter: &Meter) -> Result<Option<Self>> {
        let mut counted_list = || {
            let count = usize::from(*numbers.split_off_first()?);
            numbers.split_off(..count)
        };
        let (Some(losses), Some(classes)) = (counted_list(), counted_list()) else {
            return Ok(None);
        };
        let mut generators: Vec<Vec<Class>> = Vec::new();
        for &class in BTreeSet::from_iter(classes) {
            match numbers.split_off(..losses.len()) {
                Some(products) if products.first() == Some(&class) => {
                    generators.push(products.to_vec())
                }
                _ => return Ok(None),
            }
        }
        let is_loss: Vec<bool> = losses.iter().map(|&is_loss| is_loss == 1).collect();
        let monoid = Monoid::generated_by(&generators, &is_loss, meter)?;
        Ok(monoid.map(|monoid| Self { monoid: Arc::new(monoid), classes: classes.to_vec() }))
    }
}
