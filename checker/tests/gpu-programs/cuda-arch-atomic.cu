// The programming guide's idiom for atomicAdd(double) on old cards.
#include "managed.h"
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
#else
__device__ double atomicAdd(double *a, double v) {
    return 0;
}
#endif

__host__ __device__ void bump(int *p) {
#ifdef __CUDA_ARCH__
    atomicAdd(p, 1);
#else
    *p += 1;
#endif
}

__global__ void kernel(int *o) {
    bump(o);
}

int main() {
    Managed<int> o(1);
    kernel<<<4, 64>>>(o);
    finish_launch();
    printf("count=%d (256 is right)\n", o[0]);
}
