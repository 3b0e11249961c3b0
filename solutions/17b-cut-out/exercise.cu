// Cuts a box out of a scan, and leaves a hole.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t copy_box(cudaPitchedPtr to, cudaPitchedPtr from, cudaPos from_pos,
                            cudaExtent box, cudaMemcpyKind kind) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.srcPtr = from;
    parms.srcPos = from_pos;
    parms.extent = box;
    parms.kind = kind;
    return cudaMemcpy3D(&parms);
}

// cudaMemset3D takes no position, so the pointer moves to the corner instead. The pitch and `ysize`
// stay those of the whole volume, because its rows and slices are still that far apart.
static cudaError_t clear_box(cudaPitchedPtr volume, cudaPos corner, cudaExtent box) {
    volume.ptr =
        (char *)volume.ptr + (corner.z * volume.ysize + corner.y) * volume.pitch + corner.x;
    return cudaMemset3D(volume, 0, box);
}

static cudaPitchedPtr packed(unsigned char *host, cudaExtent size) {
    return make_cudaPitchedPtr(host, size.width, size.width, size.height);
}

// `part` gets the voxels of the box, and in `scan` they become 0. Both are packed, and in host
// memory. The box's first voxel is in column `left` of row `top` of slice `front`.
cudaError_t cut_out(unsigned char *scan, unsigned char *part, size_t width, size_t height,
                    size_t depth, size_t left, size_t top, size_t front, size_t part_width,
                    size_t part_height, size_t part_depth) {
    // A voxel is one byte. With any other type, the first number of each of these needs a sizeof.
    cudaExtent whole = make_cudaExtent(width, height, depth);
    cudaExtent box = make_cudaExtent(part_width, part_height, part_depth);
    cudaPos corner = make_cudaPos(left, top, front);

    cudaPos origin = make_cudaPos(0, 0, 0);
    cudaPitchedPtr host_scan = packed(scan, whole), host_part = packed(part, box), device;
    CHECK(cudaMalloc3D(&device, whole));
    cudaError_t status = copy_box(device, host_scan, origin, whole, cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = copy_box(host_part, device, corner, box, cudaMemcpyDeviceToHost);
    if (status == cudaSuccess) status = clear_box(device, corner, box);
    if (status == cudaSuccess)
        status = copy_box(host_scan, device, origin, whole, cudaMemcpyDeviceToHost);
    cudaFree(device.ptr);
    return status;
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
