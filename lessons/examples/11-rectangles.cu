// Clears a pitched image of ints, and pastes a small patch into it at column 2 of row 1.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

const size_t WIDTH = 5, HEIGHT = 4, PATCH_WIDTH = 3, PATCH_HEIGHT = 2;

static cudaError_t paste(int *image, const int *patch, int *device, size_t pitch, size_t left,
                         size_t top) {
    size_t row_bytes = WIDTH * sizeof(int), patch_bytes = PATCH_WIDTH * sizeof(int);
    CHECK(cudaMemset2D(device, pitch, 0, row_bytes, HEIGHT));

    // The window has its own first element and size, but the pitch of the whole image.
    int *corner = (int *)((char *)device + top * pitch) + left;
    CHECK(cudaMemcpy2D(corner, pitch, patch, patch_bytes, patch_bytes, PATCH_HEIGHT,
                       cudaMemcpyHostToDevice));

    return cudaMemcpy2D(image, row_bytes, device, pitch, row_bytes, HEIGHT, cudaMemcpyDeviceToHost);
}

int main() {
    const int patch[PATCH_HEIGHT][PATCH_WIDTH] = {{1, 2, 3}, {4, 5, 6}};
    const int expected[HEIGHT][WIDTH] = {{0}, {0, 0, 1, 2, 3}, {0, 0, 4, 5, 6}, {0}};
    int image[HEIGHT][WIDTH] = {};

    int *device = NULL;
    size_t pitch = 0;
    cudaError_t status = cudaMallocPitch(&device, &pitch, WIDTH * sizeof(int), HEIGHT);
    if (status == cudaSuccess) status = paste(&image[0][0], &patch[0][0], device, pitch, 2, 1);
    cudaFree(device);

    printf("%s: column 2 of row 1 holds %d\n", cudaGetErrorString(status), image[1][2]);
    return status != cudaSuccess || memcmp(image, expected, sizeof image) != 0;
}
