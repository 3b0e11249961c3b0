// Labels each element of a flat volume with its place: x = 3, y = 1, z = 2 gets the number 213.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// One thread for each element of a slice. It visits that place in every slice.
__global__ void label(int *volume, size_t width, size_t height, size_t depth) {
    size_t y_stride = width, z_stride = height * y_stride;
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    size_t x = i % width, y = i / width;
    for (size_t z = 0; z < depth; z++)
        volume[z * z_stride + y * y_stride + x] = (int)(100 * z + 10 * y + x);
}

static cudaError_t make_labels(int *host, int *device, size_t width, size_t height, size_t depth) {
    label<<<(width * height + 255) / 256, 256>>>(device, width, height, depth);
    CHECK(cudaGetLastError());
    return cudaMemcpy(host, device, width * height * depth * sizeof(int), cudaMemcpyDeviceToHost);
}

int main() {
    const int width = 4, height = 2, depth = 3;
    int labels[depth][height][width] = {{{0}}};

    int *device = NULL;
    cudaError_t status = cudaMalloc(&device, sizeof labels);
    if (status == cudaSuccess) status = make_labels(&labels[0][0][0], device, width, height, depth);
    cudaFree(device);

    // C finds labels[z][y][x] with the same strides as the kernel.
    int wrong = 0;
    for (int z = 0; z < depth; z++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) wrong += labels[z][y][x] != 100 * z + 10 * y + x;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
