// Turns a photograph by a right angle on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Each thread moves the pixel in column x of row y of the input.
__global__ void turn(const uchar3 *in, size_t in_pitch, uchar3 *out, size_t out_pitch, size_t width,
                     size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    // A pitch need not be a multiple of 3, so rows are found in bytes, each by its own pitch.
    const uchar3 *in_row = (const uchar3 *)((const char *)in + y * in_pitch);
    uchar3 *out_row = (uchar3 *)((char *)out + x * out_pitch);
    // The top row becomes the last column.
    out_row[height - 1 - y] = in_row[x];
}

static cudaError_t run(const uchar3 *in, uchar3 *out, uchar3 **device_in, uchar3 **device_out,
                       size_t width, size_t height) {
    size_t in_row_bytes = width * sizeof(uchar3), out_row_bytes = height * sizeof(uchar3);
    size_t in_pitch = 0, out_pitch = 0;
    CHECK(cudaMallocPitch(device_in, &in_pitch, in_row_bytes, height));
    CHECK(cudaMallocPitch(device_out, &out_pitch, out_row_bytes, width));
    CHECK(cudaMemcpy2D(*device_in, in_pitch, in, in_row_bytes, in_row_bytes, height,
                       cudaMemcpyHostToDevice));

    // The threads are numbered by the input's pixels, so the grid covers the input.
    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    turn<<<grid, block>>>(*device_in, in_pitch, *device_out, out_pitch, width, height);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(out, out_row_bytes, *device_out, out_pitch, out_row_bytes, width,
                        cudaMemcpyDeviceToHost);
}

// Turns `in`, which is `width` by `height`, clockwise into `out`, which is `height` by `width`.
// Both are packed, and in host memory.
cudaError_t quarter_turn(const uchar3 *in, uchar3 *out, size_t width, size_t height) {
    uchar3 *device_in = NULL, *device_out = NULL;
    cudaError_t status = run(in, out, &device_in, &device_out, width, height);
    cudaFree(device_in);
    cudaFree(device_out);
    return status;
}

int main() {
    Photograph photo = load_photograph();
    // Only the first 170 rows, so that the two images get different pitches.
    size_t width = photo.width, height = 170;
    show_rgb("before", photo.pixels, width * sizeof(uchar3), width, height);

    uchar3 *turned = (uchar3 *)calloc(width * height, sizeof(uchar3));
    cudaError_t status = quarter_turn((const uchar3 *)photo.pixels, turned, width, height);
    show_rgb("turned", turned, height * sizeof(uchar3), height, width);
    printf("status: %s\n", cudaGetErrorString(status));
    free(turned);
    free(photo.pixels);
    return status != cudaSuccess;
}
