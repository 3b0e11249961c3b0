// A launch of 512 threads of a kernel with __launch_bounds__(256).
#include "managed.h"

__global__ void __launch_bounds__(256) kernel(int *o) {
    o[threadIdx.x] = 1;
}

int main() {
    Managed<int> o(512);
    kernel<<<1, 512>>>(o);
    finish_launch();
    printf("o[0]=%d\n", o[0]);
}
