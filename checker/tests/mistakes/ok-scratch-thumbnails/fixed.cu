/* Halves a batch of pictures of differing sizes through one scratch buffer. */
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

typedef unsigned short px;
static px *scratch;
static size_t scratch_cap;

static int reserve(size_t n)
{
	px *p;
	if (n <= scratch_cap && n > scratch_cap / 16)
		return 0;
	p = (px *)realloc(scratch, n * sizeof *p);
	if (!p)
		return -1;
	scratch = p;
	scratch_cap = n;
	return 0;
}

static px sample(int k, int x, int y) { return (px)((x * 19 + y * 43 + k * 101) % 1021); }

__global__ void halve(const px *src, px *dst, size_t stride, int ow, int oh)
{
	__shared__ px t[16][16];
	int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
	int a = threadIdx.x, b = threadIdx.y, inside = x < 2 * ow && y < 2 * oh;
	if (inside)
		t[b][a] = src[y * stride + x];
	__syncthreads();
	if (inside && !(a & 1) && !(b & 1))
		dst[y / 2 * stride + x / 2] = (t[b][a] + t[b][a + 1] + t[b + 1][a] + t[b + 1][a + 1]) / 4;
}

int main()
{
	static const int size[][2] = { {40, 30}, {20, 60}, {96, 50}, {48, 25}, {24, 50}, {10, 6}, {33, 47} };
	px *atlas = NULL, *thumb;
	size_t pitch;
	int k, x, y, ret = 1, bad = 0;

	/* pictures on the left, thumbnails on the right of the same surface */
	if (cudaMallocPitch((void **)&atlas, &pitch, (96 + 48) * sizeof(px), 60))
		goto out;
	thumb = atlas + 96;
	for (k = 0; k < 7; k++) {
		int w = size[k][0], h = size[k][1], ow = w / 2, oh = h / 2;
		long sum = 0;
		if (reserve((size_t)w * h))
			goto out;
		for (y = 0; y < h; y++)
			for (x = 0; x < w; x++)
				scratch[y * w + x] = sample(k, x, y);
		if (cudaMemcpy2D(atlas, pitch, scratch, w * sizeof(px), w * sizeof(px), h, cudaMemcpyHostToDevice))
			goto out;
		halve<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(atlas, thumb, pitch / sizeof(px), ow, oh);
		if (cudaMemcpy2D(scratch, ow * sizeof(px), thumb, pitch, ow * sizeof(px), oh, cudaMemcpyDeviceToHost))
			goto out;
		for (y = 0; y < oh; y++)
			for (x = 0; x < ow; x++) {
				int e = sample(k, 2 * x, 2 * y) + sample(k, 2 * x + 1, 2 * y) +
					sample(k, 2 * x, 2 * y + 1) + sample(k, 2 * x + 1, 2 * y + 1);
				bad += scratch[y * ow + x] != e / 4;
				sum += scratch[y * ow + x];
			}
		printf("%dx%d -> %dx%d sum %ld\n", w, h, ow, oh, sum);
	}
	printf("bad %d\n", bad);
	ret = bad != 0;
out:
	cudaFree(atlas);
	free(scratch);
	return ret;
}
