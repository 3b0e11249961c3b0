// Sends a scan into pitched device memory and brings it back.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t copy(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent,
                        cudaMemcpyKind kind) {
    // The runtime also reads the positions and arrays, so they must be zero.
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.srcPtr = from;
    parms.extent = extent;
    parms.kind = kind;
    return cudaMemcpy3D(&parms);
}

// `in` is packed. The rows of `out` lie `out_pitch` bytes apart, and each of its slices has
// `height` rows. Both are in host memory.
cudaError_t round_trip(const unsigned char *in, unsigned char *out, size_t out_pitch, size_t width,
                       size_t height, size_t depth) {
    // A voxel is one byte. With any other type, `row_bytes` needs a sizeof.
    size_t row_bytes = width;
    cudaExtent extent = make_cudaExtent(row_bytes, height, depth);
    cudaPitchedPtr device;
    CHECK(cudaMalloc3D(&device, extent));

    // One extent says what moves. Each of the three buffers has a pitch of its own.
    cudaPitchedPtr host_in = make_cudaPitchedPtr((void *)in, row_bytes, row_bytes, height);
    cudaPitchedPtr host_out = make_cudaPitchedPtr(out, out_pitch, row_bytes, height);
    cudaError_t status = copy(device, host_in, extent, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = copy(host_out, device, extent, cudaMemcpyDeviceToHost);
    cudaFree(device.ptr);
    return status;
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
