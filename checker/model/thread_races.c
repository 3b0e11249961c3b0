#include "model/thread_races.h"

#include "model/access.h"
#include "model/history.h"
#include "model/include/pitch_launch.h"
#include "model/record.h"
#include "model/threads.h"

// Most buffers that a kernel reads at length it never changes, and then their readers do not
// matter.
enum { LOADS_BEFORE_A_CHANGE = 1 << 16 };

bool is_comparing_threads;
Pending pending_accesses[MAX_PENDING];
size_t pending_count;

static size_t launch_index;

static void record_race(RaceKind kind, const Block *block, size_t offset, Stamp user,
                        Stamp changer) {
    static uint32_t codes[MAX_THREAD_RACES];
    size_t count = seen->thread_race_count % (MAX_THREAD_RACES + 1);
    for (size_t i = 0; i < count; i++)
        if (codes[i] == user.code && seen->thread_races[i].kind == kind) return;
    // Races that may be meant leave room for those that cannot be.
    bool is_wrong = is_always_wrong(kind, block ? block->buffer.memory : MEMORY_UNKNOWN);
    if (count >= (is_wrong ? MAX_THREAD_RACES : MAX_THREAD_RACES / 2)) return;
    codes[count] = user.code;
    ThreadRace *race = &seen->thread_races[count];
    *race = (ThreadRace){.kind = kind,
                         .site = {{user.code}},
                         .changed_at = {{changer.code}},
                         .launch = launch_index,
                         .order = next_order(),
                         .offset = offset};
    if (block) race->buffer = block->buffer;
    locate_thread(user.round, user.thread, race->thread);
    locate_thread(changer.round, changer.thread, race->changer);
    seen->thread_race_count = count + 1;
}

static Stamp stamp_now(uintptr_t code, bool has_changed) {
    return (Stamp){rounds.current, site_of_code(code).frames[0], current_thread.in_block,
                   has_changed};
}

// A barrier orders the threads of one block, and each block has shared memory of its own.
static inline bool is_unordered(Stamp earlier, bool is_shared) {
    if (earlier.round < rounds.first_of_launch) return false;
    if (earlier.round < rounds.first_of_block) return !is_shared;
    return earlier.round == rounds.current && earlier.thread != current_thread.in_block;
}

// Holds one use of a cell against the last of each kind, and then takes its place among them.
static inline void compare_cell(const Block *block, size_t offset, Cell cell, AccessKind kind,
                                Stamp now) {
    bool is_shared = block->buffer.memory == MEMORY_SHARED, unordered[ACCESS_KINDS];
    for (AccessKind other = 0; other < ACCESS_KINDS; other++)
        unordered[other] = cell.last[other] && is_unordered(*cell.last[other], is_shared);
    Stamp *load = cell.last[ACCESS_LOAD], *store = cell.last[ACCESS_STORE],
          *atomic = cell.last[ACCESS_ATOMIC];
    if (kind != ACCESS_STORE && !now.has_changed) {
        // Beside atomics, a plain load is a usual way to skip one that is not needed.
        if (unordered[ACCESS_STORE] && store->has_changed)
            record_race(RACE_READ, block, offset, now, *store);
        if (kind == ACCESS_LOAD && load && !unordered[ACCESS_LOAD]) *load = now;
        return;
    }
    RaceKind race = kind == ACCESS_STORE ? RACE_OVERWRITE : RACE_UPDATE;
    if (unordered[ACCESS_STORE] && now.has_changed) record_race(race, block, offset, now, *store);
    else if (unordered[ACCESS_ATOMIC] && kind != ACCESS_ATOMIC)
        record_race(race, block, offset, now, *atomic);
    else if (unordered[ACCESS_LOAD] && now.has_changed && kind != ACCESS_ATOMIC)
        record_race(RACE_READ, block, offset, *load, now);
    if (kind == ACCESS_ATOMIC) {
        if (!unordered[ACCESS_ATOMIC]) *atomic = now;
        return;
    }
    // What this thread reads back is its own, but to a third it is still a change.
    now.has_changed |= store->has_changed && (unordered[ACCESS_STORE] || store->round == now.round);
    *store = now;
}

static void give_up(Omission omission) {
    seen->omissions |= 1U << omission;
    is_comparing_threads = false;
}

static inline void settle(const Pending *access) {
    Block *block = access->block;
    size_t offset = access->before.address - block->buffer.start, bytes = access->before.bytes;
    bool has_changed_it =
        bytes > WIDEST_LOAD ? access->kind != ACCESS_LOAD : has_changed(&access->before);
    bool is_write = has_changed_it || access->kind == ACCESS_STORE;
    if (has_changed_it && block->buffer.is_constant)
        report_store_to_constant(block, offset, access->code);
    History *history = history_of(block, rounds.first_of_launch);
    if (!is_write && !history->is_written && ++history->early_loads > LOADS_BEFORE_A_CHANGE) return;
    if (is_write && !history->is_written && history->early_loads > LOADS_BEFORE_A_CHANGE)
        seen->omissions |= 1U << OMITTED_EARLY_READS;
    history->is_written |= is_write;

    Stamp now = stamp_now(access->code, has_changed_it);
    AccessKind kept = !is_write                     ? ACCESS_LOAD
                      : access->kind == ACCESS_LOAD ? ACCESS_STORE
                                                    : access->kind;
    bool by_byte = (offset | bytes) % WORD_BYTES;
    for (size_t end = offset + bytes; offset < end;) {
        Cell cell = cell_at(history, offset, by_byte, kept);
        if (!cell.bytes) {
            give_up(OMITTED_THREAD_RACES);
            return;
        }
        compare_cell(block, offset, cell, access->kind, now);
        offset += cell.bytes;
    }
}

void settle_accesses(void) {
    if (is_comparing_threads && rounds.current > MAX_ROUND) give_up(OMITTED_THREAD_RACES);
    for (size_t i = 0; i < pending_count && is_comparing_threads; i++) settle(&pending_accesses[i]);
    pending_count = 0;
}

// The model does not follow locks and flags, and would take what they order for a race.
void pitch_fence(void) {
    settle_accesses();
    if (is_comparing_threads) give_up(OMITTED_LOCKED_THREADS);
}

void note_barrier(uintptr_t code) {
    static Stamp first;
    settle_accesses();
    if (rounds.current > MAX_ROUND || seen->settings.is_probe) return;
    Stamp now = stamp_now(code, false);
    if (first.round != now.round) first = now;
    else if (first.code != now.code) record_race(RACE_BARRIERS, NULL, 0, now, first);
}

void compare_threads(const Call *launch) {
    settle_accesses();
    is_comparing_threads = launch;
    if (launch) launch_index = index_of_call(launch);
}
