// Code under __CUDA_ARCH__, in a kernel and in a function for both sides.
#include "managed.h"

__global__ void kernel(int *o) {
#if __CUDA_ARCH__ >= 600
    o[threadIdx.x] = 42;
#endif
}

__host__ __device__ int where() {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
}

__global__ void w(int *o) {
    o[4] = where();
}

int main() {
    Managed<int> o(8);
    kernel<<<1, 4>>>(o);
    w<<<1, 1>>>(o);
    finish_launch();
    printf("o[0]=%d on_device=%d\n", o[0], o[4]);
}
