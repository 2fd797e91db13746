//! An automaton in another language.
//!
//! The code writes the arguments in digits, and runs the automaton on them. The value's track, if there
//! is one, is guessed a digit at a time, and at each place every state keeps one value that reaches it.

use sprague_prover::{Coding, Relation};

use super::language::{Language, fill};

/// Statements that run the automaton, and leave the value in `answer`. That is -1 if nothing is accepted.
pub(super) fn statements(relation: &Relation, arguments: &[String], language: Language) -> String {
    let dfa = &relation.dfa;
    let base = dfa.numeration.base();
    let weights: Vec<i64> =
        dfa.numeration.weights().map_while(|each| each.try_into().ok()).collect();
    let places = weights.len();
    let value_digits = if relation.coding == Coding::Loses { 1 } else { base };
    let digit_worth = if relation.coding == Coding::Power { "place" } else { "weight[place]" };
    // Two to the power of a value may be longer than any argument, though by less than the count of states.
    let length = if relation.coding == Coding::Power { places + dfa.states() } else { places };
    let values = [
        ("length", length.to_string()),
        (
            "transitions",
            language.list((0..dfa.states()).map(|state| language.list(dfa.row(state)))),
        ),
        (
            "accepting",
            language.list((0..dfa.states()).map(|state| u8::from(dfa.is_accepting(state)))),
        ),
        ("arguments", language.list(arguments)),
        ("weights", language.list(weights)),
        ("places", places.to_string()),
        ("base", base.to_string()),
        ("value_digits", value_digits.to_string()),
        ("value_letter", base.pow(arguments.len() as u32).to_string()),
        ("digit_worth", digit_worth.into()),
        ("states", dfa.states().to_string()),
    ];
    fill(language.pick(CPP, PYTHON, RUST), &values)
}

const CPP: &str = "    static const std::vector<std::vector<int>> next = $transitions;
    static const int accepts[] = $accepting;
    long long rest[] = $arguments, answer = -1;
    static const unsigned long long weight[] = $weights;
    int letter[$length] = {};
    for (int place = $places - 1; place >= 0; place--) {
        int scale = 1;
        for (auto& x : rest) letter[place] += x / weight[place] * scale, x %= weight[place], scale *= $base;
    }
    std::vector<long long> value($states, -1);
    value[0] = 0;
    for (int place = 0; place < $length; place++) {
        std::vector<long long> after($states, -1);
        for (int state = 0; state < $states; state++)
            for (int digit = 0; digit < $value_digits && value[state] >= 0; digit++)
                after[next[state][letter[place] + digit * $value_letter]] = (value[state] + 1ULL * digit * $digit_worth) & (~0ULL >> 1);
        value = after;
    }
    for (int state = 0; state < $states; state++)
        if (accepts[state] && value[state] >= 0) answer = value[state];
";

const PYTHON: &str = "    next_state = $transitions
    accepts = $accepting
    weight = $weights
    rest = $arguments
    letter = [0] * $length
    for place in reversed(range($places)):
        for i, x in enumerate(rest):
            digit, rest[i] = divmod(x, weight[place])
            letter[place] += digit * $base**i
    value = {0: 0}
    for place in range($length):
        value = {
            next_state[state][letter[place] + digit * $value_letter]: so_far + digit * $digit_worth
            for state, so_far in value.items()
            for digit in range($value_digits)
        }
    answer = max((so_far for state, so_far in value.items() if accepts[state]), default=-1)
";

const RUST: &str = "    let next: [[usize; $value_letter * $value_digits]; $states] = $transitions;
    let accepts = $accepting;
    let weight: [i64; $places] = $weights;
    let mut rest = $arguments;
    let mut letter = [0; $length];
    for place in (0..$places).rev() {
        for x in rest.iter_mut().rev() {
            letter[place] = letter[place] * $base + (*x / weight[place]) as usize;
            *x %= weight[place];
        }
    }
    let mut value = [None; $states];
    value[0] = Some(0i64);
    for place in 0..$length {
        let mut after = [None; $states];
        for (state, digit) in (0..$states).flat_map(|state| (0..$value_digits).map(move |digit| (state, digit))) {
            let to = next[state][letter[place] + digit * $value_letter];
            after[to] = after[to].or(value[state].map(|so_far| so_far.wrapping_add((digit as i64).wrapping_mul($digit_worth as i64))));
        }
        value = after;
    }
    let answer = (0..$states).filter(|&state| accepts[state] == 1).find_map(|state| value[state]).unwrap_or(-1);
";
