// Thread 0 zeroes the total and all blocks then atomicAdd to it; __syncthreads is taken for a grid
// barrier.
#include "managed.h"

__global__ void kernel(int *o) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *o = 0;
    __syncthreads();
    atomicAdd(o, 1);
}

int main() {
    Managed<int> o(1);
    kernel<<<512, 256>>>(o);
    finish_launch();
    printf("total=%d (131072 is right)\n", *o);
    return *o != 131072;
}
