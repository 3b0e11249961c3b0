// A 3D colour histogram for each frame of a clip.
#include <stdio.h>
#include <string.h>
#include <cuda_runtime.h>

#define Q 16
#define COLS 64
#define LINES 36

__global__ void vote(const uchar4 *frame, size_t pitch, cudaPitchedPtr cube)
{
  int x = threadIdx.x, y = blockIdx.x;
  uchar4 c = ((const uchar4 *)((const char *)frame + y * pitch))[x];
  char *plane = (char *)cube.ptr + (c.z / Q) * cube.pitch * cube.ysize;
  unsigned *line = (unsigned *)(plane + (c.y / Q) * cube.pitch);
  atomicAdd(line + c.x / Q, 1u);
}

uchar4 pixels[LINES][COLS];
unsigned counts[Q][Q][Q], reference[Q][Q][Q];

int main()
{
  uchar4 *frame; size_t pitch; cudaPitchedPtr cube;
  int failures = 0;
  cudaMallocPitch((void **)&frame, &pitch, sizeof pixels[0], LINES);
  cudaMalloc3D(&cube, make_cudaExtent(Q * sizeof(unsigned), Q, Q));

  for (int f = 0; f < 3; f++) {
    memset(reference, 0, sizeof reference);
    for (int y = 0; y < LINES; y++)
      for (int x = 0; x < COLS; x++) {
        uchar4 c = make_uchar4(x * 4 + f * 9, y * 7, (x + y) * (f + 2), 255);
        pixels[y][x] = c;
        reference[c.z / Q][c.y / Q][c.x / Q]++;
      }
    cudaMemcpy2D(frame, pitch, pixels, sizeof pixels[0], sizeof pixels[0], LINES, cudaMemcpyHostToDevice);
    cudaMemset3D(cube, 0, make_cudaExtent(Q, Q, Q));
    vote<<<LINES, COLS>>>(frame, pitch, cube);

    cudaMemcpy3DParms down = {0};
    down.srcPtr = cube;
    down.dstPtr = make_cudaPitchedPtr(counts, sizeof counts[0][0], Q, Q);
    down.extent = make_cudaExtent(sizeof counts[0][0], Q, Q);
    down.kind = cudaMemcpyDeviceToHost;
    if (cudaMemcpy3D(&down) != cudaSuccess) return 2;

    int same = memcmp(counts, reference, sizeof counts) == 0;
    printf("frame %d %s\n", f, same ? "agrees" : "differs");
    failures += !same;
  }
  cudaFree(frame);
  cudaFree(cube.ptr);
  return failures;
}
