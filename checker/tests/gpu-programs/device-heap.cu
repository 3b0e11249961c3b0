// Kernel malloc of 64 MiB in all, past the GPU's default 8 MiB heap.
#include "managed.h"

__global__ void kernel(int *o) {
    void *p = malloc(1 << 20);
    if (!p) atomicAdd(o, 1);
    else ((char **)(o + 2))[threadIdx.x] = (char *)p;
}

int main() {
    Managed<int> o(256);
    kernel<<<1, 64>>>(o);
    finish_launch();
    printf("null=%d of 64\n", o[0]);
}
