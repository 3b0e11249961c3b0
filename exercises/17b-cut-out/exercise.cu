// Cuts a box out of a scan, and leaves a hole.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// `part` gets the voxels of the box, and in `scan` they become 0. Both are packed, and in host
// memory. The box's first voxel is in column `left` of row `top` of slice `front`.
cudaError_t cut_out(unsigned char *scan, unsigned char *part, size_t width, size_t height,
                    size_t depth, size_t left, size_t top, size_t front, size_t part_width,
                    size_t part_height, size_t part_depth) {
    // Write this function. It needs no kernel.
    return cudaSuccess;
}

int main() {
    enum { LEFT = 16, TOP = 24, FRONT = 18, PART_WIDTH = 36, PART_HEIGHT = 40, PART_DEPTH = 26 };
    static unsigned char part[PART_DEPTH][PART_HEIGHT][PART_WIDTH];
    Scan scan = load_scan();
    size_t width = scan.width, height = scan.height, depth = scan.depth;
    cudaError_t status = cut_out(scan.voxels, &part[0][0][0], width, height, depth, LEFT, TOP,
                                 FRONT, PART_WIDTH, PART_HEIGHT, PART_DEPTH);
    // Slice 35 of the scan, in both volumes, and then row 45 of every slice.
    show_grey("part", part[35 - FRONT], PART_WIDTH, PART_WIDTH, PART_HEIGHT);
    show_grey("from-above", scan.voxels + 35 * width * height, width, width, height);
    show_grey("from-the-front", scan.voxels + 45 * width, width * height, width, depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(scan.voxels);
    return status != cudaSuccess;
}
