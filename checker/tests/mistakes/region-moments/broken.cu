// Area and bounding columns of each labelled region.
#include <climits>
#include <cstdio>
#include <map>
#include <vector>
#include <cuda_runtime.h>

struct Region { int area, left, right; };
static const int kRegions = 6;

template <int PerThread>
__global__ void measure(const unsigned char *labels, size_t pitch, int w, int h, Region *total)
{
    __shared__ Region mine[kRegions];
    const int t = threadIdx.y * blockDim.x + threadIdx.x;
    if (t < kRegions) mine[t] = Region{0, INT_MAX, -1};
    __syncthreads();

    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y0 = (blockIdx.y * blockDim.y + threadIdx.y) * PerThread;
#pragma unroll
    for (int y = y0; y < y0 + PerThread; ++y) {
        if (x >= w || y >= h) continue;
        Region &r = mine[labels[y * pitch + x]];
        atomicMin(&r.left, x);
        atomicMax(&r.right, x);
        r.area++;
    }
    __syncthreads();

    if (t < kRegions) {
        atomicAdd(&total[t].area, mine[t].area);
        atomicMin(&total[t].left, mine[t].left);
        atomicMax(&total[t].right, mine[t].right);
    }
}

int main()
{
    const int w = 100, h = 58;
    std::vector<unsigned char> labels;
    std::map<int, Region> truth;
    for (int y = 0; y < h; ++y)
        for (int x = 0; x < w; ++x) {
            int l = (x + y / 2) / 22;
            labels.push_back(l);
            Region &r = truth.emplace(l, Region{0, x, x}).first->second;
            r.area += 1;
            if (x < r.left) r.left = x;
            if (x > r.right) r.right = x;
        }

    std::vector<Region> found(kRegions, Region{0, INT_MAX, -1});
    unsigned char *dLabels; Region *dFound; size_t pitch;
    cudaMallocPitch(&dLabels, &pitch, w, h);
    cudaMalloc(&dFound, kRegions * sizeof(Region));
    cudaMemcpy2D(dLabels, pitch, labels.data(), w, w, h, cudaMemcpyHostToDevice);
    cudaMemcpy(dFound, found.data(), kRegions * sizeof(Region), cudaMemcpyHostToDevice);
    measure<4><<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 4)>>>(dLabels, pitch, w, h, dFound);
    cudaMemcpy(found.data(), dFound, kRegions * sizeof(Region), cudaMemcpyDeviceToHost);
    cudaFree(dLabels);
    cudaFree(dFound);

    int rc = 0;
    for (const auto &[l, want] : truth) {
        const Region &r = found[l];
        std::printf("region %d: area %d, columns %d-%d\n", l, r.area, r.left, r.right);
        if (r.area != want.area || r.left != want.left || r.right != want.right) rc = 1;
    }
    return rc;
}
