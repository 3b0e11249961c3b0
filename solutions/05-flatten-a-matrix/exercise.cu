// Sends a matrix of separately allocated rows to the GPU, and brings it back as one flat array,
// row after row.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t upload(double **rows, double *device, size_t width, size_t height) {
    // `rows` holds addresses, and no copy follows them. Gathering the numbers on the host first
    // lets one call move them all; a call for each row also works, but every call takes extra time.
    size_t row_bytes = width * sizeof(double);
    double *flat = (double *)malloc(height * row_bytes);
    if (!flat) return cudaErrorMemoryAllocation;
    for (size_t y = 0; y < height; y++) memcpy(flat + y * width, rows[y], row_bytes);
    cudaError_t status = cudaMemcpy(device, flat, height * row_bytes, cudaMemcpyHostToDevice);
    free(flat);
    return status;
}

cudaError_t flatten(double **rows, double *out, size_t width, size_t height) {
    size_t bytes = width * height * sizeof(double);
    double *device = NULL;
    CHECK(cudaMalloc(&device, bytes));
    cudaError_t status = upload(rows, device, width, height);
    if (status == cudaSuccess) status = cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return status;
}

int main() {
    double *rows[3], out[3 * 2] = {0};
    for (int y = 0; y < 3; y++) {
        rows[y] = (double *)malloc(2 * sizeof(double));
        for (int x = 0; x < 2; x++) rows[y][x] = 10 * (y + 1) + x;
    }
    cudaError_t status = flatten(rows, out, 2, 3);
    printf("status: %s\n", cudaGetErrorString(status));
    for (size_t y = 0; y < 3; y++) {
        printf("sent %g %g, got back %g %g\n", rows[y][0], rows[y][1], out[2 * y], out[2 * y + 1]);
        free(rows[y]);
    }
    return status != cudaSuccess;
}
