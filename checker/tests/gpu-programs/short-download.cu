// The download's width lacks its sizeof, and the program only prints what it got.
#include <stdio.h>

int main() {
    float in[4][8], out[4][8], *device;
    for (int i = 0; i < 32; i++) in[i / 8][i % 8] = i;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, sizeof in[0], 4);
    cudaMemcpy2D(device, pitch, in, sizeof in[0], sizeof in[0], 4, cudaMemcpyHostToDevice);
    cudaMemcpy2D(out, sizeof out[0], device, pitch, 8, 4, cudaMemcpyDeviceToHost);
    for (int x = 0; x < 8; x++) printf("%g ", out[3][x]);
    cudaFree(device);
}
