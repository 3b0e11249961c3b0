// Sends three doubles to the device and brings them back.
#include <stdio.h>

int main() {
    double in[3] = {1.5, 2.5, 3.5}, out[3] = {0};
    size_t bytes = 3 * sizeof(double); // 24. All three calls count bytes.

    double *device = NULL;
    if (cudaMalloc(&device, bytes) != cudaSuccess) return 1;
    if (cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice) != cudaSuccess) return 1;
    if (cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    cudaFree(device);

    printf("got back %g %g %g\n", out[0], out[1], out[2]);
    return out[0] != 1.5 || out[1] != 2.5 || out[2] != 3.5;
}
