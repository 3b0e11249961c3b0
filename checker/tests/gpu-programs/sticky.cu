// Which calls report a kernel's fault, and whether cudaDeviceReset clears it.
#include <stdio.h>
#define T(c) printf("%s -> %s\n", #c, cudaGetErrorName(c))

__global__ void kernel(int *p) {
    *p = 1;
}

int main() {
    size_t a, b;
    void *p;
    cudaPointerAttributes at;
    kernel<<<1, 1>>>(NULL);
    T(cudaDeviceSynchronize());
    T(cudaMemGetInfo(&a, &b));
    T(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
    T(cudaPointerGetAttributes(&at, &a));
    T(cudaSetDevice(0));
    T(cudaDeviceReset());
    T(cudaMalloc(&p, 4));
}
