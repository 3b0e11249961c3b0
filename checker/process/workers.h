// Runs numbered jobs, each in a process of its own, and shows how far they have got.
#pragma once
#include "base/text.h"

typedef struct {
    const char *title; // NULL to show nothing.
    size_t count;
    bool (*is_needed)(const void *context, size_t job); // NULL for all of them.
    void (*run)(const void *context, size_t job);
    void (*on_end)(const void *context, size_t job, bool has_failed); // In the parent. May be NULL.
    const void *context;
} Jobs;

// Returns how many were needed.
size_t run_jobs(const Jobs *jobs, unsigned at_a_time);

unsigned count_cores(void);
