// Cuts a scan along a tilted plane. The texture unit does the blending.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__global__ void sample_plane(cudaTextureObject_t texture, float *slice, size_t width, size_t height,
                             size_t corner_z) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    // In floats, because z has a fraction and may be negative.
    float z = (float)corner_z + (float)x / 4 - (float)y / 2;
    // A voxel's value lies at the centre of its texel, in every axis.
    slice[y * width + x] = tex3D<float>(texture, (float)x + 0.5f, (float)y + 0.5f, z + 0.5f);
}

static cudaError_t upload(cudaArray_t *array, const float *scan, size_t width, size_t height,
                          size_t depth) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaExtent extent = make_cudaExtent(width, height, depth);
    CHECK(cudaMalloc3DArray(array, &format, extent));

    cudaMemcpy3DParms parms = {};
    parms.srcPtr = make_cudaPitchedPtr((void *)scan, width * sizeof(float), width, height);
    parms.dstArray = *array;
    parms.extent = extent;
    parms.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&parms);
}

// The filter blends between slices, and the border supplies the zeros outside the scan.
static cudaError_t make_texture(cudaTextureObject_t *texture, cudaArray_t array) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;

    cudaTextureDesc reading = {};
    reading.filterMode = cudaFilterModeLinear;
    for (int axis = 0; axis != 3; axis++) reading.addressMode[axis] = cudaAddressModeBorder;
    return cudaCreateTextureObject(texture, &resource, &reading, NULL);
}

static cudaError_t cut(cudaTextureObject_t texture, float *slice, float **device_slice,
                       size_t width, size_t height, size_t corner_z) {
    size_t bytes = width * height * sizeof(float);
    CHECK(cudaMalloc(device_slice, bytes));
    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    sample_plane<<<grid, block>>>(texture, *device_slice, width, height, corner_z);
    CHECK(cudaGetLastError());
    return cudaMemcpy(slice, *device_slice, bytes, cudaMemcpyDeviceToHost);
}

// Sets pixel (x, y) of `slice` to the value of `scan` at (x, y, z), where z is the real number
// corner_z + x / 4 - y / 2. Both are packed, and in host memory.
cudaError_t oblique_slice(const float *scan, float *slice, size_t width, size_t height,
                          size_t depth, size_t corner_z) {
    cudaArray_t array = NULL;
    cudaTextureObject_t texture = 0;
    float *device_slice = NULL;
    cudaError_t status = upload(&array, scan, width, height, depth);
    if (status == cudaSuccess) status = make_texture(&texture, array);
    if (status == cudaSuccess) status = cut(texture, slice, &device_slice, width, height, corner_z);
    if (texture) cudaDestroyTextureObject(texture);
    cudaFree(device_slice);
    cudaFreeArray(array);
    return status;
}

int main() {
    Scan scan = load_scan();
    size_t count = scan.width * scan.height * scan.depth, pixel_count = scan.width * scan.height;
    float *voxels = (float *)malloc(count * sizeof(float));
    for (size_t i = 0; i < count; i++) voxels[i] = scan.voxels[i];

    float *slice = (float *)calloc(pixel_count, sizeof(float));
    cudaError_t status = oblique_slice(voxels, slice, scan.width, scan.height, scan.depth, 56);

    unsigned char *grey = (unsigned char *)malloc(pixel_count);
    for (size_t i = 0; i < pixel_count; i++) grey[i] = (unsigned char)slice[i];
    show_grey("oblique", grey, scan.width, scan.width, scan.height);
    printf("status: %s\n", cudaGetErrorString(status));
    free(grey);
    free(slice);
    free(voxels);
    free(scan.voxels);
    return status != cudaSuccess;
}
