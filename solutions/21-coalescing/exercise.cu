// Rescales a volume that is already on the GPU: each voxel of `out` is twice that of `in`, plus 1.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { ROWS_A_THREAD = 4 };

__device__ float *row_at(cudaPitchedPtr volume, size_t y, size_t z) {
    return (float *)((char *)volume.ptr + (z * volume.ysize + y) * volume.pitch);
}

// A warp is 32 threads with consecutive values of threadIdx.x. If that index runs along a row, a
// warp reads 128 neighbouring bytes: four sectors, all used. That is what the checker counts.
//
// The rest is tuning. A load takes a long time, so each thread starts four loads before it uses the
// first result.
__global__ void rescale_voxels(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * ROWS_A_THREAD, z = blockIdx.z;
    if (x >= width) return;

    float values[ROWS_A_THREAD];
    for (size_t i = 0; i != ROWS_A_THREAD; i++)
        if (y + i < height) values[i] = row_at(in, y + i, z)[x];
    for (size_t i = 0; i != ROWS_A_THREAD; i++)
        if (y + i < height) row_at(out, y + i, z)[x] = 2 * values[i] + 1;
}

cudaError_t rescale(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height,
                    size_t depth) {
    unsigned threads = 256;
    dim3 grid((width + threads - 1) / threads, (height + ROWS_A_THREAD - 1) / ROWS_A_THREAD, depth);
    rescale_voxels<<<grid, threads>>>(in, out, width, height);
    CHECK(cudaGetLastError());
    return cudaDeviceSynchronize();
}

int main() {
    float row[3] = {10, 20, 30};
    cudaPitchedPtr in = {}, out = {};
    cudaExtent extent = make_cudaExtent(sizeof row, 1, 1);
    cudaError_t status = cudaMalloc3D(&in, extent);
    if (status == cudaSuccess) status = cudaMalloc3D(&out, extent);
    if (status == cudaSuccess) status = cudaMemcpy(in.ptr, row, sizeof row, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = rescale(in, out, 3, 1, 1);
    if (status == cudaSuccess)
        status = cudaMemcpy(row, out.ptr, sizeof row, cudaMemcpyDeviceToHost);
    printf("status: %s\n", cudaGetErrorString(status));
    printf("10 20 30 became %g %g %g\n", row[0], row[1], row[2]);
    cudaFree(in.ptr);
    cudaFree(out.ptr);
    return status != cudaSuccess;
}
