// nvcc keeps host code and device code apart, and a host compiler does not know to. These are the
// references that nvcc would refuse, found in the compiled program whether they run or not.
#pragma once
#include "compile/object.h"

typedef struct {
    const Symbol *from, *to;
    Site site;
} Crossing;

typedef LIST_OF(Crossing) Crossings;

// What a function with a variable-length array calls.
#define VARIABLE_LENGTH_HOOK "__asan_alloca_poison"

Crossings find_crossings(Symbols *symbols);

// Fills in each kernel's `shared_bytes`.
void count_shared_bytes(Symbols *symbols);

// A kernel whose body the rewrite did not find, or NULL. It would run once, not once a thread.
const Symbol *find_unwrapped_kernel(const Symbols *symbols);
