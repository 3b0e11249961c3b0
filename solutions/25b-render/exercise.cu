// Draws a scan as a solid head, by casting one ray for each pixel. One corner is cut away.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

// Positions count 64ths of a voxel, so that all the arithmetic is exact.
enum { VOXEL = 64 };

typedef struct {
    cudaPitchedPtr memory;
    int width, height, depth;
} Volume;

// Step in bytes. The offset can pass 32 bits, although each coordinate is small.
__device__ int voxel_at(Volume scan, size_t x, size_t y, size_t z) {
    return ((unsigned char *)scan.memory.ptr)[(z * scan.memory.ysize + y) * scan.memory.pitch + x];
}

// The blend of the eight voxels around a position, or 0 if any of them is outside the scan.
__device__ int value_at(Volume scan, int x, int y, int z) {
    if (x < 0 || x / VOXEL + 1 >= scan.width) return 0;
    if (y < 0 || y / VOXEL + 1 >= scan.height) return 0;
    if (z < 0 || z / VOXEL + 1 >= scan.depth) return 0;
    int sum = 0;
    for (int corner = 0; corner != 8; corner++) {
        int i = corner % 2, j = corner / 2 % 2, k = corner / 4;
        int weight = (i ? x % VOXEL : VOXEL - x % VOXEL) * (j ? y % VOXEL : VOXEL - y % VOXEL) *
                     (k ? z % VOXEL : VOXEL - z % VOXEL);
        sum += weight * voxel_at(scan, x / VOXEL + i, y / VOXEL + j, z / VOXEL + k);
    }
    return sum / (VOXEL * VOXEL * VOXEL);
}

// The gradient points straight into the surface. The light travels along (1, 2, 2), and lights the
// skin by the squared cosine of the angle between the two, which needs no square root.
__device__ uchar3 shade_skin(Volume scan, int x, int y, int z) {
    int gx = value_at(scan, x + VOXEL, y, z) - value_at(scan, x - VOXEL, y, z);
    int gy = value_at(scan, x, y + VOXEL, z) - value_at(scan, x, y - VOXEL, z);
    int gz = value_at(scan, x, y, z + VOXEL) - value_at(scan, x, y, z - VOXEL);
    int facing = gx + 2 * gy + 2 * gz, light = 40;
    if (facing > 0) light += 215 * facing * facing / (9 * (gx * gx + gy * gy + gz * gz));
    return make_uchar3(light, light * 13 / 16, light * 11 / 16);
}

// `u` and `v` count pixels from the middle of the image, and `t` steps from the middle of the ray.
__device__ uchar3 follow_ray(Volume scan, int u, int v, int size, int spacing, int level) {
    int centre_x = VOXEL / 2 * scan.width, centre_y = VOXEL / 2 * scan.height;
    int centre_z = VOXEL / 2 * scan.depth;
    bool has_cut_tissue = false;
    for (int step = 0; step < size; step++) {
        int t = step - size / 2;
        int x = centre_x + spacing * (26 * u - 8 * v + 16 * t);
        int y = centre_y + spacing * (-18 * u - 10 * v + 24 * t);
        int z = centre_z + spacing * (28 * v + 12 * t);
        int value = value_at(scan, x, y, z);
        if (x < centre_x && y < centre_y && z < centre_z) {
            if (value >= level) has_cut_tissue = true;
        } else if (has_cut_tissue) {
            return make_uchar3(value, value, value);
        } else if (value >= level) {
            return shade_skin(scan, x, y, z);
        }
    }
    return make_uchar3(0, 0, 0);
}

__global__ void draw(Volume scan, uchar3 *image, size_t pitch, int size, int spacing, int level) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= size || row >= size) return;
    uchar3 *pixels = (uchar3 *)((char *)image + row * pitch);
    pixels[column] = follow_ray(scan, column - size / 2, row - size / 2, size, spacing, level);
}

static cudaError_t upload(cudaPitchedPtr *memory, const unsigned char *scan, size_t width,
                          size_t height, size_t depth) {
    cudaMemcpy3DParms parms = {};
    parms.extent = make_cudaExtent(width, height, depth); // A voxel is one byte.
    CHECK(cudaMalloc3D(memory, parms.extent));
    parms.srcPtr = make_cudaPitchedPtr((void *)scan, width, width, height);
    parms.dstPtr = *memory;
    parms.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&parms);
}

static cudaError_t draw_and_download(Volume scan, uchar3 **device_image, unsigned char *image,
                                     int size, int spacing, int level) {
    size_t row_bytes = size * sizeof(uchar3), pitch = 0;
    CHECK(cudaMallocPitch(device_image, &pitch, row_bytes, size));
    dim3 block(16, 8);
    dim3 grid((size + block.x - 1) / block.x, (size + block.y - 1) / block.y);
    draw<<<grid, block>>>(scan, *device_image, pitch, size, spacing, level);
    CHECK(cudaGetLastError());
    return cudaMemcpy2D(image, row_bytes, *device_image, pitch, row_bytes, size,
                        cudaMemcpyDeviceToHost);
}

// Fills `image` with `size` rows of `size` pixels, of three bytes each. `scan` and `image` are
// packed, and in host memory.
cudaError_t render(const unsigned char *scan, unsigned char *image, size_t width, size_t height,
                   size_t depth, int size, int spacing, int level) {
    Volume volume = {{}, (int)width, (int)height, (int)depth};
    uchar3 *device_image = NULL;
    cudaError_t status = upload(&volume.memory, scan, width, height, depth);
    if (status == cudaSuccess)
        status = draw_and_download(volume, &device_image, image, size, spacing, level);
    cudaFree(device_image);
    cudaFree(volume.memory.ptr);
    return status;
}

int main() {
    enum { SIZE = 216, SPACING = 1, LEVEL = 40 };
    static unsigned char image[SIZE][3 * SIZE];
    Scan scan = load_scan();
    cudaError_t status = render(scan.voxels, &image[0][0], scan.width, scan.height, scan.depth,
                                SIZE, SPACING, LEVEL);
    show_rgb("head", image, sizeof image[0], SIZE, SIZE);
    printf("status: %s\n", cudaGetErrorString(status));
    free(scan.voxels);
    return status != cudaSuccess;
}
