// Fills an array with the odd numbers, and checks for both ways in which a kernel can fail.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void write_odd_numbers(size_t *numbers, size_t length) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) printf("%u blocks of %u threads\n", gridDim.x, blockDim.x);
    if (i < length) numbers[i] = 2 * i + 1;
}

static cudaError_t odd_numbers(size_t *host, size_t *device, size_t length) {
    // The block has a fixed size. Only the number of blocks grows with the data.
    unsigned threads = 512;
    unsigned blocks = (length + threads - 1) / threads;
    write_odd_numbers<<<blocks, threads>>>(device, length);
    CHECK(cudaGetLastError());      // Was the launch accepted?
    CHECK(cudaDeviceSynchronize()); // Did the kernel finish without a fault?
    return cudaMemcpy(host, device, length * sizeof(size_t), cudaMemcpyDeviceToHost);
}

int main() {
    static size_t numbers[3000];

    size_t *device = NULL;
    cudaError_t status = cudaMalloc(&device, sizeof numbers);
    if (status == cudaSuccess) status = odd_numbers(numbers, device, 3000);
    cudaFree(device);

    int wrong = 0;
    for (size_t i = 0; i < 3000; i++) wrong += numbers[i] != 2 * i + 1;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
