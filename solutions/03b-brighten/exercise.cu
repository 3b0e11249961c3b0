// Brightens a photograph on the GPU.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

const unsigned THREADS_PER_BLOCK = 256;

__global__ void brighten_each(unsigned char *values, size_t count, unsigned gain) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    // A byte would keep only the product's lowest 8 bits, and turn the brightest places dark.
    unsigned product = values[i] * gain;
    values[i] = product > 255 ? 255 : product;
}

static cudaError_t run(const unsigned char *in, unsigned char *out, unsigned char *device,
                       size_t count, unsigned gain) {
    CHECK(cudaMemcpy(device, in, count, cudaMemcpyHostToDevice));
    unsigned blocks = (count + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
    brighten_each<<<blocks, THREADS_PER_BLOCK>>>(device, count, gain);
    CHECK(cudaGetLastError());
    return cudaMemcpy(out, device, count, cudaMemcpyDeviceToHost);
}

// `run` may return early, so the memory is allocated and freed out here.
cudaError_t brighten(const unsigned char *in, unsigned char *out, size_t count, unsigned gain) {
    unsigned char *device = NULL;
    CHECK(cudaMalloc(&device, count));
    cudaError_t status = run(in, out, device, count, gain);
    cudaFree(device);
    return status;
}

int main() {
    Photograph photo = load_photograph();
    size_t row_bytes = 3 * photo.width, count = row_bytes * photo.height;
    // As if it had been taken with a quarter of the light.
    for (size_t i = 0; i < count; i++) photo.pixels[i] /= 4;
    show_rgb("dark", photo.pixels, row_bytes, photo.width, photo.height);

    unsigned char *bright = (unsigned char *)calloc(count, 1);
    cudaError_t status = brighten(photo.pixels, bright, count, 5);
    show_rgb("brightened", bright, row_bytes, photo.width, photo.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(bright);
    free(photo.pixels);
    return status != cudaSuccess;
}
