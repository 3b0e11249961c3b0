// Sends a volume of doubles to the device and back. Its rows of 520 bytes are too long to hide a
// missing sizeof.
#include <stdio.h>

static cudaError_t copy(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent,
                        cudaMemcpyKind kind) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.srcPtr = from;
    parms.extent = extent;
    parms.kind = kind;
    return cudaMemcpy3D(&parms);
}

int main() {
    const int width = 65, height = 3, depth = 2, count = width * height * depth;
    double in[count], out[count] = {};
    for (int i = 0; i < count; i++) in[i] = i + 0.5;

    // The size of an element is used here and nowhere else. One extent serves all three calls.
    size_t row_bytes = width * sizeof(double);
    cudaExtent extent = make_cudaExtent(row_bytes, height, depth);
    cudaPitchedPtr host_in = make_cudaPitchedPtr(in, row_bytes, width, height);
    cudaPitchedPtr host_out = make_cudaPitchedPtr(out, row_bytes, width, height);

    cudaPitchedPtr device = {};
    cudaError_t status = cudaMalloc3D(&device, extent);
    if (status == cudaSuccess) status = copy(device, host_in, extent, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = copy(host_out, device, extent, cudaMemcpyDeviceToHost);
    cudaFree(device.ptr);

    int wrong = 0;
    for (int i = 0; i < count; i++) wrong += out[i] != in[i];
    printf("%s, %d wrong: xsize %zu, pitch %zu\n", cudaGetErrorString(status), wrong, device.xsize,
           device.pitch);
    return status != cudaSuccess || wrong > 0;
}
