// Halves an 8-bit image of 4 × 2 pixels. One filtered read gives the average of four pixels.
#include <math.h>
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Texels 0 and 1 have their centres at 0.5 and 1.5, so coordinate 1 blends them evenly.
__global__ void halve(cudaTextureObject_t texture, float *out) {
    unsigned x = threadIdx.x;
    out[x] = 255 * tex2D<float>(texture, 2.0f * (float)x + 1, 1);
}

static cudaError_t make_texture(cudaTextureObject_t *texture, cudaArray_t array) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;

    cudaTextureDesc reading = {};
    reading.filterMode = cudaFilterModeLinear;
    reading.readMode =
        cudaReadModeNormalizedFloat; // Bytes from 0 to 255 become floats from 0 to 1.
    reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
    return cudaCreateTextureObject(texture, &resource, &reading, NULL);
}

static cudaError_t run(float *out, cudaArray_t *array, cudaTextureObject_t *texture,
                       float **device) {
    const unsigned char image[2][4] = {{10, 20, 100, 200}, {30, 40, 100, 200}};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
    CHECK(cudaMallocArray(array, &format, 4, 2));
    CHECK(cudaMemcpy2DToArray(*array, 0, 0, image, 4, 4, 2, cudaMemcpyHostToDevice));
    CHECK(make_texture(texture, *array));
    CHECK(cudaMalloc(device, 2 * sizeof(float)));
    halve<<<1, 2>>>(*texture, *device);
    CHECK(cudaGetLastError());
    return cudaMemcpy(out, *device, 2 * sizeof(float), cudaMemcpyDeviceToHost);
}

int main() {
    float out[2] = {}, *device = NULL;
    cudaArray_t array = NULL;
    cudaTextureObject_t texture = 0;
    cudaError_t status = run(out, &array, &texture, &device);
    if (texture) cudaDestroyTextureObject(texture);
    cudaFreeArray(array);
    cudaFree(device);

    int wrong = (roundf(out[0]) != 25) + (roundf(out[1]) != 150);
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
