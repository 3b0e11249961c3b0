// Maximum-intensity projection of a region of a CT volume.
#include <cstdio>
#include <vector>
#include <cuda_runtime.h>

struct Box { int x, y, z, w, h, d; };

__global__ void project(cudaPitchedPtr v, int depth, float *mip)
{
    __shared__ float best[8];
    int x = blockIdx.x, y = blockIdx.y, t = threadIdx.x;
    float m = 0;
    for (int z = t; z < depth; z += 8) {
        const float *row = (const float *)((const char *)v.ptr + (z * v.ysize + y) * v.pitch);
        m = fmaxf(m, row[x]);
    }
    best[t] = m;
    __syncthreads();
    for (int s = 4; s > 0; s /= 2) {
        if (t < s) best[t] = fmaxf(best[t], best[t + s]);
        __syncthreads();
    }
    if (t == 0) mip[y * gridDim.x + x] = best[0];
}

int main()
{
    const int NX = 48, NY = 30, NZ = 24;
    const Box roi = {16, 5, 3, 20, 14, 18};
    std::vector<float> scan(NX * NY * NZ), mip(roi.w * roi.h);
    for (size_t i = 0; i < scan.size(); i++) scan[i] = float(i * 131 % 2039);

    cudaPitchedPtr crop;
    float *d_mip;
    cudaExtent extent = make_cudaExtent(roi.w * sizeof(float), roi.h, roi.d);
    cudaMalloc3D(&crop, extent);
    cudaMalloc(&d_mip, mip.size() * sizeof(float));

    cudaMemcpy3DParms p = {0};
    p.srcPtr = make_cudaPitchedPtr(scan.data(), NX * sizeof(float), NX, NY);
    p.srcPos = make_cudaPos(roi.x * sizeof(float), roi.y, roi.z);
    p.dstPtr = crop;
    p.extent = extent;
    p.kind = cudaMemcpyHostToDevice;
    if (cudaMemcpy3D(&p) != cudaSuccess) { puts("upload failed"); return 2; }

    project<<<dim3(roi.w, roi.h), 8>>>(crop, roi.d, d_mip);
    cudaMemcpy(mip.data(), d_mip, mip.size() * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(crop.ptr);
    cudaFree(d_mip);

    int bad = 0;
    for (int y = 0; y < roi.h; y++)
        for (int x = 0; x < roi.w; x++) {
            float m = 0;
            for (int z = 0; z < roi.d; z++) {
                float v = scan[((roi.z + z) * NY + roi.y + y) * NX + roi.x + x];
                if (v > m) m = v;
            }
            bad += m != mip[y * roi.w + x];
        }
    printf("corner %.0f, %d pixels differ\n", mip[0], bad);
    return bad != 0;
}
