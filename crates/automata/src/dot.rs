//! An automaton as a Graphviz drawing.

use std::collections::BTreeMap;

use sprague_core::wording::joined;

use crate::Dfa;
use crate::dfa::alphabet;

impl Dfa {
    /// For each state that can follow `state`, the digits of the letters that lead there.
    pub(crate) fn edges(&self, state: usize) -> BTreeMap<u32, Vec<Vec<u8>>> {
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for (digits, &to) in alphabet(self.numeration, self.tracks.len())
            .unwrap_or_default()
            .into_iter()
            .zip(self.row(state))
        {
            edges.entry(to).or_default().push(digits);
        }
        edges
    }

    /// The drawing, without the state that accepts nothing.
    pub fn dot(&self, caption: &str) -> String {
        let caption = caption.replace('\\', "\\\\").replace('"', "\\\"");
        let separator = if self.numeration.base() > 10 { "," } else { "" };
        let mut text = format!(
            "digraph law {{\n  rankdir=LR\n  label=\"{caption}\"\n  start [shape=point]\n  start -> 0\n"
        );
        for state in (0..self.states()).filter(|&state| !self.is_dead(state)) {
            text += &format!(
                "  {state} [shape={}circle]\n",
                if self.is_accepting(state) { "double" } else { "" }
            );
            for (to, letters) in
                self.edges(state).into_iter().filter(|&(to, _)| !self.is_dead(to as usize))
            {
                text += &format!(
                    "  {state} -> {to} [label=\"{}\"]\n",
                    joined(letters.iter().map(|digits| joined(digits, separator)), " ")
                );
            }
        }
        text + "}\n"
    }
}
