// Connected components by propagating the smallest label.
#include <cstdio>
#include <utility>
#include <vector>
#include <cuda_runtime.h>

const int W = 45, H = 30, T = 8, BG = -1;
#define ROW(type, base, pitch, y) ((type *)((char *)(base) + (size_t)(y) * (pitch)))

__global__ void seed(const unsigned char *mask, size_t mp, int *lab, size_t lp)
{
    int x = blockIdx.x * T + threadIdx.x, y = blockIdx.y * T + threadIdx.y;
    if (x < W && y < H && mask[y * mp + x]) ROW(int, lab, lp, y)[x] = y * W + x;
}

__global__ void spread(const int *in, size_t ip, int *out, size_t op, int *changed)
{
    __shared__ int tile[T + 2][T + 2];
    __shared__ bool moved;
    int t = threadIdx.y * T + threadIdx.x;
    if (t == 0) moved = false;
    for (int i = t; i < (T + 2) * (T + 2); i += T * T) {
        int gx = blockIdx.x * T + i % (T + 2) - 1, gy = blockIdx.y * T + i / (T + 2) - 1;
        tile[i / (T + 2)][i % (T + 2)] = gx >= 0 && gx < W && gy >= 0 && gy < H ? ROW(const int, in, ip, gy)[gx] : BG;
    }
    __syncthreads();
    int lx = threadIdx.x + 1, ly = threadIdx.y + 1, again;
    do {
        int mine = tile[ly][lx], best = mine;
        int around[4] = {tile[ly - 1][lx], tile[ly + 1][lx], tile[ly][lx - 1], tile[ly][lx + 1]};
        for (int n : around) if (n != BG && n < best) best = n;
        __syncthreads();
        if (best != mine) { tile[ly][lx] = best; moved = true; }
        again = __syncthreads_or(best != mine);
    } while (again);
    int x = blockIdx.x * T + threadIdx.x, y = blockIdx.y * T + threadIdx.y;
    if (x < W && y < H) ROW(int, out, op, y)[x] = tile[ly][lx];
    if (t == 0 && moved) *changed = 1;
}

int main()
{
    static unsigned char mask[H][W];
    static int got[H][W], want[H][W];
    unsigned s = 7;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) { s = s * 1664525u + 1013904223u; mask[y][x] = (s >> 24) < 135; want[y][x] = BG; }

    unsigned char *dm; int *a, *b, *flag; size_t mp, ap, bp;
    cudaMallocPitch(&dm, &mp, W, H);
    cudaMallocPitch(&a, &ap, W * sizeof(int), H);
    cudaMallocPitch(&b, &bp, W * sizeof(int), H);
    cudaMalloc(&flag, sizeof(int));
    cudaMemcpy2D(dm, mp, mask, W, W, H, cudaMemcpyHostToDevice);
    cudaMemset2D(a, ap, 0xff, W * sizeof(int), H);
    dim3 g((W + T - 1) / T, (H + T - 1) / T), blk(T, T);
    seed<<<g, blk>>>(dm, mp, a, ap);
    for (int changed = 1; changed;) {
        cudaMemset(flag, 0, sizeof(int));
        spread<<<g, blk>>>(a, ap, b, bp, flag);
        if (cudaMemcpy(&changed, flag, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess) return 2;
        std::swap(a, b); std::swap(ap, bp);
    }
    cudaMemcpy2D(got, sizeof got[0], a, ap, sizeof got[0], H, cudaMemcpyDeviceToHost);
    cudaFree(dm); cudaFree(a); cudaFree(b); cudaFree(flag);

    int blobs = 0, bad = 0;
    for (int i = 0; i < W * H; i++) {
        if (mask[i / W][i % W] && want[i / W][i % W] == BG) {
            blobs++;
            std::vector<std::pair<int, int>> todo{{i % W, i / W}};
            while (!todo.empty()) {
                auto [x, y] = todo.back(); todo.pop_back();
                if (x < 0 || y < 0 || x >= W || y >= H || !mask[y][x] || want[y][x] != BG) continue;
                want[y][x] = i;
                todo.insert(todo.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
            }
        }
        bad += got[i / W][i % W] != want[i / W][i % W];
    }
    printf("%d blobs, %d wrong labels\n", blobs, bad);
    return bad != 0;
}
