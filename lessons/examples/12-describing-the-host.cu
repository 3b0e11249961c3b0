// Sends a packed volume of shorts, 2 wide, 3 high and 4 deep, into pitched memory and back.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

const size_t WIDTH = 2, HEIGHT = 3, DEPTH = 4, ROW_BYTES = WIDTH * sizeof(short);

static cudaError_t send_and_fetch(short *in, short *out, cudaPitchedPtr device, cudaExtent extent) {
    // On the host, rows lie ROW_BYTES apart, and HEIGHT rows make a slice.
    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr(in, ROW_BYTES, WIDTH, HEIGHT);
    upload.dstPtr = device;
    upload.extent = extent;
    upload.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&upload));

    cudaMemcpy3DParms download = {};
    download.srcPtr = device;
    download.dstPtr = make_cudaPitchedPtr(out, ROW_BYTES, WIDTH, HEIGHT);
    download.extent = extent;
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

int main() {
    short in[WIDTH * HEIGHT * DEPTH], out[WIDTH * HEIGHT * DEPTH] = {};
    for (size_t i = 0; i < WIDTH * HEIGHT * DEPTH; i++) in[i] = (short)(i + 1);

    cudaExtent extent = make_cudaExtent(ROW_BYTES, HEIGHT, DEPTH);
    cudaPitchedPtr device = {};
    cudaError_t status = cudaMalloc3D(&device, extent);
    if (status == cudaSuccess) status = send_and_fetch(in, out, device, extent);
    cudaFree(device.ptr);

    printf("%s: pitch %zu, ysize %zu\n", cudaGetErrorString(status), device.pitch, device.ysize);
    return status != cudaSuccess || memcmp(in, out, sizeof in) != 0;
}
