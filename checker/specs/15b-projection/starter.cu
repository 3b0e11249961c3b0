// Makes a maximum-intensity projection of a scan.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Sets each pixel of `image`, which is `width` by `height`, to the largest voxel of `scan` that has
// the same x and y. Both are packed, and in host memory.
cudaError_t project(const unsigned char *scan, unsigned char *image, size_t width, size_t height,
                    size_t depth) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t pixels = scan.width * scan.height;
    show_grey("one-slice", scan.voxels + 35 * pixels, scan.width, scan.width, scan.height);

    unsigned char *image = (unsigned char *)calloc(pixels, 1);
    cudaError_t status = project(scan.voxels, image, scan.width, scan.height, scan.depth);
    show_grey("projection", image, scan.width, scan.width, scan.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(image);
    free(scan.voxels);
    return status != cudaSuccess;
}
