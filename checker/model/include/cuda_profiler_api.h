// No profiler is ever attached to the model.
#ifndef PITCH_CUDA_PROFILER_API_H
#define PITCH_CUDA_PROFILER_API_H
#include "cuda_runtime.h"

static inline cudaError_t cudaProfilerStart() {
    return cudaSuccess;
}

static inline cudaError_t cudaProfilerStop() {
    return cudaSuccess;
}

#endif
