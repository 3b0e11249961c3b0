#include "model/history.h"

#include "model/record.h"
#include "model/stop.h"
#include <stdlib.h>

static size_t bytes_in_use;

History *add_history(Block *block) {
    // With the margin, since dynamic shared memory grows into its own.
    size_t bytes = block->buffer.bytes + (block->mapped_bytes ? 0 : block->margin_after);
    size_t pages = bytes / PAGE_BYTES + 1;
    block->history = calloc(1, sizeof(History) + pages * sizeof(HistoryPage));
    if (!block->history) stop_program(STOP_NO_ADDRESSES, 0);
    block->history->page_count = pages;
    return block->history;
}

static size_t bytes_of_stamps(bool by_byte) {
    return (by_byte ? PAGE_BYTES : PAGE_BYTES / WORD_BYTES) * sizeof(Stamp);
}

// The program keeps three quarters of the memory limit for itself.
static Stamp *add_stamps(bool by_byte) {
    if ((bytes_in_use + bytes_of_stamps(by_byte)) >> 20 >= memory_limit_mib() / 4) return NULL;
    bytes_in_use += bytes_of_stamps(by_byte);
    return calloc(1, bytes_of_stamps(by_byte));
}

static void free_stamps(Stamp *stamps, bool by_byte) {
    if (!stamps) return;
    bytes_in_use -= bytes_of_stamps(by_byte);
    free(stamps);
}

static bool divide_into_bytes(HistoryPage *page) {
    bool has_room = true;
    for (Stamp **words = page->stamps; words < page->stamps + ACCESS_KINDS; words++) {
        if (!*words) continue;
        Stamp *bytes = add_stamps(true);
        for (size_t i = 0; bytes && i < PAGE_BYTES; i++) bytes[i] = (*words)[i / WORD_BYTES];
        free_stamps(*words, false);
        *words = bytes;
        has_room &= bytes != NULL;
    }
    page->is_by_byte = true;
    return has_room;
}

bool prepare_page(HistoryPage *page, bool by_byte, AccessKind kind) {
    if (by_byte && !page->is_by_byte && !divide_into_bytes(page)) return false;
    if (!page->stamps[kind]) page->stamps[kind] = add_stamps(page->is_by_byte);
    return page->stamps[kind];
}

void forget_history(Block *block) {
    History *history = block->history;
    if (!history) return;
    for (HistoryPage *page = history->pages; page < history->pages + history->page_count; page++)
        for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++)
            free_stamps(page->stamps[kind], page->is_by_byte);
    free(history);
    block->history = NULL;
}
