#include "model/probe.h"

#include "model/access.h"
#include "model/include/pitch_launch.h"
#include "model/snapshot.h"
#include "model/stop.h"
#include "model/threads.h"
#include "observations/box.h"
#include <stdlib.h>
#include <sys/mman.h>

enum {
    FEW_STEPS = 64,        // A thread that takes more has a long loop.
    THOROUGH_LAUNCHES = 8, // Those after them run no whole blocks.
    RANDOM_THREADS = 64,
    STEPS_BETWEEN_RELEASES = 1 << 14,
    SMALL_BYTES = 1 << 16,
    BYTES_A_STEP = 64
};

// The thread's index in its block, and then the block's in the grid.
enum { COORDINATES = 2 * AXES };

typedef struct {
    unsigned at[COORDINATES];
    size_t end, buffer_bytes; // The furthest that it got in any buffer, and that buffer's size.
    size_t steps;
} Sample;

static size_t steps_spent, host_stored_bytes;
static Sample running;
static bool runs_alone;

// What the host has worked out one number at a time may be a table that a kernel needs.
bool is_left_out(size_t bytes) {
    return seen->settings.is_probe && bytes > SMALL_BYTES + host_stored_bytes;
}

static size_t steps_to_move(size_t bytes) {
    return 1 + (is_left_out(bytes) ? 0 : bytes / BYTES_A_STEP);
}

static void lower_certainty(ReachCertainty certainty) {
    if (seen->reach_certainty < certainty) seen->reach_certainty = certainty;
}

static void release_pages(Block *block) {
    if (block->mapped_bytes && !block->buffer.freed && is_left_out(block->buffer.bytes / 1024))
        madvise((void *)block->buffer.start, block->mapped_bytes, MADV_DONTNEED);
}

void spend_probe_steps(size_t steps) {
    if (!seen->settings.is_probe || harness_is_calling) return;
    steps_spent += steps;
    running.steps += steps;
    if (steps_spent > seen->settings.probe_steps) stop_program(STOP_PROBE_CUT, 0);
    // A long loop may touch a new page on every turn.
    if (in_kernel && steps_spent % STEPS_BETWEEN_RELEASES < steps) for_each_block(release_pages);
}

static Reach *reach_of(Block *block) {
    if (block->reach || seen->reach_count >= MAX_REACHES) return block->reach;
    const Layout *layout = &block->buffer.layout;
    size_t rows_end = layout->pitch * (layout->height * layout->depth - 1) + layout->row_bytes;
    block->reach = &seen->reaches[seen->reach_count++];
    *block->reach = (Reach){.buffer = block->buffer,
                            .data_bytes = layout->pitch ? rows_end : block->buffer.bytes};
    return block->reach;
}

void follow_reach(Block *block) {
    if (seen->settings.is_probe) reach_of(block);
}

static void note_reach(Block *block, User user, Furthest use) {
    if (block && block->buffer.is_registered) {
        Block *owner = find_owner(block->buffer.start);
        if (owner) use.end += block->buffer.start - owner->buffer.start;
        block = owner;
    }
    if (!block || harness_is_calling || block->buffer.memory == MEMORY_SHARED) return;
    Reach *reach = reach_of(block);
    if (reach && use.end > reach->users[user].end) reach->users[user] = use;
}

void note_probe_transfer(Block *block, const Call *call, unsigned side, const Call *record) {
    size_t end = box_end(call, &call->sides[side], call->extent[Z]);
    note_reach(block, side == SOURCE ? HOST_READS : HOST_WRITES,
               (Furthest){end, call->site, index_of_call(record), false});
    spend_probe_steps(steps_to_move(box_bytes(call)));
}

static bool is_last_block(void) {
    return (gridDim.x > 1 && blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1) ||
           (gridDim.y > 1 && blockIdx.y == gridDim.y - 1 && threadIdx.y == blockDim.y - 1) ||
           (gridDim.z > 1 && blockIdx.z == gridDim.z - 1 && threadIdx.z == blockDim.z - 1);
}

void note_probe_access(Block *block, size_t offset, size_t bytes, bool is_store, bool is_atomic,
                       uintptr_t code) {
    size_t end = offset + bytes;
    spend_probe_steps(steps_to_move(bytes));
    if (!in_kernel && is_store && bytes <= WIDEST_LOAD) host_stored_bytes += bytes;
    Furthest use = {end, site_of_code(code), running_launch(), in_kernel && is_last_block()};
    note_reach(block, (in_kernel ? KERNELS_READ : HOST_READS) + is_store, use);
    if (!in_kernel || block->buffer.memory == MEMORY_SHARED) return;
    if (end > running.end) running.end = end, running.buffer_bytes = block->buffer.bytes;
    if (seen->settings.runs_every_thread) return;
    // What it finds there may be an index, which the threads that did not run would have changed.
    bool reads_a_result =
        !is_store && block->written_in_probe && block->written_in_probe != seen->progress.launches;
    if (reads_a_result || is_atomic) lower_certainty(REACH_UNCERTAIN);
    if (is_store && !block->written_in_probe) block->written_in_probe = seen->progress.launches;
}

void excuse_fault_in_probe(void) {
    if (!seen->settings.is_probe || !in_kernel) return;
    if (seen->reach_certainty == REACH_UNCERTAIN) stop_program(STOP_PROBE_CUT, 0);
    if (runs_alone && seen->unset_read.count) abandon_thread();
}

static uint3 triple(const unsigned *at) {
    return make_uint3(at[X], at[Y], at[Z]);
}

static Sample try_thread(Sample place) {
    running = place;
    running.end = running.steps = 0;
    runs_alone = true;
    run_one_thread(triple(place.at + AXES), triple(place.at));
    runs_alone = false;
    return running;
}

// Along an axis, threads get further and further until the data ends or their index wraps round.
// So those that get as far as the first come before those that do not, and halving finds the last.
static Sample search_along(Sample first, unsigned coordinate, unsigned size) {
    Sample best = first;
    for (unsigned low = 0, high = size, next = size - 1; high - low > 1;
         next = low + (high - low) / 2) {
        Sample place = first;
        place.at[coordinate] = next;
        Sample tried = try_thread(place);
        if (tried.end && tried.end >= first.end) best = tried, low = next;
        else high = next;
    }
    return best;
}

static bool is_near_the_end(Sample sample) {
    return sample.end && sample.buffer_bytes - sample.end < sample.buffer_bytes / 32;
}

static bool has_long_loop(Sample sample) {
    return sample.steps > FEW_STEPS;
}

// For a kernel that deals out its blocks in an order of its own.
static void try_at_random(const unsigned sizes[COORDINATES]) {
    static unsigned state = 1;
    for (int i = 0; i < RANDOM_THREADS; i++) {
        Sample place = {0};
        for (int each = i % 2 ? 0 : AXES; each < COORDINATES; each++)
            place.at[each] = (unsigned)rand_r(&state) % sizes[each];
        if (is_near_the_end(try_thread(place))) return;
    }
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

void probe_kernel(void) {
    const unsigned sizes[COORDINATES] = {blockDim.x, blockDim.y, blockDim.z,
                                         gridDim.x,  gridDim.y,  gridDim.z};
    if (seen->settings.runs_every_thread &&
        seen->progress.blocks <= seen->settings.probe_steps >> 12) {
        run_every_block();
        return;
    }
    // In a tile with a halo, the first thread may have nothing to do.
    Sample first = try_thread((Sample){0});
    if (!first.end) first = try_thread((Sample){.at = {sizes[X] / 2, sizes[Y] / 2, sizes[Z] / 2}});
    Sample best = first;
    for (unsigned each = COORDINATES;
         each-- > 0 && !(has_long_loop(best) && is_near_the_end(best));)
        best = search_along(best, each, sizes[each]);
    if (!is_near_the_end(best)) try_at_random(sizes);
    bool is_thorough = !has_long_loop(first) && !has_long_loop(best) &&
                       seen->progress.launches <= THOROUGH_LAUNCHES;
    if (is_thorough) try_whole_blocks(triple(best.at + AXES));
    // The search is sure only of one row of blocks that take the data in order.
    if (!is_thorough || gridDim.y > 1 || gridDim.z > 1 || first.end > first.buffer_bytes / 16)
        lower_certainty(REACH_SAMPLED);
}
