// Sorts every pixel's time series (the z axis) and fetches the median frame.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

template <class K> struct Entry { K key; short frame; };

template <class K, int N, int LANES>
__global__ void sortAlongZ(char *base, size_t pitch, size_t slice, int w, int frames, K sentinel)
{
    __shared__ Entry<K> e[LANES][N + 1];
    const int lane = threadIdx.x, t = threadIdx.y, x = blockIdx.x * LANES + lane;
    K *first = (K *)(base + blockIdx.y * pitch) + x;
    const size_t hop = slice / sizeof(K);
    for (int z = t; z < N; z += N / 2) {
        e[lane][z].key = x < w && z < frames ? first[z * hop] : sentinel;
        e[lane][z].frame = z;
    }
    for (int size = 2; size <= N; size <<= 1)
        for (int gap = size / 2; gap > 0; gap >>= 1) {
            __syncthreads();
            const int i = 2 * t - (t & (gap - 1));
            Entry<K> p = e[lane][i], q = e[lane][i + gap];
            const bool after = p.key > q.key || (p.key == q.key && p.frame > q.frame);
            if (after == ((i & size) == 0)) { e[lane][i] = q; e[lane][i + gap] = p; }
        }
    __syncthreads();
    for (int z = t; z < frames; z += N / 2)
        if (x < w) first[z * hop] = e[lane][z].key;
}

int main()
{
    constexpr int W = 18, H = 9, F = 13;
    std::vector<std::vector<float>> clip;
    cudaPitchedPtr v;
    if (cudaMalloc3D(&v, make_cudaExtent(W * sizeof(float), H, F)) != cudaSuccess) return 2;
    for (int f = 0; f < F; f++) {
        std::vector<float> frame;
        for (int i = 0; i < W * H; i++) frame.push_back((i * 17 + f * f * 23 + i * f) % 97);
        cudaMemcpy3DParms up = {0};
        up.srcPtr = make_cudaPitchedPtr(frame.data(), W * sizeof(float), W, H);
        up.dstPtr = v;
        up.dstPos = make_cudaPos(0, 0, f);
        up.extent = make_cudaExtent(W * sizeof(float), H, 1);
        up.kind = cudaMemcpyHostToDevice;
        if (cudaMemcpy3D(&up) != cudaSuccess) return 2;
        clip.push_back(std::move(frame));
    }
    sortAlongZ<float, 16, 4><<<dim3((W + 3) / 4, H), dim3(4, 8)>>>((char *)v.ptr, v.pitch, v.pitch * H, W, F, 1e9f);

    float median[H][W], series[F];
    cudaMemcpy2D(median, sizeof median[0], (char *)v.ptr + F / 2 * v.pitch * H, v.pitch, sizeof median[0], H, cudaMemcpyDeviceToHost);
    // the whole series of pixel (5, 3)
    cudaMemcpy2D(series, sizeof(float), (char *)v.ptr + 3 * v.pitch + 5 * sizeof(float), v.pitch * H, sizeof(float), F - 1, cudaMemcpyDeviceToHost);
    cudaMemcpy(series + F - 1, (char *)v.ptr + ((F - 1) * H + 3) * v.pitch + 5 * sizeof(float), sizeof(float), cudaMemcpyDeviceToHost);
    if (cudaFree(v.ptr) != cudaSuccess) return 2;

    int fails = 0;
    float total = 0;
    for (int i = 0; i < W * H; i++) {
        std::array<float, F> s;
        for (int f = 0; f < F; f++) s[f] = clip[f][i];
        std::sort(s.begin(), s.end());
        fails += s[F / 2] != median[i / W][i % W];
        total += median[i / W][i % W];
        if (i == 3 * W + 5) fails += !std::equal(s.begin(), s.end(), series);
    }
    printf("median total %.0f, %d failures\n", total, fails);
    return fails > 0;
}
