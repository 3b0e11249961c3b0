// Sends a photograph to pitched memory on the GPU and back.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

cudaError_t round_trip(const uchar3 *in, size_t in_pitch, uchar3 *out, size_t out_pitch,
                       size_t width, size_t height) {
    // All three calls take a width in bytes. A pitch need not be a whole number of pixels, so none
    // is ever divided by the size of one.
    size_t row_bytes = width * sizeof(uchar3);
    uchar3 *device = NULL;
    size_t device_pitch = 0;
    CHECK(cudaMallocPitch(&device, &device_pitch, row_bytes, height));

    // No CHECK from here on, since an early return would leak the allocation.
    cudaError_t status =
        cudaMemcpy2D(device, device_pitch, in, in_pitch, row_bytes, height, cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(out, out_pitch, device, device_pitch, row_bytes, height,
                              cudaMemcpyDeviceToHost);
    cudaFree(device);
    return status;
}

int main() {
    Photograph photo = load_photograph();
    size_t packed_pitch = 3 * photo.width;
    size_t in_pitch = packed_pitch + 3, out_pitch = packed_pitch + 5;
    unsigned char *in = (unsigned char *)calloc(photo.height, in_pitch);
    unsigned char *out = (unsigned char *)calloc(photo.height, out_pitch);
    for (size_t y = 0; y < photo.height; y++)
        memcpy(in + y * in_pitch, photo.pixels + y * packed_pitch, packed_pitch);

    cudaError_t status =
        round_trip((uchar3 *)in, in_pitch, (uchar3 *)out, out_pitch, photo.width, photo.height);
    show_rgb("round-trip", out, out_pitch, photo.width, photo.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(out);
    free(in);
    free(photo.pixels);
    return status != cudaSuccess;
}
