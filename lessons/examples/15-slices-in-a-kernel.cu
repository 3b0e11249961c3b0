// Numbers the elements of a pitched volume of ints 0, 1, 2 and so on, with one thread for each.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void number(cudaPitchedPtr volume, size_t width, size_t height, size_t depth) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    size_t z = (size_t)blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= width || y >= height || z >= depth) return;

    // Find the slice and the row in bytes, and then the element in ints.
    char *slice = (char *)volume.ptr + z * volume.ysize * volume.pitch;
    int *row = (int *)(slice + y * volume.pitch);
    row[x] = (int)((z * height + y) * width + x);
}

static cudaError_t make_numbers(int *host, cudaPitchedPtr *device, size_t width, size_t height,
                                size_t depth) {
    cudaExtent extent = make_cudaExtent(width * sizeof(int), height, depth);
    CHECK(cudaMalloc3D(device, extent));

    dim3 block(32, 4, 2);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y,
              (depth + block.z - 1) / block.z);
    number<<<grid, block>>>(*device, width, height, depth);
    CHECK(cudaGetLastError());

    cudaMemcpy3DParms download = {};
    download.srcPtr = *device;
    download.dstPtr = make_cudaPitchedPtr(host, extent.width, width, height);
    download.extent = extent;
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

int main() {
    int numbers[40 * 5 * 3] = {};
    cudaPitchedPtr device = {};
    cudaError_t status = make_numbers(numbers, &device, 40, 5, 3);
    cudaFree(device.ptr);

    int wrong = 0;
    for (int i = 0; i < 40 * 5 * 3; i++) wrong += numbers[i] != i;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
