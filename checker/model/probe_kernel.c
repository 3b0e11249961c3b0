#include "model/probe_kernel.h"

#include "model/device.h"
#include "model/include/pitch_launch.h"
#include "model/probe.h"
#include "model/stop.h"
#include "model/thread_races.h"
#include "model/threads.h"
#include <stdlib.h>

enum {
    FEW_STEPS = 128,      // A thread that takes more has a long loop.
    MANY_STEPS = 1 << 13, // Enough for any grid-stride loop, in a widened grid.
    STEPS_TO_STALL = 1 << 12,
    THOROUGH_LAUNCHES = 8, // Those after them run no whole blocks.
    RANDOM_THREADS = 64,
    MOST_BLOCKS_TO_RUN = 2048
};

// The thread's index in its block, and then the block's in the grid.
enum { COORDINATES = 2 * AXES };

// One thread's run.
typedef struct {
    unsigned at[COORDINATES];
    size_t end, buffer_bytes; // The furthest that it got in any buffer, and that buffer's size.
    uintptr_t code;           // The line that got there,
    size_t step;              // and when.
    size_t steps;
    bool was_cut, has_stalled, uses_shared;
} Sample;

static Sample running;
static size_t most_steps; // For a thread that runs alone; 0 in a whole block.
static size_t steps_in_block[MAX_BLOCK_THREADS]; // While it seeks races.
static bool is_widened, seeks_races;
static Site kernel;

static void lower_certainty(ReachCertainty certainty) {
    if (seen->reach_certainty < certainty) seen->reach_certainty = certainty;
}

// What a thread finds may be an index, which the threads that did not run would have changed.
static void note_dependence(Block *block, bool is_store, bool is_atomic) {
    bool is_made_by_another = block->made_by && block->made_by != kernel.frames[0];
    if (is_atomic || (!is_store && is_made_by_another)) lower_certainty(REACH_UNCERTAIN);
    if (is_store && !block->made_by) block->made_by = kernel.frames[0];
}

// A race shows only as a change, so the data must not all be zeros.
static void make_up_data(const Block *block, size_t end) {
    static unsigned state = 1;
    if (block->lacks_data) ((unsigned char *)block->buffer.start)[end - 1] = rand_r(&state) % 64;
}

void note_sample_access(Block *block, size_t end, bool is_store, bool is_atomic, uintptr_t code) {
    if (seeks_races && ++steps_in_block[current_thread.in_block] > FEW_STEPS) abandon_thread();
    running.uses_shared |= block->buffer.memory == MEMORY_SHARED;
    if (block->buffer.memory == MEMORY_SHARED) return;
    if (seeks_races && !is_store) make_up_data(block, end);
    if (!seen->settings.runs_every_thread) note_dependence(block, is_store, is_atomic);
    if (!most_steps) return;
    running.steps++;
    if (end > running.end) {
        running.end = end;
        running.buffer_bytes = block->buffer.bytes;
        running.code = code;
        running.step = running.steps;
    }
    // A loop whose index has wrapped round would go on for ever, and get no further.
    running.has_stalled = code == running.code && end < running.end / 2 &&
                          running.steps - running.step > STEPS_TO_STALL;
    running.was_cut = running.steps > most_steps;
    if (running.was_cut || running.has_stalled) abandon_thread();
}

void excuse_fault_in_probe(void) {
    if (!seen->settings.is_probe || !in_kernel) return;
    if (seen->reach_certainty == REACH_UNCERTAIN) stop_program(STOP_PROBE_CUT, 0);
    running.was_cut = is_widened;
    if (is_widened || seeks_races || (most_steps && seen->unset_read.count)) abandon_thread();
}

static uint3 triple(const unsigned *at) {
    return make_uint3(at[X], at[Y], at[Z]);
}

static unsigned size_along(unsigned coordinate) {
    const unsigned sizes[] = {blockDim.x, blockDim.y, blockDim.z, gridDim.x, gridDim.y, gridDim.z};
    return sizes[coordinate];
}

// A search for the furthest thread, in which none may take more than `most_steps`.
typedef struct {
    size_t most_steps;
    Sample first, best;
    bool was_cut, has_long_loop;
} Search;

static Sample try_thread(Search *search, const unsigned at[COORDINATES]) {
    running = (Sample){0};
    memcpy(running.at, at, sizeof running.at);
    most_steps = search->most_steps;
    run_one_thread(triple(at + AXES), triple(at));
    most_steps = 0;
    search->was_cut |= running.was_cut;
    search->has_long_loop |= running.steps > FEW_STEPS;
    return running;
}

// Along an axis, threads get further and further until the data ends or their index wraps round.
// So those that get as far as the first come before those that do not, and halving finds the last.
static void search_along(Search *search, unsigned coordinate) {
    Sample first = search->best, place = first;
    unsigned low = 0, high = size_along(coordinate);
    for (unsigned next = high - 1; high - low > 1; next = low + (high - low) / 2) {
        place.at[coordinate] = next;
        Sample tried = try_thread(search, place.at);
        if (tried.end && tried.end >= first.end) search->best = tried, low = next;
        else high = next;
    }
}

// For a kernel that deals out its blocks in an order of its own.
static void try_at_random(Search *search) {
    static unsigned state = 1;
    Search quick = {.most_steps = FEW_STEPS};
    for (int i = 0; i < RANDOM_THREADS && !is_near_every_end(); i++) {
        unsigned at[COORDINATES] = {0};
        for (unsigned each = i % 2 ? 0 : AXES; each < COORDINATES; each++)
            at[each] = (unsigned)rand_r(&state) % size_along(each);
        Sample tried = try_thread(&quick, at);
        if (tried.end > search->best.end) search->best = tried;
    }
}

static Search search_grid(size_t steps) {
    Search search = {.most_steps = steps};
    search.first = try_thread(&search, (unsigned[COORDINATES]){0});
    // In a tile with a halo, the first thread may have nothing to do.
    if (!search.first.end)
        search.first = try_thread(
            &search, (unsigned[COORDINATES]){blockDim.x / 2, blockDim.y / 2, blockDim.z / 2});
    search.best = search.first;
    if (is_widened && search.was_cut) return search;
    for (unsigned each = COORDINATES; each-- > 0 && !(search.has_long_loop && is_near_every_end());)
        search_along(&search, each);
    try_at_random(&search);
    // The threads of a block may have different jobs.
    if (search.has_long_loop && !search.was_cut && !search.best.has_stalled && !is_near_every_end())
        run_one_block(triple(search.best.at + AXES));
    return search;
}

static unsigned widened(unsigned blocks, unsigned threads, size_t most_threads) {
    size_t factor = most_threads / blocks / threads;
    return factor > 1 ? blocks * (unsigned)factor : blocks;
}

// A grid-stride loop works in a grid of any size, and in a larger one it takes fewer turns through
// the same indices. False if the kernel's loops are not of that kind.
static bool search_widened_grid(void) {
    enum { THREADS_ALONG_X = 1 << 24, THREADS_ALONG_OTHERS = 1 << 14 };
    uint3 launched = gridDim;
    gridDim = make_uint3(widened(gridDim.x, blockDim.x, THREADS_ALONG_X),
                         widened(gridDim.y, blockDim.y, THREADS_ALONG_OTHERS),
                         widened(gridDim.z, blockDim.z, THREADS_ALONG_OTHERS));
    is_widened = true;
    Search search = search_grid(MANY_STEPS);
    is_widened = false;
    gridDim = launched;
    return !search.was_cut;
}

// The last few elements may be left to the first block, the last, or the one after the furthest.
static void try_whole_blocks(uint3 furthest) {
    const uint3 next = {furthest.x + 1, furthest.y, furthest.z},
                last = {gridDim.x - 1, gridDim.y - 1, gridDim.z - 1};
    run_one_block(furthest);
    if (gridDim.y > 1 || gridDim.z > 1) return;
    if (furthest.x) run_one_block(make_uint3(0, 0, 0));
    if (next.x < last.x) run_one_block(next);
    if (furthest.x < last.x) run_one_block(last);
}

// Only large data makes a block go on to a second tile, and so shows a barrier missing before it.
static void seek_races(void) {
    seeks_races = true;
    memset(steps_in_block, 0, sizeof steps_in_block);
    is_comparing_threads = true;
    run_one_block(make_uint3(0, 0, 0));
    compare_threads(NULL);
    seeks_races = false;
}

void probe_kernel(const Call *launch) {
    kernel = launch->kernel;
    compare_threads(NULL);
    if (seen->settings.runs_every_thread && seen->progress.blocks <= MOST_BLOCKS_TO_RUN) {
        run_every_block();
        return;
    }
    bool is_early = seen->progress.launches <= THOROUGH_LAUNCHES;
    Search search = search_grid(FEW_STEPS);
    if (search.first.uses_shared && is_early) seek_races();
    if (search.was_cut && !is_near_every_end() && !search_widened_grid()) search_grid(SIZE_MAX);
    bool is_thorough = is_early && !search.has_long_loop;
    if (is_thorough) try_whole_blocks(triple(search.best.at + AXES));
    // The search is sure only of one row of blocks that take the data in order.
    if (!is_thorough || gridDim.y > 1 || gridDim.z > 1 ||
        search.first.end > search.first.buffer_bytes / 16)
        lower_certainty(REACH_SAMPLED);
}
