// Seven-point sum, periodic in x and z, zero beyond y. Ghost faces are filled by copies inside the volume.
#include <stdio.h>
#include <string.h>
#include <cuda_runtime.h>

#define NX 12
#define NY 10
#define NZ 7
#define F sizeof(float)

static float field[NZ][NY][NX], result[NZ][NY][NX];

static int box(cudaPitchedPtr to, cudaPos at, cudaPitchedPtr from, cudaPos src, cudaExtent e, cudaMemcpyKind kind)
{
  cudaMemcpy3DParms p;
  memset(&p, 0, sizeof p);
  p.dstPtr = to; p.dstPos = at; p.srcPtr = from; p.srcPos = src; p.extent = e; p.kind = kind;
  return cudaMemcpy3D(&p) != cudaSuccess;
}

__global__ void star(const float *u, int sy, int sz, float *out)
{
  int x = threadIdx.x, y = threadIdx.y, z = blockIdx.x;
  const float *c = u + z * sz + y * sy + x;
  out[(z * NY + y) * NX + x] = c[0] + c[-1] + c[1] + c[-sy] + c[sy] + c[-sz] + c[sz];
}

int main()
{
  int err = 0, bad = 0;
  double total = 0;
  for (int z = 0; z < NZ; z++) for (int y = 0; y < NY; y++) for (int x = 0; x < NX; x++)
    field[z][y][x] = (x * 3 + y * 5 + z * z) % 17;

  cudaPitchedPtr u;
  float *out;
  if (cudaMalloc3D(&u, make_cudaExtent((NX + 2) * F, NY + 2, NZ + 2)) || cudaMalloc(&out, sizeof result)) return 2;

  cudaPitchedPtr lastRow = u;
  lastRow.ptr = (char *)u.ptr + (NY + 1) * u.pitch;
  err |= cudaMemset3D(u, 0, make_cudaExtent((NX + 2) * F, 1, NZ + 2));
  err |= cudaMemset3D(lastRow, 0, make_cudaExtent((NX + 2) * F, 1, NZ + 1));

  err |= box(u, make_cudaPos(F, 1, 1), make_cudaPitchedPtr(field, NX * F, NX, NY), make_cudaPos(0, 0, 0),
             make_cudaExtent(NX * F, NY, NZ), cudaMemcpyHostToDevice);
  cudaExtent xface = make_cudaExtent(F, NY, NZ), zface = make_cudaExtent(NX * F, NY, 1);
  err |= box(u, make_cudaPos(0, 1, 1), u, make_cudaPos(NX * F, 1, 1), xface, cudaMemcpyDeviceToDevice);
  err |= box(u, make_cudaPos((NX + 1) * F, 1, 1), u, make_cudaPos(F, 1, 1), xface, cudaMemcpyDeviceToDevice);
  err |= box(u, make_cudaPos(F, 1, 0), u, make_cudaPos(F, 1, NZ), zface, cudaMemcpyDeviceToDevice);
  err |= box(u, make_cudaPos(F, 1, NZ + 1), u, make_cudaPos(F, 1, 1), zface, cudaMemcpyDeviceToDevice);

  int sy = u.pitch / F, sz = sy * (NY + 2);
  star<<<NZ, dim3(NX, NY)>>>((float *)u.ptr + sz + sy + 1, sy, sz, out);
  err |= cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(u.ptr);
  cudaFree(out);

  for (int z = 0; z < NZ; z++) for (int y = 0; y < NY; y++) for (int x = 0; x < NX; x++) {
    float e = field[z][y][x] + field[z][y][(x + 1) % NX] + field[z][y][(x + NX - 1) % NX]
            + field[(z + 1) % NZ][y][x] + field[(z + NZ - 1) % NZ][y][x]
            + (y ? field[z][y - 1][x] : 0) + (y < NY - 1 ? field[z][y + 1][x] : 0);
    bad += e != result[z][y][x];
    total += result[z][y][x];
  }
  printf("total %.0f bad %d\n", total, bad);
  return err || bad;
}
