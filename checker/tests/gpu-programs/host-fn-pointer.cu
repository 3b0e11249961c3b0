// The address of a __host__ __device__ function is taken on the host and called in a kernel.
#include "managed.h"

__host__ __device__ float twice(float x) {
    return 2 * x;
}

__global__ void kernel(float (*f)(float), float *o) {
    *o = f(21);
}

int main() {
    float *o, r = 0;
    cudaMalloc(&o, 4);
    kernel<<<1, 1>>>(twice, o);
    finish_launch();
    cudaMemcpy(&r, o, 4, cudaMemcpyDeviceToHost);
    printf("r=%g\n", r);
}
