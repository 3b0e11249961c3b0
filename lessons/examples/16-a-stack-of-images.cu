// Puts two separate images of shorts into the slices of one volume, and reads the second back.
#include <stdio.h>
#include <string.h>

const size_t WIDTH = 3, HEIGHT = 2, ROW_BYTES = WIDTH * sizeof(short);

static cudaError_t put_slice(cudaPitchedPtr volume, size_t z, short *image) {
    cudaMemcpy3DParms parms = {};
    parms.srcPtr = make_cudaPitchedPtr(image, ROW_BYTES, WIDTH, HEIGHT);
    parms.dstPtr = volume;
    parms.dstPos = make_cudaPos(0, 0, z);
    parms.extent = make_cudaExtent(ROW_BYTES, HEIGHT, 1); // An image is one slice deep.
    parms.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&parms);
}

// Here the volume is the source, so z goes into srcPos.
static cudaError_t get_slice(short *image, cudaPitchedPtr volume, size_t z) {
    cudaMemcpy3DParms parms = {};
    parms.srcPtr = volume;
    parms.srcPos = make_cudaPos(0, 0, z);
    parms.dstPtr = make_cudaPitchedPtr(image, ROW_BYTES, WIDTH, HEIGHT);
    parms.extent = make_cudaExtent(ROW_BYTES, HEIGHT, 1);
    parms.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&parms);
}

int main() {
    short first[WIDTH * HEIGHT] = {1, 2, 3, 4, 5, 6};
    short second[WIDTH * HEIGHT] = {10, 20, 30, 40, 50, 60};
    short out[WIDTH * HEIGHT] = {};

    cudaPitchedPtr volume = {};
    cudaError_t status = cudaMalloc3D(&volume, make_cudaExtent(ROW_BYTES, HEIGHT, 2));
    if (status == cudaSuccess) status = put_slice(volume, 0, first);
    if (status == cudaSuccess) status = put_slice(volume, 1, second);
    if (status == cudaSuccess) status = get_slice(out, volume, 1);
    cudaFree(volume.ptr);

    printf("%s: slice 1 begins with %d\n", cudaGetErrorString(status), out[0]);
    return status != cudaSuccess || memcmp(out, second, sizeof out) != 0;
}
