//! A law as a function in another language. Its variables are renamed, so no text of the user's is code.

use sprague_automata::Numeration;
use sprague_core::wording::joined;
use sprague_core::{Error, ErrorKind, Result};
use sprague_engine::Quantity;
use sprague_rules::ir::{Comparison, Expr, Function, Kind};
use sprague_rules::{Arithmetic, Game};

use crate::claim::Claim;
use crate::prover::{Coding, Relation};
use crate::{Law, Status};

/// A language to write a law in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C++17, for GCC or Clang.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}

impl Language {
    fn pick(self, [cpp, python, rust]: [&str; 3]) -> &str {
        [cpp, python, rust][self as usize]
    }

    /// A template for this language, with `$0`, `$1`, … filled in.
    fn fill(self, templates: [&str; 3], values: &[String]) -> String {
        let mut pieces = self.pick(templates).split('$');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            text + &values[usize::from(piece.as_bytes()[0] - b'0')] + &piece[1..]
        })
    }

    fn list(self, items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
        self.fill(["{$0}", "[$0]", "[$0]"], &[joined(items, ", ")])
    }

    /// Every expression is a 64-bit integer, conditions too.
    fn expression(self, expr: &Expr) -> Option<String> {
        if let Some(number) = expr.literal() {
            return Some(self.fill(["$0LL", "$0", "$0i64"], &[number.to_string()]));
        }
        let operands = expr
            .children()
            .into_iter()
            .map(|child| self.expression(child))
            .collect::<Option<Vec<_>>>()?;
        let infix = |symbol: &str| format!("($0 {symbol} $1)");
        let templates =
            match &expr.kind {
                Kind::Variable(index) => return Some(format!("x{index}")),
                Kind::Literal(list) => {
                    return Some(self.fill(
                        ["std::vector<long long>$0", "$0", "$0"],
                        &[self.list(list.numbers())],
                    ));
                }
                Kind::Call(Function::Index, _) => ["$0[$1]", "$0[$1]", "$0[$1 as usize]"],
                Kind::If(_) => {
                    ["($0 ? $1 : $2)", "($1 if $0 else $2)", "(if $0 != 0 { $1 } else { $2 })"]
                }
                Kind::Compare(comparison, _) => {
                    let order = [
                        Comparison::Equal,
                        Comparison::NotEqual,
                        Comparison::Less,
                        Comparison::AtMost,
                        Comparison::Greater,
                        Comparison::AtLeast,
                    ];
                    let test = infix(
                        ["==", "!=", "<", "<=", ">", ">="]
                            [order.iter().position(|other| other == comparison)?],
                    );
                    return Some(self.fill([&test, &test, &format!("i64::from{test}")], &operands));
                }
                Kind::Arithmetic(operation, _) => match operation {
                    Arithmetic::Divide => ["($0 / $1)", "($0 // $1)", "($0 / $1)"],
                    Arithmetic::ShiftRight => {
                        ["($0 >> std::min($1, 63LL))", "($0 >> $1)", "($0 >> i64::min($1, 63))"]
                    }
                    Arithmetic::Min => ["std::min($0, $1)", "min($0, $1)", "i64::min($0, $1)"],
                    Arithmetic::Max => ["std::max($0, $1)", "max($0, $1)", "i64::max($0, $1)"],
                    Arithmetic::Abs => ["std::llabs($0)", "abs($0)", "i64::abs($0)"],
                    Arithmetic::Lowbit => ["($0 & -$0)"; 3],
                    Arithmetic::TrailingZeros => [
                        "(0LL + __builtin_ctzll($0))",
                        "(($0 & -$0).bit_length() - 1)",
                        "i64::from(i64::trailing_zeros($0))",
                    ],
                    Arithmetic::TrailingOnes => [
                        "(0LL + __builtin_ctzll(~$0))",
                        "((~$0 & ($0 + 1)).bit_length() - 1)",
                        "i64::from(i64::trailing_ones($0))",
                    ],
                    Arithmetic::Ilog2 => [
                        "(63LL - __builtin_clzll($0))",
                        "(($0).bit_length() - 1)",
                        "i64::from(i64::ilog2($0))",
                    ],
                    Arithmetic::Popcount => [
                        "(0LL + __builtin_popcountll($0))",
                        "bin($0).count('1')",
                        "i64::from(i64::count_ones($0))",
                    ],
                    _ => {
                        use Arithmetic::*;
                        let plain = [
                            (Add, "+"),
                            (Subtract, "-"),
                            (Multiply, "*"),
                            (Remainder, "%"),
                            (And, "&"),
                            (Or, "|"),
                            (Xor, "^"),
                        ];
                        return Some(self.fill(
                            [&*infix(plain.iter().find(|(other, _)| other == operation)?.1); 3],
                            &operands,
                        ));
                    }
                },
                _ => return None,
            };
        Some(self.fill(templates, &operands))
    }

    /// Statements that run the automaton and leave its answer in `answer`. At each place every state keeps
    /// one value that reaches it; the value's track, if there is one, is guessed a digit at a time.
    fn automaton(self, relation: &Relation, arguments: &[String]) -> String {
        let dfa = &relation.dfa;
        let (base, states) = (dfa.numeration.base(), 0..dfa.states());
        let weights: Vec<_> =
            dfa.numeration.weights().take_while(|weight| weight.bits() < 64).collect();
        let values = [
            self.list(states.clone().map(|state| self.list(dfa.row(state)))),
            self.list(states.clone().map(|state| u8::from(dfa.is_accepting(state)))),
            self.list(arguments),
            if dfa.numeration == Numeration::Zeckendorf {
                "a + b".into()
            } else {
                format!("{base} * a")
            },
            weights.len().to_string(),
            base.to_string(),
            if relation.coding == Coding::Loses { "1".into() } else { base.to_string() },
            base.pow(arguments.len() as u32).to_string(),
            if relation.coding == Coding::Power { "place".into() } else { "weight[place]".into() },
            dfa.states().to_string(),
        ];
        self.fill(
            [
                "    static const std::vector<std::vector<int>> next = $0;
    static const int accepts[] = $1;
    long long rest[] = $2, answer = -1;
    unsigned long long weight[$4], a = 1, b = 1;
    for (int place = 0; place < $4; place++) weight[place] = a, a = $3, b = weight[place];
    int letter[$4] = {};
    for (int place = $4 - 1; place >= 0; place--) {
        int scale = 1;
        for (auto& x : rest) letter[place] += x / weight[place] * scale, x %= weight[place], scale *= $5;
    }
    std::vector<long long> value($9, -1);
    value[0] = 0;
    for (int place = 0; place < $4; place++) {
        std::vector<long long> after($9, -1);
        for (int state = 0; state < $9; state++)
            for (int digit = 0; digit < $6 && value[state] >= 0; digit++)
                after[next[state][letter[place] + digit * $7]] = (value[state] + 1ULL * digit * $8) & (~0ULL >> 1);
        value = after;
    }
    for (int state = 0; state < $9; state++)
        if (accepts[state] && value[state] >= 0) answer = value[state];
",
                "    next_state = $0
    accepts = $1
    rest, weight, a, b = $2, [], 1, 1
    for _ in range($4):
        weight.append(a)
        a, b = $3, a
    letter = [0] * $4
    for place in reversed(range($4)):
        for i, x in enumerate(rest):
            digit, rest[i] = divmod(x, weight[place])
            letter[place] += digit * $5**i
    value = {0: 0}
    for place in range($4):
        value = {
            next_state[state][letter[place] + digit * $7]: so_far + digit * $8
            for state, so_far in value.items()
            for digit in range($6)
        }
    answer = max((so_far for state, so_far in value.items() if accepts[state]), default=-1)
",
                "    let next: [[usize; $7 * $6]; $9] = $0;
    let accepts = $1;
    let (mut rest, mut weight, mut a, mut b) = ($2, [0i64; $4], 1i128, 1i128);
    for place in 0..$4 {
        weight[place] = a as i64;
        (a, b) = ($3, a);
    }
    let mut letter = [0; $4];
    for place in (0..$4).rev() {
        for x in rest.iter_mut().rev() {
            letter[place] = letter[place] * $5 + (*x / weight[place]) as usize;
            *x %= weight[place];
        }
    }
    let mut value = [None; $9];
    value[0] = Some(0i64);
    for place in 0..$4 {
        let mut after = [None; $9];
        for (state, digit) in (0..$9).flat_map(|state| (0..$6).map(move |digit| (state, digit))) {
            let to = next[state][letter[place] + digit * $7];
            after[to] = after[to].or(value[state].map(|so_far| so_far.wrapping_add((digit as i64).wrapping_mul($8 as i64))));
        }
        value = after;
    }
    let answer = (0..$9).filter(|&state| accepts[state] == 1).find_map(|state| value[state]).unwrap_or(-1);
",
            ],
            &values,
        )
    }
}

impl Law {
    /// A self-contained function, `grundy` or `loses`, under a comment with its status and its range.
    pub fn emit(&self, game: &Game, language: Language) -> Result<String> {
        let arguments: Vec<String> =
            (0..game.variables.len()).map(|index| format!("x{index}")).collect();
        let formula = self.formula.clone().or_else(|| self.as_formula(game));
        let expression = formula
            .and_then(|text| language.expression(&Claim::new(game, &text, self.of).ok()?.expr));
        let (body, result) = match (expression, &self.automaton, self.of) {
            (Some(expression), _, Quantity::Grundy) => (String::new(), expression),
            (Some(expression), ..) => (String::new(), expression + " != 0"),
            (None, Some(relation), of) => (
                language.automaton(relation, &arguments),
                if of == Quantity::Grundy { "answer" } else { "answer >= 0" }.into(),
            ),
            (None, None, _) => {
                return Err(Error::new(
                    ErrorKind::OutOfReach,
                    "there is no law that is short enough to write out",
                ));
            }
        };
        let status = match self.status() {
            Status::Proved => "Proved for every position.".into(),
            _ => format!("Conjectured, not proved: checked at {} positions.", self.checked),
        };
        let what = if self.of == Quantity::Grundy {
            "The Grundy value of"
        } else {
            "Whether the player to move loses"
        };
        let comment = [
            format!("{what} the position ({}). {status}", game.names(", ")),
            "Valid while the numbers, the value and every step towards it are below 2^61.".into(),
        ];
        let comment: String = comment
            .iter()
            .map(|line| format!("{} {line}\n", language.pick(["//", "#", "//"])))
            .collect();
        let (name, ty) = if self.of == Quantity::Grundy {
            ("grundy", language.pick(["long long", "int", "i64"]))
        } else {
            ("loses", "bool")
        };
        let parameters = joined(
            arguments.iter().map(|name| {
                language.fill(["long long $0", "$0: int", "$0: i64"], std::slice::from_ref(name))
            }),
            ", ",
        );
        Ok(language.fill(
            [
                "#include <algorithm>\n#include <cstdlib>\n#include <vector>\n\n$0$2 $1($3) {\n$4    return $5;\n}\n",
                "$0def $1($3) -> $2:\n$4    return $5\n",
                "$0#[allow(unused)]\nfn $1($3) -> $2 {\n$4    $5\n}\n",
            ],
            &[comment, name.into(), ty.into(), parameters, body, result],
        ))
    }
}
