// Histogram equalisation of each slice of a volume, one block a slice, in place.
#include <cstdio>
#include <cstdint>
#include <memory>
#include <cuda_runtime.h>

struct Range { int lo, hi; };
enum { BINS = 64 };

__global__ void equalise(cudaPitchedPtr vol, int w, int h, Range *ranges)
{
    extern __shared__ __align__(8) unsigned char pool[];
    Range *range   = reinterpret_cast<Range *>(pool);
    int *ping      = reinterpret_cast<int *>(range + 1);
    int *pong      = ping + BINS;
    uint8_t *cache = reinterpret_cast<uint8_t *>(pong + BINS);

    const int t = threadIdx.x;
    uint8_t *slice = static_cast<uint8_t *>(vol.ptr) + blockIdx.x * vol.pitch * vol.ysize;
    ping[t] = 0;
    if (t == BINS - 1) *range = Range{255, 0};
    __syncthreads();
    for (int i = t; i < w * h; i += BINS) {
        int v = cache[i] = slice[i / w * vol.pitch + i % w];
        atomicAdd(ping + v, 1);
        atomicMin(&range->lo, v);
        atomicMax(&range->hi, v);
    }
    __syncthreads();
    for (int d = 1; d < BINS; d *= 2) {
        pong[t] = ping[t] + (t >= d ? ping[t - d] : 0);
        __syncthreads();
        int *tmp = ping; ping = pong; pong = tmp;
    }
    uint8_t *lut = reinterpret_cast<uint8_t *>(pong);
    lut[t] = ping[t] * 255 / (w * h);
    __syncthreads();
    for (int i = w * h - 1 - t; i >= 0; i -= BINS)
        slice[i / w * vol.pitch + i % w] = lut[cache[i]];
    if (t == 0) ranges[blockIdx.x] = *range;
}

int main()
{
    const int w = 39, h = 23, d = 6, n = w * h;
    auto in = std::make_unique<uint8_t[]>(n * d), out = std::make_unique<uint8_t[]>(n * d);
    for (int i = 0; i < n * d; i++) in[i] = i / n + (i * 37 + i / 11) % (30 + 4 * (i / n));

    cudaPitchedPtr vol;
    Range *dr, r[d];
    if (cudaMalloc3D(&vol, make_cudaExtent(w, h, d)) || cudaMalloc(&dr, sizeof r)) return 2;
    cudaMemcpy2D(vol.ptr, vol.pitch, in.get(), w, w, h * d, cudaMemcpyHostToDevice);
    equalise<<<d, BINS, sizeof(Range) + 2 * BINS * sizeof(int) + n>>>(vol, w, h, dr);
    cudaMemcpy2D(out.get(), w, vol.ptr, vol.pitch, w, h * d, cudaMemcpyDeviceToHost);
    if (cudaMemcpy(r, dr, sizeof r, cudaMemcpyDeviceToHost)) return 2;
    cudaFree(vol.ptr);
    cudaFree(dr);

    int errors = 0;
    for (int z = 0; z < d; z++) {
        int cdf[BINS] = {}, lo = 255, hi = 0;
        for (int i = 0; i < n; i++) { int v = in[z * n + i]; cdf[v]++; if (v < lo) lo = v; if (v > hi) hi = v; }
        for (int b = 1; b < BINS; b++) cdf[b] += cdf[b - 1];
        for (int i = 0; i < n; i++) errors += out[z * n + i] != cdf[in[z * n + i]] * 255 / n;
        errors += r[z].lo != lo || r[z].hi != hi;
        printf("slice %d: %d..%d\n", z, r[z].lo, r[z].hi);
    }
    printf("%d errors\n", errors);
    return errors != 0;
}
