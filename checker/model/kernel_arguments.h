// Host code and device code have different addresses for a __device__ variable, a constant, a
// string and a function. On the model they are the same, so it looks through each kernel's
// arguments for such an address that the host took, and makes its use fault as on a GPU.
#pragma once
#include "observations/memory.h"

// `body` holds the kernel's arguments, and nothing else.
void mark_host_addresses(void *body, size_t bytes);
void unmark_host_addresses(const void *body, size_t bytes);

bool is_hosts_string(uintptr_t address);

// A function's address that has come from the device is a good one.
void note_downloaded(const void *start, size_t bytes);
