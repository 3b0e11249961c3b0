// Builds a program with nvcc, unchanged and with no options but those that the harness needs.
#pragma once
#include "compile/model_build.h"

// NULL where there is none. NVCC names it, or else it is on the PATH or in /usr/local/cuda.
const char *find_nvcc(void);

// Whether NVIDIA's driver is installed. Whether a card answers shows only when a program runs.
bool has_gpu_driver(void);

typedef enum {
    NVCC_OBJECT,  // Only to see that it compiles.
    NVCC_HARNESS, // Runs the cases in its folder.
    NVCC_MAIN,    // Runs its own main.
} NvccProduct;

Build build_with_nvcc(const Program *program, NvccProduct product);

bool nvcc_has_compiled(const Program *program); // In an earlier check, just as it is now.
const char *gpu_program_path(const Program *program);

// After NVCC_HARNESS: links the program with a `measure.cu` in share/ instead. NULL if it fails.
const char *link_with_stopwatch(const Program *program, const char *measure);
