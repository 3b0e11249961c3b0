// What the checker tells the model.
#pragma once
#include "observations/calls.h"

// A way of moving data: masks of CallKind and of the device side's Memory, 0 for any memory.
typedef struct {
    unsigned calls, memories;
    Route route;
} Carrier;

enum { USUAL_MEMORY_MIB = 4096, USUAL_PITCH_ALIGNMENT = 512 };

// The checker sends this to a program that has printed too much.
#define OUTPUT_LIMIT_SIGNAL SIGXCPU

// How the model is to behave in this run. Written before it starts.
typedef struct {
    size_t pitch_alignment;
    bool reverse_threads, counts_usage;
    bool is_probe; // The sizes are made up, to see what grids they get. No copy or kernel is done.
    unsigned seconds;    // Of processor time.
    unsigned memory_mib; // 0 for USUAL_MEMORY_MIB.
    bool flushes_lines;  // Its output ends on a terminal, though it begins in a pipe.
    size_t call_to_fail; // Counted from 1; 0 for none.
    Carrier spoiled;     // Whatever this carries arrives as BYTE_SPOILED.
    size_t row_bytes,
        rows; // But only if the device side has so many rows, of at least this length.
} Settings;

static inline bool has_rows_for(const Settings *settings, const Layout *layout) {
    return layout->row_bytes >= settings->row_bytes &&
           layout->height * layout->depth >= settings->rows;
}
