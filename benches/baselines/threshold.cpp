// The one-word bit window, a stone at a time.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::pair<int, int>> rules(n);
    for (auto& [a, b] : rules)
        if (scanf("%d %d", &a, &b) != 2) return 1;
    std::sort(rules.begin(), rules.end());

    unsigned long long window = ~0ull ^ 1, allowed = 0;
    bool win = false;
    for (int i = 1, j = 0; i <= m; i++) {
        while (j < n && rules[j].first == i) allowed |= 1ull << (rules[j++].second - 1);
        win = ~window & allowed;
        window = window << 1 ^ win;
    }
    puts(win ? "Win" : "Loss");
}
