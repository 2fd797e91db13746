//! Formulas in the language of MONA, an independent decision procedure.
//!
//! A number has a set for each bit of a digit: that of the places whose digits have the bit. Order is
//! defined from the digits. Addition is an automaton, so the file also proves by induction that it adds.

use std::collections::HashMap;
use std::sync::Arc;

use sprague_core::wording::joined;
use sprague_core::{Meter, Result};

use crate::{Dfa, Formula, Linear, Numeration, SharedFormula, Var};

/// A MONA file that is valid exactly when none of the named formulas can be satisfied.
pub fn mona(
    numeration: Numeration,
    impossible: &[(String, Formula)],
    meter: &Meter,
) -> Result<String> {
    let sum = Linear { terms: [(0, 1), (1, 1), (2, -1)].into(), constant: 0 };
    let mut file = File {
        numeration,
        automata: vec![Formula::Zero(sum).automaton(numeration, meter)?.into()],
        predicates: String::new(),
        calls: HashMap::new(),
        temporaries: 0,
    };
    let claims = impossible.iter().map(|(name, formula)| {
        let closed = Formula::Exists(formula.free().into_iter().collect(), vec![formula.clone()]);
        format!("# Never: {name}.\n~{};\n", file.formula(&closed))
    });
    let claims: String = claims.collect();
    let automata: String =
        file.automata.iter().enumerate().map(|(i, dfa)| file.automaton(i, dfa)).collect();
    Ok(format!(
        "# In {} digits. MONA must print \"Formula is valid\".\nws1s;\n\n{}{automata}{}{}{claims}",
        // MONA reads only ASCII.
        numeration.to_string().replace('…', "..."),
        file.order(),
        file.addition(),
        file.predicates
    ))
}

struct File {
    numeration: Numeration,
    /// The first is the adder.
    automata: Vec<Arc<Dfa>>,
    /// The definitions of the shared formulas, and how each is called.
    predicates: String,
    calls: HashMap<*const SharedFormula, String>,
    temporaries: usize,
}

fn connected(items: impl IntoIterator<Item = String>, connective: &str, if_none: &str) -> String {
    format!(
        "({})",
        Some(joined(items, connective)).filter(|text| !text.is_empty()).unwrap_or(if_none.into())
    )
}

impl File {
    /// The bits that a digit may have: 1, 2, 4, ….
    fn bits(&self) -> impl Iterator<Item = u8> + use<> {
        (0..self.numeration.base().next_power_of_two().ilog2()).map(|exponent| 1 << exponent)
    }

    /// The sets that make up a number.
    fn sets(&self, name: &str) -> String {
        joined(self.bits().map(|bit| format!("{name}_{bit}")), ", ")
    }

    fn variable(&self, var: &Var) -> String {
        self.sets(&format!("V{var}"))
    }

    /// Says that a number has this digit at place `i`.
    fn has_digit(&self, name: &str, digit: u8) -> String {
        self.has_digit_at("i", name, digit)
    }

    fn has_digit_at(&self, place: &str, name: &str, digit: u8) -> String {
        let memberships = self.bits().map(|bit| {
            format!("{place} {} {name}_{bit}", if digit & bit != 0 { "in" } else { "notin" })
        });
        joined(memberships, " & ")
    }

    /// Says that each run of the digits of `X`, from its highest, is before the recurrence's coefficients
    /// in the dictionary. Zeros stand below the lowest place, so a run that is cut short there need only
    /// not come after them.
    fn well_formed(&self) -> String {
        let coefficients = self.numeration.coefficients();
        let run = |length: usize, is_whole: bool| {
            let mut rest_fits = (!is_whole).to_string();
            for (offset, &coefficient) in coefficients[..length].iter().rev().enumerate() {
                let place = if is_whole { format!("i + {offset}") } else { offset.to_string() };
                let has = |digit| self.has_digit_at(&place, "X", digit);
                let mut ways: Vec<String> = (0..coefficient).map(has).collect();
                if offset > 0 || !is_whole {
                    ways.push(format!("{} & {rest_fits}", has(coefficient)));
                }
                rest_fits = connected(ways, " | ", "");
            }
            rest_fits
        };
        let short_runs = (1..coefficients.len()).map(|length| run(length, false));
        let whole_runs = format!("(all1 i: {})", run(coefficients.len(), true));
        joined(short_runs.chain([whole_runs]), " & ")
    }

    fn exists(numbers: &[String], body: &str) -> String {
        numbers
            .iter()
            .rfold(body.to_owned(), |body, sets| format!("(ex2 {sets}: number({sets}) & {body})"))
    }

    fn order(&self) -> String {
        let [x, y, z] = ["X", "Y", "Z"].map(|name| self.sets(name));
        let base = self.numeration.base() as u8;
        let well_formed = self.well_formed();
        let pairs = (0..base).flat_map(|high| (0..high).map(move |low| (low, high)));
        let smaller = connected(
            pairs.map(|(low, high)| {
                format!("{} & {}", self.has_digit("X", low), self.has_digit("Y", high))
            }),
            " | ",
            "",
        );
        let same =
            connected(self.bits().map(|bit| format!("(j in X_{bit} <=> j in Y_{bit})")), " & ", "");
        let between =
            Self::exists(std::slice::from_ref(&z), &format!("less({x}, {z}) & less({z}, {y})"));
        format!(
            "pred number(var2 {x}) = {well_formed};\n\
             pred less(var2 {x}, {y}) = ex1 i: {smaller} & (all1 j: j > i => {same});\n\
             pred equal(var2 {x}, {y}) = all1 j: {same};\n\
             pred follows(var2 {x}, {y}) = less({x}, {y}) & ~{between};\n\n"
        )
    }

    /// The sets `Q` hold the bits of the state before each place, up to the `end` of the numbers.
    fn automaton(&self, index: usize, dfa: &Dfa) -> String {
        let (names, bits) = (
            (0..dfa.tracks.len()).map(|track| format!("T{track}")).collect::<Vec<_>>(),
            dfa.states().ilog2() + 1,
        );
        let is_in = |place: &str, state: usize| {
            connected(
                (0..bits).map(|bit| {
                    format!("{place} {} Q{bit}", if state >> bit & 1 == 1 { "in" } else { "notin" })
                }),
                " & ",
                "",
            )
        };
        let letter = |digits: &[u8]| {
            connected(
                names.iter().zip(digits).map(|(name, &digit)| self.has_digit(name, digit)),
                " & ",
                "true",
            )
        };
        let steps = (0..dfa.states())
            .flat_map(|state| dfa.edges(state).into_iter().map(move |edge| (state, edge)));
        let steps = steps.filter(|(_, (to, _))| !dfa.is_dead(*to as usize)).map(
            |(state, (to, letters))| {
                format!(
                    "{} & {} & {}",
                    is_in("i", state),
                    is_in("i + 1", to as usize),
                    connected(letters.iter().map(|digits| letter(digits)), " | ", "")
                )
            },
        );
        let accepted = connected(
            (0..dfa.states())
                .filter(|&state| dfa.is_accepting(state))
                .map(|state| is_in("end", state)),
            " | ",
            "false",
        );
        format!(
            "pred automaton{index}(var2 {}) = ex1 end: ex2 {}:\n  (all1 i: i >= end => {}) & {} & {accepted} &\n  (all1 i: i < end => {});\n\n",
            joined(names.iter().map(|name| self.sets(name)), ", "),
            joined((0..bits).map(|bit| format!("Q{bit}")), ", "),
            letter(&vec![0; names.len()]),
            is_in("0", 0),
            connected(steps, "\n    | ", "false"),
        )
    }

    fn addition(&self) -> String {
        let ([x, y, z, v, w], zero) =
            (["X", "Y", "Z", "V", "W"].map(|name| self.sets(name)), self.constant(0));
        let base = Self::exists(
            &[x.clone(), z.clone()],
            &format!("~(automaton0({x}, {zero}, {z}) <=> equal({x}, {z}))"),
        );
        let before = Self::exists(
            std::slice::from_ref(&z),
            &format!("automaton0({x}, {y}, {z}) & follows({z}, {w})"),
        );
        let step = format!("follows({y}, {v}) & ~(automaton0({x}, {v}, {w}) <=> {before})");
        format!(
            "# automaton0 adds: x + 0 = x, and x + (y + 1) = (x + y) + 1.\n~{base};\n~{};\n\n",
            Self::exists(&[x, y, v, w], &step)
        )
    }

    fn constant(&self, number: u128) -> String {
        let digits = self.numeration.digits(&number.into());
        let set = |bit: u8| {
            let places = joined((0..digits.len()).filter(|&place| digits[place] & bit != 0), ", ");
            if places.is_empty() { "empty".into() } else { format!("{{{places}}}") }
        };
        joined(self.bits().map(set), ", ")
    }

    /// The sum of one sign's terms, by doubling and adding. Each addition names its result in `sums`.
    fn side(&mut self, form: &Linear, sign: i128, sums: &mut Vec<(String, String)>) -> String {
        let mut total =
            (sign * form.constant > 0).then(|| self.constant(form.constant.unsigned_abs()));
        for (var, factor) in form.terms.iter().filter(|&(_, factor)| sign * factor > 0) {
            let own = self.variable(var);
            let mut add = |a: &str, b: &str| {
                self.temporaries += 1;
                let sum = self.sets(&format!("S{}", self.temporaries));
                sums.push((sum.clone(), format!("automaton0({a}, {b}, {sum})")));
                sum
            };
            let multiple = (0..factor.abs().ilog2()).rfold(own.clone(), |half, bit| {
                let double = add(&half, &half);
                if factor.abs() >> bit & 1 == 1 { add(&double, &own) } else { double }
            });
            total = Some(total.map_or(multiple.clone(), |total| add(&total, &multiple)));
        }
        total.unwrap_or_else(|| self.constant(0))
    }

    /// Calls the predicate for a shared formula, which is defined where it is first met.
    fn call(&mut self, shared: &Arc<SharedFormula>) -> String {
        if let Some(call) = self.calls.get(&Arc::as_ptr(shared)) {
            return call.clone();
        }
        let body = self.formula(shared.formula());
        let name = format!("condition{}", self.calls.len());
        let sets = joined(shared.free.iter().map(|var| self.variable(var)), ", ");
        let kind = if sets.is_empty() { "" } else { "var2 " };
        self.predicates += &format!("pred {name}({kind}{sets}) = {body};\n\n");
        let call = format!("{name}({sets})");
        self.calls.insert(Arc::as_ptr(shared), call.clone());
        call
    }

    fn formula(&mut self, formula: &Formula) -> String {
        match formula {
            Formula::Shared(shared) => self.call(shared),
            Formula::Zero(form) | Formula::Natural(form) => {
                let mut sums = Vec::new();
                let (plus, minus) = (self.side(form, 1, &mut sums), self.side(form, -1, &mut sums));
                let test = if matches!(formula, Formula::Zero(_)) { "equal" } else { "~less" };
                sums.into_iter()
                    .rfold(format!("({test}({plus}, {minus}))"), |body, (sum, addition)| {
                        Self::exists(&[sum], &format!("{addition} & {body}"))
                    })
            }
            Formula::Accepts(dfa, vars) => {
                let index = self
                    .automata
                    .iter()
                    .position(|other| other == dfa)
                    .unwrap_or(self.automata.len());
                self.automata.extend((index == self.automata.len()).then(|| dfa.clone()));
                format!(
                    "automaton{index}({})",
                    joined(vars.iter().map(|var| self.variable(var)), ", ")
                )
            }
            Formula::All(all) => connected(all.iter().map(|one| self.formula(one)), " & ", "true"),
            Formula::Any(any) => connected(any.iter().map(|one| self.formula(one)), " | ", "false"),
            Formula::Not(inner) => format!("(~{})", self.formula(inner)),
            Formula::Exists(bound, all) => {
                let body = connected(all.iter().map(|one| self.formula(one)), " & ", "true");
                Self::exists(&bound.iter().map(|var| self.variable(var)).collect::<Vec<_>>(), &body)
            }
        }
    }
}
