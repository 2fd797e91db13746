//! Random rules, as text.

use fastrand::Rng;

pub(super) struct Writer(pub(super) Rng);

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    /// Fills in a template: `N` is a number, `L` a list, `T` a text and `P` a list of pairs.
    /// They may use the variables `a: int`, `b`, `xs: list of int` and `s: text`, and the number `k`.
    #[cfg(feature = "jit")]
    pub(super) fn expand(&mut self, template: &str, depth: u32) -> String {
        const LEAVES: [&[&str]; 4] = [
            &[
                "a",
                "b",
                "k",
                "k",
                "0",
                "1",
                "2",
                "3",
                "7",
                "(-2)",
                "total",
                "a",
                "b",
                "62",
                "3037000500",
                "9223372036854775807",
            ],
            &["xs", "xs", "few", "many", "own", "[]", "[a, k]", "(0..b % 5)"],
            &["s", "s", "\"ab\"", "\"b\"", "\"\""],
            &["pairs", "enumerate(xs)", "[(a, b)]"],
        ];
        const BRANCHES: [&[&str]; 4] = [
            &[
                "(N + N)",
                "(N - N)",
                "(N * N)",
                "(N / N)",
                "(N % N)",
                "(N / 3)",
                "(N % 4)",
                "(N ** 2)",
                "(N ** (N % 5))",
                "(2 ** N)",
                "(N & N)",
                "(N | N)",
                "((N) ^ (N))",
                "(N << N)",
                "(N >> N)",
                "(~N)",
                "(-N)",
                "(N < N <= N)",
                "(N == N)",
                "(N > N)",
                "(N and N)",
                "(N or N)",
                "(not N)",
                "(N if N else N)",
                "min(N, N)",
                "max(N, N, N)",
                "gcd(N, N)",
                "lcm(N, N)",
                "abs(N)",
                "isqrt(N)",
                "isqrt(N % 1000)",
                "ilog2(N)",
                "popcount(N)",
                "lowbit(N)",
                "trailing_zeros(N)",
                "trailing_ones(N)",
                "is_prime(N)",
                "len(L)",
                "sum(L)",
                "product(L)",
                "min(L)",
                "max(L)",
                "gcd(L)",
                "any(L)",
                "all(L)",
                "count(L, N)",
                "(N in L)",
                "(N in N..N step 3)",
                "L[N % 3]",
                "L[N]",
                "sum(many[N..<N])",
                "sum(many[b % 4..k])",
                "(L < L)",
                "(L == L)",
                "(T == T)",
                "(T <= T)",
                "(T in T)",
                "len(T)",
                "count(T, T)",
                "twice(N)",
                "P[0][1]",
                "((N, N) < (N, N))",
                "len(subsets(few + [N]))",
                "(N, N)[1]",
                "L[-1]",
                "iroot(N, 3)",
                "len(subsets(few + [N], N % 4))",
                "len(choices(few, [N, N]))",
            ],
            &[
                "[N, N]",
                "(L + L)",
                "(L * (N % 3))",
                "[N for k in L]",
                "[N for k in L if N]",
                "[N for k in L for b in L]",
                "[k + N for (k, a) in P]",
                "[N for k in L with b = N]",
                "(N % 4..N % 9)",
                "(N % 4..<N % 19 step k % 4)",
                "L[N % 3..N % 4]",
                "L[0..<2 step 2]",
                "L[N % 3..]",
                "L[..<-1]",
                "add_at(L, N % 2, N)",
                "swap(L, N % 2, -1)",
                "sorted(L)",
                "reversed(L)",
                "distinct(L)",
                "replace_at(L, N % 2, N)",
                "remove_at(L, N % 3)",
                "digits(N)",
                "digits(N, N)",
                "divisors(N % 999)",
                "primes(N % 99)",
                "fibonacci(N)",
                "powers(N, N)",
                "(L if N else L)",
                "[sum(ys) for ys in [L + [k] for k in L]]",
                "[c == T for c in T]",
                "[i for (i, c) in enumerate(T) if c < T]",
            ],
            &[
                "(T + T)",
                "T[N % 2]",
                "T[N % 2..<N % 4]",
                "reversed(T)",
                "sorted(T)",
                "replace_at(T, N % 2, T)",
                "remove_at(T, 0)",
                "(T if N else T)",
                "(T * 2)",
            ],
            &[
                "enumerate(L)",
                "[(N, N) for k in L]",
                "(P + P)",
                "sorted(P)",
                "remove_at(P, 0)",
                "replace_at(P, 0, (N, N))",
            ],
        ];
        let mut text = String::new();
        for c in template.chars() {
            match "NLTP".find(c) {
                Some(kind) if depth == 0 || self.0.u8(..4) == 0 => text += self.pick(LEAVES[kind]),
                Some(kind) => {
                    let branch = self.pick(BRANCHES[kind]);
                    text += &self.expand(branch, depth - 1);
                }
                None => text.push(c),
            }
        }
        text
    }

    /// A game on `x, y`, rich in moves that sweep lines. Its play is finite unless it is `cyclic`.
    pub(super) fn game(&mut self, splitting: bool, cyclic: bool) -> String {
        let play = self.pick(&["normal", "normal", "normal", "misere", "scoring", "endings"]);
        let scoring = play == "scoring" && !cyclic;
        let mut rules =
            format!("play {}\n", if scoring || play == "misere" { play } else { "normal" });
        rules += self.pick(&[
            "position x, y",
            "position x, y",
            "position x, y where (x + 2*y) % 7 != 3",
            "position x: int, y where x >= -3",
        ]);
        if cyclic {
            rules += if rules.contains("where") { " and y < 12" } else { " where y < 12" };
        }
        rules += "\nlet half = x / 2\n";
        for _ in (0..self.0.u8(1..3)).filter(|_| play == "endings") {
            rules += self.pick(&[
                "win if x == y + 2\n",
                "lose if x * y == 6\n",
                "draw if x % 5 == 1 and y == 1\n",
                "lose if x == 0\n",
            ]);
        }
        for _ in 0..self.0.u8(1..4) {
            let result = match self.0.u8(..4) {
                0 if splitting => self.pick(&[
                    "(x - k, y) plus (k - 1, 0) if k <= x",
                    "nothing",
                    "parts [(i, 0) for i in k..<min(x, k + 2)]",
                ]),
                0 if cyclic => {
                    self.pick(&["((x + k) % 6, y)", "(y % 7, x % 5)", "(x, (2*y + 1) % 6)"])
                }
                _ => self.pick(&[
                    "(x - k, y)",
                    "(x, y - k)",
                    "(x - k, y - k)",
                    "(x - 2*k, y + k)",
                    "(x - k, 2*k % 9)",
                    "(x - k*k, y)",
                    "(k - 1, y) if k <= x",
                    "(x - k, y - 2*k)",
                    "(half - k, y) if x > 0",
                    "(y - k, k - 1) if x >= y",
                    "(x - k, k) if k <= 4",
                ]),
            };
            let (result, condition) = result.split_at(
                result.find(" if k <=").or(result.find(" if x >")).unwrap_or(result.len()),
            );
            let gain = if scoring {
                self.pick(&["", " gain 1", " gain k % 3 - 1", " gain (x - k) % 4", " gain y - k"])
            } else {
                ""
            };
            let before = self.pick(&["", "", "", " if y % 3 != 1", " with h = x + y if h > 2"]);
            let range = self.pick(&[
                "1..x",
                "1..y",
                "1..half",
                "1..min(x, y)",
                "x / 3 + 1..x - 1",
                "1 + y % 3..x % 7 + y",
                "[1, 3, 4]",
                "1..4",
                "1..x step 2",
            ]);
            let after = self.pick(&[
                "",
                "",
                "",
                " if (x - k) % 3 != 0",
                " if k != 2",
                " with r = x - k if r != y",
            ]);
            rules += &format!("move {result}{gain}{before} for k in {range}{condition}{after}\n");
        }
        rules
    }
}
