//! An automaton in another language.
//!
//! The code writes the arguments in digits, and runs the automaton on them. The value's track, if there
//! is one, is guessed a digit at a time, and at each place every state keeps one value that reaches it.

use sprague_core::Result;
use sprague_prover::{Coding, Relation};

use super::code::{Code, Sort};
use super::language::fill;
use super::writer::Writer;

impl Writer {
    /// Writes the statements that return what an automaton says of the function's variables.
    pub(crate) fn give_automaton(&mut self, relation: &Relation) -> Result<()> {
        let (dfa, language, count) = (&relation.dfa, self.language, self.body.variables.len());
        let (base, states) = (dfa.numeration.base(), 0..dfa.states());
        let weights: Vec<i64> =
            dfa.numeration.weights().map_while(|each| each.try_into().ok()).collect();
        let places = weights.len();
        // Two to the power of a value may be longer than any argument, though by less than the count of states.
        let length = if relation.coding == Coding::Power { places + dfa.states() } else { places };
        let digit_worth =
            if relation.coding == Coding::Power { "place" } else { "$weights[place]" };
        let name = self.names.global("run_automaton");
        let values = [
            ("digit_worth", digit_worth.into()),
            ("function", name.clone()),
            (
                "next",
                self.table(
                    "NEXT",
                    states.clone().flat_map(|state| dfa.row(state)).map(|&to| to.into()),
                )
                .text,
            ),
            (
                "accepts",
                self.table("ACCEPTS", states.map(|state| dfa.is_accepting(state).into())).text,
            ),
            ("weights", self.table("WEIGHTS", weights).text),
            ("places", places.to_string()),
            ("length", length.to_string()),
            ("count", count.to_string()),
            ("base", base.to_string()),
            ("row", dfa.letters().to_string()),
            ("value_letter", base.pow(count as u32).to_string()),
            ("states", dfa.states().to_string()),
        ];
        let (sort, run) = match relation.coding {
            Coding::Loses => (Sort::Truth, language.pick(CPP_LOSES, PYTHON_LOSES, RUST_LOSES)),
            _ => (Sort::Number, language.pick(CPP_VALUE, PYTHON_VALUE, RUST_VALUE)),
        };
        let start = language
            .pick(CPP_START, PYTHON_START, RUST_START)
            .replace("$result", &sort.name(language));
        self.define(&fill(&(start + run), &values));
        let arguments = language.list((0..count).map(|index| self.variable(index)));
        let result = Code::whole(format!("{name}({arguments})"), sort);
        if relation.coding == Coding::Loses {
            self.give(result)
        } else {
            self.give_value(result)
        }
        Ok(())
    }
}

const CPP_START: &str = "\
// Runs the law's automaton on the digits of the numbers, lowest first.
$result $function(array<long long, $count> numbers) {
    int letters[$length] = {};
    for (int place = $places - 1; place >= 0; place--) {
        for (int i = $count - 1; i >= 0; i--) {
            int digit = numbers[i] < $weights[place] ? 0 : numbers[i] / $weights[place];
            letters[place] = letters[place] * $base + digit;
            numbers[i] -= digit * $weights[place];
        }
    }
";

const CPP_LOSES: &str = "    int state = 0;
    for (int letter : letters) state = $next[state * $row + letter];
    return $accepts[state];
}
";

const CPP_VALUE: &str = "    // Each state keeps the value whose digits so far lead to it, or -1.
    array<long long, $states> values, after;
    values.fill(-1);
    values[0] = 0;
    for (int place = 0; place < $length; place++, values = after) {
        after.fill(-1);
        for (int state = 0; state < $states; state++) {
            for (int digit = 0; digit < $base && values[state] >= 0; digit++) {
                int to = $next[state * $row + letters[place] + digit * $value_letter];
                after[to] = (values[state] + 1ULL * digit * $digit_worth) & (~0ULL >> 1);
            }
        }
    }
    for (int state = 0; state < $states; state++)
        if ($accepts[state] && values[state] >= 0) return values[state];
    return -1;
}
";

const PYTHON_START: &str = "\
# Runs the law's automaton on the digits of the numbers, lowest first.
def $function(numbers: list) -> $result:
    letters = [0] * $length
    for place in range($places - 1, -1, -1):
        for i, number in enumerate(numbers):
            digit, numbers[i] = divmod(number, $weights[place])
            letters[place] += digit * $base**i
";

const PYTHON_LOSES: &str = "    state = 0
    for letter in letters:
        state = $next[state * $row + letter]
    return $accepts[state] == 1
";

const PYTHON_VALUE: &str = "    # Each state keeps the value whose digits so far lead to it.
    values = {0: 0}
    for place, letter in enumerate(letters):
        values = {
            $next[state * $row + letter + digit * $value_letter]: value + digit * $digit_worth
            for state, value in values.items()
            for digit in range($base)
        }
    return max((value for state, value in values.items() if $accepts[state]), default=-1)
";

const RUST_START: &str = "\
// Runs the law's automaton on the digits of the numbers, lowest first.
fn $function(mut numbers: [i64; $count]) -> $result {
    let mut letters = [0; $length];
    for place in (0..$places).rev() {
        for number in numbers.iter_mut().rev() {
            letters[place] = letters[place] * $base + (*number / $weights[place]) as usize;
            *number %= $weights[place];
        }
    }
";

const RUST_LOSES: &str =
    "    let state = letters.iter().fold(0, |state, letter| $next[state * $row + letter] as usize);
    $accepts[state] == 1
}
";

const RUST_VALUE: &str = "    // Each state keeps the value whose digits so far lead to it.
    let mut values = [None; $states];
    values[0] = Some(0_i64);
    for place in 0..$length {
        let mut after = [None; $states];
        for state in 0..$states {
            for digit in 0..$base {
                let to = $next[state * $row + letters[place] + digit * $value_letter] as usize;
                let more = (digit as i64).wrapping_mul($digit_worth as i64);
                after[to] = after[to].or(values[state].map(|value| value.wrapping_add(more)));
            }
        }
        values = after;
    }
    (0..$states).filter(|&state| $accepts[state] == 1).find_map(|state| values[state]).unwrap_or(-1)
}
";
