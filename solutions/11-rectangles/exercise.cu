// Cuts a window out of an image on the GPU. `window` gets its elements, packed, and in `image`
// they become 0. The image is `width` by `height`, and its rows lie `image_pitch` bytes apart. The
// window's first element is in column `left` of row `top`.
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

cudaError_t cut_out(float *image, size_t image_pitch, float *window, size_t width, size_t height,
                    size_t left, size_t top, size_t window_width, size_t window_height) {
    size_t row_bytes = width * sizeof(float), window_bytes = window_width * sizeof(float);
    char *device = NULL;
    size_t pitch = 0;
    CHECK(cudaMallocPitch(&device, &pitch, row_bytes, height));

    // A window has its own first element and a smaller size. It keeps the pitch of the whole image,
    // because its rows still lie that far apart.
    char *corner = device + top * pitch + left * sizeof(float);

    cudaError_t status =
        cudaMemcpy2D(device, pitch, image, image_pitch, row_bytes, height, cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(window, window_bytes, corner, pitch, window_bytes, window_height,
                              cudaMemcpyDeviceToHost);
    // A memset fills bytes, and a float whose bytes are all 0 is 0.
    if (status == cudaSuccess) status = cudaMemset2D(corner, pitch, 0, window_bytes, window_height);
    if (status == cudaSuccess)
        status = cudaMemcpy2D(image, image_pitch, device, pitch, row_bytes, height,
                              cudaMemcpyDeviceToHost);
    cudaFree(device);
    return status;
}

int main() {
    // An image 5 wide and 4 high, in rows with room for 6.
    float image[4][6], window[2][3] = {{0}};
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 6; x++) image[y][x] = (float)(10 * y + x + 11);
    cudaError_t status = cut_out(&image[0][0], sizeof image[0], &window[0][0], 5, 4, 1, 2, 3, 2);
    printf("status: %s\n", cudaGetErrorString(status));
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 5; x++) printf("%3g", image[y][x]);
        if (y < 2) printf("    window: %g %g %g", window[y][0], window[y][1], window[y][2]);
        printf("\n");
    }
    return status != cudaSuccess;
}
