// A dot product whose last step, *o += partial, is not atomic. Each thread makes over 65,536
// accesses before it.
#include "managed.h"

__global__ void kernel(const float *a, const float *b, float *o, int n) {
    float s = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) s += a[i] * b[i];
    *o += s;
}

int main() {
    int n = 1 << 22;
    Managed<float> a(n);
    Managed<float> b(n);
    Managed<float> o(1);
    for (int i = 0; i < n; i++) a[i] = b[i] = 1;
    kernel<<<1, 128>>>(a, b, o, n);
    finish_launch();
    printf("dot=%.0f (%d is right)\n", *o, n);
}
