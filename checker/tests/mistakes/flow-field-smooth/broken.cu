#include <cuda_runtime.h>
#include <iostream>
#include <vector>
using namespace std;

const int R = 2;

// horizontal box filter over an optical flow field, one block per row
__global__ void smoothFlow(float2* flow, size_t pitch, int w){
    extern __shared__ float sm[];
    float* u = sm + R;
    float* v = sm + (w + 2*R) + R;
    float2* row = (float2*)((char*)flow + blockIdx.x*pitch);
    for(int x = (int)threadIdx.x - R; x < w + R; x += blockDim.x){
        float2 f = (x >= 0 && x < w) ? row[x] : make_float2(0, 0);
        u[x] = f.x;
        v[x] = f.y;
    }
    __syncthreads();
    for(int x = threadIdx.x; x < w; x += blockDim.x){
        float2 s = make_float2(0, 0);
        for(int k = -R; k <= R; k++){ s.x += u[x+k]; s.y += v[x+k]; }
        row[x] = s;
    }
}

int main(){
    int w = 77, h = 31;
    vector<float2> flow;
    for(int i = 0; i < w*h; i++) flow.push_back(make_float2(i%13 - 6, i%7 + 1));
    vector<float2> before = flow;

    float2* d_flow;
    size_t pitch;
    cudaMallocPitch(&d_flow, &pitch, w*sizeof(float2), h);
    cudaMemcpy2D(d_flow, pitch, &flow[0], w*sizeof(float2), w*sizeof(float2), h, cudaMemcpyHostToDevice);
    smoothFlow<<<h, 32, 2*(w + 2*R)*sizeof(float)>>>(d_flow, pitch, w);
    cudaMemcpy2D(&flow[0], w*sizeof(float2), d_flow, pitch, w*sizeof(float), h, cudaMemcpyDeviceToHost);
    cudaError_t e = cudaGetLastError();
    if(e != cudaSuccess){ cout << cudaGetErrorString(e) << endl; return 2; }
    cudaFree(d_flow);

    int errors = 0;
    for(int y = 0; y < h; y++)
        for(int x = 0; x < w; x++){
            float a = 0, b = 0;
            for(int k = x-R; k <= x+R; k++)
                if(k >= 0 && k < w){ a += before[y*w+k].x; b += before[y*w+k].y; }
            if(a != flow[y*w+x].x || b != flow[y*w+x].y) errors++;
        }
    cout << "errors: " << errors << endl;
    return errors > 0;
}
