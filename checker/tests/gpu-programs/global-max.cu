// if (v > *m) *m = v with no atomic; the largest value comes first.
#include "managed.h"

__global__ void kernel(const int *a, int *m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && a[i] > *m) *m = a[i];
}

int main() {
    int n = 16384;
    Managed<int> a(n);
    Managed<int> m(1);
    for (int i = 0; i < n; i++) a[i] = n - i;
    kernel<<<64, 256>>>(a, m, n);
    finish_launch();
    printf("max=%d (%d is right)\n", *m, n);
    return *m != n;
}
