// copy_volume does what cudaMemcpy3D does with cudaMemcpyDefault, faster. The runtime pays for
// every row, so short rows go through a kernel, which can reach pinned memory too. Host threads
// pack pageable memory into pinned buffers, piece by piece, while earlier pieces cross the link.
// Wherever the runtime is as fast, it gets the copy. The thresholds were measured on an H200.
//
// Streams: the copy follows earlier work in the default stream. If either side is host memory, it
// is complete on return. From device to device it is only queued, as with cudaMemcpy3D.
// Threads: any thread may call it; copies that need its buffers take turns.
// Memory: the boxes must not overlap. It keeps up to 64 MB of pinned memory, 32 MB on the device
// and 15 sleeping threads until release_staging(), which must come before any cudaDeviceReset().
#include <atomic>
#include <mutex>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <thread>
#include <vector>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) return error;                                                    \
    } while (0)

static const size_t KB = 1024, MB = 1024 * KB, SLOT_BYTES = 2 * MB, DEVICE_SLOT_BYTES = 16 * MB;
static const unsigned THREADS = 256, WARP = 32, MAX_HELPERS = 15, SLOTS = 2;
static const unsigned WORDS_PER_THREAD = 4, LONG_ROW_WORDS_PER_THREAD = 16;
static const unsigned WARPS_TO_FILL_A_MULTIPROCESSOR = 24;

// One end of a copy: the box's first byte, and the steps to its next row and its next slice.
typedef struct {
    char *first;
    size_t pitch, slice_pitch;
} Side;

typedef struct {
    Side dst, src;
    size_t width, height, depth; // The width is in bytes.
} Box;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

static size_t bytes_in(Box box) {
    return box.width * box.height * box.depth;
}

__host__ __device__ static char *byte_at(Side side, size_t x, size_t y, size_t z) {
    return side.first + z * side.slice_pitch + y * side.pitch + x;
}

static bool is_packed(Side side, Box box) {
    return side.pitch == box.width && side.slice_pitch == box.width * box.height;
}

// Describes the same bytes with fewer, longer rows wherever neither side has a gap.
static Box merged(Box box) {
    if (box.dst.slice_pitch == box.height * box.dst.pitch &&
        box.src.slice_pitch == box.height * box.src.pitch) {
        box.height *= box.depth;
        box.depth = 1;
    }
    if (box.height == 1 || (box.dst.pitch == box.width && box.src.pitch == box.width)) {
        box.width *= box.height;
        box.height = box.depth;
        box.depth = 1;
        box.dst.pitch = box.height > 1 ? box.dst.slice_pitch : box.width;
        box.src.pitch = box.height > 1 ? box.src.slice_pitch : box.width;
    }
    if (box.depth == 1) {
        box.dst.slice_pitch = box.height * box.dst.pitch;
        box.src.slice_pitch = box.height * box.src.pitch;
    }
    return box;
}

typedef struct {
    size_t start, length;
} Span;

// Cuts one axis into spans of at most `*room` and picks one by `*index`. It leaves both ready for
// the next axis.
static Span cut_axis(size_t length, size_t *room, size_t *index) {
    size_t step = smaller(length, *room), count = divide_up(length, step);
    size_t start = *index % count * step;
    *room /= step;
    *index /= count;
    return {start, smaller(step, length - start)};
}

// Cuts a box into pieces of at most `limit` bytes: whole slices if they fit, or else whole rows,
// or else parts of a row. Gives piece number `index`, or false if there are not that many.
static bool cut(Box box, size_t limit, size_t index, Box *piece) {
    Span x = cut_axis(box.width, &limit, &index);
    Span y = cut_axis(box.height, &limit, &index);
    Span z = cut_axis(box.depth, &limit, &index);
    *piece = {box.dst, box.src, x.length, y.length, z.length};
    piece->dst.first = byte_at(box.dst, x.start, y.start, z.start);
    piece->src.first = byte_at(box.src, x.start, y.start, z.start);
    return index == 0;
}

// A GPU has no instruction that divides. For numbers below 2^31, multiplying by a rounded-up
// reciprocal and shifting gives the exact quotient.
typedef struct {
    unsigned value, reciprocal, shift;
} Divisor;

static Divisor divisor_of(size_t value) {
    unsigned shift = 31;
    while (((size_t)1 << (shift - 31)) < value) shift++;
    return {(unsigned)value, (unsigned)divide_up((size_t)1 << shift, value), shift};
}

__device__ static unsigned divide(unsigned number, Divisor by) {
    return (unsigned)((uint64_t)number * by.reciprocal >> by.shift);
}

template <class Word>
__device__ static Word *word_at(Side side, unsigned index, Divisor row_words, Divisor height) {
    unsigned row = divide(index, row_words), z = divide(row, height);
    return (Word *)byte_at(side, 0, row - z * height.value, z) + (index - row * row_words.value);
}

// The box's words are numbered straight through, so a warp stays full however short the rows are.
// A thread issues all its loads before its first store, and so waits for memory once.
template <class Word>
__global__ void copy_words(Side dst, Side src, Divisor row_words, Divisor height, unsigned count) {
    unsigned first = blockIdx.x * THREADS * WORDS_PER_THREAD + threadIdx.x;
    Word words[WORDS_PER_THREAD];
    for (unsigned i = 0; i < WORDS_PER_THREAD; i++) {
        unsigned index = first + i * THREADS;
        if (index < count) words[i] = *word_at<Word>(src, index, row_words, height);
    }
    for (unsigned i = 0; i < WORDS_PER_THREAD; i++) {
        unsigned index = first + i * THREADS;
        if (index < count) *word_at<Word>(dst, index, row_words, height) = words[i];
    }
}

// With small words, that index arithmetic costs more than the memory does. Where rows are long, a
// warp can take a whole row and work out its address once.
__global__ void copy_long_rows(Side dst, Side src, unsigned words, unsigned height, unsigned rows) {
    unsigned row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rows) return;
    uint32_t *to = (uint32_t *)byte_at(dst, 0, row % height, row / height);
    const uint32_t *from = (uint32_t *)byte_at(src, 0, row % height, row / height);
    for (size_t x = threadIdx.x; x < words; x += WARP * LONG_ROW_WORDS_PER_THREAD) {
        uint32_t held[LONG_ROW_WORDS_PER_THREAD];
        for (unsigned i = 0; i < LONG_ROW_WORDS_PER_THREAD; i++)
            if (x + i * WARP < words) held[i] = from[x + i * WARP];
        for (unsigned i = 0; i < LONG_ROW_WORDS_PER_THREAD; i++)
            if (x + i * WARP < words) to[x + i * WARP] = held[i];
    }
}

template <class Word> static void launch(Box box, int multiprocessors, cudaStream_t stream) {
    unsigned rows = (unsigned)(box.height * box.depth);
    bool has_many_rows = rows >= multiprocessors * WARPS_TO_FILL_A_MULTIPROCESSOR;
    if (sizeof(Word) == 4 && box.width >= KB && has_many_rows) {
        dim3 block(WARP, THREADS / WARP);
        copy_long_rows<<<(unsigned)divide_up(rows, block.y), block, 0, stream>>>(
            box.dst, box.src, (unsigned)(box.width / 4), (unsigned)box.height, rows);
        return;
    }
    unsigned count = (unsigned)(bytes_in(box) / sizeof(Word));
    unsigned blocks = (unsigned)divide_up(count, THREADS * WORDS_PER_THREAD);
    copy_words<Word><<<blocks, THREADS, 0, stream>>>(
        box.dst, box.src, divisor_of(box.width / sizeof(Word)), divisor_of(box.height), count);
}

// The widest word, up to 16 bytes, on which every row of both sides starts and ends.
static size_t word_bytes(Box box) {
    size_t bits = 16 | box.width | (uintptr_t)box.dst.first | (uintptr_t)box.src.first |
                  box.dst.pitch | box.src.pitch;
    return bits & -bits;
}

static cudaError_t copy_by_kernel(Box box, cudaStream_t stream) {
    int device = 0, multiprocessors = 0;
    CHECK(cudaGetDevice(&device));
    CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    cudaError_t earlier = cudaPeekAtLastError(); // The caller's to collect, and not ours to report.
    Box piece;
    for (size_t i = 0; cut(box, 1024 * MB, i, &piece); i++) { // Keeps the indices below 2^31.
        switch (word_bytes(piece)) {
        case 16: launch<uint4>(piece, multiprocessors, stream); break;
        case 8: launch<uint2>(piece, multiprocessors, stream); break;
        case 4: launch<uint32_t>(piece, multiprocessors, stream); break;
        case 2: launch<uint16_t>(piece, multiprocessors, stream); break;
        default: launch<uint8_t>(piece, multiprocessors, stream); break;
        }
    }
    cudaError_t status = cudaPeekAtLastError();
    return status == earlier ? cudaSuccess : status;
}

static cudaError_t copy_by_runtime(cudaPitchedPtr dst, cudaPos dst_pos, cudaPitchedPtr src,
                                   cudaPos src_pos, cudaExtent extent, cudaStream_t stream) {
    cudaMemcpy3DParms parms = {NULL, src_pos, src, NULL, dst_pos, dst, extent, cudaMemcpyDefault};
    return cudaMemcpy3DAsync(&parms, stream);
}

// Moves a piece between a pinned buffer and the device. Only long rows of small words are better
// left to the copy engine.
static cudaError_t copy_over_link(Box box, cudaStream_t stream) {
    box = merged(box);
    if (box.width <= 128 || word_bytes(box) >= 4) return copy_by_kernel(box, stream);
    cudaPitchedPtr dst = {box.dst.first, box.dst.pitch, 0, box.dst.slice_pitch / box.dst.pitch};
    cudaPitchedPtr src = {box.src.first, box.src.pitch, 0, box.src.slice_pitch / box.src.pitch};
    return copy_by_runtime(dst, {}, src, {}, {box.width, box.height, box.depth}, stream);
}

static void copy_on_host(Box box) {
    box = merged(box);
    for (size_t z = 0; z < box.depth; z++) {
        char *to = byte_at(box.dst, 0, 0, z), *from = byte_at(box.src, 0, 0, z);
        for (size_t y = 0; y < box.height; y++)
            memcpy(to + y * box.dst.pitch, from + y * box.src.pitch, box.width);
    }
}

// A worker has two pinned buffers, each with its stream: one is on the link while the worker
// fills or empties the other.
typedef struct {
    char *buffer;
    cudaStream_t stream;
} Slot;

typedef struct {
    Box box;
    bool is_upload;
    size_t piece_bytes;
    std::atomic<size_t> next_piece;
    std::atomic<cudaError_t> status;
} Job;

static std::recursive_mutex staging_lock; // Held for a whole job.
static Slot callers_slots[SLOTS], helpers_slots[MAX_HELPERS][SLOTS], device_slots[SLOTS];
static int staging_device;

// The caller is a worker too. Starting a thread takes 20 us, so its helpers sleep between jobs.
static std::vector<pthread_t> helpers;
static std::atomic<size_t> busy_helpers;
static pthread_cond_t wake_up = PTHREAD_COND_INITIALIZER;
static pthread_mutex_t offer_lock = PTHREAD_MUTEX_INITIALIZER; // Guards the next three.
static Job *offered_job;
static size_t vacancies;
static bool is_closing;

static void offer(Job *job, size_t count, bool should_close) {
    pthread_mutex_lock(&offer_lock);
    offered_job = job, vacancies = count, is_closing = should_close;
    pthread_mutex_unlock(&offer_lock);
    for (size_t i = 0; i < count; i++) pthread_cond_signal(&wake_up);
}

static void release_slots(Slot (&slots)[SLOTS], cudaError_t (*free_buffer)(void *)) {
    for (Slot &slot : slots) {
        if (slot.stream) cudaStreamDestroy(slot.stream);
        if (slot.buffer) free_buffer(slot.buffer);
        slot = {};
    }
}

void release_staging() {
    std::lock_guard<std::recursive_mutex> guard(staging_lock);
    offer(NULL, helpers.size(), true);
    for (pthread_t helper : helpers) pthread_join(helper, NULL);
    helpers.clear();
    offer(NULL, 0, false);
    for (auto &slots : helpers_slots) release_slots(slots, cudaFreeHost);
    release_slots(callers_slots, cudaFreeHost);
    release_slots(device_slots, cudaFree);
}

// The slots' streams do not wait for the default stream, and they belong to one device.
static cudaError_t begin_staging(int device) {
    if (device != staging_device) release_staging();
    staging_device = device;
    return cudaStreamSynchronize(0);
}

static Side packed_in(Slot slot, Box piece) {
    return {slot.buffer, piece.width, piece.width * piece.height};
}

static cudaError_t upload_pieces(Job *job, Slot *slots) {
    Box piece;
    for (size_t turn = 0; cut(job->box, job->piece_bytes, job->next_piece++, &piece); turn++) {
        Slot slot = slots[turn % SLOTS];
        Box pack = piece, send = piece;
        pack.dst = send.src = packed_in(slot, piece);
        if (turn >= SLOTS) CHECK(cudaStreamSynchronize(slot.stream));
        copy_on_host(pack);
        CHECK(copy_over_link(send, slot.stream));
    }
    return cudaSuccess;
}

static cudaError_t download_pieces(Job *job, Slot *slots) {
    Box piece, unpack = {};
    for (size_t turn = 0;; turn++) {
        Slot slot = slots[turn % SLOTS], previous = slots[(turn + 1) % SLOTS];
        bool has_more = cut(job->box, job->piece_bytes, job->next_piece++, &piece);
        if (has_more) {
            Box fetch = piece;
            fetch.dst = piece.src = packed_in(slot, piece);
            CHECK(copy_over_link(fetch, slot.stream));
        }
        if (turn > 0) {
            CHECK(cudaStreamSynchronize(previous.stream));
            copy_on_host(unpack);
        }
        if (!has_more) return cudaSuccess;
        unpack = piece;
    }
}

static cudaError_t move_pieces(Job *job, Slot (&slots)[SLOTS]) {
    CHECK(cudaSetDevice(staging_device));
    for (Slot &slot : slots) {
        if (!slot.buffer) CHECK(cudaMallocHost(&slot.buffer, SLOT_BYTES));
        if (!slot.stream) CHECK(cudaStreamCreateWithFlags(&slot.stream, cudaStreamNonBlocking));
    }
    CHECK(job->is_upload ? upload_pieces(job, slots) : download_pieces(job, slots));
    for (Slot slot : slots) CHECK(cudaStreamSynchronize(slot.stream));
    return cudaSuccess;
}

static void *help(void *) {
    for (;;) {
        pthread_mutex_lock(&offer_lock);
        while (!vacancies && !is_closing) pthread_cond_wait(&wake_up, &offer_lock);
        Job *job = offered_job;
        if (job) vacancies--, busy_helpers++;
        size_t place = vacancies;
        pthread_mutex_unlock(&offer_lock);
        if (!job) return NULL;
        cudaError_t status = move_pieces(job, helpers_slots[place]);
        if (status != cudaSuccess) job->status = status;
        busy_helpers--;
    }
}

static cudaError_t copy_staged(Box box, bool is_upload, int device) {
    std::lock_guard<std::recursive_mutex> guard(staging_lock);
    CHECK(begin_staging(device));

    // Nothing overlaps the first piece or the last, so a small copy needs small pieces.
    size_t bytes = bytes_in(box);
    size_t piece_bytes = bytes < 4 * MB ? 256 * KB : bytes < 128 * MB ? 512 * KB : SLOT_BYTES;
    Job job = {box, is_upload, piece_bytes, {0}, {cudaSuccess}};

    // One core packs about 10 GB/s and the link carries 50. A helper that cannot start is no
    // error: the others take its pieces.
    static const size_t cores = std::thread::hardware_concurrency();
    size_t workers = smaller(divide_up(bytes, piece_bytes), cores ? cores : 1);
    size_t wanted = smaller(workers - 1, MAX_HELPERS);
    pthread_t helper;
    while (helpers.size() < wanted && !pthread_create(&helper, NULL, help, NULL))
        helpers.push_back(helper);
    offer(&job, wanted, false);
    cudaError_t status = move_pieces(&job, callers_slots);
    offer(NULL, 0, false);
    while (busy_helpers) std::this_thread::yield();
    return status != cudaSuccess ? status : job.status.load();
}

// Fills packed pinned memory with flat copies, packing the next piece on the device meanwhile.
static cudaError_t download_flat(Box box, int device) {
    std::lock_guard<std::recursive_mutex> guard(staging_lock);
    CHECK(begin_staging(device));
    Box piece;
    for (size_t i = 0; cut(box, DEVICE_SLOT_BYTES, i, &piece); i++) {
        Slot *slot = &device_slots[i % SLOTS];
        if (!slot->buffer) CHECK(cudaMalloc(&slot->buffer, DEVICE_SLOT_BYTES));
        if (!slot->stream) CHECK(cudaStreamCreateWithFlags(&slot->stream, cudaStreamNonBlocking));
        Box pack = piece;
        pack.dst = packed_in(*slot, piece);
        CHECK(copy_by_kernel(merged(pack), slot->stream));
        CHECK(cudaMemcpyAsync(piece.dst.first, slot->buffer, bytes_in(piece), cudaMemcpyDefault,
                              slot->stream));
    }
    for (Slot slot : device_slots)
        if (slot.stream) CHECK(cudaStreamSynchronize(slot.stream));
    return cudaSuccess;
}

typedef enum { PAGEABLE, PINNED, DEVICE, OTHER } Memory;
typedef enum { BY_RUNTIME, BY_KERNEL, BY_STAGING, BY_FLAT_COPIES } Route;

// Says what memory a volume is in and where its box lies. OTHER is anything for the runtime alone
// to judge: managed memory, another device's, or a box that does not fit its pitch or ysize.
static Memory locate(cudaPitchedPtr volume, cudaPos pos, cudaExtent extent, int device,
                     Side *side) {
    cudaPointerAttributes found;
    if (!volume.ptr || extent.width > volume.pitch || pos.x > volume.pitch - extent.width ||
        extent.height > volume.ysize || pos.y > volume.ysize - extent.height ||
        cudaPointerGetAttributes(&found, volume.ptr) != cudaSuccess)
        return OTHER;
    bool is_pageable = found.type == cudaMemoryTypeUnregistered;
    char *origin = (char *)(is_pageable ? volume.ptr : found.devicePointer);
    if (!origin) return OTHER;
    *side = {origin, volume.pitch, volume.pitch * volume.ysize};
    side->first = byte_at(*side, pos.x, pos.y, pos.z);
    if (is_pageable) return PAGEABLE;
    if (found.type == cudaMemoryTypeHost) return PINNED;
    return found.type == cudaMemoryTypeDevice && found.device == device ? DEVICE : OTHER;
}

static Route choose_route(Box box, Memory to, Memory from) {
    size_t bytes = bytes_in(box);
    if (bytes < 12 * KB || to == OTHER || from == OTHER) return BY_RUNTIME;
    if (to != DEVICE && from != DEVICE) return BY_RUNTIME;
    bool has_slices = box.depth > 1;
    box = merged(box);
    size_t rows = box.height * box.depth, word = word_bytes(box);

    if (to == PAGEABLE || from == PAGEABLE) {
        // The runtime spends 6 ns on a short row, but 400 ns on a longer one of uneven width.
        size_t host_pitch = to == PAGEABLE ? box.dst.pitch : box.src.pitch;
        bool is_uneven = box.width > 24 && box.width % 16 && host_pitch % 16;
        bool has_slow_rows = rows >= (is_uneven ? 128 : 32768);
        return has_slow_rows || bytes >= 8 * MB ? BY_STAGING : BY_RUNTIME;
    }
    if (to == PINNED || from == PINNED) {
        // The copy engine fills the link unless rows are short, and a kernel does only if
        // neighbouring threads touch neighbouring host bytes.
        if (!is_packed(to == PINNED ? box.dst : box.src, box)) return BY_RUNTIME;
        if (box.width <= smaller(16 * word, 64) && rows >= 32768) return BY_KERNEL;
        // Downloading rows that end inside a host cache line costs it up to a fifth of its speed.
        bool is_ragged = to == PINNED && rows > 1 && box.width % 64;
        return is_ragged && bytes >= 128 * MB ? BY_FLAT_COPIES : BY_RUNTIME;
    }
    // On the device the runtime takes 0.6 ns a row, and moves slices at 60% of full speed.
    if (box.width <= 128 && rows >= 65536) return BY_KERNEL;
    return has_slices && word >= 4 && bytes >= 32 * MB ? BY_KERNEL : BY_RUNTIME;
}

static cudaPos last_byte(cudaPos pos, cudaExtent extent) {
    return {pos.x + extent.width - 1, pos.y + extent.height - 1, pos.z + extent.depth - 1};
}

cudaError_t copy_volume(cudaPitchedPtr dst, cudaPos dst_pos, cudaPitchedPtr src, cudaPos src_pos,
                        cudaExtent extent) {
    int device = 0;
    CHECK(cudaGetDevice(&device));
    Box box = {{}, {}, extent.width, extent.height, extent.depth};
    Memory to = locate(dst, dst_pos, extent, device, &box.dst);
    Memory from = locate(src, src_pos, extent, device, &box.src);
    Route route = choose_route(box, to, from);
    if (route == BY_RUNTIME) {
        CHECK(copy_by_runtime(dst, dst_pos, src, src_pos, extent, 0));
    } else {
        // Only the runtime knows where an allocation ends. Given the box's last byte to copy, it
        // refuses a box that overruns one, before anything is written.
        CHECK(copy_by_runtime(dst, last_byte(dst_pos, extent), src, last_byte(src_pos, extent),
                              {1, 1, 1}, 0));
        if (route == BY_STAGING) return copy_staged(merged(box), to == DEVICE, device);
        if (route == BY_FLAT_COPIES) return download_flat(merged(box), device);
        CHECK(copy_by_kernel(merged(box), 0));
    }
    return to == DEVICE && from == DEVICE ? cudaSuccess : cudaStreamSynchronize(0);
}

// Sends one x face into a volume and fetches it back.
int main() {
    static int face[256][256], back[256][256];
    for (int z = 0; z < 256; z++)
        for (int y = 0; y < 256; y++) face[z][y] = z * 256 + y;
    cudaExtent extent = make_cudaExtent(sizeof(int), 256, 256);
    cudaPos at = make_cudaPos(5 * sizeof(int), 0, 0);
    cudaPitchedPtr volume = {};
    cudaError_t status = cudaMalloc3D(&volume, make_cudaExtent(16 * sizeof(int), 256, 256));
    if (!status) status = copy_volume(volume, at, {face, sizeof(int), 1, 256}, {}, extent);
    if (!status) status = copy_volume({back, sizeof(int), 1, 256}, {}, volume, at, extent);
    bool is_same = memcmp(face, back, sizeof face) == 0;
    printf("status: %s\nthe face came back %s\n", cudaGetErrorString(status),
           is_same ? "unchanged" : "changed");
    cudaFree(volume.ptr);
    release_staging();
    return status != cudaSuccess || !is_same;
}
