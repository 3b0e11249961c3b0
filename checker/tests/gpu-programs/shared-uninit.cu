// A __shared__ histogram that is never zeroed.
#include "managed.h"

__global__ void kernel(int *o) {
    __shared__ int h[16];
    atomicAdd(&h[threadIdx.x % 16], 1);
    __syncthreads();
    if (threadIdx.x < 16) atomicAdd(&o[threadIdx.x], h[threadIdx.x]);
}

int main() {
    Managed<int> o(16);
    kernel<<<4096, 256>>>(o);
    finish_launch();
    printf("bin0=%d (65536 is right)\n", o[0]);
}
