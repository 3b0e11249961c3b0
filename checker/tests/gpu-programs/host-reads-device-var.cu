// The host reads and writes a __device__ variable directly.
#include "managed.h"
__device__ float scale;

__global__ void kernel(float *o) {
    *o = scale;
}

int main() {
    Managed<float> o(1);
    scale = 3;
    kernel<<<1, 1>>>(o);
    finish_launch();
    printf("o=%g\n", *o);
}
