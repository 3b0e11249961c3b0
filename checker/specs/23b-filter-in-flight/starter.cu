// Finds the edges in a scan. It goes in slabs, so that one slab can travel while the GPU works on
// another.
#include "../pictures.h"
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Sets each voxel of `out` to the edge filter of `in`, working on `slab_depth` slices at a time.
// Both volumes are packed, and in pageable host memory.
cudaError_t find_edges(const unsigned char *in, unsigned char *out, size_t width, size_t height,
                       size_t depth, size_t slab_depth) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t slice_bytes = scan.width * scan.height;
    show_grey("slice", scan.voxels + 36 * slice_bytes, scan.width, scan.width, scan.height);

    unsigned char *edges = (unsigned char *)calloc(slice_bytes, scan.depth);
    cudaError_t status = find_edges(scan.voxels, edges, scan.width, scan.height, scan.depth, 8);
    show_grey("edges", edges + 36 * slice_bytes, scan.width, scan.width, scan.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(edges);
    free(scan.voxels);
    return status != cudaSuccess;
}
