// Integer division by zero in a kernel.
#include "managed.h"

__global__ void kernel(const int *s, const int *n, int *o) {
    int t = threadIdx.x;
    o[t] = s[t] / n[t];
    o[2 + t] = s[t] % n[t];
}

int main() {
    Managed<int> s(2);
    Managed<int> n(2);
    Managed<int> o(4);
    s[0] = 10;
    n[0] = 2;
    s[1] = 7;
    n[1] = 0;
    kernel<<<1, 2>>>(s, n, o);
    finish_launch();
    printf("%d %d %d %d\n", o[0], o[1], o[2], o[3]);
}
