// Works out a 7-point stencil on the GPU: at each voxel, the sum of its six neighbours less six
// times the voxel itself. A neighbour outside the volume counts as 0.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Rows lie `pitch` bytes apart, so step in bytes and only then view the row as floats.
__device__ float *row_at(cudaPitchedPtr volume, size_t y, size_t z) {
    return (float *)((char *)volume.ptr + (z * volume.ysize + y) * volume.pitch);
}

// The results go to a second volume. If they went into `in`, a thread could read a neighbour that
// another thread had already replaced.
__global__ void stencil(cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height,
                        size_t depth) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    size_t z = (size_t)blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= width || y >= height || z >= depth) return;

    // Each border is tested before the read. Past the end of a row lies padding, not a zero.
    const float *row = row_at(in, y, z);
    float sum = -6 * row[x];
    if (x > 0) sum += row[x - 1];
    if (x + 1 < width) sum += row[x + 1];
    if (y > 0) sum += row_at(in, y - 1, z)[x];
    if (y + 1 < height) sum += row_at(in, y + 1, z)[x];
    if (z > 0) sum += row_at(in, y, z - 1)[x];
    if (z + 1 < depth) sum += row_at(in, y, z + 1)[x];
    row_at(out, y, z)[x] = sum;
}

static cudaError_t copy(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent,
                        cudaMemcpyKind kind) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.srcPtr = from;
    parms.extent = extent;
    parms.kind = kind;
    return cudaMemcpy3D(&parms);
}

static cudaError_t run(const float *in, float *out, cudaPitchedPtr *device_in,
                       cudaPitchedPtr *device_out, size_t width, size_t height, size_t depth) {
    cudaExtent extent = make_cudaExtent(width * sizeof(float), height, depth);
    CHECK(cudaMalloc3D(device_in, extent));
    CHECK(cudaMalloc3D(device_out, extent));
    cudaPitchedPtr host_in = make_cudaPitchedPtr((void *)in, extent.width, width, height);
    cudaPitchedPtr host_out = make_cudaPitchedPtr(out, extent.width, width, height);
    CHECK(copy(*device_in, host_in, extent, cudaMemcpyHostToDevice));

    dim3 block(16, 4, 2);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y,
              (depth + block.z - 1) / block.z);
    stencil<<<grid, block>>>(*device_in, *device_out, width, height, depth);
    CHECK(cudaGetLastError());
    return copy(host_out, *device_out, extent, cudaMemcpyDeviceToHost);
}

cudaError_t laplacian(const float *in, float *out, size_t width, size_t height, size_t depth) {
    cudaPitchedPtr device_in = {}, device_out = {};
    cudaError_t status = run(in, out, &device_in, &device_out, width, height, depth);
    cudaFree(device_in.ptr);
    cudaFree(device_out.ptr);
    return status;
}

int main() {
    float in[2][3][4] = {}, out[2][3][4] = {};
    in[0][1][1] = 1;
    cudaError_t status = laplacian(&in[0][0][0], &out[0][0][0], 4, 3, 2);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 3; y++) {
        for (int z = 0; z < 2; z++)
            printf("    z=%d:%3g%3g%3g%3g", z, out[z][y][0], out[z][y][1], out[z][y][2],
                   out[z][y][3]);
        printf("\n");
    }
    return status != cudaSuccess;
}
