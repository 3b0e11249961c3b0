/* Gain and offset on a float image, four pixels at a time, then row sums. */
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

#define TRY(c) do { if ((c) != cudaSuccess) { printf("failed: %s\n", #c); goto done; } } while (0)

__global__ void gain4(float *img, size_t pitch, int quads, int h, float g, float o)
{
    int q = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (q >= quads || y >= h) return;
    float4 *row = (float4 *)((char *)img + y * pitch);
    float4 v = row[q];
    v.x = v.x * g + o; v.y = v.y * g + o; v.z = v.z * g + o; v.w = v.w * g + o;
    row[q] = v;
}

__global__ void row_sum(const float *img, size_t stride, int w, float *sums)
{
    __shared__ float part[32];
    float s = 0;
    for (int x = threadIdx.x; x < w; x += 32) s += img[blockIdx.x * stride + x];
    part[threadIdx.x] = s;
    for (int k = 16; k; k >>= 1) {
        __syncthreads();
        if (threadIdx.x < k) part[threadIdx.x] += part[threadIdx.x + k];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}

int main()
{
    const int w = 101, h = 37, quads = (w + 3) / 4;
    int rc = 1, bad = 0, x, y;
    size_t pitch = 0;
    float *d_img = NULL, *d_sums = NULL, *d_backup = NULL;
    float *img = (float *)malloc(sizeof(float) * w * h);
    float *back = (float *)malloc(sizeof(float) * w * h);
    float *sums = (float *)malloc(sizeof(float) * h);
    if (!img || !back || !sums) goto done;
    for (x = 0; x < w * h; x++) img[x] = (float)(x * 7 % 53);

    TRY(cudaMallocPitch((void **)&d_img, &pitch, w * sizeof(float), h));
    if (pitch < quads * sizeof(float4) || pitch % sizeof(float4)) goto done;
    TRY(cudaMalloc((void **)&d_backup, pitch * h));
    TRY(cudaMalloc((void **)&d_sums, h * sizeof(float)));
    TRY(cudaMemset(d_img, 0, pitch * h));
    TRY(cudaMemcpy2D(d_img, pitch, img, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(d_backup, d_img, pitch * h, cudaMemcpyDeviceToDevice));
    gain4<<<dim3((quads + 7) / 8, (h + 7) / 8), dim3(8, 8)>>>(d_img, pitch, quads, h, 3.f, 2.f);
    row_sum<<<h, 32>>>(d_img, pitch / sizeof(float), w, d_sums);
    TRY(cudaGetLastError());
    TRY(cudaMemcpy(sums, d_sums, h * sizeof(float), cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy2D(back, w * sizeof(float), d_backup, pitch, w * sizeof(float), h, cudaMemcpyDeviceToHost));
    for (y = 0; y < h; y++) {
        float s = 0;
        for (x = 0; x < w; x++) {
            s += img[y * w + x] * 3 + 2;
            bad += back[y * w + x] != img[y * w + x];
        }
        bad += s != sums[y];
    }
    printf("first %.0f last %.0f bad %d\n", sums[0], sums[h - 1], bad);
    rc = bad != 0;
done:
    cudaFree(d_img); cudaFree(d_sums); cudaFree(d_backup);
    free(img); free(back); free(sums);
    return rc;
}
