// Brightens a photograph on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Sets each of the `count` bytes of `out` to `gain` times that byte of `in`, or to 255 if the
// product is larger. Both arrays are in host memory.
cudaError_t brighten(const unsigned char *in, unsigned char *out, size_t count, unsigned gain) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Photograph photo = load_photograph();
    size_t row_bytes = 3 * photo.width, count = row_bytes * photo.height;
    // As if it had been taken with a quarter of the light.
    for (size_t i = 0; i < count; i++) photo.pixels[i] /= 4;
    show_rgb("dark", photo.pixels, row_bytes, photo.width, photo.height);

    unsigned char *bright = (unsigned char *)calloc(count, 1);
    cudaError_t status = brighten(photo.pixels, bright, count, 5);
    show_rgb("brightened", bright, row_bytes, photo.width, photo.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(bright);
    free(photo.pixels);
    return status != cudaSuccess;
}
