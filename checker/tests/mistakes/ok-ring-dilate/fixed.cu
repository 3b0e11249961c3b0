// 3x3x3 dilation. Each block marches along z with a ring of four planes and one barrier a step.
#include <algorithm>
#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

template <typename T> class Volume {
    cudaPitchedPtr p_{};
    cudaExtent e_;
public:
    Volume(int x, int y, int z) : e_(make_cudaExtent(x * sizeof(T), y, z)) { cudaMalloc3D(&p_, e_); }
    Volume(const Volume &) = delete;
    ~Volume() { cudaFree(p_.ptr); }
    operator cudaPitchedPtr() const { return p_; }
    void swap(Volume &o) { std::swap(p_, o.p_); }
    bool transfer(std::vector<T> &v, bool up) {
        cudaMemcpy3DParms c{};
        (up ? c.srcPtr : c.dstPtr) = make_cudaPitchedPtr(v.data(), e_.width, e_.width, e_.height);
        (up ? c.dstPtr : c.srcPtr) = p_;
        c.extent = e_;
        c.kind = up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
        return cudaMemcpy3D(&c) == cudaSuccess;
    }
};

template <typename T> __device__ T &voxel(cudaPitchedPtr p, int x, int y, int z) {
    return reinterpret_cast<T *>(static_cast<char *>(p.ptr) + (z * p.ysize + y) * p.pitch)[x];
}
__host__ __device__ inline int clampTo(int v, int n) { return v < 0 ? 0 : v >= n ? n - 1 : v; }

template <typename T, int B> __global__ void dilate(cudaPitchedPtr in, cudaPitchedPtr out, int3 n) {
    __shared__ struct { T v[B][B]; } ring[4];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int x = blockIdx.x * (B - 2) + tx - 1, y = blockIdx.y * (B - 2) + ty - 1;
    const bool writer = tx > 0 && ty > 0 && tx < B - 1 && ty < B - 1 && x < n.x && y < n.y;
    for (int z = -1; z <= n.z; ++z) {
        ring[(z + 1) & 3].v[ty][tx] = voxel<T>(in, clampTo(x, n.x), clampTo(y, n.y), clampTo(z, n.z));
        __syncthreads();
        if (z < 1 || !writer) continue;
        T best = 0;
        for (int k = 0; k < 27; ++k) {
            T v = ring[(z - 1 + k / 9) & 3].v[ty + k / 3 % 3 - 1][tx + k % 3 - 1];
            if (v > best) best = v;
        }
        voxel<T>(out, x, y, z - 1) = best;
    }
}

int main() {
    const int3 n = make_int3(22, 17, 12);
    std::vector<short> ref(n.x * n.y * n.z), got(ref.size());
    for (size_t i = 0; i < ref.size(); ++i) ref[i] = i * 7919 % 3001;
    Volume<short> a(n.x, n.y, n.z), b(n.x, n.y, n.z);
    if (!a.transfer(ref, true)) return 2;
    for (int pass = 0; pass < 2; ++pass) {
        dilate<short, 10><<<dim3((n.x + 7) / 8, (n.y + 7) / 8), dim3(10, 10)>>>(a, b, n);
        a.swap(b);
        std::vector<short> next;
        for (int z = 0; z < n.z; ++z)
            for (int y = 0; y < n.y; ++y)
                for (int x = 0; x < n.x; ++x) {
                    short m = 0;
                    for (int k = 0; k < 27; ++k)
                        m = std::max(m, ref[(clampTo(z + k / 9 - 1, n.z) * n.y + clampTo(y + k / 3 % 3 - 1, n.y)) * n.x + clampTo(x + k % 3 - 1, n.x)]);
                    next.push_back(m);
                }
        ref = std::move(next);
    }
    if (!a.transfer(got, false)) return 2;
    long sum = 0;
    for (short v : got) sum += v;
    std::printf("sum %ld %s\n", sum, got == ref ? "ok" : "wrong");
    return got != ref;
}
