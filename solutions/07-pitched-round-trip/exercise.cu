// Sends a packed image into pitched device memory and brings it back.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t upload(const float *in, float *device, size_t pitch, size_t width,
                          size_t height) {
    size_t row_bytes = width * sizeof(float);
    // On the device, rows lie `pitch` bytes apart, and only a 2D copy can leave those gaps. On the
    // host they are packed, so the pitch there is just the length of a row.
    return cudaMemcpy2D(device, pitch, in, row_bytes, row_bytes, height, cudaMemcpyHostToDevice);
}

static cudaError_t download(float *out, const float *device, size_t pitch, size_t width,
                            size_t height) {
    size_t row_bytes = width * sizeof(float);
    return cudaMemcpy2D(out, row_bytes, device, pitch, row_bytes, height, cudaMemcpyDeviceToHost);
}

cudaError_t round_trip(const float *in, float *out, size_t width, size_t height) {
    float *device = NULL;
    size_t pitch = 0;
    CHECK(cudaMallocPitch(&device, &pitch, width * sizeof(float), height));
    cudaError_t status = upload(in, device, pitch, width, height);
    if (status == cudaSuccess) status = download(out, device, pitch, width, height);
    cudaFree(device);
    return status;
}

int main() {
    float in[3][4] = {{11, 12, 13, 14}, {21, 22, 23, 24}, {31, 32, 33, 34}}, out[3][4] = {{0}};
    cudaError_t status = round_trip(&in[0][0], &out[0][0], 4, 3);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 3; y++)
        printf("row %d: %g %g %g %g\n", y, out[y][0], out[y][1], out[y][2], out[y][3]);
    return status != cudaSuccess;
}
