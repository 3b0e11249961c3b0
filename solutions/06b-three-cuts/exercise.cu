// Cuts a scan along each of its three axes.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// The three cuts differ only in these numbers, so one kernel serves them all.
struct Plane {
    size_t columns, rows;             // The size of the image.
    size_t first;                     // The index in the scan of its first pixel.
    size_t column_stride, row_stride; // How far the next column and the next row are in the scan.
};

__global__ void gather(const unsigned char *scan, unsigned char *image, Plane plane) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= plane.columns * plane.rows) return;
    size_t column = i % plane.columns, row = i / plane.columns;
    image[i] = scan[plane.first + row * plane.row_stride + column * plane.column_stride];
}

static cudaError_t cut(const unsigned char *device_scan, unsigned char *image, Plane plane) {
    size_t pixels = plane.columns * plane.rows;
    unsigned char *device_image = NULL;
    CHECK(cudaMalloc(&device_image, pixels));
    gather<<<(pixels + 255) / 256, 256>>>(device_scan, device_image, plane);
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status = cudaMemcpy(image, device_image, pixels, cudaMemcpyDeviceToHost);
    cudaFree(device_image);
    return status;
}

// Makes three packed images from a packed scan. All four buffers are in host memory.
//   xy is `width` by `height`, and holds the voxels of slice `z`.
//   xz is `width` by `depth`, and holds row `y` of every slice.
//   yz is `height` by `depth`, and holds column `x` of every slice.
cudaError_t three_cuts(const unsigned char *scan, unsigned char *xy, unsigned char *xz,
                       unsigned char *yz, size_t width, size_t height, size_t depth, size_t x,
                       size_t y, size_t z) {
    // The fixed coordinate says where a cut begins. The other two axes give its strides.
    size_t x_stride = 1, y_stride = width, z_stride = width * height;
    Plane xy_plane = {width, height, z * z_stride, x_stride, y_stride};
    Plane xz_plane = {width, depth, y * y_stride, x_stride, z_stride};
    Plane yz_plane = {height, depth, x * x_stride, y_stride, z_stride};

    size_t bytes = width * height * depth;
    unsigned char *device_scan = NULL;
    CHECK(cudaMalloc(&device_scan, bytes));
    cudaError_t status = cudaMemcpy(device_scan, scan, bytes, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) status = cut(device_scan, xy, xy_plane);
    if (status == cudaSuccess) status = cut(device_scan, xz, xz_plane);
    if (status == cudaSuccess) status = cut(device_scan, yz, yz_plane);
    cudaFree(device_scan);
    return status;
}

int main() {
    Scan scan = load_scan();
    size_t width = scan.width, height = scan.height, depth = scan.depth;
    unsigned char *xy = (unsigned char *)calloc(width * height, 1);
    unsigned char *xz = (unsigned char *)calloc(width * depth, 1);
    unsigned char *yz = (unsigned char *)calloc(height * depth, 1);
    cudaError_t status = three_cuts(scan.voxels, xy, xz, yz, width, height, depth, 38, 45, 35);
    show_grey("xy", xy, width, width, height);
    show_grey("xz", xz, width, width, depth);
    show_grey("yz", yz, height, height, depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(yz);
    free(xz);
    free(xy);
    free(scan.voxels);
    return status != cudaSuccess;
}
