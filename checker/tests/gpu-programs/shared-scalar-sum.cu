// Every thread adds to a __shared__ scalar with no atomic.
#include "managed.h"

__global__ void kernel(const int *in, int *o) {
    __shared__ int sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    sum += in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) *o = sum;
}

int main() {
    Managed<int> in(256);
    Managed<int> o(1);
    for (int i = 0; i < 256; i++) in[i] = 1;
    kernel<<<1, 256>>>(in, o);
    finish_launch();
    printf("sum=%d (256 is right)\n", *o);
}
