// Variables on a stack. The compiler's address sanitizer puts a red zone around each and
// marks it in a shadow map, one byte for every eight. The model reads that map to learn a stack
// array's true size and name; it needs none of the sanitizer's own runtime.
#pragma once
#include "observations/observations.h"

// compile/toolchain.c tells the compiler the same.
#define SHADOW_OFFSET 0x7fff8000

typedef struct {
    uintptr_t start;
    size_t bytes;
} Range;

// The stack of the host thread that is running.
extern __thread Range host_stack;

void watch_host_stack(void);

// Instrumented code can run only on a stack that has a shadow.
void map_shadow(Range stack);

static inline signed char *shadow_of(uintptr_t address) {
    return (signed char *)((address >> 3) + SHADOW_OFFSET);
}

// A shadow byte is 0 for eight good bytes, 1 to 7 for that many, and negative for a red zone.
static inline bool is_red_zone(uintptr_t address) {
    signed char good_bytes = *shadow_of(address);
    return good_bytes && (signed char)(address & 7) >= good_bytes;
}

// The variable that holds `address`, or that it has just run off; MEMORY_UNKNOWN if there is none.
Buffer stack_buffer_at(uintptr_t address);

// For frames that are left by a jump: clears the marks from the running one up to `top`.
void clear_red_zones(uintptr_t top);
