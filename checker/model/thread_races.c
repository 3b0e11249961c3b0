// What counts is a change, not a store: threads that all store the same value do no harm. So each
// access keeps a snapshot, and the end of the thread's turn shows which of them changed anything.
#include "model/thread_races.h"

#include "model/include/pitch_launch.h"
#include "model/record.h"
#include "model/snapshot.h"
#include "model/threads.h"

enum { ACCESSES_A_LAUNCH = 1 << 16, ACCESSES_IN_ALL = 1 << 20, MAX_PENDING = 256, CHANGES = 4093 };

// The last change at an address. Addresses share entries, which can hide a race but not invent one.
typedef struct {
    uintptr_t address, code;
    size_t turn, thread[AXES];
} Change;

typedef struct {
    Snapshot before;
    uintptr_t code;
    ThreadRace *race; // The one that it is part of, or NULL.
} Pending;

bool is_comparing_threads;

static bool is_in_atomic;
static Change changes[CHANGES];
static Pending pending[MAX_PENDING];
static size_t pending_count, pending_turn, pending_thread[AXES];
static uintptr_t race_codes[MAX_THREAD_RACES];
static size_t launch_index, launch_accesses, all_accesses;

static void claim(uintptr_t address, uintptr_t code) {
    changes[address % CHANGES] = (Change){
        address, code, pending_turn, {pending_thread[X], pending_thread[Y], pending_thread[Z]}};
}

static void settle_pending(void) {
    for (const Pending *access = pending; access < pending + pending_count; access++) {
        if (!has_changed(&access->before)) continue;
        if (access->race) access->race->changes++;
        claim(access->before.address, access->code);
    }
    pending_count = 0;
}

void stop_comparing_threads(void) {
    settle_pending();
    is_comparing_threads = false;
}

void pitch_fence(void) {
    stop_comparing_threads();
}

void note_atomic(bool is_on) {
    settle_pending(); // Its change is no earlier load's doing.
    is_in_atomic = is_on;
}

void compare_threads(const Call *launch) {
    settle_pending();
    is_comparing_threads = launch && all_accesses < ACCESSES_IN_ALL;
    launch_accesses = 0;
    if (launch) launch_index = index_of_call(launch);
}

// A barrier orders the threads of one block, and each block has shared memory of its own.
static bool is_unordered(const Change *change, Memory memory) {
    if (change->turn == turns.current || change->turn <= turns.before_launch) return false;
    return change->turn <= turns.before_block ? memory != MEMORY_SHARED
                                              : change->turn > turns.before_round;
}

// NULL if there is no room.
static ThreadRace *record_race(const Buffer *buffer, const Change *change, bool is_store,
                               uintptr_t code) {
    size_t index = 0;
    while (index < seen->thread_race_count && index < MAX_THREAD_RACES && race_codes[index] != code)
        index++;
    if (index == MAX_THREAD_RACES) return NULL;
    ThreadRace *race = &seen->thread_races[index];
    if (index == seen->thread_race_count) {
        race_codes[seen->thread_race_count++] = code;
        *race = (ThreadRace){.site = current_site(),
                             .changed_at = site_of_code(change->code),
                             .buffer = *buffer,
                             .launch = launch_index,
                             .order = next_order(),
                             .offset = change->address - buffer->start,
                             .is_store = is_store};
        memcpy(race->thread, current_thread.position, sizeof race->thread);
        memcpy(race->changer, change->thread, sizeof race->changer);
    }
    race->count++;
    return race;
}

void note_thread_access(const Buffer *buffer, uintptr_t address, size_t bytes, bool is_store,
                        uintptr_t code) {
    if (is_in_atomic) return;
    if (pending_turn != turns.current || pending_count == MAX_PENDING) {
        settle_pending();
        pending_turn = turns.current;
        memcpy(pending_thread, current_thread.position, sizeof pending_thread);
    }
    const Change *change = &changes[address % CHANGES];
    bool races = change->address == address && is_unordered(change, buffer->memory);
    ThreadRace *race = races ? record_race(buffer, change, is_store, code) : NULL;
    if (races && is_store) claim(address, code); // What it reads back is then its own.
    pending[pending_count++] = (Pending){take_snapshot(address, bytes), code, race};
    all_accesses++;
    if (++launch_accesses == ACCESSES_A_LAUNCH) stop_comparing_threads();
}
