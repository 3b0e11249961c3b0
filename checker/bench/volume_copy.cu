// Times the capstone's copy_volume beside cudaMemcpy3D and cudaMemcpy3DBatchAsync, the faster of
// which is the baseline. Verifies every copy, writes the charts' tables into the current folder
// and says which targets hold. Exits with 1 if one does not, and 2 on an error or a wrong copy.
// Usage: volume_copy SEED HEADING, where HEADING is the tables' `#` lines. See gpu.sh.
#define main example_main
#include "../../solutions/25-fast-volume-copy/exercise.cu"
#undef main

#include <algorithm>
#include <chrono>
#include <math.h>
#include <random>
#include <stdlib.h>
#include <vector>

static const size_t POOL_BYTES = 1536 * MB;

typedef struct {
    const char *name;
    Memory to, from;
    bool is_dst_pitched, is_src_pitched;
} Setting;

static const Setting SETTINGS[] = {
    {"up from pageable", DEVICE, PAGEABLE, true, false},
    {"up from pinned", DEVICE, PINNED, true, false},
    {"down to pageable", PAGEABLE, DEVICE, false, true},
    {"down to pinned", PINNED, DEVICE, false, true},
    {"pitched to packed", DEVICE, DEVICE, false, true},
    {"pitched to pitched", DEVICE, DEVICE, true, true},
};

typedef struct {
    const char *name;
    cudaExtent extent;
    size_t pitch; // What cudaMalloc3D gives the volume that the box lies in.
    bool is_cube;
} Shape;

static const Shape SHAPES[] = {
    {"x face", {4, 512, 512}, 2048, false},         {"narrow rows", {12, 1024, 1024}, 512, false},
    {"64-byte rows", {64, 1024, 1024}, 512, false}, {"odd cube", {2004, 501, 501}, 2048, true},
    {"aligned cube", {2048, 512, 512}, 2048, true},
};

typedef struct {
    Memory memory;
    cudaPitchedPtr volume;
    cudaPos pos;
} End;

typedef struct {
    End dst, src;
    cudaExtent extent;
} Copy;

typedef enum { MEMCPY_3D, BATCH, COPY_VOLUME, FLAT, METHODS } Method;

typedef struct {
    double ms[METHODS], speedup;
} Timing;

static char *pageable, *pinned, *device_src, *device_dst, *scratch;
static cudaStream_t batch_stream; // A batch may not use the default stream.
static const char *heading;
static __managed__ unsigned wrong_bytes;

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "volume_copy: %s\n", cudaGetErrorString(status));
    exit(2);
}

static char *pool(Memory memory, bool is_dst) {
    if (memory == DEVICE) return is_dst ? device_dst : device_src;
    return memory == PINNED ? pinned : pageable;
}

static Side side_in(void *base, End end) {
    Side side = {(char *)base, end.volume.pitch, end.volume.pitch * end.volume.ysize};
    side.first = byte_at(side, end.pos.x, end.pos.y, end.pos.z);
    return side;
}

static size_t span(End end, cudaExtent extent) {
    return end.volume.pitch * end.volume.ysize * (end.pos.z + extent.depth);
}

static size_t payload(cudaExtent extent) {
    return extent.width * extent.height * extent.depth;
}

static cudaMemcpy3DOperand operand_of(End end) {
    cudaMemcpy3DOperand operand = {};
    operand.type = cudaMemcpyOperandTypePointer;
    operand.op.ptr.ptr = side_in(end.volume.ptr, end).first;
    operand.op.ptr.rowLength = end.volume.pitch;
    operand.op.ptr.layerHeight = end.volume.ysize;
    return operand;
}

// Returns when the copy is complete. No method pays for a wait that its contract makes needless.
static void run(Method method, const Copy &copy) {
    const End &dst = copy.dst, &src = copy.src;
    if (method == MEMCPY_3D) {
        cudaMemcpy3DParms parms = {NULL,    src.pos,    src.volume,  NULL,
                                   dst.pos, dst.volume, copy.extent, cudaMemcpyDefault};
        must(cudaMemcpy3D(&parms));
        if (dst.memory == DEVICE && src.memory != PINNED) must(cudaStreamSynchronize(0));
    } else if (method == BATCH) {
        cudaMemcpy3DBatchOp op = {operand_of(src), operand_of(dst), copy.extent,
                                  cudaMemcpySrcAccessOrderStream, 0};
        must(cudaMemcpy3DBatchAsync(1, &op, 0, batch_stream));
        must(cudaStreamSynchronize(batch_stream));
    } else if (method == COPY_VOLUME) {
        must(copy_volume(dst.volume, dst.pos, src.volume, src.pos, copy.extent));
        if (dst.memory == DEVICE && src.memory == DEVICE) must(cudaStreamSynchronize(0));
    } else { // The ceiling: as many bytes in one piece, with pinned memory for pageable.
        must(cudaMemcpyAsync(dst.memory == DEVICE ? device_dst : pinned,
                             src.memory == DEVICE ? device_src : pinned, payload(copy.extent),
                             cudaMemcpyDefault));
        must(cudaStreamSynchronize(0));
    }
}

__device__ static char noise(size_t offset) {
    return (char)((offset ^ offset >> 17) * 0x9E3779B97F4A7C15 >> 56);
}

__global__ void fill_with_noise(char *bytes, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) bytes[i] = noise(i);
}

// Inside the box a byte must be the source's noise, and outside it still 0.
__global__ void count_wrong(const char *bytes, size_t count, Copy copy) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    End dst = copy.dst, src = copy.src;
    size_t row = i / dst.volume.pitch, x = i % dst.volume.pitch - dst.pos.x;
    size_t y = row % dst.volume.ysize - dst.pos.y, z = row / dst.volume.ysize - dst.pos.z;
    bool is_inside = x < copy.extent.width && y < copy.extent.height && z < copy.extent.depth;
    size_t src_row = (z + src.pos.z) * src.volume.ysize + y + src.pos.y;
    if (bytes[i] != (is_inside ? noise(src_row * src.volume.pitch + x + src.pos.x) : 0))
        wrong_bytes = 1;
}

static void verify(Method method, const Copy &copy) {
    size_t bytes = span(copy.dst, copy.extent);
    if (copy.dst.memory == DEVICE) must(cudaMemset(copy.dst.volume.ptr, 0, bytes));
    else memset(copy.dst.volume.ptr, 0, bytes);
    must(cudaDeviceSynchronize());
    run(method, copy);
    must(cudaMemcpy(scratch, copy.dst.volume.ptr, bytes, cudaMemcpyDefault));
    count_wrong<<<divide_up(bytes, 256), 256>>>(scratch, bytes, copy);
    must(cudaGetLastError());
    must(cudaDeviceSynchronize());
    if (!wrong_bytes) return;
    fprintf(stderr, "volume_copy: method %d copied %zux%zux%zu wrongly\n", method,
            copy.extent.width, copy.extent.height, copy.extent.depth);
    exit(2);
}

static double now_ms() {
    auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(time).count();
}

// The methods take turns, in a changing order, so that drift and warm caches favour none.
static Timing measure(const Copy &copy) {
    size_t bytes = span(copy.src, copy.extent);
    fill_with_noise<<<divide_up(bytes, 256), 256>>>(scratch, bytes);
    must(cudaMemcpy(copy.src.volume.ptr, scratch, bytes, cudaMemcpyDefault));
    Method order[] = {MEMCPY_3D, BATCH, COPY_VOLUME, FLAT};
    for (Method method : {MEMCPY_3D, BATCH, COPY_VOLUME}) verify(method, copy); // Warms up, too.

    std::vector<double> times[METHODS];
    std::mt19937 shuffler;
    double began = now_ms();
    for (int round = 0; round < 3 || (round < 201 && now_ms() - began < 500); round++) {
        std::shuffle(order, order + METHODS, shuffler);
        for (Method method : order) {
            double start = now_ms();
            run(method, copy);
            times[method].push_back(now_ms() - start);
        }
    }
    Timing timing;
    for (Method method : order) {
        std::sort(times[method].begin(), times[method].end());
        timing.ms[method] = times[method][times[method].size() / 2];
    }
    timing.speedup = fmin(timing.ms[MEMCPY_3D], timing.ms[BATCH]) / timing.ms[COPY_VOLUME];
    return timing;
}

static FILE *open_table(const char *name, const char *unit, const char *columns) {
    FILE *file = fopen(name, "w");
    if (!file) perror(name), exit(2);
    fprintf(file, "%s\n# %s\n%s\n", heading, unit, columns);
    return file;
}

static bool judge(const char *what, double value, double target) {
    printf("%-6s %s: %.2f, target %.2f\n", value >= target ? "holds" : "MISSED", what, value,
           target);
    return value >= target;
}

static End fixed_end(Shape shape, Memory memory, bool is_pitched, bool is_dst) {
    size_t pitch = is_pitched ? shape.pitch : shape.extent.width;
    return {memory, {pool(memory, is_dst), pitch, 0, shape.extent.height}, {}};
}

static bool measure_fixed_shapes() {
    FILE *speedups =
        open_table("volume-copy-speedup.tsv",
                   "Speed, where the faster of the runtime's two calls is 1", "Case\tcopy_volume");
    FILE *rates = open_table("volume-copy-bandwidth.tsv",
                             "GB/s; the flat copy uses pinned memory in place of pageable",
                             "Case\tcudaMemcpy3D\tcudaMemcpy3DBatchAsync\tcopy_volume\tFlat copy");
    double logs = 0, cases = 0, worst = INFINITY, of_ceiling = INFINITY, staged = INFINITY;
    for (Shape shape : SHAPES)
        for (Setting setting : SETTINGS) {
            Timing timing = measure({fixed_end(shape, setting.to, setting.is_dst_pitched, true),
                                     fixed_end(shape, setting.from, setting.is_src_pitched, false),
                                     shape.extent});
            double share = timing.ms[FLAT] / timing.ms[COPY_VOLUME];
            printf("%-13s %-19s %9.3f ms %6.2f times, %3.0f%% of a flat copy\n", shape.name,
                   setting.name, timing.ms[COPY_VOLUME], timing.speedup, 100 * share);
            fprintf(speedups, "%s, %s\t%.2f\n", shape.name, setting.name, timing.speedup);
            fprintf(rates, "%s, %s", shape.name, setting.name);
            for (double ms : timing.ms) fprintf(rates, "\t%.2f", payload(shape.extent) / ms / 1e6);
            fprintf(rates, "\n");
            logs += log(timing.speedup);
            cases++;
            worst = fmin(worst, timing.speedup);
            if (!shape.is_cube) continue;
            if (setting.to == PAGEABLE || setting.from == PAGEABLE)
                staged = fmin(staged, timing.speedup);
            else of_ceiling = fmin(of_ceiling, share);
        }
    fprintf(speedups, "Geometric mean\t%.2f\n", exp(logs / cases));
    fclose(speedups);
    fclose(rates);
    bool holds = judge("five shapes, geometric mean", exp(logs / cases), 4);
    holds &= judge("five shapes, worst case", worst, 0.95);
    holds &= judge("cubes, pinned and on the device, least share of a flat copy", of_ceiling, 0.85);
    holds &= judge("cubes, pageable, worst case", staged, 2);
    return holds;
}

static double log_uniform(std::mt19937_64 &random, double low, double high) {
    return low * pow(high / low, (double)(random() >> 11) / (1ull << 53));
}

// Half of the ends are a whole volume; the rest are a box inside a larger one.
static End random_end(std::mt19937_64 &random, cudaExtent extent, Memory memory, bool is_pitched,
                      bool is_dst) {
    cudaPos pos = {};
    if (random() % 2) pos = {random() % 32, random() % 3, random() % 2};
    size_t pitch = pos.x + extent.width;
    if (is_pitched) pitch = divide_up(pitch, 512) * 512;
    return {memory, {pool(memory, is_dst), pitch, 0, pos.y + extent.height}, pos};
}

// A box of 1-byte elements and odd width, of about `bytes` bytes, that fits the pools.
static Copy random_copy(std::mt19937_64 &random, double bytes, Setting setting) {
    for (;;) {
        size_t width = (size_t)log_uniform(random, 1, fmin(bytes, 65536)) | 1;
        double rows = fmax(1, bytes / width);
        size_t height = (size_t)log_uniform(random, 1, rows);
        cudaExtent extent = {width, height, (size_t)round(rows / height)};
        Copy copy = {random_end(random, extent, setting.to, setting.is_dst_pitched, true),
                     random_end(random, extent, setting.from, setting.is_src_pitched, false),
                     extent};
        if (std::max(span(copy.dst, extent), span(copy.src, extent)) <= POOL_BYTES) return copy;
    }
}

// Sizes rise evenly, on a log scale, from 1 KB to 1 GB. Each run of six covers every setting.
static bool measure_random_shapes(unsigned long seed) {
    FILE *table = open_table("volume-copy-random.tsv",
                             "Speed, where the faster of the runtime's two calls is 1",
                             "Bytes x rows x slices\tcopy_volume");
    std::mt19937_64 random(seed);
    int order[] = {0, 1, 2, 3, 4, 5};
    double worst = INFINITY;
    for (int i = 0; i < 30; i++) {
        if (i % 6 == 0) std::shuffle(order, order + 6, random);
        Setting setting = SETTINGS[order[i % 6]];
        Copy copy = random_copy(random, 1e3 * pow(1e6, i / 29.0), setting);
        Timing timing = measure(copy);
        char label[96];
        snprintf(label, sizeof label, "%zu x %zu x %zu, %s", copy.extent.width, copy.extent.height,
                 copy.extent.depth, setting.name);
        printf("%-44s %9.4f ms %6.2f times\n", label, timing.ms[COPY_VOLUME], timing.speedup);
        fprintf(table, "%s\t%.2f\n", label, timing.speedup);
        worst = fmin(worst, timing.speedup);
    }
    fclose(table);
    return judge("random shapes, worst case", worst, 0.9);
}

int main(int argc, char **argv) {
    if (argc != 3) return fprintf(stderr, "usage: volume_copy SEED HEADING\n"), 2;
    heading = argv[2];
    pageable = (char *)malloc(POOL_BYTES);
    if (!pageable) must(cudaErrorMemoryAllocation);
    must(cudaMallocHost(&pinned, POOL_BYTES));
    for (char **buffer : {&device_src, &device_dst, &scratch}) must(cudaMalloc(buffer, POOL_BYTES));
    must(cudaStreamCreateWithFlags(&batch_stream, cudaStreamNonBlocking));
    bool holds = measure_fixed_shapes();
    holds &= measure_random_shapes(strtoul(argv[1], NULL, 10));
    return !holds;
}
