// Puts a scan into a CUDA array, and fetches one slice of it: the view from the side.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Copies `scan` into a CUDA array, and from there the voxels at one `x` to `slice`, which has
// `depth` rows of `height` floats. Both are packed, and in host memory.
cudaError_t slice_through_array(const float *scan, float *slice, size_t width, size_t height,
                                size_t depth, size_t x) {
    // Write this function.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t count = scan.width * scan.height * scan.depth, pixel_count = scan.height * scan.depth;
    float *voxels = (float *)malloc(count * sizeof(float));
    for (size_t i = 0; i < count; i++) voxels[i] = scan.voxels[i];

    float *slice = (float *)calloc(pixel_count, sizeof(float));
    cudaError_t status =
        slice_through_array(voxels, slice, scan.width, scan.height, scan.depth, 35);

    unsigned char *grey = (unsigned char *)malloc(pixel_count);
    for (size_t i = 0; i < pixel_count; i++) grey[i] = (unsigned char)slice[i];
    show_grey("side-view", grey, scan.height, scan.height, scan.depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(grey);
    free(slice);
    free(voxels);
    free(scan.voxels);
    return status != cudaSuccess;
}
