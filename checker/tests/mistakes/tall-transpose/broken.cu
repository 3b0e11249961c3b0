#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

constexpr int TILE = 32, ROWS = 8;

template <class T> __device__ T *rowOf(T *p, size_t pitch, int r) { return (T *)((char *)p + r * pitch); }

template <class T>
__global__ void transpose(T *out, size_t outPitch, const T *in, size_t inPitch, int width, int height)
{
    __shared__ T tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < width && y + j < height) tile[threadIdx.y + j][threadIdx.x] = rowOf(in, inPitch, y + j)[x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < height && y + j < width)
            rowOf(out, inPitch, y + j)[x] = tile[threadIdx.x][threadIdx.y + j];
}

template <class T> int run(const char *label, int width, int height)
{
    std::vector<T> a(width * height), b(a.size());
    for (size_t i = 0; i < a.size(); i++) a[i] = T(i % 9973 + 1);
    T *in, *out;
    size_t inPitch, outPitch;
    cudaMallocPitch(&in, &inPitch, width * sizeof(T), height);
    cudaMallocPitch(&out, &outPitch, height * sizeof(T), width);
    cudaMemset2D(out, outPitch, 0, height * sizeof(T), width);
    cudaMemcpy2D(in, inPitch, a.data(), width * sizeof(T), width * sizeof(T), height, cudaMemcpyHostToDevice);
    dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    transpose<T><<<grid, dim3(TILE, ROWS)>>>(out, outPitch, in, inPitch, width, height);
    cudaMemcpy2D(b.data(), height * sizeof(T), out, outPitch, height * sizeof(T), width, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    int bad = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) bad += a[y * width + x] != b[x * height + y];
    printf("%s %dx%d: %s\n", label, width, height, bad ? "failed" : "passed");
    return bad != 0;
}

int main()
{
    int failed = run<float>("float", 50, 50);
    failed += run<double>("double", 60, 100);
    return failed;
}
