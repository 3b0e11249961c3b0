// Running sums down the columns. Vertical strips of one image travel on their own streams.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CUDA_CALL(x)                                                         \
    do {                                                                     \
        cudaError_t err_ = (x);                                              \
        if (err_ != cudaSuccess) {                                           \
            printf("line %d: %s\n", __LINE__, cudaGetErrorName(err_));       \
            exit(2);                                                         \
        }                                                                    \
    } while (0)

static const int WIDTH = 90, HEIGHT = 40, STEP = 96, STRIPS = 3, STRIP = WIDTH / STRIPS;

__global__ void columnScan(int *strip, size_t pitch, unsigned *parity)
{
    __shared__ int s[HEIGHT];
    int y = threadIdx.x;
    int *p = (int *)((char *)strip + y * pitch) + blockIdx.x;
    s[y] = *p;
    for (int d = 1; d < HEIGHT; d <<= 1) {
        __syncthreads();
        int add = y >= d ? s[y - d] : 0;
        __syncthreads();
        s[y] += add;
    }
    *p = s[y];
    atomicAdd(&parity[s[y] & 1], 1u);
}

int main()
{
    int *h_img, *d_img;
    unsigned *d_parity, parity[2];
    size_t pitch;
    cudaStream_t stream[STRIPS];
    cudaEvent_t cleared;
    CUDA_CALL(cudaMallocHost(&h_img, STEP * HEIGHT * sizeof(int)));
    CUDA_CALL(cudaMallocPitch(&d_img, &pitch, WIDTH * sizeof(int), HEIGHT));
    CUDA_CALL(cudaMalloc(&d_parity, sizeof parity));
    for (auto &s : stream) CUDA_CALL(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
    CUDA_CALL(cudaEventCreateWithFlags(&cleared, cudaEventDisableTiming));
    CUDA_CALL(cudaMemsetAsync(d_parity, 0, sizeof parity, stream[0]));
    CUDA_CALL(cudaEventRecord(cleared, stream[0]));

    for (int k = 0; k < STRIPS; k++) {
        int x0 = k * STRIP;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = x0; x < x0 + STRIP; x++) h_img[y * STEP + x] = (x * y + x) % 9;
        CUDA_CALL(cudaMemcpy2DAsync(d_img + x0, pitch, h_img + x0, STEP * sizeof(int), STRIP * sizeof(int), HEIGHT, cudaMemcpyHostToDevice, stream[k]));
        CUDA_CALL(cudaStreamWaitEvent(stream[k], cleared, 0));
        columnScan<<<STRIP, HEIGHT, 0, stream[k]>>>(d_img + x0, pitch, d_parity);
        CUDA_CALL(cudaMemcpy2DAsync(h_img + x0, STEP * sizeof(int), d_img + x0, pitch, STRIP * sizeof(int), HEIGHT, cudaMemcpyDeviceToHost, stream[k]));
    }

    unsigned odd = 0, wrong = 0;
    for (int k = 0; k < STRIPS; k++) {
        CUDA_CALL(cudaStreamSynchronize(stream[k]));
        for (int x = k * STRIP; x < (k + 1) * STRIP; x++)
            for (int y = 0, run = 0; y < HEIGHT; y++) {
                run += (x * y + x) % 9;
                odd += run & 1;
                wrong += h_img[y * STEP + x] != run;
            }
    }
    CUDA_CALL(cudaMemcpy(parity, d_parity, sizeof parity, cudaMemcpyDeviceToHost));
    printf("even %u odd %u wrong %u\n", parity[0], parity[1], wrong);
    for (auto s : stream) cudaStreamDestroy(s);
    cudaEventDestroy(cleared);
    cudaFree(d_img); cudaFree(d_parity); cudaFreeHost(h_img);
    return wrong || parity[1] != odd || parity[0] + odd != WIDTH * HEIGHT;
}
