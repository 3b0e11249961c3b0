// Faults of the machine. They are never the learner's, so each ends the command with a remedy, and
// with no verdict to record.
#pragma once
#include "base/text.h"

// Ends the command if a `ulimit` is so low that a right program could fail or hang.
void require_enough_limits(void);

// Says "nothing was checked: `what`", the start of a tool's `log`, the `remedy`, and any `ulimit`
// that may be the cause. `log` is a path or NULL.
_Noreturn void machine_fault(const char *what, const char *log, const char *remedy);

// For a program that something else has stopped.
#define TRY_AGAIN "Try again. If it happens again, the machine may be short of memory."
