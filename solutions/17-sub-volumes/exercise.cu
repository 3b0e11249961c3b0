// Sets a volume into a border of zeros on the GPU, `border` elements thick on every side. Brings
// back the whole as `framed`, and the inside alone as `cropped`.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static cudaError_t copy_box(cudaPitchedPtr to, cudaPos to_pos, cudaPitchedPtr from,
                            cudaPos from_pos, cudaExtent box) {
    cudaMemcpy3DParms parms = {};
    parms.dstPtr = to;
    parms.dstPos = to_pos;
    parms.srcPtr = from;
    parms.srcPos = from_pos;
    parms.extent = box;
    parms.kind = cudaMemcpyDefault;
    return cudaMemcpy3D(&parms);
}

static cudaPitchedPtr packed(const float *host, cudaExtent size) {
    return make_cudaPitchedPtr((void *)host, size.width, size.width, size.height);
}

cudaError_t frame(const float *in, float *framed, float *cropped, size_t width, size_t height,
                  size_t depth, size_t border) {
    cudaExtent inner = make_cudaExtent(width * sizeof(float), height, depth);
    cudaExtent outer = make_cudaExtent((width + 2 * border) * sizeof(float), height + 2 * border,
                                       depth + 2 * border);
    cudaPos origin = make_cudaPos(0, 0, 0);
    cudaPos inside = make_cudaPos(border * sizeof(float), border, border);
    cudaPitchedPtr device;
    CHECK(cudaMalloc3D(&device, outer));

    // The extent is the box that moves, the same on both sides. Each side's pitched pointer
    // describes its whole buffer, and its position says where the box begins in that buffer.
    cudaError_t status = cudaMemset3D(device, 0, outer);
    if (status == cudaSuccess) status = copy_box(device, inside, packed(in, inner), origin, inner);
    if (status == cudaSuccess)
        status = copy_box(packed(framed, outer), origin, device, origin, outer);
    if (status == cudaSuccess)
        status = copy_box(packed(cropped, inner), origin, device, inside, inner);
    cudaFree(device.ptr);
    return status;
}

int main() {
    float in[2][3] = {{11, 12, 13}, {21, 22, 23}}, framed[3][4][5] = {}, cropped[2][3] = {};
    cudaError_t status = frame(&in[0][0], &framed[0][0][0], &cropped[0][0], 3, 2, 1, 1);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 5; x++) printf("%3g", framed[1][y][x]);
        if (y < 2) printf("    cropped: %g %g %g", cropped[y][0], cropped[y][1], cropped[y][2]);
        printf("\n");
    }
    return status != cudaSuccess;
}
