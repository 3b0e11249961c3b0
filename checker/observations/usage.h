// What a GPU's memory and its link would be asked for.
#pragma once
#include "observations/memory.h"

enum { WARP_THREADS = 32, SECTOR_BYTES = 32, MAX_WARP_ACCESSES = 12 };

// One load or store, as the threads of one warp made it together.
typedef struct {
    uintptr_t addresses[WARP_THREADS], buffer_start;
    uint32_t lanes; // A bit for each thread that took part.
    size_t word_bytes;
} WarpRequest;

// Fills in the sectors that a request touches, by their addresses, and returns how many there are.
static inline size_t list_sectors(const WarpRequest *request, uintptr_t sectors[WARP_THREADS]) {
    size_t count = 0;
    for (size_t lane = 0; lane < WARP_THREADS; lane++) {
        if (!(request->lanes >> lane & 1)) continue;
        uintptr_t sector = request->addresses[lane] / SECTOR_BYTES * SECTOR_BYTES;
        size_t known = count;
        while (known && sectors[known - 1] != sector) known--;
        if (!known) sectors[count++] = sector;
    }
    return count;
}

// All the requests of one load or store in the program.
typedef struct {
    Site site;
    bool is_store;
    size_t requests, sectors, bytes;
    WarpRequest worst; // The first of those that left the most bytes of their sectors unused.
    size_t worst_waste;
} WarpAccess;

// The counts on which speed is graded. They are kept only if the settings ask.
typedef struct {
    size_t requests[2], sectors[2]; // Of loads, and of stores.
    size_t copy_rows, link_bytes, pageable_bytes;
    WarpAccess accesses[MAX_WARP_ACCESSES];
} Usage;
