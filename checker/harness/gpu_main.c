// Runs every case on a real GPU, in one process, since CUDA is slow to start. The linker calls
// __wrap_main in place of the learner's main.
#include "harness/harness.h"
#include <stdio.h>
#include <stdlib.h>

PitchEntry pitch_entry;

// In probe.cu: launches an empty kernel.
cudaError_t pitch_probe(void);

static void write_gpu_file(const char *text) {
    FILE *file = fopen(GPU_FILE, "w");
    if (!file) exit(EXIT_FAILURE);
    fputs(text, file);
    fclose(file);
}

void give_up(cudaError_t error) {
    write_gpu_file(cudaGetErrorString(error));
    exit(EXIT_NO_GPU);
}

void declare_buffer(Buffer buffer, size_t margin) {
    (void)buffer, (void)margin;
}

// A GPU gets no probes.
void *declare_hollow_buffer(Buffer buffer) {
    return malloc(buffer.bytes);
}

void reclaim_pinned(void *start) {
    cudaHostUnregister(start); // It fails only after a kernel's fault, which is reported anyway.
}

cudaError_t call_entry(PitchEntry *entry, const PitchArgument *arguments) {
    cudaGetLastError(); // An earlier case's error is not this one's.
    return entry(arguments);
}

int __wrap_main(void) {
    struct cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, 0);
    if (status == cudaSuccess) status = pitch_probe();
    if (status != cudaSuccess) give_up(status);
    write_gpu_file(properties.name);
    CaseFile *file = NULL;
    for (size_t number = 0; (file = map_run_file(CASE_FILE, number, NULL)); number++) {
        capture_output(number);
        run_case(file, pitch_entry);
        // A kernel's fault lasts as long as the process, so no later case could run.
        status = cudaDeviceSynchronize();
        if (status == cudaSuccess) continue;
        if (file->status == cudaSuccess) file->status = (int)status;
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
