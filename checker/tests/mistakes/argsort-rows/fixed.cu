// Argsort of every row of a score matrix with a bitonic network.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
#include <cuda_runtime.h>

template <typename T> struct Pitched {
  T *base = nullptr;
  size_t pitch = 0;
  __device__ T *operator[](int r) const { return (T *)((char *)base + r * pitch); }
};

__global__ void argsort_rows(Pitched<float> score, Pitched<int> order, int cols, int padded) {
  extern __shared__ float keys[];
  int *index = (int *)&keys[padded];
  int i = threadIdx.x;
  keys[i] = i < cols ? score[blockIdx.x][i] : 1e30f;
  index[i] = i;
  __syncthreads();
  for (int k = 2; k <= padded; k *= 2) {
    for (int j = k / 2; j > 0; j /= 2) {
      int other = i ^ j;
      if (other > i && (keys[i] > keys[other]) == ((i & k) == 0)) {
        float f = keys[i]; keys[i] = keys[other]; keys[other] = f;
        int n = index[i]; index[i] = index[other]; index[other] = n;
      }
      __syncthreads();
    }
  }
  if (i < cols) order[blockIdx.x][i] = index[i];
}

int main() {
  const int rows = 10, cols = 400, padded = 512;
  std::vector<float> score(rows * cols);
  std::vector<int> order(rows * cols, -1);
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) score[r * cols + c] = (c * (37 + r) + r * 11) % 409;

  Pitched<float> d_score;
  Pitched<int> d_order;
  cudaMallocPitch(&d_score.base, &d_score.pitch, cols * sizeof(float), rows);
  cudaMallocPitch(&d_order.base, &d_order.pitch, cols * sizeof(int), rows);
  cudaMemcpy2D(d_score.base, d_score.pitch, score.data(), cols * sizeof(float), cols * sizeof(float), rows, cudaMemcpyHostToDevice);
  size_t shared = padded * sizeof(float) + padded * sizeof(int);
  argsort_rows<<<rows, padded, shared>>>(d_score, d_order, cols, padded);
  if (cudaDeviceSynchronize() != cudaSuccess) { puts("kernel failed"); return 2; }
  cudaMemcpy2D(order.data(), cols * sizeof(int), d_order.base, d_order.pitch, cols * sizeof(int), rows, cudaMemcpyDeviceToHost);
  cudaFree(d_score.base);
  cudaFree(d_order.base);

  int bad_rows = 0;
  for (int r = 0; r < rows; r++) {
    std::vector<int> want(cols);
    std::iota(want.begin(), want.end(), 0);
    std::sort(want.begin(), want.end(), [&](int a, int b) { return score[r * cols + a] < score[r * cols + b]; });
    bad_rows += !std::equal(want.begin(), want.end(), order.begin() + r * cols);
  }
  printf("median of row 0 is in column %d; %d bad rows\n", order[cols / 2], bad_rows);
  return bad_rows != 0;
}
