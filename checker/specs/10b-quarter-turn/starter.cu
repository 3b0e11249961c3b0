// Turns a photograph by a right angle on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Turns `in`, which is `width` by `height`, clockwise into `out`, which is `height` by `width`.
// Both are packed, and in host memory.
cudaError_t quarter_turn(const uchar3 *in, uchar3 *out, size_t width, size_t height) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Photograph photo = load_photograph();
    // Only the first 170 rows, so that the two images get different pitches.
    size_t width = photo.width, height = 170;
    show_rgb("before", photo.pixels, width * sizeof(uchar3), width, height);

    uchar3 *turned = (uchar3 *)calloc(width * height, sizeof(uchar3));
    cudaError_t status = quarter_turn((const uchar3 *)photo.pixels, turned, width, height);
    show_rgb("turned", turned, height * sizeof(uchar3), height, width);
    printf("status: %s\n", cudaGetErrorString(status));
    free(turned);
    free(photo.pixels);
    return status != cudaSuccess;
}
