// Loads and stores, summed up line by line.
#pragma once
#include "observations/calls.h"

enum { MAX_ACCESSES = 384, MAX_LOOPS = 3 };

typedef enum {
    FAULT_OUTSIDE,
    FAULT_PADDING,
    FAULT_UNWRITTEN,
    FAULT_MISALIGNED,
    FAULT_WRONG_SIDE, // From here on, no wrong stride explains it. A kernel on host memory, or the
                      // host on device memory.
    FAULT_FREED,
    FAULT_INDEX,         // An index past the declared size of a shared or local array.
    FAULT_READ_ONLY,     // A kernel stores to __constant__ memory.
    FAULT_HOST_FUNCTION, // A kernel calls through a pointer that host code took.
    FAULT_KINDS
} FaultKind;

typedef struct {
    size_t count, limit; // `limit` is the alignment or array size that was broken.
    ptrdiff_t offset;    // Of the first one.
    size_t thread[AXES];
} Fault;

// `count` accesses lay `stride` bytes apart.
typedef struct {
    ptrdiff_t stride;
    size_t count;
} Step;

enum { ON_HOST = MAX_CALLS };

// Everything that one load or store in the program did to one buffer.
typedef struct {
    Site site;
    Buffer buffer;
    size_t launch; // An index into `calls`, or ON_HOST.
    size_t order, count, bytes;
    bool is_store;
    ptrdiff_t first, lowest, highest;
    size_t first_thread[AXES], lowest_thread[AXES], highest_thread[AXES];
    Step thread_steps[AXES];    // From a thread to its neighbour; a count of 0 means not seen.
    Step block_steps[AXES];     // From a thread to its twin in the neighbouring block.
    Step loop_steps[MAX_LOOPS]; // Within the first thread, innermost first.
    Fault faults[FAULT_KINDS];
} Access;
