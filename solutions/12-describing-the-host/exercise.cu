// Sends a packed volume into pitched device memory and brings it back.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t there_and_back(const float *in, float *out, cudaPitchedPtr device, size_t width,
                                  size_t height, size_t depth) {
    cudaExtent extent = make_cudaExtent(width * sizeof(float), height, depth);

    // A pitched pointer describes the layout that the memory already has. The host's rows are
    // packed, so its pitch is the length of one row. `ysize` is the number of rows in a slice.
    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr((void *)in, width * sizeof(float), width, height);
    upload.dstPtr = device;
    upload.extent = extent;
    upload.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&upload));

    cudaMemcpy3DParms download = {};
    download.srcPtr = device;
    download.dstPtr = make_cudaPitchedPtr(out, extent.width, width, height);
    download.extent = extent;
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

cudaError_t round_trip(const float *in, float *out, size_t width, size_t height, size_t depth) {
    cudaPitchedPtr device;
    CHECK(cudaMalloc3D(&device, make_cudaExtent(width * sizeof(float), height, depth)));
    cudaError_t status = there_and_back(in, out, device, width, height, depth);
    cudaFree(device.ptr);
    return status;
}

int main() {
    float in[4][2][3], out[4][2][3] = {{{0}}};
    for (int z = 0; z < 4; z++)
        for (int y = 0; y < 2; y++)
            for (int x = 0; x < 3; x++) in[z][y][x] = (float)(100 * z + 10 * y + x + 111);
    cudaError_t status = round_trip(&in[0][0][0], &out[0][0][0], 3, 2, 4);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 2; y++)
            printf("z=%d y=%d: %g %g %g\n", z, y, out[z][y][0], out[z][y][1], out[z][y][2]);
    return status != cudaSuccess;
}
