// Copies a word to the device, then to a second device buffer, then back to the host.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// This function frees nothing, so it is safe for CHECK to return early from it.
static cudaError_t copy_three_times(const char *in, char *out, char *first, char *second,
                                    size_t bytes) {
    CHECK(cudaMemcpy(first, in, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(second, first, bytes, cudaMemcpyDeviceToDevice));
    return cudaMemcpy(out, second, bytes, cudaMemcpyDeviceToHost);
}

int main() {
    char in[6] = "pitch", out[6] = "";

    // No early return here: whichever step fails, both cudaFree calls are reached.
    char *first = NULL, *second = NULL;
    cudaError_t status = cudaMalloc(&first, sizeof in);
    if (status == cudaSuccess) status = cudaMalloc(&second, sizeof in);
    if (status == cudaSuccess) status = copy_three_times(in, out, first, second, sizeof in);
    cudaFree(first);
    cudaFree(second);

    printf("%s: got back \"%s\"\n", cudaGetErrorString(status), out);
    return status != cudaSuccess || strcmp(in, out) != 0;
}
