// Finds threads of one kernel that depend on each other. Here they run one at a time, so such a
// kernel may well give the right result, and on a GPU it would not.
#pragma once
#include "observations/calls.h"

// Only the start of each launch is compared, which keeps a long run fast.
extern bool is_comparing_threads;

// Ends the last launch's comparison and, unless `launch` is NULL, begins the next.
void compare_threads(const Call *launch);

// For a launch that may be ordering its threads by means that the model does not follow.
void stop_comparing_threads(void);

// For the end of a turn. Some stores go unseen, and the next thread's must not pass for this one's.
void settle_accesses(void);

// Whether the accesses from now on are those of an atomic, which cannot race.
void note_atomic(bool is_on);

// `code` is the address of the load or store.
void note_thread_access(const Buffer *buffer, uintptr_t address, size_t bytes, bool is_store,
                        uintptr_t code);
