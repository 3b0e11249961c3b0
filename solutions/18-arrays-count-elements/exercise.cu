// Sends a volume of colours to flat device memory, from there into a cudaArray, and back to the
// host.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t run(const float4 *in, float4 *out, float4 *flat, cudaArray_t array, size_t width,
                       size_t height, size_t depth) {
    size_t row_bytes = width * sizeof(float4);
    CHECK(cudaMemcpy(flat, in, row_bytes * height * depth, cudaMemcpyHostToDevice));

    // An array knows its element, so with one on either side the extent counts elements. The
    // pitched pointer on the other side describes plain memory, so its pitch is still in bytes.
    cudaMemcpy3DParms fill = {};
    fill.srcPtr = make_cudaPitchedPtr(flat, row_bytes, width, height);
    fill.dstArray = array;
    fill.extent = make_cudaExtent(width, height, depth);
    fill.kind = cudaMemcpyDeviceToDevice;
    CHECK(cudaMemcpy3D(&fill));

    cudaMemcpy3DParms download = {};
    download.srcArray = array;
    download.dstPtr = make_cudaPitchedPtr(out, row_bytes, width, height);
    CHECK(cudaArrayGetInfo(NULL, &download.extent, NULL, array));
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

cudaError_t through_array(const float4 *in, float4 *out, size_t width, size_t height,
                          size_t depth) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
    cudaArray_t array = NULL;
    CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(width, height, depth)));
    float4 *flat = NULL;
    cudaError_t status = cudaMalloc(&flat, width * height * depth * sizeof(float4));
    if (status == cudaSuccess) status = run(in, out, flat, array, width, height, depth);
    cudaFree(flat);
    cudaFreeArray(array);
    return status;
}

int main() {
    float4 in[3 * 2 * 4], out[3 * 2 * 4] = {};
    for (int i = 0; i < 24; i++) in[i] = make_float4((float)(i + 1), 0, 0, 1);
    cudaError_t status = through_array(in, out, 3, 2, 4);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int i = 0; i < 24; i += 7) printf("sent %g, got back %g\n", in[i].x, out[i].x);
    return status != cudaSuccess;
}
