// A stencil on a pitched image of ints: each result is the element above plus the element below.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__device__ int *row_at(int *base, size_t pitch, size_t y) {
    return (int *)((char *)base + y * pitch);
}

__global__ void add_neighbours(int *in, size_t in_pitch, int *out, size_t out_pitch, size_t width,
                               size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    // Test before each read. A neighbour that does not exist counts as 0.
    int above = y > 0 ? row_at(in, in_pitch, y - 1)[x] : 0;
    int below = y + 1 < height ? row_at(in, in_pitch, y + 1)[x] : 0;
    row_at(out, out_pitch, y)[x] = above + below;
}

// The caller frees `*in` and `*out`, whether or not this succeeds.
static cudaError_t apply_stencil(int *host, int **in, int **out, size_t width, size_t height) {
    size_t row_bytes = width * sizeof(int), in_pitch = 0, out_pitch = 0;
    CHECK(cudaMallocPitch(in, &in_pitch, row_bytes, height));
    CHECK(cudaMallocPitch(out, &out_pitch, row_bytes, height));
    CHECK(cudaMemcpy2D(*in, in_pitch, host, row_bytes, row_bytes, height, cudaMemcpyHostToDevice));
    dim3 block(32, 8), grid((width + 31) / 32, (height + 7) / 8);
    add_neighbours<<<grid, block>>>(*in, in_pitch, *out, out_pitch, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(host, row_bytes, *out, out_pitch, row_bytes, height,
                        cudaMemcpyDeviceToHost);
}

int main() {
    int image[3][2] = {{1, 2}, {10, 20}, {100, 200}}, *in = NULL, *out = NULL;
    const int expected[3][2] = {{10, 20}, {101, 202}, {10, 20}};
    cudaError_t status = apply_stencil(&image[0][0], &in, &out, 2, 3);
    cudaFree(in);
    cudaFree(out);

    printf("%s: row 1 is %d %d\n", cudaGetErrorString(status), image[1][0], image[1][1]);
    return status != cudaSuccess || memcmp(image, expected, sizeof image) != 0;
}
