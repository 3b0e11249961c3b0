// Finds the edges in a scan. It goes in slabs, so that one slab can travel while the GPU works on
// another.
#include "../pictures.h"
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { SLOTS = 2 };

// All that one slab needs on its way. While one slot is at work, the host fills the other.
typedef struct {
    cudaStream_t stream;
    unsigned char *staging; // Pinned. The slab leaves from here, and its result comes back here.
    unsigned char *device_in, *device_out;
    unsigned char *destination; // Where in `out` that result belongs.
    size_t bytes;               // Of the slab in flight; 0 before the first.
} Slot;

__global__ void mark_edges(const unsigned char *in, unsigned char *out, size_t width,
                           size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y, z = blockIdx.z;
    if (x >= width) return;

    size_t i = (z * height + y) * width + x;
    int here = in[i], sum = 0;
    if (x + 1 < width) sum += abs(in[i + 1] - here);
    if (y + 1 < height) sum += abs(in[i + width] - here);
    out[i] = (unsigned char)min(2 * sum, 255);
}

// Work in one stream runs in order, so the download cannot overwrite `staging` before the upload
// has read it.
static cudaError_t start_slab(Slot *slot, const unsigned char *in, unsigned char *out, size_t width,
                              size_t height, size_t depth) {
    slot->destination = out;
    slot->bytes = width * height * depth;
    memcpy(slot->staging, in, slot->bytes);
    CHECK(cudaMemcpyAsync(slot->device_in, slot->staging, slot->bytes, cudaMemcpyHostToDevice,
                          slot->stream));
    dim3 grid((width + 127) / 128, height, depth);
    mark_edges<<<grid, 128, 0, slot->stream>>>(slot->device_in, slot->device_out, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpyAsync(slot->staging, slot->device_out, slot->bytes, cudaMemcpyDeviceToHost,
                           slot->stream);
}

// Waits for this slot's stream alone, so that the other one stays busy.
static cudaError_t finish_slab(const Slot *slot) {
    if (!slot->bytes) return cudaSuccess;
    CHECK(cudaStreamSynchronize(slot->stream));
    memcpy(slot->destination, slot->staging, slot->bytes);
    return cudaSuccess;
}

static cudaError_t run(Slot *slots, const unsigned char *in, unsigned char *out, size_t width,
                       size_t height, size_t depth, size_t slab_depth) {
    size_t slice_bytes = width * height, slab_bytes = slice_bytes * slab_depth;
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        CHECK(cudaStreamCreate(&slot->stream));
        CHECK(cudaMallocHost(&slot->staging, slab_bytes));
        CHECK(cudaMalloc(&slot->device_in, slab_bytes));
        CHECK(cudaMalloc(&slot->device_out, slab_bytes));
    }
    for (size_t z = 0, turn = 0; z < depth; z += slab_depth, turn++) {
        Slot *slot = &slots[turn % SLOTS];
        CHECK(finish_slab(slot));
        CHECK(start_slab(slot, in + z * slice_bytes, out + z * slice_bytes, width, height,
                         min(slab_depth, depth - z)));
    }
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) CHECK(finish_slab(slot));
    return cudaSuccess;
}

// Sets each voxel of `out` to the edge filter of `in`, working on `slab_depth` slices at a time.
// Both volumes are packed, and in pageable host memory.
cudaError_t find_edges(const unsigned char *in, unsigned char *out, size_t width, size_t height,
                       size_t depth, size_t slab_depth) {
    Slot slots[SLOTS] = {};
    cudaError_t status = run(slots, in, out, width, height, depth, slab_depth);
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        if (slot->stream) cudaStreamDestroy(slot->stream);
        cudaFreeHost(slot->staging);
        cudaFree(slot->device_in);
        cudaFree(slot->device_out);
    }
    return status;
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
