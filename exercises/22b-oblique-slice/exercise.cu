// Cuts a scan along a tilted plane. The texture unit does the blending.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Sets pixel (x, y) of `slice` to the value of `scan` at (x, y, z), where in real numbers
//     z = corner_z + x / 4 - y / 2.
// Both are packed, and in host memory.
cudaError_t oblique_slice(const float *scan, float *slice, size_t width, size_t height,
                          size_t depth, size_t corner_z) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t count = scan.width * scan.height * scan.depth, pixel_count = scan.width * scan.height;
    float *voxels = (float *)malloc(count * sizeof(float));
    for (size_t i = 0; i < count; i++) voxels[i] = scan.voxels[i];

    float *slice = (float *)calloc(pixel_count, sizeof(float));
    cudaError_t status = oblique_slice(voxels, slice, scan.width, scan.height, scan.depth, 56);

    unsigned char *grey = (unsigned char *)malloc(pixel_count);
    for (size_t i = 0; i < pixel_count; i++) grey[i] = (unsigned char)slice[i];
    show_grey("oblique", grey, scan.width, scan.width, scan.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(grey);
    free(slice);
    free(voxels);
    free(scan.voxels);
    return status != cudaSuccess;
}
