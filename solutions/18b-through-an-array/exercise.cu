// Puts a scan into a CUDA array, and fetches one slice of it: the view from the side.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t run(const float *scan, float *slice, cudaArray_t array, size_t width,
                       size_t height, size_t depth, size_t x) {
    // With an array on either side, the extent counts elements. A pitch is always in bytes.
    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr((void *)scan, width * sizeof(float), width, height);
    upload.dstArray = array;
    upload.extent = make_cudaExtent(width, height, depth);
    upload.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&upload));

    // A copy never turns a box, so `slice` is described as a packed volume that is one float wide.
    // The array's position counts elements too.
    cudaMemcpy3DParms download = {};
    download.srcArray = array;
    download.srcPos = make_cudaPos(x, 0, 0);
    download.dstPtr = make_cudaPitchedPtr(slice, sizeof(float), 1, height);
    download.extent = make_cudaExtent(1, height, depth);
    download.kind = cudaMemcpyDeviceToHost;
    return cudaMemcpy3D(&download);
}

// Copies `scan` into a CUDA array, and from there the voxels at one `x` to `slice`, which has
// `depth` rows of `height` floats. Both are packed, and in host memory.
cudaError_t slice_through_array(const float *scan, float *slice, size_t width, size_t height,
                                size_t depth, size_t x) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array = NULL;
    CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(width, height, depth)));
    cudaError_t status = run(scan, slice, array, width, height, depth, x);
    cudaFreeArray(array);
    return status;
}

int main() {
    Scan scan = load_scan();
    size_t count = scan.width * scan.height * scan.depth, pixel_count = scan.height * scan.depth;
    float *voxels = (float *)malloc(count * sizeof(float));
    for (size_t i = 0; i < count; i++) voxels[i] = scan.voxels[i];

    float *slice = (float *)calloc(pixel_count, sizeof(float));
    cudaError_t status =
        slice_through_array(voxels, slice, scan.width, scan.height, scan.depth, 35);

    unsigned char *grey = (unsigned char *)malloc(pixel_count);
    for (size_t i = 0; i < pixel_count; i++) grey[i] = (unsigned char)slice[i];
    show_grey("side-view", grey, scan.height, scan.height, scan.depth);
    printf("status: %s\n", cudaGetErrorString(status));
    free(grey);
    free(slice);
    free(voxels);
    free(scan.voxels);
    return status != cudaSuccess;
}
