// What several of these programs share.
#pragma once
#include <stdio.h>

// Zeroed managed memory, which is freed at the end of its scope.
template <class T> struct Managed {
    T *data;
    explicit Managed(size_t count) {
        cudaMallocManaged(&data, count * sizeof(T));
        cudaMemset(data, 0, count * sizeof(T));
        cudaDeviceSynchronize();
    }
    ~Managed() {
        cudaFree(data);
    }
    operator T *() const {
        return data;
    }
};

static inline void finish_launch() {
    printf("status: %s\n", cudaGetErrorName(cudaGetLastError()));
    printf("sync: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
