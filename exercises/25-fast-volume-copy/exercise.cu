// copy_volume does what cudaMemcpy3D does with cudaMemcpyDefault, by one of three routes.
//
// The copy follows earlier work in the default stream. If either side is host memory, it is
// complete on return. The boxes must not overlap, and only one thread may call it at a time.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static const size_t STAGING_BYTES = 2 << 20;
static const unsigned THREADS = 256;

// One end of a copy: the box's first byte, and the steps to its next row and its next slice.
typedef struct {
    char *first;
    size_t pitch, slice_pitch;
} Side;

typedef struct {
    Side dst, src;
    size_t width, height, depth; // The width is in bytes.
} Box;

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

__host__ __device__ static char *byte_at(Side side, size_t x, size_t y, size_t z) {
    return side.first + z * side.slice_pitch + y * side.pitch + x;
}

// Cuts a box into pieces of at most `limit` bytes: whole slices if they fit, or else whole rows,
// or else parts of a row. Gives piece number `index`, or false if there are not that many.
static bool cut(Box box, size_t limit, size_t index, Box *piece) {
    size_t width = min(box.width, limit);
    size_t height = min(box.height, limit / width);
    size_t depth = min(box.depth, limit / (width * height));
    size_t across = divide_up(box.width, width), down = divide_up(box.height, height);
    size_t x = index % across * width;
    size_t y = index / across % down * height;
    size_t z = index / across / down * depth;
    if (z >= box.depth) return false;
    *piece = box;
    piece->dst.first = byte_at(box.dst, x, y, z);
    piece->src.first = byte_at(box.src, x, y, z);
    piece->width = min(width, box.width - x);
    piece->height = min(height, box.height - y);
    piece->depth = min(depth, box.depth - z);
    return true;
}

static cudaError_t copy_by_runtime(Box box) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = {box.dst.first, box.dst.pitch, 0, box.dst.slice_pitch / box.dst.pitch};
    parms.srcPtr = {box.src.first, box.src.pitch, 0, box.src.slice_pitch / box.src.pitch};
    parms.extent = make_cudaExtent(box.width, box.height, box.depth);
    parms.kind = cudaMemcpyDefault;
    return cudaMemcpy3D(&parms);
}

__global__ void copy_rows(Box box) {
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = row % box.height, z = row / box.height;
    if (z >= box.depth) return;
    char *to = byte_at(box.dst, 0, y, z), *from = byte_at(box.src, 0, y, z);
    for (size_t x = 0; x < box.width; x++) to[x] = from[x];
}

static cudaError_t copy_by_kernel(Box box) {
    copy_rows<<<divide_up(box.height * box.depth, THREADS), THREADS>>>(box);
    return cudaGetLastError();
}

// Between pinned memory and the device. The host may use its side as soon as this returns.
static cudaError_t copy_over_link(Box box) {
    CHECK(copy_by_runtime(box));
    return cudaStreamSynchronize(0);
}

static void copy_on_host(Box box) {
    for (size_t z = 0; z < box.depth; z++)
        for (size_t y = 0; y < box.height; y++)
            memcpy(byte_at(box.dst, 0, y, z), byte_at(box.src, 0, y, z), box.width);
}

// Between pageable memory and the device, a piece at a time, through a pinned buffer in which the
// piece lies packed. Pinning is slow, so the buffer is kept for the next call.
static cudaError_t copy_staged(Box box, bool is_upload) {
    static char *staging;
    if (!staging) CHECK(cudaMallocHost(&staging, STAGING_BYTES));
    Box piece;
    for (size_t i = 0; cut(box, STAGING_BYTES, i, &piece); i++) {
        Box fill = piece, drain = piece;
        fill.dst = drain.src = {staging, piece.width, piece.width * piece.height};
        if (is_upload) copy_on_host(fill);
        CHECK(copy_over_link(is_upload ? drain : fill));
        if (!is_upload) copy_on_host(drain);
    }
    return cudaSuccess;
}

typedef enum { PAGEABLE, PINNED, DEVICE } Memory;

// Says what memory a volume is in, and where its box lies.
static cudaError_t locate(cudaPitchedPtr volume, cudaPos pos, Memory *memory, Side *side) {
    cudaPointerAttributes found;
    CHECK(cudaPointerGetAttributes(&found, volume.ptr));
    *memory = found.type == cudaMemoryTypeUnregistered ? PAGEABLE
              : found.type == cudaMemoryTypeHost       ? PINNED
                                                       : DEVICE;
    *side = {(char *)volume.ptr, volume.pitch, volume.pitch * volume.ysize};
    side->first = byte_at(*side, pos.x, pos.y, pos.z);
    return cudaSuccess;
}

cudaError_t copy_volume(cudaPitchedPtr dst, cudaPos dst_pos, cudaPitchedPtr src, cudaPos src_pos,
                        cudaExtent extent) {
    if (!extent.width || !extent.height || !extent.depth) return cudaSuccess;
    Box box = {{}, {}, extent.width, extent.height, extent.depth};
    Memory to, from;
    CHECK(locate(dst, dst_pos, &to, &box.dst));
    CHECK(locate(src, src_pos, &from, &box.src));
    if (to == DEVICE && from == DEVICE) return copy_by_kernel(box);
    if (to != DEVICE && from != DEVICE) return copy_by_runtime(box);
    if (to == PINNED || from == PINNED) return copy_over_link(box);
    return copy_staged(box, to == DEVICE);
}

// Sends one x face into a volume and fetches it back.
int main() {
    static int face[256][256], back[256][256];
    for (int z = 0; z < 256; z++)
        for (int y = 0; y < 256; y++) face[z][y] = z * 256 + y;
    cudaExtent extent = make_cudaExtent(sizeof(int), 256, 256);
    cudaPos at = make_cudaPos(5 * sizeof(int), 0, 0);
    cudaPitchedPtr volume = {};
    cudaError_t status = cudaMalloc3D(&volume, make_cudaExtent(16 * sizeof(int), 256, 256));
    if (!status) status = copy_volume(volume, at, {face, sizeof(int), 1, 256}, {}, extent);
    if (!status) status = copy_volume({back, sizeof(int), 1, 256}, {}, volume, at, extent);
    bool is_same = memcmp(face, back, sizeof face) == 0;
    printf("status: %s\nthe face came back %s\n", cudaGetErrorString(status),
           is_same ? "unchanged" : "changed");
    cudaFree(volume.ptr);
    return status != cudaSuccess || !is_same;
}
