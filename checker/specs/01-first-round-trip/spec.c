#include "specs/spec.h"

SPEC(.entry = "round_trip", .parameters = "const float *in, float *out, size_t count",
     .element = &FLOAT, .rank = 1, .sample = {8, 1, 1}, .has_fractions = true,
     .build = build_round_trip, .means = {COPIED_UP, COPIED_DOWN})
