// In-place running sum across threads, a[i] += a[i-1], with a self-check.
#include "managed.h"

__global__ void kernel(int *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n) a[i] += a[i - 1];
}

int main() {
    int n = 1024;
    Managed<int> a(n);
    for (int i = 0; i < n; i++) a[i] = 1;
    kernel<<<4, 256>>>(a, n);
    finish_launch();
    printf("last=%d (1024 is meant)\n", a[n - 1]);
    return a[n - 1] != n;
}
