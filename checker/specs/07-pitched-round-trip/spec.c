#include "specs/spec.h"

SPEC(.entry = "round_trip",
     .parameters = "const float *in, float *out, size_t width, size_t height", .element = &FLOAT,
     .rank = 2, .sample = {4, 3, 1}, .has_fractions = true, .keeps_rows = true,
     .every_call_may_fail = true, .build = build_round_trip, .means = {UP_IN_2D, DOWN_IN_2D})
