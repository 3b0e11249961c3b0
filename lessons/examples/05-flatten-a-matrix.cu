// Puts two separate rows of ints into one device allocation, and reads one element back.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// No copy follows the pointers in `rows`, so this loop does. Row y begins at element y * width.
static cudaError_t upload_rows(int *device, int **rows, size_t width, size_t height) {
    for (size_t y = 0; y < height; y++)
        CHECK(cudaMemcpy(device + y * width, rows[y], width * sizeof(int), cudaMemcpyHostToDevice));
    return cudaSuccess;
}

static cudaError_t read_element(int *value, const int *device, size_t x, size_t y, size_t width) {
    return cudaMemcpy(value, device + y * width + x, sizeof(int), cudaMemcpyDeviceToHost);
}

int main() {
    const size_t width = 3, height = 2;
    int top[width] = {10, 11, 12}, bottom[width] = {20, 21, 22};
    int *rows[height] = {top, bottom}, value = 0;

    int *device = NULL;
    cudaError_t status = cudaMalloc(&device, width * height * sizeof(int));
    if (status == cudaSuccess) status = upload_rows(device, rows, width, height);
    if (status == cudaSuccess) status = read_element(&value, device, 2, 1, width);
    cudaFree(device);

    printf("%s: column 2 of row 1 holds %d\n", cudaGetErrorString(status), value);
    return status != cudaSuccess || value != rows[1][2];
}
