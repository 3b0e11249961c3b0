// Each thread has 256 KiB of local memory.
#include <stdio.h>
#ifndef N
#define N 65536
#endif

__global__ void kernel(float *o) {
    float a[N];
    for (int i = 0; i < N; i++) a[i] = i;
    o[threadIdx.x] = a[N - 1 - threadIdx.x];
}

int main() {
    float *d, h = 0;
    cudaMalloc(&d, 1024);
    kernel<<<1, 64>>>(d);
    cudaError_t e = cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
    printf("%g %s\n", h, cudaGetErrorName(e));
    cudaFree(d);
}
