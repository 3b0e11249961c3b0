// __shared__ memory. Blocks run one after another, so they all use the same bytes.
#pragma once
#include "observations/memory.h"

void add_shared_variable(Buffer variable);
void set_dynamic_shared_bytes(size_t bytes);

// The variable that holds an address; or the launch's dynamic shared memory, which it may have
// overrun; or NULL.
const Buffer *shared_memory_at(uintptr_t address);
