// Device maths whose results are fixed by definition.
#include <math.h>
#include <stdio.h>

__global__ void kernel(float *f, double *g) {
    float nan = f[0], big = f[1], neg = f[2], zero = f[3], nzero = f[4], huge = f[5], frac = f[6],
          one = f[7];
    printf("(int)3e9f %d\n", (int)big);
    printf("(int)NaN %d\n", (int)nan);
    printf("(unsigned)-1.5f %u\n", (unsigned)neg);
    printf("(size_t)-1.5f %llu\n", (unsigned long long)(size_t)neg);
    printf("(unsigned char)300.5f %d\n", (int)(unsigned char)frac);
    printf("(unsigned char)-1.5f %d\n", (int)(unsigned char)neg);
    printf("__float2int_rn(NaN) %d\n", __float2int_rn(nan));
    printf("__double2int_rn(NaN) %d\n", __double2int_rn(g[0]));
    printf("min(-0,+0) %08x min(+0,-0) %08x\n", __float_as_uint(min(nzero, zero)),
           __float_as_uint(min(zero, nzero)));
    printf("max(-0,+0) %08x max(+0,-0) %08x\n", __float_as_uint(max(nzero, zero)),
           __float_as_uint(max(zero, nzero)));
    printf("__fdividef(2^127,2^127) %g\n", __fdividef(huge, huge * one));
    printf("__powf(-1.5,2) %s\n", isnan(__powf(neg, 2 * one)) ? "NaN" : "a number");
    printf("1u<<32 %u\n", 1u << (int)(32 * one));
    printf("sinpif(-1) %08x\n", __float_as_uint(sinpif(-one)));
    printf("printf returns %d\n", printf("ab %d\n", 7));
    printf("%%zu gives %zu\n", (size_t)5);
}

int main() {
    float in[] = {NAN, 3e9f, -1.5f, 0.f, -0.f, 0x1p127f, 300.5f, 1}, *f;
    double n = NAN, *g;
    cudaMalloc(&f, sizeof in), cudaMalloc(&g, 8);
    cudaMemcpy(f, in, sizeof in, cudaMemcpyHostToDevice),
        cudaMemcpy(g, &n, 8, cudaMemcpyHostToDevice);
    kernel<<<1, 1>>>(f, g);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(f), cudaFree(g);
}
