// Overwrites the plane of a volume at one x, as a simulation does with its border at every step.
// `face` is on the host: `depth` runs of `height` floats. `spare` is device memory with room for as
// many, which the caller lends for any use.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__device__ float *row_at(cudaPitchedPtr volume, size_t y, size_t z) {
    return (float *)((char *)volume.ptr + (z * volume.ysize + y) * volume.pitch);
}

// Each store goes to a different row, whatever the order of the threads. But the loads can be
// coalesced, so neighbouring threads take neighbouring floats of the packed face.
__global__ void unpack(cudaPitchedPtr volume, const float *packed, size_t x, size_t height,
                       size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) row_at(volume, i % height, i / height)[x] = packed[i];
}

// Each row of a copy takes a fixed time, and here a row is one float. So the face goes to the
// device as one long row. A kernel, which handles thousands of rows at once, then puts it in place.
cudaError_t set_x_face(cudaPitchedPtr volume, const float *face, float *spare, size_t x,
                       size_t height, size_t depth) {
    size_t count = height * depth;
    CHECK(cudaMemcpy(spare, face, count * sizeof(float), cudaMemcpyHostToDevice));
    unpack<<<(count + 255) / 256, 256>>>(volume, spare, x, height, count);
    CHECK(cudaGetLastError());
    return cudaDeviceSynchronize();
}

int main() {
    float face[2][2] = {{1, 2}, {3, 4}}, rows[4][3] = {}, *spare = NULL;
    cudaPitchedPtr volume = {};
    cudaExtent extent = make_cudaExtent(sizeof rows[0], 2, 2);
    cudaError_t status = cudaMalloc3D(&volume, extent);
    if (status == cudaSuccess) status = cudaMemset3D(volume, 0, extent);
    if (status == cudaSuccess) status = cudaMalloc(&spare, sizeof face);
    if (status == cudaSuccess) status = set_x_face(volume, &face[0][0], spare, 2, 2, 2);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(rows, extent.width, volume.ptr, volume.pitch, extent.width, 4,
                              cudaMemcpyDeviceToHost);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int i = 0; i < 4; i++)
        printf("z=%d y=%d: %g %g %g\n", i / 2, i % 2, rows[i][0], rows[i][1], rows[i][2]);
    cudaFree(volume.ptr);
    cudaFree(spare);
    return status != cudaSuccess;
}
