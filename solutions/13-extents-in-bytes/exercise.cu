// Sends a volume of 3D vectors into pitched device memory and brings it back.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t copy(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent,
                        cudaMemcpyKind kind) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.srcPtr = from;
    parms.extent = extent;
    parms.kind = kind;
    return cudaMemcpy3D(&parms);
}

cudaError_t round_trip(const float3 *in, float3 *out, size_t width, size_t height, size_t depth) {
    // cudaMalloc3D does not know the type, so its width is in bytes, like that of a copy. Using one
    // extent for all three calls keeps them in agreement.
    size_t row_bytes = width * sizeof(float3);
    cudaExtent extent = make_cudaExtent(row_bytes, height, depth);
    cudaPitchedPtr device;
    CHECK(cudaMalloc3D(&device, extent));

    cudaPitchedPtr host_in = make_cudaPitchedPtr((void *)in, row_bytes, width, height);
    cudaPitchedPtr host_out = make_cudaPitchedPtr(out, row_bytes, width, height);
    cudaError_t status = copy(device, host_in, extent, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = copy(host_out, device, extent, cudaMemcpyDeviceToHost);
    cudaFree(device.ptr);
    return status;
}

int main() {
    static float3 in[50 * 2 * 3], out[50 * 2 * 3];
    for (size_t width = 5; width <= 50; width += 15) {
        size_t last = width * 2 * 3 - 1;
        in[last] = make_float3((float)width, 0, 0);
        cudaError_t status = round_trip(in, out, width, 2, 3);
        printf("width %2zu: sent %g, got back %g, status: %s\n", width, in[last].x, out[last].x,
               cudaGetErrorString(status));
    }
    return 0;
}
