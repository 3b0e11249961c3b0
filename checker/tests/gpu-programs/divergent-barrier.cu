// __syncthreads in both arms of an if, and after an early return.
#include "managed.h"

__global__ void kernel(int *o, int n) {
    __shared__ int s[64];
    int t = threadIdx.x;
    if (t >= n) return;
    if (t % 2) {
        s[t] = t;
        __syncthreads();
        o[t] = s[t - 1];
    } else {
        s[t] = -t;
        __syncthreads();
        o[t] = s[t + 1];
    }
}

int main() {
    Managed<int> o(64);
    kernel<<<1, 64>>>(o, 48);
    finish_launch();
    printf("%d %d %d %d\n", o[0], o[1], o[2], o[3]);
}
