// Sends a photograph to pitched memory on the GPU and back.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Copies an image of `width` by `height` pixels from `in` to pitched device memory, and from there
// to `out`. Both are in host memory, and their pitches are in bytes.
cudaError_t round_trip(const uchar3 *in, size_t in_pitch, uchar3 *out, size_t out_pitch,
                       size_t width, size_t height) {
    // Write this function.
    return cudaSuccess;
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
