// Each branch of an #ifdef opens a brace.

__global__ void kernel(int *p, int n) {
    int i = threadIdx.x;
#ifdef FAST
    if (i < n / 2) {
#else
    if (i < n) {
#endif
        p[i] = 1;
    }
}

int main() {
    int *d;
    cudaMalloc(&d, 256);
    kernel<<<1, 64>>>(d, 64);
    cudaDeviceSynchronize();
    cudaFree(d);
}
