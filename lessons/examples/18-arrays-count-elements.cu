// Sends a volume of float2 from the host into a CUDA array, and brings it back.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// The caller frees `*array`, whether or not this succeeds.
static cudaError_t store_and_fetch(float2 *in, float2 *out, cudaArray_t *array, size_t width,
                                   size_t height, size_t depth) {
    cudaExtent extent = make_cudaExtent(width, height, depth); // In elements: no sizeof.
    size_t host_pitch = width * sizeof(float2);                // In bytes, as always.
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
    CHECK(cudaMalloc3DArray(array, &format, extent));

    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr(in, host_pitch, width, height);
    upload.dstArray = *array;
    upload.extent = extent;
    upload.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&upload));

    cudaMemcpy3DParms download = {};
    download.srcArray = *array;
    download.dstPtr = make_cudaPitchedPtr(out, host_pitch, width, height);
    download.extent = extent;
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

int main() {
    const int width = 4, height = 2, depth = 3, count = width * height * depth;
    float2 in[count], out[count] = {};
    for (int i = 0; i < count; i++) in[i] = make_float2((float)i, (float)(100 + i));

    cudaArray_t array = NULL;
    cudaError_t status = store_and_fetch(in, out, &array, width, height, depth);
    cudaFreeArray(array);

    int wrong = 0;
    for (int i = 0; i < count; i++) wrong += out[i].x != in[i].x || out[i].y != in[i].y;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
