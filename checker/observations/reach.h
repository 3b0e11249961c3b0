// In a probe, how far into each buffer the program got. A probe's buffers are too large to fill, so
// this stands in for its output.
#pragma once
#include "observations/memory.h"

enum { MAX_REACHES = 24 };

// The host's uses take in its copies and memsets.
typedef enum { HOST_READS, HOST_WRITES, KERNELS_READ, KERNELS_WRITE, USERS } User;

typedef struct {
    size_t end; // Of the furthest bytes used; 0 for none.
    Site site;
    size_t launch;       // For a kernel, an index into `calls`.
    bool by_last_thread; // Along some axis of the grid.
} Furthest;

typedef struct {
    Buffer buffer;
    Furthest users[USERS];
} Reach;

// Up to the end of its last row.
static inline size_t data_bytes(const Buffer *buffer) {
    const Layout *layout = &buffer->layout;
    return layout->pitch ? layout->pitch * (layout->height * layout->depth - 1) + layout->row_bytes
                         : buffer->bytes;
}

// How much a short reach proves, the most first.
typedef enum {
    REACH_PROVEN,    // Every thread ran.
    REACH_EXACT,     // If the data is one line, the furthest thread ran.
    REACH_SAMPLED,   // The furthest thread may have been missed, but not by much.
    REACH_UNCERTAIN, // Threads that ran depend on others that did not.
    REACH_CERTAINTIES
} ReachCertainty;
