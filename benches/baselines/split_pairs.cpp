// The formula, read with unsynchronised cin.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n, total = 0;
        std::cin >> n;
        for (int i = 0; i < n; i += 2) {
            long long x, y;
            std::cin >> x >> y;
            total ^= __builtin_ctzll(~((x - 1) | (y - 1)));
        }
        std::cout << (total ? "YES\n" : "NO\n");
    }
}
