// Splits an interlaced frame into fields, blends them, and samples a column and the diagonal.
#include <cuda_runtime.h>
#include <iostream>
#include <stdexcept>
#include <vector>

static void ck(cudaError_t e) { if (e != cudaSuccess) throw std::runtime_error(cudaGetErrorString(e)); }

__global__ void blend(int *even, const int *odd, size_t fieldPitch, int w)
{
    int *e = reinterpret_cast<int *>(reinterpret_cast<char *>(even) + blockIdx.x * fieldPitch);
    const int *o = reinterpret_cast<const int *>(reinterpret_cast<const char *>(odd) + blockIdx.x * fieldPitch);
    for (int x = threadIdx.x; x < w; x += blockDim.x)
        e[x] = (e[x] + o[x] + o[x ? x - 1 : 0]) / 3;
}

int main()
{
    constexpr int W = 70, H = 48;
    constexpr size_t rowBytes = W * sizeof(int);
    std::vector<int> top(W * H / 2), bottom(W * H / 2);
    for (size_t i = 0; i < top.size(); ++i) { top[i] = i * 13 % 251; bottom[i] = i * 29 % 241; }

    char *frame;
    size_t pitch;
    ck(cudaMallocPitch(&frame, &pitch, rowBytes, H));
    ck(cudaMemcpy2D(frame, 2 * pitch, top.data(), rowBytes, rowBytes, H / 2, cudaMemcpyHostToDevice));
    ck(cudaMemcpy2D(frame + pitch, 2 * pitch, bottom.data(), rowBytes, rowBytes, H / 2, cudaMemcpyHostToDevice));
    blend<<<H / 2, 32>>>((int *)frame, (int *)(frame + pitch), 2 * pitch, W);
    ck(cudaGetLastError());

    std::vector<int> column(H), diagonal(H), all(W * H);
    ck(cudaMemcpy2D(column.data(), sizeof(int), frame + (W - 1) * sizeof(int), pitch, sizeof(int), H, cudaMemcpyDeviceToHost));
    ck(cudaMemcpy2D(diagonal.data(), sizeof(int), frame, pitch + sizeof(int), sizeof(int), H - 1, cudaMemcpyDeviceToHost));
    ck(cudaMemcpy(&diagonal[H - 1], frame + (H - 1) * (pitch + sizeof(int)), sizeof(int), cudaMemcpyDeviceToHost));
    for (int y = 0; y < H; ++y)
        ck(cudaMemcpy(&all[(H - 1 - y) * W], frame + y * pitch, rowBytes, cudaMemcpyDeviceToHost));
    ck(cudaFree(frame));

    auto want = [&](int x, int y) {
        int i = y / 2 * W + x;
        return y & 1 ? bottom[i] : (top[i] + bottom[i] + bottom[x ? i - 1 : i]) / 3;
    };
    int wrong = 0, trace = 0;
    for (int y = 0; y < H; ++y) {
        wrong += column[y] != want(W - 1, y);
        wrong += diagonal[y] != want(y, y);
        trace += diagonal[y];
        for (int x = 0; x < W; ++x) wrong += all[(H - 1 - y) * W + x] != want(x, y);
    }
    std::cout << "trace " << trace << ", wrong " << wrong << '\n';
    return wrong != 0;
}
