// 2.5D Laplacian: the xy plane sits in shared memory, the z neighbours in registers.
#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

#define BX 16
#define BY 8

__global__ void laplace(const float *__restrict__ in, float *__restrict__ out, int ld, int nx, int ny, int nz)
{
    __shared__ float plane[BY + 2][BX + 2];
    const int i = blockIdx.x * BX + threadIdx.x + 1, j = blockIdx.y * BY + threadIdx.y + 1;
    const int tx = threadIdx.x + 1, ty = threadIdx.y + 1, slab = ld * ny;
    int at = slab + j * ld + i;
    float behind = in[at - slab], here = in[at];

    for (int k = 1; k < nz - 1; k++, at += slab) {
        const float ahead = in[at + slab];
        plane[ty][tx] = here;
        if (tx == 1)  plane[ty][0]      = in[at - 1];
        if (tx == BX) plane[ty][BX + 1] = in[at + 1];
        if (ty == 1)  plane[0][tx]      = in[at - ld];
        if (ty == BY) plane[BY + 1][tx] = in[at + ld];
        __syncthreads();
        out[at] = plane[ty][tx - 1] + plane[ty][tx + 1] + plane[ty - 1][tx] + plane[ty + 1][tx] + behind + ahead - 6 * here;
        behind = here;
        here = ahead;
    }
}

int main()
{
    const int nx = 2 * BX + 2, ny = 3 * BY + 2, nz = 20;
    const size_t line = nx * sizeof(float);
    std::vector<float> u(nx * ny * nz), lap(u.size());
    for (size_t n = 0; n < u.size(); n++) u[n] = float(n * n % 89);

    float *du, *dl;
    size_t pitch;
    cudaMallocPitch(&du, &pitch, line, ny * nz);
    cudaMalloc(&dl, pitch * ny * nz);
    cudaMemset2D(dl, pitch, 0, line, ny * nz);
    cudaMemcpy2D(du, pitch, u.data(), line, line, ny * nz, cudaMemcpyHostToDevice);
    laplace<<<dim3((nx - 2) / BX, (ny - 2) / BY), dim3(BX, BY)>>>(du, dl, int(pitch / sizeof(float)), nx, ny, nz);
    if (cudaMemcpy2D(lap.data(), line, dl, pitch, line, ny * nz, cudaMemcpyDeviceToHost) != cudaSuccess) return 2;
    cudaFree(du);
    cudaFree(dl);

    int off = 0;
    for (int k = 1; k < nz - 1; k++)
        for (int j = 1; j < ny - 1; j++)
            for (int i = 1; i < nx - 1; i++) {
                int n = (k * ny + j) * nx + i;
                off += lap[n] != u[n - 1] + u[n + 1] + u[n - nx] + u[n + nx] + u[n - nx * ny] + u[n + nx * ny] - 6 * u[n];
            }
    printf("%d interior points off\n", off);
    return off != 0;
}
