// Writes the number of each of 70,000 slices into its first element, with a grid-stride loop.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void number_slices(cudaPitchedPtr volume, size_t depth) {
    size_t first = (size_t)blockIdx.z * blockDim.z + threadIdx.z;
    size_t step = (size_t)gridDim.z * blockDim.z;
    for (size_t z = first; z < depth; z += step) {
        // The operands and the result are all size_t, so this is right beyond 4 GiB too.
        size_t offset = z * volume.ysize * volume.pitch;
        *(unsigned *)((char *)volume.ptr + offset) = (unsigned)z;
    }
}

static cudaError_t make_numbers(unsigned *host, cudaPitchedPtr *device, size_t depth) {
    cudaExtent extent = make_cudaExtent(sizeof(unsigned), 1, depth);
    CHECK(cudaMalloc3D(device, extent));

    dim3 block(1, 1, 64), grid(1, 1, 100); // 6,400 threads share the slices, however many.
    number_slices<<<grid, block>>>(*device, depth);
    CHECK(cudaGetLastError());

    cudaMemcpy3DParms download = {};
    download.srcPtr = *device;
    download.dstPtr = make_cudaPitchedPtr(host, extent.width, 1, 1);
    download.extent = extent;
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

int main() {
    static unsigned numbers[70000];
    cudaPitchedPtr device = {};
    cudaError_t status = make_numbers(numbers, &device, 70000);
    cudaFree(device.ptr);

    int wrong = 0;
    for (unsigned z = 0; z < 70000; z++) wrong += numbers[z] != z;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
