// The cases of one check, chosen to leave nothing to luck. The same spec and seed give the same
// plan.
#pragma once
#include "specs/spec.h"

typedef enum { ON_MODEL, ON_GPU, ON_MODEL_AT_SCALE } Target;

// Large shapes take long, so they are a plan of their own, for answers that may be right only
// because the usual shapes are small.
typedef struct {
    bool is_large_all_over; // About a million elements.
    size_t sides[AXES]; // For each that is not 0, a shape that is this long and no thicker than 1.
} Scale;

typedef struct {
    const Spec *spec;
    unsigned seed;
    Target target;
    Scale scale;
    LIST_OF(Case) cases;
    size_t shape_count; // The first this many cases judge the output, one for each shape.
} Plan;

// Works out the rest of a plan from its first four fields. A GPU gets the shapes alone: only the
// model can spoil data or make a call fail.
void add_cases(Plan *plan);

// "3 × 2 × 4 floats".
const char *describe_shape(const Case *c);
