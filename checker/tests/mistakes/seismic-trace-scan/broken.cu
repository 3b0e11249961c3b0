// Integrates every trace of a seismic cube (exclusive Blelloch scan along the sample axis).
#include <cuda_runtime.h>
#include <cstdio>
#include <memory>

namespace {
constexpr int kSamples = 64, kTraces = 14, kLines = 9;

struct PinnedDeleter { void operator()(float* p) const { cudaFreeHost(p); } };
using Pinned = std::unique_ptr<float[], PinnedDeleter>;

Pinned MakePinned(size_t n) {
  void* p = nullptr;
  cudaHostAlloc(&p, n * sizeof(float), cudaHostAllocDefault);
  return Pinned(static_cast<float*>(p));
}

__global__ void Integrate(cudaPitchedPtr cube) {
  __shared__ float s[kSamples];
  float* trace = reinterpret_cast<float*>(static_cast<char*>(cube.ptr) + (blockIdx.y * cube.ysize + blockIdx.x) * cube.pitch);
  const int t = threadIdx.x;
  s[2 * t] = trace[2 * t];
  s[2 * t + 1] = trace[2 * t + 1];
  int offset = 1;
  for (int d = kSamples / 2; d > 0; d >>= 1, offset <<= 1) {
    __syncthreads();
    if (t < d) s[offset * (2 * t + 2) - 1] += s[offset * (2 * t + 1) - 1];
  }
  if (t == 0) s[kSamples - 1] = 0;
  for (int d = 1; d < kSamples; d <<= 1) {
    offset >>= 1;
    __syncthreads();
    if (t < d) {
      const int a = offset * (2 * t + 1) - 1, b = a + offset;
      const float left = s[a];
      s[a] = s[b];
      s[b] += left;
    }
  }
  __syncthreads();
  trace[2 * t] = s[2 * t];
  trace[2 * t + 1] = s[2 * t + 1];
}
}  // namespace

int main() {
  const size_t n = kSamples * kTraces * kLines, bytes = kSamples * sizeof(float);
  Pinned in = MakePinned(n), out = MakePinned(n);
  for (size_t i = 0; i < n; ++i) { in[i] = (i * 5 + i / 61) % 23; out[i] = 0; }
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaPitchedPtr cube;
  const cudaExtent extent = make_cudaExtent(bytes, kTraces, kLines);
  cudaMalloc3D(&cube, extent);

  cudaMemcpy3DParms up = {}, down = {};
  up.srcPtr = make_cudaPitchedPtr(in.get(), bytes, kSamples, kTraces);
  up.dstPtr = cube;
  up.extent = extent;
  up.kind = cudaMemcpyHostToDevice;
  down.srcPtr = cube;
  down.dstPtr = make_cudaPitchedPtr(out.get(), bytes, kSamples, kLines);
  down.extent = extent;
  down.kind = cudaMemcpyDeviceToHost;

  cudaMemcpy3DAsync(&up, stream);
  Integrate<<<dim3(kTraces, kLines), kSamples / 2, 0, stream>>>(cube);
  cudaMemcpy3DAsync(&down, stream);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(cube.ptr);

  int wrong = 0;
  float run = 0;
  for (size_t i = 0; i < n; ++i) {
    if (i % kSamples == 0) run = 0;
    wrong += out[i] != run;
    run += in[i];
  }
  std::printf("last %.0f wrong %d\n", out[n - 1], wrong);
  return wrong != 0;
}
