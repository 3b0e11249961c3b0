/* Sum of squares of every z plane of a field. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <cuda_runtime.h>

#define THREADS 64

__global__ void plane_energy(cudaPitchedPtr f, int width, int height, int depth, int *energy)
{
    __shared__ int acc[THREADS];
    char *base = (char *)f.ptr;
    size_t slice_pitch = f.pitch * depth;
    for (int z = blockIdx.x; z < depth; z += gridDim.x) {
        char *slice = base + z * slice_pitch;
        int s = 0;
        for (int i = threadIdx.x; i < width * height; i += THREADS) {
            int v = ((int *)(slice + (i / width) * f.pitch))[i % width];
            s += v * v;
        }
        acc[threadIdx.x] = s;
        __syncthreads();
        for (int k = THREADS / 2; k > 0; k >>= 1) {
            if (threadIdx.x < k) acc[threadIdx.x] += acc[threadIdx.x + k];
            __syncthreads();
        }
        if (threadIdx.x == 0) energy[z] = acc[0];
    }
}

int main()
{
    enum { W = 27, H = 20, D = 12 };
    int status = 2, i, z, energy[D], *d_energy = NULL;
    int *field = (int *)malloc(W * H * D * sizeof *field);
    cudaPitchedPtr d_field = {0};
    cudaMemcpy3DParms cp;

    if (!field) goto cleanup;
    for (i = 0; i < W * H * D; i++) field[i] = (i * 11 + i / 97) % 41 - 20;
    memset(&cp, 0, sizeof cp);
    cp.extent = make_cudaExtent(W * sizeof(int), H, D);
    if (cudaMalloc3D(&d_field, cp.extent) != cudaSuccess) goto cleanup;
    if (cudaMalloc((void **)&d_energy, sizeof energy) != cudaSuccess) goto cleanup;
    cp.srcPtr = make_cudaPitchedPtr(field, W * sizeof(int), W, H);
    cp.dstPtr = d_field;
    cp.kind = cudaMemcpyHostToDevice;
    if (cudaMemcpy3D(&cp) != cudaSuccess) goto cleanup;
    plane_energy<<<4, THREADS>>>(d_field, W, H, D, d_energy);
    if (cudaMemcpy(energy, d_energy, sizeof energy, cudaMemcpyDeviceToHost) != cudaSuccess) goto cleanup;

    status = 0;
    for (z = 0; z < D; z++) {
        int e = 0;
        for (i = 0; i < W * H; i++) e += field[z * W * H + i] * field[z * W * H + i];
        printf("z=%d energy=%d%s\n", z, energy[z], e == energy[z] ? "" : " WRONG");
        if (e != energy[z]) status = 1;
    }
cleanup:
    cudaFree(d_energy);
    cudaFree(d_field.ptr);
    free(field);
    return status;
}
