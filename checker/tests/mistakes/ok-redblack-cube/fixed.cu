#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

struct Grid {
  cudaPitchedPtr p;
  int nx, ny, nz;
  __host__ __device__ int &operator()(int i, int j, int k) const {
    return ((int *)((char *)p.ptr + ((size_t)k * p.ysize + j) * p.pitch))[i];
  }
};

__host__ __device__ inline void relax(const Grid &u, int i, int j, int k) {
  u(i, j, k) = (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1)) / 6;
}

template <int Colour> __global__ void sweep(Grid u) {
  int j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  int k = 1 + blockIdx.z * blockDim.z + threadIdx.z;
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + ((j + k + Colour) & 1);
  if (i >= 1 && i < u.nx - 1 && j < u.ny - 1 && k < u.nz - 1) relax(u, i, j, k);
}

int main() {
  const int nx = 21, ny = 14, nz = 11, hostRow = 24, hostRows = 16;
  std::vector<int> a(hostRow * hostRows * nz, -1), b(nx * ny * nz);
  Grid ref{make_cudaPitchedPtr(a.data(), hostRow * sizeof(int), nx, hostRows), nx, ny, nz};
  Grid got{make_cudaPitchedPtr(b.data(), nx * sizeof(int), nx, ny), nx, ny, nz};
  for (int k = 0; k < nz; k++)
    for (int j = 0; j < ny; j++)
      for (int i = 0; i < nx; i++) ref(i, j, k) = i == 0 ? 6000 : (i * 31 + j * 17 + k * 71) % 500;

  Grid dev{{}, nx, ny, nz};
  cudaExtent ext = make_cudaExtent(nx * sizeof(int), ny, nz);
  if (cudaMalloc3D(&dev.p, ext) != cudaSuccess) return 2;
  cudaMemcpy3DParms c = {};
  c.srcPtr = ref.p; c.dstPtr = dev.p; c.extent = ext; c.kind = cudaMemcpyDefault;
  if (cudaMemcpy3D(&c) != cudaSuccess) return 2;

  dim3 block(4, 4, 4), grid((nx / 2 + 4) / 4, (ny + 1) / 4, (nz + 1) / 4);
  for (int it = 0; it < 6; it++) {
    sweep<0><<<grid, block>>>(dev);
    sweep<1><<<grid, block>>>(dev);
    for (int colour = 0; colour < 2; colour++)
      for (int k = 1; k < nz - 1; k++)
        for (int j = 1; j < ny - 1; j++)
          for (int i = 1; i < nx - 1; i++)
            if (((i + j + k) & 1) == colour) relax(ref, i, j, k);
  }
  c.srcPtr = dev.p; c.dstPtr = got.p;
  if (cudaMemcpy3D(&c) != cudaSuccess) return 2;
  cudaFree(dev.p.ptr);

  long sum = 0; int diff = 0;
  for (int k = 0; k < nz; k++)
    for (int j = 0; j < ny; j++)
      for (int i = 0; i < nx; i++) { sum += got(i, j, k); diff += got(i, j, k) != ref(i, j, k); }
  printf("sum=%ld diff=%d\n", sum, diff);
  return diff ? 1 : 0;
}
