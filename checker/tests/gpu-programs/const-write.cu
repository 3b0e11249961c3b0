// A kernel stores to __constant__ memory through a pointer.
#include <stdio.h>
__constant__ float w[4];

__global__ void kernel(int i) {
    w[i] = 5;
}

int main() {
    float h[4] = {};
    kernel<<<1, 1>>>(1);
    printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
    cudaMemcpyFromSymbol(h, w, 16);
    printf(" %g\n", h[1]);
}
