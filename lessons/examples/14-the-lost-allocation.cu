// One helper makes a volume of zeros on the device, and another reads it.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// This changes the struct, so it takes the struct's address.
static cudaError_t make_zeros(cudaPitchedPtr *volume, cudaExtent extent) {
    CHECK(cudaMalloc3D(volume, extent));
    // A volume is an image with height * depth rows.
    return cudaMemset2D(volume->ptr, volume->pitch, 0, extent.width, extent.height * extent.depth);
}

// This only uses the memory, so a copy of the struct is enough.
static cudaError_t fetch(int *host, cudaPitchedPtr volume, cudaExtent extent) {
    printf("pitch %zu, ysize %zu\n", volume.pitch, volume.ysize);
    cudaMemcpy3DParms parms = {};
    parms.srcPtr = volume;
    parms.dstPtr = make_cudaPitchedPtr(host, extent.width, extent.width, extent.height);
    parms.extent = extent;
    parms.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&parms);
}

int main() {
    const int width = 4, height = 3, depth = 2, count = width * height * depth;
    int numbers[count];
    for (int i = 0; i < count; i++) numbers[i] = -1;

    cudaExtent extent = make_cudaExtent(width * sizeof(int), height, depth);
    cudaPitchedPtr volume = {};
    cudaError_t status = make_zeros(&volume, extent);
    if (status == cudaSuccess) status = fetch(numbers, volume, extent);
    cudaFree(volume.ptr);

    int wrong = 0;
    for (int i = 0; i < count; i++) wrong += numbers[i] != 0;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
