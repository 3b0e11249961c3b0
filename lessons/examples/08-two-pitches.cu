// Carries an image of doubles from padded host rows to the device, and back into packed rows.
#include <stdio.h>

int main() {
    const size_t width = 3, height = 2;
    double padded[height][4] = {{10, 11, 12}, {20, 21, 22}}, packed[height][width] = {{0}};
    size_t row_bytes = width * sizeof(double); // 24
    size_t padded_pitch = sizeof padded[0];    // 32
    size_t packed_pitch = sizeof packed[0];    // 24

    // In both copies, each pointer is followed by the pitch that has its name.
    double *device = NULL;
    size_t device_pitch = 0;
    cudaError_t status = cudaMallocPitch(&device, &device_pitch, row_bytes, height);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(device, device_pitch, padded, padded_pitch, row_bytes, height,
                              cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(packed, packed_pitch, device, device_pitch, row_bytes, height,
                              cudaMemcpyDeviceToHost);
    cudaFree(device);

    int wrong = 0;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) wrong += packed[y][x] != padded[y][x];
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
