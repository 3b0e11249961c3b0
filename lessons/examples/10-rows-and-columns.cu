// Converts an image of shorts to doubles. Its rows grow from 140 bytes to 560.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void convert(const short *in, size_t in_pitch, double *out, size_t out_pitch,
                        size_t width, size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const short *in_row = (const short *)((const char *)in + y * in_pitch);
    double *out_row = (double *)((char *)out + y * out_pitch);
    out_row[x] = in_row[x];
}

// The caller frees `*in` and `*out`, whether or not this succeeds.
static cudaError_t to_doubles(const short *shorts, double *doubles, short **in, double **out,
                              size_t width, size_t height) {
    size_t in_bytes = width * sizeof(short), out_bytes = width * sizeof(double);
    size_t in_pitch = 0, out_pitch = 0;
    CHECK(cudaMallocPitch(in, &in_pitch, in_bytes, height));
    CHECK(cudaMallocPitch(out, &out_pitch, out_bytes, height));
    CHECK(cudaMemcpy2D(*in, in_pitch, shorts, in_bytes, in_bytes, height, cudaMemcpyHostToDevice));

    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y); // 3 by 2
    convert<<<grid, block>>>(*in, in_pitch, *out, out_pitch, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(doubles, out_bytes, *out, out_pitch, out_bytes, height,
                        cudaMemcpyDeviceToHost);
}

int main() {
    const int width = 70, height = 9;
    short shorts[width * height], *in = NULL;
    double doubles[width * height] = {}, *out = NULL;
    for (int i = 0; i < width * height; i++) shorts[i] = (short)i;

    cudaError_t status = to_doubles(shorts, doubles, &in, &out, width, height);
    cudaFree(in);
    cudaFree(out);

    int wrong = 0;
    for (int i = 0; i < width * height; i++) wrong += doubles[i] != i;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
