#include <cuda_runtime.h>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>
#include <vector>

namespace img {

struct Rect { int x, y, width, height; };

struct Mat {
    std::shared_ptr<std::vector<unsigned char>> store;
    unsigned char* data;
    int rows, cols;
    size_t step;
    Mat(int r, int c) : rows(r), cols(c), step((c * 3 + 15) / 16 * 16) {
        store = std::make_shared<std::vector<unsigned char>>(step * (r - 1) + c * 3);
        data = store->data();
    }
    Mat operator()(Rect r) const { Mat m = *this; m.data += r.y * step + r.x * 3; m.rows = r.height; m.cols = r.width; return m; }
    unsigned char& at(int y, int x, int c) const { return data[y * step + x * 3 + c]; }
};

class GpuMat {
public:
    explicit GpuMat(const Mat& m) : rows(m.rows), cols(m.cols) {
        if (cudaMallocPitch(&data, &step, cols * sizeof(uchar3), rows) != cudaSuccess) std::exit(2);
        cudaMemcpy2D(data, step, m.data, m.step, cols * 3, rows, cudaMemcpyHostToDevice);
    }
    GpuMat(GpuMat&& o) noexcept : data(std::exchange(o.data, nullptr)), step(o.step), rows(o.rows), cols(o.cols) {}
    ~GpuMat() { cudaFree(data); }
    void download(const Mat& m) const { cudaMemcpy2D(m.data, m.step, data, step, cols * 3, rows, cudaMemcpyDeviceToHost); }
    unsigned char* data = nullptr;
    size_t step = 0;
    int rows, cols;
};

}  // namespace img

template <typename Pixel>
__global__ void mirrorRows(unsigned char* data, size_t step, int cols) {
    extern __shared__ unsigned char raw[];
    Pixel* line = reinterpret_cast<Pixel*>(raw);
    Pixel* row = reinterpret_cast<Pixel*>(data + blockIdx.x * step);
    for (int x = threadIdx.x; x < cols; x += blockDim.x) line[x] = row[x];
    __syncthreads();
    for (int x = threadIdx.x; x < cols; x += blockDim.x) row[x] = line[cols - 1 - x];
}

int main() {
    img::Mat photo(50, 75), expected(50, 75);
    for (int y = 0; y < 50; ++y)
        for (int x = 0; x < 75; ++x)
            for (int c = 0; c < 3; ++c) expected.at(y, x, c) = photo.at(y, x, c) = (x * 5 + y * 11 + c * 80) & 255;

    const std::vector<img::Rect> faces{{0, 0, 25, 20}, {25, 3, 50, 9}, {7, 22, 1, 20}, {10, 30, 17, 1}, {34, 21, 41, 29}};
    std::vector<img::GpuMat> onDevice;
    for (const auto& r : faces) {
        onDevice.emplace_back(photo(r));
        auto& g = onDevice.back();
        mirrorRows<uchar3><<<g.rows, 32, g.cols * sizeof(uchar3)>>>(g.data, g.step, g.cols);
        img::Mat e = expected(r);
        for (int y = 0; y < e.rows; ++y)
            for (int x = 0; x < e.cols / 2; ++x)
                for (int c = 0; c < 3; ++c) std::swap(e.at(y, x, c), e.at(y, e.cols - 1 - x, c));
    }
    while (!onDevice.empty()) {
        onDevice.back().download(photo(faces[onDevice.size() - 1]));
        onDevice.pop_back();
    }
    const bool same = cudaGetLastError() == cudaSuccess && *photo.store == *expected.store;
    std::cout << faces.size() << " regions mirrored: " << (same ? "match" : "MISMATCH") << std::endl;
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
