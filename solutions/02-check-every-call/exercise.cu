// Sends an array of ints to the GPU and back, and says so if anything fails on the way.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Each CHECK returns the first error at once, before a later call can act on bad data.
static cudaError_t there_and_back(const int *in, int *out, int *device, size_t bytes) {
    CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));
    // The kind names the source first, though the arguments name the destination first.
    CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
    return cudaSuccess;
}

// Owns the device memory, and frees it whether or not the copies succeed.
cudaError_t round_trip(const int *in, int *out, size_t count) {
    size_t bytes = count * sizeof(int);
    int *device = NULL;
    CHECK(cudaMalloc(&device, bytes));
    cudaError_t status = there_and_back(in, out, device, bytes);
    cudaFree(device);
    return status;
}

int main() {
    int in[5] = {2, 3, 5, 7, 11}, out[5] = {0};
    cudaError_t status = round_trip(in, out, 5);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int i = 0; i < 5; i++) printf("sent %d, got back %d\n", in[i], out[i]);
    return status != cudaSuccess;
}
