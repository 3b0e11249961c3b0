// Levenshtein table, filled in place: tiles by anti-diagonal, and cells by anti-diagonal in each tile.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>
#include <cuda_runtime.h>

constexpr int kTile = 16;

__global__ void FillDiagonal(int* cell, ptrdiff_t ld, const char* a, int n, const char* b, int m, int diag, int first) {
  const int ti = first + blockIdx.x, tj = diag - ti;
  const int i = ti * kTile + threadIdx.x;
  for (int step = 0; step < 2 * kTile - 1; ++step) {
    const int c = step - static_cast<int>(threadIdx.x), j = tj * kTile + c;
    if (c >= 0 && c < kTile && i < n && j < m) {
      int* p = cell + i * ld + j;
      *p = min(min(p[-1], p[-ld]) + 1, p[-ld - 1] + (a[i] != b[j]));
    }
    __syncthreads();
  }
}

int main() {
  std::string a, b;
  for (int i = 0; i < 75; ++i) a += "ACGT"[(i * i + i / 3) % 4];
  for (int i = 0; i < 58; ++i) b += "ACGT"[(i * 3 + i / 5) % 4];
  const int n = a.size(), m = b.size();

  int* table;
  char* text;
  size_t pitch;
  cudaMallocPitch(&table, &pitch, (m + 1) * sizeof(int), n + 1);
  cudaMalloc(&text, n + m);
  cudaMemcpy(text, (a + b).c_str(), n + m, cudaMemcpyHostToDevice);
  {
    std::vector<int> ramp(std::max(n, m) + 1);
    std::iota(ramp.begin(), ramp.end(), 0);
    cudaMemcpy(table, ramp.data(), (m + 1) * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy2D(table, pitch, ramp.data(), sizeof(int), sizeof(int), n + 1, cudaMemcpyHostToDevice);
  }
  const ptrdiff_t ld = pitch / sizeof(int);
  const int rows = (n + kTile - 1) / kTile, cols = (m + kTile - 1) / kTile;
  for (int d = 0; d < rows + cols - 1; ++d) {
    const int first = std::max(0, d - cols + 1), last = std::min(d, rows - 1);
    FillDiagonal<<<last - first + 1, kTile>>>(table + ld + 1, ld, text, n, text + n, m, d, first);
  }
  std::vector<int> inner(n * m);
  if (cudaMemcpy2D(inner.data(), m * sizeof(int), table + ld + 1, pitch, m * sizeof(int), n, cudaMemcpyDeviceToHost)) return 2;
  cudaFree(table);
  cudaFree(text);

  std::vector<int> prev(m + 1);
  std::iota(prev.begin(), prev.end(), 0);
  int mismatches = 0;
  for (int i = 0; i < n; ++i) {
    std::vector<int> cur{i + 1};
    for (int j = 0; j < m; ++j) {
      cur.push_back(std::min({cur[j] + 1, prev[j + 1] + 1, prev[j] + (a[i] != b[j])}));
      mismatches += cur.back() != inner[i * m + j];
    }
    prev = std::move(cur);
  }
  std::printf("distance %d, mismatches %d\n", inner.back(), mismatches);
  return mismatches != 0;
}
