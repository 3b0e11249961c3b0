// Loads a packed volume into a pitched one on the GPU, and triples it there. It goes in slabs of
// `slab_depth` slices, so that one slab can travel while another is worked on.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { SLOTS = 2 };

// While the GPU works on one slot's slab, the host fills the other slot's buffer.
typedef struct {
    float *staging;
    cudaStream_t stream;
} Slot;

__global__ void triple(cudaPitchedPtr slab, size_t width) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    float *row = (float *)((char *)slab.ptr + (blockIdx.z * slab.ysize + blockIdx.y) * slab.pitch);
    if (x < width) row[x] *= 3;
}

static cudaError_t send_slab(Slot slot, const float *in, cudaPitchedPtr slab, size_t width,
                             size_t height, size_t depth) {
    size_t row_bytes = width * sizeof(float);
    // This slot's previous copy may still be reading the buffer. Wait only for this stream, and as
    // late as possible, so that the other stream stays busy.
    CHECK(cudaStreamSynchronize(slot.stream));
    memcpy(slot.staging, in, row_bytes * height * depth);

    // The copy and the kernel are in the same stream, so the kernel starts after the copy.
    cudaMemcpy3DParms parms = {};
    parms.srcPtr = make_cudaPitchedPtr(slot.staging, row_bytes, width, height);
    parms.dstPtr = slab;
    parms.extent = make_cudaExtent(row_bytes, height, depth);
    parms.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3DAsync(&parms, slot.stream));

    dim3 grid((width + 63) / 64, height, depth);
    triple<<<grid, 64, 0, slot.stream>>>(slab, width);
    return cudaGetLastError();
}

static cudaError_t run(Slot *slots, const float *in, cudaPitchedPtr volume, size_t width,
                       size_t height, size_t depth, size_t slab_depth) {
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        CHECK(cudaMallocHost(&slot->staging, width * height * slab_depth * sizeof(float)));
        CHECK(cudaStreamCreate(&slot->stream));
    }
    for (size_t z = 0, turn = 0; z < depth; z += slab_depth, turn++) {
        cudaPitchedPtr slab = volume;
        slab.ptr = (char *)volume.ptr + z * volume.ysize * volume.pitch;
        CHECK(send_slab(slots[turn % SLOTS], in + z * height * width, slab, width, height,
                        min(slab_depth, depth - z)));
    }
    return cudaDeviceSynchronize();
}

cudaError_t load_tripled(const float *in, cudaPitchedPtr volume, size_t width, size_t height,
                         size_t depth, size_t slab_depth) {
    Slot slots[SLOTS] = {};
    cudaError_t status = run(slots, in, volume, width, height, depth, slab_depth);
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        if (slot->stream) cudaStreamDestroy(slot->stream);
        cudaFreeHost(slot->staging);
    }
    return status;
}

int main() {
    enum { SIDE = 256, DEPTH = 6 };
    static float in[DEPTH][SIDE][SIDE];
    for (int z = 0; z < DEPTH; z++) in[z][SIDE - 1][0] = (float)(z + 1);
    cudaPitchedPtr volume = {};
    cudaError_t status = cudaMalloc3D(&volume, make_cudaExtent(sizeof in[0][0], SIDE, DEPTH));
    if (status == cudaSuccess) status = load_tripled(&in[0][0][0], volume, SIDE, SIDE, DEPTH, 1);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int z = 0; z < DEPTH && status == cudaSuccess; z++) {
        float value = 0;
        char *last_row = (char *)volume.ptr + (z * SIDE + SIDE - 1) * volume.pitch;
        status = cudaMemcpy(&value, last_row, sizeof value, cudaMemcpyDeviceToHost);
        printf("slice %d: %d became %g\n", z, z + 1, value);
    }
    cudaFree(volume.ptr);
    return status != cudaSuccess;
}
