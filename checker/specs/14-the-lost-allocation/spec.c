#include "specs/spec.h"

SPEC(.entry = "round_trip",
     .parameters = "const float *in, float *out, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true, .keeps_rows = true,
     .every_call_may_fail = true, .build = build_round_trip, .means = {UP_IN_3D, DOWN_IN_3D})
