// Downloads one column of a pitched matrix of doubles: a kernel packs it, and one flat copy moves
// it.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { WIDTH = 5, HEIGHT = 1000, COLUMN = 3 };

// Each load is in a row of its own. Neighbouring threads store neighbouring doubles.
__global__ void pack_column(const double *matrix, size_t pitch, double *packed) {
    size_t y = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (y < HEIGHT) packed[y] = ((const double *)((const char *)matrix + y * pitch))[COLUMN];
}

static cudaError_t get_column(double *column, const double *matrix, size_t pitch, double *packed) {
    pack_column<<<(HEIGHT + 255) / 256, 256>>>(matrix, pitch, packed);
    CHECK(cudaGetLastError());
    return cudaMemcpy(column, packed, HEIGHT * sizeof(double), cudaMemcpyDeviceToHost);
}

static cudaError_t run(const double *in, double *column, double **matrix, double **packed) {
    size_t pitch = 0, row_bytes = WIDTH * sizeof(double);
    CHECK(cudaMallocPitch(matrix, &pitch, row_bytes, HEIGHT));
    CHECK(cudaMalloc(packed, HEIGHT * sizeof(double)));
    CHECK(cudaMemcpy2D(*matrix, pitch, in, row_bytes, row_bytes, HEIGHT, cudaMemcpyHostToDevice));
    return get_column(column, *matrix, pitch, *packed);
}

int main() {
    static double in[WIDTH * HEIGHT], column[HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) in[i] = i;
    double *matrix = NULL, *packed = NULL;
    cudaError_t status = run(in, column, &matrix, &packed);
    cudaFree(matrix);
    cudaFree(packed);

    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++) wrong += column[y] != y * WIDTH + COLUMN;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
