// The full quadratic table. best[i][j]: i coins are left, and j were just taken.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<int> sum(n + 1);
    for (int i = n; i >= 1; i--)
        if (scanf("%d", &sum[i]) != 1) return 1;
    for (int i = 1; i <= n; i++) sum[i] += sum[i - 1];

    int* cells = static_cast<int*>(calloc(size_t(n + 1) * (n + 1), sizeof(int)));
    auto best = [&](int i, int j) -> int& { return cells[size_t(i) * (n + 1) + j]; };
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            int most = best(i, j - 1);
            for (int k = 2 * j - 1; k <= std::min(2 * j, i); k++) most = std::max(most, sum[i] - best(i - k, k));
            best(i, j) = most;
        }
    printf("%d\n", best(n, 1));
}
