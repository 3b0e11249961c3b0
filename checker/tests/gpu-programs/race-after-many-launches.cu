// A barrier is missing, in a kernel that comes after a million accesses.

__global__ void fill(float *p) {
    p[blockIdx.x * 256 + threadIdx.x] = 1;
}

__global__ void rev(float *p) {
    __shared__ float t[256];
    t[threadIdx.x] = p[threadIdx.x] + threadIdx.x;
    p[threadIdx.x] = t[255 - threadIdx.x];
}

int main() {
    float *d;
    cudaMalloc(&d, 4 * 65536);
    cudaMemset(d, 0, 4 * 65536);
    for (int i = 0; i < 16; i++) fill<<<256, 256>>>(d);
    rev<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
