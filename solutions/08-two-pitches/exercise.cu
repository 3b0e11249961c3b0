// Sends an image to the GPU and back. The host's two images are padded too, each in its own way.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

cudaError_t round_trip(const int *in, size_t in_pitch, int *out, size_t out_pitch, size_t width,
                       size_t height) {
    size_t row_bytes = width * sizeof(int);
    int *device = NULL;
    size_t pitch = 0;
    CHECK(cudaMallocPitch(&device, &pitch, row_bytes, height));

    // A pitch belongs to a buffer, not to a place in the call: each follows its own pointer. So
    // when the pointers change places for the download, their pitches do too.
    cudaError_t status =
        cudaMemcpy2D(device, pitch, in, in_pitch, row_bytes, height, cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status =
            cudaMemcpy2D(out, out_pitch, device, pitch, row_bytes, height, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return status;
}

int main() {
    // Images 3 wide and 2 high, in the corners of larger arrays.
    static int in[2][4] = {{11, 12, 13}, {21, 22, 23}}, out[40][5];
    cudaError_t status = round_trip(&in[0][0], sizeof in[0], &out[0][0], sizeof out[0], 3, 2);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 2; y++) printf("row %d: %d %d %d\n", y, out[y][0], out[y][1], out[y][2]);
    return status != cudaSuccess;
}
