// Reverses each group of 256 ints in place. A block passes its group through shared memory.
#include <stdio.h>

enum { GROUP = 256 };

// The last group may be short. Its spare threads skip the load and the store, but not the barrier.
__global__ void reverse_groups(int *numbers, size_t count) {
    __shared__ int group[GROUP];
    size_t first = (size_t)blockIdx.x * GROUP;
    size_t length = count - first < GROUP ? count - first : GROUP;

    if (threadIdx.x < length) group[threadIdx.x] = numbers[first + threadIdx.x];
    __syncthreads();
    if (threadIdx.x < length) numbers[first + threadIdx.x] = group[length - 1 - threadIdx.x];
}

int main() {
    const int count = 300;
    int numbers[count], *device = NULL;
    for (int i = 0; i < count; i++) numbers[i] = i;

    cudaError_t status = cudaMalloc(&device, sizeof numbers);
    if (status == cudaSuccess)
        status = cudaMemcpy(device, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) {
        reverse_groups<<<(count + GROUP - 1) / GROUP, GROUP>>>(device, count);
        status = cudaGetLastError();
    }
    if (status == cudaSuccess)
        status = cudaMemcpy(numbers, device, sizeof numbers, cudaMemcpyDeviceToHost);
    cudaFree(device);

    // 255 down to 0, and then 299 down to 256.
    int wrong = 0;
    for (int i = 0; i < count; i++) wrong += numbers[i] != (i < GROUP ? 255 - i : 555 - i);
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
