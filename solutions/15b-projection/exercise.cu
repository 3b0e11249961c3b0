// Makes a maximum-intensity projection of a scan.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// One thread for each pixel, with a loop over z: then no two threads write to the same place.
__global__ void keep_brightest(cudaPitchedPtr volume, unsigned char *image, size_t image_pitch,
                               size_t width, size_t height, size_t depth) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    // A voxel is one byte, so one pointer serves for the steps in bytes and the step along the row.
    const unsigned char *voxels = (const unsigned char *)volume.ptr;
    size_t slice_pitch = volume.pitch * volume.ysize;
    unsigned char brightest = 0;
    for (size_t z = 0; z < depth; z++) {
        unsigned char voxel = voxels[z * slice_pitch + y * volume.pitch + x];
        if (voxel > brightest) brightest = voxel;
    }
    image[y * image_pitch + x] = brightest;
}

static cudaError_t upload(cudaPitchedPtr volume, const unsigned char *scan, cudaExtent extent) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = volume;
    parms.srcPtr = make_cudaPitchedPtr((void *)scan, extent.width, extent.width, extent.height);
    parms.extent = extent;
    parms.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&parms);
}

static cudaError_t project_volume(cudaPitchedPtr volume, unsigned char *image, size_t width,
                                  size_t height, size_t depth) {
    unsigned char *device_image = NULL;
    size_t pitch = 0;
    CHECK(cudaMallocPitch(&device_image, &pitch, width, height));

    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    keep_brightest<<<grid, block>>>(volume, device_image, pitch, width, height, depth);
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status =
            cudaMemcpy2D(image, width, device_image, pitch, width, height, cudaMemcpyDeviceToHost);
    cudaFree(device_image);
    return status;
}

// Sets each pixel of `image`, which is `width` by `height`, to the largest voxel of `scan` that has
// the same x and y. Both are packed, and in host memory.
cudaError_t project(const unsigned char *scan, unsigned char *image, size_t width, size_t height,
                    size_t depth) {
    cudaExtent extent = make_cudaExtent(width, height, depth);
    cudaPitchedPtr volume;
    CHECK(cudaMalloc3D(&volume, extent));
    cudaError_t status = upload(volume, scan, extent);
    if (status == cudaSuccess) status = project_volume(volume, image, width, height, depth);
    cudaFree(volume.ptr);
    return status;
}

int main() {
    Scan scan = load_scan();
    size_t pixels = scan.width * scan.height;
    show_grey("one-slice", scan.voxels + 35 * pixels, scan.width, scan.width, scan.height);

    unsigned char *image = (unsigned char *)calloc(pixels, 1);
    cudaError_t status = project(scan.voxels, image, scan.width, scan.height, scan.depth);
    show_grey("projection", image, scan.width, scan.width, scan.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(image);
    free(scan.voxels);
    return status != cudaSuccess;
}
