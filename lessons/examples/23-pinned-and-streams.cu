// Makes a table of squares on the device, and downloads each part while the next is worked out.
#include <stdio.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

enum { PARTS = 6, PART_INTS = 1024, PART_BYTES = PART_INTS * sizeof(int) };

typedef struct {
    int *device, *staging;
    cudaStream_t stream;
} Slot;

__global__ void square(int *part, int first) {
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    part[i] = (first + i) * (first + i);
}

static cudaError_t start_part(Slot slot, int part) {
    square<<<PART_INTS / 256, 256, 0, slot.stream>>>(slot.device, part * PART_INTS);
    CHECK(cudaGetLastError());
    return cudaMemcpyAsync(slot.staging, slot.device, PART_BYTES, cudaMemcpyDeviceToHost,
                           slot.stream);
}

static cudaError_t make_table(int (*table)[PART_INTS], Slot *slots) {
    for (int i = 0; i < 2; i++) {
        CHECK(cudaMalloc(&slots[i].device, PART_BYTES));
        CHECK(cudaMallocHost(&slots[i].staging, PART_BYTES));
        CHECK(cudaStreamCreate(&slots[i].stream));
    }
    CHECK(start_part(slots[0], 0));
    for (int part = 0; part < PARTS; part++) {
        // Start the next part first, so that the GPU has work while the host waits for this one.
        if (part + 1 < PARTS) CHECK(start_part(slots[(part + 1) % 2], part + 1));
        CHECK(cudaStreamSynchronize(slots[part % 2].stream));
        memcpy(table[part], slots[part % 2].staging, PART_BYTES);
    }
    return cudaSuccess;
}

int main() {
    static int table[PARTS][PART_INTS];
    Slot slots[2] = {};
    cudaError_t status = make_table(table, slots);
    for (int i = 0; i < 2; i++) {
        if (slots[i].stream) cudaStreamDestroy(slots[i].stream);
        cudaFreeHost(slots[i].staging);
        cudaFree(slots[i].device);
    }

    int wrong = 0;
    for (int i = 0; i < PARTS * PART_INTS; i++)
        wrong += table[i / PART_INTS][i % PART_INTS] != i * i;
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
