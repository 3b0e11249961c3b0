// Exchanges the x and z axes of a scan that is already on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Copies the voxel at (x, y, z) of `in` to (z, y, x) of `out`. Both are pitched volumes of unsigned
// char on the device. The three sizes are those of `in`.
cudaError_t exchange_axes(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height,
                          size_t depth) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
}

int main() {
    Scan scan = load_scan();
    size_t width = scan.width, height = scan.height, depth = scan.depth;
    show_grey("before", scan.voxels + 35 * height * width, width, width, height);

    cudaPitchedPtr in = {}, out = {};
    cudaError_t status = cudaMalloc3D(&in, make_cudaExtent(width, height, depth));
    if (status == cudaSuccess) status = cudaMalloc3D(&out, make_cudaExtent(depth, height, width));
    if (status == cudaSuccess) status = cudaMemset(out.ptr, 0, out.pitch * height * width);
    // The slices of a whole volume follow each other, so it can be copied as one tall image.
    if (status == cudaSuccess)
        status = cudaMemcpy2D(in.ptr, in.pitch, scan.voxels, width, width, height * depth,
                              cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = exchange_axes(in, out, width, height, depth);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(scan.voxels, depth, out.ptr, out.pitch, depth, height * width,
                              cudaMemcpyDeviceToHost);

    if (status == cudaSuccess)
        show_grey("after", scan.voxels + 35 * height * depth, depth, depth, height);
    printf("status: %s\n", cudaGetErrorString(status));
    cudaFree(in.ptr);
    cudaFree(out.ptr);
    free(scan.voxels);
    return status != cudaSuccess;
}
