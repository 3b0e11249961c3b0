// Swaps two runs of bytes in pinned memory, by a kernel that uses the widest word that fits both.
#include <stdint.h>
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

template <class Word> __global__ void swap_words(Word *a, Word *b, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    Word from_a = a[i];
    a[i] = b[i];
    b[i] = from_a;
}

template <class Word> static cudaError_t launch_swap(char *a, char *b, size_t bytes) {
    size_t count = bytes / sizeof(Word);
    swap_words<Word><<<(count + 255) / 256, 256>>>((Word *)a, (Word *)b, count);
    return cudaGetLastError();
}

static cudaError_t swap_bytes(char *a, char *b, size_t bytes) {
    // A power of two divides all three numbers exactly when it divides their OR.
    size_t bits = (uintptr_t)a | (uintptr_t)b | bytes;
    if (bits % 16 == 0) return launch_swap<uint4>(a, b, bytes);
    if (bits % 4 == 0) return launch_swap<uint32_t>(a, b, bytes);
    return launch_swap<uint8_t>(a, b, bytes);
}

static cudaError_t run(char **pinned, int *wrong) {
    CHECK(cudaMallocHost(pinned, 200));
    for (int i = 0; i < 200; i++) (*pinned)[i] = i < 100 ? 'a' : 'b';
    CHECK(swap_bytes(*pinned, *pinned + 100, 100)); // 100 allows words of 4 bytes, but not of 16.
    CHECK(cudaDeviceSynchronize());                 // The host must wait before it reads them.
    for (int i = 0; i < 200; i++) *wrong += (*pinned)[i] != (i < 100 ? 'b' : 'a');
    return cudaSuccess;
}

int main() {
    char *pinned = NULL;
    int wrong = 0;
    cudaError_t status = run(&pinned, &wrong);
    cudaFreeHost(pinned);
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
