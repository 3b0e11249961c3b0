// One check of an exercise, with what the course adds to the verdict: the record, and what to do
// next.
#pragma once
#include "course/course.h"
#include "pipeline/pipeline.h"

// Grades `request.path` as the exercise, and records nothing.
Report grade_file(const Exercise *exercise, Request request);

// Grades the learner's own answer, and records how it went.
Report attempt_exercise(const Exercise *exercise, Backend backend, unsigned seed);

typedef struct {
    Backend backend;
    unsigned seed;
    bool takes_starter; // The pristine one, in place of the learner's answer. Nothing is recorded.
} Checking;

Report check_one(const Exercise *exercise, Checking how);

// Adds "SEED=7 repeats this run." to a failure that could depend on the seed.
void add_how_to_repeat(Report *report);

// Adds closing remarks: where to get help after a failure, or where to go after a pass.
void advise_on_failure(Report *report, const Exercise *exercise);
void advise_on_pass(Report *report, const Exercise *exercise);
