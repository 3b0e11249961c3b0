// __powf of a negative base, and __sinf of a large angle.
#include "managed.h"

__global__ void kernel(const float *x, float *o) {
    o[0] = __powf(x[0], x[1]);
    o[1] = __sinf(x[2]);
    o[2] = __fdividef(x[3], x[3]);
}

int main() {
    Managed<float> x(4);
    Managed<float> o(3);
    x[0] = -3;
    x[1] = 2;
    x[2] = 1e7f;
    x[3] = 2e38f;
    kernel<<<1, 1>>>(x, o);
    finish_launch();
    printf("pow=%g sin=%g div=%g\n", o[0], o[1], o[2]);
}
