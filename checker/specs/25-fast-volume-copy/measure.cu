// A few of the cases of checker/bench/volume_copy.cu, small enough to time at every check.
#include "harness/stopwatch.h"

cudaError_t copy_volume(cudaPitchedPtr dst, cudaPos dst_pos, cudaPitchedPtr src, cudaPos src_pos,
                        cudaExtent extent);

static void measure_box(FILE *table, const char *name, cudaExtent extent) {
    static const char *const MEMORIES[] = {"pageable", "pinned", "device"};
    size_t bytes = extent.width * extent.height * extent.depth;
    cudaPitchedPtr volume = zeroed_volume(extent);
    void *sources[] = {host_memory(bytes, false), host_memory(bytes, true), NULL};
    must(cudaMalloc(&sources[2], bytes));
    for (int i = 0; i < 3; i++) {
        cudaPitchedPtr packed = {sources[i], extent.width, extent.width, extent.height};
        double answer =
            gigabytes_a_second(bytes, [=] { return copy_volume(volume, {}, packed, {}, extent); });
        double baseline =
            gigabytes_a_second(bytes, [=] { return copy_3d(volume, packed, extent); });
        // Pageable memory is compared with the full speed of PCIe.
        fprintf(table, "%s, %s\t%.1f\t%.1f\t%.1f\n", name, MEMORIES[i], answer, baseline,
                flat_speed(volume.ptr, sources[i ? i : 1], bytes));
    }
    must(cudaFree(volume.ptr));
}

static void measure(FILE *table) {
    fprintf(table, "Box, and its source\tyours\tcudaMemcpy3D\tflat\n");
    measure_box(table, "An x face", make_cudaExtent(sizeof(float), 512, 512));
    measure_box(table, "301³ floats", make_cudaExtent(301 * sizeof(float), 301, 301));
}
