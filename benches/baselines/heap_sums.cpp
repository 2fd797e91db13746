// Sums of heaps by a known formula, read with unsynchronised cin. Usage: heap_sums GAME.
// The input is a count and then the heaps. For `interval`, l and r come after the count.
#include <iostream>
#include <string>
using namespace std;

long long lasker(long long n) {
    if (n > 0 && n % 4 == 0) return n - 1;
    if (n % 4 == 3) return n + 1;
    return n;
}

int main(int, char** arguments) {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    bool splits = string(arguments[1]) == "lasker";
    bool interval = string(arguments[1]) == "interval";
    long long count, l = 1, r = 1, total = 0;
    cin >> count;
    if (interval) cin >> l >> r;
    while (count--) {
        long long n;
        cin >> n;
        total ^= interval ? n % (l + r) / l : splits ? lasker(n) : n;
    }
    cout << (total ? "First" : "Second") << '\n';
}
