/* Marks depth discontinuities. The sensor hands over its frame in bands. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

#define W 120
#define H 48
#define BAND 24
#define B 16

static uint16_t depth_at(int x, int y) { return (uint16_t)(900 + (x / 17 + y / 10) % 3 * 200 + (x + y) % 5); }

__global__ void edges(const uint16_t *d, size_t dp, uint8_t *e, size_t ep)
{
    __shared__ int t[B + 1][B + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = blockIdx.x * B + tx, y = blockIdx.y * B + ty;
    for (int j = ty; j <= B; j += B)
        for (int i = tx; i <= B; i += B) {
            int gx = min(x - tx + i, W - 1), gy = min(y - ty + j, H - 1);
            t[j][i] = *(const uint16_t *)((const char *)d + gy * dp + gx * sizeof *d);
        }
    __syncthreads();
    if (x < W && y < H)
        e[y * ep + x] = abs(t[ty][tx + 1] - t[ty][tx]) + abs(t[ty + 1][tx] - t[ty][tx]) > 100;
}

int main()
{
    uint16_t *band = (uint16_t *)malloc(W * BAND * sizeof *band), *d_depth;
    uint8_t *mask = (uint8_t *)calloc(W, H), *d_mask;
    size_t dp, ep;
    int marked = 0, wrong = 0;

    cudaMallocPitch((void **)&d_depth, &dp, W * sizeof *d_depth, H);
    cudaMallocPitch((void **)&d_mask, &ep, W, H);
    for (int y0 = 0; y0 < H; y0 += BAND) {
        for (int i = 0; i < W * BAND; i++) band[i] = depth_at(i % W, y0 + i / W);
        uint16_t *dst = (uint16_t *)((char *)d_depth + y0 * dp);
        cudaMemcpy2D(dst, dp, band, W * sizeof *band, W * sizeof *band, BAND, cudaMemcpyHostToDevice);
    }
    free(band);
    edges<<<dim3((W + B - 1) / B, (H + B - 1) / B), dim3(B, B)>>>(d_depth, dp, d_mask, ep);
    cudaMemcpy2D(mask, W, d_mask, ep, W, H, cudaMemcpyDeviceToHost);

    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            int c = depth_at(x, y);
            int g = abs(depth_at(x + 1 < W ? x + 1 : x, y) - c) + abs(depth_at(x, y + 1 < H ? y + 1 : y) - c);
            marked += mask[y * W + x];
            wrong += mask[y * W + x] != (g > 100);
        }
    printf("%d edge pixels, %d wrong\n", marked, wrong);
    free(mask);
    cudaFree(d_depth);
    cudaFree(d_mask);
    return wrong ? 1 : 0;
}
