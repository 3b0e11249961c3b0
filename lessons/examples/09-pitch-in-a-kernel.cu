// Turns each row of a pitched image of ints into its running totals: 1 2 3 becomes 1 3 6.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void running_totals(int *base, size_t pitch, size_t width, size_t height) {
    size_t y = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= height) return;
    // Go down to the row in bytes, then along it in elements.
    int *row = (int *)((char *)base + y * pitch);
    for (size_t x = 1; x < width; x++) row[x] += row[x - 1];
}

static cudaError_t total_rows(int *host, int *device, size_t pitch, size_t width, size_t height) {
    size_t row_bytes = width * sizeof(int);
    CHECK(cudaMemcpy2D(device, pitch, host, row_bytes, row_bytes, height, cudaMemcpyHostToDevice));
    running_totals<<<(height + 31) / 32, 32>>>(device, pitch, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(host, row_bytes, device, pitch, row_bytes, height, cudaMemcpyDeviceToHost);
}

int main() {
    const size_t width = 3, height = 2;
    int image[height][width] = {{1, 2, 3}, {10, 20, 30}};
    const int expected[height][width] = {{1, 3, 6}, {10, 30, 60}};

    int *device = NULL;
    size_t pitch = 0;
    cudaError_t status = cudaMallocPitch(&device, &pitch, width * sizeof(int), height);
    if (status == cudaSuccess) status = total_rows(&image[0][0], device, pitch, width, height);
    cudaFree(device);

    printf("%s: row 1 is %d %d %d\n", cudaGetErrorString(status), image[1][0], image[1][1],
           image[1][2]);
    return status != cudaSuccess || memcmp(image, expected, sizeof image) != 0;
}
