// For each heap, count the subsets of the others by their xor.
#include <cstdio>

const int MODULUS = 1000000007;
int heap[201], ways[202][256];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++)
        if (scanf("%d", &heap[i]) != 1) return 1;

    long long total = 0;
    ways[0][0] = 1;
    for (int k = 1; k <= n; k++) {
        for (int i = 1; i <= n; i++)
            for (int x = 0; x < 256; x++)
                ways[i][x] = i == k ? ways[i - 1][x] : (ways[i - 1][x] + ways[i - 1][x ^ heap[i]]) % MODULUS;
        for (int x = heap[k]; x < 256; x++) total += ways[n][x];
    }
    printf("%lld\n", total % MODULUS);
}
