// Every load and store in the program. The compiler calls a hook before each (see hooks.c).
#pragma once
#include "model/blocks.h"

// `code` is the address of the load or store. An access that a GPU or the host would not survive
// does not return.
void check_access(uintptr_t address, size_t bytes, bool is_store, uintptr_t code);

void report_misaligned(uintptr_t address, size_t alignment, bool is_store, uintptr_t code);
_Noreturn void report_host_function_call(uintptr_t code);
// For a store that showed only afterwards, as a change.
void report_store_to_constant(const Block *block, size_t offset, uintptr_t code);
void report_bad_index(ptrdiff_t index, size_t length, uintptr_t code);

// Accesses from now on belong to `launch`, or with NULL to the host.
void watch_launch(const Call *launch);

// Its index in the record of calls, or ON_HOST.
size_t running_launch(void);

// Drops every remembered pointer to a Block.
void forget_watches(void);
