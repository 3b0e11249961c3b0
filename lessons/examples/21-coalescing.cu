// Adds up each column of a pitched matrix of doubles, with coalesced loads.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { WIDTH = 300, HEIGHT = 20 };

// One thread goes down a column. But in each turn of the loop, the 32 threads of a warp read 32
// neighbours in one row, and that is what counts.
__global__ void add_columns(const double *matrix, size_t pitch, double *sums) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= WIDTH) return;
    double sum = 0;
    for (size_t y = 0; y < HEIGHT; y++)
        sum += ((const double *)((const char *)matrix + y * pitch))[x];
    sums[x] = sum;
}

static cudaError_t column_sums(const double *in, double *out, double **matrix, double **sums) {
    size_t pitch = 0, row_bytes = WIDTH * sizeof(double);
    CHECK(cudaMallocPitch(matrix, &pitch, row_bytes, HEIGHT));
    CHECK(cudaMalloc(sums, row_bytes));
    CHECK(cudaMemcpy2D(*matrix, pitch, in, row_bytes, row_bytes, HEIGHT, cudaMemcpyHostToDevice));
    add_columns<<<(WIDTH + 127) / 128, 128>>>(*matrix, pitch, *sums);
    CHECK(cudaGetLastError());
    return cudaMemcpy(out, *sums, row_bytes, cudaMemcpyDeviceToHost);
}

int main() {
    static double in[WIDTH * HEIGHT], out[WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) in[i] = i % WIDTH;
    double *matrix = NULL, *sums = NULL;
    cudaError_t status = column_sums(in, out, &matrix, &sums);
    cudaFree(matrix);
    cudaFree(sums);

    int wrong = 0;
    for (int x = 0; x < WIDTH; x++) wrong += out[x] != x * HEIGHT;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
