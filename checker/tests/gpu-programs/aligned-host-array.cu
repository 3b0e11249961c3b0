// A host array with an alignment of 512 bytes.
#include <cstdio>
alignas(512) static float host[4][128];

int main() {
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 128; x++) host[y][x] = x;
    float *d;
    size_t p;
    cudaMallocPitch(&d, &p, 512, 4);
    cudaError_t e = cudaMemcpy2D(d, p, host, 512, 512, 4, cudaMemcpyHostToDevice);
    cudaFree(d);
    return e;
}
