// What counts is a change, not a store: threads that all store the same value do no harm. So each
// access keeps a snapshot, and the end of the thread's turn shows which of them changed anything.
#include "model/thread_races.h"

#include "model/include/pitch_launch.h"
#include "model/record.h"
#include "model/snapshot.h"
#include "model/threads.h"

enum { ACCESSES_A_LAUNCH = 1 << 16, ACCESSES_IN_ALL = 1 << 20, MAX_PENDING = 256, ENTRIES = 4093 };

// One thread's use of an address.
typedef struct {
    uintptr_t address, code;
    size_t turn, thread[AXES];
    bool is_atomic;
} Visit;

typedef struct {
    Visit visit, reader; // The reader is another thread that nothing orders before it, if any.
    Snapshot before;
    const Buffer *buffer;
    ThreadRace *race; // The one that it is part of, or NULL.
} Pending;

bool is_comparing_threads;

// The last change and a read of each address. Addresses share entries, which can hide a race but
// not invent one.
static Visit changes[ENTRIES], reads[ENTRIES];
static Pending pending[MAX_PENDING];
static size_t pending_count;
static uintptr_t race_codes[MAX_THREAD_RACES];
static size_t launch_index, launch_accesses, all_accesses;
static bool is_in_atomic;

// NULL if there is no room.
static ThreadRace *record_race(const Buffer *buffer, const Visit *visit, const Visit *change,
                               bool is_store) {
    size_t index = 0;
    while (index < seen->thread_race_count && index < MAX_THREAD_RACES &&
           race_codes[index] != visit->code)
        index++;
    if (index == MAX_THREAD_RACES) return NULL;
    ThreadRace *race = &seen->thread_races[index];
    if (index == seen->thread_race_count) {
        race_codes[seen->thread_race_count++] = visit->code;
        *race = (ThreadRace){.site = visit->turn == turns.current ? current_site()
                                                                  : site_of_code(visit->code),
                             .changed_at = site_of_code(change->code),
                             .buffer = *buffer,
                             .launch = launch_index,
                             .order = next_order(),
                             .offset = visit->address - buffer->start,
                             .is_store = is_store,
                             .meets_atomic = change->is_atomic};
        memcpy(race->thread, visit->thread, sizeof race->thread);
        memcpy(race->changer, change->thread, sizeof race->changer);
    }
    race->count++;
    return race;
}

void settle_accesses(void) {
    for (const Pending *access = pending; access < pending + pending_count; access++) {
        if (!has_changed(&access->before)) continue;
        if (access->race) access->race->changes++;
        else if (access->reader.address)
            record_race(access->buffer, &access->reader, &access->visit, false);
        changes[access->visit.address % ENTRIES] = access->visit;
    }
    pending_count = 0;
}

void stop_comparing_threads(void) {
    settle_accesses();
    is_comparing_threads = false;
}

void pitch_fence(void) {
    stop_comparing_threads();
}

void note_atomic(bool is_on) {
    settle_accesses(); // Its change is no other access's doing.
    is_in_atomic = is_on;
}

void compare_threads(const Call *launch) {
    settle_accesses();
    is_comparing_threads = launch && all_accesses < ACCESSES_IN_ALL;
    launch_accesses = 0;
    if (launch) launch_index = index_of_call(launch);
}

// A barrier orders the threads of one block, and each block has shared memory of its own.
static bool is_unordered(const Visit *earlier, uintptr_t address, Memory memory) {
    if (earlier->address != address || earlier->turn == turns.current ||
        earlier->turn <= turns.before_launch)
        return false;
    return earlier->turn <= turns.before_block ? memory != MEMORY_SHARED
                                               : earlier->turn > turns.before_round;
}

void note_thread_access(const Buffer *buffer, uintptr_t address, size_t bytes, bool is_store,
                        uintptr_t code) {
    if (pending_count == MAX_PENDING) settle_accesses();
    const size_t *at = current_thread.position;
    Pending *access = &pending[pending_count++];
    *access =
        (Pending){.visit = {address, code, turns.current, {at[X], at[Y], at[Z]}, is_in_atomic},
                  .before = take_snapshot(address, bytes),
                  .buffer = buffer};

    Visit *change = &changes[address % ENTRIES], *read = &reads[address % ENTRIES];
    if (is_unordered(change, address, buffer->memory) && !(is_in_atomic && change->is_atomic)) {
        access->race = record_race(buffer, &access->visit, change, is_store);
        if (is_store) *change = access->visit; // What it reads back is then its own.
    }
    if (!is_in_atomic && is_unordered(read, address, buffer->memory)) access->reader = *read;
    else if (!is_in_atomic && !is_store) *read = access->visit;
    all_accesses++;
    if (++launch_accesses == ACCESSES_A_LAUNCH) stop_comparing_threads();
}
