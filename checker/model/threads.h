// Runs a grid's threads one after another. They run on a fiber, a stack of their own; when one
// waits at a barrier, a further fiber takes over the rest. A kernel with no barrier needs only one.
#pragma once
#include "model/stack.h"

typedef struct {
    size_t position[AXES]; // In the whole grid.
    size_t serial;         // Differs from thread to thread; 0 on the host.
} Thread;

// A turn is one thread's run up to its next barrier or its end. A round gives each thread of a
// block one turn. They are numbered through the whole program.
typedef struct {
    size_t current, before_launch, before_block, before_round;
} Turns;

extern Turns turns;
extern __thread bool in_kernel;
extern __thread Thread current_thread;

// The fibers' stacks while a kernel runs, and the host's otherwise.
extern __thread Range own_stack;

void run_threads(const Call *launch, void (*run_thread)(const void *), const void *body);

// Ends the current thread. The others still run, to show the pattern of the mistake.
_Noreturn void abandon_thread(void);

// Whether it is the address of threadIdx, of one of its kin, or of the kernel's parameters.
bool is_threads_own(uintptr_t address);
