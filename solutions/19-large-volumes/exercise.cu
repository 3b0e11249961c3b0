// Brightens every voxel of a volume of bytes that is already on the GPU. It may be very large.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void add_ten(cudaPitchedPtr volume, size_t width, size_t height, size_t depth) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= width) return;
    unsigned char *voxels = (unsigned char *)volume.ptr;
    for (size_t z = blockIdx.z; z < depth; z += gridDim.z)
        for (size_t y = blockIdx.y; y < height; y += gridDim.y) {
            // An offset can be as large as the allocation, so it needs a size_t from start to end:
            // an `int` overflows at 2 GiB, and an `unsigned` at 4 GiB.
            size_t offset = (z * volume.ysize + y) * volume.pitch + x;
            voxels[offset] += 10;
        }
}

// A grid may have 65535 blocks along y and z, and 1024 is plenty: the kernel loops over the rest.
static unsigned capped(size_t blocks) {
    return blocks < 1024 ? blocks : 1024;
}

cudaError_t brighten(cudaPitchedPtr volume, size_t width, size_t height, size_t depth) {
    dim3 grid((width + 31) / 32, capped(height), capped(depth));
    add_ten<<<grid, 32>>>(volume, width, height, depth);
    CHECK(cudaGetLastError());
    return cudaDeviceSynchronize();
}

int main() {
    // Only 5 × 3 × 6 voxels, but with rows 256 MiB apart they span 4.5 GiB.
    size_t pitch = (size_t)256 << 20;
    unsigned char host[6][3][5] = {};
    void *device = NULL;
    cudaError_t status = cudaMalloc(&device, 18 * pitch);
    if (status == cudaSuccess) status = cudaMemset2D(device, pitch, 1, 5, 18);
    if (status == cudaSuccess) status = brighten(make_cudaPitchedPtr(device, pitch, 5, 3), 5, 3, 6);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(host, 5, device, pitch, 5, 18, cudaMemcpyDeviceToHost);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int z = 0; z < 6; z++)
        printf("the rows of slice %d begin %d, %d and %d\n", z, host[z][0][0], host[z][1][0],
               host[z][2][0]);
    cudaFree(device);
    return status != cudaSuccess;
}
