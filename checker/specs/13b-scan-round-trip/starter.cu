// Sends a scan into pitched device memory and brings it back.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// `in` is packed. The rows of `out` lie `out_pitch` bytes apart, and each of its slices has
// `height` rows. Both are in host memory.
cudaError_t round_trip(const unsigned char *in, unsigned char *out, size_t out_pitch, size_t width,
                       size_t height, size_t depth) {
    // Write this function. It needs no kernel.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t pitch = scan.width + 5, slice_pitch = pitch * scan.height;
    unsigned char *back = (unsigned char *)calloc(slice_pitch * scan.depth, 1);
    cudaError_t status = round_trip(scan.voxels, back, pitch, scan.width, scan.height, scan.depth);
    // Slice 35, and then row 45 of every slice: an image whose rows lie a whole slice apart.
    show_grey("from-above", back + 35 * slice_pitch, pitch, scan.width, scan.height);
    show_grey("from-the-front", back + 45 * pitch, slice_pitch, scan.width, scan.depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(back);
    free(scan.voxels);
    return status != cudaSuccess;
}
