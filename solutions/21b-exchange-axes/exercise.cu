// Exchanges the x and z axes of a scan that is already on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// A row of the tile is one warp's request, and fills one sector.
enum { TILE = 32, BLOCK_ROWS = 8 };

__device__ unsigned char *row_at(cudaPitchedPtr volume, size_t y, size_t z) {
    return (unsigned char *)volume.ptr + (z * volume.ysize + y) * volume.pitch;
}

// A block takes TILE by TILE voxels in x and z, at one y. Its warps lie along the rows of `in` as
// they load, and along the rows of `out` as they store. Only the tile is read down its columns.
__global__ void exchange_tile(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t depth) {
    // The + 4 is tuning. Shared memory is split into 32 banks, which work at the same time, and 4
    // spare bytes in each row spread a column over all of them.
    __shared__ unsigned char tile[TILE][TILE + 4];
    size_t first_x = (size_t)blockIdx.x * TILE, y = blockIdx.y, first_z = (size_t)blockIdx.z * TILE;

    for (unsigned row = threadIdx.y; row < TILE; row += BLOCK_ROWS) {
        size_t x = first_x + threadIdx.x, z = first_z + row;
        if (x < width && z < depth) tile[row][threadIdx.x] = row_at(in, y, z)[x];
    }

    // No thread returns early: one that had nothing to load may still have something to store.
    __syncthreads();

    for (unsigned row = threadIdx.y; row < TILE; row += BLOCK_ROWS) {
        size_t x = first_x + row, z = first_z + threadIdx.x;
        if (x < width && z < depth) row_at(out, y, x)[z] = tile[threadIdx.x][row];
    }
}

// Copies the voxel at (x, y, z) of `in` to (z, y, x) of `out`. Both are pitched volumes of unsigned
// char on the device. The three sizes are those of `in`.
cudaError_t exchange_axes(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height,
                          size_t depth) {
    dim3 grid((width + TILE - 1) / TILE, height, (depth + TILE - 1) / TILE);
    exchange_tile<<<grid, dim3(TILE, BLOCK_ROWS)>>>(in, out, width, depth);
    CHECK(cudaGetLastError());
    return cudaDeviceSynchronize();
}

int main() {
    Scan scan = load_scan();
    size_t width = scan.width, height = scan.height, depth = scan.depth;
    show_grey("before", scan.voxels + 35 * height * width, width, width, height);

    cudaPitchedPtr in = {}, out = {};
    cudaError_t status = cudaMalloc3D(&in, make_cudaExtent(width, height, depth));
    if (status == cudaSuccess) status = cudaMalloc3D(&out, make_cudaExtent(depth, height, width));
    if (status == cudaSuccess) status = cudaMemset(out.ptr, 0, out.pitch * height * width);
    // The slices of a whole volume follow each other, so it can be copied as one tall image.
    if (status == cudaSuccess)
        status = cudaMemcpy2D(in.ptr, in.pitch, scan.voxels, width, width, height * depth,
                              cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = exchange_axes(in, out, width, height, depth);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(scan.voxels, depth, out.ptr, out.pitch, depth, height * width,
                              cudaMemcpyDeviceToHost);

    if (status == cudaSuccess)
        show_grey("after", scan.voxels + 35 * height * depth, depth, depth, height);
    printf("status: %s\n", cudaGetErrorString(status));
    cudaFree(in.ptr);
    cudaFree(out.ptr);
    free(scan.voxels);
    return status != cudaSuccess;
}
