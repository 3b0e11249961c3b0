// Every process below this one. This process is a subreaper, so none can leave by being orphaned.
#pragma once
#include <stddef.h>

typedef struct {
    size_t tasks; // Processes and their threads.
    size_t memory_bytes;
    size_t nameless_bytes; // In files that they hold open and that no folder lists.
    double seconds;        // Of processor time.
} Consumption;

Consumption measure_descendants(void);

// Returns once there are none.
void kill_descendants(void);
