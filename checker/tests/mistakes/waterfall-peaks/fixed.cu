// A spectrum waterfall gains a line at a time; the GPU finds the strongest bin of each line.
#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

constexpr int BINS = 48, STEP = 52;

struct View { const int *pixels; size_t stepBytes; int lines; };

static void appendLine(std::vector<int> &store, int n)
{
    for (int b = 0; b < STEP; b++)
        store.push_back(b >= BINS ? 0 : b == n * 7 % BINS ? 1000 + n : (b * 31 + n * 17) % 200);
}

__global__ void strongest(const int *img, size_t pitch, int2 *peak)
{
    __shared__ int2 cand[64];
    const int t = threadIdx.x;
    const int *line = (const int *)((const char *)img + blockIdx.x * pitch);
    cand[t] = make_int2(t < BINS ? line[t] : -1, t);
    __syncthreads();
    for (int half = 32; half; half /= 2) {
        if (t < half && cand[t + half].x > cand[t].x) cand[t] = cand[t + half];
        __syncthreads();
    }
    if (!t) peak[blockIdx.x] = cand[0];
}

static int analyse(const View &v)
{
    int *img;
    int2 *dPeak;
    size_t pitch;
    std::vector<int2> peak(v.lines);
    cudaMallocPitch(&img, &pitch, BINS * sizeof(int), v.lines);
    cudaMalloc(&dPeak, v.lines * sizeof(int2));
    cudaMemcpy2D(img, pitch, v.pixels, v.stepBytes, BINS * sizeof(int), v.lines, cudaMemcpyHostToDevice);
    strongest<<<v.lines, 64>>>(img, pitch, dPeak);
    cudaMemcpy(peak.data(), dPeak, v.lines * sizeof(int2), cudaMemcpyDeviceToHost);
    cudaFree(img);
    cudaFree(dPeak);
    int missed = 0;
    for (int n = 0; n < v.lines; n++) missed += peak[n].x != 1000 + n || peak[n].y != n * 7 % BINS;
    return missed;
}

int main()
{
    std::vector<int> store;
    int lines = 0, missed = 0;
    while (lines < 8) appendLine(store, lines++);

    for (int round = 0; round < 2; round++) {
        View ready{nullptr, STEP * sizeof(int), lines};
        for (int k = 0; k < 16; k++) appendLine(store, lines++);
        ready.pixels = store.data();
        int m = analyse(ready);
        printf("round %d: %d lines, %s\n", round, ready.lines, m ? "peaks missed" : "all peaks found");
        missed += m;
    }
    return missed != 0;
}
