// Adds 1 to every float of an array on the GPU.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void add_one(float *values, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] += 1;
}

static cudaError_t run(const float *in, float *out, float *device, size_t count) {
    CHECK(cudaMemcpy(device, in, count * sizeof(float), cudaMemcpyHostToDevice));
    // A block holds 1024 threads at most, so its size is fixed and the grid grows with the data.
    unsigned threads = 256;
    unsigned blocks = (count + threads - 1) / threads;
    add_one<<<blocks, threads>>>(device, count);
    // This reports a launch that was refused. The copy waits for the kernel, so it reports a fault
    // that happens while the kernel runs.
    CHECK(cudaGetLastError());
    return cudaMemcpy(out, device, count * sizeof(float), cudaMemcpyDeviceToHost);
}

cudaError_t increment(const float *in, float *out, size_t count) {
    float *device = NULL;
    CHECK(cudaMalloc(&device, count * sizeof(float)));
    cudaError_t status = run(in, out, device, count);
    cudaFree(device);
    return status;
}

int main() {
    static float in[2000], out[2000];
    for (int i = 0; i < 2000; i++) in[i] = (float)i;
    for (size_t count = 500; count <= 2000; count += 500) {
        cudaError_t status = increment(in, out, count);
        printf("%4zu floats: %g + 1 = %g, status: %s\n", count, in[7], out[7],
               cudaGetErrorString(status));
    }
    return 0;
}
