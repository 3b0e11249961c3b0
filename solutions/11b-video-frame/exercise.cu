// Turns an NV12 video frame into a colour picture.
#include "../pictures.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

__device__ unsigned char clamp_to_byte(int value) {
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

// The colour of one pixel, by the BT.601 standard. The factors are in 256ths.
__device__ uchar3 to_rgb(int luma, int u, int v) {
    int grey = 298 * (luma - 16) + 128;
    return make_uchar3(clamp_to_byte((grey + 409 * (v - 128)) / 256),
                       clamp_to_byte((grey - 100 * (u - 128) - 208 * (v - 128)) / 256),
                       clamp_to_byte((grey + 516 * (u - 128)) / 256));
}

__global__ void convert(const unsigned char *luma, const unsigned char *chroma, size_t in_pitch,
                        uchar3 *out, size_t out_pitch, size_t width, size_t height) {
    size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    // Two rows share a row of chroma, and two columns share a pair of bytes in it.
    const unsigned char *pair = chroma + y / 2 * in_pitch + x / 2 * 2;
    uchar3 *out_row = (uchar3 *)((char *)out + y * out_pitch);
    out_row[x] = to_rgb(luma[y * in_pitch + x], pair[0], pair[1]);
}

// `frame` is already on the device, with its rows `frame_pitch` bytes apart. Its luma plane begins
// at row 0, and its chroma plane at row `chroma_top`. `out` gets the colours: it is packed, `width`
// by `height`, and in host memory. Both sizes are even.
cudaError_t frame_to_rgb(const unsigned char *frame, size_t frame_pitch, size_t chroma_top,
                         uchar3 *out, size_t width, size_t height) {
    // A plane is a window on the frame: it has its own first byte, but the frame's pitch.
    const unsigned char *chroma = frame + chroma_top * frame_pitch;

    size_t row_bytes = width * sizeof(uchar3), rgb_pitch = 0;
    uchar3 *rgb = NULL;
    CHECK(cudaMallocPitch(&rgb, &rgb_pitch, row_bytes, height));

    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    convert<<<grid, block>>>(frame, chroma, frame_pitch, rgb, rgb_pitch, width, height);
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status =
            cudaMemcpy2D(out, row_bytes, rgb, rgb_pitch, row_bytes, height, cudaMemcpyDeviceToHost);
    cudaFree(rgb);
    return status;
}

int main() {
    // Make a frame from the photograph, and put it on the device, as a decoder would.
    enum { WIDTH = 340, HEIGHT = 226, CHROMA_TOP = 240, ROWS = CHROMA_TOP + HEIGHT / 2 };
    static unsigned char nv12[ROWS][WIDTH];
    Photograph photo = load_photograph();
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++) {
            const unsigned char *pixel = photo.pixels + 3 * (y * photo.width + x);
            int r = pixel[0], g = pixel[1], b = pixel[2];
            nv12[y][x] = 16 + (66 * r + 129 * g + 25 * b) / 256;
            if (x % 2 || y % 2) continue;
            nv12[CHROMA_TOP + y / 2][x] = 128 + (112 * b - 38 * r - 74 * g) / 256;
            nv12[CHROMA_TOP + y / 2][x + 1] = 128 + (112 * r - 94 * g - 18 * b) / 256;
        }
    free(photo.pixels);
    show_grey("frame", nv12, WIDTH, WIDTH, ROWS);
    unsigned char *frame = NULL;
    size_t pitch = 0;
    cudaError_t status = cudaMallocPitch(&frame, &pitch, WIDTH, ROWS);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(frame, pitch, nv12, WIDTH, WIDTH, ROWS, cudaMemcpyHostToDevice);

    static uchar3 colour[HEIGHT * WIDTH];
    if (status == cudaSuccess)
        status = frame_to_rgb(frame, pitch, CHROMA_TOP, colour, WIDTH, HEIGHT);
    show_rgb("colour", colour, WIDTH * sizeof(uchar3), WIDTH, HEIGHT);
    printf("status: %s\n", cudaGetErrorString(status));
    cudaFree(frame);
    return status != cudaSuccess;
}
