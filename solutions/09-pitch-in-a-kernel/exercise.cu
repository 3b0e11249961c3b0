// Turns round every arrow in an image of 3D vectors, with one thread for each row.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void reverse_rows(float3 *image, size_t pitch, size_t width, size_t height) {
    size_t y = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= height) return;
    // The pitch is in bytes, so step in bytes and only then view the row as float3. Dividing it by
    // sizeof(float3) would be wrong: a pitch need not be a multiple of 12.
    float3 *row = (float3 *)((char *)image + y * pitch);
    for (size_t x = 0; x < width; x++) {
        float3 arrow = row[x];
        row[x] = make_float3(-arrow.x, -arrow.y, -arrow.z);
    }
}

static cudaError_t run(const float3 *in, float3 *out, float3 *device, size_t pitch, size_t width,
                       size_t height) {
    size_t row_bytes = width * sizeof(float3);
    CHECK(cudaMemcpy2D(device, pitch, in, row_bytes, row_bytes, height, cudaMemcpyHostToDevice));
    reverse_rows<<<(height + 63) / 64, 64>>>(device, pitch, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(out, row_bytes, device, pitch, row_bytes, height, cudaMemcpyDeviceToHost);
}

cudaError_t reverse_arrows(const float3 *in, float3 *out, size_t width, size_t height) {
    float3 *device = NULL;
    size_t pitch = 0;
    CHECK(cudaMallocPitch(&device, &pitch, width * sizeof(float3), height));
    cudaError_t status = run(in, out, device, pitch, width, height);
    cudaFree(device);
    return status;
}

int main() {
    float3 in[3][2], out[3][2] = {};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 2; x++) in[y][x] = make_float3((float)(10 * y + x + 11), 1, 2);
    cudaError_t status = reverse_arrows(&in[0][0], &out[0][0], 2, 3);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 3; y++)
        printf("row %d: %g %g became %g %g\n", y, in[y][0].x, in[y][1].x, out[y][0].x, out[y][1].x);
    return status != cudaSuccess;
}
