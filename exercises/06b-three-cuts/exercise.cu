// Cuts a scan along each of its three axes.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Makes three packed images from a packed scan. All four buffers are in host memory.
//   xy is `width` by `height`, and holds the voxels of slice `z`.
//   xz is `width` by `depth`, and holds row `y` of every slice.
//   yz is `height` by `depth`, and holds column `x` of every slice.
cudaError_t three_cuts(const unsigned char *scan, unsigned char *xy, unsigned char *xz,
                       unsigned char *yz, size_t width, size_t height, size_t depth, size_t x,
                       size_t y, size_t z) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t width = scan.width, height = scan.height, depth = scan.depth;
    unsigned char *xy = (unsigned char *)calloc(width * height, 1);
    unsigned char *xz = (unsigned char *)calloc(width * depth, 1);
    unsigned char *yz = (unsigned char *)calloc(height * depth, 1);
    cudaError_t status = three_cuts(scan.voxels, xy, xz, yz, width, height, depth, 38, 45, 35);
    show_grey("xy", xy, width, width, height);
    show_grey("xz", xz, width, width, depth);
    show_grey("yz", yz, height, height, depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(yz);
    free(xz);
    free(xy);
    free(scan.voxels);
    return status != cudaSuccess;
}
