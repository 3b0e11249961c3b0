// Squares 1,000 ints on the device, with one thread for each.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void square(int *numbers, size_t length) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= length) return; // Threads 1,000 to 1,023 have no element.
    numbers[i] *= numbers[i];
}

static cudaError_t square_all(int *host, int *device, size_t length) {
    size_t bytes = length * sizeof(int);
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));

    unsigned threads = 128;
    unsigned blocks = (length + threads - 1) / threads; // 1,000 / 128, rounded up, is 8.
    square<<<blocks, threads>>>(device, length);
    CHECK(cudaGetLastError());

    return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
}

int main() {
    int numbers[1000];
    for (int i = 0; i < 1000; i++) numbers[i] = i;

    int *device = NULL;
    cudaError_t status = cudaMalloc(&device, sizeof numbers);
    if (status == cudaSuccess) status = square_all(numbers, device, 1000);
    cudaFree(device);

    int wrong = 0;
    for (int i = 0; i < 1000; i++) wrong += numbers[i] != i * i;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
