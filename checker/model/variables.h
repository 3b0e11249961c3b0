// The program's variables with static storage, and its kernels, as the checker listed them.
#pragma once
#include "observations/memory.h"

// Before the program is loaded.
void set_variables(const Variable *list, size_t count);

// Of the __shared__ variables that a kernel uses. `site` is one within it.
size_t static_shared_bytes(Site site);
