// The threshold game by the bit window, with five blanks: see docs/exercise.md.
//
//   g++ -O2 -DANSWERS=AAAAA examples/threshold-exercise.cpp -o exercise
//   sprague check threshold -- ./exercise
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <utility>
#include <vector>

#ifndef ANSWERS
#error "choose A, B, C or D for each of the five blanks, as in -DANSWERS=AAAAA"
#endif
#define SPELL(letters) #letters
#define QUOTE(macro) SPELL(macro)

constexpr char answers[] = QUOTE(ANSWERS);

constexpr bool are_choices(const char* letters) {
    return !*letters || ('A' <= *letters && *letters <= 'D' && are_choices(letters + 1));
}
static_assert(sizeof answers == 6 && are_choices(answers), "ANSWERS is five letters from A to D");

using Bits = std::uint64_t;

Bits blank1() {
    switch (answers[0]) {
        case 'A': return 0;
        case 'B': return ~Bits{0};
        case 'C': return ~Bits{0} ^ 1;
        default:  return 1;
    }
}

bool blank2(int a, int i) {
    switch (answers[1]) {
        case 'A': return a < i;
        case 'B': return a == i;
        case 'C': return a != i;
        default:  return a > 1;
    }
}

void blank3(Bits& status, Bits& trans, Bits bit) {
    switch (answers[2]) {
        case 'A': trans |= bit; break;
        case 'B': status |= bit; break;
        case 'C': status += bit; break;
        default:  trans += bit;
    }
}

bool blank4(Bits status, Bits trans) {
    switch (answers[3]) {
        case 'A': return (~status | trans) != 0;
        case 'B': return (status & trans) != 0;
        case 'C': return (status | trans) != 0;
        default:  return (~status & trans) != 0;
    }
}

void blank5(Bits& status, Bits& trans, Bits win) {
    switch (answers[4]) {
        case 'A': trans = status | (trans ^ win); break;
        case 'B': status = (trans >> 1) ^ win; break;
        case 'C': status = (status << 1) ^ win; break;
        default:  trans = (status ^ trans) | win;
    }
}

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::pair<int, int>> rules(n);  // (a, b)
    for (auto& rule : rules)
        if (std::scanf("%d %d", &rule.first, &rule.second) != 2) return 1;
    std::sort(rules.begin(), rules.end());

    Bits status = blank1(), trans = 0;
    bool win = false;
    for (int i = 1, j = 0; i <= m; ++i) {
        for (; j < n && blank2(rules[j].first, i); ++j)
            blank3(status, trans, Bits{1} << (rules[j].second - 1));
        win = blank4(status, trans);
        blank5(status, trans, win);
    }
    std::puts(win ? "Win" : "Loss");
}
