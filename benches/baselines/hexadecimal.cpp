// The Grundy values of a hexadecimal game, without trying every three heaps. The values of each total's pairs are
// kept as a row of bits. Each value below the mex then needs one smallest heap that completes a pair, and the
// search for that starts where it last succeeded.
// Usage: hexadecimal DIGITS LAST, where DIGITS are those after the point. It prints the value of the last heap.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

std::vector<int> digits, value, last_success;
std::vector<std::vector<uint64_t>> pairs;

bool has_pair(int total, unsigned wanted) {
    return wanted / 64 < pairs[total].size() && pairs[total][wanted / 64] >> wanted % 64 & 1;
}

bool is_option(int n, int wanted) {
    int most = std::min<int>(n, digits.size());
    for (int k = 1; k <= most; k++) {
        int digit = digits[k - 1], rest = n - k;
        if (digit & 1 && rest == 0 && wanted == 0) return true;
        if (digit & 2 && rest > 0 && value[rest] == wanted) return true;
        if (digit & 4 && has_pair(rest, wanted)) return true;
    }
    for (int tried = 0, a = last_success[wanted]; tried < n / 3; tried++, a++) {
        if (a < 1 || a > n / 3) a = 1;
        for (int k = 1; k <= most; k++)
            if (digits[k - 1] & 8 && a < n - k && has_pair(n - k - a, wanted ^ value[a])) {
                last_success[wanted] = a;
                return true;
            }
    }
    return false;
}

int main(int, char** arguments) {
    for (char digit : std::string(arguments[1])) digits.push_back(std::stoi(std::string(1, digit), nullptr, 16));
    int last = std::stoi(arguments[2]), words = 1;
    value.resize(last + 1), pairs.resize(last + 1), last_success.resize(128);
    for (int n = 1; n <= last; n++) {
        pairs[n].resize(words);
        for (int a = 1; 2 * a <= n; a++) {
            unsigned both = value[a] ^ value[n - a];
            pairs[n][both / 64] |= 1ULL << both % 64;
        }
        while (is_option(n, value[n])) value[n]++;
        if (value[n] == 64 * words) words *= 2, last_success.resize(128 * words);
    }
    std::printf("%d\n", value[last]);
}
