// A kernel takes a host variable by reference.
#include "managed.h"
struct P {
    int n;
};

__global__ void kernel(const P &p, int *o) {
    *o = p.n;
}

int main() {
    int *o, r = 0;
    cudaMalloc(&o, 4);
    P p = {5};
    kernel<<<1, 1>>>(p, o);
    finish_launch();
    cudaMemcpy(&r, o, 4, cudaMemcpyDeviceToHost);
    printf("r=%d\n", r);
}
