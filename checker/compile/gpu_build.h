// Builds a program with nvcc, unchanged, for the card that is here. An nvcc that cannot build a
// right program either ends the command.
#pragma once
#include "compile/card.h"
#include "compile/model_build.h"

// Its command, or none. NVCC names it, or else it is on the PATH or in /usr/local/cuda.
Strings find_nvcc(void);

typedef enum {
    NVCC_OBJECT,  // Only to see that it compiles.
    NVCC_HARNESS, // Runs the cases in its folder.
    NVCC_MAIN,    // Runs its own main. The probe is built beside it.
} NvccProduct;

Build build_with_nvcc(const Program *program, NvccProduct product);

bool nvcc_has_compiled(const Program *program); // In an earlier check, just as it is now.
const char *gpu_program_path(const Program *program);

// After NVCC_MAIN: a program that exits with 0 if the GPU can run it, and otherwise prints why not.
const char *gpu_probe_path(const Program *program);

// After NVCC_HARNESS: links the program with a `measure.cu` in share/ instead. NULL if it fails.
const char *link_with_stopwatch(const Program *program, const char *measure);
