// Which thread last loaded, stored and atomically changed each part of a block. The stamps are made
// a page at a time as they are needed, for each word, or for each byte where a kernel uses bytes.
#pragma once
#include "model/blocks.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC, ACCESS_KINDS } AccessKind;

enum { WORD_BYTES = 4, PAGE_BYTES = 1024, ROUND_BITS = 27, MAX_ROUND = (1 << ROUND_BITS) - 1 };

// One thread's use of a cell. Round 0 is before any launch.
typedef struct {
    uint64_t round : ROUND_BITS, code : 26, thread : 10, has_changed : 1;
} Stamp;

typedef struct {
    Stamp *stamps[ACCESS_KINDS];
    bool is_by_byte;
} HistoryPage;

struct History {
    size_t launch;      // The last one to use the block, by its first round.
    size_t early_loads; // That launch's, before it wrote the block.
    bool is_written;    // By that launch.
    size_t page_count;
    HistoryPage pages[];
};

typedef struct {
    Stamp *last[ACCESS_KINDS]; // NULL where the page has had no such access.
    size_t bytes;              // 0 if there is no room for it.
} Cell;

History *add_history(Block *block);

// For a block that is going away.
void forget_history(Block *block);

// False if the stamps have taken all the memory that they may.
bool prepare_page(HistoryPage *page, bool by_byte, AccessKind kind);

static inline History *history_of(Block *block, size_t launch) {
    History *history = block->history ? block->history : add_history(block);
    if (history->launch != launch) {
        // What one launch read and changed, the next may too, so its readers count from the start.
        history->is_written = history->is_written && history->early_loads;
        history->early_loads = history->is_written;
        history->launch = launch;
    }
    return history;
}

// The cell that holds a byte, with a stamp of this `kind` at least.
static inline Cell cell_at(History *history, size_t offset, bool by_byte, AccessKind kind) {
    HistoryPage *page = &history->pages[offset / PAGE_BYTES];
    if ((!page->stamps[kind] || by_byte > page->is_by_byte) && !prepare_page(page, by_byte, kind))
        return (Cell){0};
    Cell cell = {.bytes = page->is_by_byte ? 1 : WORD_BYTES};
    size_t index = page->is_by_byte ? offset % PAGE_BYTES : offset % PAGE_BYTES / WORD_BYTES;
    for (AccessKind each = 0; each < ACCESS_KINDS; each++)
        cell.last[each] = page->stamps[each] ? page->stamps[each] + index : NULL;
    return cell;
}
