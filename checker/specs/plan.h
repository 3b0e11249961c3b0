// The cases of one check, chosen to leave nothing to luck. The same spec and seed give the same
// plan.
#pragma once
#include "specs/spec.h"

typedef enum { ON_MODEL, ON_GPU, ON_MODEL_AT_SCALE } Target;

// The ways in which data may outgrow a grid. ACROSS is along the last two axes at once.
enum { GROWTH_ACROSS = AXES, GROWTHS };

// Large shapes take long, so they are a plan of their own, for answers that may be right only
// because the usual shapes are small.
typedef struct {
    bool is_large_all_over; // About a million elements.
    size_t
        sides[GROWTHS]; // For each that is not 0, a shape that has grown so far in that way alone.
} Scale;

typedef struct {
    const Spec *spec;
    unsigned seed;
    Target target;
    Scale scale;
    LIST_OF(Case) cases;
    size_t first_probe; // Two for each way of growing, the larger second; or 0 for none.
    size_t shape_count; // The first this many cases judge the output, one for each shape.
} Plan;

// Works out the rest of a plan from its first four fields. A GPU gets the shapes alone: only the
// model can spoil data or make a call fail.
void add_cases(Plan *plan);

// The longest side that is tried in one way of growing; 0 if the spec's rank has no such way.
size_t longest_growth(const Spec *spec, unsigned growth);

// "3 × 2 × 4 floats".
const char *describe_shape(const Case *c);
