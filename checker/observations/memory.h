// Places in a program, and the buffers that it works on.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { SITE_DEPTH = 8, NAME_BYTES = 32 };
enum { X, Y, Z, AXES };

// Fillers that no case uses as data, so that a wrong value shows where it came from.
enum { BYTE_UNTOUCHED = 0xA5, BYTE_GARBAGE = 0xCD, BYTE_SPOILED = 0xEE };

// What unset memory holds on the host, and in shared memory, where a sum or a maximum shows it.
enum { BYTE_UNSET = 0xFE, BYTE_UNSET_SHARED = 0x7F };

// A place in the program: its call stack, innermost first, as offsets into its code.
typedef struct {
    uint32_t frames[SITE_DEPTH];
} Site;

static inline bool same_site(Site a, Site b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

typedef enum {
    MEMORY_UNKNOWN,
    MEMORY_HEAP,
    MEMORY_STACK,
    MEMORY_GLOBAL,
    MEMORY_PINNED, // From here on, the runtime knows the memory and its size.
    MEMORY_MANAGED,
    MEMORY_LINEAR, // From here on, the host may not touch it.
    MEMORY_PITCHED,
    MEMORY_ARRAY,
    MEMORY_SYMBOL,
    MEMORY_SHARED,
    MEMORY_KINDS
} Memory;

static inline bool is_pageable(Memory memory) {
    return memory < MEMORY_PINNED;
}

static inline bool is_on_device(Memory memory) {
    return memory >= MEMORY_LINEAR;
}

// How rows lie in a buffer. All zero where nobody has said; `element_bytes` may be unknown alone.
typedef struct {
    size_t element_bytes, row_bytes, pitch, height, depth;
} Layout;

typedef struct {
    Memory memory;
    uint32_t id;
    uint32_t pieces; // How many separate blocks hold the same matrix or volume, if that is known.
    bool freed;
    bool is_callers;        // The harness made it.
    bool is_registered;     // Pinned by cudaHostRegister.
    bool is_constant;       // A `const` variable of the host's, or a __constant__ one.
    bool has_known_address; // A symbol, after cudaGetSymbolAddress.
    char name[NAME_BYTES];
    uintptr_t start;
    size_t bytes;
    Layout layout;
    Site allocated_at, extent_at, freed_at;
} Buffer;

// A variable with static storage or a kernel, as the compiler laid it out. A file of these comes
// with each program, since the model cannot read symbol tables.
typedef struct {
    char name[NAME_BYTES];
    size_t offset, bytes;
    size_t gap; // How many bytes after it belong to nothing.
    Memory memory;
    bool is_constant; // `const` on the host, or __constant__.
    bool is_kernel;
    size_t shared_bytes; // Of a kernel's __shared__ variables.
} Variable;
