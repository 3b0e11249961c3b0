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

// `frame` is already on the device, with its rows `frame_pitch` bytes apart. Its luma plane begins
// at row 0, and its chroma plane at row `chroma_top`. `out` gets the colours: it is packed, `width`
// by `height`, and in host memory. Both sizes are even.
cudaError_t frame_to_rgb(const unsigned char *frame, size_t frame_pitch, size_t chroma_top,
                         uchar3 *out, size_t width, size_t height) {
    // Write this function, and a kernel above it.
    return cudaSuccess;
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
