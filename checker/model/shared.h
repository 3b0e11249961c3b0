// __shared__ memory. Blocks run one after another, so they all use the same bytes, and each finds
// them unset.
#pragma once
#include "model/blocks.h"

void add_shared_variable(Block variable);
void set_dynamic_shared_bytes(size_t bytes);

// For the start of each block of threads.
void unset_shared_memory(void);

void note_unset_read(const Block *block, size_t offset);
