#include <cuda_runtime.h>
#include <array>
#include <iostream>
#include <vector>

using uchar = unsigned char;

class Bitmap
{
public:
    Bitmap(int w, int h) : cols(w), rows(h), step((w * 3 + 3) & ~3), bytes(step * h) {}
    uchar* ptr(int y = 0) { return &bytes[y * step]; }
    const int cols, rows;
    const size_t step;
private:
    std::vector<uchar> bytes;
};

__host__ __device__ inline int lumaBin(const uchar* bgr)
{
    return (29 * bgr[0] + 150 * bgr[1] + 77 * bgr[2]) >> 12;
}

__global__ void lumaHistogram(const uchar* src, size_t pitch, int cols, int rows, int* hist)
{
    __shared__ int local[16];
    const int t = threadIdx.y * blockDim.x + threadIdx.x;
    if (t < 16) local[t] = 0;
    __syncthreads();
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < cols && y < rows) atomicAdd(&local[lumaBin(src + y * pitch + 3 * x)], 1);
    __syncthreads();
    if (t < 16 && local[t]) atomicAdd(&hist[t], local[t]);
}

int main()
{
    Bitmap bmp(83, 45);
    std::array<int, 16> expected{}, actual{};
    for (int y = 0; y < bmp.rows; ++y)
        for (int x = 0; x < bmp.cols; ++x)
        {
            uchar* p = bmp.ptr(y) + 3 * x;
            p[0] = x * 3; p[1] = y * 5 + 10; p[2] = (x * y) & 255;
            ++expected[lumaBin(p)];
        }

    uchar* dSrc;
    int* dHist;
    size_t dPitch;
    const size_t lineBytes = bmp.cols * 3;
    cudaMallocPitch(&dSrc, &dPitch, lineBytes, bmp.rows);
    cudaMalloc(&dHist, sizeof actual);
    cudaMemset(dHist, 0, sizeof actual);
    cudaMemcpy2D(dSrc, dPitch, bmp.ptr(), lineBytes, lineBytes, bmp.rows, cudaMemcpyHostToDevice);
    lumaHistogram<<<dim3((bmp.cols + 15) / 16, (bmp.rows + 7) / 8), dim3(16, 8)>>>(dSrc, dPitch, bmp.cols, bmp.rows, dHist);
    cudaMemcpy(actual.data(), dHist, sizeof actual, cudaMemcpyDeviceToHost);
    cudaFree(dSrc);
    cudaFree(dHist);

    for (int n : actual) std::cout << n << ' ';
    std::cout << (actual == expected ? "PASS" : "FAIL") << '\n';
    return actual == expected ? 0 : 1;
}
