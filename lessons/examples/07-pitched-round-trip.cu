// Sends two packed rows of three shorts into pitched memory, and brings them back.
#include <stdio.h>
#include <string.h>

int main() {
    const size_t width = 3, height = 2;
    short in[height][width] = {{10, 11, 12}, {20, 21, 22}}, out[height][width] = {{0}};
    size_t row_bytes = width * sizeof(short);
    size_t host_pitch = row_bytes; // The host's rows are packed.

    short *device = NULL;
    size_t device_pitch = 0;
    cudaError_t status = cudaMallocPitch(&device, &device_pitch, row_bytes, height);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(device, device_pitch, in, host_pitch, row_bytes, height,
                              cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(out, host_pitch, device, device_pitch, row_bytes, height,
                              cudaMemcpyDeviceToHost);
    cudaFree(device);

    printf("%s: rows of %zu bytes, %zu bytes apart\n", cudaGetErrorString(status), row_bytes,
           device_pitch);
    return status != cudaSuccess || memcmp(in, out, sizeof in) != 0;
}
