// A program that is known to be right. If nvcc cannot build it, or the GPU cannot run it, then the
// machine is at fault.
#include "probe.cu"
#include <cstdio>
#include <utility>

int main() {
    cudaError_t status = pitch_probe();
    if (status != cudaSuccess) puts(cudaGetErrorString(status));
    return status != cudaSuccess;
}
