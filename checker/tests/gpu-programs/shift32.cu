// A mask of n bits with n = 32, and shifts of 32 or more.
#include "managed.h"

__global__ void kernel(const int *n, unsigned *o) {
    int t = threadIdx.x;
    o[t] = (1u << n[t]) - 1;
    o[4 + t] = 0x80000000u >> n[t];
}

int main() {
    Managed<int> n(4);
    Managed<unsigned> o(8);
    n[0] = 31;
    n[1] = 32;
    n[2] = 33;
    n[3] = 64;
    kernel<<<1, 4>>>(n, o);
    finish_launch();
    for (int t = 0; t < 4; t++) printf("n=%d mask=%08x right=%08x\n", n[t], o[t], o[4 + t]);
}
