// Uploads a volume of doubles, 5 by 4 by 3, and downloads a box of 2 by 2 by 2 from inside it.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t fetch_box(double *box, double *whole, cudaPitchedPtr *device) {
    cudaMemcpy3DParms upload = {};
    upload.extent = make_cudaExtent(5 * sizeof(double), 4, 3);
    CHECK(cudaMalloc3D(device, upload.extent));
    upload.srcPtr = make_cudaPitchedPtr(whole, 5 * sizeof(double), 5, 4);
    upload.dstPtr = *device;
    upload.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&upload));

    cudaMemcpy3DParms download = {};
    download.srcPtr = *device;                                // The whole volume: ysize is 4.
    download.srcPos = make_cudaPos(2 * sizeof(double), 1, 1); // Column 2 is byte 16.
    download.dstPtr = make_cudaPitchedPtr(box, 2 * sizeof(double), 2, 2);
    download.extent = make_cudaExtent(2 * sizeof(double), 2, 2); // Only the box.
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

int main() {
    double whole[3][4][5], box[2][2][2] = {};
    for (int z = 0; z < 3; z++)
        for (int y = 0; y < 4; y++)
            for (int x = 0; x < 5; x++) whole[z][y][x] = 100 * z + 10 * y + x;

    cudaPitchedPtr device = {};
    cudaError_t status = fetch_box(&box[0][0][0], &whole[0][0][0], &device);
    cudaFree(device.ptr);

    int wrong = 0;
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 2; y++)
            for (int x = 0; x < 2; x++) wrong += box[z][y][x] != whole[z + 1][y + 1][x + 2];
    printf("%s, %d wrong\n", cudaGetErrorString(status), wrong);
    return status != cudaSuccess || wrong > 0;
}
