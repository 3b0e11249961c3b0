// A helper writes past the end of its caller's local array.

__device__ void put(float *t, int i) {
    t[i] = 1;
}

__global__ void kernel(float *o) {
    float w[9];
    for (int i = 0; i < 12; i++) put(w, i);
    o[0] = w[0];
}

int main() {
    float *d;
    cudaMalloc(&d, 4);
    kernel<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
