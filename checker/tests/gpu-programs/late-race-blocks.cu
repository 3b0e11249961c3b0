// Textbook grid-stride reduction; thread 0 of each block does *o += s[0] with no atomic.
#include "managed.h"

__global__ void kernel(const float *a, float *o, int n) {
    __shared__ float s[256];
    int t = threadIdx.x;
    float v = 0;
    for (int i = blockIdx.x * 256 + t; i < n; i += gridDim.x * 256) v += a[i];
    s[t] = v;
    __syncthreads();
    for (int d = 128; d; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) *o += s[0];
}

int main(int c, char **v) {
    int n = c > 1 ? atoi(v[1]) : 1 << 22;
    Managed<float> a(n);
    Managed<float> o(1);
    for (int i = 0; i < n; i++) a[i] = 1;
    kernel<<<64, 256>>>(a, o, n);
    finish_launch();
    printf("sum=%.0f (%d is right)\n", *o, n);
}
