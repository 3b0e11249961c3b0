// Casts of out-of-range floats.
#include "managed.h"

__global__ void kernel(const float *f, int *i, unsigned *u, unsigned char *c, long long *l) {
    int t = threadIdx.x;
    i[t] = (int)f[t];
    u[t] = (unsigned)f[t];
    c[t] = (unsigned char)f[t];
    l[t] = (long long)f[t];
}

int main() {
    Managed<float> f(8);
    Managed<int> i(8);
    Managed<unsigned> u(8);
    Managed<unsigned char> c(8);
    Managed<long long> l(8);
    float v[8] = {3e9f, -3e9f, INFINITY, NAN, -1.5f, -20.f, 256.f, 300.f};
    for (int t = 0; t < 8; t++) f[t] = v[t];
    kernel<<<1, 8>>>(f, i, u, c, l);
    finish_launch();
    for (int t = 0; t < 8; t++)
        printf("%g: int=%d unsigned=%u uchar=%d ll=%lld\n", v[t], i[t], u[t], c[t], l[t]);
}
