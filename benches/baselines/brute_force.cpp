// The obvious brute force for each game: arrays and a stamped mex. Usage: brute_force GAME SIZE [AMOUNTS].
// Each prints its last value, where an outcome is 1 for a win.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>
using namespace std;

int seen[1 << 20];

int mex(int stamp) {
    int value = 0;
    while (seen[value] == stamp) value++;
    return value;
}

int squares(int size) {
    vector<int> g(size + 1);
    for (int n = 1; n <= size; n++) {
        for (int k = 1; k * k <= n; k++) seen[g[n - k * k]] = n;
        g[n] = mex(n);
    }
    return g[size];
}

// The squares, the cubes or the primes up to `size`.
vector<int> amounts(const string& kind, int size) {
    vector<int> found;
    vector<bool> composite(size + 1);
    for (long long k = 1; k <= size; k++) {
        if (kind == "primes") {
            if (k == 1 || composite[k]) continue;
            found.push_back(k);
            for (long long multiple = k * k; multiple <= size; multiple += k) composite[multiple] = true;
        } else {
            long long power = kind == "cubes" ? k * k * k : k * k;
            if (power > size) break;
            found.push_back(power);
        }
    }
    return found;
}

int fixed_set(const vector<int>& amounts, int size) {
    vector<int> g(size + 1);
    for (int n = 1; n <= size; n++) {
        for (int amount : amounts) {
            if (amount > n) break;
            seen[g[n - amount]] = n;
        }
        g[n] = mex(n);
    }
    return g[size];
}

int fixed_set_outcomes(const vector<int>& amounts, int size) {
    vector<char> win(size + 1);
    for (int n = 1; n <= size; n++)
        for (int amount : amounts) {
            if (amount > n) break;
            if (!win[n - amount]) {
                win[n] = true;
                break;
            }
        }
    return win[size];
}

int digits(int size) {
    vector<int> g(size + 1);
    for (int n = 1; n <= size; n++) {
        for (int rest = n; rest > 0; rest /= 10)
            if (rest % 10) seen[g[n - rest % 10]] = n;
        g[n] = mex(n);
    }
    return g[size];
}

int half(int size) {
    vector<int> g(size + 1);
    for (int n = 1; n <= size; n++) {
        for (int k = 1; k <= n / 2; k++) seen[g[n - k]] = n;
        g[n] = mex(n);
    }
    return g[size];
}

int grid[3001][3001];

int euclid(int size) {
    for (int x = 0, stamp = 1; x <= size; x++)
        for (int y = 0; y <= size; y++, stamp++) {
            if (y > 0)
                for (int rest = x - y; rest >= 0; rest -= y) seen[grid[rest][y]] = stamp;
            if (x > 0)
                for (int rest = y - x; rest >= 0; rest -= x) seen[grid[x][rest]] = stamp;
            grid[x][y] = mex(stamp);
        }
    return grid[size][size];
}

int wythoff(int size) {
    for (int x = 0, stamp = 1; x <= size; x++)
        for (int y = 0; y <= size; y++, stamp++) {
            for (int k = 1; k <= x; k++) seen[grid[x - k][y]] = stamp;
            for (int k = 1; k <= y; k++) seen[grid[x][y - k]] = stamp;
            for (int k = 1; k <= min(x, y); k++) seen[grid[x - k][y - k]] = stamp;
            grid[x][y] = mex(stamp);
        }
    return grid[size][size];
}

bool wins[3001][3001];

int wythoff_outcomes(int size) {
    for (int x = 0; x <= size; x++)
        for (int y = 0; y <= size; y++) {
            bool win = false;
            for (int k = 1; k <= x && !win; k++) win = !wins[x - k][y];
            for (int k = 1; k <= y && !win; k++) win = !wins[x][y - k];
            for (int k = 1; k <= min(x, y) && !win; k++) win = !wins[x - k][y - k];
            wins[x][y] = win;
        }
    return wins[size][size];
}

map<vector<int>, int> memo;

int chomp(const vector<int>& rows) {
    auto known = memo.find(rows);
    if (known != memo.end()) return known->second;
    vector<int> values;
    for (size_t r = 0; r < rows.size(); r++)
        for (int c = r == 0; c < rows[r]; c++) {
            vector<int> next = rows;
            for (size_t i = r; i < rows.size(); i++) next[i] = min(next[i], c);
            values.push_back(chomp(next));
        }
    int stamp = memo.size() + 1;
    for (int value : values) seen[value] = stamp;
    return memo[rows] = mex(stamp);
}

// The cubic recurrence, on coins from standard input.
int coin_row() {
    int n;
    if (scanf("%d", &n) != 1) exit(1);
    vector<int> suffix(n + 1);
    for (int i = 0; i < n; i++)
        if (scanf("%d", &suffix[i]) != 1) exit(1);
    for (int i = n - 1; i >= 0; i--) suffix[i] += suffix[i + 1];
    for (int i = n - 1; i >= 0; i--)
        for (int limit = 1; limit <= n; limit++)
            for (int k = 1; k <= min(limit, n - i); k++)
                grid[i][limit] = max(grid[i][limit], suffix[i] - grid[i + k][min(2 * k, n)]);
    return grid[0][2];
}

int main(int, char** arguments) {
    string game = arguments[1];
    int size = atoi(arguments[2]);
    printf("%d\n", game == "squares"            ? squares(size)
                   : game == "set"              ? fixed_set(amounts(arguments[3], size), size)
                   : game == "set-outcomes"     ? fixed_set_outcomes(amounts(arguments[3], size), size)
                   : game == "digits"           ? digits(size)
                   : game == "half"             ? half(size)
                   : game == "euclid"           ? euclid(size)
                   : game == "wythoff"          ? wythoff(size)
                   : game == "wythoff-outcomes" ? wythoff_outcomes(size)
                   : game == "chomp"            ? chomp(vector<int>(size, size))
                                                : coin_row());
}
